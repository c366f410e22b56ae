//! Other emulators' movies, and ours from earlier releases.

use std::fs;

use framepump::{Address, Buttons, Memory, Movie, PowerOnRam, Region, Result, Script};

use crate::{assert_error, boot, rom, zipped};

/// Three bytes that the test cartridge never writes.
fn ram_after(header: &str) -> [u8; 3] {
    let movie = Movie::from_fm2("m", &format!("version 3\n{header}\n|0|........|||\n")).unwrap();
    let [console, saved] = [&movie, &Movie::from_fm2("m", &movie.to_fm2()).unwrap()]
        .map(|movie| movie.play(&rom()).unwrap());
    assert_eq!(console.ram(), saved.ram());
    [0x300, 0x304, 0x7FF].map(|address| console.peek(Address(address)))
}

fn open(files: &[(&str, &str)]) -> Result<Movie> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("movie");
    let files = Vec::from_iter(files.iter().map(|&(name, text)| (name, text.as_bytes())));
    fs::write(&path, zipped(&files)).unwrap();
    Movie::open(path)
}

fn frames(movie: &Movie) -> Vec<String> {
    movie
        .to_fm2()
        .lines()
        .filter(|line| line.starts_with('|'))
        .map(String::from)
        .collect()
}

/// FCEUX 2.6.5 gave these bytes.
#[test]
fn ram_is_filled_as_fceux_fills_it_unless_our_comment_says_otherwise() {
    assert_eq!(ram_after(""), [0, 255, 255]);
    assert_eq!(ram_after("RAMInitOption 1"), [255; 3]);
    assert_eq!(ram_after("RAMInitOption 2"), [0; 3]);
    assert_eq!(
        ram_after("RAMInitSeed -12345\nRAMInitOption 3"),
        [173, 121, 31]
    );
    assert_eq!(ram_after("comment framepump ram zeros"), [0; 3]);
    assert_eq!(
        ram_after("comment framepump ram filled 7\nRAMInitOption 1"),
        [7; 3]
    );
}

#[test]
fn a_movie_tells_fceux_of_its_ram_where_it_can() {
    let option = |ram| {
        let text = boot(Region::Ntsc, ram).movie().to_fm2();
        text.lines()
            .find_map(|line| Some(line.strip_prefix("RAMInitOption ")?.to_owned()))
    };
    let rams = [
        PowerOnRam::Striped,
        PowerOnRam::Filled(0xFF),
        PowerOnRam::Zeros,
        PowerOnRam::Seeded(1),
    ];
    assert_eq!(
        rams.map(option),
        [Some("0".into()), Some("1".into()), Some("2".into()), None]
    );
}

#[test]
fn a_movie_of_the_first_release_opens_whole() {
    let text = "version 3\nemuVersion 22020\npalFlag 0\nromFilename cartridge\n\
        guid 00000000-0000-0000-0000-000000000000\nport0 1\nport1 0\nport2 0\n\
        comment framepump region Dendy\ncomment framepump ram seeded 7\ncomment framepump poked 3\n";
    let movie = Movie::from_fm2("m", &(text.to_owned() + &"|0|........|||\n".repeat(10))).unwrap();
    assert_eq!(
        movie.play(&rom()).unwrap().ram(),
        boot(Region::Dendy, PowerOnRam::Seeded(7)).ram()
    );
    assert!(
        movie.to_fm2().contains("comment framepump poked 3\n") && !movie.to_fm2().contains("empty")
    );
}

#[test]
fn mesens_movie_is_read() {
    let settings =
        "MesenVersion 2.1.0\nemu.consoleType Nes\nnes.region Pal\nnes.ramPowerOnState AllOnes\n";
    let movie = open(&[
        ("GameSettings.txt", settings),
        (
            "Input.txt",
            "|..|...RS..A|U....s..\r\n|R.|........|........\r\n",
        ),
    ])
    .unwrap();
    assert_eq!(
        frames(&movie),
        [
            "|0|........|........||",
            "|0|R...T..A|...U.S..||",
            "|1|........|........||"
        ]
    );
    let console = movie.play(&rom()).unwrap();
    assert_eq!(
        (console.region(), console.peek(Address(0x300))),
        (Region::Pal, 0xFF)
    );

    let second_alone = open(&[
        ("GameSettings.txt", "nes.port1.type None\n"),
        ("Input.txt", "|..|......B.\n"),
    ])
    .unwrap();
    assert_eq!(frames(&second_alone)[1], "|0|........|......B.||");
    assert_error(
        open(&[("Input.txt", "|..|........\n|..|12 34 F\n")]),
        "movie: Input.txt:2: expected one or two pads",
    );
    assert_error(
        open(&[("Input.txt", ""), ("SaveState.mss", "")]),
        "save state",
    );
    assert_error(
        open(&[
            ("Input.txt", ""),
            ("GameSettings.txt", "emu.consoleType Snes"),
        ]),
        "for the `Snes`",
    );
}

#[test]
fn bizhawks_movie_is_read_by_its_own_key() {
    let log = "[Input]\nLogKey:#Power|Reset|#P1 Up|P1 Select|P1 Start|P1 A|#P2 Left|P2 Fire|\n|..|..SA|L.|\n|.r|U...|..|\n[/Input]\n";
    let movie = open(&[
        ("Header.txt", "Platform NES\nPAL True\n"),
        ("Input Log.txt", log),
    ])
    .unwrap();
    assert_eq!(
        frames(&movie),
        ["|0|....T..A|.L......||", "|1|...U....|........||"]
    );
    assert_eq!(movie.play(&rom()).unwrap().region(), Region::Pal);
    assert_error(
        open(&[("Input Log.txt", &log.replace("L.|", "LF|"))]),
        "Input Log.txt:3: `P2 Fire` is not supported",
    );
    assert_error(
        open(&[("Input Log.txt", &log.replace("L.|", "L|"))]),
        "names 8 buttons, and this one has 7 marks",
    );
    assert_error(
        open(&[
            ("Header.txt", "StartsFromSavestate True"),
            ("Input Log.txt", log),
        ]),
        "save state",
    );
    assert_error(
        open(&[("notes.txt", "")]),
        "neither Mesen's .mmo nor BizHawk's .bk2",
    );
}

#[test]
fn a_step_can_hold_the_second_pad() {
    let script: Script = "1:P2.A+right+p2.left 1:p2.b".parse().unwrap();
    assert!(script.pads().eq([
        [Buttons::RIGHT, Buttons::A | Buttons::LEFT],
        [Buttons::NONE, Buttons::B]
    ]));
    assert_eq!(script.to_string(), "1:right+p2.left+p2.a 1:p2.b");
    assert_error("1:p2.jump".parse::<Script>(), "`jump` is not a button");
    assert_error("1:p3.a".parse::<Script>(), "`p3.a` is not a button");
}
