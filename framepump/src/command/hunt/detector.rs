//! Detectors for what the hunt looks for. Each is checked every frame, and can be written as a Lua
//! test.

use super::condition::{Expression, byte_in_lua, lua_string};
use crate::{Address, Frames};

pub(super) enum Detector {
    Jam,
    Cascade {
        name: String,
        address: Address,
        within: Frames,
    },
    Never {
        text: String,
        condition: Expression,
    },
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
        is_jammed: bool,
        peek: &impl Fn(Address) -> u8,
    ) -> bool {
        match self {
            Self::Jam => is_jammed,
            Self::Cascade {
                address, within, ..
            } => {
                let now = peek(*address);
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

    pub(super) fn bytes(&self) -> Vec<(Address, &str)> {
        match self {
            Self::Jam => Vec::new(),
            Self::Cascade { name, address, .. } => vec![(*address, name)],
            Self::Never { condition, .. } => condition.addresses(),
        }
    }

    pub(super) fn kind(&self) -> &'static str {
        match self {
            Self::Jam => "jam",
            Self::Cascade { .. } => "cascade",
            Self::Never { .. } => "never",
        }
    }

    /// As a sentence.
    pub(super) fn describe(&self) -> String {
        match self {
            Self::Jam => "the CPU jams".to_owned(),
            Self::Cascade { name, within, .. } => format!("`{name}` drops twice within {within}"),
            Self::Never { text, .. } => format!("`{text}` holds"),
        }
    }

    /// A test that plays `movie`, and fails for as long as that leads to this.
    pub(super) fn to_lua(&self, movie: &str, is_armed: bool) -> String {
        let (name, body) = match self {
            Self::Jam => (
                "the CPU does not jam".to_owned(),
                "  nes:play_movie(MOVIE)\n".to_owned(),
            ),
            Self::Cascade { name, within, .. } => (
                format!("{name} does not drop twice within {within}"),
                (include_str!("cascade.lua").replace("WITHIN", &within.0.to_string()))
                    .replace("BYTE", &byte_in_lua(name)),
            ),
            Self::Never { text, condition } => (
                format!("never {text}"),
                (include_str!("never.lua").replace("IS_ARMED", &is_armed.to_string()))
                    .replace("CONDITION", &condition.to_lua(true)),
            ),
        };
        let body = body.replacen("BOOT", &super::BOOT.to_string(), 1);
        let (name, movie) = (lua_string(&name), lua_string(movie));
        format!(
            "-- Written by `framepump hunt`. Keep the movie beside it.\nlocal MOVIE = {movie}\n\ntest({name}, function(nes)\n{body}end)\n"
        )
    }
}
