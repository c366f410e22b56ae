//! Generates expressions, strings and lists of tokens, over a small stock of names.

use super::dice::Dice;

/// Every module ends by defining those of these that it has not.
pub(super) const CONSTANTS: &str = "k0 | k1 | k2 | k3 | k4";
pub(super) const LABELS: &str = "l0 | l1 | l2 | l3 | l4 | l5";
pub(super) const VARIABLES: &str = "v0 | v1";
pub(super) const SCOPES: &str = "s0 | s1 | s2 | l0 | l1";

impl Dice {
    pub(super) fn expression(&mut self) -> String {
        let depth = self.within(0..4);
        self.nested(depth, Self::term)
    }

    /// One that is likely to be known where it stands.
    pub(super) fn constant(&mut self) -> String {
        let depth = self.within(0..3);
        self.nested(depth, Self::known_term)
    }

    pub(super) fn name(&mut self) -> String {
        let names = [
            CONSTANTS,
            LABELS,
            LABELS,
            VARIABLES,
            "z0 | z1 | i0 | i1 | i2 | @c0 | @c1",
        ];
        let names = names[self.within(0..names.len())];
        let scope = match self.within(0..10) {
            0 => "::".into(),
            1 => format!("{}::", self.pick(SCOPES)),
            _ => String::new(),
        };
        scope + self.pick(names)
    }

    pub(super) fn string(&mut self) -> String {
        match self.within(0..6) {
            0 => format!(".concat({}, {})", self.string(), self.string()),
            1 => format!(
                ".string({})",
                self.pick("l0 | ::k1 | s0::l1 | @c0 | 12 * 3 | -1")
            ),
            2 => format!(
                r#".sprintf("<%{}{}{}{}>", {})"#,
                self.pick(" |  | - | + | # | 0 | 0- | +0 | #0 |  "),
                self.pick(" | 1 | 6"),
                self.pick(" |  | . | .0 | .4"),
                self.pick("d | i | u | o | x | X | c"),
                self.constant()
            ),
            3 => format!(
                r#".sprintf("%{}s%%", {})"#,
                self.pick(" | 5 | -5 | .1 | 04"),
                self.string()
            ),
            _ => self.pick(r#""AB" | "" | "a\n" | "B c""#).into(),
        }
    }

    pub(super) fn tokens(&mut self) -> String {
        let stock = "1 | 2 | k0 | l0 | @c0 | # | + | ( | ) | , | x | a | 'A' | \"A\" | :+ | :- | :: | .word | < | z: | D0";
        (0..self.within(0..4))
            .map(|_| self.pick(stock))
            .collect::<Vec<_>>()
            .join(" ")
    }

    fn nested(&mut self, depth: usize, term: fn(&mut Self) -> String) -> String {
        if depth == 0 {
            return term(self);
        }
        let (left, right) = (self.nested(depth - 1, term), self.nested(depth / 2, term));
        match self.within(0..12) {
            0..4 => format!("{left} {} {right}", self.pick("+ | -")),
            4..6 => format!(
                "{left} {} {right}",
                self.pick("* | / | .mod | & | .bitor | ^ | << | >>")
            ),
            6 => format!(
                "{left} {} {right}",
                self.pick("= | <> | < | > | <= | >= | && | .or | .xor")
            ),
            7 | 8 => format!(
                "{}({left})",
                self.pick("< | > | ^ | - | ~ | + | 0+ | .loword | .hiword | .lobyte")
            ),
            9 => format!("{}{left}", self.pick("< | > | - | ~")),
            10 => format!("{}({left}, {right})", self.pick(".min | .max")),
            _ => format!("0+(!{left})"),
        }
    }

    fn term(&mut self) -> String {
        match self.within(0..12) {
            0..6 => self.name(),
            6 => self.pick("* | :- | :+ | :++ | __DATA_LOAD__ | __DATA_RUN__ | __B_FILEOFFS__ | __A_LAST__").into(),
            7 => format!(".bank({})", self.name()),
            _ => self.known_term(),
        }
    }

    fn known_term(&mut self) -> String {
        match self.within(0..16) {
            0..4 => self.within(0..9).to_string(),
            4..6 => self
                .pick("$FF | $100 | $1234 | $FFFF | $10000 | %101 | 'A' | 0Fh | $80000000")
                .into(),
            6 => format!("::{}", self.pick("k0 | k1 | v0")),
            7 => format!(
                "{}({})",
                self.pick(".defined | .referenced | .const | .addrsize"),
                self.name()
            ),
            8 => format!(
                ".sizeof({})",
                self.pick("l0 | l1 | l2 | s0 | s1 | s2 | s0::l1 | @c0")
            ),
            9 => format!(
                "({} - {})",
                self.pick("* | l0 | l1 | z0 | :-"),
                self.pick("l0 | l2 | z1 | :-")
            ),
            10 => format!(
                "{}({{{}}}, {{{}}})",
                self.pick(".match | .xmatch"),
                self.tokens(),
                self.tokens()
            ),
            11 => format!(
                ".tcount({{{}({}, {{{}}})}})",
                self.pick(".left | .right"),
                self.within(0..3),
                self.tokens()
            ),
            12 => format!(".strlen({})", self.string()),
            13 => self
                .pick("D0 | D1 {2} | D1 {k0} | .mid(1, 1, 4 5 6) | .cpu")
                .into(),
            _ => self.name(),
        }
    }
}
