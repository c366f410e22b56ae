//! Keeps the worst of the frames that it plays.

use std::fmt;

use framepump::{BareConsole, Buttons, Cycles, Failure, Frames, Memory, Region};

use super::{Profiler, Split};
use crate::{Check, Room, State};

/// What random play must meet, as an event and its name.
const MISHAPS: [(&str, &str); 3] = [
    ("EVENT_HURT", "hits"),
    ("EVENT_DOWN", "deaths"),
    ("EVENT_UNDO", "undos"),
];

/// The load on one region's console.
#[derive(Clone, Default)]
pub struct Meter {
    /// The longest frame that began and ended in play.
    pub play: Peak,
    /// The longest other frame since the boot: of a menu, a door or a change of scene.
    pub other: Peak,
    /// The longest work in vblank.
    pub video: Peak,
    /// The most that each part took in any frame of play, if there is a profiler.
    pub parts: Split,
    pub(super) activity: String,
    profiler: Option<Profiler>,
    frames: Frames,
    mishaps: [u32; MISHAPS.len()],
    first_lag: Option<String>,
}

/// The most cycles that something took.
#[derive(Clone, Default)]
pub struct Peak {
    /// From the start of vblank. A lag frame counts as a whole frame.
    pub cycles: Cycles,
    /// The frame in which that happened, in words.
    pub when: String,
    /// That frame's cycles by part, if there is a profiler.
    pub split: Split,
}

impl Meter {
    /// A meter that also splits each frame by part, at about half the speed.
    pub fn with_profiler(profiler: Profiler) -> Self {
        Self {
            profiler: Some(profiler),
            ..Self::default()
        }
    }

    /// Plays and measures a frame, and returns whether its work was done in time.
    pub fn step(&mut self, console: &mut BareConsole, buttons: Buttons) -> Check<bool> {
        let (before, room) = (State::of(console), Room(console.peek("room")));
        // While the screen is off, the PPU may be used at any time.
        let is_screen_on = console.peek("ppu_mask") != 0;
        let (work, split) = match &self.profiler {
            Some(profiler) => profiler.step(console, buttons)?,
            None => (console.step(buttons)?, Split::default()),
        };
        let (region, after) = (console.region(), State::of(console));
        let when = || {
            let states = match before == after {
                true => format!("{after:?}"),
                false => format!("{before:?} to {after:?}"),
            };
            let (Frames(frame), activity) = (console.frame(), &self.activity);
            format!("{region}, {room}, frame {frame} ({states}, {activity})")
        };

        let busy = work.busy.unwrap_or(region.frame_cycles());
        if is_screen_on {
            self.video.raise(work.video, split, when);
        }
        if (before, after) == (State::Playing, State::Playing) {
            self.play.raise(busy, split, when);
            self.parts.raise(split);
        } else {
            self.other.raise(busy, split, when);
        }
        if work.busy.is_none() {
            self.first_lag.get_or_insert_with(when);
        }
        if before == State::Playing {
            self.frames.0 += 1;
            for ((event, _), count) in MISHAPS.iter().zip(&mut self.mishaps) {
                let bit = console.symbols().value(event)? as u16;
                let byte = console.peek(console.symbols().address("frame_events")? + bit / 8);
                *count += u32::from(byte >> (bit % 8) & 1);
            }
        }
        Ok(work.busy.is_some())
    }

    /// Takes in what another meter has seen.
    pub fn merge(&mut self, other: Self) {
        for (ours, theirs) in [
            (&mut self.play, other.play),
            (&mut self.other, other.other),
            (&mut self.video, other.video),
        ] {
            ours.raise(theirs.cycles, theirs.split, || theirs.when);
        }
        self.parts.raise(other.parts);
        self.frames.0 += other.frames.0;
        for (ours, theirs) in self.mishaps.iter_mut().zip(other.mishaps) {
            *ours += theirs;
        }
        self.first_lag = self.first_lag.take().or(other.first_lag);
    }

    /// Fails if a frame lagged, or its uploads outlasted NTSC's vblank.
    pub fn check(&self) -> Check {
        if let Some(when) = &self.first_lag {
            return Err(Failure::new(format!("a lag frame on {when}")));
        }
        let (Peak { cycles, when, .. }, limit) = (&self.video, Region::Ntsc.vblank_cycles());
        if *cycles > limit {
            return Err(Failure::new(format!(
                "the PPU is written to after {cycles}, past NTSC's vblank of {limit}, on {when}"
            )));
        }
        Ok(())
    }

    /// The same as [`check`](Self::check), and fails if play was too tame to show much.
    pub fn check_with_mishaps(&self) -> Check {
        self.check()?;
        match self.mishaps.contains(&0) {
            true => Err(Failure::new(format!("random play met only {self}"))),
            false => Ok(()),
        }
    }
}

impl Peak {
    fn raise(&mut self, cycles: Cycles, split: Split, when: impl FnOnce() -> String) {
        if cycles > self.cycles {
            *self = Self {
                cycles,
                when: when(),
                split,
            };
        }
    }
}

/// What was played.
impl fmt::Display for Meter {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counts = MISHAPS.iter().zip(self.mishaps);
        let counts = Vec::from_iter(counts.map(|((_, name), count)| format!("{count} {name}")));
        write!(
            formatter,
            "{} of play, with {}",
            self.frames,
            counts.join(", ")
        )
    }
}
