//! Puts bytes in the current section: the data directives, and what they share with instructions.

use super::Assembler;
use crate::diagnostic::{Diagnostic, Result};
use crate::limits;
use crate::program::{Encoding, Expression, Patch, Unary};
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
        place: Place,
    ) -> Result<()> {
        let patch = Patch {
            location: self.location(),
            encoding,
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

    pub(super) fn values(&mut self, encoding: Encoding) -> Result<()> {
        self.list(|this| {
            let start = this.token.place;
            if encoding == Encoding::Byte && matches!(this.token.kind, Kind::String(_)) {
                return this.emit_string();
            }
            let value = this.expression()?;
            this.emit_value(value, encoding, this.since(start))
        })
    }

    pub(super) fn bytes_of_values(&mut self, byte: Unary) -> Result<()> {
        self.list(|this| {
            let start = this.token.place;
            let value = this.byte_of_expression(byte)?;
            this.emit_value(value, Encoding::Byte, this.since(start))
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

    pub(super) fn include_binary(&mut self) -> Result<()> {
        // Unlike `.include`, this looks in the working folder first, as ca65 does.
        let path = self.included_path(Some(std::path::Path::new("")))?;
        let place = self.previous_place;
        let contents = self.disk.read(&path).map_err(|error| error.at(place))?;
        // Reading is work, even where little of the file is kept.
        self.spend_tokens(100 + contents.len() / 1024)?;
        let mut bytes = &contents[..];
        if self.accept(Kind::Comma)? {
            bytes = &bytes[self
                .constant_within("an offset into this file", 0..=bytes.len() as i64)?
                as usize..];
            if self.accept(Kind::Comma)? {
                bytes = &bytes[..self
                    .constant_within("a length from this offset", 0..=bytes.len() as i64)?
                    as usize];
            }
        }
        self.emit(bytes)
    }

    fn emit_string(&mut self) -> Result<()> {
        let text = self.string()?;
        let bytes = self.program.names.bytes(text).to_vec();
        self.emit(&bytes)
    }

    /// Adds bytes of the value that follows a comma. Without one, the linker chooses.
    fn fill(&mut self, count: usize) -> Result<()> {
        let start = self.location().offset as usize;
        let mut value = 0;
        if self.accept(Kind::Comma)? {
            value = self.constant_within("a fill value", 0..=0xFF)? as u8;
        } else {
            self.program[self.section].gaps.push(start..start + count);
        }
        self.grow(count)?.resize(start + count, value);
        Ok(())
    }

    /// Accounts for `count` more bytes, and gives the list to add them to.
    fn grow(&mut self, count: usize) -> Result<&mut Vec<u8>> {
        self.program.bytes_made += count;
        if self.program.bytes_made > limits::BYTES {
            let message = format!(
                "the segments hold more than the limit of {} bytes",
                limits::BYTES
            );
            return Err(Diagnostic::fatal(self.statement_place, message));
        }
        let section = &mut self.program[self.section];
        section.place.get_or_insert(self.statement_place);
        Ok(&mut section.bytes)
    }
}
