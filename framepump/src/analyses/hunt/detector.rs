//! What the hunt looks for.

use super::condition::Expression;
use crate::{formats::place::Place, units::Frames};

pub(crate) enum Detector {
    Jam,
    Crash,
    /// This one and the next never fire on a frame. They are judged by playing on from a state.
    Hang,
    Stuck {
        places: Vec<(Place, String)>,
    },
    Cascade {
        name: String,
        place: Place,
        within: Frames,
    },
    Never {
        text: String,
        condition: Expression,
    },
    Reach {
        text: String,
        condition: Expression,
    },
}

/// How a frame went wrong.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mishap {
    Jam,
    Crash,
}

/// What one [`Detector`] remembers of the frames so far.
#[derive(Clone, Copy, Default)]
pub(super) struct DetectorState {
    last: Option<u8>,
    since_drop: Option<Frames>,
    /// A condition counts once it has been false, so that `lives == 0` does not at power-on.
    pub(super) is_armed: bool,
}

impl Detector {
    /// Whether it fires on the frame that has just run. Call once after each frame.
    pub(super) fn fires(
        &self,
        state: &mut DetectorState,
        mishap: Option<Mishap>,
        peek: &impl Fn(Place) -> u8,
    ) -> bool {
        match self {
            Self::Crash => mishap == Some(Mishap::Crash),
            // What a crash leaves in memory means nothing.
            _ if mishap == Some(Mishap::Crash) => false,
            Self::Jam => mishap == Some(Mishap::Jam),
            Self::Hang | Self::Stuck { .. } => false,
            Self::Cascade { place, within, .. } => {
                let now = peek(*place);
                // From 0 to 255 is a drop too.
                let has_dropped = (state.last.replace(now))
                    .is_some_and(|last| last.wrapping_sub(now).cast_signed() > 0);
                let since = state.since_drop.map(|frames| Frames(frames.0 + 1));
                state.since_drop = if has_dropped { Some(Frames(0)) } else { since };
                has_dropped && since.is_some_and(|since| since <= *within)
            }
            Self::Never { condition, .. } | Self::Reach { condition, .. } => {
                let holds = condition.value(peek) != 0;
                state.is_armed |= !holds;
                holds && state.is_armed
            }
        }
    }

    pub(crate) fn is_a_goal(&self) -> bool {
        matches!(self, Self::Reach { .. })
    }

    pub(crate) fn condition(&self) -> Option<&Expression> {
        match self {
            Self::Never { condition, .. } | Self::Reach { condition, .. } => Some(condition),
            _ => None,
        }
    }

    pub(crate) fn bytes(&self) -> Vec<(Place, &str)> {
        match self {
            Self::Jam | Self::Crash | Self::Hang => Vec::new(),
            Self::Stuck { places } => {
                Vec::from_iter(places.iter().map(|(place, name)| (*place, &**name)))
            }
            Self::Cascade { name, place, .. } => vec![(*place, name)],
            Self::Never { condition, .. } | Self::Reach { condition, .. } => condition.places(),
        }
    }

    pub(crate) fn kind(&self) -> &'static str {
        match self {
            Self::Jam => "jam",
            Self::Crash => "crash",
            Self::Hang => "hang",
            Self::Stuck { .. } => "stuck",
            Self::Cascade { .. } => "cascade",
            Self::Never { .. } => "never",
            Self::Reach { .. } => "reach",
        }
    }

    /// As a sentence.
    pub(crate) fn describe(&self) -> String {
        match self {
            Self::Jam => "the CPU jams".to_owned(),
            Self::Crash => "the game crashes".to_owned(),
            Self::Hang => "the game hangs".to_owned(),
            Self::Stuck { places } => {
                let names = Vec::from_iter(places.iter().map(|(_, name)| format!("`{name}`")));
                format!(
                    "the game is stuck, with no input that changes {}",
                    names.join(" or ")
                )
            }
            Self::Cascade { name, within, .. } => format!("`{name}` drops twice within {within}"),
            Self::Never { text, .. } | Self::Reach { text, .. } => format!("`{text}` holds"),
        }
    }
}
