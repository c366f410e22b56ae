//! Runs a frame, or a part of one, and makes a movie's edits as their moments come.

use std::{ops::ControlFlow, sync::Arc};

use super::Console;
use crate::{
    formats::movie::{
        Input, Movie,
        edit::{Edit, Moment, TimedEdit},
    },
    machines::{
        failure::Failure,
        machine::{
            Jam, View,
            step::{Access, Step},
            tracer::Wants,
        },
        memory::Memory,
    },
    units::{Cycles, Frames},
};

/// Hears a frame as it runs.
pub(crate) trait Listener {
    /// Without that, it hears of none.
    fn wants_accesses(&self) -> bool {
        false
    }

    /// An instruction has run. To break off stops the console there.
    fn hear(&mut self, step: &Step, accesses: &[Access], view: View) -> ControlFlow<()>;

    /// The movie that is being followed is about to change the console.
    fn hear_edit(&mut self, _edit: Edit, _view: View) {}
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Progress {
    /// The frame is over, or the movie that ends inside it is.
    Finished,
    /// The listener broke off.
    Stopped,
}

#[derive(Clone, Copy)]
pub(super) struct OpenFrame {
    pub(super) input: Input,
    /// [`Console::traced`] as it began.
    start: Cycles,
}

/// The edits of the movie that is being followed.
#[derive(Clone, Default)]
pub(super) struct Plan {
    edits: Arc<[TimedEdit]>,
    made: usize,
}

impl<F: FnMut(&Step, View)> Listener for F {
    #[inline(always)]
    fn hear(&mut self, step: &Step, _: &[Access], view: View) -> ControlFlow<()> {
        self(step, view);
        ControlFlow::Continue(())
    }
}

impl Console {
    /// From now on, as it plays, it makes each of the movie's edits at its moment.
    pub(crate) fn following(self, movie: &Movie) -> Self {
        let plan = Plan {
            edits: Arc::clone(&movie.edits),
            made: 0,
        };
        Self { plan, ..self }
    }

    /// Goes over to another movie, which has the same edits up to this moment.
    #[cfg(feature = "command")]
    pub(crate) fn follow_instead(&mut self, movie: &Movie) {
        self.plan.edits = Arc::clone(&movie.edits);
    }

    /// Runs one frame with both pads and the reset button.
    pub(crate) fn play(&mut self, input: Input) -> Result<(), Failure> {
        self.begin_frame(input)?;
        self.run_on(None::<&mut dyn Listener>).map(drop)
    }

    /// The same, and tells `hear` of each instruction.
    pub(crate) fn play_traced(
        &mut self,
        input: Input,
        mut hear: impl FnMut(&Step, View),
    ) -> Result<(), Failure> {
        self.begin_frame(input)?;
        self.run_on(Some(&mut hear)).map(drop)
    }

    /// If it is stopped inside a frame, that one goes on with these buttons, unless there is a restart.
    pub(crate) fn begin_frame(&mut self, input: Input) -> Result<(), Failure> {
        self.make_due_edits(|_, _| {})?;
        self.record_lent_ram();
        match self.open_frame {
            Some(_) if input.restart.is_some() => self.make_infallible_edit(Edit::Cut),
            Some(_) if input.pads == self.pads => return Ok(()),
            Some(_) => {
                self.make_infallible_edit(Edit::Hold(input.pads));
                return Ok(());
            }
            None => {}
        }
        self.tape.record(input);
        self.machine.begin_frame(input.restart);
        self.pads = input.pads;
        self.open_frame = Some(OpenFrame {
            input,
            start: self.traced,
        });
        Ok(())
    }

    /// Runs the frame that has begun. It fails if that ends with the CPU jammed.
    pub(crate) fn run_on<L: Listener + ?Sized>(
        &mut self,
        mut listener: Option<&mut L>,
    ) -> Result<Progress, Failure> {
        self.record_lent_ram();
        let mut has_broken_off = false;
        loop {
            let hear_edit =
                |edit, view: View| listener.iter_mut().for_each(|it| it.hear_edit(edit, view));
            let has_movie_ended = self.make_due_edits(hear_edit)?;
            if self.open_frame.is_none() || has_movie_ended {
                return self.check_for_a_jam().map(|()| Progress::Finished);
            } else if has_broken_off {
                return Ok(Progress::Stopped);
            }
            has_broken_off = self.run_to_the_next_edit(listener.as_deref_mut());
        }
    }

    /// Says whether the movie ends here, inside a frame.
    pub(crate) fn make_due_edits(
        &mut self,
        mut hear: impl FnMut(Edit, View),
    ) -> Result<bool, Failure> {
        while let Some(&TimedEdit { moment, edit }) = self.plan.edits.get(self.plan.made)
            && moment.has_come_by(self.moment())
        {
            self.plan.made += 1;
            if edit == Edit::Stop {
                return Ok(true);
            }
            hear(edit, self.view());
            (self.make_edit(edit)).map_err(|cause| {
                self.fail(format!(
                    "the movie's `{}` failed: it {cause}",
                    TimedEdit { moment, edit }
                ))
            })?;
        }
        Ok(false)
    }

    /// The frames to begin, for so many to end. One that it is stopped in may be nearly over.
    pub(crate) fn frames_to_wait(&self, timeout: Frames) -> Frames {
        Frames(timeout.0.saturating_add(self.open_frame.is_some().into()))
    }

    pub(super) fn moment(&self) -> Moment {
        Moment {
            frame: self.frame(),
            cycle: self
                .open_frame
                .map(|open| Cycles(self.traced.0 - open.start.0)),
        }
    }

    pub(super) fn close_frame(&mut self) {
        if let Some(open) = self.open_frame.take() {
            self.watch
                .record(self.frame(), open.input, self.machine.view());
        }
        self.is_announced = false;
    }

    /// Or to the frame's end. Says whether the listener broke off.
    fn run_to_the_next_edit<L: Listener + ?Sized>(&mut self, mut listener: Option<&mut L>) -> bool {
        let next = self.plan.edits.get(self.plan.made).map(|next| next.moment);
        let cycle = next
            .filter(|next| next.frame == self.frame())
            .and_then(|next| next.cycle);
        let stop = cycle
            .zip(self.open_frame)
            .map(|(cycle, open)| open.start.0.saturating_add(cycle.0));
        let mut has_broken_off = false;
        let is_finished = if listener.is_none() && stop.is_none() {
            self.machine.run_to_the_end(self.pads);
            true
        } else {
            let wants = Wants {
                accesses: listener
                    .as_ref()
                    .is_some_and(|listener| listener.wants_accesses()),
                every_lap: stop.is_some(),
            };
            self.machine
                .run_traced(self.pads, wants, |step, accesses, view| {
                    self.traced.0 += step.all_cycles().0;
                    if let Some(listener) = &mut listener {
                        has_broken_off = listener.hear(step, accesses, view).is_break();
                    }
                    match has_broken_off || stop.is_some_and(|stop| self.traced.0 >= stop) {
                        true => ControlFlow::Break(()),
                        false => ControlFlow::Continue(()),
                    }
                })
        };
        self.is_announced = false;
        if is_finished {
            self.close_frame();
        }
        has_broken_off
    }

    fn check_for_a_jam(&self) -> Result<(), Failure> {
        self.view().check_for_a_jam().map_err(|Jam(site)| {
            let opcode = self.view().peek(site.address);
            let place = self.symbols().describe_site(site);
            self.fail(format!("the CPU jammed on opcode ${opcode:02X} at {place}"))
        })
    }
}
