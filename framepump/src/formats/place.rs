//! Places in memory as users write them, and places in code as they are shown.

use crate::{
    error::{Error, Result},
    files::quote,
    formats::symbols::Symbols,
    memory_map::RAM_MIRRORS_END,
    registers::REGISTERS_END,
    units::{Address, Site},
};

/// A decimal number, or one after `$`, `0x` or `%`.
pub(crate) fn number(text: &str) -> Option<i64> {
    let prefixed = [("$", 16), ("0x", 16), ("0X", 16), ("%", 2)].into_iter();
    let (digits, radix) = (prefixed
        .filter_map(|(mark, radix)| Some((text.strip_prefix(mark)?, radix))))
    .next()
    .unwrap_or((text, 10));
    u32::from_str_radix(digits, radix).ok().map(i64::from)
}

/// A number or a label, and perhaps `+` and another.
pub(crate) fn address(text: &str, symbols: &Symbols) -> Result<Address> {
    let mut sum = 0_i64;
    for term in text.split('+').map(str::trim) {
        let is_a_name =
            term.starts_with(|first: char| !first.is_ascii_digit() && !"$%".contains(first));
        sum = sum.saturating_add(match number(term) {
            Some(number) => number,
            None if is_a_name => symbols.value(term)?,
            None => {
                let text = quote(text);
                let forms = "write `label`, `label+1`, `$0300` or `0x0300`";
                return Err(Error::input(format!("{text} is not an address; {forms}")));
            }
        });
    }
    let outside = |_| Error::input(format!("{} is {sum}, not an address", quote(text)));
    u16::try_from(sum).map(Address).map_err(outside)
}

/// Refuses a hardware register, which holds no byte to look at.
pub(crate) fn in_memory(address: Address) -> Result<Address> {
    if (RAM_MIRRORS_END..REGISTERS_END.0).contains(&address.0) {
        return Err(Error::input(format!(
            "{address} is a hardware register, not memory"
        )));
    }
    Ok(address)
}

/// An instruction, by all the names that the symbols give it.
pub(crate) struct CodePlace {
    pub(crate) site: Site,
    pub(crate) label: Option<String>,
    pub(crate) source: Option<(String, usize)>,
}

impl CodePlace {
    pub(crate) fn new(site: Site, symbols: &Symbols) -> Self {
        let line = site.offset.and_then(|at| symbols.source_map().line_at(at));
        Self {
            site,
            label: symbols
                .labels()
                .at_site(site)
                .map(|nearest| nearest.to_string()),
            source: line.map(|line| (line.file.to_string(), line.number)),
        }
    }
}

/// `label+3 ($8003), main.s:12`.
impl std::fmt::Display for CodePlace {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match &self.label {
            Some(label) => write!(f, "{label} ({})", self.site.address)?,
            None => write!(f, "{}", self.site)?,
        }
        match &self.source {
            Some((file, line)) => write!(f, ", {file}:{line}"),
            None => Ok(()),
        }
    }
}
