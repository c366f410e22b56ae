//! Lints the run on a thread of its own, while play goes on.

use std::thread::{self, JoinHandle};

use crate::{
    analyses::{
        marks::{Mark, marks},
        timeline::Timeline,
    },
    error::Result,
    units::Frames,
};

#[derive(Default)]
pub(super) struct Marker {
    pub(super) marks: Vec<Mark>,
    /// How much of the run they cover.
    pub(super) marked: Frames,
    job: Option<Job>,
}

struct Job {
    thread: JoinHandle<Result<Vec<Mark>>>,
    /// How much of the run that it was given is still the run.
    valid: Frames,
}

impl Marker {
    pub(super) fn begin(&mut self, timeline: &Timeline) {
        if self.job.is_none() && self.marked < timeline.length() {
            let (game, run) = (timeline.game().clone(), timeline.run().clone());
            self.job = Some(Job {
                thread: thread::spawn(move || marks(&game, &run)),
                valid: timeline.length(),
            });
        }
    }

    /// Takes the job's marks, if it is done.
    pub(super) fn collect(&mut self) -> Result<()> {
        let Some(Job { thread, valid }) = self.job.take_if(|job| job.thread.is_finished()) else {
            return Ok(());
        };
        // Whatever came of it, the same run is not tried again.
        self.marked = valid;
        self.marks = thread.join().unwrap_or(Ok(Vec::new()))?;
        self.forget_after(valid);
        Ok(())
    }

    /// The run, or the game, is another from this frame on.
    pub(super) fn forget_after(&mut self, frame: Frames) {
        self.marks.retain(|mark| mark.frame <= frame);
        self.marked = self.marked.min(frame);
        if let Some(job) = &mut self.job {
            job.valid = job.valid.min(frame);
        }
    }
}
