//! What can be known of an expression before linking: its value, perhaps, and its address size.
//!
//! The rules are ca65's, oddities included, because they choose between opcodes.

use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::{
    AddressSize, Binary, Definition, Depth, Expression, Node, Program, SectionId, SymbolId, Unary,
};
use crate::diagnostics::Result;

/// Remembers what it found for each symbol, so that chains of symbols cost linear time.
#[derive(Default)]
pub(crate) struct Analysis {
    /// These rest on no missing symbol, and so hold for good.
    settled: FxHashMap<SymbolId, ExpressionInfo>,
    /// These hold for one question only.
    unsettled: FxHashMap<SymbolId, ExpressionInfo>,
    /// The work that the last question took.
    pub(crate) steps: usize,
}

/// What is known of an expression so far.
#[derive(Clone)]
pub(crate) struct ExpressionInfo {
    sum: Option<Sum>,
    pub(crate) address_size: Option<AddressSize>,
    /// A symbol that it needs, and that is not defined so far.
    pub(crate) missing: Option<SymbolId>,
}

/// A number plus multiples of values that only the linker knows.
#[derive(Clone, Default)]
struct Sum {
    number: i64,
    /// In order of first mention, even after cancelling out.
    terms: SmallVec<[(Term, i64); 2]>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Term {
    SectionStart(SectionId),
    Import(SymbolId),
}

/// Gives the likely address size of a symbol that is not defined so far.
type SizeGuesser<'a> = &'a (dyn Fn(SymbolId) -> Option<AddressSize> + Sync);

/// Starting a thread takes about as long as this many steps.
const STEPS_OF_A_THREAD: usize = 2000;

impl ExpressionInfo {
    pub(crate) fn constant(&self) -> Option<i64> {
        self.sum
            .as_ref()
            .filter(|sum| sum.remaining().next().is_none())
            .map(|sum| sum.number)
    }

    fn term_count(&self) -> usize {
        self.sum.as_ref().map_or(0, |sum| sum.terms.len())
    }

    fn known(sum: Sum, address_size: Option<AddressSize>) -> Self {
        Self {
            sum: Some(sum),
            address_size,
            missing: None,
        }
    }

    fn number(number: i64) -> Self {
        Self::known(Sum::number(number), Some(AddressSize::of(number)))
    }
}

impl Analysis {
    /// An error has no place yet.
    pub(crate) fn analyse(
        &mut self,
        program: &Program,
        expression: Expression,
        guess_size: SizeGuesser,
    ) -> Result<ExpressionInfo> {
        if !self.unsettled.is_empty() {
            self.unsettled = FxHashMap::default();
        }
        self.steps = 0;
        let mut info = self.node(program, expression, guess_size, Depth::default())?;
        // Where addresses remain in a sum, they alone decide: `zero_page + 300` is zero page.
        // Every import has a say, but of the sections only the first.
        if let Some(sum) = &info.sum {
            let first_section = sum.remaining().find_map(|term| match term {
                Term::SectionStart(section) => Some(program[section].address_size),
                Term::Import(_) => None,
            });
            let imports = sum.remaining().filter_map(|term| match term {
                Term::SectionStart(_) => None,
                Term::Import(symbol) => program[symbol].address_size,
            });
            info.address_size = imports.chain(first_section).max().or(info.address_size);
        }
        if let Some(value) = info.constant() {
            info.address_size = info.address_size.max(Some(AddressSize::of(value)));
        }
        Ok(info)
    }

    fn node(
        &mut self,
        program: &Program,
        expression: Expression,
        guess_size: SizeGuesser,
        depth: Depth,
    ) -> Result<ExpressionInfo> {
        self.steps += if depth.changes_stack(1) {
            STEPS_OF_A_THREAD
        } else {
            1
        };
        depth.descend(1, |depth| {
            self.parts(program, expression, guess_size, depth)
        })
    }

    fn parts(
        &mut self,
        program: &Program,
        expression: Expression,
        guess_size: SizeGuesser,
        depth: Depth,
    ) -> Result<ExpressionInfo> {
        match program[expression] {
            Node::Number(number) => Ok(ExpressionInfo::number(number)),
            Node::Address(location) => {
                let terms = smallvec![(Term::SectionStart(location.section), 1)];
                let sum = Sum {
                    number: location.offset.into(),
                    terms,
                };
                Ok(ExpressionInfo::known(
                    sum,
                    Some(program[location.section].address_size),
                ))
            }
            Node::Symbol(symbol) => self.symbol(program, symbol, guess_size, depth),
            Node::Bank(address) => Ok(ExpressionInfo {
                sum: None,
                ..self.node(program, address, guess_size, depth)?
            }),
            Node::Unary(operator, operand) => Ok(unary(
                operator,
                self.node(program, operand, guess_size, depth)?,
            )),
            Node::Binary(operator, left, right) => {
                let left = self.node(program, left, guess_size, depth)?;
                match (operator, left.constant()) {
                    (Binary::And, Some(0)) => Ok(ExpressionInfo::number(0)),
                    (Binary::Or, Some(left)) if left != 0 => Ok(ExpressionInfo::number(1)),
                    // ca65 does not look at the right side until it knows the left.
                    (Binary::And | Binary::Or, None) => Ok(ExpressionInfo {
                        sum: None,
                        address_size: Some(AddressSize::ZeroPage),
                        ..left
                    }),
                    _ => {
                        let right = self.node(program, right, guess_size, depth)?;
                        self.steps += left.term_count() * right.term_count();
                        binary(operator, left, right)
                    }
                }
            }
        }
    }

    fn symbol(
        &mut self,
        program: &Program,
        symbol: SymbolId,
        guess_size: SizeGuesser,
        depth: Depth,
    ) -> Result<ExpressionInfo> {
        let declared_size = program[symbol].address_size;
        let mut info = match program[symbol].definition {
            Definition::Missing => {
                let address_size = declared_size.or_else(|| guess_size(symbol));
                return Ok(ExpressionInfo {
                    sum: None,
                    address_size,
                    missing: Some(symbol),
                });
            }
            Definition::Outer(outer) => return self.symbol(program, outer, guess_size, depth),
            Definition::Variable(number) => ExpressionInfo::number(number),
            Definition::Import => ExpressionInfo::known(
                Sum {
                    number: 0,
                    terms: smallvec![(Term::Import(symbol), 1)],
                },
                None,
            ),
            Definition::Value(value)
                if matches!(program[value], Node::Number(_) | Node::Address(_)) =>
            {
                self.node(program, value, guess_size, depth)?
            }
            Definition::Value(value) => match self
                .settled
                .get(&symbol)
                .or_else(|| self.unsettled.get(&symbol))
            {
                Some(info) => info.clone(),
                None => {
                    let info = self.node(program, value, guess_size, depth)?;
                    let memory = if info.missing.is_none() {
                        &mut self.settled
                    } else {
                        &mut self.unsettled
                    };
                    memory.insert(symbol, info.clone());
                    info
                }
            },
        };
        info.address_size = declared_size.or(info.address_size);
        Ok(info)
    }
}

fn unary(operator: Unary, operand: ExpressionInfo) -> ExpressionInfo {
    let address_size = match operator {
        Unary::Negate | Unary::BitNot => operand.address_size,
        Unary::LowWord | Unary::HighWord => Some(AddressSize::Absolute),
        Unary::Not | Unary::LowByte | Unary::HighByte | Unary::BankByte => {
            Some(AddressSize::ZeroPage)
        }
    };
    let sum = match operator {
        Unary::Negate => operand.sum.map(|sum| Sum::default().plus(&sum, -1)),
        _ => operand
            .constant()
            .map(|number| Sum::number(operator.apply(number))),
    };
    ExpressionInfo {
        sum,
        address_size,
        missing: operand.missing,
    }
}

fn binary(operator: Binary, left: ExpressionInfo, right: ExpressionInfo) -> Result<ExpressionInfo> {
    let is_linear = matches!(operator, Binary::Add | Binary::Subtract | Binary::Multiply);
    let address_size = if operator.gives_truth_value() {
        Some(AddressSize::ZeroPage)
    } else if !is_linear && left.constant().and(right.constant()).is_some() {
        left.address_size
    } else {
        left.address_size
            .zip(right.address_size)
            .map(|(left, right)| left.max(right))
    };
    let sum = match (operator, left.constant(), right.constant()) {
        (_, Some(left), Some(right)) => Some(Sum::number(operator.apply(left, right)?)),
        (Binary::Add, ..) => left
            .sum
            .zip(right.sum)
            .map(|(left, right)| left.plus(&right, 1)),
        (Binary::Subtract, ..) => left
            .sum
            .zip(right.sum)
            .map(|(left, right)| left.plus(&right, -1)),
        (Binary::Multiply, Some(factor), _) => {
            right.sum.map(|sum| Sum::default().plus(&sum, factor))
        }
        (Binary::Multiply, _, Some(factor)) => {
            left.sum.map(|sum| Sum::default().plus(&sum, factor))
        }
        _ => None,
    };
    Ok(ExpressionInfo {
        sum,
        address_size,
        missing: left.missing.or(right.missing),
    })
}

impl Sum {
    fn number(number: i64) -> Self {
        Self {
            number,
            terms: SmallVec::new(),
        }
    }

    fn remaining(&self) -> impl Iterator<Item = Term> {
        self.terms
            .iter()
            .filter(|(_, count)| *count != 0)
            .map(|&(term, _)| term)
    }

    fn plus(mut self, other: &Self, factor: i64) -> Self {
        self.number = self.number.wrapping_add(other.number.wrapping_mul(factor));
        for &(term, count) in &other.terms {
            let count = count.wrapping_mul(factor);
            match self.terms.iter_mut().find(|(own, _)| *own == term) {
                Some((_, own_count)) => *own_count = own_count.wrapping_add(count),
                None => self.terms.push((term, count)),
            }
        }

        self
    }
}
