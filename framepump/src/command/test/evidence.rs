//! All that a failed test is shown with: its frames, the history of what it read, and its files.

use super::{Settings, fault::Fault, session::Session};
use crate::{
    analyses::history::{Explanation, Reading, explain},
    error::Result,
    machines::failure::Failure,
};

pub(super) struct Evidence {
    failure: Failure,
    /// The place to ask `why` about.
    suspect: Option<Reading>,
    /// The name for its files, if that is free.
    stem: String,
}

impl Evidence {
    pub(super) fn gather(session: &mut Session, fault: &Fault, stem: &str) -> Self {
        let mut message = fault.with_source();
        let mut console = match session
            .scene
            .take()
            .filter(|scene| fault.message.contains(&scene.verdict))
        {
            Some(scene) => {
                message += &format!(
                    "\n  all that follows is of the try with delay {}",
                    scene.delay.0
                );
                scene.console
            }
            None => session.console().clone(),
        };
        let readings = &session.readings;
        for reading in readings.latest.iter().filter(|reading| reading.count == 1) {
            console.watch_too(&reading.variable);
        }
        // To play again a test that ran out of time would take as long once more.
        let Explanation { mut lines, suspect } = match session.deadline.has_passed() {
            true => Explanation::default(),
            false => explain(&console, &readings.latest)
                .expect("a console that has run can be switched on again"),
        };
        if readings.has_dropped_some {
            lines.push(format!(
                "  the test read more, and a report has the last {} places",
                readings.latest.len()
            ));
        }
        let mut failure = console.fail(message);
        failure.explain(lines);
        Self {
            failure,
            suspect,
            stem: stem.to_owned(),
        }
    }

    /// Call it once every test has run, since any of them may read a file of an earlier run.
    pub(super) fn save(&mut self, settings: &Settings) -> Result<()> {
        let stem = settings
            .claims()
            .free_stem(&settings.out, &self.stem, &["png", "fm2", "nes"]);
        self.failure.save(&settings.out, &stem)?;
        (self.failure).play_with(|movie, frame| settings.flags.play_command(movie, frame));
        if let Some(Reading { variable, count }) = &self.suspect {
            let (movie, size) = (
                settings.out.join(format!("{stem}.fm2")),
                variable.form.size * count,
            );
            let mut command = settings.flags.why_command(&variable.name, &movie);
            command.extend((size > 1).then(|| format!(" --bytes {size}")));
            self.failure
                .explain(vec![format!("  every write: {command}")]);
        }
        Ok(())
    }

    pub(super) fn account(&self) -> String {
        self.failure.to_string()
    }
}
