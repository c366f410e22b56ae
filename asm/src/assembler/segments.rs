//! Chooses the section that takes the bytes.

use super::Assembler;
use crate::diagnostic::{Diagnostic, Result};
use crate::program::{AddressSize, Location, Section, SectionId};
use crate::syntax::{Kind, Name, Names};

impl Assembler<'_> {
    pub(super) fn location(&self) -> Location {
        Location {
            section: self.section,
            offset: self.program[self.section].bytes.len() as u32,
        }
    }

    /// Every ca65 module has these. Even when empty they take their place in the layout.
    pub(super) fn open_standard_segments(&mut self) {
        for name in ["NULL", "ZEROPAGE", "DATA", "BSS", "RODATA", "CODE"] {
            self.standard_segment(name);
        }
    }

    pub(super) fn standard_segment(&mut self, name: &str) {
        let size = if name == "ZEROPAGE" {
            AddressSize::ZeroPage
        } else {
            AddressSize::Absolute
        };
        let name = self.program.names.intern(name.as_bytes());
        self.enter_segment(name, size);
    }

    pub(super) fn segment(&mut self) -> Result<()> {
        let name = self.string()?;
        let place = self.previous_place;
        if !Names::is_identifier(self.program.names.bytes(name)) {
            return Err(Diagnostic::error(
                place,
                "a segment name takes letters, digits and `_`",
            ));
        }
        let size = self.address_size_suffix()?;
        self.enter_segment(name, size.unwrap_or(AddressSize::Absolute));
        if size.is_some_and(|size| size != self.program[self.section].address_size) {
            return Err(Diagnostic::error(
                place,
                "this segment already has another address size",
            ));
        }
        Ok(())
    }

    pub(super) fn pop_segment(&mut self) -> Result<()> {
        let error = || Diagnostic::error(self.statement_place, "`.popseg` has no `.pushseg`");
        self.section = self.pushed_sections.pop().ok_or_else(error)?;
        Ok(())
    }

    /// Reads `: zeropage` or the like, if it is there.
    pub(super) fn address_size_suffix(&mut self) -> Result<Option<AddressSize>> {
        if !self.accept(Kind::Colon)? {
            return Ok(None);
        }
        let (word, place) = self.identifier()?;
        match self.program.names.text(word).to_ascii_lowercase().as_str() {
            "zeropage" | "zp" | "direct" => Ok(Some(AddressSize::ZeroPage)),
            "absolute" | "abs" | "near" => Ok(Some(AddressSize::Absolute)),
            "far" | "long" | "dword" => Err(Diagnostic::unsupported(
                place,
                "an address size over 16 bits",
            )),
            _ => Err(Diagnostic::error(
                place,
                "expected `zeropage` or `absolute`",
            )),
        }
    }

    fn enter_segment(&mut self, segment: Name, address_size: AddressSize) {
        let sections = &mut self.program.sections;
        self.section = *self.sections.entry(segment).or_insert_with(|| {
            sections.push(Section {
                segment,
                address_size,
                alignment: 1,
                bytes: Vec::new(),
                gaps: Vec::new(),
                place: None,
            });
            SectionId::new(sections.len() - 1)
        });
    }
}
