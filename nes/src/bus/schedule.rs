//! When each chip must next be brought up to the CPU's time, and what touching one changes about that.

use super::{Chips, SystemBus};
use crate::{
    apu::Apu,
    clock::{Cycle, Phase},
    ppu::{PPUCTRL, PPUDATA, PPUSTATUS},
};

const IN_VBLANK: u8 = 0x80;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Pace {
    /// Every dot and every cycle is run in its turn.
    #[default]
    Exact,
    Shortcuts,
    /// With shortcuts, but the PPU stops wherever $2002 changes, for an observer to hear of it.
    Observed,
}

/// It is no part of the hardware. Between frames it is at its default, where everything is due.
#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct Schedule {
    ppu_due: Cycle,
    apu_due: Cycle,
    /// Until this cycle, $2002 can be read from a PPU that is behind.
    status_due: Cycle,
    /// Until this cycle, the PPU rests, and $2007 can be written while it is behind.
    rest_until: Cycle,
    /// Until this cycle, an access to memory is nothing more than that.
    calm_until: Cycle,
    /// These two gather what instructions do, for the search for idle loops to take.
    pub(crate) is_disturbed: bool,
    pub(crate) has_polled: bool,
}

impl Schedule {
    pub(super) fn is_ppu_due(&self, now: Cycle) -> bool {
        now >= self.ppu_due
    }

    pub(super) fn is_apu_due(&self, now: Cycle) -> bool {
        now >= self.apu_due
    }

    #[inline(always)]
    pub(super) fn is_calm(&self, now: Cycle) -> bool {
        now + 1 < self.calm_until
    }
}

impl Chips {
    /// How many cycles can pass with no chip to see to.
    pub(crate) fn calm_cycles(&self) -> u64 {
        self.schedule.calm_until - (self.now + 1)
    }

    /// The same for a loop, which may be polling $2002.
    pub(crate) fn idle_cycles(&self) -> u64 {
        match self.schedule.has_polled {
            true => self
                .calm_cycles()
                .min(self.schedule.status_due - (self.now + 1)),
            false => self.calm_cycles(),
        }
    }

    /// How many cycles can pass before a chip is due.
    pub(super) fn cycles_to_next_chip(&self) -> u64 {
        self.schedule.ppu_due.min(self.schedule.apu_due) - (self.now + 1)
    }
}

impl SystemBus<'_, '_> {
    /// Brings both chips up to time, as they are between frames.
    pub(crate) fn settle(&mut self) {
        self.run_ppu(Phase::End);
        self.touch_apu();
        self.chips.pads.catch_up(self.chips.now);
        self.chips.schedule = Schedule::default();
    }

    /// Call it at the end of a cycle.
    pub(super) fn plan(&mut self) {
        if self.wiring.pace == Pace::Exact {
            return;
        }
        let chips = &mut *self.chips;
        let (schedule, now) = (&mut chips.schedule, chips.now);
        if schedule.is_ppu_due(now) {
            let mut due = chips
                .ppu
                .next_interruption(&chips.cartridge)
                .cycle(chips.region);
            if self.wiring.pace == Pace::Observed {
                if now >= schedule.status_due {
                    schedule.status_due = chips
                        .ppu
                        .next_status_change(&chips.cartridge)
                        .cycle(chips.region);
                }
                due = due.min(schedule.status_due);
            }
            (schedule.ppu_due, schedule.is_disturbed) = (due, true);
        }
        if schedule.is_apu_due(now) {
            (schedule.apu_due, schedule.is_disturbed) = (chips.apu.next_interruption(), true);
        }
        let [asking, asked] = chips.interrupts;
        let is_steady = asking == asked
            && !asking.nmi
            && chips.oam_dma.is_none()
            && !chips.apu.dmc.wants_a_byte();
        schedule.calm_until = match is_steady {
            true => schedule.ppu_due.min(schedule.apu_due),
            false => now,
        };
        schedule.is_disturbed |= !is_steady;
    }

    pub(super) fn run_ppu(&mut self, phase: Phase) {
        let Chips {
            ppu,
            cartridge,
            now,
            region,
            ..
        } = self.chips;
        let (target, mut picture) = (
            now.dot_at(phase, *region),
            self.wiring.picture.as_deref_mut(),
        );
        if self.wiring.pace != Pace::Exact {
            return ppu.catch_up(target, cartridge, picture);
        }
        while ppu.now < target {
            ppu.tick(cartridge, picture.as_deref_mut());
        }
    }

    pub(super) fn touch_apu(&mut self) -> &mut Apu {
        let Chips {
            apu, now, schedule, ..
        } = self.chips;
        let mut speaker = self.wiring.speaker.as_deref_mut();
        schedule.apu_due = *now;
        if self.wiring.pace != Pace::Exact {
            apu.catch_up(*now, speaker);
            return apu;
        }
        while apu.now < *now {
            apu.tick(speaker.as_deref_mut());
        }
        apu
    }

    pub(super) fn read_ppu(&mut self, address: u16) -> u8 {
        let is_status = address % 8 == PPUSTATUS;
        let is_due = !is_status || self.chips.now >= self.chips.schedule.status_due;
        if is_due {
            self.run_ppu(Phase::Read);
        }
        let value = self.chips.ppu.read(address);
        if !is_status {
            self.forget_forecasts();
            return value;
        }
        let Chips {
            ppu,
            cartridge,
            region,
            schedule,
            ..
        } = self.chips;
        if is_due && self.wiring.pace != Pace::Exact {
            schedule.status_due = ppu.next_status_change(cartridge).cycle(*region);
        }
        schedule.is_disturbed |= is_due || value & IN_VBLANK != 0;
        schedule.has_polled |= !is_due;
        value
    }

    pub(super) fn write_ppu(&mut self, address: u16, value: u8) {
        let is_data = address % 8 == PPUDATA;
        if is_data
            && self.chips.now < self.chips.schedule.rest_until
            && !self.chips.ppu.may_change_a12()
        {
            self.chips
                .ppu
                .write(address, value, &mut self.chips.cartridge);
            return;
        }
        self.run_ppu(Phase::Write);
        self.chips
            .ppu
            .write(address, value, &mut self.chips.cartridge);
        self.forget_forecasts();
        if is_data && self.wiring.pace != Pace::Exact {
            let Chips {
                ppu,
                cartridge,
                region,
                schedule,
                ..
            } = self.chips;
            let is_drawing = self.wiring.picture.is_some() && ppu.is_in_picture();
            if !is_drawing && ppu.shows_its_address(cartridge) {
                schedule.rest_until = ppu.next_fetch().cycle(*region);
            }
        }
        // It may have turned the NMI on, and vblank may end within this cycle.
        if address % 8 == PPUCTRL {
            self.chips.schedule.ppu_due = self.chips.now;
        }
    }

    /// Most writes switch only PRG, of which the PPU need not hear.
    pub(super) fn write_cartridge(&mut self, address: u16, value: u8) {
        let now = self.chips.now;
        if self.wiring.pace == Pace::Exact || self.chips.cartridge.changes_count_at(address) {
            self.run_ppu(Phase::Write);
            self.chips.schedule.ppu_due = now;
        }
        let old = self.chips.cartridge.video_pages();
        self.chips.cartridge.write(address, value, now);
        let new = self.chips.cartridge.video_pages();
        if new != old {
            self.chips.cartridge.set_video_pages(old);
            self.run_ppu(Phase::Write);
            self.chips.cartridge.set_video_pages(new);
            self.forget_forecasts();
        }
    }

    /// The PPU is not as it was when they were made. Vblank comes when it would have.
    pub(super) fn forget_forecasts(&mut self) {
        let Chips {
            schedule,
            cartridge,
            now,
            ..
        } = self.chips;
        (schedule.status_due, schedule.rest_until) = (*now, *now);
        schedule.is_disturbed = true;
        if self.wiring.pace == Pace::Observed || cartridge.counts_until_irq().is_some() {
            schedule.ppu_due = *now;
        }
    }
}
