//! The words of the language: tokens, names, directives and opcodes.

mod directive;
mod lexer;
mod names;
mod opcodes;
mod token;

pub(crate) use directive::{Condition, Directive, Function, Keyword};
pub(crate) use lexer::Lexer;
pub(crate) use names::{Name, Names};
pub(crate) use opcodes::{Mnemonic, Mode};
pub(crate) use token::{Kind, Token};
