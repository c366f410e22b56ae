//! Detectors for what the hunt looks for. Each is checked every frame.

use super::condition::Expression;
use crate::{formats::place::Place, units::Frames};

pub(crate) enum Detector {
    Jam,
    Cascade {
        name: String,
        place: Place,
        within: Frames,
    },
    Never {
        text: String,
        condition: Expression,
    },
}

/// What one [`Detector`] remembers of the frames so far.
#[derive(Clone, Copy, Default)]
pub(crate) struct DetectorState {
    last: Option<u8>,
    since_drop: Option<Frames>,
    /// A condition counts once it has been false, so that `lives == 0` does not at power-on.
    pub(crate) is_armed: bool,
}

impl Detector {
    /// Whether it fires on the frame that has just run. Call once after each frame.
    pub(crate) fn fires(
        &self,
        state: &mut DetectorState,
        is_jammed: bool,
        peek: &impl Fn(Place) -> u8,
    ) -> bool {
        match self {
            Self::Jam => is_jammed,
            Self::Cascade { place, within, .. } => {
                let now = peek(*place);
                // From 0 to 255 is a drop too.
                let has_dropped = (state.last.replace(now))
                    .is_some_and(|last| last.wrapping_sub(now).cast_signed() > 0);
                let since = state.since_drop.map(|frames| Frames(frames.0 + 1));
                state.since_drop = if has_dropped { Some(Frames(0)) } else { since };
                has_dropped && since.is_some_and(|since| since <= *within)
            }
            Self::Never { condition, .. } => {
                let holds = condition.value(peek) != 0;
                state.is_armed |= !holds;
                holds && state.is_armed
            }
        }
    }

    pub(crate) fn bytes(&self) -> Vec<(Place, &str)> {
        match self {
            Self::Jam => Vec::new(),
            Self::Cascade { name, place, .. } => vec![(*place, name)],
            Self::Never { condition, .. } => condition.places(),
        }
    }

    pub(crate) fn kind(&self) -> &'static str {
        match self {
            Self::Jam => "jam",
            Self::Cascade { .. } => "cascade",
            Self::Never { .. } => "never",
        }
    }

    /// As a sentence.
    pub(crate) fn describe(&self) -> String {
        match self {
            Self::Jam => "the CPU jams".to_owned(),
            Self::Cascade { name, within, .. } => format!("`{name}` drops twice within {within}"),
            Self::Never { text, .. } => format!("`{text}` holds"),
        }
    }
}
