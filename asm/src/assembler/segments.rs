//! Chooses the section that takes the bytes, and says what address they get.

use rustc_hash::FxHashMap;

use super::Assembler;
use crate::diagnostics::{Diagnostic, Result};
use crate::program::{AddressSize, ItemKind, Location, Node, Section, SectionId};
use crate::settings::Feature;
use crate::syntax::{Kind, Name, Names};

#[derive(Default)]
pub(super) struct Segments {
    sections: FxHashMap<Name, SectionId>,
    pushed: Vec<SectionId>,
    /// Where each change of segment led.
    pub(super) changes: Vec<Location>,
    /// After `.org`, the address less the bytes made so far: in every segment, or under
    /// `org_per_seg` in one.
    origin: Option<i64>,
    own_origins: FxHashMap<SectionId, i64>,
}

impl Assembler<'_> {
    pub(super) fn location(&self) -> Location {
        Location {
            section: self.section,
            offset: self.program[self.section].bytes.len() as u32,
        }
    }

    /// The current address, if `.org` has fixed it.
    pub(super) fn fixed_address(&self) -> Option<u32> {
        let address = if self.has(Feature::OrgPerSeg) {
            self.segments.own_origins.get(&self.section)? + i64::from(self.location().offset)
        } else {
            self.segments.origin? + self.program.budget.bytes_made as i64
        };
        Some(address as u32)
    }

    /// The address so many bytes on.
    pub(super) fn address_after(&self, count: u32) -> Node {
        let location = self.location();
        match self.fixed_address() {
            Some(address) => Node::Number((address + count).into()),
            None => Node::Address(Location {
                offset: location.offset + count,
                ..location
            }),
        }
    }

    /// `.org`
    pub(super) fn fix_address(&mut self) -> Result<()> {
        let address = self.constant_within("an address", 0..=0xFF_FFFF)?;
        if self.has(Feature::OrgPerSeg) {
            let origin = address - i64::from(self.location().offset);
            self.segments.own_origins.insert(self.section, origin);
        } else {
            self.segments.origin = Some(address - self.program.budget.bytes_made as i64);
        }
        Ok(())
    }

    /// `.reloc`
    pub(super) fn free_address(&mut self) {
        self.segments.origin = None;
        self.segments.own_origins.remove(&self.section);
    }

    /// Every ca65 module has these. Even when empty they take their place in the layout.
    pub(super) fn open_standard_segments(&mut self) {
        for name in ["CODE", "RODATA", "BSS", "DATA", "ZEROPAGE", "NULL", "CODE"] {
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

    pub(super) fn push_segment(&mut self) {
        self.segments.pushed.push(self.section);
    }

    pub(super) fn pop_segment(&mut self) -> Result<()> {
        self.section = self
            .segments
            .pushed
            .pop()
            .ok_or_else(|| self.stray(".pushseg"))?;
        self.segments.changes.push(self.location());
        Ok(())
    }

    /// Reads `: zeropage` or the like, if it is there.
    pub(super) fn address_size_suffix(&mut self) -> Result<Option<AddressSize>> {
        if !self.accept(Kind::Colon)? {
            return Ok(None);
        }
        self.word_among(&AddressSize::NAMED).map(Some)
    }

    fn enter_segment(&mut self, segment: Name, address_size: AddressSize) {
        let module = Some(self.program.modules.len() - 1);
        let sections = &mut self.program.sections;
        self.section = *self.segments.sections.entry(segment).or_insert_with(|| {
            self.program.budget.count(ItemKind::Section);
            sections.push(Section::new(segment, module, address_size));
            SectionId::new(sections.len() - 1)
        });
        self.segments.changes.push(self.location());
    }
}
