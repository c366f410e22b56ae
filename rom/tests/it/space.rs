//! What the build does as the cartridge fills.

use dash_rom::Build;

use crate::{check, rom};

#[test]
fn a_full_cartridge_names_the_part_that_grew() {
    for (file, part) in [
        ("sim/tick.s", "`sim` has grown"),
        ("view/words/hud.s", "`words` has grown"),
    ] {
        let mut build = Build::new();
        build.edit(
            format!("rom/code/{file}"),
            "\n.code\n",
            "\n.code\n.res 7000\n",
        );
        check(
            &build,
            &[
                "the cartridge is full",
                &format!("its 32768\n       {part}"),
            ],
        );
    }
}

#[test]
fn rooms_that_outgrow_four_banks_get_eight() {
    // No two neighbours are alike, so it does not pack.
    let room = format!(
        "{}.S............D.\n################",
        ":.:.:.:.:.:.:n..\n".repeat(10)
    );
    let banks = |count| rom(Build::new().rooms(&vec![room.as_str(); count]))[5];
    assert_eq!([banks(20), banks(84)], [4, 8]);
}
