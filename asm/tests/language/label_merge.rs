//! Saving keeps what a person has added to the label files, and drops its own stale labels.

use std::fs;

use tempfile::TempDir;

use crate::{CONFIG, build_with};

const MESEN: &str = "game.mlb";
const FCEUX: &str = "game.nes.0.nl";

fn save(folder: &TempDir, source: &str) {
    let output = build_with(CONFIG, &[source]).run().unwrap();
    output.save(folder.path().join("game.nes")).unwrap();
}

fn read(folder: &TempDir, name: &str) -> String {
    let bytes = fs::read(folder.path().join(name)).unwrap();
    bytes.into_iter().map(char::from).collect()
}

fn write(folder: &TempDir, name: &str, bytes: impl AsRef<[u8]>) {
    fs::write(folder.path().join(name), bytes).unwrap();
}

#[test]
fn files_made_by_hand_keep_every_line() {
    let folder = tempfile::tempdir().unwrap();
    write(
        &folder,
        FCEUX,
        b"$8001#mine#caf\xE9\r\n\\second line\r\n$8000##the start\r\nnot a label",
    );
    write(
        &folder,
        MESEN,
        "\u{FEFF}P:0001:mine:a: b\r\nNesPrgRom:0000:my_name\r\n",
    );
    for _ in 0..3 {
        save(&folder, "reset: nop / nop");
        assert_eq!(
            read(&folder, FCEUX),
            "$8001#mine#café\n\\second line\nnot a label\n$8000#reset#the start\n"
        );
        assert_eq!(
            read(&folder, MESEN),
            "NesPrgRom:0000:reset\nP:0001:mine:a: b\nNesPrgRom:0000:my_name\n"
        );
    }
}

#[test]
fn a_note_follows_its_label_and_outlives_it() {
    let folder = tempfile::tempdir().unwrap();
    save(&folder, "stale: nop / moves: nop / twin: / noted: nop");
    let edited = read(&folder, MESEN)
        .replace("moves", "moves:slow")
        .replace("also twin", "also twin, see me");
    write(&folder, MESEN, edited);
    save(&folder, "nop / nop / nop / other: / moves: nop");
    let expected = "NesPrgRom:0003:moves:slow; also other\nNesPrgRom:0002::, see me\n";
    assert_eq!(read(&folder, MESEN), expected);
    save(&folder, "moves: nop");
    assert_eq!(
        read(&folder, MESEN),
        "NesPrgRom:0000:moves:slow\nNesPrgRom:0002::, see me\n"
    );
    assert_eq!(read(&folder, FCEUX), "$8000#moves#\n");
}

#[test]
fn a_label_that_a_person_renamed_stays_renamed() {
    let folder = tempfile::tempdir().unwrap();
    save(&folder, "reset: nop");
    write(&folder, FCEUX, "$8000#boot#\n");
    save(&folder, "reset: nop");
    assert_eq!(read(&folder, FCEUX), "$8000#boot#\n$8000#reset#\n");
}

#[test]
fn a_bank_that_is_gone_loses_its_labels_and_its_notes_move() {
    let folder = tempfile::tempdir().unwrap();
    save(&folder, ".res $4000 / far: nop / gone: nop");
    write(
        &folder,
        "game.nes.1.nl",
        read(&folder, "game.nes.1.nl").replace("far#", "far#hot"),
    );
    save(&folder, "far: nop");
    assert_eq!(
        [read(&folder, FCEUX), read(&folder, "game.nes.1.nl")],
        ["$8000#far#hot\n", ""]
    );
}

#[test]
fn files_from_before_the_record_get_no_label_twice() {
    let folder = tempfile::tempdir().unwrap();
    write(&folder, MESEN, "NesPrgRom:0000:reset\n");
    save(&folder, "nop / reset: nop");
    assert_eq!(read(&folder, MESEN), "NesPrgRom:0001:reset\n");
}

#[test]
fn a_persons_label_stays_when_the_source_has_its_name_elsewhere() {
    let folder = tempfile::tempdir().unwrap();
    save(&folder, "reset: nop");
    write(&folder, FCEUX, "$8050#mine#by hand\n$8000#reset#\n");
    for _ in 0..2 {
        save(&folder, "reset: nop / mine: nop");
        let expected = "$8050#mine#by hand\n$8000#reset#\n$8001#mine#\n";
        assert_eq!(read(&folder, FCEUX), expected);
    }
}

#[test]
fn an_entry_is_known_however_its_place_and_name_are_spelt() {
    let folder = tempfile::tempdir().unwrap();
    save(&folder, "stale: nop");
    write(
        &folder,
        MESEN,
        "NesPrgRom:0000:stale \nNesPrgRom:000a-000b::hot\n",
    );
    save(&folder, ".res 10 / late: nop");
    assert_eq!(read(&folder, MESEN), "NesPrgRom:000A:late:hot\n");
}

#[test]
fn a_damaged_record_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    write(&folder, "game.nes.own-labels", "{");
    let output = build_with(CONFIG, &["nop"]).run().unwrap();
    let error = output.save(folder.path().join("game.nes")).unwrap_err();
    assert!(error.to_string().contains("own-labels` is damaged"));
}
