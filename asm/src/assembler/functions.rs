//! The functions and variables that give a number.

use std::time::SystemTime;

use super::Assembler;
use crate::diagnostics::{Diagnostic, Result};
use crate::program::{Binary, Expression, Node, SymbolId, Unary};
use crate::settings::Cpu;
use crate::sources::Place;
use crate::syntax::{Function, Kind, Variable};

/// Debian's ca65 2.19 calls itself 2.18: $200 + 18 * $10.
const VERSION: i64 = 0x320;

impl Assembler<'_> {
    /// Reads what is between the parentheses.
    pub(super) fn function(&mut self, function: Function) -> Result<Expression> {
        let number = match function {
            Function::LoByte => return self.part_of_expression(Unary::LowByte),
            Function::HiByte => return self.part_of_expression(Unary::HighByte),
            Function::BankByte => return self.part_of_expression(Unary::BankByte),
            Function::LoWord => return self.part_of_expression(Unary::LowWord),
            Function::HiWord => return self.part_of_expression(Unary::HighWord),
            Function::Min => return self.choice_of_two(Binary::Min),
            Function::Max => return self.choice_of_two(Binary::Max),
            Function::Bank => {
                let address = self.expression()?;
                return Ok(self.program.add_node(Node::Bank(address)));
            }
            Function::Capability => self.capabilities()?.into(),
            Function::Const => self.is_constant()?.into(),
            Function::Defined => self.is_defined()?.into(),
            Function::Referenced => self.is_referenced()?.into(),
            Function::SizeOf => self.size_of()?.into(),
            Function::AddrSize => {
                let (path, place) = self.symbol_path()?;
                let symbol = self.known_symbol(path, place)?;
                self.program[symbol]
                    .address_size
                    .map_or(0, |size| size as i64)
            }
            Function::DefinedMacro => {
                let (name, _) = self.identifier()?;
                self.macros.contains_key(&name).into()
            }
            Function::IsMnemonic => {
                let (name, _) = self.identifier()?;
                self.mnemonic(name).is_some().into()
            }
            Function::Blank => (self.count_tokens()? == 0).into(),
            Function::TCount => self.count_tokens()?,
            Function::Match => self.tokens_match(Kind::is_like)?.into(),
            Function::XMatch => self.tokens_match(Kind::is_same)?.into(),
            Function::StrLen => {
                let text = self.string()?;
                self.program.names.bytes(text).len() as i64
            }
            Function::StrAt => {
                let text = self.string()?;
                self.expect(Kind::Comma, "`,`")?;
                let last = self.program.names.bytes(text).len() as i64 - 1;
                let index = self.constant_within("an index into this string", 0..=last)?;
                self.switches
                    .mapped(self.program.names.bytes(text)[index as usize])
                    .into()
            }
        };
        Ok(self.program.add_node(Node::Number(number)))
    }

    pub(super) fn variable(&mut self, variable: Variable) -> Result<i64> {
        Ok(match variable {
            Variable::ASize | Variable::ISize => 8,
            Variable::Version => VERSION,
            // The bits are those that `.macpack cpu` names.
            Variable::Cpu => match self.switches.cpu {
                Cpu::Official => 0b010,
                Cpu::Unofficial => 0b110,
            },
            Variable::Time => match self.program.time {
                Some(time) => time,
                None => *self
                    .program
                    .time
                    .insert(time_of_build().map_err(|error| error.at(self.token.place))?),
            },
        })
    }

    pub(super) fn part_of_expression(&mut self, part: Unary) -> Result<Expression> {
        let operand = self.expression()?;
        Ok(self.program.unary(part, operand))
    }

    pub(super) fn is_constant(&mut self) -> Result<bool> {
        Ok(self.expression_info()?.0.constant().is_some())
    }

    fn choice_of_two(&mut self, operator: Binary) -> Result<Expression> {
        let left = self.expression()?;
        self.expect(Kind::Comma, "`,`")?;
        let right = self.expression()?;
        self.program.binary(operator, left, right)
    }

    /// Of a scope and a symbol with one name, the scope is meant.
    fn size_of(&mut self) -> Result<u32> {
        let (path, place) = self.symbol_path()?;
        let size = match self.find_scope(path) {
            Some(scope) => self.program[scope].size,
            None => self.program[self.known_symbol(path, place)?].size,
        };
        size.ok_or_else(|| {
            let message = format!("the size of `{}` is not known here", self.program.names.text(path.name()));
            Diagnostic::error(place, message)
                .help("a size comes from a label's line, a struct, or a scope with bytes in it, that ends above")
        })
    }

    fn known_symbol(&self, path: super::symbols::Path, place: Place) -> Result<SymbolId> {
        self.find_symbol(path).ok_or_else(|| {
            let name = self.program.names.text(path.name());
            Diagnostic::error(place, format!("`{name}` is not defined above this line"))
                .suggest(&name, self.scope_names().chain(self.symbol_names()))
        })
    }

    fn count_tokens(&mut self) -> Result<i64> {
        let mut count = 0;
        self.tokens_until(Kind::CloseParenthesis, |_| count += 1)?;
        Ok(count)
    }

    fn tokens_match(&mut self, is_match: fn(Kind, Kind) -> bool) -> Result<bool> {
        let mut first = smallvec::SmallVec::<[Kind; 8]>::new();
        self.tokens_until(Kind::Comma, |token| first.push(token.kind))?;
        self.expect(Kind::Comma, "`,`")?;
        let (mut first, mut all_match) = (first.into_iter(), true);
        self.tokens_until(Kind::CloseParenthesis, |token| {
            all_match &= first.next().is_some_and(|kind| is_match(kind, token.kind));
        })?;
        Ok(all_match && first.next().is_none())
    }
}

/// Seconds since 1970: see <https://reproducible-builds.org/specs/source-date-epoch/>.
fn time_of_build() -> Result<i64> {
    let Some(given) = std::env::var_os("SOURCE_DATE_EPOCH").filter(|given| !given.is_empty())
    else {
        return Ok(SystemTime::UNIX_EPOCH
            .elapsed()
            .map_or(0, |since| since.as_secs() as i64));
    };
    let given = given.to_string_lossy();
    given.parse().map_err(|_| {
        Diagnostic::cannot_run(format!(
            "SOURCE_DATE_EPOCH is `{given}`, which is not a whole number of seconds"
        ))
        .into_fatal()
    })
}
