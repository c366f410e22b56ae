use framepump_nes::{Cartridge, MAPPERS, Nes, Region};

use crate::{PLAIN, play, rom};

fn refusal(file: &[u8]) -> String {
    Cartridge::new(file)
        .err()
        .expect("it was taken")
        .to_string()
}

#[test]
fn a_bad_file_is_refused_with_its_cause() {
    assert!(refusal(b"PK\x03\x04").contains("not an NES ROM"));
    assert!(
        refusal(&rom(&PLAIN, "nop")[..20_000])
            .contains("cut off after 20000 bytes, and its header accounts for 32784")
    );
    assert!(refusal(&rom(&[0, 1], "nop")).contains("0 bytes of PRG ROM"));
    assert!(
        refusal(&rom(&[2, 0, 0x50], "nop"))
            .starts_with("mapper 5 is not supported; these are: 0, 1, 2, 3, 4, 7, 11,")
    );
}

#[test]
fn a_signature_in_an_old_header_is_no_mapper_number() {
    assert!(Cartridge::new(&rom(b"\x02\x00\x00DiskDude!", "nop")).is_ok());
}

#[test]
fn a_clone_is_a_snapshot() {
    let mut nes = play(&rom(&PLAIN, ": inc $00|jmp :-"), Region::Ntsc, 2);
    let mut snapshot = nes.clone();
    nes.run_frame(Default::default(), Default::default());
    assert!(snapshot != nes);
    snapshot.run_frame(Default::default(), Default::default());
    assert!(snapshot == nes);
}

/// The code is mostly stores, so that it works the PPU, the APU and the board.
#[test]
fn any_header_and_any_code_runs_or_is_refused() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut page = Vec::new();
    while page.len() < 0xFF0 {
        let high = [0x20, 0x20, 0x40, 0x50, random.u8(0x60..)][random.usize(..5)];
        let low = if high == 0x40 {
            random.u8(..0x18)
        } else {
            random.u8(..)
        };
        page.extend([
            0xA9,
            random.u8(..),
            [0x8D, 0x8D, 0xAD, 0xEE][random.usize(..4)],
            low,
            high,
        ]);
    }
    page.extend([0x4C, 0x00, 0x80]);
    page.resize(0xFFA, 0);
    page.extend([0x00, 0x80].repeat(3));

    let mut ran = 0;
    for mapper in MAPPERS
        .map(|number| number as u8)
        .into_iter()
        .cycle()
        .take(320)
    {
        let mut header: [u8; 16] = std::array::from_fn(|_| random.u8(..));
        let is_exponent = random.u8(..4) == 0;
        header[..4].copy_from_slice(b"NES\x1A");
        for size in &mut header[4..6] {
            *size = if is_exponent {
                random.u8(36..64)
            } else {
                random.u8(..5)
            };
        }
        header[6] = mapper << 4 | header[6] & 0x0B;
        header[7] = mapper & 0xF0 | if random.bool() { 8 } else { 0 };
        header[8] = random.u8(..5) << 4;
        header[9] = if is_exponent { 0xFF } else { 0 };
        header[12..].fill(0);
        if let Ok(cartridge) = Cartridge::new(&[header.to_vec(), page.repeat(40)].concat()) {
            let mut nes = Nes::new(
                cartridge,
                [Region::Ntsc, Region::Pal, Region::Dendy][random.usize(..3)],
            );
            for _ in 0..3 {
                nes.run_frame(Default::default(), Default::default());
            }
            ran += 1;
        }
    }
    assert!(ran > 150, "{ran} ran");
}

#[test]
fn a_snapshot_is_16_kib_and_the_cartridges_ram_at_most() {
    let cartridge_ram = 0x2000 + 0x2000;
    assert!(play(&rom(&PLAIN, "nop"), Region::Ntsc, 1).size() <= 0x4000 + cartridge_ram);
}

#[test]
fn a_power_cycle_keeps_cartridge_ram_only_with_a_battery() {
    for (battery, count) in [(0, 1), (2, 2)] {
        let mut nes = play(&rom(&[2, 0, battery], "inc $00|inc $6000"), Region::Ntsc, 1);
        nes.power_cycle();
        nes.run_frame(Default::default(), Default::default());
        assert_eq!((nes.ram()[0], nes.peek(0x6000)), (1, Some(count)));
    }
}

#[test]
fn a_snapshots_size_counts_flash_memory_once_it_is_written() {
    let size = |code| play(&rom(&[8, 0, 0xE2, 0x10], code), Region::Ntsc, 1).size();
    assert_eq!(size("sta $9555") - size("sta $C000"), 8 * 0x4000);
}
