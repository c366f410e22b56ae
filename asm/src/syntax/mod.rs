//! The words of the language: tokens, names, keywords and opcodes.

mod keywords;
mod lexer;
mod literals;
mod names;
mod opcodes;
mod token;

pub(crate) use keywords::{Condition, Directive, Function, Keyword, TokenFunction, Variable};
pub(crate) use lexer::{Dialect, Lexer};
pub(crate) use names::{Name, Names};
pub(crate) use opcodes::{Access, Mnemonic, Mode};
pub(crate) use token::{Kind, Token};
