//! The native functions of the window prover and the audit.

use mlua::{Lua, Value};

use super::{
    arguments,
    session::{Bindings, Session},
    snapshots::saved_console,
};
use crate::{
    analyses::{
        audit::{AuditLine, Grace, audit},
        window::{WindowReport, last_delay},
    },
    error::{Error, Result},
    machines::{console::Console, memory::Memory},
    units::Ticks,
};

const LARGEST_WINDOW: i64 = 10_000;
const GRACES: [(&str, Grace); 6] = [
    ("coyote", Grace::Coyote),
    ("jump_buffer", Grace::JumpBuffer),
    ("corner_nudge", Grace::CornerNudge),
    ("protection", Grace::Protection),
    ("knockback", Grace::Knockback),
    ("hit_stop", Grace::HitStop),
];

/// The try at which a window went wrong, for the failure to show.
pub(super) struct Scene {
    pub(super) console: Console,
    pub(super) delay: Ticks,
    /// The error that was raised. The test may have caught it, and failed for another reason.
    pub(super) verdict: String,
}

pub(super) fn add_to(bindings: &Bindings) -> mlua::Result<()> {
    bindings.table.set("LARGEST_WINDOW", LARGEST_WINDOW)?;
    bindings.add("last_delay", |_, _, size: Value| {
        Ok(last_delay(window_size(&size)?).0)
    })?;
    bindings.add("judge_window", judge_window)?;
    bindings.add("audit", judge_sizes)
}

/// `scene` is a snapshot from after the try with this `delay`.
fn judge_window(
    session: &mut Session,
    _: &Lua,
    (name, size, answers, scene, delay): (Value, Value, Vec<bool>, Value, Option<u32>),
) -> Result<Value> {
    let name = arguments::text(&name, "the window's name")?;
    let report = WindowReport::new(&name, arguments::optional(&size, window_size)?, answers);
    let mut verdict = report.to_string();
    if report.fault().is_none() {
        session.print(verdict.as_bytes());
        return Ok(Value::Nil);
    } else if i64::from(report.width().0) > LARGEST_WINDOW && size.is_nil() {
        verdict = format!("{name}: still open at the limit of {LARGEST_WINDOW} ticks");
    }
    if let Some(delay) = delay.map(Ticks) {
        session.scene = Some(Scene {
            console: saved_console(&scene)?,
            delay,
            verdict: verdict.clone(),
        });
    }
    Err(Error::input(verdict))
}

fn window_size(size: &Value) -> Result<Ticks> {
    Ok(Ticks(
        arguments::whole(size, "the window's size", 0..=LARGEST_WINDOW)? as u32,
    ))
}

fn judge_sizes(session: &mut Session, _: &Lua, (graces, rate): (Value, Value)) -> Result<Value> {
    let names = arguments::fields(&graces, "the graces", GRACES.map(|grace| grace.0))?;
    let mut constants = Vec::new();
    for ((field, grace), name) in GRACES.iter().zip(&names).filter(|(_, name)| !name.is_nil()) {
        constants.push((
            *grace,
            arguments::text(name, &format!("`{field}`, the name of a constant,"))?,
        ));
    }
    if constants.is_empty() {
        return Err(Error::input(
            "there is nothing to audit: name a constant, as in { coyote = \"COYOTE_FRAMES\" }",
        ));
    }
    let console = session.console();
    let rate = arguments::optional(&rate, |rate| {
        arguments::positive(rate, "the ticks in a second")
    })?;
    let rate = rate.unwrap_or(console.region().frames_per_second());
    let constants: Vec<_> = constants
        .iter()
        .map(|(grace, name)| (*grace, &**name))
        .collect();
    let lines = audit(console.symbols(), rate, &constants)?;
    let (kept, broken): (Vec<_>, Vec<_>) = lines.into_iter().partition(AuditLine::holds);
    kept.iter()
        .for_each(|line| session.print(line.to_string().as_bytes()));
    match Vec::from_iter(broken.iter().map(AuditLine::to_string)).as_slice() {
        [] => Ok(Value::Nil),
        broken => Err(Error::input(broken.join("\n"))),
    }
}
