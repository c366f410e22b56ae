//! The functions that give tokens: `.concat`, `.ident`, `.sprintf`, `.string` and the slicers.

use super::Assembler;
use super::input::TokenSource;
use super::sprintf::{Conversion, take_while};
use crate::diagnostics::{Diagnostic, Result};
use crate::limits;
use crate::syntax::{Kind, Token, TokenFunction};

impl Assembler<'_> {
    /// Replaces a call with its result. Returns whether that is now the current token; if not, it
    /// is the next to be read.
    pub(super) fn token_function(&mut self, function: TokenFunction) -> Result<bool> {
        let start = self.token.place;
        self.advance()?;
        self.expect(Kind::OpenParenthesis, "`(`")?;
        let text = match function {
            TokenFunction::Left | TokenFunction::Mid | TokenFunction::Right => {
                let tokens = self.slice(function)?;
                self.push_token_source(TokenSource::Lookahead(self.token), start)?;
                return self
                    .push_token_source(TokenSource::Tokens(tokens.into_iter()), start)
                    .map(|()| false);
            }
            TokenFunction::Ident => {
                let name = self.string()?;
                self.program.names.bytes(name).to_vec()
            }
            TokenFunction::Concat => self.concatenation()?,
            TokenFunction::Sprintf => self.formatted()?,
            TokenFunction::String => self.spelling()?,
        };
        if self.token.kind != Kind::CloseParenthesis {
            return Err(self.expected("`)`"));
        }
        let place = start.to(self.token.place);
        self.spend_tokens(16 + text.len() / 8)?;
        let kind = match function {
            TokenFunction::Ident => self.made_name(&text).map_err(|error| error.at(place))?,
            _ => Kind::String(self.program.names.intern(&text)),
        };
        self.token = Token { kind, place };
        Ok(true)
    }

    fn slice(&mut self, function: TokenFunction) -> Result<Vec<Token>> {
        let mut count = || -> Result<usize> {
            let count = (self.constant()? as i32).try_into().unwrap_or(0);
            self.expect(Kind::Comma, "`,`").map(|()| count)
        };
        // ca65 takes a start past 100 for 0.
        let skipped = match function {
            TokenFunction::Mid => Some(count()?).filter(|&start| start <= 100).unwrap_or(0),
            _ => 0,
        };
        let kept = count()?;
        let mut tokens = Vec::new();
        self.tokens_until(Kind::CloseParenthesis, |token| tokens.push(token))?;
        self.expect(Kind::CloseParenthesis, "`)`")?;
        let skipped = match function {
            TokenFunction::Right => tokens.len().saturating_sub(kept),
            _ => skipped.min(tokens.len()),
        };
        tokens.drain(..skipped);
        tokens.truncate(kept);
        Ok(tokens)
    }

    fn concatenation(&mut self) -> Result<Vec<u8>> {
        let mut whole = Vec::new();
        self.list(|this| {
            let part = this.string()?;
            this.append(&mut whole, this.program.names.bytes(part))
        })?;
        Ok(whole)
    }

    fn formatted(&mut self) -> Result<Vec<u8>> {
        let format = self.string()?;
        let place = self.previous_place;
        let format = self.program.names.bytes(format).to_vec();
        self.spend_tokens(format.len() / 8)?;
        let (mut rest, mut whole) = (&format[..], Vec::new());
        loop {
            self.append(&mut whole, take_while(&mut rest, |&byte| byte != b'%'))?;
            if rest.split_off_first().is_none() {
                return Ok(whole);
            }
            if let Some(after) = rest.strip_prefix(b"%") {
                rest = after;
                whole.push(b'%');
                continue;
            }
            let conversion = Conversion::take(&mut rest).ok_or_else(|| {
                Diagnostic::error(place, "this format has an unknown conversion")
                    .help("the conversions are %d, %i, %u, %o, %x, %X, %c, %s and %%")
            })?;
            self.expect(Kind::Comma, "`,` and a value for the format")?;
            let part = match conversion.letter {
                b's' => self
                    .string()
                    .map(|text| conversion.text(self.program.names.bytes(text)))?,
                b'c' => conversion.text(&[self.constant_within("a character", 1..=0xFF)? as u8]),
                _ => conversion.number(self.constant()?),
            };
            self.append(&mut whole, &part)?;
        }
    }

    /// A name, with any scopes, or a number in decimal.
    fn spelling(&mut self) -> Result<Vec<u8>> {
        if !matches!(
            self.token.kind,
            Kind::Identifier(_) | Kind::CheapLabel(_) | Kind::ColonColon
        ) {
            return Ok(self.constant()?.to_string().into());
        }
        let (mut whole, mut was_name) = (Vec::new(), false);
        loop {
            let part = match self.token.kind {
                Kind::Identifier(name) | Kind::CheapLabel(name) if !was_name => {
                    self.program.names.spelling(name)
                }
                Kind::ColonColon => "::".into(),
                _ => return Ok(whole),
            };
            was_name = self.token.kind != Kind::ColonColon;
            self.append(&mut whole, part.as_bytes())?;
            self.advance()?;
        }
    }

    fn made_name(&mut self, text: &[u8]) -> Result<Kind> {
        let dialect = &self.switches.dialect;
        let cheap = text.strip_prefix(&[dialect.cheap_prefix]);
        match cheap.unwrap_or(text) {
            [b'a'..=b'z' | b'A'..=b'Z' | b'_', rest @ ..]
                if rest.iter().all(|&byte| dialect.is_in_names(byte)) =>
            {
                let name = dialect.name(text, &mut self.program.names);
                Ok(if cheap.is_some() {
                    Kind::CheapLabel(name)
                } else {
                    Kind::Identifier(name)
                })
            }
            _ => Err(Diagnostic::unplaced(format!(
                "`{}` is not a valid name",
                String::from_utf8_lossy(text)
            ))),
        }
    }

    fn append(&self, whole: &mut Vec<u8>, part: &[u8]) -> Result<()> {
        if whole.len() + part.len() > limits::STRING_BYTES {
            let message = format!(
                "this string is longer than the limit of {} bytes",
                limits::STRING_BYTES
            );
            return Err(Diagnostic::fatal(self.previous_place, message));
        }
        whole.extend_from_slice(part);
        Ok(())
    }
}
