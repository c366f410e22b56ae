//! A detector as a Lua test.

use crate::analyses::hunt::{
    BOOT, Catch,
    condition::{COMPARISON, Expression, OPERATORS},
    detector::Detector,
};
use crate::command::lua_text::{byte_in_lua, lua_string};

impl Detector {
    /// A test that plays `movie`, and fails for as long as that leads to this. For a goal, it
    /// passes for so long.
    pub(super) fn to_lua(&self, movie: &str, catch: &Catch) -> String {
        let is_armed = catch.has_always_held;
        // The user's text goes in last, so that none of it is taken for a mark.
        let template = |text: &str| text.replace("BOOT", &BOOT.to_string());
        let (name, body) = match self {
            Self::Jam => (
                "the CPU does not jam".to_owned(),
                "  nes:play_movie(MOVIE)\n".to_owned(),
            ),
            Self::Crash | Self::Hang => (
                format!("the game does not {}", self.kind()),
                "  nes:play_movie(MOVIE)\n  nes:expect_alive()\n".to_owned(),
            ),
            Self::Stuck { places } => {
                let names = places.iter().map(|(_, name)| lua_string(name));
                let frames = catch.frames_to_escape.unwrap_or_default();
                (
                    "the game is not stuck".to_owned(),
                    (include_str!("stuck.lua").replace("FRAMES", &frames.to_string()))
                        .replace("PLACES", &Vec::from_iter(names).join(", ")),
                )
            }
            Self::Reach { text, condition } => (
                format!("reach {text}"),
                format!(
                    "  nes:play_movie(MOVIE)\n  assert({}, \"the goal is not reached\")\n",
                    condition.to_lua(true)
                ),
            ),
            Self::Cascade { name, within, .. } => (
                format!("{name} does not drop twice within {within}"),
                (template(include_str!("cascade.lua")).replace("WITHIN", &within.0.to_string()))
                    .replace("BYTE", &byte_in_lua(name)),
            ),
            Self::Never { text, condition } => (
                format!("never {text}"),
                (template(include_str!("never.lua")).replace("IS_ARMED", &is_armed.to_string()))
                    .replace("CONDITION", &condition.to_lua(true)),
            ),
        };
        let (name, movie) = (lua_string(&name), lua_string(movie));
        format!(
            "-- Written by `framepump hunt`. Keep the movie beside it.\nlocal MOVIE = {movie}\n\ntest({name}, function(nes)\n{body}end)\n"
        )
    }
}

impl Expression {
    /// The same in Lua, which keeps truths and numbers apart.
    fn to_lua(&self, as_truth: bool) -> String {
        let (text, is_truth) = match self {
            Self::Number(number) => (format!("{number}"), false),
            Self::Byte(_, name) => (byte_in_lua(name), false),
            Self::Not(inner) => (format!("not {}", inner.to_lua(true)), true),
            Self::Binary(operator, sides) => {
                let entry = OPERATORS.iter().find(|entry| entry.1 == *operator);
                let &(spelling, _, tightness) = entry.expect("every operator is in the table");
                let [left, right] = sides
                    .each_ref()
                    .map(|side| side.to_lua(tightness < COMPARISON));
                (
                    format!("({left} {spelling} {right})"),
                    tightness <= COMPARISON,
                )
            }
        };
        match (is_truth, as_truth) {
            (true, false) => format!("({text} and 1 or 0)"),
            (false, true) => format!("({text} ~= 0)"),
            _ => text,
        }
    }
}
