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
    pub(crate) denies_warnings: bool,
    pub(crate) output_name: Option<PathBuf>,
}

/// An instruction set. It parses from ca65's name for it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString, VariantNames)]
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
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Features(u32);

impl Features {
    pub(crate) fn add(&mut self, feature: Feature) {
        self.0 |= 1 << feature as u32;
    }

    pub(crate) fn has(self, feature: Feature) -> bool {
        self.0 & (1 << feature as u32) != 0
    }
}
