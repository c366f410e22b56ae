//! Tokens. They are small and `Copy`, because macros store and replay them.

use super::{Keyword, Name};
use crate::program::{AddressSize, Binary};
use crate::sources::Place;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token {
    pub(crate) kind: Kind,
    pub(crate) place: Place,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Identifier(Name),
    /// `@name`
    CheapLabel(Name),
    /// `:+` is 1, `:--` is -2.
    UnnamedLabel(i32),
    Number(u32),
    String(Name),
    Keyword(Keyword),
    /// Some of these are also unary operators, and `*` is also the current address.
    Operator(Binary),
    BitNot,
    Not,
    A,
    X,
    Y,
    /// `z:` or `a:`
    SizePrefix(AddressSize),
    Hash,
    Comma,
    Colon,
    ColonColon,
    ColonEquals,
    OpenParenthesis,
    CloseParenthesis,
    OpenBrace,
    CloseBrace,
    /// Only the 65816 has a use for these, but a macro may be handed them.
    Bracket,
    /// In a stored body: the argument, or `.repeat` counter, with this index.
    Parameter(u32),
    /// In a stored body: the `.local` name with this index.
    Local {
        index: u32,
        is_cheap: bool,
    },
    EndOfLine,
    EndOfInput,
}

impl Kind {
    pub(crate) fn ends_line(self) -> bool {
        matches!(self, Self::EndOfLine | Self::EndOfInput)
    }
}
