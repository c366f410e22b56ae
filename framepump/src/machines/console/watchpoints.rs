//! Stops a console inside a frame, when the game writes, reads or reaches a place.

use std::ops::ControlFlow;

use super::{
    Console,
    frames::{Listener, Progress},
};
use crate::{
    buttons::Buttons,
    cpu_registers::CpuRegisters,
    error::Result,
    formats::place::Place,
    machines::{
        failure::Failure,
        machine::{
            View,
            step::{Access, AccessKind, Step},
        },
        memory::{Location, Memory, place_of},
    },
    registers::unmirrored,
    units::{Address, Frames, Site},
};

/// What a [`Watchpoint`] waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Trigger {
    /// The CPU has stored or pushed a byte there, even the one that was there.
    Write,
    /// The CPU has read a byte of data from there.
    Read,
    /// The CPU is about to run the instruction there.
    Execute,
}

/// A place at which [`Console::step_watching`] stops.
#[derive(Clone, Copy, Debug)]
pub struct Watchpoint {
    trigger: Trigger,
    place: Place,
    size: usize,
    /// It fires only with the stack at this depth.
    stack_pointer: Option<u8>,
}

/// A watchpoint that has fired.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WatchpointHit {
    /// Its index among those that were given.
    pub watchpoint: usize,
    /// The byte's address, with the mirrors of RAM and of the PPU folded.
    pub address: Address,
    /// The byte that was written or read, or the opcode.
    pub value: u8,
    /// The instruction's address.
    pub pc: Address,
    pub(crate) site: Site,
}

struct Watcher<'a, 'b> {
    watchpoints: &'a [Watchpoint],
    hits: Vec<WatchpointHit>,
    other: Option<&'a mut (dyn Listener + 'b)>,
}

impl Watchpoint {
    pub(crate) fn new(trigger: Trigger, place: Place, size: usize) -> Self {
        // A write to ROM reaches the mapper, whichever bank is switched in.
        let place = if trigger == Trigger::Write {
            place.address.into()
        } else {
            place
        };
        Self {
            trigger,
            place,
            size,
            stack_pointer: None,
        }
    }

    pub(super) fn on_return_to(caller: CpuRegisters) -> Self {
        Self {
            stack_pointer: Some(caller.stack_pointer),
            ..Self::new(Trigger::Execute, caller.pc.into(), 1)
        }
    }

    #[inline]
    fn covers(&self, site: Site) -> bool {
        self.place
            .distance_to(site)
            .is_some_and(|distance| distance < self.size)
    }

    #[inline]
    fn is_reached(&self, view: View) -> bool {
        self.trigger == Trigger::Execute
            && self.covers(view.next_site())
            && self
                .stack_pointer
                .is_none_or(|depth| depth == view.cpu_state().stack_pointer)
    }
}

impl Console {
    /// A watchpoint on `size` bytes. One on a label in ROM fires only for that label's bank.
    pub fn watchpoint(
        &self,
        trigger: Trigger,
        start: impl Location,
        size: usize,
    ) -> Result<Watchpoint> {
        Ok(Watchpoint::new(
            trigger,
            place_of(start, self.symbols())?,
            size,
        ))
    }

    /// Runs one frame, and calls `on_hit` with the console stopped at each watchpoint that fires.
    /// That may read the console, poke it and jump, but should run no frame.
    pub fn step_watching(
        &mut self,
        pads: [Buttons; 2],
        watchpoints: &[Watchpoint],
        mut on_hit: impl FnMut(&mut Self, WatchpointHit),
    ) -> Result<(), Failure> {
        self.begin_frame(pads.into())?;
        loop {
            let (hits, progress) = self.watch_on(watchpoints, None)?;
            hits.into_iter().for_each(|hit| on_hit(self, hit));
            if progress == Progress::Finished {
                return Ok(());
            }
        }
    }

    /// Holds both `pads` until the CPU is about to run the instruction at a label, and stops there,
    /// inside a frame. Fails if that takes longer than `timeout`.
    pub fn run_to(
        &mut self,
        target: impl Location,
        timeout: Frames,
        pads: [Buttons; 2],
    ) -> Result<(), Failure> {
        let watchpoint = self.watchpoint(Trigger::Execute, target, 1)?;
        if self.run_to_a_hit(watchpoint, timeout, pads)? {
            return Ok(());
        }
        let Place { address, .. } = watchpoint.place;
        let target = self.symbols().describe_site(Site {
            address,
            offset: watchpoint.place.offset(),
        });
        Err(self.fail(format!("the CPU did not reach {target} within {timeout}")))
    }

    /// Runs the frame that has begun, until some watchpoints fire. `other` hears it too.
    pub(crate) fn watch_on(
        &mut self,
        watchpoints: &[Watchpoint],
        other: Option<&mut (dyn Listener + '_)>,
    ) -> Result<(Vec<WatchpointHit>, Progress), Failure> {
        if watchpoints.is_empty() {
            return Ok((Vec::new(), self.run_on(other)?));
        }
        let mut watcher = Watcher {
            watchpoints,
            hits: Vec::new(),
            other,
        };
        loop {
            if !std::mem::replace(&mut self.is_announced, true) {
                watcher.arrive(self.view());
            }
            let progress = match watcher.hits.is_empty() {
                true => self.run_on(Some(&mut watcher))?,
                false => Progress::Stopped,
            };
            if !watcher.hits.is_empty() || progress == Progress::Finished {
                return Ok((watcher.hits, progress));
            }
        }
    }

    /// Says whether there was one in time.
    pub(super) fn run_to_a_hit(
        &mut self,
        watchpoint: Watchpoint,
        timeout: Frames,
        pads: [Buttons; 2],
    ) -> Result<bool, Failure> {
        for _ in 0..self.frames_to_wait(timeout).0 {
            self.begin_frame(pads.into())?;
            if !self.watch_on(&[watchpoint], None)?.0.is_empty() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    #[cfg(feature = "command")]
    pub(crate) fn held_pads(&self) -> [Buttons; 2] {
        self.pads
    }
}

impl Watcher<'_, '_> {
    fn arrive(&mut self, view: View) {
        let site = view.next_site();
        let reached = self
            .watchpoints
            .iter()
            .enumerate()
            .filter(|(_, point)| point.is_reached(view));
        self.hits
            .extend(reached.map(|(watchpoint, _)| WatchpointHit {
                watchpoint,
                address: site.address,
                value: view.peek(site.address),
                pc: site.address,
                site,
            }));
    }
}

impl Listener for Watcher<'_, '_> {
    fn wants_accesses(&self) -> bool {
        self.watchpoints
            .iter()
            .any(|point| point.trigger != Trigger::Execute)
    }

    fn hear(&mut self, step: &Step, accesses: &[Access], view: View) -> ControlFlow<()> {
        if let Some(other) = &mut self.other {
            other.hear(step, accesses, view)?;
        }
        for access in accesses {
            let trigger = match access.kind {
                AccessKind::Write => Trigger::Write,
                AccessKind::Read => Trigger::Read,
                _ => continue,
            };
            for (watchpoint, point) in self.watchpoints.iter().enumerate() {
                if point.trigger == trigger && point.covers(view.site(Address(access.address))) {
                    self.hits.push(WatchpointHit {
                        watchpoint,
                        address: unmirrored(access.address),
                        value: access.value,
                        pc: step.site.address,
                        site: step.site,
                    });
                }
            }
        }
        match self.hits.is_empty() && !self.watchpoints.iter().any(|point| point.is_reached(view)) {
            true => ControlFlow::Continue(()),
            false => ControlFlow::Break(()),
        }
    }
}
