//! Generates a linker config. It may well be one that ld65 refuses.

use super::dice::Dice;

pub(super) fn generate(dice: &mut Dice) -> String {
    let mut text = String::from(
        "SYMBOLS { weak: type = weak, value = $123; e0_0: type = weak, value = 1; }\nMEMORY {\n",
    );
    text += "  ZP: start = $10, size = $F0, file = \"\", bank = 9;\n";
    for (name, start) in [
        ("A", "$8000 | $8003"),
        ("B", "$A000 | __A_LAST__"),
        ("C", "$300 | $C000 + weak"),
    ] {
        text += &format!(
            "  {name}: start = {}, size = $2000, define = yes, bank = {} {} {} {};\n",
            dice.pick(start),
            dice.within(0..8),
            dice.pick("fill = yes | fill = no"),
            dice.pick("fillval = $EE | fillval = 7 | "),
            dice.pick(r#"file = %O | file = %O |  | file = "" | file = "%O.2""#),
        );
    }
    text += "}\nSEGMENTS {\n  ZEROPAGE: load = ZP, type = zp;\n  SHORT: load = ZP, type = zp, optional = yes;\n";
    for (name, kind) in [
        ("CODE", "ro"),
        ("BSS", "bss"),
        ("DATA", "rw | ro"),
        ("RODATA", "ro"),
        // Not `overwrite`, where dash-asm follows a later ld65.
        ("LAST", "ro"),
    ] {
        let kind = dice.pick(kind);
        text += &format!(
            "  {name}: load = {}, type = {kind}, define = yes {} {} {};\n",
            dice.pick("A | A | B | C"),
            dice.pick("run = C | run = B, align_load = 8 |  |  | "),
            dice.pick("align = 16 | align = 3 | offset = $1000 | start = $9800 | offset = 2 |  |  |  |  | "),
            dice.pick("fillval = $55 |  | "),
        );
    }
    text + "}\n"
}
