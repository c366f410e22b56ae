//! The score format.

use dash_rom::Build;

use crate::{check, rom};

const SCORE: &str = "rom/music/title.txt";
const INSTRUMENTS: &str = "rom/music/instruments.txt";
const EFFECTS: &str = "rom/music/effects.txt";

const TUNE: &str = "\
; A waltz.
tempo: 120
meter: 3/4
pattern walk: C3/4 G3 G3 |
section A:
  pulse1: @horn C5/4. Bb4/8 F#4/4 |
          ~/2 r/4 |
  triangle: @bass walk walk+5
  noise: kick/4 hat*2 | snare/2. |
play: A loop A+2
";

fn with(path: &str, bytes: impl Into<Vec<u8>>) -> Build {
    let mut build = Build::new();
    build.file(path, bytes);
    build
}

#[test]
fn a_mistake_in_a_score_is_named_with_its_place() {
    #[rustfmt::skip]
    let cases = [
        ("; A waltz.", "A waltz", "1:1", "needs a colon"),
        ("120", "fast", "2:8", "from 30 to 400, not `fast`"),
        ("meter: 3/4", "meter 3/4", "3:1", "`tempo` takes one value"),
        ("meter: 3/4", "tempo: 90", "3:1", "given twice"),
        ("meter: 3/4", "key: C", "3:1", "use tempo, meter, pattern"),
        ("meter: 3/4", "meter: 3/5", "3:8", "2, 4, 8 or 16"),
        ("pattern walk", "pattern b2", "4:9", "is a note or a drum"),
        ("C3/4 G3", "C3 G3", "4:15", "needs a length"),
        ("C3/4 G3", "walk G3", "4:15", "a pattern defined above"),
        ("section A:\n", "", "5:3", "belongs under a `section"),
        ("@horn", "@kazoo", "6:11", "instruments.txt has horn, "),
        ("@horn ", "", "6:11", "name an instrument"),
        ("C5/4.", "C5/4", "6:34", "too short by 1/8"),
        ("C5/4.", "C5/2", "6:34", "too long by 1/8"),
        ("C5/4.", "C5/5", "6:20", "a length is 1, 2, 3, 4"),
        ("C5/4.", "H5/4.", "6:17", "is not a note"),
        ("C5/4.", "~/4.", "6:17", "but there is none"),
        ("C5/4.", "C#7/4.", "6:17", "pulse1 plays from A1 to C7"),
        ("C5/4.", "kick/4.", "6:17", "only the noise plays drums"),
        ("Bb4/8", "Bb4/32. Bb4 Bb4/32", "6:23", "the most is 16"),
        ("walk+5", "walk+40", "8:24", "triangle plays from A0 to C6"),
        ("walk+5", "walk+20", "8:24", "this reaches Eb6"),
        ("walk+5", "walk*2", "8:3", "`triangle` has 3, `pulse1` 2"),
        ("walk+5", "walk*255 walk*255 walk*255 walk*255 walk*9", "8:60", "over 4096"),
        ("hat*2", "C4*2", "9:17", "the noise plays only drums"),
        ("snare/2. |", "snare/2", "9:25", "too short by 1/4"),
        ("A+2", "B", "10:14", "no section `B`"),
        ("A+2", "A*200", "10:14", "at most 256 bars"),
        ("loop A+2", "loop", "10:9", "before the sections that repeat"),
    ];
    for (from, to, place, cause) in cases {
        let build = with(SCORE, TUNE.replacen(from, to, 1));
        check(&build, &[&format!("{SCORE}:{place}\n"), cause]);
    }
}

#[test]
fn a_mistake_in_an_instrument_or_an_effect_is_named_with_its_place() {
    let long = "effect jump pulse1:\npitch: C4\nvolume: 1 2\n";
    let long = long.replace("1 2", &"1 2 ".repeat(127));
    #[rustfmt::skip]
    let cases = [
        (INSTRUMENTS, "volume: 1", "1:1", "expected instrument or drum"),
        (INSTRUMENTS, "instrument a:\nduty: 25", "1:1", "needs a `volume:` line"),
        (INSTRUMENTS, "instrument a:\nvolume: 3..16", "2:12", "from 0 to 15, not `16`"),
        (INSTRUMENTS, "instrument a:\nvolume: 9\nduty: 30", "3:7", "12.5, 25, 50 or 75"),
        (INSTRUMENTS, "instrument a:\nvolume: 9 loop", "2:11", "before the values that repeat"),
        (INSTRUMENTS, "instrument a:\nvolume: 9*200 8*200", "2:15", "at most 255 ticks"),
        (INSTRUMENTS, "instrument a:\nvolume: loop 9*16 1\npitch: loop 0*15 1", "1:1", "come round"),
        (INSTRUMENTS, "drum a:\nvolume: loop 9\npitch: 1", "2:9", "cannot loop"),
        (INSTRUMENTS, "drum a:\nvolume: 9\npitch: 1 2", "3:1", "lasts 2 ticks, but the volume only 1"),
        (INSTRUMENTS, "drum a:\nvolume: 9\nduty: 25", "3:1", "use volume, pitch or timbre"),
        (EFFECTS, "effect sneeze noise:", "1:8", "is no event; use skid, "),
        (EFFECTS, "effect jump:", "1:1", "write `effect EVENT VOICE:`"),
        (EFFECTS, "effect jump pulse1:\nvolume: 9\npitch: 5", "3:8", "expected a note"),
        (EFFECTS, &long, "1:8", "257 steps, but there is room for 256"),
    ];
    for (path, text, place, cause) in cases {
        check(&with(path, text), &[&format!("{path}:{place}\n"), cause]);
    }
}

#[test]
fn a_mistake_in_a_whole_file_names_it() {
    check(&with(SCORE, ""), &[SCORE, "`tempo: 120`"]);
    check(&with(SCORE, "tempo: 99"), &[SCORE, "`play: "]);
    let (victory, stray) = ("rom/music/victory.txt", "rom/music/world1.txt");
    check(&with(victory, TUNE), &[victory, "cannot loop"]);
    check(&with(stray, TUNE), &[stray, "world-1.txt"]);
}

#[test]
fn a_score_reads_the_same_however_it_was_saved_or_spelt() {
    let plain = rom(&with(SCORE, TUNE));
    let utf16 = format!("\u{FEFF}{}", TUNE.replace('\n', "\r\n"));
    let typed = TUNE.replace(" |", "|").replace(": ", " :\t");
    for bytes in [
        Vec::from_iter(utf16.encode_utf16().flat_map(u16::to_le_bytes)),
        format!("\u{FEFF}{}", TUNE.replace('\n', " \n\n")).into_bytes(),
        typed.replace(' ', "\u{A0}").to_uppercase().into_bytes(),
        (TUNE.replace("Bb4", "B♭4").replace("F#4", "Gb4")).into_bytes(),
        TUNE.replace("walk+5", "| F3/4 C4/8 ~ C4/4").into_bytes(),
    ] {
        let text = String::from_utf8_lossy(&bytes).into_owned();
        assert!(rom(&with(SCORE, bytes)) == plain, "{text}");
    }
    assert!(rom(&with(SCORE, TUNE.replace("F#4", "F4"))) != plain);
}
