//! Source of any size, for timing assemblers.

use std::fmt::Write;

/// Routines and tables of the usual mix, in banks. Returns the source and its config.
pub(super) fn generate(lines: usize) -> (String, String) {
    const ROUTINES_IN_BANK: usize = 400;
    let mut source = String::from(
        ".macro add_word target, amount\n.local done\n  clc\n  lda target\n  adc #amount\n  sta target\n  bcc done\n  \
         inc target + 1\ndone:\n.endmacro\n.zeropage\npointer: .res 2\ncounter: .res 1\n",
    );
    let routine = |number: usize, next: usize| {
        format!(
            "\n;; Copies table {number} to the screen, and goes on to the next.\n;; Clobbers: A, X, Y\n\
             LENGTH_{number} = {} + 2 * 3\n.proc routine_{number}\n  ldx #LENGTH_{number} - 1\nloop:\n  lda table_{number}, x\n  \
             beq :+  ; a blank is left as it is\n    sta $2007\n  :\n  dex\n  bpl loop\n  add_word pointer, {}\n  \
             .if ::LENGTH_{number} > 8\n    lda (pointer), y\n  .else\n    lda #>table_{number}\n  .endif\n  sta counter\n  \
             jmp routine_{next}\n.endproc\ntable_{number}:\n  .byte $10, $2F, %00110011, <routine_{number}, \"text\"\n",
            number % 7,
            number % 200
        )
    };
    let count = lines.div_ceil(routine(0, 0).lines().count());
    let (mut areas, mut segments) = (String::new(), String::new());
    for number in 0..count {
        if number % ROUTINES_IN_BANK == 0 {
            let _ = writeln!(source, ".segment \"BANK{number}\"");
            let _ = writeln!(areas, "ROM{number}: start = $8000, size = $8000;");
            let _ = writeln!(segments, "BANK{number}: load = ROM{number};");
        }
        source += &routine(number, (number + 1) % count);
    }
    let config = format!(
        "MEMORY {{ ZP: start = 0, size = $100, file = \"\";\n{areas}}}\nSEGMENTS {{ ZEROPAGE: load = ZP, type = zp;\n{segments}}}\n"
    );
    (source, config)
}
