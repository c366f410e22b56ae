//! A label is read, called and watched in its own bank.

use std::fs;

use super::Project;

/// Banks of 16 KiB, or of 8 for MMC3. The first two lie at $8000, and bank 0 is switched in.
fn game(mapper: u8) -> Project {
    let size = if mapper == 4 { 0x2000 } else { 0x4000 };
    let config = format!(
        "MEMORY {{ H: start = 0, size = 16, fill = yes; ZERO: start = $8000, size = {size}, fill = yes;
                   ONE: start = $8000, size = {size}, fill = yes; REST: start = 0, size = $E000 - 2 * {size}, fill = yes;
                   FIXED: start = $E000, size = $2000, fill = yes; }}
         SEGMENTS {{ HEADER: load = H; ZERO: load = ZERO; ONE: load = ONE; CODE: load = FIXED; VECTORS: load = FIXED, start = $FFFA; }}"
    );
    let (set_up, set_chr) = match mapper {
        1 => ("", "sta $A000\nsta $A000\nsta $A000\nsta $A000\nsta $A000"),
        4 => (
            "lda #7\nsta $8000\nlda #2\nsta $8001",
            "sta $8000\nsta $8001",
        ),
        _ => ("", ""),
    };
    let bank = |name: &str, answer| {
        format!(
            ".segment \"{}\"\nanswer_{name}: lda #0\n{set_chr}\nlda table_{name}\nrts\ntable_{name}: .byte {answer}\n",
            name.to_uppercase()
        )
    };
    let source = format!(
        ".segment \"HEADER\"\n.byte \"NES\", $1A, 4, 0, {}\n{}{}.code\nreset: sei\nldx #$FF\ntxs\n{set_up}\n\
         idle: jsr answer_zero\njmp idle\nset_bank: sta $FFF0\nrts\n.segment \"VECTORS\"\n.word reset, reset, reset",
        mapper << 4,
        bank("zero", 10),
        bank("one", 11),
    );
    Project::assembled(&config, &source)
}

#[test]
fn a_label_is_read_and_called_in_its_own_bank() {
    let body = "nes:run(2) nes:run_to('idle')
        expect_eq({ nes.ram.table_one, nes:read('answer_one+0', 1)[1], nes.ram[nes:symbol('table_one')] }, { 11, 0xA9, 10 })
        nes:on_execute('answer_one', function() ones = (ones or 0) + 1 end)
        expect_eq({ nes:call('answer_one').a, nes:call('answer_zero').a }, { 11, 10 })
        nes:run(1) nes:run_to('idle')
        expect_eq(nes:call('answer_one', nil, { keep = true }).a, 11)
        expect_eq({ ones, nes.ram[nes:symbol('table_one')] }, { 1, 10 })
        nes:jump('answer_one')
        expect_eq(nes.ram[nes:symbol('table_one')], 11)";
    for mapper in [1, 2, 4] {
        game(mapper).test(body, "").expect(0, &[]);
        game(mapper)
            .run("run game.nes --frames 2 --watch table_one")
            .expect(0, &["table_one = 11"]);
    }
}

#[test]
fn a_test_can_switch_a_bank_and_its_movie_keeps_that() {
    let project = game(2);
    for switch in [
        "nes:write_mapper(0xFFF0, 1)",
        "nes:call('set_bank', { a = 1 }, { keep = true })",
    ] {
        for flags in ["", "--emulator tetanes"] {
            let body = format!(
                "nes:run(2) nes:call('set_bank', {{ a = 2 }}) expect_eq(nes.ram[0x8006], 10) {switch} error('over')"
            );
            project.test(&body, flags).expect(1, &["t.lua:2: over"]);
            project
                .run(&format!(
                    "run game.nes --movie framepump-out/failed-it.fm2 --watch 0x8006 {flags}"
                ))
                .expect(0, &["0x8006 = 11"]);
        }
    }
    project
        .test("nes.ram.set_bank = 1", "")
        .expect(1, &["to switch a bank, use nes:write_mapper"]);
    project
        .test(
            "expect_eq(nes.ram.table_one, 11) nes:call('answer_one')",
            "--emulator tetanes",
        )
        .expect(1, &["on tetanes only the game can switch one"]);
}

#[test]
fn a_file_that_tells_half_of_a_small_banks_place_is_not_guessed_from() {
    let project = game(4);
    fs::remove_file(project.path("game.dbg")).unwrap();
    project.write("game.mlb", "P:2000:answer_one\nP:200C:table_one\n");
    project
        .test(
            "nes:run(2) expect_eq(nes.ram.table_one, 11) nes:call('answer_one')",
            "",
        )
        .expect(1, &["`answer_one` is at PRG offset $02000"]);
    let switch = "nes:run(2) nes:write_mapper(0x8000, 6) nes:write_mapper(0x8001, 1)";
    project.test(&format!("{switch} expect_eq({{ nes:symbol('table_one'), nes:call('answer_one').a }}, {{ 0x800C, 11 }})"), "").expect(0, &[]);

    project.write("game.nes.0.nl", "$8000#answer_one#\n");
    project
        .test("nes:run(2) expect_eq(nes:call('answer_one').a, 11)", "")
        .expect(0, &[]);
    project.write("game.nes.1.nl", "$8000#far#\n");
    project
        .test("nes:run(2) print(nes.ram.far)", "")
        .expect(1, &["`far` is in a bank that is not switched in"]);
}
