//! What the assembler makes and the linker takes: the object files of a build, in one place.

mod analysis;
mod blocks;
mod budget;
mod depth;
mod expression;
mod section;
mod statement;
mod symbols;

pub(crate) use analysis::{Analysis, ExpressionInfo};
pub(crate) use blocks::Block;
pub(crate) use budget::ItemKind;
pub(crate) use depth::Depth;
pub(crate) use expression::{AddressSize, Binary, Expression, Node, Unary};
pub(crate) use section::{Encoding, Fit, Location, Patch, Section, SectionId};
pub(crate) use statement::{Instruction, LineMark, LintHint, SourceChunk, Statement};
pub(crate) use symbols::{Definition, Scope, ScopeId, ScopeKind, Symbol, SymbolId};

use std::path::PathBuf;

use crate::diagnostics::{Diagnostic, Severity};
use crate::settings::Warning;
use crate::sources::{FileId, Place, Sources};
use crate::syntax::{Name, Names};

#[derive(Default)]
pub(crate) struct Program {
    pub(crate) sources: Sources,
    pub(crate) names: Names,
    pub(crate) modules: Vec<Module>,
    pub(crate) nodes: Vec<Node>,
    pub(crate) symbols: Vec<Symbol>,
    pub(crate) scopes: Vec<Scope>,
    pub(crate) sections: Vec<Section>,
    pub(crate) patches: Vec<Patch>,
    pub(crate) assertions: Vec<Assertion>,
    pub(crate) exports: Vec<SymbolId>,
    /// Used or exported, and never defined.
    pub(crate) undefined: Vec<SymbolId>,
    pub(crate) table_entries: Vec<TableEntry>,
    /// Those that made bytes.
    pub(crate) statements: Vec<Statement>,
    pub(crate) source_chunks: Vec<SourceChunk>,
    /// Kept only for a listing in ca65's format.
    pub(crate) line_marks: Vec<LineMark>,
    /// What `.time` gives, once it has been asked.
    pub(crate) time: Option<i64>,
    pub(crate) budget: budget::Budget,
}

pub(crate) struct Module {
    pub(crate) source: FileId,
    /// The object that it came from. Its own warnings were shown when that was made.
    pub(crate) object: Option<PathBuf>,
    /// The warnings that are off for it.
    pub(crate) allowed: Vec<Warning>,
}

/// A routine that `.constructor` or its kin put in a table of the linker's.
pub(crate) struct TableEntry {
    pub(crate) table: TableKind,
    pub(crate) priority: u8,
    pub(crate) symbol: SymbolId,
    pub(crate) place: Place,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct TableKind(pub(crate) u8);

pub(crate) struct Assertion {
    pub(crate) condition: Expression,
    pub(crate) severity: Severity,
    pub(crate) message: Option<Name>,
    pub(crate) place: Place,
    /// `lderror` and `ldwarning` wait for the link even if the condition is known sooner.
    pub(crate) waits_for_link: bool,
}

impl Assertion {
    pub(crate) fn failure(&self, names: &Names) -> Diagnostic {
        let message = self
            .message
            .map_or("assertion failed".into(), |text| names.text(text));
        Diagnostic::new(self.severity, Some(self.place), message)
    }
}

/// A run of bytes in a section.
#[derive(Clone, Copy)]
pub(crate) struct Span {
    pub(crate) start: Location,
    pub(crate) size: u32,
}

impl TableKind {
    pub(crate) const NAMED: [(&str, Self); 3] = [
        ("constructor", Self::CONSTRUCTOR),
        ("destructor", Self::DESTRUCTOR),
        ("interruptor", Self::INTERRUPTOR),
    ];
    pub(crate) const CONSTRUCTOR: Self = Self(0);
    pub(crate) const DESTRUCTOR: Self = Self(1);
    pub(crate) const INTERRUPTOR: Self = Self(2);
    pub(crate) const LAST: Self = Self(6);
}

/// Declares a typed index into one of the program's lists.
macro_rules! index_type {
    ($index:ident, $list:ident, $item:ty) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) struct $index(u32);

        impl $index {
            pub(crate) fn new(index: usize) -> Self {
                Self(index as u32)
            }

            pub(crate) fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl std::ops::Index<$index> for $crate::program::Program {
            type Output = $item;

            fn index(&self, id: $index) -> &$item {
                &self.$list[id.index()]
            }
        }

        impl std::ops::IndexMut<$index> for $crate::program::Program {
            fn index_mut(&mut self, id: $index) -> &mut $item {
                &mut self.$list[id.index()]
            }
        }
    };
}
use index_type;
