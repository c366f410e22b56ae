//! The choices of a build, other than its sources and config.

use std::collections::BTreeMap;
use std::path::PathBuf;

use strum::{Display, EnumString, VariantNames};

use crate::disk::Disk;

#[derive(Clone, Debug, Default)]
pub(crate) struct Settings {
    pub(crate) disk: Disk,
    pub(crate) defines: BTreeMap<String, i64>,
    /// The config sees `defines` too, but these come first.
    pub(crate) linker_defines: BTreeMap<String, i64>,
    pub(crate) features: Features,
    pub(crate) cpu: Cpu,
    pub(crate) ignores_case: bool,
    pub(crate) imports_the_undefined: bool,
    pub(crate) relaxes_checks: bool,
    pub(crate) allowed: Vec<Warning>,
    pub(crate) denied: Denied,
    pub(crate) output_name: Option<PathBuf>,
    /// What `%S` stands for in the config, whatever the config says.
    pub(crate) start_address: Option<i64>,
    /// Strings start out in the character set of the Commodore 64, as cl65's do with no `-t`.
    pub(crate) writes_petscii: bool,
    /// How a listing in ca65's format starts out, if one is wanted.
    pub(crate) listing: Option<ListingStyle>,
    pub(crate) takes: Takes,
}

/// What a module may be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Takes {
    #[default]
    Either,
    Sources,
    Objects,
}

/// The warnings that fail a build.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) enum Denied {
    #[default]
    None,
    /// Only those that cc65 gives too, so that a build which passes there passes here.
    AsByCc65,
    All,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct ListingStyle {
    /// The most that are shown for one line of source.
    pub(crate) bytes: Option<u8>,
    pub(crate) page_length: Option<u8>,
}

impl Default for ListingStyle {
    fn default() -> Self {
        Self {
            bytes: Some(12),
            page_length: None,
        }
    }
}

/// An instruction set. It parses from ca65's name for it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(ascii_case_insensitive)]
#[non_exhaustive]
pub enum Cpu {
    /// `6502`: the official opcodes.
    #[default]
    #[strum(serialize = "6502")]
    Official,
    /// `6502X`: the unofficial ones too.
    #[strum(serialize = "6502X")]
    Unofficial,
}

/// A switch of `.feature`. It parses from ca65's name for it, such as `c_comments`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
#[non_exhaustive]
pub enum Feature {
    /// `.addrsize(name)`
    Addrsize,
    /// `a@b` is one name.
    AtInIdentifiers,
    /// `lda [pointer],y`, and parentheses only group.
    BracketAsIndirect,
    /// `/* comment */`
    CComments,
    /// `a$b` is one name.
    DollarInIdentifiers,
    /// `$` alone is the current address.
    DollarIsPc,
    /// Data and immediate operands are cut to fit.
    ForceRange,
    /// A name at the very start of a line is a label.
    LabelsWithoutColons,
    /// `.name` is a name, unless it is a directive.
    LeadingDotInIdentifiers,
    /// `"c"` is a character.
    LooseCharTerm,
    /// `'text'` is a string.
    LooseStringTerm,
    /// `'c` is a character.
    MissingCharTerm,
    /// `.org` holds for one segment.
    OrgPerSeg,
    /// `* = address` is `.org address`.
    PcAssignment,
    /// `\n` and the like in strings.
    StringEscapes,
    /// A macro may take the name of an instruction.
    UbiquitousIdents,
    /// `%1010_0101`
    UnderlineInNumbers,
    /// A `\` at the end of a line joins the next line on.
    LineContinuations,
    /// It is for the 65816, and changes nothing here.
    LongJsrJmpRts,
}

/// A kind of warning. It parses from, and displays as, a name such as `missing-hash`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Warning {
    /// `jmp ($xxFF)` takes its high byte from `$xx00`.
    JumpWrap,
    /// A zero-page variable is reached by a long address, as its size was not yet known.
    LateZeroPage,
    /// A constant is read as an address.
    MissingHash,
    /// An instruction writes to ROM, and the header names no mapper.
    RomWrite,
    /// A file that a macro includes is read only after the macro ends.
    LateInclude,
    /// The config lists a segment that no module has.
    MissingSegment,
    /// A segment starts where its `.align` does not hold.
    Misaligned,
    /// An uninitialised segment holds data.
    LostData,
    /// A `-D`, which may have been meant for ca65 alone, overrides a weak symbol of the config.
    SharedDefine,
    /// A register's address is written without its `$`, as in `sta 2006`.
    DecimalRegister,
    /// The linker reads a negative import as unsigned, and that changes a byte.
    NegativeImport,
}

impl Warning {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        Self::VARIANTS.iter().filter_map(|name| name.parse().ok())
    }

    /// Whether ca65 or ld65 gives a warning like it.
    pub(crate) fn is_known_to_cc65(self) -> bool {
        matches!(
            self,
            Self::MissingSegment | Self::Misaligned | Self::LostData
        )
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Features(pub(crate) u32);

impl Features {
    pub(crate) fn set(&mut self, feature: Feature, is_on: bool) {
        let bit = 1 << feature as u32;
        self.0 = if is_on { self.0 | bit } else { self.0 & !bit };
    }

    pub(crate) fn has(self, feature: Feature) -> bool {
        self.0 & (1 << feature as u32) != 0
    }
}
