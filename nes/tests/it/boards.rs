use crate::{expect, expect_on};

/// The numbers of the 4 KiB banks at $8000 and $C000.
const PRG: &str = "lda $8FF0|keep|lda $CFF0|keep";

/// 128 KiB of PRG, in an iNES 1 file.
fn board(mapper: u8, chr_banks: u8, flags: u8) -> [u8; 4] {
    [8, chr_banks, mapper << 4 | flags, mapper & 0xF0]
}

fn nes_2(mapper: u8, submapper: u8, work_ram: u8) -> [u8; 7] {
    [
        8,
        0,
        mapper << 4,
        mapper & 0xF0 | 8,
        submapper << 4,
        0,
        work_ram,
    ]
}

fn video_byte(address: &str) -> String {
    format!("video {address}|lda $2007|lda $2007|keep")
}

/// Writes 1 to 4 to the four nametables, and finds what the first three then hold.
fn mirroring() -> String {
    let writes =
        (0..4).map(|table| format!("video $2000 + {table} * $400|poke $2007, {table} + 1"));
    let reads = ["$2000", "$2400", "$2800"].map(video_byte);
    Vec::from_iter(writes.chain(reads)).join("|")
}

#[test]
fn each_plain_board_switches_its_prg() {
    for (mapper, write, banks) in [
        (2, "$8000, 3", [12, 28]),
        (7, "$8000, 2", [16, 20]),
        (11, "$8000, 1", [8, 12]),
        (30, "$C000, 5", [20, 28]),
        (31, "$5FFC, 9", [0, 9]),
        (34, "$8000, 3", [24, 28]),
        (66, "$8000, $20", [16, 20]),
        (71, "$C000, 1", [4, 28]),
        (111, "$5000, 3", [24, 28]),
        (180, "$8000, 3", [0, 12]),
    ] {
        expect_on(&board(mapper, 0, 0), &format!("poke {write}|{PRG}"), &banks);
    }
}

#[test]
fn each_plain_board_switches_its_chr() {
    for (mapper, write, bank) in [
        (3, "$8000, 2", 20),
        (11, "$8000, $30", 28),
        (34, "$7FFF, 3", 12),
        (66, "$8000, 1", 12),
    ] {
        expect_on(
            &board(mapper, 4, 0),
            &format!("warm_up|poke {write}|{}", video_byte("$1000")),
            &[bank],
        );
    }
}

#[test]
fn the_header_or_the_board_mirrors_the_nametables() {
    for (mapper, flags, write, found) in [
        (0, 0, "$80, 0", [2, 2, 4]),
        (0, 1, "$80, 0", [3, 4, 3]),
        (0, 8, "$80, 0", [1, 2, 3]),
        (4, 0, "$A000, 0", [3, 4, 3]),
        (7, 0, "$8000, $10", [4, 4, 4]),
        (30, 8, "$C000, $80", [4, 4, 4]),
        (30, 9, "$80, 0", [1, 2, 3]),
        (71, 0, "$9000, $10", [4, 4, 4]),
        (111, 0, "$5000, $20", [1, 2, 3]),
    ] {
        expect_on(
            &board(mapper, 0, flags),
            &format!("warm_up|poke {write}|{}", mirroring()),
            &found,
        );
    }
}

#[test]
fn mapper_218_draws_from_the_nametables() {
    expect_on(
        &board(218, 0, 1),
        &format!("warm_up|video $2405|poke $2007, 7|{}", video_byte("$0C05")),
        &[7],
    );
}

#[test]
fn nes_2_decides_bus_conflicts_and_cartridge_ram() {
    // The byte of ROM at $8FF0 is 0.
    let conflict = format!("poke $8FF0, 3|{PRG}");
    expect_on(&nes_2(2, 2, 0), &conflict, &[0]);
    expect_on(&nes_2(2, 1, 0), &conflict, &[12]);
    let ram = "poke $6000, $5A|lda $6000|keep";
    expect(ram, &[0x5A]);
    for mapper in [0, 2, 3, 7, 34, 66] {
        expect_on(&nes_2(mapper, 0, 7), ram, &[0x5A]);
        expect_on(&nes_2(mapper, 0, 0), ram, &[0x60]);
    }
}

#[test]
fn mmc1_takes_five_bits_and_only_one_of_a_double_write() {
    let write = |address, value: u8| format!("lda #{value}|.repeat 5|sta {address}|lsr|.endrepeat");
    let mmc1 = board(1, 4, 0);
    expect_on(&mmc1, &format!("{}|{PRG}", write("$E000", 3)), &[12, 28]);
    expect_on(
        &mmc1,
        &format!("{}|{}|{PRG}", write("$8000", 8), write("$E000", 3)),
        &[0, 12],
    );
    expect_on(
        &mmc1,
        &format!(
            "warm_up|{}|{}|{}",
            write("$8000", 0x1C),
            write("$C000", 5),
            video_byte("$1000")
        ),
        &[20],
    );
    expect_on(
        &mmc1,
        &format!("poke $6000, 1|{}|lda $6000|keep", write("$E000", 0x10)),
        &[0x60],
    );
    // It reads 0 from the ROM, and writes 0 and then 1.
    expect_on(
        &mmc1,
        &format!("inc $8FF0|poke $E000, 1|lda #0|.repeat 3|sta $E000|.endrepeat|{PRG}"),
        &[8, 28],
    );
}

#[test]
fn mmc3_swaps_its_banks_and_guards_its_ram() {
    let mmc3 = board(4, 4, 0);
    expect_on(
        &mmc3,
        &format!("poke $8000, 6|poke $8001, 3|{PRG}|poke $8000, $46|{PRG}"),
        &[6, 28, 28, 6],
    );
    let chr = video_byte("$0400");
    expect_on(
        &mmc3,
        &format!("warm_up|poke $8000, $83|poke $8001, 9|{chr}|poke $8000, 0|{chr}"),
        &[9, 1],
    );
    expect_on(
        &nes_2(4, 0, 7),
        "poke $6000, 1|poke $A001, $C0|poke $6000, 2|lda $6000|keep",
        &[1],
    );
}

#[test]
fn mmc3_counts_lines_by_the_pattern_table_that_is_fetched() {
    // Counts laps of 113 cycles, about a line each, from the start of vblank to the IRQ.
    let laps = |control| {
        format!(
            "poke $4017, $40|warm_up|poke $2000, {control}|poke $2001, $18|poke $C000, 50|sta $C001|sta $E001|cli\
         |ldx #0|: wait 108|inx|bne :-|irq: txa|keep"
        )
    };
    expect_on(&board(4, 1, 0), &laps("$08"), &[70]);
    expect_on(&board(4, 1, 0), &laps("$00"), &[0]);
}

#[test]
fn action_53_keeps_a_game_inside_its_outer_bank() {
    let set = |register, value| format!("poke $5000, {register}|poke $8000, {value}");
    let (outer, inner) = (set("$81", "1"), set("$01", "6"));
    expect_on(&board(28, 0, 0), PRG, &[24, 28]);
    for (mode, banks) in [
        ("$1C", [8, 12]),
        ("$18", [8, 8]),
        ("$10", [0, 4]),
        ("$2C", [24, 12]),
    ] {
        expect_on(
            &board(28, 0, 0),
            &format!("{outer}|{inner}|{}|{PRG}", set("$80", mode)),
            &banks,
        );
    }
}

#[test]
fn flash_is_erased_and_written_only_after_its_unlocking() {
    let unlock = "poke $C000, 1|poke $9555, $AA|poke $C000, 0|poke $AAAA, $55";
    let command = |code| format!("{unlock}|poke $C000, 1|poke $9555, {code}");
    let write = |value| {
        format!(
            "{}|poke $C000, 2|poke $8FF0, {value}|lda $8FF0|keep",
            command("$A0")
        )
    };
    let erase = format!(
        "{}|{unlock}|poke $C000, 2|poke $8000, $30|lda $8FF0|keep",
        command("$80")
    );
    let identify = format!("{}|lda $8000|keep|poke $8000, $F0", command("$90"));
    let code = format!(
        "poke $C000, 2|poke $8FF0, 0|lda $8FF0|keep|{erase}|{}|{}",
        write("$3C"),
        write("$0F")
    );
    expect_on(&board(30, 0, 2), &code, &[8, 0xFF, 0x3C, 0x0C]);

    // While it shows its identity the chip holds no code, so this part runs from RAM.
    let in_ram =
        format!("ldx #0|: lda copy,x|sta $0300,x|inx|bne :-|jmp $0300|copy: {identify}|jmp done");
    expect_on(&board(30, 0, 2), &in_ram, &[0xBF]);
}
