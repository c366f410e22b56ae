use dash_rom::Build;

use crate::{check, rom};

const ROOM: &str = "\
name: Test
################
#......C.......#
#..............#
#..............#
#..............#
#..............#
#..............#
#..............#
#..............#
#.o.h..........#
#.S.^..>..#..D.#
################
";

#[test]
fn a_bad_room_names_its_cell() {
    for (from, to, place, cause) in [
        ("#.o.h.", "#.o.?.", ":11:5", "'?' is not a mark"),
        ("#.o.h.", "#.o.é.", ":11:5", "'é' is not a mark"),
        (
            "#.o.h.",
            "#.o.h",
            ":11:1",
            "the row has 15 cells, but needs 16",
        ),
        (
            "#.o.h..........#\n",
            "",
            "",
            "the grid has 11 rows, but needs 12",
        ),
        ("#.o.h.", "#.k.k.", ":11:5", "only 1 key"),
        ("#.o.h.", "#.G.G.", ":11:5", "only 1 shade"),
        ("#.o.h....", "#.ggggggg", ":11:9", "only 6 gems"),
        (
            "#.o.h..........#\n#.S.^",
            "x.x.x.x.x.x.x..x\n#xS.^",
            ":12:2",
            "only 8 cracked blocks",
        ),
        (
            "name: Test",
            "par: 100",
            ":1:6",
            "a whole number from 1 to 99",
        ),
        (".S.", "...", "", "the room has no start (S)"),
        (".S.", ".SS", ":12:4", "only 1 start"),
        ("D", ".", "", "the room has no door (D)"),
        (
            "h..........#",
            "h........#.#",
            ":12:14",
            "needs air (.) above it",
        ),
        (
            "#.o.h.",
            "#.o.^.",
            ":11:5",
            "the spikes must stand on a wall",
        ),
        ("#.o.h.", "#.h.h.", ":11:5", "only 1 heart"),
        ("#.o.h......", "#ooooooooo.", ":11:10", "only 8 coins"),
        (
            "^..>..#",
            "..^>#..",
            ":12:8",
            "a floor of 2 to 9 cells, and this one has 1",
        ),
        ("^..>..#", "...>...", ":12:8", "and this one has 14"),
        ("#.o.h.", "#.o.C.", ":11:5", "a crusher hangs under a wall"),
        ("#.o.h...", "#.o.h..1", ":3:8", "would fall through a block"),
        (
            "#......C",
            "#.....c.",
            ":3:7",
            "over 4 columns from the start",
        ),
        ("#......C", "#.C.....", ":3:3", "must not fall on the start"),
        (
            "#......C.......",
            "#...CCCCCCCCC..",
            ":3:13",
            "only 8 hazards that move",
        ),
        ("#.o.h.", "#.o.v.", ":11:5", "must hang from a wall"),
        (
            "#.o.h.",
            "#.o.J.",
            ":11:5",
            "must stand on a wall (#) or a ledge (=)",
        ),
        ("#.o.h.", "#.o*1.", ":11:4", "must not be next to a block"),
        (
            "#.o.h.",
            "#.o.w.",
            ":11:5",
            "a bat needs one track beside it",
        ),
        (
            "#.o.h.",
            "#.o.-.",
            ":11:5",
            "no bat (w), wisp (e) or lift (L) is on this track",
        ),
        ("#.o.h.", "#.o-L.", ":11:5", "this one would travel 0"),
        (
            "#.o.h.......",
            "#w----------",
            ":11:2",
            "travels 1 to 8 cells",
        ),
        (
            "..#\n#.o.h..........#",
            ".|#\n#.o.h.........L#",
            ":11:15",
            "must stay clear of walls",
        ),
        ("#.o.h.", "#(o.h.", ":11:2", "a spinner needs 2 cells"),
        ("#.o.h.", "#.o.!.", ":11:5", "a leaper jumps out of a pit"),
        (
            "Test",
            "Test\nworld: 6",
            ":2:8",
            "the world must be one of 1, 2, 3, 4",
        ),
        (
            "Test",
            "Test\nwrold: 2",
            ":2:1",
            "\"wrold\" is not a heading",
        ),
        (
            "Test",
            "Test\nboss: crab",
            ":2:7",
            "one of warden, moth, piston, storm",
        ),
        (
            "Test",
            "Test\nboss: moth",
            ":2:7",
            "the grid has no boss (B)",
        ),
        (
            "Test\n################\n#......C.......#\n#...",
            "Test\nboss: piston\n################\n#..............#\n#.B.",
            ":5:3",
            "it needs one and a switch",
        ),
        (
            "#.o.h.",
            "#.o.F.",
            ":11:5",
            "the checkpoint must stand on a wall",
        ),
        (
            "#.o.h.",
            "#}o.h.",
            ":11:2",
            "1 to 12 open cells, and this one faces 13",
        ),
        ("#.o.h.", "#{o.h.", ":11:2", "this one faces 0"),
        ("^..>..#", "^..>.B#", ":12:10", "the boss covers its mark"),
        (
            "..#\n#.S.^..>..#",
            ".{#\n#.S.^.B...#",
            ":11:15",
            "no shots left for a turret",
        ),
        (".S.^..>", "BS....>", ":12:3", "the boss covers the start"),
        ("Test", "Test #1", ":1:12", "font.png has no '#'"),
        (
            "Test",
            "A very long name indeed",
            ":1:7",
            "23 letters; 18 fit",
        ),
        ("Test", "A\nname: B", ":2:1", "has a name already"),
    ] {
        assert!(ROOM.contains(from), "{from}");
        let place = format!("rom/rooms/01.txt{place}");
        check(
            Build::new().rooms(&[&ROOM.replacen(from, to, 1)]),
            &[&place, cause],
        );
    }
    check(Build::new().rooms(&[]), &["rom/rooms", "no room"]);
    let [second, first] = [2, 1].map(|world| format!("world: {world}\n{ROOM}"));
    check(
        Build::new().rooms(&[&second, ROOM, &first]),
        &["03.txt:1:8", "the room before this one is in world 2"],
    );
}

#[test]
fn a_room_reads_the_same_however_it_was_saved() {
    let build = |bytes: Vec<u8>| rom(Build::new().rooms(&[]).file("rom/rooms/a.TXT", bytes));
    let plain = build(ROOM.into());
    let utf16 = |to_bytes: fn(u16) -> [u8; 2]| {
        Vec::from_iter(format!("\u{FEFF}{ROOM}").encode_utf16().flat_map(to_bytes))
    };
    for variant in [
        format!("\u{FEFF}{ROOM}").into(),
        ROOM.replace('\n', "\r\n").into(),
        ROOM.replace('\n', "\r").into(),
        ROOM.replace('\n', " \t; note\n\n  ").into(),
        ROOM.replace("name: Test", "NAME :test").trim_end().into(),
        [b"; caf\xE9\n", ROOM.as_bytes()].concat(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ] {
        assert!(
            build(variant.clone()) == plain,
            "{}",
            String::from_utf8_lossy(&variant)
        );
    }
}

#[test]
fn a_scrambled_room_builds_or_is_refused_without_a_panic() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut built = 0;
    for _ in 0..100 {
        let mut text = ROOM.as_bytes().to_vec();
        for _ in 0..random.usize(1..6) {
            let at = random.usize(..text.len());
            text[at] = *random
                .choice(b"..####:n^SDoh<>Cc{}FB=%12*JL-|vw()!i;\n\xC3")
                .unwrap();
        }
        match Build::new().rooms(&[]).file("rom/rooms/a.txt", text).run() {
            Ok(_) => built += 1,
            Err(error) => assert!(error.to_string().contains("a.txt"), "{error}"),
        }
    }
    assert!(built > 0);
}

#[test]
fn the_hundredth_coin_is_named() {
    let rich = ROOM.replace("#.o.h....", "#oooooooo");
    check(
        Build::new().rooms(&[rich.as_str(); 13]),
        &["13.txt:11:5", "only 99 coins"],
    );
}

#[test]
fn as_many_rooms_build_as_the_error_for_one_more_says() {
    let coinless = ROOM.replace("#.o.h", "#...h");
    rom(Build::new().rooms(&[coinless.as_str(); 120]));
    check(
        Build::new().rooms(&[coinless.as_str(); 121]),
        &["only 120 rooms"],
    );
}

#[test]
fn the_rooms_that_the_docs_show_build() {
    for page in [
        include_str!("../../../docs/dash/README.md"),
        include_str!("../../../docs/dash/rooms.md"),
    ] {
        let mut blocks = page.split("```").filter_map(|it| it.strip_prefix("text"));
        let room = blocks.find(|block| block.contains("name: ")).unwrap();
        rom(Build::new().rooms(&[room]));
    }
}
