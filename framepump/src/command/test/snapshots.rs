//! The native functions that keep a console and go back to it.

use std::rc::Rc;

use mlua::{Lua, UserData, Value};

use super::{
    arguments,
    session::{Bindings, Session, from_lua},
};
use crate::{
    error::{Error, Result},
    machines::console::Console,
};

const MOST_SNAPSHOTS: usize = 256;

struct Snapshot {
    console: Console,
    _counted: Rc<()>,
}

impl UserData for Snapshot {}

pub(super) fn add_to(bindings: &Bindings) -> mlua::Result<()> {
    bindings.add("snapshot", snapshot)?;
    bindings.add("restore", |session, _, snapshot: Value| {
        session.console = Some(saved_console(&snapshot)?);
        Ok(Value::Nil)
    })
}

pub(super) fn saved_console(snapshot: &Value) -> Result<Console> {
    let saved = snapshot
        .as_userdata()
        .and_then(|data| data.borrow::<Snapshot>().ok());
    let wrong = || arguments::wrong(snapshot, "the snapshot", "from nes:snapshot()");
    Ok(saved.ok_or_else(wrong)?.console.clone())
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
