//! The native functions that send the CPU to a routine.

use std::iter;

use mlua::{Lua, Table, Value};

use super::{
    arguments,
    session::{Bindings, Session, record},
};
use crate::{
    error::Result,
    machines::{
        bare_cpu::{Registers, Returned},
        console::edits::LONGEST_CALL,
        memory::Memory,
    },
};

pub(super) fn add_to(bindings: &Bindings) -> mlua::Result<()> {
    bindings.table.set("LONGEST_CALL", LONGEST_CALL.0)?;
    bindings.add("jump", |session, _, target: Value| {
        let (target, _) = arguments::place(&target, session.console().symbols())?;
        session.console().jump_to(target).map(|()| Value::Nil)
    })?;
    bindings.add("keeps", |_, _, options: Value| {
        let [keep] = arguments::fields(&options, "the options", ["keep"])?;
        Ok(arguments::optional(&keep, |keep| arguments::truth(keep, "`keep`"))?.unwrap_or(false))
    })?;
    bindings.add(
        "call",
        |session, lua, (routine, registers): (Value, Value)| {
            session.deadline.check()?;
            let (routine, _) = arguments::place(&routine, session.console().symbols())?;
            returned(
                lua,
                session
                    .console()
                    .call_at(routine, read_registers(&registers)?)?,
            )
        },
    )?;
    bindings.add("begin_call", begin_call)?;
    bindings.add("finish_call", |session, lua, ()| {
        let call = session.player.call.take().expect("a call has begun");
        returned(lua, session.console().finish_call(call))
    })
}

/// Lines up the frames that it may take, and gives the number of a watchpoint on its return.
fn begin_call(session: &mut Session, _: &Lua, (routine, registers): (Value, Value)) -> Result<u32> {
    let console = session.console();
    let (routine, _) = arguments::place(&routine, console.symbols())?;
    let (call, pads) = (
        console.begin_call(routine, read_registers(&registers)?)?,
        console.held_pads(),
    );
    session.player.call = Some(call);
    session
        .player
        .line_up(iter::repeat_n(pads.into(), LONGEST_CALL.0 as usize))?;
    Ok(session.player.add(call.returned()))
}

fn read_registers(registers: &Value) -> Result<Registers> {
    let [a, x, y, carry] = arguments::fields(registers, "the registers", ["a", "x", "y", "carry"])?;
    let byte = |value, name| arguments::optional(value, |value| arguments::byte(value, name));
    Ok(Registers {
        a: byte(&a, "a")?.unwrap_or(0),
        x: byte(&x, "x")?.unwrap_or(0),
        y: byte(&y, "y")?.unwrap_or(0),
        carry: arguments::optional(&carry, |carry| arguments::truth(carry, "carry"))?
            .unwrap_or(false),
    })
}

fn returned(lua: &Lua, returned: Returned) -> Result<Table> {
    let Registers { a, x, y, carry } = returned.registers;
    let numbers = [
        ("a", a.into()),
        ("x", x.into()),
        ("y", y.into()),
        ("cycles", returned.cycles.0 as i64),
    ];
    record(lua, numbers, [("carry", carry)])
}
