//! Takes the attributes of a config's entry one by one, each as the kind of value that it must be.

use super::config_syntax::{Attribute, ConfigExpression, Entry, Step, Value};
use crate::diagnostics::{Diagnostic, Result};
use crate::sources::Place;

impl Entry {
    /// `known` has a space between names.
    pub(super) fn check_attributes(&self, known: &str) -> Result<()> {
        for (index, Attribute { name, place, .. }) in self.attributes.iter().enumerate() {
            if !known.split(' ').any(|each| each == name) {
                return Err(
                    Diagnostic::error(*place, format!("unknown attribute `{name}`"))
                        .help(format!(
                            "the attributes here are {}",
                            known.replace(' ', ", ")
                        ))
                        .suggest(name, known.split(' ')),
                );
            }
            if self.attributes[..index]
                .iter()
                .any(|earlier| earlier.name == *name)
            {
                return Err(Diagnostic::error(
                    *place,
                    format!("`{name}` is given twice"),
                ));
            }
        }
        Ok(())
    }

    pub(super) fn take(&mut self, name: &str) -> Option<Attribute> {
        let index = self
            .attributes
            .iter()
            .position(|attribute| attribute.name == name)?;
        Some(self.attributes.remove(index))
    }

    pub(super) fn require(&mut self, name: &str) -> Result<Attribute> {
        let error = |entry: &Self| {
            Diagnostic::error(entry.place, format!("`{}` needs a `{name}`", entry.name))
        };
        self.take(name).ok_or_else(|| error(self))
    }

    pub(super) fn expression(&mut self, name: &str) -> Result<Option<ConfigExpression>> {
        self.take(name).map(Attribute::expression).transpose()
    }

    pub(super) fn choice<T: Copy>(
        &mut self,
        name: &str,
        choices: &[(&str, T)],
    ) -> Result<Option<T>> {
        self.take(name)
            .map(|attribute| attribute.choice(choices))
            .transpose()
    }

    /// It is off unless given.
    pub(super) fn switch(&mut self, name: &str) -> Result<bool> {
        let Some(attribute) = self.take(name) else {
            return Ok(false);
        };
        match attribute.number() {
            Some(number) => Ok(number != 0),
            None => attribute.choice(&[
                ("yes", true),
                ("no", false),
                ("true", true),
                ("false", false),
            ]),
        }
    }
}

impl Attribute {
    pub(super) fn number(&self) -> Option<i64> {
        match self.only_step()? {
            Step::Number(number) => Some(*number),
            _ => None,
        }
    }

    pub(super) fn word(&self) -> Result<(&str, Place)> {
        match self.only_step() {
            Some(Step::Word(word, place)) => Ok((word, *place)),
            _ => Err(Diagnostic::error(self.value_place, "expected a name")),
        }
    }

    pub(super) fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T> {
        let given = self.word().map_or("", |(word, _)| word);
        let chosen = choices
            .iter()
            .find(|(word, _)| given.eq_ignore_ascii_case(word));
        chosen.map(|&(_, value)| value).ok_or_else(|| {
            let words: Vec<_> = choices.iter().map(|&(word, _)| word).collect();
            Diagnostic::error(
                self.value_place,
                format!("`{}` must be one of: {}", self.name, words.join(", ")),
            )
        })
    }

    pub(super) fn expression(self) -> Result<ConfigExpression> {
        match self.value {
            Value::Steps(steps) => Ok(ConfigExpression {
                steps,
                place: self.value_place,
            }),
            Value::Text(_) => Err(Diagnostic::error(self.value_place, "expected a number")),
        }
    }

    pub(super) fn file_name(self) -> Result<String> {
        match self.value {
            Value::Text(text) => Ok(text),
            Value::Steps(_) => Err(Diagnostic::error(
                self.value_place,
                "expected `%O`, or a name in quotes",
            )),
        }
    }

    fn only_step(&self) -> Option<&Step> {
        match &self.value {
            Value::Steps(steps) if steps.len() == 1 => steps.first(),
            _ => None,
        }
    }
}
