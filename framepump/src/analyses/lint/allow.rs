//! `--allow RULE` and `--allow RULE:PLACE`.

use std::{fmt, str::FromStr};

use super::{findings::Finding, rules::Rule};
use crate::{
    error::Error,
    formats::{place, symbols::Symbols},
};

#[derive(Clone)]
pub(crate) struct Allowance {
    rule: Rule,
    place: Option<String>,
}

impl Allowance {
    pub(crate) fn covers(&self, finding: &Finding, symbols: &Symbols) -> bool {
        let is_there =
            |wanted| is_in_code(wanted, finding) || is_the_variable(wanted, finding, symbols);
        finding.rule == self.rule && self.place.as_deref().is_none_or(is_there)
    }
}

fn is_in_code(wanted: &str, finding: &Finding) -> bool {
    let Some(code) = &finding.place else {
        return false;
    };
    let is_in_file = |(file, line): &(String, usize)| {
        let [file, wanted] = [file, wanted].map(|path| format!("/{}", path.replace('\\', "/")));
        file.ends_with(&wanted) || format!("{file}:{line}").ends_with(&wanted)
    };
    place::number(wanted) == Some(code.site.address.0.into())
        || code
            .label
            .as_ref()
            .is_some_and(|label| is_within(label, wanted))
        || code.source.as_ref().is_some_and(is_in_file)
}

fn is_the_variable(wanted: &str, finding: &Finding, symbols: &Symbols) -> bool {
    finding.variable.is_some_and(|address| {
        place::parse(wanted, symbols).is_ok_and(|wanted| wanted.address == address)
            || symbols
                .name_of(address)
                .is_some_and(|name| is_within(&name, wanted))
    })
}

/// `a+3`, `a::b` and `a@b` are all within `a`.
fn is_within(name: &str, label: &str) -> bool {
    (name.strip_prefix(label))
        .is_some_and(|rest| rest.is_empty() || rest.starts_with(['+', ':', '@']))
}

impl FromStr for Allowance {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (rule, place) = match text.split_once(':') {
            Some((rule, place)) => (rule, Some(place.trim().to_owned())),
            None => (text, None),
        };
        let rule = rule.trim().parse()?;
        if place.as_deref() == Some("") {
            return Err(Error::input("a place must follow the colon"));
        }
        Ok(Self { rule, place })
    }
}

impl fmt::Display for Allowance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.place {
            Some(place) => write!(f, "{}:{place}", self.rule),
            None => self.rule.fmt(f),
        }
    }
}
