//! Names for addresses and constants.

mod debug_info;
mod discovery;
mod fit;
mod label_files;
mod labels;
mod record;
mod source_map;
mod staleness;

use std::{collections::BTreeMap, fmt, path::PathBuf};

use rustc_hash::FxHashMap;

pub(crate) use self::{labels::Labels, source_map::SourceMap};
use crate::{
    error::{Error, Result},
    formats::place::Bank,
    memory_map,
    spelling::did_you_mean,
    units::{Address, PrgOffset, Site},
};

/// As a symbol's value.
const PRG_START: i64 = memory_map::PRG_START.0 as i64;

/// A ROM's labels and constants. A name inside a scope reads `scope::name`, and a cheap label
/// `label@name`. A name from C needs no `_` before it. The default holds none.
#[derive(Clone, Default)]
pub struct Symbols {
    definitions: Vec<Definition>,
    /// More than one means that modules disagree about the name.
    meanings: FxHashMap<String, Vec<(i64, Home)>>,
    labels: Labels,
    source_map: SourceMap,
    /// The constants that the code uses as addresses.
    pub(crate) variables: BTreeMap<Address, String>,
    /// The files that were read, whether or not they were then used.
    pub(crate) files: Vec<PathBuf>,
    /// What the user should know of those files.
    pub(crate) notes: Vec<String>,
}

/// A label or constant, under its full name.
#[derive(Clone)]
struct Definition {
    name: String,
    value: i64,
    home: Home,
    is_label: bool,
    is_proc: bool,
    /// Whether some `jsr` or `jmp` names it.
    is_jumped_to: bool,
    /// Its number in the debug info.
    segment: Option<i64>,
    /// Whether another module imports it.
    is_shared: bool,
    /// The bytes that a label covers, if the assembler knew.
    size: Option<i64>,
    /// The lines of source that name it, and no other label.
    uses: Vec<source_map::Span>,
}

/// Which memory a label lies in.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Home {
    Cpu(Bank),
    /// In the ROM's file, though its address is not ROM's. Either it is copied to RAM, or it is CHR.
    Stored(PrgOffset),
    Chr,
    /// A .mlb file says that it is in PRG, and there is reason to think that it is in RAM.
    Doubtful,
}

impl Definition {
    fn label(name: &str, value: i64) -> Self {
        Self {
            name: name.trim().to_owned(),
            value,
            home: Home::Cpu(Bank::Any),
            is_label: true,
            is_proc: false,
            is_jumped_to: false,
            segment: None,
            is_shared: false,
            size: None,
            uses: Vec::new(),
        }
    }

    /// A label's place in PRG, as far as the file gave it.
    fn offset(&self) -> Option<PrgOffset> {
        match self.home {
            Home::Cpu(Bank::Known(offset) | Bank::Floating(offset) | Bank::Near(offset)) => {
                Some(offset)
            }
            _ => None,
        }
    }
}

impl Symbols {
    /// Reads the text of an ld65 `--dbgfile`. Errors call the file `name`.
    pub fn from_debug_info(name: &str, text: &str) -> Result<Self> {
        let info = debug_info::parse(name, text)?;
        Ok(Self::new(info.definitions, info.source_map))
    }

    /// The value of a constant or label. The error for an unknown name suggests the nearest.
    pub fn value(&self, name: &str) -> Result<i64> {
        match self.meaning(name)? {
            (_, Home::Cpu(Bank::Floating(offset))) => Err(no_address(name, offset)),
            (value, _) => Ok(value),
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

    /// The value of a name that is to be used as a place, and its bank.
    pub(crate) fn on_the_cpu_bus(&self, name: &str) -> Result<(i64, Bank)> {
        match self.meaning(name)? {
            (_, Home::Chr) => Err(Error::input(format!(
                "`{name}` is in CHR, which the CPU cannot address"
            ))),
            (value, Home::Cpu(bank)) => Ok((value, bank)),
            (value, _) => Ok((value, Bank::Any)),
        }
    }

    /// Each name that has one value.
    #[cfg(feature = "command")]
    pub(crate) fn iter(&self) -> impl Iterator<Item = (&str, i64)> {
        self.meanings
            .iter()
            .filter_map(|(name, meanings)| match **meanings {
                [(value, Home::Cpu(_) | Home::Stored(_))] => Some((&**name, value)),
                _ => None,
            })
    }

    pub(crate) fn labels(&self) -> &Labels {
        &self.labels
    }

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
        let mut meanings = FxHashMap::<String, Vec<(i64, Home)>>::default();
        for definition in definitions
            .iter()
            .filter(|definition| !definition.is_shared)
        {
            let known = meanings.entry(definition.name.clone()).or_default();
            match known
                .iter_mut()
                .find(|(value, _)| *value == definition.value)
            {
                // Several banks hold a copy, and whichever is switched in will do.
                Some((_, home)) if *home != definition.home => *home = Home::Cpu(Bank::Any),
                Some(_) => {}
                None => known.push((definition.value, definition.home)),
            }
        }
        for definition in definitions.iter().filter(|definition| definition.is_shared) {
            meanings.insert(
                definition.name.clone(),
                vec![(definition.value, definition.home)],
            );
        }

        Self {
            meanings,
            labels: Labels::new(&definitions),
            definitions,
            source_map,
            ..Self::default()
        }
    }

    fn meaning(&self, name: &str) -> Result<(i64, Home)> {
        let meanings = (self.meanings.get(name)).or_else(|| self.meanings.get(&format!("_{name}")));
        match meanings.map(Vec::as_slice) {
            Some([(_, Home::Doubtful)]) => Err(Error::input(format!(
                "`{name}` may be a variable, which asm6f's .mlb files put in ROM; \
                 build with `asm6f -n`, whose .nl files are right"
            ))),
            Some(&[meaning]) => Ok(meaning),
            Some(meanings) => {
                let values =
                    Vec::from_iter(meanings.iter().map(|(value, _)| format!("${value:04X}")));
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

    fn hint(&self, wanted: &str) -> String {
        match (self.meanings.is_empty(), self.notes.first()) {
            (true, Some(note)) => format!(": {note}"),
            (true, None) => {
                ": no symbols are loaded; keep the ROM's symbol file beside it".to_owned()
            }
            (false, _) => did_you_mean(wanted, self.meanings.keys().map(String::as_str)),
        }
    }
}

/// For a label whose bank floats, when it is not switched in anywhere.
pub(crate) fn no_address(name: &str, PrgOffset(offset): PrgOffset) -> Error {
    Error::input(format!(
        "`{name}` is at PRG offset ${offset:05X}, and a .mlb file does not say at which address \
         this board puts that bank; a .dbg file does"
    ))
}

impl fmt::Debug for Symbols {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Symbols({} names)", self.meanings.len())
    }
}
