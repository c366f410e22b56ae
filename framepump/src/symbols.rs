//! Names for addresses and constants.

use std::{cmp::Reverse, fmt};

use rustc_hash::FxHashMap;

use crate::{
    Address, Error, Result,
    debug_info::{self, Definition},
};

/// A ROM's labels and constants. A name inside a scope reads `scope::name`, and a cheap label
/// `label@name`. The default holds none.
#[derive(Clone, Default)]
pub struct Symbols {
    /// More than one value means that modules disagree about the name.
    values: FxHashMap<String, Vec<i64>>,
    /// By address, with the best name for an address last.
    labels: Vec<(Address, String)>,
}

impl Symbols {
    /// Reads the text of an ld65 `--dbgfile`. Errors call the file `name`.
    pub fn from_debug_info(name: &str, text: &str) -> Result<Self> {
        debug_info::parse(name, text).map(Self::from_definitions)
    }

    /// The value of a constant or label. The error for an unknown name suggests the nearest.
    pub fn value(&self, name: &str) -> Result<i64> {
        match self.values.get(name).map(Vec::as_slice) {
            Some(&[value]) => Ok(value),
            Some(values) => {
                let values: Vec<_> = values.iter().map(|value| format!("${value:04X}")).collect();
                let values = values.join(" and ");
                Err(Error::input(format!(
                    "`{name}` is ambiguous: it is defined as {values}"
                )))
            }
            None => Err(Error::input(format!(
                "no symbol `{name}`{}",
                self.hint(name)
            ))),
        }
    }

    /// The address of a label, or of a constant that could be one.
    pub fn address(&self, name: &str) -> Result<Address> {
        let value = self.value(name)?;
        let not_an_address = |_| Error::input(format!("`{name}` is {value}, not an address"));
        u16::try_from(value).map(Address).map_err(not_an_address)
    }

    /// Names an address from the nearest label at or below it in the same kind of memory, as
    /// `label` or `label+3`.
    pub fn name_of(&self, address: Address) -> Option<String> {
        let below = self.labels.partition_point(|(start, _)| *start <= address);
        let (start, name) = self.labels[..below].last()?;
        (memory_kind(*start) == memory_kind(address)).then(|| match address.0 - start.0 {
            0 => name.clone(),
            offset => format!("{name}+{offset}"),
        })
    }

    /// An address for a message: `$8003 (label+3)`.
    pub(crate) fn describe(&self, address: Address) -> String {
        match self.name_of(address) {
            Some(name) => format!("{address} ({name})"),
            None => address.to_string(),
        }
    }

    fn from_definitions(mut definitions: Vec<Definition>) -> Self {
        // The one definition that modules share wins over their private ones of the same name.
        let mut values = FxHashMap::<String, Vec<i64>>::default();
        for definition in definitions
            .iter()
            .filter(|definition| !definition.is_shared)
        {
            let known = values.entry(definition.name.clone()).or_default();
            if !known.contains(&definition.value) {
                known.push(definition.value);
            }
        }
        for definition in definitions.iter().filter(|definition| definition.is_shared) {
            values.insert(definition.name.clone(), vec![definition.value]);
        }

        // ca65 names a macro's local labels `LOCAL-MACRO_SYMBOL-0001`, which tells nobody anything.
        definitions.retain(|label| label.is_label && !label.name.contains('-'));
        // A variable or routine names its first byte better than a marker or an inner label does.
        definitions.sort_by_key(|label| {
            (
                label.value,
                label.size.is_some(),
                Reverse(label.name.matches([':', '@']).count()),
            )
        });
        let labels = definitions
            .into_iter()
            .filter_map(|label| Some((Address(label.value.try_into().ok()?), label.name)))
            .collect();
        Self { values, labels }
    }

    fn hint(&self, wanted: &str) -> String {
        if self.values.is_empty() {
            return ": no symbols are loaded; keep the ROM's .dbg file beside it".to_owned();
        }
        let wanted = wanted.to_lowercase();
        let distance = |name: &str| {
            let name = name.to_lowercase();
            let unscoped = name.rsplit("::").next().unwrap_or(&name);
            strsim::osa_distance(&wanted, &name).min(strsim::osa_distance(&wanted, unscoped))
        };
        match self
            .values
            .keys()
            .map(|name| (distance(name), name.len(), name))
            .min()
        {
            Some((distance, _, name)) if distance <= wanted.len().div_ceil(2) => {
                format!("; did you mean `{name}`?")
            }
            _ => String::new(),
        }
    }
}

impl fmt::Debug for Symbols {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Symbols({} names)", self.values.len())
    }
}

fn memory_kind(address: Address) -> &'static str {
    match address.0 {
        0x0000..=0x00FF => "zero page",
        0x0100..=0x01FF => "stack",
        0x0200..=0x1FFF => "RAM",
        0x2000..=0x5FFF => "registers",
        0x6000..=0x7FFF => "cartridge RAM",
        0x8000..=0xFFFF => "ROM",
    }
}
