//! The native functions of the window prover and the audit.

use mlua::{Lua, Value};

use super::{
    arguments,
    session::{Bindings, Session},
};
use crate::{
    analyses::{
        audit::{AuditLine, Grace, audit},
        window::{last_delay, prove_window},
    },
    error::{Error, Result},
    machines::memory::Memory,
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

pub(super) fn add_to(bindings: &Bindings) -> mlua::Result<()> {
    bindings.add("last_delay", |_, _, size: Value| {
        Ok(last_delay(window_size(&size)?).0)
    })?;
    bindings.add(
        "judge_window",
        |session, _, (name, size, answers): (String, Value, Vec<bool>)| {
            let answer = |(), Ticks(delay)| Ok::<_, Error>(answers[delay as usize]);
            let report = prove_window(&name, window_size(&size)?, &(), answer)?;
            if report.fault().is_some() {
                return Err(Error::input(report.to_string()));
            }
            session.printed += &format!("{report}\n");
            Ok(Value::Nil)
        },
    )?;
    bindings.add("audit", judge_sizes)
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
    session
        .printed
        .extend(kept.iter().map(|line| format!("{line}\n")));
    match Vec::from_iter(broken.iter().map(AuditLine::to_string)).as_slice() {
        [] => Ok(Value::Nil),
        broken => Err(Error::input(broken.join("\n"))),
    }
}
