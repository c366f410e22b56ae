//! The native functions that run the console, and stop it at a script's hooks.
//!
//! A function that plays only lines up input. `api.lua` then calls `go` until that is used up, and
//! between two calls it runs the hooks that have fired. So a hook never runs inside a native function.

use std::{collections::VecDeque, iter};

use mlua::{Lua, Table, Value};

use super::{
    arguments,
    session::{Bindings, Session, from_lua, record},
};
use crate::{
    analyses::{
        calls::routine_name,
        work::{WorkMeter, Workload},
    },
    error::{Error, Result},
    formats::{
        movie::{Input, Restart},
        place,
        script::{MAX_FRAMES, Script},
    },
    machines::{
        console::{
            edits::PendingCall,
            frames::{Listener, Progress},
            watchpoints::{Trigger, Watchpoint, WatchpointHit},
        },
        failure::Failure,
        memory::Memory,
    },
    units::Frames,
};

#[derive(Default)]
pub(super) struct Player {
    queue: VecDeque<Input>,
    /// Whether the last frame that was taken from the queue has more to run.
    is_in_a_frame: bool,
    /// The movie that is being played.
    movie: Vec<Input>,
    watchpoints: Vec<Watchpoint>,
    /// The number by which the script knows each of them.
    numbers: Vec<u32>,
    last_number: u32,
    work: Option<(WorkMeter, Vec<Workload>)>,
    pub(super) call: Option<PendingCall>,
}

pub(super) fn add_to(bindings: &Bindings) -> mlua::Result<()> {
    bindings.add(
        "check_wait",
        |_, _, (frames, first, second): (Value, Value, Value)| {
            arguments::pads(&first, &second)?;
            Ok(arguments::frames(&frames)?.0)
        },
    )?;
    bindings.add(
        "hold",
        |session, _, (frames, first, second): (Value, Value, Value)| {
            let frames = arguments::frames(&frames)?.0 as usize;
            session.player.line_up(iter::repeat_n(
                arguments::pads(&first, &second)?.into(),
                frames,
            ))
        },
    )?;
    bindings.add("frames_to_wait", |session, _, frames: u32| {
        Ok(session
            .console()
            .frames_to_wait(Frames(frames))
            .0
            .min(MAX_FRAMES))
    })?;
    bindings.add("steps", |session, _, steps: Value| {
        let script = Script::from_text("steps", &arguments::text(&steps, "the steps")?)?;
        session.player.line_up(script.pads().map(Input::from))
    })?;
    bindings.add(
        "restart",
        |session, _, (is_power, buttons): (bool, Value)| {
            let restart = Some(if is_power {
                Restart::Power
            } else {
                Restart::Reset
            });
            session.player.line_up([Input {
                restart,
                pads: arguments::pads(&buttons, &Value::Nil)?,
            }])
        },
    )?;
    bindings.add("begin_movie", begin_movie)?;
    bindings.add("movie_frame", |session, _, index: usize| {
        session
            .player
            .line_up(session.player.movie.get(index).copied())
    })?;
    bindings.add("go", go)?;
    bindings.add("watch", watch)?;
    bindings.add("unwatch", |session, _, number: u32| {
        let player = &mut session.player;
        if let Some(index) = player.numbers.iter().position(|&known| known == number) {
            player.numbers.remove(index);
            player.watchpoints.remove(index);
        }
        Ok(Value::Nil)
    })?;
    bindings.add("is_observed", |session, _, ()| {
        Ok(!session.player.watchpoints.is_empty() || session.player.work.is_some())
    })?;
    bindings.add("begin_work", |session, _, ()| {
        if session.player.work.is_some() {
            return Err(Error::input("work is already being measured"));
        }
        session.player.work = Some((WorkMeter::new(session.console()), Vec::new()));
        Ok(Value::Nil)
    })?;
    bindings.add("end_work", |session, lua, ()| {
        let frames = session
            .player
            .work
            .take()
            .map_or(Vec::new(), |(_, frames)| frames);
        let table = |work: &Workload| {
            record(
                lua,
                [
                    ("frame", work.frame.0.into()),
                    ("cycles", work.cycles.0 as i64),
                ],
                [("is_lag", work.is_lag)],
            )
        };
        frames.iter().map(table).collect::<Result<Vec<_>>>()
    })?;
    bindings.add("frame", |session, _, ()| Ok(session.console().frame().0))
}

impl Player {
    pub(super) fn line_up(&mut self, inputs: impl IntoIterator<Item = Input>) -> Result<Value> {
        self.queue.clear();
        self.queue.extend(inputs);
        self.is_in_a_frame = false;
        Ok(Value::Nil)
    }

    pub(super) fn add(&mut self, watchpoint: Watchpoint) -> u32 {
        self.last_number += 1;
        self.watchpoints.push(watchpoint);
        self.numbers.push(self.last_number);
        self.last_number
    }
}

/// Plays what is lined up. If watchpoints fire first, it gives their hits.
fn go(session: &mut Session, lua: &Lua, (): ()) -> Result<Option<Vec<Table>>> {
    let Session {
        console: Some(console),
        player,
        deadline,
        ..
    } = session
    else {
        unreachable!("a script gets `nes` only with a console");
    };
    loop {
        deadline.check()?;
        if !player.is_in_a_frame {
            let Some(input) = player.queue.pop_front() else {
                return Ok(None);
            };
            if console.frame().0 == MAX_FRAMES {
                return Err(Error::input(format!(
                    "the test passed the limit of {MAX_FRAMES} frames"
                )));
            }
            console.begin_frame(input).map_err(without_evidence)?;
        }
        let meter = player
            .work
            .as_mut()
            .map(|(meter, _)| meter as &mut dyn Listener);
        let (hits, progress) = console
            .watch_on(&player.watchpoints, meter)
            .map_err(without_evidence)?;
        player.is_in_a_frame = progress == Progress::Stopped;
        if let Some((meter, frames)) = player.work.as_mut().filter(|_| !player.is_in_a_frame) {
            frames.push(meter.end_frame(console.frame()));
        }
        let table = |hit: &WatchpointHit| {
            let numbers = [
                ("number", player.numbers[hit.watchpoint].into()),
                ("address", hit.address.0.into()),
                ("value", hit.value.into()),
                ("pc", hit.pc.0.into()),
            ];
            let table = record(lua, numbers, [])?;
            table
                .set("routine", routine_name(hit.site, None, console.symbols()))
                .map_err(from_lua)?;
            Ok(table)
        };
        if !hits.is_empty() {
            return hits.iter().map(table).collect::<Result<_>>().map(Some);
        }
    }
}

/// The test's failure gathers its own.
fn without_evidence(failure: Failure) -> Error {
    Error::input(failure.message())
}

/// Gives its length.
fn begin_movie(session: &mut Session, _: &Lua, path: Value) -> Result<usize> {
    let path = session
        .script
        .folder()
        .join(arguments::text(&path, "the path")?);
    session.settings.claims().read([&path]);
    let mut warnings = Vec::new();
    let movie = session.game.open_movie(&path, &mut warnings)?;
    for warning in warnings {
        session.print(format!("warning: {warning}").as_bytes());
    }
    let console = session.console.insert(session.game.power_on(Some(&movie))?);
    console
        .make_due_edits(|_, _| {})
        .map_err(without_evidence)?;
    session.player.movie = movie.frames().collect();
    Ok(session.player.movie.len())
}

/// Gives the watchpoint's number.
fn watch(
    session: &mut Session,
    _: &Lua,
    (trigger, place, count): (String, Value, Value),
) -> Result<u32> {
    let (start, _) = arguments::place(&place, session.console().symbols())?;
    let start = place::not_a_mirror(start)?;
    let most = arguments::bytes_from(start);
    let count = arguments::optional(&count, |count| {
        arguments::whole(count, "the count", 1..=most)
    })?;
    let trigger = match &*trigger {
        "write" => Trigger::Write,
        "read" => Trigger::Read,
        _ => Trigger::Execute,
    };
    Ok(session
        .player
        .add(Watchpoint::new(trigger, start, count.unwrap_or(1) as usize)))
}
