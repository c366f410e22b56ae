//! Mappers that are not set up for what the game asks of them: `power-on-bank` and `mmc3-irq`.

use std::ops::Range;

use super::{Check, findings::Findings, rules::Rule};
use crate::{
    cpu_registers::CpuRegisters,
    formats::rom::Header,
    machines::{
        console::Console,
        machine::{View, step::Step},
    },
    memory_map::PRG_START,
    registers::{BOTH_LAYERS, MMC1, MMC1_RESET, MMC3, MMC3_DECODED, PPU_MASK},
    units::{Address, Frames, Site},
};

const MMC1_CONTROL: Range<Address> = PRG_START..Address(0xA000);
const MMC3_IRQ_OFF: Address = Address(0xE000);
const MMC3_IRQ_ON: Address = Address(0xE001);
/// The bits of $2000 for the sprites' table, the background's table and tall sprites.
const TABLE_BITS: u8 = 0x38;
const BOTH_IN_THE_FIRST: u8 = 0x00;
const BOTH_IN_THE_SECOND: u8 = 0x18;
const LONGEST_WAIT_FOR_AN_IRQ: Frames = Frames(20);

/// MMC1's reset leaves the mirroring and the size of the CHR banks as they came up.
pub(super) struct Mmc1Control {
    is_unset: bool,
}

impl Mmc1Control {
    pub(super) fn new(header: &Header) -> Self {
        Self {
            is_unset: header.mapper() == MMC1,
        }
    }
}

impl Check for Mmc1Control {
    #[inline]
    fn step(&mut self, step: &Step, _: View, findings: &mut Findings) {
        if !self.is_unset {
            return;
        }
        match step.written.zip(step.stored()) {
            Some((at, value)) if MMC1_CONTROL.contains(&at) => {
                self.is_unset = value & MMC1_RESET != 0;
            }
            Some((PPU_MASK, value)) if value & BOTH_LAYERS != 0 => {
                self.is_unset = false;
                findings.add(Rule::PowerOnBank, step.site, |_| {
                    "rendering goes on before MMC1's control register is written, so the mirroring may be any".into()
                });
            }
            _ => {}
        }
    }
}

/// MMC3 counts lines by the PPU's change from one pattern table to the other.
pub(super) struct Mmc3Irq {
    is_mmc3: bool,
    enabled_at: Option<Site>,
    in_vain: Frames,
}

impl Mmc3Irq {
    pub(super) fn new(header: &Header) -> Self {
        Self {
            is_mmc3: header.mapper() == MMC3,
            enabled_at: None,
            in_vain: Frames(0),
        }
    }
}

impl Check for Mmc3Irq {
    #[inline]
    fn step(&mut self, step: &Step, _: View, _: &mut Findings) {
        if !self.is_mmc3 {
            return;
        }
        match step.written.map(|at| Address(at.0 & MMC3_DECODED)) {
            Some(MMC3_IRQ_ON) => self.enabled_at = Some(step.site),
            Some(MMC3_IRQ_OFF) => self.enabled_at = None,
            _ => {}
        }
        if step.interrupt.is_some_and(|interrupt| !interrupt.is_nmi) {
            self.in_vain = Frames(0);
        }
    }

    fn end_frame(&mut self, console: &Console, findings: &mut Findings) {
        let Some(site) = self.enabled_at else {
            return;
        };
        let ppu = console.ppu();
        let has_one_table = matches!(
            ppu.control & TABLE_BITS,
            BOTH_IN_THE_FIRST | BOTH_IN_THE_SECOND
        );
        let is_listening = console.cpu().status & CpuRegisters::IRQ_MASK == 0;
        self.in_vain.0 += u32::from(has_one_table && is_listening && ppu.mask & BOTH_LAYERS != 0);
        if self.in_vain >= LONGEST_WAIT_FOR_AN_IRQ {
            findings.add(Rule::Mmc3Irq, site, |_| {
                "MMC3's IRQ is enabled and does not come, as sprites and background share a pattern table".into()
            });
        }
    }
}
