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
    /// Whether a value that does not fit is cut, and not refused.
    pub(crate) is_cut: bool,
    pub(crate) value: Expression,
    pub(crate) place: Place,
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
        } else if value >> (8 * size) != 0 && !self.is_cut {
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

    fn does_not_fit(&self, value: i64) -> Diagnostic {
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
        match self.encoding {
            Encoding::Byte if value < 0 => error.help("for two's complement, write `<(value)`"),
            _ if value < 0 => error.help(format!(
                "for two's complement, write `(value) & ${largest:X}`"
            )),
            _ => error,
        }
    }
}
