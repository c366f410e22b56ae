use framepump::{Grace, Region, Symbols, audit};

use crate::assert_error;

fn symbols(size: i64) -> Symbols {
    let config = "MEMORY { ROM: start = 0, size = 1; } SEGMENTS { CODE: load = ROM; }";
    let output = dash_asm::Build::new("a.cfg")
        .file("a.cfg", config)
        .file("a.s", format!("SIZE = {size}\nSHIELD = 30\nrts"))
        .source("a.s")
        .run()
        .unwrap();
    Symbols::from_debug_info("a.dbg", &output.debug_info("a.nes")).unwrap()
}

#[test]
fn each_rule_has_its_edge() {
    let ntsc = Region::Ntsc.frames_per_second();
    for (grace, rate, last_good, first_bad) in [
        (Grace::Coyote, ntsc, 4, 3),
        (Grace::Coyote, 60.0, 3, 2),
        (Grace::JumpBuffer, ntsc, 4, 3),
        (Grace::JumpBuffer, Region::Pal.frames_per_second(), 3, 2),
        (Grace::CornerNudge, ntsc, 1, 0),
        (Grace::Protection, ntsc, 15, 14),
        (Grace::Protection, ntsc, 180, 181),
        (Grace::Knockback, ntsc, 30, 31),
        (Grace::HitStop, ntsc, 12, 13),
    ] {
        let holds = [last_good, first_bad].map(|size| {
            let constants = [(grace, "SIZE"), (Grace::Protection, "SHIELD")];
            audit(&symbols(size), rate, &constants).unwrap()[0].holds()
        });
        assert_eq!(holds, [true, false], "{grace} at {rate}");
    }
}

#[test]
fn a_line_names_the_rule_and_the_constant() {
    let lines = audit(&symbols(3), 60.0988, &[(Grace::Coyote, "SIZE")]).unwrap();
    let expected = "coyote time must be at least 0.05 s: SIZE is 3 (49.9 ms)";
    assert_eq!(lines[0].to_string(), expected);
    assert_error(
        audit(&symbols(3), 60.0, &[(Grace::Coyote, "SIZ")]),
        "did you mean `SIZE`",
    );
}
