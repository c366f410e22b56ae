//! Checks what a script passes, and says what was wanted.

use std::ops::RangeInclusive;

use mlua::{Table, Value};

use crate::{
    buttons::Buttons,
    error::{Error, Result},
    files::quote,
    formats::{
        place::{self, Place},
        script::{MAX_FRAMES, parse_pads},
        symbols::Symbols,
    },
    spelling::did_you_mean,
    units::{Address, Frames},
};

pub(super) fn whole(value: &Value, what: &str, range: RangeInclusive<i64>) -> Result<i64> {
    let number = match *value {
        Value::Integer(number) => Some(number),
        Value::Number(number) if number.fract() == 0.0 => Some(number as i64),
        _ => None,
    };
    let wanted = || format!("a whole number from {} to {}", range.start(), range.end());
    (number.filter(|number| range.contains(number))).ok_or_else(|| wrong(value, what, &wanted()))
}

pub(super) fn positive(value: &Value, what: &str) -> Result<f64> {
    let number = value
        .as_number()
        .or(value.as_integer().map(|number| number as f64));
    (number.filter(|&number| number > 0.0 && number.is_finite()))
        .ok_or_else(|| wrong(value, what, "a number above 0"))
}

pub(super) fn byte(value: &Value, what: &str) -> Result<u8> {
    // A negative one is taken as the 6502 would.
    Ok(whole(value, what, i8::MIN.into()..=u8::MAX.into())? as u8)
}

pub(super) fn frames(value: &Value) -> Result<Frames> {
    Ok(Frames(
        whole(value, "the number of frames", 0..=MAX_FRAMES.into())? as u32,
    ))
}

pub(super) fn text(value: &Value, what: &str) -> Result<String> {
    (value.as_string().map(|text| text.to_string_lossy()))
        .ok_or_else(|| wrong(value, what, "a string"))
}

pub(super) fn table<'a>(value: &'a Value, what: &str) -> Result<&'a Table> {
    value
        .as_table()
        .ok_or_else(|| wrong(value, what, "a table"))
}

pub(super) fn truth(value: &Value, what: &str) -> Result<bool> {
    value
        .as_boolean()
        .ok_or_else(|| wrong(value, what, "true or false"))
}

/// The buttons of both pads, from those that may name either, and those of the second.
pub(super) fn pads(buttons: &Value, second_pad: &Value) -> Result<[Buttons; 2]> {
    let names = |value: &Value| match value {
        Value::Nil => Ok("none".to_owned()),
        Value::String(names) if names.as_bytes().is_empty() => Ok("none".to_owned()),
        Value::String(names) => Ok(names.to_string_lossy()),
        _ => Err(wrong(value, "the buttons", "a string such as \"right+a\"")),
    };
    let [first, second] = parse_pads(&names(buttons)?)?;
    Ok([first, second | names(second_pad)?.parse()?])
}

/// The place, and what the script called it.
pub(super) fn place(value: &Value, symbols: &Symbols) -> Result<(Place, String)> {
    if let Some(name) = value.as_string().map(|name| name.to_string_lossy()) {
        return Ok((place::parse(&name, symbols)?, name));
    }
    let address = Address(whole(value, "a place that is not a label", 0..=u16::MAX.into())? as u16);
    Ok((address.into(), address.to_string()))
}

/// How many there are, up to the last address.
pub(super) fn bytes_from(start: Place) -> i64 {
    i64::from(u16::MAX - start.address.0) + 1
}

/// The value of each field, or nil. It refuses a field that is not listed.
pub(super) fn fields<const N: usize>(
    value: &Value,
    what: &str,
    names: [&str; N],
) -> Result<[Value; N]> {
    let mut values = [const { Value::Nil }; N];
    if value.is_nil() {
        return Ok(values);
    }
    for (name, value) in table(value, what)?.pairs::<Value, Value>().flatten() {
        let name = name.to_string().unwrap_or_default();
        let Some(index) = names.iter().position(|known| *known == name) else {
            let hint = did_you_mean(&name, names);
            let (name, names) = (quote(&name), names.join(", "));
            return Err(Error::input(format!(
                "{name} is not one of {what} ({names}){hint}"
            )));
        };
        values[index] = value;
    }
    Ok(values)
}

/// `None` for nil.
pub(super) fn optional<T>(
    value: &Value,
    check: impl FnOnce(&Value) -> Result<T>,
) -> Result<Option<T>> {
    (!value.is_nil()).then(|| check(value)).transpose()
}

pub(super) fn wrong(value: &Value, what: &str, wanted: &str) -> Error {
    let found = match value {
        Value::String(text) => format!("the string {}", quote(&text.to_string_lossy())),
        Value::Nil | Value::Boolean(_) | Value::Integer(_) | Value::Number(_) => {
            value.to_string().unwrap_or_default()
        }
        _ => format!("a {}", value.type_name()),
    };
    Error::input(format!("{what} must be {wanted}, not {found}"))
}
