use std::fs;

use framepump::{Buttons, Movie, Region, Rom, Script, Symbols};
use proptest::prelude::*;

use crate::{ASSEMBLED, assert_error, console, rom_with_byte, seeded};

#[test]
fn bad_roms_are_refused_with_the_cause() {
    let whole = &ASSEMBLED.0;
    let check = |bytes: &[u8], cause| {
        assert_error(Rom::new("x.nes", bytes.to_vec(), Symbols::default()), cause)
    };
    check(&[], "x.nes: the file is empty");
    check(b"PK\x03\x04", "zip archive");
    check(&whole[16..], "lacks the iNES header");
    check(&whole[..9], "inside the 16-byte header");
    check(
        &whole[..20_000],
        "cut off after 20000 bytes; its header promises 24592",
    );
    assert_error(rom_with_byte(4, 0), "no PRG ROM");
    assert_error(rom_with_byte(6, 4), "trainer");
}

#[test]
fn a_rom_opens_with_or_without_its_symbols() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mon jeu é.nes");
    assert!(!Rom::open(&path).unwrap_err().is_input_fault());
    fs::write(&path, &ASSEMBLED.0).unwrap();
    assert_error(
        Rom::open(&path).unwrap().symbols().value("pad"),
        "no symbols are loaded",
    );
    fs::write(path.with_extension("dbg"), &ASSEMBLED.1).unwrap();
    assert_eq!(
        Rom::open(&path).unwrap().symbols().value("shield").unwrap(),
        2
    );
    fs::write(path.with_extension("dbg"), "version\tmajor=9,minor=0").unwrap();
    assert!(Rom::open(&path).unwrap_err().is_input_fault());
}

#[test]
fn regions_and_buttons_read_back_what_they_print() {
    for region in Region::ALL {
        assert_eq!(
            region.to_string().to_lowercase().parse::<Region>().unwrap(),
            region
        );
    }
    assert_error("secam".parse::<Region>(), "use ntsc, pal or dendy");
    for buttons in (0..=255).map(Buttons::from_bits) {
        assert_eq!(buttons.to_string().parse::<Buttons>().unwrap(), buttons);
    }
    let bits = ["A", "b", "Select", "start", "up", "down", "left", "right"]
        .map(|name| name.parse::<Buttons>().unwrap().bits());
    assert_eq!(bits, [0x80, 0x40, 0x20, 0x10, 8, 4, 2, 1]);
    assert_eq!(
        (Buttons::A | Buttons::UP) - (Buttons::UP | Buttons::B),
        Buttons::A
    );
}

#[test]
fn a_script_reads_the_same_however_it_was_saved() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("script.txt");
    let text = "1 # wait\n2:Right+A\t1:b\n";
    let utf16 = format!("\u{FEFF}{text}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let texts = [
        text.into(),
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        format!("\u{FEFF}{text}"),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        fs::write(&path, bytes).unwrap();
        let inputs: Vec<_> = Script::open(&path)
            .unwrap()
            .inputs()
            .map(Buttons::bits)
            .collect();
        assert_eq!(inputs, [0, 0x81, 0x81, 0x40]);
    }
}

#[test]
fn a_bad_script_names_its_place() {
    for (text, expected) in [
        (
            "30 2:strat",
            "script:1:4: in `2:strat`, `strat` is not a button",
        ),
        (
            "30\n  start",
            "script:2:3: `start` does not start with a whole number",
        ),
        ("1.5:a", "whole number"),
        ("2: a", "a button's name is missing"),
        ("1000000 1", "script:1:9: the script passes the limit"),
        ("99999999999", "passes the limit"),
        ("# nothing", "has no frames"),
    ] {
        assert_error(text.parse::<Script>(), expected);
    }
}

#[test]
fn a_movie_is_written_in_fceux_form() {
    let mut console = console();
    console.step(Buttons::RIGHT | Buttons::START | Buttons::A);
    let text = console.movie().to_fm2();
    assert!(
        text.starts_with("version 3\n") && text.ends_with("|0|........|||\n|0|R...T..A|||\n"),
        "{text}"
    );
}

#[test]
fn another_programs_movie_is_read() {
    let text = "\u{FEFF}version 3\r\nrerecordCount 9\r\ncomment author A|B\r\n|2|        |........||\r\n|0|x     x |........||\r\n\r\n";
    assert_eq!(
        Movie::from_fm2("m", text).unwrap().inputs(),
        [Buttons::NONE, Buttons::RIGHT | Buttons::B]
    );
}

#[test]
fn a_movie_that_cannot_be_played_faithfully_is_refused() {
    assert_error(Movie::from_fm2("m", "30 2:start"), "m: not an .fm2 movie");
    for (lines, expected) in [
        ("|0|R.......|||\n|0|R...", "m:3: this frame is cut off"),
        ("|0|R..|||", "m:2: a pad takes eight marks"),
        ("|0|........|||\npalFlag 1", "m:3: expected a frame"),
        ("binary 1", "binary input"),
        ("savestate 0x00", "save state"),
        ("romChecksum base64:AAAA", "cannot understand"),
        ("comment framepump ram seeded x", "cannot understand"),
    ] {
        assert_error(
            Movie::from_fm2("m", &format!("version 3\n{lines}")),
            expected,
        );
    }
}

/// `text` with a stretch of it replaced.
pub(crate) fn damaged(text: String) -> impl Strategy<Value = String> {
    (0..text.len(), 0..20_usize, "[0-9a-z=,\"|:+# \né]{0,4}").prop_map(
        move |(start, length, patch)| {
            format!(
                "{}{patch}{}",
                &text[..start],
                &text[text.len().min(start + length)..]
            )
        },
    )
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_damaged_movie_is_refused_by_name_or_survives_saving(text in damaged(console().movie().to_fm2())) {
        match Movie::from_fm2("file", &text) {
            Ok(movie) => prop_assert_eq!(Movie::from_fm2("file", &movie.to_fm2()).unwrap(), movie),
            Err(error) => prop_assert!(error.to_string().starts_with("file:")),
        }
    }

    #[test]
    fn damaged_symbols_and_scripts_are_read_or_refused_by_name(
        symbols in damaged(crate::symbols::TWO_MODULES.to_owned()),
        script in damaged("30 2:start # go\n40:right 12:right+a".to_owned()),
    ) {
        let errors = [Symbols::from_debug_info("file", &symbols).err(), Script::from_text("file", &script).err()];
        for error in errors.into_iter().flatten() {
            prop_assert!(error.to_string().starts_with("file:"));
        }
    }
}
