//! Sections, and the holes in them that wait for a value.

use std::ops::Range;

use super::{AddressSize, Expression};
use crate::diagnostics::{Diagnostic, Result};
use crate::sources::Place;
use crate::syntax::Name;

super::index_type!(SectionId, sections, Section);

/// One module's part of a segment.
pub(crate) struct Section {
    pub(crate) segment: Name,
    /// A table that the linker makes has none.
    pub(crate) module: Option<usize>,
    pub(crate) address_size: AddressSize,
    pub(crate) alignment: usize,
    pub(crate) bytes: Vec<u8>,
    /// Stretches of `bytes` that take the linker config's fill value.
    pub(crate) gaps: Vec<Range<usize>>,
    /// The statement that made the first byte.
    pub(crate) place: Option<Place>,
}

/// An address before linking.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Location {
    pub(crate) section: SectionId,
    pub(crate) offset: u32,
}

/// Bytes whose value was not known when their line was read.
#[derive(Clone, Copy)]
pub(crate) struct Patch {
    pub(crate) location: Location,
    pub(crate) encoding: Encoding,
    pub(crate) fit: Fit,
    pub(crate) value: Expression,
    pub(crate) place: Place,
}

/// What becomes of a value that does not fit its bytes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fit {
    Cut,
    /// It is refused, though `force_range` would cut it.
    Value,
    /// It is refused, as the address of `(zp),y` or `(zp,x)`.
    Pointer,
    /// It is refused.
    Address,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Encoding {
    Byte,
    Branch,
    Word,
    BigEndianWord,
    FarAddress,
    DoubleWord,
}

impl Location {
    /// Sorts by section, and then by offset.
    pub(crate) fn order(self) -> (usize, u32) {
        (self.section.index(), self.offset)
    }
}

impl Section {
    pub(crate) fn new(segment: Name, module: Option<usize>, address_size: AddressSize) -> Self {
        Self {
            segment,
            module,
            address_size,
            alignment: 1,
            bytes: Vec::new(),
            gaps: Vec::new(),
            place: None,
        }
    }

    /// Makes the linker start the section at a multiple of `alignment`, as well as of earlier ones.
    pub(crate) fn require_alignment(&mut self, alignment: usize) {
        let (mut divisor, mut rest) = (self.alignment, alignment);
        while rest != 0 {
            (divisor, rest) = (rest, divisor % rest);
        }
        self.alignment *= alignment / divisor;
    }
}

impl Encoding {
    pub(crate) fn size(self) -> usize {
        match self {
            Self::Byte | Self::Branch => 1,
            Self::Word | Self::BigEndianWord => 2,
            Self::FarAddress => 3,
            Self::DoubleWord => 4,
        }
    }
}

impl Patch {
    /// Writes the value into the bytes of the section, if it fits.
    pub(crate) fn write(&self, value: i64, section: &mut [u8]) -> Result<()> {
        let size = self.encoding.size();
        if self.encoding == Encoding::Branch {
            self.check_branch(value)?;
        } else if value >> (8 * size) != 0 && self.fit != Fit::Cut {
            return Err(self.does_not_fit(value));
        }
        let bytes = &mut section[self.location.offset as usize..][..size];
        bytes.copy_from_slice(&value.to_le_bytes()[..size]);
        if self.encoding == Encoding::BigEndianWord {
            bytes.reverse();
        }
        Ok(())
    }

    fn check_branch(&self, distance: i64) -> Result<()> {
        let excess = distance.abs_diff(distance.clamp(-128, 127));
        if excess == 0 {
            return Ok(());
        }
        let plural = if excess == 1 { "" } else { "s" };
        Err(Diagnostic::error(
            self.place,
            format!("branch is out of range by {excess} byte{plural}"),
        )
        .help(format!(
            "the distance is {distance}, and a branch reaches from -128 to 127"
        )))
    }

    /// `whereabouts` says where it is instead.
    pub(crate) fn pointer_outside_zero_page(&self, whereabouts: &str) -> Diagnostic {
        let message = format!("a pointer must lie in the zero page, and this one {whereabouts}");
        Diagnostic::error(self.place, message).help(
            "reserve its two bytes in `.zeropage`. Another module takes it with `.importzp` or `.globalzp`",
        )
    }

    /// Adds the other cure to some advice, if it applies.
    pub(crate) fn or_force_range(&self, advice: &str) -> String {
        match self.fit {
            Fit::Value => {
                format!("{advice}, or cut every value to fit with `--feature force_range`")
            }
            _ => advice.into(),
        }
    }

    fn does_not_fit(&self, value: i64) -> Diagnostic {
        if self.fit == Fit::Pointer && value > 0 {
            return self.pointer_outside_zero_page(&format!("is at ${value:04X}"));
        }
        let largest = (1_i64 << (8 * self.encoding.size())) - 1;
        let unit = match self.encoding.size() {
            1 => "a byte",
            2 => "a word",
            3 => "24 bits",
            _ => "32 bits",
        };
        let error = Diagnostic::error(
            self.place,
            format!("{value} does not fit in {unit} (0 to {largest})"),
        );
        let cut = match self.encoding {
            Encoding::Byte => "<(value)".into(),
            _ => format!("(value) & ${largest:X}"),
        };
        let purpose = if value < 0 {
            "two's complement"
        } else {
            "its low part"
        };
        error.help(self.or_force_range(&format!("for {purpose}, write `{cut}`")))
    }
}
