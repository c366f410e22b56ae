//! `.import`, `.export`, `.global`, and the exports that go in the linker's tables.

use super::Assembler;
use super::symbols::Path;
use crate::diagnostics::{Diagnostic, Result};
use crate::program::{AddressSize, Binary, Definition, SymbolId, TableEntry, TableKind};
use crate::sources::Place;
use crate::syntax::Kind;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Linkage {
    Import,
    /// It counts as used.
    ForcedImport,
    Export,
    Global,
}

impl Assembler<'_> {
    pub(super) fn declare(&mut self, linkage: Linkage, size: Option<AddressSize>) -> Result<()> {
        self.list(|this| this.declare_one(linkage, size))
    }

    /// `.condes` names its table after the symbol.
    pub(super) fn table_entry(&mut self, table: Option<TableKind>) -> Result<()> {
        const USUAL_PRIORITY: u8 = 7;
        let (name, place) = self.identifier()?;
        let table = table.map_or_else(|| self.table_kind(), Ok)?;
        let mut priority = USUAL_PRIORITY;
        if self.accept(Kind::Comma)? {
            priority = self.constant_within("a priority", 1..=32)? as u8;
        }
        let symbol = self.find_or_add_symbol(Path::Plain(name), place)?;
        self.program.table_entries.push(TableEntry {
            table,
            priority,
            symbol,
            place,
        });
        self.give_linkage(symbol, Linkage::Export, None, place)
    }

    fn table_kind(&mut self) -> Result<TableKind> {
        self.expect(Kind::Comma, "`,`")?;
        if matches!(self.token.kind, Kind::Identifier(_)) {
            return self.word_among(&TableKind::NAMED);
        }
        let number = self.constant_within("the type of a table", 0..=TableKind::LAST.0.into())?;
        Ok(TableKind(number as u8))
    }

    fn declare_one(&mut self, linkage: Linkage, size: Option<AddressSize>) -> Result<()> {
        let (name, place) = self.identifier()?;
        let id = self.find_or_add_symbol(Path::Plain(name), place)?;
        let size = self.address_size_suffix()?.or(size);
        let operator = self.token.kind;
        if linkage == Linkage::Export
            && matches!(operator, Kind::Operator(Binary::Equal) | Kind::ColonEquals)
        {
            self.advance()?;
            let value = self.expression()?;
            self.define(id, value, Some(place))?;
            self.program[id].is_label = operator == Kind::ColonEquals;
        }
        self.give_linkage(id, linkage, size, place)
    }

    fn give_linkage(
        &mut self,
        id: SymbolId,
        linkage: Linkage,
        size: Option<AddressSize>,
        place: Place,
    ) -> Result<()> {
        let symbol = &self.program[id];
        if linkage == Linkage::Global
            && (symbol.is_exported || (symbol.is_global && size.is_none()))
        {
            return Ok(());
        }
        // An export takes its size from its definition alone, even after `.exportzp`.
        // Any other name takes that of the current segment, unless it is given one.
        let size = (linkage != Linkage::Export)
            .then(|| size.unwrap_or(self.program[self.section].address_size));
        let is_import = matches!(linkage, Linkage::Import | Linkage::ForcedImport);
        let conflict = match (linkage, symbol.definition) {
            (_, Definition::Variable(_)) => {
                Some("is a `.set` variable, which cannot leave its module")
            }
            (_, Definition::Value(_)) if is_import && symbol.place.is_none() => {
                Some("is already defined by `-D`; to give a value to an import, use `--define`")
            }
            (_, Definition::Value(_)) if is_import => Some("is already defined"),
            _ if is_import && symbol.is_exported => Some("is already exported"),
            (Linkage::Export, Definition::Import) => Some("is already imported"),
            (_, Definition::Missing | Definition::Import)
                if size
                    .zip(symbol.address_size)
                    .is_some_and(|(new, old)| new != old) =>
            {
                Some("was declared with another address size")
            }
            _ => None,
        };
        if let Some(conflict) = conflict {
            let message = format!("`{}` {conflict}", self.program.symbol_name(id));
            return Err(Diagnostic::error(place, message).related(symbol.place, "see here"));
        }

        let symbol = &mut self.program[id];
        if !symbol.definition.has_value() {
            symbol.address_size = size.or(symbol.address_size);
        }
        match linkage {
            Linkage::Import | Linkage::ForcedImport => {
                symbol.definition = Definition::Import;
                symbol.is_global = false;
                symbol.is_used |= linkage == Linkage::ForcedImport;
            }
            Linkage::Export => symbol.is_exported = true,
            Linkage::Global => symbol.is_global = symbol.definition != Definition::Import,
        }
        Ok(())
    }
}
