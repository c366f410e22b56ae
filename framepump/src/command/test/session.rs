//! One run of a script: its console, and all that the native functions share.

use std::{
    cell::RefCell,
    path::{Path, PathBuf},
    rc::Rc,
    time::{Duration, Instant},
};

use mlua::{FromLuaMulti, Function, IntoLua, Lua, Table, Value};

use super::Settings;
use crate::{
    analyses::game::Game,
    error::{Error, Result},
    formats::{movie::Input, script::MAX_FRAMES},
    machines::console::Console,
    units::Region,
};

pub(super) struct Session {
    pub(super) settings: Settings,
    /// With the test's own region and seed.
    pub(super) game: Game,
    pub(super) script: PathBuf,
    /// There is none until the test's body begins.
    pub(super) console: Option<Console>,
    /// The movie that is being played.
    pub(super) movie: Vec<Input>,
    pub(super) declared: Vec<(Declaration, Function)>,
    pub(super) printed: String,
    /// Pictures that the test wrote.
    pub(super) files: Vec<PathBuf>,
    /// Each snapshot holds a clone, so that they can be counted.
    pub(super) snapshots: Rc<()>,
    pub(super) deadline: Deadline,
}

/// A call of `test`.
#[derive(Clone)]
pub(super) struct Declaration {
    pub(super) name: String,
    pub(super) region: Option<Region>,
    pub(super) seed: Option<u64>,
    pub(super) timeout: Option<Duration>,
}

#[derive(Clone, Copy)]
pub(super) struct Deadline {
    pub(super) start: Instant,
    pub(super) allowed: Duration,
}

/// The table of functions that `api.lua` is built on.
pub(super) struct Bindings<'a> {
    pub(super) lua: &'a Lua,
    pub(super) table: Table,
    pub(super) session: &'a Rc<RefCell<Session>>,
}

impl Session {
    pub(super) fn console(&mut self) -> &mut Console {
        self.console
            .as_mut()
            .expect("a script gets `nes` only with a console")
    }

    pub(super) fn play(&mut self, inputs: impl IntoIterator<Item = Input>) -> Result<()> {
        for input in inputs {
            self.deadline.check()?;
            if self.console().frame().0 == MAX_FRAMES {
                return Err(Error::input(format!(
                    "the test passed the limit of {MAX_FRAMES} frames"
                )));
            }
            self.console()
                .play(input)
                .map_err(|jam| Error::input(jam.message()))?;
        }
        Ok(())
    }

    pub(super) fn folder(&self) -> &Path {
        self.script.parent().unwrap_or(Path::new(""))
    }
}

impl Deadline {
    pub(super) fn check(self) -> Result<()> {
        if self.start.elapsed() > self.allowed {
            return Err(Error::input(Self::message(self.allowed)));
        }
        Ok(())
    }

    pub(super) fn message(allowed: Duration) -> String {
        format!(
            "timed out after {} s; --timeout, or the test's own `timeout`, sets that",
            allowed.as_secs_f64()
        )
    }
}

impl Bindings<'_> {
    /// Adds a function that returns true and its result, or false and the cause.
    pub(super) fn add<A: FromLuaMulti, R: IntoLua>(
        &self,
        name: &str,
        function: impl Fn(&mut Session, &Lua, A) -> Result<R> + 'static,
    ) -> mlua::Result<()> {
        let session = Rc::clone(self.session);
        let function = self.lua.create_function(move |lua, arguments| {
            // A `__gc` or `__tostring` of the script's can call in while a call is under way.
            let mut session = session.try_borrow_mut().map_err(mlua::Error::external)?;
            Ok(match function(&mut session, lua, arguments) {
                Ok(result) => (true, result.into_lua(lua)?),
                Err(cause) => (false, Value::String(lua.create_string(cause.to_string())?)),
            })
        })?;
        self.table.set(name, function)
    }
}

/// For what Lua fails at by itself, such as finding memory for a table.
pub(super) fn from_lua(error: mlua::Error) -> Error {
    Error::input(error.to_string())
}
