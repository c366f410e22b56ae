//! Generates a module, line by line.

use super::dice::Dice;
use super::expressions::{CONSTANTS, LABELS, SCOPES, VARIABLES};

const STATEMENTS: usize = 70;
const WIDE_USES: usize = 4;
/// Values whose sign or width a module's object may lose.
const WIDE_VALUES: &str = "$7FFFFFFF | $80000000 | $80000001 | $FFFFFFFF | -1 | -6 | -$8000 | -$80000000 | $FFFFFFFF + 3 | z0 - 300 | z0 + $80000000";
const DEEPEST: usize = 3;

const MNEMONICS: &str = "lda | lda | lda | sta | ldx | ldy | stx | sty | adc | cpx | bit | asl | inc | jmp | jsr | nop | lax | sax | dcp | shy";

const MACROS: &str = ".macpack generic
.macpack longbranch
.feature addrsize
.import __DATA_LOAD__, __DATA_RUN__, __B_FILEOFFS__, __A_LAST__
.define D0 1+2
.define D1(p) p*3
.macro load p, q
  .if .match(.left(1, {p}), #)
    lda #<(.right(.tcount({p}) - 1, {p}))
  .elseif .paramcount = 2
    lda p, q
  .else
    lda p
  .endif
.endmacro
.macro each p, q, r
  .local here
  .ifblank p
    .exitmacro
  .endif
  here: .word .loword(p), here
  each q, r
.endmacro";

pub(super) struct Line {
    pub(super) text: String,
    /// What takes its place if cc65 refuses it.
    spare: Option<&'static str>,
}

impl Line {
    /// Says whether that changed it.
    pub(super) fn mend(&mut self) -> bool {
        self.spare
            .take()
            .map(|spare| self.text = spare.into())
            .is_some()
    }
}

/// Module 0 imports what module 1 exports, and the other way round.
pub(super) fn generate(dice: &mut Dice, index: usize) -> Vec<Line> {
    let mut writer = Writer {
        dice,
        lines: Vec::new(),
        procs: 0,
    };
    MACROS.lines().for_each(|line| writer.keep(line));
    for number in 0..3 {
        let segment = writer.dice.pick(".code | .code | .zeropage");
        let linkage = writer
            .dice
            .pick(".import | .importzp | .global | .globalzp");
        writer.add(segment);
        writer.add(format!("{linkage} e{}_{number}", 1 - index));
        writer.keep(format!(".define i{number} e{}_{number}", 1 - index));
    }
    [
        ".zeropage",
        "z0: .res 2",
        ".segment \"LAST\"",
        "nop",
        ".code",
        "v0 .set 1",
        ": nop",
    ]
    .into_iter()
    .for_each(|line| writer.keep(line));
    writer.keep(format!(".import wide{}", 1 - index));
    for _ in 0..WIDE_USES {
        let line = use_of_wide_import(writer.dice, &format!("wide{}", 1 - index));
        writer.add(line);
    }
    for _ in 0..STATEMENTS {
        writer.statement(0);
    }

    [
        ".reloc",
        ".code",
        ":",
        ":",
        ".segment \"SHORT\": zeropage",
        "z1: .res 1",
        ".rodata",
    ]
    .into_iter()
    .for_each(|line| writer.keep(line));
    for (names, definition) in [
        (CONSTANTS, "= $40 | = $300"),
        (LABELS, ": nop"),
        (VARIABLES, ".set 2"),
    ] {
        for name in names.split(" | ") {
            let definition = writer.dice.pick(definition);
            writer.keep(format!(".ifndef {name}"));
            writer.add(format!("{name} {definition}"));
            writer.keep(".endif");
        }
    }
    for number in 0..3 {
        let value = writer.dice.pick("z0 | z1 | l0 | l1 + 1 | 5 | $1234 | <l2");
        writer.add(format!(".export e{index}_{number} = {value}"));
    }
    let value = writer.dice.pick(WIDE_VALUES);
    writer.keep(format!(".export wide{index} = {value}"));
    writer.lines
}

struct Writer<'a> {
    dice: &'a mut Dice,
    lines: Vec<Line>,
    procs: usize,
}

impl Writer<'_> {
    fn statement(&mut self, depth: usize) {
        let dice = &mut *self.dice;
        let text = match dice.within(0..40) {
            0..12 => instruction(dice),
            12..17 => data(dice),
            17..20 => format!("{}: {}", dice.pick(LABELS), if dice.one_in(2) { data(dice) } else { String::new() }),
            20 => format!("{}: nop", dice.pick("@c0 | @c1 | ")),
            21..24 => format!("{} {} {}", dice.pick(CONSTANTS), dice.pick("= | = | :="), dice.expression()),
            24 => format!("{} .set {}", dice.pick(VARIABLES), dice.constant()),
            25 => format!("{} {}", dice.pick("bne | bcc | jeq | jcs | bgt | ble"), dice.pick(":- | :+ | l0 | l1 | @c0 | * + 4 | (l2)")),
            26 => format!("load {}{}{}", dice.pick("# |  | "), dice.expression(), dice.pick(" | , x")),
            27 => format!("each {}, {{{}}}", dice.expression(), dice.expression()),
            28 => dice.pick(".code | .code | .data | .rodata | .bss | .segment \"LAST\"").into(),
            29 => dice.pick(".org $80 | .org $9000 | .reloc | .reloc | .align 4 | .align 3, 9 | .tag s0 | .tag s1, 2").into(),
            30 => dice.pick(".setcpu \"6502X\" | .p02 | .charmap $41, 3 | .feature force_range | .feature org_per_seg | .feature string_escapes").into(),
            31 => format!("{} {}", dice.pick(".global | .globalzp"), dice.pick("i0 | i1 | i2")),
            _ if depth < DEEPEST => return self.block(depth + 1),
            _ => "rts".into(),
        };
        self.add(text);
    }

    fn block(&mut self, depth: usize) {
        let end = match self.dice.within(0..8) {
            0 | 1 => {
                self.procs += 1;
                self.keep(format!(".proc p{}", self.procs));
                ".endproc"
            }
            2 => {
                let name = self.dice.pick(SCOPES);
                self.add_or(format!(".scope {name}"), ".scope");
                ".endscope"
            }
            3 | 4 => {
                let condition = match self.dice.one_in(3) {
                    true => format!(
                        "{} {}",
                        self.dice.pick(".ifdef | .ifndef | .ifref | .ifconst"),
                        self.dice.name()
                    ),
                    false => format!(".if {}", self.dice.constant()),
                };
                self.add_or(condition, ".if 1");
                self.statement(depth);
                let otherwise = if self.dice.one_in(2) {
                    format!(".elseif {}", self.dice.constant())
                } else {
                    ".else".into()
                };
                self.add_or(otherwise, ".else");
                ".endif"
            }
            5 => return self.layout(depth),
            6 => {
                let name = self.dice.pick(" | s1 | s2");
                self.add_or(format!(".enum {name}"), ".enum");
                for _ in 0..2 {
                    let value = if self.dice.one_in(2) {
                        format!("= {}", self.dice.expression())
                    } else {
                        String::new()
                    };
                    let name = self.dice.pick(CONSTANTS);
                    self.add(format!("{name} {value}"));
                }
                return self.keep(".endenum");
            }
            _ => {
                // ca65 blames the line after a `.repeat` too, so its body is one that cannot fail.
                let count = self.dice.within(0..3);
                self.keep(format!(".repeat {count}, round"));
                self.keep(": .word :- + round * D0");
                return self.keep(".endrepeat");
            }
        };
        for _ in 0..self.dice.within(0..6) {
            self.statement(depth);
        }
        self.keep(end);
    }

    fn layout(&mut self, depth: usize) {
        let (spare, end) = if self.dice.one_in(3) {
            (".union", ".endunion")
        } else {
            (".struct", ".endstruct")
        };
        let name = self.dice.pick(" | s0 | s1 | s2");
        self.add_or(format!("{spare} {name}"), spare);
        for _ in 0..self.dice.within(0..4) {
            if depth < DEEPEST && self.dice.one_in(4) {
                self.layout(depth + 1);
            }
            let name = self.dice.pick(" | k2 | k3 | l1");
            let size = self.dice.pick(
                ".byte | .word 2 | .res 3 | .dword | .faraddr | .tag s0 | .tag s1 2 | .org $F0",
            );
            self.add(format!("{name} {size}"));
        }
        self.keep(end);
    }

    fn add(&mut self, text: impl Into<String>) {
        self.add_or(text.into(), "");
    }

    /// For a line that the rest needs, and that is blamed only for another's fault.
    fn keep(&mut self, text: impl Into<String>) {
        self.lines.push(Line {
            text: text.into(),
            spare: None,
        });
    }

    fn add_or(&mut self, text: String, spare: &'static str) {
        self.lines.push(Line {
            text,
            spare: Some(spare),
        });
    }
}

fn instruction(dice: &mut Dice) -> String {
    let form = dice.pick("_ | _ | _ | _ | _, x | _, x | _, y | #_ | #<(_) | (_), y | (_, x) | (_) | z:_ | a:_, x | a | ");
    format!(
        "{} {}",
        dice.pick(MNEMONICS),
        form.replace('_', &dice.expression())
    )
}

fn use_of_wide_import(dice: &mut Dice, name: &str) -> String {
    let value = format!(
        "{name} {} {}",
        dice.pick("/ | .mod | >> | << | * | + | - | & | < | > | ="),
        dice.pick("3 | 7 | 28 | -3 | $1000000 | $80000001")
    );
    dice.pick(".byte <(_) | .byte ^(_) | .word .loword(_) | .word .hiword(_) | .dword _")
        .replace('_', &value)
}

fn data(dice: &mut Dice) -> String {
    match dice.within(0..8) {
        0 => format!("{} {}", dice.pick(".byte | .asciiz"), dice.string()),
        1 => format!(".res <({}) & 7{}", dice.constant(), dice.pick(" | , 5")),
        _ => format!("{} {}", dice.pick(".byte | .word | .word | .addr | .dbyt | .faraddr | .dword | .dword | .lobytes | .hibytes | .bankbytes"), dice.expression()),
    }
}
