//! A Lua state that can reach its console and nothing else.

use std::{
    cell::RefCell,
    path::{Component, Path, PathBuf},
    rc::Rc,
    time::Duration,
};

use mlua::{Function, HookTriggers, Lua, LuaOptions, StdLib, Table, Value, VmState};

use super::{
    arguments, console,
    fault::{self, Fault},
    screen,
    session::{Bindings, Declaration, Session},
    windows,
};
use crate::{
    command::game::LONGEST_TIME,
    error::{Error, Result},
    files::quote,
    spelling::did_you_mean,
};

pub(in crate::command) const API: &str = include_str!("api.lua");
const MEMORY_LIMIT: usize = 256 << 20;
const INSTRUCTIONS_BETWEEN_CHECKS: u32 = 10_000;
const MOST_PRINTED_BYTES: usize = 1 << 20;

pub(super) struct Sandbox {
    lua: Lua,
    /// Taken before the script can replace it.
    xpcall: Function,
    nes: Table,
    pub(super) session: Rc<RefCell<Session>>,
}

impl Sandbox {
    pub(super) fn new(session: Session) -> mlua::Result<Self> {
        let libraries =
            StdLib::COROUTINE | StdLib::MATH | StdLib::STRING | StdLib::TABLE | StdLib::UTF8;
        let lua = Lua::new_with(libraries, LuaOptions::default())?;
        lua.set_memory_limit(MEMORY_LIMIT)?;
        let deadline = session.deadline;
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
        console::add_to(&bindings)?;
        screen::add_to(&bindings)?;
        windows::add_to(&bindings)?;
        let nes = lua.load(API).set_name("=framepump").call(bindings.table)?;
        let xpcall = lua.globals().get("xpcall")?;
        Ok(Self {
            lua,
            xpcall,
            nes,
            session,
        })
    }

    /// Runs the script itself, which declares its tests.
    pub(super) fn load(&self, path: &Path, text: &str) -> Result<(), Fault> {
        let chunk = fault::compile(&self.lua, path, text)?;
        fault::call(&self.lua, &self.xpcall, chunk, Value::Nil)
    }

    pub(super) fn run(&self, body: Function) -> Result<(), Fault> {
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
        let path = module_path(
            session.folder(),
            &arguments::text(&name, "the module's name")?,
        )?;
        let chunk = fault::compile(lua, &path, &fault::read_script(&path)?);
        chunk.map_err(|fault| Error::input(fault.to_string()))
    })?;
    bindings.add("print", |session, _, line: Value| {
        if session.printed.len() < MOST_PRINTED_BYTES {
            session.printed += &(arguments::text(&line, "the line")? + "\n");
        }
        Ok(Value::Nil)
    })?;
    bindings.add(
        "no_field",
        |_, _, (name, nes): (Value, Table)| -> Result<Value> {
            let name = arguments::text(&name, "a field of `nes`")?;
            let known: Vec<_> = nes
                .pairs::<String, Value>()
                .flatten()
                .map(|field| field.0)
                .collect();
            let hint = did_you_mean(&name, known.iter().map(String::as_str));
            Err(Error::input(format!("`nes` has no {}{hint}", quote(&name))))
        },
    )
}

fn declare(
    session: &mut Session,
    _: &Lua,
    (name, options, body): (Value, Value, Function),
) -> Result<Value> {
    let name = arguments::text(&name, "a test's name")?;
    if session.console.is_some() {
        return Err(Error::input("a test cannot declare another"));
    } else if session.declared.iter().any(|(test, _)| test.name == name) {
        return Err(Error::input(format!(
            "there is already a test named {}",
            quote(&name)
        )));
    }
    let [region, seed, timeout] =
        arguments::fields(&options, "the options", ["region", "seed", "timeout"])?;
    let seconds = arguments::optional(&timeout, |timeout| {
        arguments::positive(timeout, "the timeout")
    })?;
    let declaration = Declaration {
        name,
        region: arguments::optional(&region, |region| {
            arguments::text(region, "the region")?.parse()
        })?,
        seed: arguments::optional(&seed, |seed| {
            Ok(arguments::whole(seed, "the seed", 0..=i64::MAX)? as u64)
        })?,
        timeout: seconds
            .map(|seconds| Duration::from_secs_f64(seconds.min(LONGEST_TIME.as_secs_f64()))),
    };
    session.declared.push((declaration, body));
    Ok(Value::Nil)
}

/// `a.b` is `a/b.lua`, in the script's folder or below.
fn module_path(folder: &Path, name: &str) -> Result<PathBuf> {
    let relative = PathBuf::from(name.replace('.', "/") + ".lua");
    if !relative
        .components()
        .all(|part| matches!(part, Component::Normal(_)))
    {
        let name = quote(name);
        return Err(Error::input(format!(
            "cannot require {name}: a module lies in the script's folder or below"
        )));
    }
    Ok(folder.join(relative))
}
