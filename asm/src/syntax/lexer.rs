//! Cuts source text into tokens, one at a time.

use super::{Keyword, Kind, Name, Names, Token};
use crate::diagnostics::{Diagnostic, Result};
use crate::program::{AddressSize, Binary};
use crate::settings::{Feature, Features};
use crate::sources::{FileId, OriginId, Place};

/// A position in a file.
pub(crate) struct Lexer {
    pub(crate) file: FileId,
    origin: OriginId,
    pub(crate) position: usize,
    /// The module has not included this file before.
    pub(crate) is_first_inclusion: bool,
}

/// The switches that change how text is read.
pub(crate) struct Dialect {
    pub(crate) features: Features,
    pub(crate) ignores_case: bool,
    pub(crate) cheap_prefix: u8,
}

/// Reads one token. The text always ends with a line feed, which bounds every scan.
pub(super) struct Scanner<'a> {
    pub(super) text: &'a [u8],
    pub(super) position: usize,
    pub(super) names: &'a mut Names,
    dialect: &'a Dialect,
}

impl Lexer {
    pub(crate) fn new(file: FileId, origin: OriginId, is_first_inclusion: bool) -> Self {
        Self {
            file,
            origin,
            position: 0,
            is_first_inclusion,
        }
    }

    /// The next token, if any is left. After an error it goes on past the bad text.
    pub(crate) fn next(
        &mut self,
        text: &[u8],
        names: &mut Names,
        dialect: &Dialect,
    ) -> Result<Option<Token>> {
        let mut scanner = Scanner {
            text,
            position: self.position,
            names,
            dialect,
        };
        scanner.skip_blanks();
        let start = scanner.position;
        if start == text.len() {
            return Ok(None);
        }
        let kind = scanner.token();
        self.position = scanner.position;
        let place = Place {
            file: self.file,
            length: (self.position - start).try_into().unwrap_or(u16::MAX),
            start: start as u32,
            origin: self.origin,
        };
        let kind = kind.map_err(|error| error.at(place))?;
        Ok(Some(Token { kind, place }))
    }
}

impl Dialect {
    pub(crate) fn is_in_names(&self, byte: u8) -> bool {
        match byte {
            b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' => true,
            b'@' => self.features.has(Feature::AtInIdentifiers),
            b'$' => self.features.has(Feature::DollarInIdentifiers),
            _ => false,
        }
    }

    pub(crate) fn name(&self, word: &[u8], names: &mut Names) -> Name {
        if self.ignores_case {
            names.intern(&word.to_ascii_uppercase())
        } else {
            names.intern(word)
        }
    }
}

impl<'a> Scanner<'a> {
    /// Also skips a continued line's end, and a C comment that has its end.
    fn skip_blanks(&mut self) {
        loop {
            self.take_while(|byte| matches!(byte, b' ' | b'\t' | b'\x0C'));
            let length = match &self.text[self.position..] {
                [b'\\', rest @ ..] if self.has(Feature::LineContinuations) => {
                    let blanks = rest
                        .iter()
                        .take_while(|&&byte| matches!(byte, b' ' | b'\t'))
                        .count();
                    (rest[blanks] == b'\n').then_some(blanks + 2)
                }
                [b'/', b'*', rest @ ..] if self.has(Feature::CComments) => rest
                    .windows(2)
                    .position(|pair| pair == b"*/")
                    .map(|inside| inside + 4),
                _ => None,
            };
            let Some(length) = length else { return };
            self.position += length;
        }
    }

    fn token(&mut self) -> Result<Kind> {
        let start = self.position;
        let first = self.text[start];
        self.position += 1;
        match first {
            b'\n' | b'\r' => Ok(Kind::EndOfLine),
            b';' => {
                self.take_while(|byte| byte != b'\n');
                self.position += 1;
                Ok(Kind::EndOfLine)
            }
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => Ok(self.identifier(start)),
            b'.' => self.after_dot(start),
            b'0'..=b'9' | b'$' | b'%' => self.number(start),
            b'"' => self.string(),
            b'\'' => self.character(),
            b':' => Ok(self.after_colon()),
            b'/' if self.has(Feature::CComments) && self.take(b'*') => {
                Err(Diagnostic::unplaced("this comment has no `*/`").into_fatal())
            }
            _ if first == self.dialect.cheap_prefix => match self.word(start) {
                // `@:` defines an unnamed label, as `:` does.
                [_] if self.take(b':') => Ok(Kind::Colon),
                [_] => self.unnamed_label().ok_or_else(|| {
                    let prefix = char::from(first);
                    Diagnostic::unplaced(format!(
                        "expected a name, `:`, `+` or `-` after `{prefix}`"
                    ))
                }),
                word => Ok(Kind::CheapLabel(self.dialect.name(word, self.names))),
            },
            _ => self.punctuation(first),
        }
    }

    fn identifier(&mut self, start: usize) -> Kind {
        match self.word(start) {
            b"z" | b"Z" if self.take(b':') => Kind::SizePrefix(AddressSize::ZeroPage),
            b"a" | b"A" if self.take(b':') => Kind::SizePrefix(AddressSize::Absolute),
            b"f" | b"F" if self.take(b':') => Kind::SizePrefix(AddressSize::Far),
            b"a" | b"A" => Kind::A,
            b"x" | b"X" => Kind::X,
            b"y" | b"Y" => Kind::Y,
            word => Kind::Identifier(self.dialect.name(word, self.names)),
        }
    }

    fn after_dot(&mut self, start: usize) -> Result<Kind> {
        if !matches!(self.text[self.position], b'a'..=b'z' | b'A'..=b'Z' | b'_') {
            return Ok(Kind::Dot);
        }
        let word = self.word(start);
        if let Some(kind) = self.names.keyword(word) {
            return Ok(kind);
        }
        if self.has(Feature::LeadingDotInIdentifiers) {
            return Ok(Kind::Identifier(self.dialect.name(word, self.names)));
        }
        let word = String::from_utf8_lossy(word);
        Err(Diagnostic::unplaced(format!("unknown directive `{word}`"))
            .suggest(&word, Keyword::spellings()))
    }

    fn after_colon(&mut self) -> Kind {
        match self.unnamed_label() {
            Some(label) => label,
            None if self.take(b':') => Kind::ColonColon,
            None if self.take(b'=') => Kind::ColonEquals,
            None => Kind::Colon,
        }
    }

    /// Reads the `++` of `:++`, or any other run of one sign.
    fn unnamed_label(&mut self) -> Option<Kind> {
        let sign = self.text[self.position];
        let direction = match sign {
            b'+' | b'>' => 1,
            b'-' | b'<' => -1,
            _ => return None,
        };
        let count = self.take_while(|byte| byte == sign).len() as i32;
        Some(Kind::UnnamedLabel(direction * count))
    }

    fn punctuation(&mut self, first: u8) -> Result<Kind> {
        Ok(match first {
            b'#' => Kind::Hash,
            b',' => Kind::Comma,
            b'(' => Kind::OpenParenthesis,
            b')' => Kind::CloseParenthesis,
            b'{' => Kind::OpenBrace,
            b'}' => Kind::CloseBrace,
            b'[' => Kind::OpenBracket,
            b']' => Kind::CloseBracket,
            b'~' => Kind::BitNot,
            b'!' => Kind::Not,
            b'+' => Kind::Operator(Binary::Add),
            b'-' => Kind::Operator(Binary::Subtract),
            b'*' => Kind::Operator(Binary::Multiply),
            b'/' => Kind::Operator(Binary::Divide),
            b'^' => Kind::Operator(Binary::BitXor),
            b'=' => Kind::Operator(Binary::Equal),
            b'&' if self.take(b'&') => Kind::Operator(Binary::And),
            b'&' => Kind::Operator(Binary::BitAnd),
            b'|' if self.take(b'|') => Kind::Operator(Binary::Or),
            b'|' => Kind::Operator(Binary::BitOr),
            b'<' if self.take(b'<') => Kind::Operator(Binary::ShiftLeft),
            b'<' if self.take(b'=') => Kind::Operator(Binary::LessOrEqual),
            b'<' if self.take(b'>') => Kind::Operator(Binary::NotEqual),
            b'<' => Kind::Operator(Binary::Less),
            b'>' if self.take(b'>') => Kind::Operator(Binary::ShiftRight),
            b'>' if self.take(b'=') => Kind::Operator(Binary::GreaterOrEqual),
            b'>' => Kind::Operator(Binary::Greater),
            b'\\' => {
                return Err(Diagnostic::unplaced("unexpected character `\\`")
                    .help("after `.linecont +`, one at the end of a line joins the next line on"));
            }
            _ if first.is_ascii_graphic() => {
                let message = format!("unexpected character `{}`", char::from(first));
                return Err(Diagnostic::unplaced(message));
            }
            _ => {
                self.take_while(|byte| !byte.is_ascii());
                return Err(Diagnostic::unplaced(format!(
                    "unexpected byte ${first:02X}: outside strings and comments, source is plain ASCII"
                )));
            }
        })
    }

    pub(super) fn has(&self, feature: Feature) -> bool {
        self.dialect.features.has(feature)
    }

    pub(super) fn word(&mut self, start: usize) -> &'a [u8] {
        let dialect = self.dialect;
        self.take_while(|byte| dialect.is_in_names(byte));
        &self.text[start..self.position]
    }

    pub(super) fn take(&mut self, wanted: u8) -> bool {
        let is_next = self.text[self.position] == wanted;
        // Not `+= usize::from(is_next)`: rustc 1.95 loses that sum in a release build.
        // See https://github.com/rust-lang/rust/issues/158206.
        if is_next {
            self.position += 1;
        }
        is_next
    }

    pub(super) fn take_while(&mut self, wanted: impl Fn(u8) -> bool) -> &'a [u8] {
        let rest = &self.text[self.position..];
        let length = rest
            .iter()
            .position(|&byte| !wanted(byte))
            .unwrap_or(rest.len());
        self.position += length;
        &rest[..length]
    }
}
