//! What the assembler makes and the linker takes: the object files of a build, in one place.

mod analysis;
mod expression;
mod section;
mod symbols;

pub(crate) use analysis::{Analysis, Facts};
pub(crate) use expression::{AddressSize, Binary, Expression, Node, Unary};
pub(crate) use section::{Encoding, Location, Patch, Section, SectionId};
pub(crate) use symbols::{Definition, Scope, ScopeId, Symbol, SymbolId};

use crate::diagnostic::Severity;
use crate::sources::{FileId, Place, Sources};
use crate::syntax::{Name, Names};

#[derive(Default)]
pub(crate) struct Program {
    pub(crate) sources: Sources,
    pub(crate) names: Names,
    pub(crate) modules: Vec<FileId>,
    pub(crate) nodes: Vec<Node>,
    pub(crate) symbols: Vec<Symbol>,
    pub(crate) scopes: Vec<Scope>,
    pub(crate) sections: Vec<Section>,
    pub(crate) patches: Vec<Patch>,
    pub(crate) assertions: Vec<Assertion>,
    pub(crate) exports: Vec<SymbolId>,
    /// The bytes that each statement made, for debuggers.
    pub(crate) statements: Vec<Statement>,
    /// The work done so far, held to the limits.
    pub(crate) tokens_read: usize,
    pub(crate) bytes_made: usize,
}

#[derive(Clone, Copy)]
pub(crate) struct Statement {
    pub(crate) place: Place,
    pub(crate) span: Span,
    /// Whether a directive made the bytes, and not an instruction.
    pub(crate) is_data: bool,
}

pub(crate) struct Assertion {
    pub(crate) condition: Expression,
    pub(crate) severity: Severity,
    pub(crate) message: Option<Name>,
    pub(crate) place: Place,
}

/// A run of bytes in a section.
#[derive(Clone, Copy)]
pub(crate) struct Span {
    pub(crate) start: Location,
    pub(crate) size: u32,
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
