//! Cuts source text into tokens, one at a time.

use super::{Kind, Names, Token};
use crate::diagnostic::{Diagnostic, Result};
use crate::program::{AddressSize, Binary};
use crate::sources::{FileId, OriginId, Place};

/// A position in a file. The text always ends with a line feed, which bounds every scan.
pub(crate) struct Lexer {
    pub(crate) file: FileId,
    origin: OriginId,
    position: usize,
}

type Scan = std::result::Result<Kind, String>;

impl Lexer {
    pub(crate) fn new(file: FileId, origin: OriginId) -> Self {
        Self {
            file,
            origin,
            position: 0,
        }
    }

    /// The next token, if any is left. After an error it goes on past the bad text.
    pub(crate) fn next(&mut self, text: &[u8], names: &mut Names) -> Result<Option<Token>> {
        if self.position == text.len() {
            return Ok(None);
        }
        self.take_while(text, |byte| matches!(byte, b' ' | b'\t' | b'\x0C'));
        let start = self.position;
        let kind = self.scan(text, names);
        let length = (self.position - start).try_into().unwrap_or(u16::MAX);
        let place = Place {
            file: self.file,
            length,
            start: start as u32,
            origin: self.origin,
        };
        match kind {
            Ok(kind) => Ok(Some(Token { kind, place })),
            Err(message) => Err(Diagnostic::error(place, message)),
        }
    }

    fn scan(&mut self, text: &[u8], names: &mut Names) -> Scan {
        let start = self.position;
        let first = text[start];
        self.position += 1;
        Ok(match first {
            b'\n' => Kind::EndOfLine,
            b';' => {
                self.take_while(text, |byte| byte != b'\n');
                self.position += 1;
                Kind::EndOfLine
            }
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => {
                let word = self.word(text, start);
                return self.identifier(word, text, names);
            }
            b'@' => match self.word(text, start) {
                b"@" => return Err("expected a name after `@`".into()),
                word => Kind::CheapLabel(names.intern(word)),
            },
            b'.' => {
                let word = self.word(text, start);
                let unknown = || format!("unknown directive `{}`", String::from_utf8_lossy(word));
                return names.keyword(word).ok_or_else(unknown);
            }
            b'0'..=b'9' | b'$' | b'%' => return number(self.word(text, start)),
            b'"' => {
                let contents = self.take_while(text, |byte| byte != b'"' && byte != b'\n');
                if !self.take(text, b'"') {
                    return Err("this string has no closing quote".into());
                }
                Kind::String(names.intern(contents))
            }
            b'\'' => match text[self.position..] {
                [character @ b' '..=0xFF, b'\'', ..] => {
                    self.position += 2;
                    Kind::Number(character.into())
                }
                _ => return Err("expected one character between single quotes".into()),
            },
            b':' => self.after_colon(text),
            _ => return self.punctuation(first, text),
        })
    }

    fn identifier(&mut self, word: &[u8], text: &[u8], names: &mut Names) -> Scan {
        Ok(match word {
            b"a" | b"A" if self.take(text, b':') => Kind::SizePrefix(AddressSize::Absolute),
            b"z" | b"Z" if self.take(text, b':') => Kind::SizePrefix(AddressSize::ZeroPage),
            b"f" | b"F" if self.take(text, b':') => {
                return Err("`f:` asks for a far address, which is not supported".into());
            }
            b"a" | b"A" => Kind::A,
            b"x" | b"X" => Kind::X,
            b"y" | b"Y" => Kind::Y,
            _ => Kind::Identifier(names.intern(word)),
        })
    }

    fn after_colon(&mut self, text: &[u8]) -> Kind {
        match text[self.position] {
            b'+' => Kind::UnnamedLabel(self.take_while(text, |byte| byte == b'+').len() as i32),
            b'-' => Kind::UnnamedLabel(-(self.take_while(text, |byte| byte == b'-').len() as i32)),
            _ if self.take(text, b':') => Kind::ColonColon,
            _ if self.take(text, b'=') => Kind::ColonEquals,
            _ => Kind::Colon,
        }
    }

    fn punctuation(&mut self, first: u8, text: &[u8]) -> Scan {
        Ok(match first {
            b'#' => Kind::Hash,
            b',' => Kind::Comma,
            b'(' => Kind::OpenParenthesis,
            b')' => Kind::CloseParenthesis,
            b'{' => Kind::OpenBrace,
            b'}' => Kind::CloseBrace,
            b'[' | b']' => Kind::Bracket,
            b'~' => Kind::BitNot,
            b'!' => Kind::Not,
            b'+' => Kind::Operator(Binary::Add),
            b'-' => Kind::Operator(Binary::Subtract),
            b'*' => Kind::Operator(Binary::Multiply),
            b'/' => Kind::Operator(Binary::Divide),
            b'^' => Kind::Operator(Binary::BitXor),
            b'=' => Kind::Operator(Binary::Equal),
            b'&' if self.take(text, b'&') => Kind::Operator(Binary::And),
            b'&' => Kind::Operator(Binary::BitAnd),
            b'|' if self.take(text, b'|') => Kind::Operator(Binary::Or),
            b'|' => Kind::Operator(Binary::BitOr),
            b'<' if self.take(text, b'<') => Kind::Operator(Binary::ShiftLeft),
            b'<' if self.take(text, b'=') => Kind::Operator(Binary::LessOrEqual),
            b'<' if self.take(text, b'>') => Kind::Operator(Binary::NotEqual),
            b'<' => Kind::Operator(Binary::Less),
            b'>' if self.take(text, b'>') => Kind::Operator(Binary::ShiftRight),
            b'>' if self.take(text, b'=') => Kind::Operator(Binary::GreaterOrEqual),
            b'>' => Kind::Operator(Binary::Greater),
            _ if first.is_ascii_graphic() => {
                return Err(format!("unexpected character `{}`", char::from(first)));
            }
            _ => {
                self.take_while(text, |byte| !byte.is_ascii());
                return Err(format!(
                    "unexpected byte ${first:02X}: outside strings and comments, source is plain ASCII"
                ));
            }
        })
    }

    fn word<'a>(&mut self, text: &'a [u8], start: usize) -> &'a [u8] {
        self.take_while(text, |byte| byte.is_ascii_alphanumeric() || byte == b'_');
        &text[start..self.position]
    }

    fn take(&mut self, text: &[u8], wanted: u8) -> bool {
        let is_next = text[self.position] == wanted;
        // Not `+= usize::from(is_next)`: rustc 1.95 loses that sum in a release build.
        if is_next {
            self.position += 1;
        }
        is_next
    }

    fn take_while<'a>(&mut self, text: &'a [u8], wanted: impl Fn(u8) -> bool) -> &'a [u8] {
        let rest = &text[self.position..];
        let length = rest
            .iter()
            .position(|&byte| !wanted(byte))
            .unwrap_or(rest.len());
        self.position += length;
        &rest[..length]
    }
}

fn number(word: &[u8]) -> Scan {
    let (digits, radix) = match word {
        [b'$', digits @ ..] => (digits, 16),
        [b'%', digits @ ..] => (digits, 2),
        [digits @ .., b'h' | b'H'] => (digits, 16),
        digits => (digits, 10),
    };
    let value = digits.iter().try_fold(0_u32, |value, &digit| {
        value
            .checked_mul(radix)?
            .checked_add(char::from(digit).to_digit(radix)?)
    });
    match value {
        Some(value) if !digits.is_empty() => Ok(Kind::Number(value)),
        _ => Err(format!(
            "`{}` is not a base-{radix} number of up to 32 bits",
            String::from_utf8_lossy(word)
        )),
    }
}
