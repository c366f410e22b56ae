//! Tokens. They are small and `Copy`, because macros store and expand them.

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
    /// `'c'`, before `.charmap` changes it.
    Character(u8),
    String(Name),
    Keyword(Keyword),
    /// Some of these are also unary operators, and `*` is also the current address.
    Operator(Binary),
    BitNot,
    Not,
    A,
    X,
    Y,
    /// `z:`, `a:` or `f:`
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
    OpenBracket,
    CloseBracket,
    /// The current address, under `dollar_is_pc`.
    Dollar,
    /// Only a macro has a use for it.
    Dot,
    /// Text that makes no token.
    Bad,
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

    /// As `.match` compares: any name is like any other, and so is any number, or string.
    pub(crate) fn is_like(self, other: Self) -> bool {
        match self {
            Self::Keyword(_) | Self::Operator(_) | Self::SizePrefix(_) => self == other,
            _ => std::mem::discriminant(&self) == std::mem::discriminant(&other),
        }
    }

    /// As `.xmatch` compares: by value too, except for unnamed labels.
    pub(crate) fn is_same(self, other: Self) -> bool {
        self == other
            || matches!(
                (self, other),
                (Self::UnnamedLabel(_), Self::UnnamedLabel(_))
            )
    }
}
