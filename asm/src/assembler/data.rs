//! Puts bytes in the current section: the data directives, and what they share with instructions.

use super::Assembler;
use crate::diagnostics::{Diagnostic, Result};
use crate::limits;
use crate::program::{Encoding, Expression, Fit, Patch, Unary};
use crate::settings::Feature;
use crate::sources::Place;
use crate::syntax::Kind;

impl Assembler<'_> {
    pub(super) fn emit(&mut self, bytes: &[u8]) -> Result<()> {
        self.grow(bytes.len())?.extend_from_slice(bytes);
        Ok(())
    }

    pub(super) fn emit_value(
        &mut self,
        value: Expression,
        encoding: Encoding,
        fit: Fit,
        place: Place,
    ) -> Result<()> {
        let patch = Patch {
            location: self.location(),
            encoding,
            fit,
            value,
            place,
        };
        self.emit(&[0; 4][..encoding.size()])?;
        match self.program.plain_number(value) {
            Some(number) => patch.write(number, &mut self.program[self.section].bytes),
            None => {
                self.program.patches.push(patch);
                Ok(())
            }
        }
    }

    /// How data and immediate operands must fit.
    pub(super) fn fit_of_values(&self) -> Fit {
        match self.has(Feature::ForceRange) {
            true => Fit::Cut,
            false => Fit::Value,
        }
    }

    pub(super) fn values(&mut self, encoding: Encoding) -> Result<()> {
        self.list(|this| match this.token.kind {
            Kind::String(_) if encoding == Encoding::Byte => this.emit_string(),
            _ => this.value(encoding),
        })
    }

    /// `.literal` is `.byte`, but that `.charmap` does not change its strings.
    pub(super) fn literal_bytes(&mut self) -> Result<()> {
        self.list(|this| match this.token.kind {
            Kind::String(text) => {
                let bytes = this.program.names.bytes(text).to_vec();
                this.emit(&bytes)?;
                this.advance()
            }
            _ => this.value(Encoding::Byte),
        })
    }

    pub(super) fn bytes_of_values(&mut self, byte: Unary) -> Result<()> {
        self.list(|this| {
            let start = this.token.place;
            let value = this.part_of_expression(byte)?;
            this.emit_value(value, Encoding::Byte, Fit::Address, this.since(start))
        })
    }

    pub(super) fn zero_ended_string(&mut self) -> Result<()> {
        self.list(Self::emit_string)?;
        self.emit(&[0])
    }

    pub(super) fn reserve(&mut self) -> Result<()> {
        let count = self.constant_within("the size of a `.res`", 0..=limits::RESERVED_BYTES)?;
        self.fill(count as usize)
    }

    /// `.tag`
    pub(super) fn reserve_structs(&mut self) -> Result<()> {
        let mut size = self.size_of_struct()?;
        if self.accept(Kind::Comma)? {
            size *= self.constant_within("a count", 1..=limits::BYTES as i64)?;
        }
        self.leave_gap(size.try_into().unwrap_or(usize::MAX))
    }

    pub(super) fn align(&mut self) -> Result<()> {
        let alignment =
            self.constant_within("an alignment", 1..=limits::RESERVED_BYTES + 1)? as usize;
        let section = &mut self.program[self.section];
        section.require_alignment(alignment);
        if section.alignment > limits::RESERVED_BYTES as usize + 1 {
            let message = format!(
                "the alignments of this segment combine to {}, past the 6502's address space",
                section.alignment
            );
            return Err(Diagnostic::fatal(self.statement_place, message));
        }
        let size = section.bytes.len();
        self.fill(size.next_multiple_of(alignment) - size)
    }

    fn value(&mut self, encoding: Encoding) -> Result<()> {
        let start = self.token.place;
        let value = self.expression()?;
        self.emit_value(value, encoding, self.fit_of_values(), self.since(start))
    }

    fn emit_string(&mut self) -> Result<()> {
        let text = self.string()?;
        let characters = self.program.names.bytes(text).iter();
        let bytes: Vec<_> = characters
            .map(|&character| self.switches.mapped(character))
            .collect();
        self.emit(&bytes)
    }

    /// Adds bytes of the value that follows a comma. Without one, the linker chooses.
    fn fill(&mut self, count: usize) -> Result<()> {
        if !self.accept(Kind::Comma)? {
            return self.leave_gap(count);
        }
        let value = self.constant_within("a fill value", 0..=0xFF)? as u8;
        self.grow(count)?.extend(std::iter::repeat_n(value, count));
        Ok(())
    }

    fn leave_gap(&mut self, count: usize) -> Result<()> {
        let start = self.location().offset as usize;
        self.grow(count)?.resize(start + count, 0);
        self.program[self.section].gaps.push(start..start + count);
        Ok(())
    }

    /// Accounts for `count` more bytes, and gives the list to add them to.
    fn grow(&mut self, count: usize) -> Result<&mut Vec<u8>> {
        self.program
            .budget
            .spend_bytes(count)
            .map_err(|error| error.at(self.statement_place))?;
        let section = &mut self.program[self.section];
        section.place.get_or_insert(self.statement_place);
        Ok(&mut section.bytes)
    }
}
