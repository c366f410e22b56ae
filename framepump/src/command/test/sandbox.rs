//! A Lua state that can reach its console and nothing else.

use std::{
    cell::RefCell,
    path::{Component, Path, PathBuf},
    rc::Rc,
    sync::LazyLock,
    time::Duration,
};

use mlua::{
    Function, HookTriggers, Lua, LuaOptions, StdLib, Table, Value, VmState, chunk::ChunkMode,
};

use super::{
    arguments, calls, chips,
    fault::{self, Fault, MOST_LUA_MIB},
    hunts, memory, play, screen,
    session::{Bindings, Declaration, Session},
    snapshots, windows,
};
use crate::{
    command::{claims::identity, game::LONGEST_TIME},
    error::{Error, Result},
    files::quote,
    machines::console::Console,
    spelling::did_you_mean,
};

const API: &str = include_str!("api.lua");
const EXPECT: &str = include_str!("expect.lua");
/// The files from which `init` takes the annotations.
pub(in crate::command) const ANNOTATED: [&str; 3] = [include_str!("types.lua"), API, EXPECT];
const INSTRUCTIONS_BETWEEN_CHECKS: u32 = 10_000;

/// The two files, compiled once for all tests.
static LIBRARY: LazyLock<[Vec<u8>; 2]> = LazyLock::new(|| {
    [API, EXPECT].map(|text| {
        let lua = Lua::new();
        let chunk = lua.load(text).set_name("=framepump").into_function();
        chunk.expect("framepump's own Lua compiles").dump(false)
    })
});

pub(super) struct Sandbox {
    lua: Lua,
    /// Taken before the script can replace it.
    xpcall: Function,
    nes: Table,
    /// It tells `api.lua` that the script has been loaded.
    begin_test: Function,
    pub(super) session: Rc<RefCell<Session>>,
}

impl Sandbox {
    /// With a `test`, the script's other declarations are passed over.
    pub(super) fn new(session: Session, test: Option<&Declaration>) -> mlua::Result<Self> {
        let libraries =
            StdLib::COROUTINE | StdLib::MATH | StdLib::STRING | StdLib::TABLE | StdLib::UTF8;
        let lua = Lua::new_with(libraries, LuaOptions::default())?;
        lua.set_memory_limit(MOST_LUA_MIB << 20)?;
        let deadline = session.deadline.clone();
        let triggers = HookTriggers::new().every_nth_instruction(INSTRUCTIONS_BETWEEN_CHECKS);
        lua.set_global_hook(triggers, move |_, _| {
            deadline.check().map_err(mlua::Error::runtime)?;
            Ok(VmState::Continue)
        })?;
        let math: Table = lua.globals().get("math")?;
        let seed = session.game.seed.unwrap_or(0).cast_signed();
        math.get::<Function>("randomseed")?.call::<()>(seed)?;

        let session = Rc::new(RefCell::new(session));
        let bindings = Bindings {
            lua: &lua,
            table: lua.create_table()?,
            session: &session,
        };
        add_to(&bindings)?;
        play::add_to(&bindings)?;
        snapshots::add_to(&bindings)?;
        calls::add_to(&bindings)?;
        memory::add_to(&bindings)?;
        chips::add_to(&bindings)?;
        screen::add_to(&bindings)?;
        windows::add_to(&bindings)?;
        hunts::add_to(&bindings)?;
        let [api, expect] = LIBRARY
            .each_ref()
            .map(|bytecode| lua.load(bytecode).set_mode(ChunkMode::Binary));
        let wanted = test
            .map(|test| lua.create_string(&test.raw_name))
            .transpose()?;
        let (nes, begin_test) = api.call((bindings.table, wanted))?;
        expect.exec()?;
        let xpcall = lua.globals().get("xpcall")?;
        Ok(Self {
            lua,
            xpcall,
            nes,
            begin_test,
            session,
        })
    }

    pub(super) fn compile(&self, path: &Path, text: &[u8]) -> Result<Vec<u8>, Fault> {
        Ok(fault::compile(&self.lua, path, text)?.dump(false))
    }

    /// Runs the script itself, which declares its tests.
    pub(super) fn load(&self, bytecode: &[u8]) -> Result<(), Fault> {
        let chunk = self
            .lua
            .load(bytecode)
            .set_mode(ChunkMode::Binary)
            .into_function()?;
        fault::call(&self.lua, &self.xpcall, chunk, Value::Nil)
    }

    /// Runs a script that declares no tests, and finds the console in the global `nes`. If it
    /// returns a function, that is called with the console.
    pub(super) fn run_as_setup(
        &self,
        path: &Path,
        text: &[u8],
        console: Console,
    ) -> Result<(), Fault> {
        const RUN: &str = "local script = ...
            return function(console)
              nes = console
              test = function() error('a setup declares no tests: it uses `nes` at once', 2) end
              local action = script(console)
              if type(action) == 'function' then action(console) end
            end";
        self.session.borrow_mut().console = Some(console);
        let script = fault::compile(&self.lua, path, text)?;
        let run = self.lua.load(RUN).set_name("=framepump").call(script)?;
        fault::call(&self.lua, &self.xpcall, run, Value::Table(self.nes.clone()))
    }

    /// Runs the test that it was made for.
    pub(super) fn run(&self, console: Console) -> Result<(), Fault> {
        self.session.borrow_mut().console = Some(console);
        let declared = self.session.borrow_mut().declared.pop();
        let (_, body) = declared.ok_or(Fault::new(
            "the script did not declare this test when it was loaded again",
        ))?;
        self.begin_test.call::<()>(())?;
        fault::call(
            &self.lua,
            &self.xpcall,
            body,
            Value::Table(self.nes.clone()),
        )
    }
}

fn add_to(bindings: &Bindings) -> mlua::Result<()> {
    bindings.add("declare", declare)?;
    bindings.add("module", |session, lua, name: Value| {
        let path = module_path(session, &arguments::text(&name, "the module's name")?)?;
        let chunk = fault::compile(lua, &path, &fault::read_script(&path)?);
        chunk.map_err(|fault| Error::input(fault.to_string()))
    })?;
    bindings.add("has_loaded", |session, _, name: Value| {
        let path = module_path(session, &arguments::text(&name, "the module's name")?)?;
        session.modules.push(identity(&path));
        Ok(Value::Nil)
    })?;
    bindings.add("print", |session, _, line: mlua::LuaString| {
        session.print(&line.as_bytes());
        Ok(Value::Nil)
    })?;
    bindings.add("parameters", |_, _, function: Function| {
        Ok(function.info().num_params)
    })?;
    bindings.add(
        "no_field",
        |_, _, (owner, name, fields): (String, Value, Table)| -> Result<Value> {
            let name = arguments::text(&name, &format!("a field of `{owner}`"))?;
            let known = Vec::from_iter(
                fields
                    .pairs::<String, Value>()
                    .flatten()
                    .map(|field| field.0),
            );
            let hint = did_you_mean(&name, known.iter().map(String::as_str));
            Err(Error::input(format!(
                "`{owner}` has no {}{hint}",
                quote(&name)
            )))
        },
    )
}

fn declare(
    session: &mut Session,
    _: &Lua,
    (name, options, body): (Value, Value, Function),
) -> Result<Value> {
    let raw_name = name
        .as_string()
        .map_or(Vec::new(), |name| name.as_bytes().to_vec());
    let name = arguments::text(&name, "a test's name")?;
    if session.console.is_some() {
        return Err(Error::input("a test cannot declare another"));
    } else if !session.names.insert(name.clone()) {
        return Err(Error::input(format!(
            "there is already a test named {}",
            quote(&name)
        )));
    }
    let [region, seed, battery_seed, save, timeout] = arguments::fields(
        &options,
        "the options",
        ["region", "seed", "battery_seed", "save", "timeout"],
    )?;
    if !save.is_nil() && !battery_seed.is_nil() {
        return Err(Error::input(
            "a test takes `save` or `battery_seed`, not both",
        ));
    }
    let read_seed = |seed: &Value| Ok(arguments::whole(seed, "the seed", 0..=i64::MAX)? as u64);
    let seconds = arguments::optional(&timeout, |timeout| {
        arguments::positive(timeout, "the timeout")
    })?;
    let declaration = Declaration {
        name,
        region: arguments::optional(&region, |region| {
            arguments::text(region, "the region")?.parse()
        })?,
        raw_name,
        seed: arguments::optional(&seed, read_seed)?,
        battery_seed: arguments::optional(&battery_seed, read_seed)?,
        save: arguments::optional(&save, |path| {
            Ok(session
                .script
                .folder()
                .join(arguments::text(path, "the save's path")?))
        })?,
        timeout: seconds
            .map(|seconds| Duration::from_secs_f64(seconds.min(LONGEST_TIME.as_secs_f64()))),
    };
    session.declared.push((declaration, body));
    Ok(Value::Nil)
}

/// `a.b` is `a/b.lua`, in the nearest folder that has it.
fn module_path(session: &Session, name: &str) -> Result<PathBuf> {
    let relative = PathBuf::from(name.replace('.', "/") + ".lua");
    if !relative
        .components()
        .all(|part| matches!(part, Component::Normal(_)))
    {
        let name = quote(name);
        return Err(Error::input(format!(
            "cannot require {name}: a module lies in the script's folder or below, or in a folder above it up to the one that was named"
        )));
    }
    let mut paths = session
        .script
        .module_folders()
        .map(|folder| folder.join(&relative));
    Ok(paths
        .find(|path| path.is_file())
        .unwrap_or_else(|| session.script.folder().join(&relative)))
}
