//! Plays a run again, to learn whether the game has crashed in it or hangs at its end.

use super::{crash::CrashWatch, hang::Hang};
use crate::{
    error::Result,
    formats::place::CodePlace,
    machines::{console::Console, memory::Memory},
    units::Frames,
};

/// A crash or a hang.
pub(crate) struct Breakdown {
    is_a_crash: bool,
    pub(crate) frame: Frames,
    place: CodePlace,
    /// With its call stack.
    cause: String,
}

impl Breakdown {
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
        let mut watch = CrashWatch::default();
        for input in movie.frames() {
            if let Some(crash) = watch.play(&mut console, input)? {
                return Ok(Some(Self {
                    is_a_crash: true,
                    frame: console.frame(),
                    place: CodePlace::new(crash.site, played.symbols()),
                    cause: crash.describe(played.symbols()),
                }));
            }
        }
        Ok(None)
    }
}
