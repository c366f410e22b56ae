//! A console with its picture and its sound.

use framepump_nes::{Cartridge, Nes, Outputs, Pad, Picture, Region, Speaker};

pub(crate) struct Machine {
    pub(crate) nes: Nes,
    pub(crate) picture: Picture,
    pub(crate) speaker: Speaker,
    pub(crate) region: Region,
    has_battery: bool,
}

impl Machine {
    /// There is none if the file is not a cartridge that the console can run.
    pub(crate) fn new(file: &[u8]) -> Option<Self> {
        let cartridge = Cartridge::new(file).ok()?;
        let header = file.first_chunk()?;
        let region = region_of(header);
        Some(Self {
            nes: Nes::new(cartridge, region),
            picture: Picture::default(),
            speaker: Speaker::default(),
            region,
            has_battery: header[6] & 0x02 != 0,
        })
    }

    pub(crate) fn run_frame(&mut self, pads: [Pad; 2]) {
        let outputs = Outputs {
            picture: Some(&mut self.picture),
            speaker: Some(&mut self.speaker),
            observer: None,
        };
        self.nes.run_frame(pads, outputs);
    }

    /// What the cartridge keeps while it is switched off, which may be nothing.
    pub(crate) fn saved_game(&mut self) -> &mut [u8] {
        let cartridge = self.nes.cartridge_mut();
        if cartridge.has_flash() {
            cartridge.flash_mut()
        } else if self.has_battery {
            cartridge.work_ram_mut()
        } else {
            &mut []
        }
    }
}

/// NTSC, unless the header asks for another alone. <https://www.nesdev.org/wiki/NES_2.0>
fn region_of(header: &[u8; 16]) -> Region {
    let is_nes_2 = header[7] & 0x0C == 0x08;
    // Old tools signed their names over the byte that says PAL.
    let is_signed = header[12..] != [0; 4];
    match header[12] & 0x03 {
        1 if is_nes_2 => Region::Pal,
        3 if is_nes_2 => Region::Dendy,
        _ if !is_nes_2 && !is_signed && header[9] == 1 => Region::Pal,
        _ => Region::Ntsc,
    }
}
