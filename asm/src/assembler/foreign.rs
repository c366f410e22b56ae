//! Explains an error on a line that is spelt for asm6, NESASM or C, and gives ca65's spelling.

use super::Assembler;
use crate::diagnostics::Diagnostic;
use crate::settings::Feature;
use crate::syntax::{Access, Mnemonic, Names};

/// The directives of asm6 and NESASM that ca65 lacks, with or without their dot, and advice.
const DIRECTIVES: [(&str, &str); 18] = [
    ("db dcb dc.b", "write `.byte`"),
    ("dw dcw dc.w", "write `.word`"),
    ("dl", "write `.lobytes`"),
    ("dh", "write `.hibytes`"),
    (
        "hex",
        "write `.byte`, with a `$` before each byte and commas between",
    ),
    (
        "ds dsb ds.b rs",
        "write `name: .res SIZE`, in a segment such as `.zeropage` or `.bss`",
    ),
    ("dsw ds.w", "write `name: .res 2 * COUNT`"),
    (
        "rsset ende zp",
        "variables go in a segment, such as `.zeropage` or `.bss`, which the config places",
    ),
    ("equ", "write `NAME = VALUE`"),
    (
        "inesprg ineschr inesmap inesmir",
        "write the header as bytes, in a segment of its own: `.byte \"NES\", $1A, PRG_BANKS, CHR_BANKS, FLAGS`",
    ),
    (
        "bank",
        "write `.segment \"NAME\"`, and give that segment a memory area in the config",
    ),
    (
        "pad",
        "put what follows in a segment of its own, and give that a `start` in the config",
    ),
    ("base", "give the segment a `run` area in the config"),
    (
        "fillvalue",
        "give the memory area a `fillval` in the config",
    ),
    ("endm", "write `.endmacro`"),
    ("rept", "write `.repeat`"),
    ("endr", "write `.endrepeat`"),
    ("incsrc", "write `.include`"),
];

/// asm6 lets these go without their dot.
const DOTLESS: &str = "align byte else endif if ifdef ifndef incbin include macro org word";

impl Assembler<'_> {
    /// Gives a better report than `error` if its line shows the cause, and otherwise `error`.
    pub(super) fn explain_foreign_spelling(&mut self, error: Diagnostic) -> Diagnostic {
        let Some(place) = error.place().filter(|_| !error.is_fatal()) else {
            return error;
        };
        let line = self.program.sources.line_of(place);
        let code = code_of(&line);
        let is_macro = |word: &str| {
            self.macros
                .keys()
                .any(|&name| self.program.names.text(name) == word)
        };
        let cause = comment(&code, self.has(Feature::CComments))
            .or_else(|| directive(&code, is_macro))
            .or_else(|| label(&code))
            .or_else(|| operand(&code, self.has(Feature::BracketAsIndirect)));
        let Some((message, help)) = cause else {
            return error;
        };
        // A word of the line that was taken for a name is not worth a second error.
        let start = self.statement_place;
        for symbol in self.program.symbols.iter_mut().rev() {
            if !symbol.place.is_some_and(|named| {
                named.file == start.file && (start.start..=place.start).contains(&named.start)
            }) {
                break;
            }
            symbol.is_used = false;
        }
        Diagnostic::error(place, message).help(help)
    }
}

/// A message, and advice.
type Cause = Option<(String, String)>;

/// A line without its strings and its comment.
fn code_of(line: &str) -> String {
    let outside_strings: String = line.split('"').step_by(2).collect();
    outside_strings
        .split(';')
        .next()
        .unwrap_or_default()
        .trim()
        .into()
}

fn comment(code: &str, has_c_comments: bool) -> Cause {
    let (opening, help) = if code.contains("//") {
        ("//", "write `;`")
    } else if code.contains("/*") && !has_c_comments {
        ("/*", "write `;`, or turn on `.feature c_comments`")
    } else {
        return None;
    };
    Some((format!("`{opening}` does not start a comment"), help.into()))
}

/// A directive is the first word, or the second after a label.
fn directive(code: &str, is_macro: impl Fn(&str) -> bool) -> Cause {
    let statement = code
        .split_once(':')
        .filter(|(label, _)| !label.contains(char::is_whitespace));
    let mut words = statement
        .map_or(code, |(_, statement)| statement)
        .split_whitespace();
    let (first, second) = (words.next()?, words.next());
    let is_label = !first.starts_with('.') && Mnemonic::find(first.as_bytes()).is_none();
    if is_macro(first) || second.is_some_and(|second| second.starts_with(['=', ':'])) {
        return None;
    }
    [Some(first), second.filter(|_| is_label)]
        .into_iter()
        .flatten()
        .find_map(|word| {
            let bare = word.trim_start_matches('.').to_ascii_lowercase();
            let is_among = |words: &str| words.split(' ').any(|each| each == bare);
            let help = match DIRECTIVES.iter().find(|(words, _)| is_among(words)) {
                Some(&(_, help)) => help.into(),
                None if is_among(DOTLESS) && !word.starts_with('.') => format!("write `.{bare}`"),
                None if bare == "enum"
                    && second.is_some_and(|address| address.starts_with('$')) =>
                {
                    "variables go in a segment, such as `.zeropage` or `.bss`, as `name: .res SIZE`"
                        .into()
                }
                None => return None,
            };
            Some((
                format!("`{word}` is used here as in asm6 or NESASM, and not as in ca65"),
                help,
            ))
        })
}

fn label(code: &str) -> Cause {
    let mut words = code.split_whitespace();
    let (first, last) = (words.next()?, words.next_back());
    let is_jump =
        Mnemonic::find(first.as_bytes()).is_some_and(|mnemonic| mnemonic.access() == Access::Jump);
    let name = match last {
        Some(target) if is_jump && words.next().is_none() => target,
        _ => first,
    };
    if name.starts_with(['-', '+']) {
        let help = "write `:` for the label, and `:-` or `:+` for the nearest one above or below";
        return Some((
            format!("`{name}` is a label of asm6's, and not of ca65's"),
            help.into(),
        ));
    }
    let local = name.strip_prefix('.')?.trim_end_matches(':');
    (Names::is_identifier(local.as_bytes()) && (is_jump || name.ends_with(':'))).then(|| {
        (
            format!("`.{local}` is a local label of NESASM's, and not of ca65's"),
            format!("write `@{local}`"),
        )
    })
}

fn operand(code: &str, has_brackets: bool) -> Cause {
    let capitals = code.to_ascii_uppercase();
    let is_called = |name| {
        let mut calls = capitals.match_indices(name);
        calls.any(|(start, _)| {
            !capitals[..start]
                .ends_with(|letter: char| letter.is_alphanumeric() || "._".contains(letter))
        })
    };
    let functions = [("LOW(", "<("), ("HIGH(", ">("), ("BANK(", "<.bank(")];
    if let Some((theirs, ours)) = functions.into_iter().find(|&(name, _)| is_called(name)) {
        let message = format!("`{theirs})` is a function of NESASM's, and not of ca65's");
        return Some((message, format!("write `{ours}value)`")));
    }
    (code.contains('[') && !has_brackets).then(|| {
        let help = "write `(pointer),y`, or turn on `.feature bracket_as_indirect`";
        (
            "`[ ]` marks a pointer in NESASM, and not in ca65".into(),
            help.into(),
        )
    })
}
