//! The native functions that run the console and reach its memory.

use std::{iter, rc::Rc};

use mlua::{Lua, UserData, Value};

use super::{
    arguments,
    session::{Bindings, Session, from_lua},
};
use crate::{
    error::{Error, Result},
    formats::{
        movie::{Input, Restart},
        place,
        script::Script,
    },
    machines::{bare_cpu::Registers, console::Console, memory::Memory},
    units::Address,
};

const MOST_SNAPSHOTS: usize = 256;
const ADDRESSES: i64 = 1 << 16;

struct Snapshot {
    console: Console,
    _counted: Rc<()>,
}

impl UserData for Snapshot {}

pub(super) fn add_to(bindings: &Bindings) -> mlua::Result<()> {
    bindings.add("frames", |_, _, frames: Value| {
        Ok(arguments::frames(&frames)?.0)
    })?;
    bindings.add(
        "run",
        |session, _, (frames, first, second): (Value, Value, Value)| {
            let frames = arguments::frames(&frames)?.0 as usize;
            let pads = [arguments::buttons(&first)?, arguments::buttons(&second)?];
            let input = Input {
                pads,
                restart: None,
            };
            session
                .play(iter::repeat_n(input, frames))
                .map(|()| Value::Nil)
        },
    )?;
    bindings.add("play", |session, _, steps: Value| {
        let script = Script::from_text("steps", &arguments::text(&steps, "the steps")?)?;
        session
            .play(script.inputs().map(Input::from))
            .map(|()| Value::Nil)
    })?;
    bindings.add("begin_movie", begin_movie)?;
    bindings.add("play_movie_frame", |session, _, index: usize| {
        session
            .play(session.movie.get(index).copied())
            .map(|()| Value::Nil)
    })?;
    bindings.add("reset", |session, _, ()| {
        let restart = Some(Restart::Reset);
        session
            .play([Input {
                restart,
                ..Input::default()
            }])
            .map(|()| Value::Nil)
    })?;
    bindings.add("frame", |session, _, ()| Ok(session.console().frame().0))?;
    bindings.add("region", |session, _, ()| {
        Ok(session.console().region().to_string().to_lowercase())
    })?;
    bindings.add("symbol", |session, _, name: Value| {
        session
            .console()
            .symbols()
            .value(&arguments::text(&name, "the name")?)
    })?;
    bindings.add("peek", peek)?;
    bindings.add("poke", poke)?;
    bindings.add("read", |session, _, (place, count): (Value, Value)| {
        let (start, _) = arguments::place(&place, session.console().symbols())?;
        let count = arguments::whole(&count, "the count", 0..=ADDRESSES - i64::from(start.0))?;
        read(session.console(), start, count as usize)
    })?;
    bindings.add("write", |session, _, (place, bytes): (Value, Value)| {
        let (start, _) = arguments::place(&place, session.console().symbols())?;
        let bytes = arguments::table(&bytes, "the bytes")?
            .sequence_values::<Value>()
            .flatten();
        let bytes: Result<Vec<_>> = bytes
            .map(|byte| arguments::byte(&byte, "each byte"))
            .collect();
        write(session.console(), start, &bytes?)
    })?;
    bindings.add("snapshot", snapshot)?;
    bindings.add("restore", |session, _, snapshot: Value| {
        let saved = snapshot
            .as_userdata()
            .and_then(|data| data.borrow::<Snapshot>().ok());
        let wrong = || arguments::wrong(&snapshot, "the snapshot", "from nes:snapshot()");
        session.console = Some(saved.ok_or_else(wrong)?.console.clone());
        Ok(Value::Nil)
    })?;
    bindings.add("call", call)
}

/// Gives its length.
fn begin_movie(session: &mut Session, _: &Lua, path: Value) -> Result<usize> {
    let path = session.folder().join(arguments::text(&path, "the path")?);
    let mut warnings = Vec::new();
    let movie = session.game.open_movie(&path, &mut warnings)?;
    session.printed.extend(
        warnings
            .iter()
            .map(|warning| format!("warning: {warning}\n")),
    );
    session.console = Some(session.game.power_on(Some(&movie))?);
    session.movie = movie.frames().collect();
    Ok(session.movie.len())
}

fn peek(session: &mut Session, _: &Lua, (place, size): (Value, usize)) -> Result<u16> {
    let console = session.console();
    let (address, name) = arguments::place(&place, console.symbols())?;
    let bytes = read(console, address, size)?;
    console.watch_too(&name, address);
    if size > 1 {
        console.watch_too(&format!("{name}+1"), address + 1);
    }
    Ok(bytes
        .iter()
        .rfold(0, |value, &byte| value << 8 | u16::from(byte)))
}

fn poke(
    session: &mut Session,
    _: &Lua,
    (place, size, value): (Value, usize, Value),
) -> Result<Value> {
    let console = session.console();
    let (address, name) = arguments::place(&place, console.symbols())?;
    let values = 1_i64 << (8 * size);
    let value = arguments::whole(
        &value,
        &format!("a value for `{name}`"),
        -values / 2..=values - 1,
    )?;
    write(console, address, &value.to_le_bytes()[..size])
}

fn read(console: &Console, start: Address, count: usize) -> Result<Vec<u8>> {
    let byte = |offset| {
        Ok(console
            .view()
            .peek(place::in_memory(start + offset as u16)?))
    };
    (0..count).map(byte).collect()
}

fn write(console: &mut Console, start: Address, bytes: &[u8]) -> Result<Value> {
    for (offset, &byte) in (0..=u16::MAX).zip(bytes) {
        let address = place::in_memory(start + offset)?;
        if !console.tamper().poke(address, byte) {
            let place = console.symbols().describe(address);
            return Err(Error::input(format!(
                "cannot write to {place}: it is not RAM"
            )));
        }
    }
    Ok(Value::Nil)
}

fn snapshot(session: &mut Session, lua: &Lua, (): ()) -> Result<Snapshot> {
    // Lua does not know how large they are, and would leave the dead ones for a long time.
    let is_full = |session: &Session| Rc::strong_count(&session.snapshots) > MOST_SNAPSHOTS;
    if is_full(session) {
        lua.gc_collect().map_err(from_lua)?;
    }
    if is_full(session) {
        return Err(Error::input(format!(
            "a test may keep {MOST_SNAPSHOTS} snapshots at once"
        )));
    }
    Ok(Snapshot {
        console: session.console().clone(),
        _counted: Rc::clone(&session.snapshots),
    })
}

fn call(
    session: &mut Session,
    lua: &Lua,
    (routine, registers): (Value, Value),
) -> Result<mlua::Table> {
    session.deadline.check()?;
    let console = session.console();
    let (routine, name) = arguments::place(&routine, console.symbols())?;
    let [a, x, y, carry] =
        arguments::fields(&registers, "the registers", ["a", "x", "y", "carry"])?;
    let byte = |value, name| {
        Ok::<_, Error>(
            arguments::optional(value, |value| arguments::byte(value, name))?.unwrap_or(0),
        )
    };
    let registers = Registers {
        a: byte(&a, "a")?,
        x: byte(&x, "x")?,
        y: byte(&y, "y")?,
        carry: match carry {
            Value::Nil => false,
            Value::Boolean(carry) => carry,
            _ => return Err(arguments::wrong(&carry, "carry", "true or false")),
        },
    };
    let returned = console
        .tamper()
        .call(routine, registers)
        .map_err(|(cause, at)| {
            Error::input(format!(
                "`{name}` {cause}, at {}",
                console.symbols().describe(at)
            ))
        })?;
    let Registers { a, x, y, carry } = returned.registers;
    let numbers = [
        ("a", a.into()),
        ("x", x.into()),
        ("y", y.into()),
        ("cycles", returned.cycles.0),
    ];
    let table = lua.create_table_from(numbers).map_err(from_lua)?;
    table.set("carry", carry).map_err(from_lua)?;
    Ok(table)
}
