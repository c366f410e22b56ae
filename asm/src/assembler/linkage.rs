//! `.import`, `.export` and `.global`.

use super::Assembler;
use super::symbols::Path;
use crate::diagnostic::{Diagnostic, Result};
use crate::program::{AddressSize, Binary, Definition};
use crate::syntax::Kind;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Linkage {
    Import,
    Export,
    Global,
}

impl Assembler<'_> {
    pub(super) fn declare(&mut self, linkage: Linkage, size: Option<AddressSize>) -> Result<()> {
        self.list(|this| this.declare_one(linkage, size))
    }

    fn declare_one(&mut self, linkage: Linkage, size: Option<AddressSize>) -> Result<()> {
        let (name, place) = self.identifier()?;
        let id = self.find_or_add_symbol(Path::Plain(name), place)?;
        let size = if size.is_some() {
            size
        } else {
            self.address_size_suffix()?
        };
        let operator = self.token.kind;
        if linkage == Linkage::Export
            && matches!(operator, Kind::Operator(Binary::Equal) | Kind::ColonEquals)
        {
            self.advance()?;
            let value = self.expression()?;
            self.define(id, value, Some(place))?;
            self.program[id].is_label = operator == Kind::ColonEquals;
        }

        let symbol = &self.program[id];
        // An export takes its size from its definition alone, even after `.exportzp`.
        let size = (linkage != Linkage::Export).then(|| size.unwrap_or(AddressSize::Absolute));
        let conflict = match (linkage, symbol.definition) {
            (_, Definition::Variable(_)) => {
                Some("is a `.set` variable, which cannot leave its module")
            }
            (Linkage::Import, Definition::Value(_)) => Some("is already defined"),
            (Linkage::Import, _) if symbol.is_exported => Some("is already exported"),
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
            let message = format!("`{}` {conflict}", self.program.names.text(name));
            return Err(Diagnostic::error(place, message).related(symbol.place, "see here"));
        }

        let symbol = &mut self.program[id];
        if !symbol.definition.has_value() {
            symbol.address_size = size.or(symbol.address_size);
        }
        match linkage {
            Linkage::Import => symbol.definition = Definition::Import,
            Linkage::Export => symbol.is_exported = true,
            Linkage::Global => symbol.is_global = true,
        }
        Ok(())
    }
}
