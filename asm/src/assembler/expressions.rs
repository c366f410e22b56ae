//! Parses expressions, and the functions that work on tokens and strings.

use std::ops::RangeInclusive;

use super::Assembler;
use crate::diagnostic::{Diagnostic, Result};
use crate::limits;
use crate::program::{Binary, Expression, Facts, Node, Unary};
use crate::sources::Place;
use crate::syntax::{Function, Keyword, Kind, Names, Token};

impl Assembler<'_> {
    pub(super) fn expression(&mut self) -> Result<Expression> {
        // `!` binds loosest of all, so it may only come first.
        if self.accept(Kind::Not)? {
            let operand = self.nested(Self::expression)?;
            return Ok(self.program.unary(Unary::Not, operand));
        }
        self.operators_tighter_than(0)
    }

    /// An expression whose value is needed now.
    pub(super) fn constant(&mut self) -> Result<i64> {
        let start = self.token.place;
        let expression = self.expression()?;
        let place = self.since(start);
        let facts = self.study(expression, place)?;
        facts.constant().ok_or_else(|| {
            let help = match facts.missing {
                Some(symbol) => self.why_not_constant(symbol),
                None => "it depends on an address or an import, which only the linker knows".into(),
            };
            Diagnostic::error(place, "expected a constant").help(help)
        })
    }

    pub(super) fn constant_within(
        &mut self,
        what: &str,
        range: RangeInclusive<i64>,
    ) -> Result<i64> {
        let start = self.token.place;
        let value = self.constant()?;
        if range.contains(&value) {
            return Ok(value);
        }
        let message = format!(
            "{what} must be {} to {}, not {value}",
            range.start(),
            range.end()
        );
        Err(Diagnostic::error(self.since(start), message))
    }

    pub(super) fn study(&mut self, expression: Expression, place: Place) -> Result<Facts> {
        let (program, symbols) = (&*self.program, &self.symbols);
        let guess = |symbol| program[symbols.outer_namesakes(program, symbol).next()?].address_size;
        self.analysis
            .study(program, expression, &guess)
            .map_err(|error| error.at(place))
    }

    /// Replaces a call of `.concat`, `.ident` or `.string` with the one token that it gives.
    pub(super) fn token_function(&mut self, function: Keyword) -> Result<()> {
        let (start, previous_place) = (self.token.place, self.previous_place);
        self.advance()?;
        self.expect(Kind::OpenParenthesis, "`(`")?;
        let kind = match function {
            Keyword::Concat => self.concatenation()?,
            Keyword::Ident => self.made_identifier()?,
            _ => self.made_string()?,
        };
        if self.token.kind != Kind::CloseParenthesis {
            return Err(self.expected("`)`"));
        }
        self.token = Token {
            kind,
            place: start.to(self.token.place),
        };
        self.previous_place = previous_place;
        Ok(())
    }

    fn operators_tighter_than(&mut self, precedence: u8) -> Result<Expression> {
        let start = self.token.place;
        let mut left = self.operand()?;
        while let Kind::Operator(operator) = self.token.kind
            && operator.precedence() > precedence
        {
            self.advance()?;
            let right = self.operators_tighter_than(operator.precedence())?;
            left = self
                .program
                .binary(operator, left, right)
                .map_err(|error| error.at(self.since(start)))?;
        }
        Ok(left)
    }

    fn operand(&mut self) -> Result<Expression> {
        let node = match self.token.kind {
            Kind::Number(value) => Node::Number(value.into()),
            Kind::Operator(Binary::Multiply) => Node::Address(self.location()),
            Kind::UnnamedLabel(distance) => Node::Symbol(self.unnamed_label(distance)?),
            Kind::Identifier(_) | Kind::CheapLabel(_) | Kind::ColonColon => {
                return self.symbol_reference();
            }
            Kind::Not => {
                return Err(self
                    .expected("a value")
                    .help("`!` binds loosest: put it and its operand in parentheses"));
            }
            _ => return self.nested(Self::compound_operand),
        };
        self.advance()?;
        Ok(self.program.add_node(node))
    }

    fn compound_operand(&mut self) -> Result<Expression> {
        let operator = match self.token.kind {
            Kind::OpenParenthesis => return self.in_parentheses(Self::expression),
            Kind::Keyword(Keyword::Function(function)) => {
                self.advance()?;
                return self.in_parentheses(|this| this.function(function));
            }
            Kind::Operator(Binary::Add) => None,
            Kind::Operator(Binary::Subtract) => Some(Unary::Negate),
            Kind::Operator(Binary::Less) => Some(Unary::LowByte),
            Kind::Operator(Binary::Greater) => Some(Unary::HighByte),
            Kind::Operator(Binary::BitXor) => Some(Unary::BankByte),
            Kind::BitNot => Some(Unary::BitNot),
            _ => return Err(self.expected("a value")),
        };
        self.advance()?;
        let operand = self.operand()?;
        Ok(operator.map_or(operand, |operator| self.program.unary(operator, operand)))
    }

    fn in_parentheses(
        &mut self,
        parse: impl FnOnce(&mut Self) -> Result<Expression>,
    ) -> Result<Expression> {
        self.expect(Kind::OpenParenthesis, "`(`")?;
        let inner = parse(self)?;
        self.expect(Kind::CloseParenthesis, "`)`")?;
        Ok(inner)
    }

    fn function(&mut self, function: Function) -> Result<Expression> {
        let number = match function {
            Function::LowByte => return self.byte_of_expression(Unary::LowByte),
            Function::HighByte => return self.byte_of_expression(Unary::HighByte),
            Function::BankByte => return self.byte_of_expression(Unary::BankByte),
            Function::Min | Function::Max => {
                let left = self.expression()?;
                self.expect(Kind::Comma, "`,`")?;
                let right = self.expression()?;
                let operator = if function == Function::Min {
                    Binary::Min
                } else {
                    Binary::Max
                };
                return self.program.binary(operator, left, right);
            }
            Function::Defined => self.is_defined()?.into(),
            Function::Blank => self.is_blank()?.into(),
            Function::StringLength => {
                let text = self.string()?;
                self.program.names.bytes(text).len() as i64
            }
            Function::StringAt => {
                let text = self.string()?;
                self.expect(Kind::Comma, "`,`")?;
                let last = self.program.names.bytes(text).len() as i64 - 1;
                let index = self.constant_within("an index into this string", 0..=last)?;
                self.program.names.bytes(text)[index as usize].into()
            }
        };
        Ok(self.program.add_node(Node::Number(number)))
    }

    pub(super) fn byte_of_expression(&mut self, byte: Unary) -> Result<Expression> {
        let operand = self.expression()?;
        Ok(self.program.unary(byte, operand))
    }

    fn is_blank(&mut self) -> Result<bool> {
        let mut is_blank = true;
        self.tokens_until(Kind::CloseParenthesis, |_| is_blank = false)?;
        Ok(is_blank)
    }

    fn concatenation(&mut self) -> Result<Kind> {
        let mut whole = Vec::new();
        self.list(|this| {
            let part = this.string()?;
            whole.extend_from_slice(this.program.names.bytes(part));
            if whole.len() > limits::STRING_BYTES {
                let message = format!(
                    "this string is longer than the limit of {} bytes",
                    limits::STRING_BYTES
                );
                return Err(Diagnostic::fatal(this.previous_place, message));
            }
            Ok(())
        })?;
        self.spend_tokens(whole.len() / size_of::<Token>())?;
        Ok(Kind::String(self.program.names.intern(&whole)))
    }

    fn made_identifier(&mut self) -> Result<Kind> {
        let name = self.string()?;
        match self.program.names.bytes(name) {
            [b'@', rest @ ..] if Names::is_identifier(rest) => Ok(Kind::CheapLabel(name)),
            text if Names::is_identifier(text) => Ok(Kind::Identifier(name)),
            _ => Err(Diagnostic::error(
                self.previous_place,
                format!("`{}` is not a valid name", self.program.names.text(name)),
            )),
        }
    }

    fn made_string(&mut self) -> Result<Kind> {
        let (Kind::Identifier(name) | Kind::CheapLabel(name)) = self.token.kind else {
            let digits = self.constant()?.to_string();
            return Ok(Kind::String(self.program.names.intern(digits.as_bytes())));
        };
        if self.program.names.is_macro_local(name) {
            return Err(Diagnostic::unsupported(
                self.token.place,
                "`.string` of a `.local` name",
            ));
        }
        self.advance()?;
        Ok(Kind::String(name))
    }
}
