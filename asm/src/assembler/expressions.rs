//! Parses expressions.

use std::ops::RangeInclusive;

use super::Assembler;
use crate::diagnostics::{Diagnostic, Result};
use crate::program::{Binary, Expression, ExpressionInfo, Node, ScopeKind, SymbolId, Unary};
use crate::settings::Feature;
use crate::sources::Place;
use crate::syntax::{Keyword, Kind};

impl Assembler<'_> {
    pub(super) fn expression(&mut self) -> Result<Expression> {
        self.operators_tighter_than(0)
    }

    /// An expression whose value is needed now.
    pub(super) fn constant(&mut self) -> Result<i64> {
        let (info, place) = self.expression_info()?;
        info.constant().ok_or_else(|| {
            let error = Diagnostic::error(place, "expected a constant");
            error.help(match info.missing {
                Some(symbol) => self.why_not_constant(symbol),
                None => "it depends on an address or an import, which only the linker knows".into(),
            })
        })
    }

    /// Reads an expression, and keeps nothing of it.
    pub(super) fn expression_info(&mut self) -> Result<(ExpressionInfo, Place)> {
        let (start, node_count) = (self.token.place, self.program.nodes.len());
        let expression = self.expression()?;
        let place = self.since(start);
        let info = self.analyse(expression, place)?;
        self.program.nodes.truncate(node_count);
        Ok((info, place))
    }

    pub(super) fn constant_within(
        &mut self,
        what: &str,
        range: RangeInclusive<i64>,
    ) -> Result<i64> {
        let start = self.token.place;
        let value = self.constant()?;
        self.check_within(what, value, range, start).map(|()| value)
    }

    pub(super) fn check_within(
        &self,
        what: &str,
        value: i64,
        range: RangeInclusive<i64>,
        start: Place,
    ) -> Result<()> {
        if range.contains(&value) {
            return Ok(());
        }
        let message = format!(
            "{what} must be {} to {}, not {value}",
            range.start(),
            range.end()
        );
        Err(Diagnostic::error(self.since(start), message))
    }

    pub(super) fn analyse(
        &mut self,
        expression: Expression,
        place: Place,
    ) -> Result<ExpressionInfo> {
        let (program, symbols) = (&*self.program, &self.symbols);
        let guess_size = |symbol: SymbolId| {
            let is_defined = program[program[symbol].scope].kind != ScopeKind::Awaited;
            let outer = symbols.outer_namesakes(program, symbol).next();
            program[outer.filter(|_| is_defined)?].address_size
        };
        let info = self.analysis.analyse(program, expression, &guess_size);
        // A short expression is paid for by its own tokens.
        self.spend_tokens(self.analysis.steps.saturating_sub(8))?;
        info.map_err(|error| error.at(place))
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
            Kind::Character(character) => Node::Number(self.switches.mapped(character).into()),
            Kind::String(text) if self.has(Feature::LooseCharTerm) => {
                match *self.program.names.bytes(text) {
                    [character] => Node::Number(self.switches.mapped(character).into()),
                    _ => return Err(self.expected("a value")),
                }
            }
            Kind::Keyword(Keyword::Variable(variable)) => Node::Number(self.variable(variable)?),
            Kind::Operator(Binary::Multiply) | Kind::Dollar => self.address_after(0),
            Kind::UnnamedLabel(distance) => Node::Symbol(self.unnamed_label(distance)?),
            Kind::Identifier(_) | Kind::CheapLabel(_) | Kind::ColonColon => {
                return self.symbol_reference();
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
            // `!` binds loosest of all, so it takes the whole rest.
            Kind::Not => {
                self.advance()?;
                return self.part_of_expression(Unary::Not);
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
}
