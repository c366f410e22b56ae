//! One run of a script: its console, and all that the native functions share.

use std::{
    cell::RefCell,
    collections::{HashMap, HashSet},
    path::PathBuf,
    rc::Rc,
    sync::Arc,
    time::Duration,
};

use mlua::{FromLuaMulti, Function, IntoLua, Lua, Table, Value};

use super::{
    Settings, deadline::Deadline, discovery::ScriptFile, memory::Readings, play::Player,
    windows::Scene,
};
use crate::{
    analyses::game::Game,
    error::{Error, Result},
    machines::console::Console,
    units::Region,
};

const MOST_PRINTED_MIB: usize = 1;

pub(super) struct Session {
    pub(super) settings: Arc<Settings>,
    /// With the test's own options.
    pub(super) game: Game,
    pub(super) script: ScriptFile,
    pub(super) deadline: Deadline,
    /// There is none until the test's body begins.
    pub(super) console: Option<Console>,
    pub(super) player: Player,
    pub(super) declared: Vec<(Declaration, Function)>,
    pub(super) names: HashSet<String>,
    /// The files that it has required.
    pub(super) modules: Vec<PathBuf>,
    pub(super) printed: String,
    /// Pictures that the test wrote.
    pub(super) files: Vec<PathBuf>,
    /// The name that each screenshot was given, and the path that it got.
    pub(super) screenshots: HashMap<String, PathBuf>,
    pub(super) has_lost_a_file: bool,
    /// Each snapshot holds a clone, so that they can be counted.
    pub(super) snapshots: Rc<()>,
    pub(super) readings: Readings,
    pub(super) scene: Option<Scene>,
}

/// A call of `test`.
#[derive(Clone)]
pub(super) struct Declaration {
    pub(super) name: String,
    /// The same as Lua has it, which need not be UTF-8.
    pub(super) raw_name: Vec<u8>,
    pub(super) region: Option<Region>,
    pub(super) seed: Option<u64>,
    pub(super) battery_seed: Option<u64>,
    pub(super) save: Option<PathBuf>,
    pub(super) timeout: Option<Duration>,
}

/// The table of functions that `api.lua` is built on.
pub(super) struct Bindings<'a> {
    pub(super) lua: &'a Lua,
    pub(super) table: Table,
    pub(super) session: &'a Rc<RefCell<Session>>,
}

impl Session {
    pub(super) fn new(
        settings: &Arc<Settings>,
        game: Game,
        script: &ScriptFile,
        deadline: Deadline,
    ) -> Self {
        Self {
            settings: Arc::clone(settings),
            game,
            script: script.clone(),
            deadline,
            console: None,
            player: Player::default(),
            declared: Vec::new(),
            names: HashSet::new(),
            modules: Vec::new(),
            printed: String::new(),
            files: Vec::new(),
            screenshots: HashMap::new(),
            has_lost_a_file: false,
            snapshots: Rc::default(),
            readings: Readings::default(),
            scene: None,
        }
    }

    pub(super) fn console(&mut self) -> &mut Console {
        self.console
            .as_mut()
            .expect("a script gets `nes` only with a console")
    }

    /// Adds a line to what is shown under the test's name.
    pub(super) fn print(&mut self, line: &[u8]) {
        let limit = MOST_PRINTED_MIB << 20;
        let Some(room) = limit.checked_sub(self.printed.len()) else {
            return;
        };
        self.printed += &String::from_utf8_lossy(&line[..line.len().min(room)]);
        self.printed.push('\n');
        if self.printed.len() > limit {
            self.printed += &format!("[cut here: a test may print {MOST_PRINTED_MIB} MiB]\n");
        }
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

/// A table with these fields.
pub(super) fn record<'a>(
    lua: &Lua,
    numbers: impl IntoIterator<Item = (&'a str, i64)>,
    truths: impl IntoIterator<Item = (&'a str, bool)>,
) -> Result<Table> {
    let numbers = numbers
        .into_iter()
        .map(|(name, number)| (name, Value::Integer(number)));
    let truths = truths
        .into_iter()
        .map(|(name, truth)| (name, Value::Boolean(truth)));
    lua.create_table_from(numbers.chain(truths))
        .map_err(from_lua)
}
