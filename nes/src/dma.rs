//! The two DMA units, which halt the CPU to copy sprites and to fetch samples.
//! <https://www.nesdev.org/wiki/DMA>

use crate::bus::SystemBus;

const OAMDATA: u16 = 0x2004;

/// A copy of a page to OAM.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct OamDma {
    next: u16,
    /// A byte that has been read and is yet to be written.
    in_hand: Option<u8>,
}

impl OamDma {
    pub(crate) fn of_page(page: u8) -> Self {
        Self {
            next: u16::from(page) << 8,
            in_hand: None,
        }
    }
}

impl SystemBus<'_> {
    /// Runs any DMA that is due, and says whether there was one. The CPU can be halted only as it
    /// reads, and it reads `cpu_address` again on every cycle that DMA has no use for.
    pub(crate) fn run_dma(&mut self, cpu_address: u16) -> bool {
        let mut is_halted = false;
        // A sample's fetch lets two cycles pass first, which OAM's copy may go on using.
        let mut sample_has_waited = 0;
        loop {
            // Stopping the sample can call a fetch off only until its wait is over.
            let dmc = &self.chips.apu.dmc;
            let sample = (dmc.wants_a_byte() || sample_has_waited >= 2).then_some(dmc.address);
            if sample.is_none() && self.chips.oam_dma.is_none() {
                return is_halted;
            }
            let next_is_get = !self.chips.now.is_get();
            match (sample, self.chips.oam_dma) {
                (Some(address), _) if next_is_get && sample_has_waited >= 2 => {
                    let byte = self.read_cycle(address, cpu_address);
                    self.chips.apu.dmc.receive(byte);
                    sample_has_waited = 0;
                    continue;
                }
                (
                    _,
                    Some(OamDma {
                        next,
                        in_hand: None,
                    }),
                ) if is_halted && next_is_get => {
                    let in_hand = Some(self.read_cycle(next, cpu_address));
                    self.chips.oam_dma = Some(OamDma { next, in_hand });
                }
                (
                    _,
                    Some(OamDma {
                        next,
                        in_hand: Some(byte),
                    }),
                ) => {
                    self.write_cycle(OAMDATA, byte);
                    self.chips.oam_dma = (next & 0xFF != 0xFF).then(|| OamDma {
                        next: next + 1,
                        in_hand: None,
                    });
                }
                _ => drop(self.read_cycle(cpu_address, cpu_address)),
            }
            is_halted = true;
            sample_has_waited = if sample.is_some() {
                sample_has_waited + 1
            } else {
                0
            };
        }
    }
}
