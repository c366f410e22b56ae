//! Reads numbers, strings and characters.

use std::borrow::Cow;

use super::Kind;
use super::lexer::Scanner;
use crate::diagnostics::{Diagnostic, Result};
use crate::settings::Feature;

impl<'a> Scanner<'a> {
    /// Like ca65's, a number ends at the first character that cannot be a digit of it.
    pub(super) fn number(&mut self, start: usize) -> Result<Kind> {
        let first = self.text[start];
        let has_underlines = self.has(Feature::UnderlineInNumbers);
        let rest = self.take_while(|byte| match byte {
            b'_' => has_underlines,
            _ if first == b'%' => matches!(byte, b'0' | b'1'),
            _ => byte.is_ascii_hexdigit(),
        });
        let whole = &self.text[start..self.position];
        let (digits, radix) = match first {
            b'$' if rest.is_empty() && self.has(Feature::DollarIsPc) => return Ok(Kind::Dollar),
            b'$' => (rest, 16),
            b'%' => (rest, 2),
            _ if self.take(b'h') || self.take(b'H') => (whole, 16),
            _ => (whole, 10),
        };
        let value =
            (digits.iter().filter(|&&digit| digit != b'_')).try_fold(0_u32, |value, &digit| {
                value
                    .checked_mul(radix)?
                    .checked_add(char::from(digit).to_digit(radix)?)
            });
        if let Some(value) = value.filter(|_| digits.last().is_some_and(|&last| last != b'_')) {
            return Ok(Kind::Number(value));
        }
        let word = String::from_utf8_lossy(self.word(start));
        let error = Diagnostic::unplaced(format!(
            "`{word}` is not a base-{radix} number of up to 32 bits"
        ));
        let is_hexadecimal = word.bytes().all(|byte| byte.is_ascii_hexdigit());
        Err(match (first, word.strip_prefix("0b")) {
            (b'%', _) if digits.is_empty() => error.help("for a remainder, write `.mod`"),
            (_, Some(bits))
                if !bits.is_empty() && bits.bytes().all(|bit| matches!(bit, b'0' | b'1')) =>
            {
                error.help(format!("write a binary number as `%{bits}`"))
            }
            _ if radix == 10 && is_hexadecimal && word.len() <= 8 => {
                error.help(format!("write a hexadecimal number as `${word}`"))
            }
            _ => error,
        })
    }

    pub(super) fn string(&mut self) -> Result<Kind> {
        let text = self.quoted(b'"')?;
        Ok(Kind::String(self.names.intern(&text)))
    }

    pub(super) fn character(&mut self) -> Result<Kind> {
        if self.has(Feature::LooseStringTerm) {
            return Ok(match *self.quoted(b'\'')? {
                [character] => Kind::Character(character),
                ref text => Kind::String(self.names.intern(text)),
            });
        }
        // 2.19 has no escape here, so `'\'` stays a backslash.
        let is_escape = match self.text[self.position..] {
            [b'\\', _, b'\'', ..] | [b'\\', b'x', _, _, b'\'', ..] => {
                self.has(Feature::StringEscapes)
            }
            _ => false,
        };
        if is_escape && let [character] = *self.quoted(b'\'')? {
            return Ok(Kind::Character(character));
        }
        if let character @ b' '.. = self.text[self.position] {
            self.position += 1;
            if self.take(b'\'') || self.has(Feature::MissingCharTerm) {
                return Ok(Kind::Character(character));
            }
        }
        Err(Diagnostic::unplaced(
            "expected one character between single quotes",
        ))
    }

    fn quoted(&mut self, quote: u8) -> Result<Cow<'a, [u8]>> {
        let has_escapes = self.has(Feature::StringEscapes);
        let is_plain = |byte| byte != quote && byte != b'\n' && !(has_escapes && byte == b'\\');
        let mut text = Cow::from(self.take_while(is_plain));
        while self.take(b'\\') {
            text.to_mut().push(self.escape()?);
            text.to_mut().extend_from_slice(self.take_while(is_plain));
        }
        if !self.take(quote) {
            return Err(Diagnostic::unplaced("this string has no closing quote"));
        }
        Ok(text)
    }

    fn escape(&mut self) -> Result<u8> {
        let digit = |byte| char::from(byte).to_digit(16);
        let escape = match self.text[self.position..] {
            [byte @ (b'\\' | b'\'' | b'"'), ..] => Some((byte, 1)),
            [b'n', ..] => Some((b'\n', 1)),
            [b'r', ..] => Some((b'\r', 1)),
            [b't', ..] => Some((b'\t', 1)),
            [b'x', high, low, ..] => digit(high)
                .zip(digit(low))
                .map(|(high, low)| ((high << 4 | low) as u8, 3)),
            _ => None,
        };
        let (byte, length) = escape.ok_or_else(|| {
            Diagnostic::unplaced("unknown escape in this string")
                .help(r#"the escapes are \\ \' \" \n \r \t and \xNN"#)
        })?;
        self.position += length;
        Ok(byte)
    }
}
