//! The native functions that read and write the CPU's memory.

use mlua::{Lua, Value};

use super::{
    arguments,
    session::{Bindings, Session},
};
use crate::{
    analyses::history::Reading,
    error::{Error, Result},
    formats::{
        movie::edit::Edit,
        place::{self, Bank, Place},
    },
    machines::{
        console::Console,
        memory::{Memory, place_of},
        watch::{Form, Variable},
    },
    memory_map::PRG_START,
};

const MOST_READINGS: usize = 16;

/// The places in RAM that a test has read, for its failure to explain.
#[derive(Default)]
pub(super) struct Readings {
    /// With the latest last.
    pub(super) latest: Vec<Reading>,
    pub(super) has_dropped_some: bool,
}

pub(super) fn add_to(bindings: &Bindings) -> mlua::Result<()> {
    bindings.add("symbol", |session, _, name: Value| {
        let (console, name) = (session.console(), arguments::text(&name, "the name")?);
        match place_of(&*name, console.symbols()) {
            Ok(
                place @ Place {
                    bank: Bank::Floating(_),
                    ..
                },
            ) => Ok(console.locate(place)?.address.0.into()),
            _ => console.symbols().value(&name),
        }
    })?;
    bindings.add(
        "peek",
        |session, _, (place, size, is_signed): (Value, u16, bool)| {
            let (place, name) = arguments::place(&place, session.console().symbols())?;
            let (form, bytes) = (
                Form { size, is_signed },
                read(session.console(), place, size.into())?,
            );
            let variable = Variable {
                name: name.into(),
                place,
                form,
            };
            session.console().watch_too(&variable);
            session.readings.add(variable, 1);
            Ok(form.value(bytes.into_iter()))
        },
    )?;
    bindings.add("poke", poke)?;
    bindings.add("read", |session, _, (place, count): (Value, Value)| {
        let (start, name) = arguments::place(&place, session.console().symbols())?;
        let count = arguments::whole(&count, "the count", 0..=arguments::bytes_from(start))?;
        let bytes = read(session.console(), start, count as usize)?;
        session
            .readings
            .add(Variable::byte(&name, start), count as u16);
        Ok(bytes)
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
    bindings.add(
        "write_mapper",
        |session, _, (place, value): (Value, Value)| {
            let (place, _) = arguments::place(&place, session.console().symbols())?;
            let value = arguments::byte(&value, "the value")?;
            session
                .console()
                .write_mapper(place.address, value)
                .map(|()| Value::Nil)
        },
    )
}

impl Readings {
    fn add(&mut self, variable: Variable, count: u16) {
        if count == 0 || variable.place.address >= PRG_START {
            return;
        }
        let key = |variable: &Variable, count| (variable.place, variable.form, count);
        self.latest
            .retain(|known| key(&known.variable, known.count) != key(&variable, count));
        if self.latest.len() == MOST_READINGS {
            self.latest.remove(0);
            self.has_dropped_some = true;
        }
        self.latest.push(Reading { variable, count });
    }
}

fn poke(
    session: &mut Session,
    _: &Lua,
    (place, size, value): (Value, usize, Value),
) -> Result<Value> {
    let console = session.console();
    let (start, name) = arguments::place(&place, console.symbols())?;
    let values = 1_i64 << (8 * size);
    let value = arguments::whole(
        &value,
        &format!("a value for `{name}`"),
        -values / 2..=values - 1,
    )?;
    write(console, start, &value.to_le_bytes()[..size])
}

fn read(console: &Console, start: Place, count: usize) -> Result<Vec<u8>> {
    if let Bank::Near(_) = start.bank {
        console.locate(start)?;
    }
    let byte = |offset| {
        Ok(console
            .view()
            .byte_at(place::in_memory(start + offset as u16)?))
    };
    (0..count).map(byte).collect()
}

fn write(console: &mut Console, start: Place, bytes: &[u8]) -> Result<Value> {
    for (offset, &byte) in (0..=u16::MAX).zip(bytes) {
        let address = place::in_memory(start + offset)?.address;
        console
            .make_edit(Edit::Poke(address, byte))
            .map_err(|cause| {
                let has_a_mapper = address >= PRG_START && console.rom().header().mapper() != 0;
                let hint = if has_a_mapper {
                    "; to switch a bank, use nes:write_mapper"
                } else {
                    ""
                };
                Error::input(format!(
                    "cannot write to {}: it {cause}{hint}",
                    console.symbols().describe(address)
                ))
            })?;
    }
    Ok(Value::Nil)
}
