//! The native functions that explore from the present state, and that judge whether the game lives.

use mlua::{Lua, Value};

use super::{
    arguments,
    session::{Bindings, Session},
};
use crate::{
    analyses::{
        breakdown::Breakdown,
        hunt::{Strategy, condition::Expression, detector::Detector, find_input},
    },
    error::{Error, Result},
    formats::script::Script,
    machines::memory::Memory,
};

const DEFAULT_FRAMES: i64 = 500_000;
/// Tests run side by side, and each may explore.
const MEBIBYTES: usize = 256;

pub(super) fn add_to(bindings: &Bindings) -> mlua::Result<()> {
    bindings.add("find_input", find)?;
    bindings.add("expect_alive", |session, _, ()| {
        match Breakdown::of(session.console())? {
            Some(breakdown) => Err(Error::input(breakdown.describe())),
            None => Ok(Value::Nil),
        }
    })
}

/// Gives the steps, or else the frames that it tried.
fn find(session: &mut Session, lua: &Lua, options: Value) -> Result<Value> {
    let names = [
        "reach",
        "toward",
        "frames",
        "seed",
        "one_pad",
        "no_opposites",
    ];
    let [reach, toward, frames, seed, one_pad, no_opposites] =
        arguments::fields(&options, "the options", names)?;
    let (deadline, random) = (session.deadline.clone(), session.game.random());
    let console = session.console();
    if console.is_stopped() {
        return Err(Error::input(
            "the console is stopped inside a frame; finish that with nes:run(1)",
        ));
    }

    let text = arguments::text(&reach, "`reach`, a condition,")?;
    let condition = Expression::parse("reach", &text, console.symbols())?;
    let detectors = [
        Detector::Reach { text, condition },
        Detector::Crash,
        Detector::Jam,
    ];
    let mut strategy = Strategy {
        toward: arguments::optional(&toward, |toward| {
            let text = match toward {
                Value::String(text) => text.to_string_lossy(),
                _ => arguments::place(toward, console.symbols())?.1,
            };
            Expression::parse_quantity("toward", &text, console.symbols())
        })?,
        memory: MEBIBYTES << 20,
        ..Strategy::plain()
    };
    let is_off = |flag, what| arguments::optional(flag, |flag| arguments::truth(flag, what));
    strategy.repertoire.has_second_pad = is_off(&one_pad, "`one_pad`")? != Some(true);
    strategy.repertoire.has_opposites = is_off(&no_opposites, "`no_opposites`")? != Some(true);
    let whole = |value, what, least| {
        arguments::optional(value, |value| {
            arguments::whole(value, what, least..=i64::MAX)
        })
    };
    let frames = whole(&frames, "`frames`", 1)?.unwrap_or(DEFAULT_FRAMES);
    let random =
        whole(&seed, "`seed`", 0)?.map_or(random, |seed| fastrand::Rng::with_seed(seed as u64));

    let may_go_on = |tried| deadline.check().map(|()| tried < frames as u64);
    let Some(inputs) = find_input(console.view(), &detectors, &strategy, random, may_go_on)? else {
        return Ok(Value::Integer(frames));
    };
    let steps = Script::of_pads(inputs.iter().map(|input| input.pads)).to_string();
    let steps = lua.create_string(steps).map_err(super::session::from_lua)?;
    Ok(Value::String(steps))
}
