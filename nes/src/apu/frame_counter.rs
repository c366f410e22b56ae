//! Clocks the envelopes, sweeps and lengths about 240 times a second, and can raise an IRQ.
//! <https://www.nesdev.org/wiki/APU_Frame_Counter>

use crate::{clock::Cycle, region::Region};

/// The CPU cycles from the start of the sequence to each of its five steps.
const NTSC_STEPS: [u32; 5] = [7457, 14913, 22371, 29829, 37281];
const PAL_STEPS: [u32; 5] = [8313, 16627, 24939, 33253, 41565];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Step {
    /// Envelopes and the triangle's linear counter.
    Quarter,
    /// Those, and lengths and sweeps.
    Half,
}

#[derive(Clone, PartialEq, Eq)]
pub(super) struct FrameCounter {
    steps: [u32; 5],
    cycles: u32,
    has_five_steps: bool,
    is_inhibited: bool,
    flag: bool,
    was_flag_read: bool,
    /// What the last write asked for, and the cycles until it takes effect.
    written_five_steps: bool,
    restart_in: u8,
}

impl FrameCounter {
    pub(super) fn new(region: Region) -> Self {
        let mut counter = Self {
            steps: if region == Region::Pal {
                PAL_STEPS
            } else {
                NTSC_STEPS
            },
            cycles: 0,
            has_five_steps: false,
            is_inhibited: false,
            flag: false,
            was_flag_read: false,
            written_five_steps: false,
            restart_in: 0,
        };
        counter.reset(Cycle::default());
        counter
    }

    /// As if the last mode were written again.
    pub(super) fn reset(&mut self, now: Cycle) {
        self.write(u8::from(self.written_five_steps) << 7, now);
        self.restart_in -= 2;
        self.flag = false;
    }

    pub(super) fn write(&mut self, value: u8, now: Cycle) {
        self.written_five_steps = value & 0x80 != 0;
        self.is_inhibited = value & 0x40 != 0;
        self.flag &= !self.is_inhibited;
        self.restart_in = if now.is_get() { 4 } else { 3 };
    }

    /// The flag is cleared only as the next get cycle begins.
    pub(super) fn read_flag(&mut self) -> bool {
        self.was_flag_read = true;
        self.flag
    }

    pub(super) fn irq_line(&self) -> bool {
        self.flag && !self.is_inhibited
    }

    pub(super) fn tick(&mut self, now: Cycle) -> Option<Step> {
        if now.is_get() && std::mem::take(&mut self.was_flag_read) {
            self.flag = false;
        }
        let step = self.advance();
        let is_restarting = self.restart_in == 1;
        self.restart_in = self.restart_in.saturating_sub(1);
        if !is_restarting {
            return step;
        }
        self.cycles = 0;
        self.has_five_steps = self.written_five_steps;
        self.has_five_steps.then_some(Step::Half).or(step)
    }

    fn advance(&mut self) -> Option<Step> {
        let [first, second, third, fourth, fifth] = self.steps;
        let last = if self.has_five_steps { fifth } else { fourth };
        self.cycles += 1;
        let cycles = self.cycles;
        if !self.has_five_steps && cycles >= last - 1 {
            // The flag is set on three cycles running. Inhibiting it clears it only on the third.
            self.flag = cycles <= last || !self.is_inhibited;
        }
        if cycles > last {
            self.cycles = 0;
        }
        if cycles == second || cycles == last {
            Some(Step::Half)
        } else {
            (cycles == first || cycles == third).then_some(Step::Quarter)
        }
    }
}

/// Shortcuts.
impl FrameCounter {
    /// The cycles in which it will do nothing but count.
    pub(super) fn calm_cycles(&self) -> u64 {
        let [first, second, third, fourth, fifth] = self.steps;
        let last = if self.has_five_steps {
            fifth
        } else {
            fourth - 1
        };
        let next = [first, second, third, last]
            .into_iter()
            .find(|&step| step > self.cycles);
        next.filter(|_| self.is_settled())
            .map_or(0, |next| (next - self.cycles - 1).into())
    }

    /// The cycles in which its IRQ line is sure to stay as it is.
    pub(super) fn cycles_with_one_irq_level(&self) -> u64 {
        if self.is_inhibited {
            u32::MAX.into()
        } else if !self.is_settled() {
            0
        } else if self.flag || self.has_five_steps {
            u32::MAX.into()
        } else {
            (self.steps[3] - 2).saturating_sub(self.cycles).into()
        }
    }

    pub(super) fn pass(&mut self, cycles: u32) {
        self.cycles += cycles;
    }

    fn is_settled(&self) -> bool {
        self.restart_in == 0 && !self.was_flag_read
    }
}
