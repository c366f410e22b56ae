//! Reads and calls Lua, and turns its errors into a message and lines of the script.

use std::{
    cell::RefCell,
    fmt,
    path::{Path, PathBuf},
    rc::Rc,
};

use mlua::{Function, Lua, Value, chunk::ChunkMode};

use crate::{
    error::{Error, Result},
    files,
};

pub(super) const MOST_LUA_MIB: usize = 256;
const LONGEST_MESSAGE: usize = 100_000;
const MOST_CALLERS: usize = 6;
const LONGEST_QUOTE: usize = 200;
const WITHHELD: [&str; 6] = ["io", "os", "debug", "package", "dofile", "loadfile"];

#[derive(Clone)]
pub(super) struct Fault {
    pub(super) message: String,
    /// Where it happened, and then each caller.
    pub(super) lines: Vec<(PathBuf, usize)>,
}

/// The bytes of a script, which need not be UTF-8, since Lua's strings are not.
pub(super) fn read_script(path: &Path) -> Result<Vec<u8>> {
    let mut text = files::decode(&files::read(path)?);
    if text.starts_with(b"#!") {
        text.splice(..0, *b"-- ");
    }
    Ok(text)
}

pub(super) fn compile(lua: &Lua, path: &Path, text: &[u8]) -> Result<Function, Fault> {
    let chunk = lua.load(text).set_name(format!("@{}", path.display()));
    chunk
        .set_mode(ChunkMode::Text)
        .into_function()
        .map_err(|error| {
            let message = describe(&error);
            let (line, message) = split_position(&message).unwrap_or((1, &message));
            Fault {
                message: message.to_owned(),
                lines: vec![(path.to_owned(), line)],
            }
        })
}

pub(super) fn call(
    lua: &Lua,
    xpcall: &Function,
    function: Function,
    argument: Value,
) -> Result<(), Fault> {
    let lines = Rc::new(RefCell::new(Vec::new()));
    let found = Rc::clone(&lines);
    let handler = lua.create_function(move |lua, error: Value| {
        found.replace(lines_of_scripts(lua));
        Ok(error)
    });
    let outcome =
        handler.and_then(|handler| xpcall.call::<(bool, Value)>((function, handler, argument)));
    let mut message = match outcome {
        Ok((true, _)) => return Ok(()),
        Ok((false, Value::Error(error))) => describe(&error),
        Ok((false, Value::String(message))) => message.to_string_lossy(),
        Ok((false, value)) => value.to_string().unwrap_or_else(|error| describe(&error)),
        Err(error) => describe(&error),
    };
    let lines = lines.take();
    if let Some((line, rest)) = split_position(&message)
        && lines.iter().any(|place| place.1 == line)
    {
        message = rest.to_owned();
    }
    if WITHHELD
        .iter()
        .any(|name| message.ends_with(&format!("(global '{name}')")))
    {
        message += ": a test cannot open files or run programs";
    }
    if message.ends_with("not enough memory") {
        message += &format!(": a test may use {MOST_LUA_MIB} MiB of Lua memory");
    }
    if let Some((end, _)) = message.char_indices().nth(LONGEST_MESSAGE) {
        message.replace_range(
            end..,
            &format!("\n[cut here: a message may have {LONGEST_MESSAGE} characters]"),
        );
    }
    Err(Fault { message, lines })
}

impl Fault {
    pub(super) fn new(message: impl fmt::Display) -> Self {
        Self {
            message: message.to_string(),
            lines: Vec::new(),
        }
    }

    /// The message, the line itself, and the lines that called it.
    pub(super) fn with_source(&self) -> String {
        let mut text = self.to_string();
        if let Some((path, number)) = self.lines.first()
            && let Ok(script) = files::read_text(path)
            && let Some((_, line)) = files::numbered_lines(&script).nth(number.saturating_sub(1))
        {
            let line: String = line.trim().chars().take(LONGEST_QUOTE).collect();
            text += &format!("\n{number:>7} | {line}");
        }
        let callers = self.lines.iter().skip(1);
        text.extend(
            callers.map(|(path, line)| format!("\n  called from {}:{line}", path.display())),
        );
        text
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((path, line)) = self.lines.first() {
            write!(f, "{}:{line}: ", path.display())?;
        }
        f.write_str(&self.message.replace('\n', "\n  "))
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::new(error)
    }
}

impl From<mlua::Error> for Fault {
    fn from(error: mlua::Error) -> Self {
        Self::new(describe(&error))
    }
}

fn lines_of_scripts(lua: &Lua) -> Vec<(PathBuf, usize)> {
    let levels = (0..).map_while(|level| {
        lua.inspect_stack(level, |frame| {
            let path = PathBuf::from(frame.source().source?.strip_prefix('@')?);
            Some((path, frame.current_line()?))
        })
    });
    levels.flatten().take(1 + MOST_CALLERS).collect()
}

fn describe(error: &mlua::Error) -> String {
    match error {
        mlua::Error::CallbackError { cause, .. } => describe(cause),
        mlua::Error::SyntaxError { message, .. } | mlua::Error::RuntimeError(message) => {
            message.clone()
        }
        _ => error.to_string(),
    }
}

/// Parts Lua's `file:12: message`, in which a long path is cut short.
fn split_position(message: &str) -> Option<(usize, &str)> {
    message.match_indices(": ").find_map(|(at, _)| {
        let (_, line) = message[..at].rsplit_once(':')?;
        Some((line.parse().ok()?, &message[at + 2..]))
    })
}
