//! The two DMA units, which halt the CPU to copy sprites and to fetch samples.
//! <https://www.nesdev.org/wiki/DMA>

use super::{INTERNAL, Pace, SystemBus};
use crate::{
    clock::Phase,
    observer::{Access, AccessKind},
};

const OAMDATA: u16 = 0x2004;

/// A copy of a page to OAM.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct OamDma {
    next: u16,
    /// A byte that has been read and is yet to be written.
    in_hand: Option<u8>,
}

impl OamDma {
    pub(super) fn of_page(page: u8) -> Self {
        Self {
            next: u16::from(page) << 8,
            in_hand: None,
        }
    }
}

impl SystemBus<'_, '_> {
    /// Runs any DMA that is due, and says whether there was one. The CPU can be halted only as it
    /// reads, and it reads `cpu_address` again on every cycle that DMA has no use for.
    pub(super) fn run_dma(&mut self, cpu_address: u16) -> bool {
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
                    let byte = self.dma_read(AccessKind::DmaRead, address, cpu_address);
                    self.touch_apu().dmc.receive(byte);
                    self.plan();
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
                    let next = if sample.is_some() {
                        next
                    } else {
                        self.copy_sprites_at_once(next, cpu_address)
                    };
                    let in_hand = Some(self.dma_read(AccessKind::DmaRead, next, cpu_address));
                    self.chips.oam_dma = Some(OamDma { next, in_hand });
                }
                (
                    _,
                    Some(OamDma {
                        next,
                        in_hand: Some(byte),
                    }),
                ) => {
                    self.chips.oam_dma = (next & 0xFF != 0xFF).then(|| OamDma {
                        next: next + 1,
                        in_hand: None,
                    });
                    self.write_cycle(OAMDATA, byte);
                    self.log(AccessKind::DmaWrite, OAMDATA, byte);
                }
                _ => drop(self.dma_read(AccessKind::DummyRead, cpu_address, cpu_address)),
            }
            is_halted = true;
            sample_has_waited = if sample.is_some() {
                sample_has_waited + 1
            } else {
                0
            };
        }
    }

    fn dma_read(&mut self, kind: AccessKind, address: u16, cpu_address: u16) -> u8 {
        let byte = self.read_cycle(address, cpu_address);
        self.log(kind, address, byte);
        byte
    }

    /// The shortcut for a copy from RAM: all bytes but the last, or as many as go before a chip is
    /// due or the PPU fetches. Returns the next byte's address.
    fn copy_sprites_at_once(&mut self, next: u16, cpu_address: u16) -> u16 {
        let [asking, asked] = self.chips.interrupts;
        let is_plain = next < 0x2000 && !INTERNAL.contains(&cpu_address) && asking == asked;
        if self.wiring.pace == Pace::Exact || !is_plain || self.chips.cycles_to_next_chip() < 2 {
            return next;
        }
        self.run_ppu(Phase::End);
        let chips = &mut *self.chips;
        let resting = chips.ppu.next_fetch().cycle(chips.region) - (chips.now + 1);
        let count = (chips.cycles_to_next_chip().min(resting) / 2).min((!next & 0xFF).into());
        let bytes = &chips.ram[usize::from(next) % chips.ram.len()..][..count as usize];
        chips.ppu.write_sprites(bytes);
        chips.now += 2 * count;
        if let Some(accesses) = &mut self.wiring.accesses {
            accesses.extend((next..).zip(bytes).flat_map(|(address, &value)| {
                [
                    (AccessKind::DmaRead, address),
                    (AccessKind::DmaWrite, OAMDATA),
                ]
                .map(|(kind, address)| Access {
                    kind,
                    address,
                    value,
                })
            }));
        }
        next + count as u16
    }
}
