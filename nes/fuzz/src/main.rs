//! Any bytes as a ROM must be refused or run, with no panic.

#![no_main]

use framepump_nes::{Cartridge, Nes, Outputs, Pad, Region};

/// The header is followed by the rest over and over, so that a short input fills every bank.
const FILE_SIZE: usize = 0x14000;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (header, rest) = bytes.split_at(bytes.len().min(12));
    let file = [
        b"NES\x1A",
        header,
        &rest.repeat(FILE_SIZE / rest.len().max(1)),
    ]
    .concat();
    if let Ok(cartridge) = Cartridge::new(&file) {
        let region = [Region::Ntsc, Region::Pal, Region::Dendy][rest.len() % 3];
        let mut nes = Nes::new(cartridge, region);
        // The PPU begins to listen in the second.
        for _ in 0..2 {
            nes.run_frame([Pad(0x5A); 2], Outputs::default());
        }
    }
});
