//! `header`: what the first 16 bytes say against the file, and against each other.

use crate::formats::rom::{CHR_BANK_SIZE, Header, PRG_BANK_SIZE};

const NROM: u16 = 0;
const CNROM: u16 = 3;
/// Mappers whose battery bit stands for flash, or for memory inside the mapper.
const SAVE_WITHOUT_RAM: [u16; 5] = [19, 30, 111, 406, 451];
/// It draws from the console's own video RAM.
const NEEDS_NO_CHR: u16 = 218;
/// Boards with no place for RAM, on which an iNES header does not imply any.
const WITHOUT_RAM: [u16; 16] = [0, 2, 3, 7, 9, 11, 13, 28, 30, 31, 66, 71, 94, 111, 180, 218];
const PRG_RAM_SIZES: usize = 10;
const CHR_RAM_SIZES: usize = 11;
const OTHER_ROMS: usize = 14;
const INES_PRG_RAM_SIZE: usize = 8;

pub(crate) fn is_unplayable(header: &Header, size: usize) -> bool {
    header.shortfall(size).is_some()
}

pub(crate) fn faults(header: &Header, size: usize) -> Vec<String> {
    let mut faults = Vec::from_iter(header.shortfall(size));
    let mut check =
        |is_at_fault: bool, cause: &str| faults.extend(is_at_fault.then(|| cause.to_owned()));
    let (mapper, promised) = (header.mapper(), header.file_size());
    check(
        size > promised && header.prg_size() > 0 && header.nes_2_byte(OTHER_ROMS) == 0,
        &format!("the file has {size} bytes, and its header accounts for {promised}"),
    );
    check(
        header.has_junk(),
        "bytes 7 to 15 are neither NES 2.0 nor iNES with its zeros, so emulators differ on the mapper",
    );
    check(
        matches!(mapper, NROM | CNROM) && header.prg_size() > 2 * PRG_BANK_SIZE,
        &format!(
            "mapper {mapper} reaches 32 KiB of PRG, and byte 4 gives {} KiB",
            header.prg_size() / 1024
        ),
    );
    check(
        mapper == NROM && header.chr_size() > CHR_BANK_SIZE,
        &format!(
            "mapper 0 reaches 8 KiB of CHR, and byte 5 gives {} KiB",
            header.chr_size() / 1024
        ),
    );
    if header.is_nes_2() {
        let chr_ram = header.nes_2_byte(CHR_RAM_SIZES);
        let keeps_ram = (header.nes_2_byte(PRG_RAM_SIZES) | chr_ram) >> 4 != 0;
        check(
            header.has_battery() && !keeps_ram && !SAVE_WITHOUT_RAM.contains(&mapper),
            "byte 6 says that there is a battery, and byte 10 gives it no RAM to keep",
        );
        check(
            keeps_ram && !header.has_battery(),
            "byte 10 or 11 gives RAM that keeps its contents, and byte 6 has no battery",
        );
        check(
            header.chr_size() == 0 && chr_ram == 0 && mapper != NEEDS_NO_CHR,
            "byte 5 gives no CHR ROM, and byte 11 no CHR RAM",
        );
    }
    faults
}

pub(crate) fn declares_ram(header: &Header) -> bool {
    if header.is_nes_2() {
        return header.nes_2_byte(PRG_RAM_SIZES) != 0;
    }
    header.has_battery()
        || header.cleaned()[INES_PRG_RAM_SIZE] != 0
        || !WITHOUT_RAM.contains(&header.mapper())
}
