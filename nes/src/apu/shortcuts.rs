//! Runs many cycles at once, to the very state that [`Apu::tick`] would reach a cycle at a time.

use super::Apu;
use crate::{clock::Cycle, speaker::Speaker};

impl Apu {
    pub(crate) fn catch_up(&mut self, target: Cycle, mut speaker: Option<&mut Speaker>) {
        while self.now < target {
            // One cycle takes in whatever was written last.
            self.tick(speaker.as_deref_mut());
            let mut cycles = (target - self.now).min(self.frame_counter.calm_cycles());
            if !self.dmc.is_settled() {
                continue;
            }
            if speaker.is_some() {
                cycles = cycles.min(self.cycles_of_one_level());
            }
            if cycles > 0 {
                self.pass(cycles as u32);
            }
        }
    }

    /// The first cycle on which the IRQ line can change, or a sample can come to need DMA.
    pub(crate) fn next_interruption(&self) -> Cycle {
        let to_fetch = self
            .dmc
            .clocks_without_a_fetch()
            .map(|clocks| self.cycles_of(clocks));
        let cycles = self.frame_counter.cycles_with_one_irq_level();
        match self.dmc.is_about_to_change() {
            true => self.now + 1,
            false => self.now + to_fetch.map_or(cycles, |to_fetch| to_fetch.min(cycles)) + 1,
        }
    }

    /// Cycles in which only the channels' timers run.
    fn pass(&mut self, cycles: u32) {
        let clocks = self.now.gets_until(self.now + cycles.into()) as u32;
        self.now += cycles.into();
        self.frame_counter.pass(cycles);
        self.triangle.pass(cycles);
        self.pulses.iter_mut().for_each(|pulse| pulse.pass(clocks));
        self.noise.pass(clocks);
        self.dmc.pass(cycles, clocks);
    }

    /// Until a timer changes what a channel puts out.
    fn cycles_of_one_level(&self) -> u64 {
        let [first, second] = &self.pulses;
        let halved = [
            first.steady_clocks(),
            second.steady_clocks(),
            self.noise.steady_clocks(),
            self.dmc.steady_clocks(),
        ];
        let halved = halved
            .into_iter()
            .flatten()
            .min()
            .map(|clocks| self.cycles_of(clocks));
        let whole = self.triangle.steady_clocks().map(u64::from);
        halved.unwrap_or(u64::MAX).min(whole.unwrap_or(u64::MAX))
    }

    /// The most cycles that hold no more than so many get cycles, which clock most timers.
    fn cycles_of(&self, clocks: u32) -> u64 {
        2 * u64::from(clocks) + u64::from(self.now.is_get())
    }
}
