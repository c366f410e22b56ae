//! Names for addresses and constants.

mod debug_info;
mod discovery;
mod label_files;
mod labels;
mod record;
// Only the command asks for source lines.
#[cfg_attr(not(feature = "command"), expect(dead_code))]
mod source_map;

use std::{fmt, path::Path};

use rustc_hash::FxHashMap;

pub(crate) use self::{discovery::files_beside, labels::Labels, source_map::SourceMap};
use crate::{
    error::{Error, Result},
    files,
    spelling::did_you_mean,
    units::{Address, PrgOffset, Site},
};

/// A ROM's labels and constants. A name inside a scope reads `scope::name`, and a cheap label
/// `label@name`. The default holds none.
#[derive(Clone, Default)]
pub struct Symbols {
    /// More than one value means that modules disagree about the name.
    values: FxHashMap<String, Vec<i64>>,
    labels: Labels,
    #[cfg_attr(not(feature = "command"), expect(dead_code))]
    source_map: SourceMap,
}

/// A label or constant, under its full name.
struct Definition {
    name: String,
    value: i64,
    /// A label's place in PRG, which tells its bank, if the file gave it.
    offset: Option<PrgOffset>,
    is_label: bool,
    /// Whether another module imports it.
    is_shared: bool,
    /// The bytes that a label covers, if the assembler knew.
    size: Option<i64>,
}

impl Definition {
    fn label(name: &str, value: i64) -> Self {
        Self {
            name: name.trim().to_owned(),
            value,
            offset: None,
            is_label: true,
            is_shared: false,
            size: None,
        }
    }
}

impl Symbols {
    /// Reads the text of an ld65 `--dbgfile`. Errors call the file `name`.
    pub fn from_debug_info(name: &str, text: &str) -> Result<Self> {
        let (definitions, source_map) = debug_info::parse(name, text)?;
        Ok(Self::new(definitions, source_map))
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
        self.labels.at_address(address).map(|name| name.to_string())
    }

    /// Reads files of any of the formats, for the ROM that has this mapper and PRG.
    pub(crate) fn open(paths: &[impl AsRef<Path>], mapper: u16, prg: &[u8]) -> Result<Self> {
        let (mut definitions, mut source_map) = (Vec::new(), SourceMap::default());
        for path in paths.iter().map(AsRef::as_ref) {
            let (name, text) = (path.to_string_lossy(), files::read_text(path)?);
            if debug_info::is_debug_info(&text) || name.ends_with(".dbg") {
                let (found, lines) = debug_info::parse(&name, &text)?;
                source_map.extend(lines);
                definitions.extend(found);
            } else {
                let cartridge = label_files::Cartridge { mapper, prg };
                definitions.extend(label_files::parse(&name, &text, cartridge)?);
            }
        }
        Ok(Self::new(definitions, source_map))
    }

    /// Each name that has one value.
    #[cfg(feature = "command")]
    pub(crate) fn iter(&self) -> impl Iterator<Item = (&str, i64)> {
        self.values
            .iter()
            .filter_map(|(name, values)| match **values {
                [value] => Some((&**name, value)),
                _ => None,
            })
    }

    #[cfg(feature = "command")]
    pub(crate) fn labels(&self) -> &Labels {
        &self.labels
    }

    #[cfg(feature = "command")]
    pub(crate) fn source_map(&self) -> &SourceMap {
        &self.source_map
    }

    /// An address for a message: `$8003 (label+3)`.
    pub(crate) fn describe(&self, address: Address) -> String {
        match self.name_of(address) {
            Some(name) => format!("{address} ({name})"),
            None => address.to_string(),
        }
    }

    /// The same for code, in its own bank.
    pub(crate) fn describe_site(&self, site: Site) -> String {
        match self.labels.at_site(site) {
            Some(name) => format!("{} ({name})", site.address),
            None => site.address.to_string(),
        }
    }

    fn new(definitions: Vec<Definition>, source_map: SourceMap) -> Self {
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

        Self {
            values,
            labels: Labels::new(definitions),
            source_map,
        }
    }

    fn hint(&self, wanted: &str) -> String {
        if self.values.is_empty() {
            return ": no symbols are loaded; keep the ROM's symbol file beside it".to_owned();
        }
        did_you_mean(wanted, self.values.keys().map(String::as_str))
    }
}

impl fmt::Debug for Symbols {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Symbols({} names)", self.values.len())
    }
}
