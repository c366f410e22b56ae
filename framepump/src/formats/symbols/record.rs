//! One line of ld65's debug info.

use std::{collections::BTreeMap, fmt};

use crate::{
    error::{Error, Result},
    files::quote,
};

/// The records of one kind, by id.
pub(super) type Table<'a> = BTreeMap<i64, Record<'a>>;

/// The `key=value,key="value"` part of one line.
pub(super) struct Record<'a> {
    file: &'a str,
    line: usize,
    fields: Vec<(&'a str, &'a str)>,
}

impl<'a> Record<'a> {
    pub(super) fn parse(file: &'a str, line: usize, text: &'a str) -> Result<Self> {
        let mut is_quoted = false;
        let fields = text.split(|character| {
            is_quoted ^= character == '"';
            character == ',' && !is_quoted
        });
        let fields = fields.map(|field| match field.split_once('=') {
            Some((key, value)) => Ok((key.trim(), value.trim().trim_matches('"'))),
            None => {
                let cause = format!("expected key=value, found {}", quote(field));
                Err(Error::at_line(file, line, cause))
            }
        });
        Ok(Self {
            file,
            line,
            fields: fields.collect::<Result<_>>()?,
        })
    }

    pub(super) fn text(&self, key: &str) -> Option<&'a str> {
        self.fields
            .iter()
            .find(|field| field.0 == key)
            .map(|field| field.1)
    }

    pub(super) fn required(&self, key: &str) -> Result<&'a str> {
        self.text(key)
            .ok_or_else(|| self.error(format!("`{key}` is missing")))
    }

    pub(super) fn number(&self, key: &str) -> Result<Option<i64>> {
        self.text(key)
            .map(|_| self.required_number(key))
            .transpose()
    }

    pub(super) fn required_number(&self, key: &str) -> Result<i64> {
        let text = self.required(key)?;
        let number = match text.strip_prefix("0x") {
            // A negative value is printed as its two's complement, in 32 bits or in 64.
            Some(digits) => u32::from_str_radix(digits, 16)
                .map(|value| value.cast_signed().into())
                .or_else(|_| u64::from_str_radix(digits, 16).map(u64::cast_signed)),
            None => text.parse(),
        };
        number.map_err(|_| self.error(format!("`{key}` is {}, not a number", quote(text))))
    }

    pub(super) fn follow<'t, T>(
        &self,
        key: &str,
        table: &'t BTreeMap<i64, T>,
    ) -> Result<Option<&'t T>> {
        let Some(id) = self.number(key)? else {
            return Ok(None);
        };
        let missing = || self.error(format!("{key} {id} is not in the file"));
        table.get(&id).map(Some).ok_or_else(missing)
    }

    /// The records that a list such as `span=3+4` names.
    pub(super) fn follow_all<'t, T>(
        &self,
        key: &str,
        table: &'t BTreeMap<i64, T>,
    ) -> Result<Vec<&'t T>> {
        let ids = self.text(key).into_iter().flat_map(|ids| ids.split('+'));
        ids.map(|id| {
            let found = id.parse().ok().and_then(|id| table.get(&id));
            found.ok_or_else(|| self.error(format!("{key} {} is not in the file", quote(id))))
        })
        .collect()
    }

    /// A number that counts bytes or lines.
    pub(super) fn count(&self, key: &str) -> Result<usize> {
        let number = self.required_number(key)?;
        let count = u32::try_from(number).map(|count| count as usize);
        count.map_err(|_| self.error(format!("`{key}` cannot be {number}")))
    }

    pub(super) fn error(&self, cause: impl fmt::Display) -> Error {
        Error::at_line(self.file, self.line, cause)
    }
}
