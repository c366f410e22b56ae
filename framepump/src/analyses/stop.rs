//! Plays a run again, to learn whether the game has crashed in it or hangs at its end.

use super::{crash::CrashWatch, hang::Hang};
use crate::{
    error::Result,
    formats::place::CodePlace,
    machines::{console::Console, memory::Memory},
    units::Frames,
};

/// A crash or a hang.
pub(crate) struct Stop {
    pub(crate) is_a_crash: bool,
    pub(crate) frame: Frames,
    place: CodePlace,
    /// With its call stack.
    cause: String,
}

impl Stop {
    /// `played` is left as it is.
    pub(crate) fn of(played: &Console) -> Result<Option<Self>> {
        if let Some(crash) = Self::first_crash(played)? {
            return Ok(Some(crash));
        }
        Ok(Hang::at_the_end_of(played)?.map(|hang| Self {
            is_a_crash: false,
            frame: hang.frame,
            place: CodePlace::new(hang.site, played.symbols()),
            cause: hang.cause,
        }))
    }

    pub(crate) fn describe(&self) -> String {
        let verb = if self.is_a_crash { "crashes" } else { "hangs" };
        format!(
            "the game {verb} on frame {}, at {}: {}",
            self.frame.0, self.place, self.cause
        )
    }

    fn first_crash(played: &Console) -> Result<Option<Self>> {
        let (movie, mut console) = played.rewound()?;
        let (mut watch, mut crash) = (CrashWatch::default(), None);
        for input in movie.frames() {
            if input.restart.is_some() {
                watch = CrashWatch::default();
            }
            // The first run has reported any jam.
            let _ = console.play_traced(input, |step, view| {
                if crash.is_none() {
                    crash = watch.follow(step, view);
                }
            });
            if crash.is_some() {
                break;
            }
        }
        Ok(crash.map(|crash| Self {
            is_a_crash: true,
            frame: console.frame(),
            place: CodePlace::new(crash.site, played.symbols()),
            cause: crash.describe(played.symbols()),
        }))
    }
}
