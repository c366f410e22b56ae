//! Reads the symbols out of ld65's debug info, version 2.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    Error, Result,
    files::{numbered_lines, quote},
};

/// A label or constant, under its full name.
pub(crate) struct Definition {
    pub(crate) name: String,
    pub(crate) value: i64,
    pub(crate) is_label: bool,
    /// Whether another module imports it.
    pub(crate) is_shared: bool,
    /// The bytes that a label covers, if the assembler knew.
    pub(crate) size: Option<i64>,
}

pub(crate) fn parse(file: &str, text: &str) -> Result<Vec<Definition>> {
    let mut lines = numbered_lines(text).filter(|(_, line)| !line.trim().is_empty());
    let version = lines
        .next()
        .and_then(|(number, line)| match split_kind(line) {
            ("version", fields) => Some(Record::parse(file, number, fields)),
            _ => None,
        });
    let version = version.ok_or_else(|| {
        Error::input(format!(
            "{file}: not ld65 debug info, which starts with a `version` line; \
             write it with `ca65 -g` and `ld65 --dbgfile`"
        ))
    })??;
    match version.required_number("major")? {
        2 => {}
        major => return Err(version.error(format!("version {major} is not supported, only 2"))),
    }

    let mut tables = Tables::default();
    let mut totals = None;
    for (number, line) in lines {
        let (kind, fields) = split_kind(line);
        let table = match kind {
            "scope" => &mut tables.scopes,
            "sym" => &mut tables.symbols,
            "info" => {
                totals = Some(Record::parse(file, number, fields)?);
                continue;
            }
            _ => continue,
        };
        let record = Record::parse(file, number, fields)?;
        table.insert(record.required_number("id")?, record);
    }
    if let Some(totals) = totals {
        let found = tables.symbols.len() as i64;
        if let Some(promised) = totals.number("sym")?.filter(|&promised| promised > found) {
            let cause = format!("promises {promised} symbols but holds {found}; is it cut off?");
            return Err(totals.error(cause));
        }
    }
    tables.definitions()
}

#[derive(Default)]
struct Tables<'a> {
    scopes: BTreeMap<i64, Record<'a>>,
    symbols: BTreeMap<i64, Record<'a>>,
}

impl Tables<'_> {
    fn definitions(&self) -> Result<Vec<Definition>> {
        let mut imported = BTreeSet::new();
        for symbol in self.symbols.values() {
            imported.extend(symbol.number("exp")?);
        }
        let mut definitions = Vec::new();
        for (id, symbol) in &self.symbols {
            let kind = symbol.required("type")?;
            if kind != "imp" {
                definitions.push(Definition {
                    name: self.full_name(symbol)?,
                    value: symbol.required_number("val")?,
                    is_label: kind == "lab",
                    is_shared: imported.contains(id),
                    size: symbol.number("size")?,
                });
            }
        }
        Ok(definitions)
    }

    fn full_name(&self, symbol: &Record) -> Result<String> {
        // A cheap label has no scope, only the label that it follows.
        let owner = symbol.follow("parent", &self.symbols)?;
        let mut name = symbol.required("name")?.to_owned();
        if let Some(owner) = owner {
            name.insert_str(0, owner.required("name")?);
        }
        let mut next = owner.unwrap_or(symbol).follow("scope", &self.scopes)?;
        for _ in 0..=self.scopes.len() {
            let Some(scope) = next else { return Ok(name) };
            match scope.required("name")? {
                "" => {}
                outer => name = format!("{outer}::{name}"),
            }
            next = scope.follow("parent", &self.scopes)?;
        }
        Err(symbol.error("this symbol's scope lies inside itself"))
    }
}

/// The `key=value,key="value"` part of one line.
struct Record<'a> {
    file: &'a str,
    line: usize,
    fields: Vec<(&'a str, &'a str)>,
}

impl<'a> Record<'a> {
    fn parse(file: &'a str, line: usize, text: &'a str) -> Result<Self> {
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

    fn text(&self, key: &str) -> Option<&'a str> {
        self.fields
            .iter()
            .find(|field| field.0 == key)
            .map(|field| field.1)
    }

    fn required(&self, key: &str) -> Result<&'a str> {
        self.text(key)
            .ok_or_else(|| self.error(format!("`{key}` is missing")))
    }

    fn number(&self, key: &str) -> Result<Option<i64>> {
        self.text(key)
            .map(|_| self.required_number(key))
            .transpose()
    }

    fn required_number(&self, key: &str) -> Result<i64> {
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

    fn follow<'t, T>(&self, key: &str, table: &'t BTreeMap<i64, T>) -> Result<Option<&'t T>> {
        let Some(id) = self.number(key)? else {
            return Ok(None);
        };
        let missing = || self.error(format!("{key} {id} is not in the file"));
        table.get(&id).map(Some).ok_or_else(missing)
    }

    fn error(&self, cause: impl std::fmt::Display) -> Error {
        Error::at_line(self.file, self.line, cause)
    }
}

fn split_kind(line: &str) -> (&str, &str) {
    let line = line.trim();
    line.split_once(char::is_whitespace).unwrap_or((line, ""))
}
