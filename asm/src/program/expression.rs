//! Expression trees and their arithmetic.

use super::{Definition, Location, Program, SymbolId};
use crate::diagnostics::{Diagnostic, Result};

super::index_type!(Expression, nodes, Node);

#[derive(Clone, Copy, Debug)]
pub(crate) enum Node {
    Number(i64),
    Symbol(SymbolId),
    Address(Location),
    /// The `bank` of the area that an address lies in.
    Bank(Expression),
    Unary(Unary, Expression),
    Binary(Binary, Expression, Expression),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unary {
    Negate,
    BitNot,
    Not,
    LowByte,
    HighByte,
    BankByte,
    LowWord,
    HighWord,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Binary {
    Multiply,
    Divide,
    Modulo,
    BitAnd,
    BitXor,
    ShiftLeft,
    ShiftRight,
    Add,
    Subtract,
    BitOr,
    Equal,
    NotEqual,
    Less,
    Greater,
    LessOrEqual,
    GreaterOrEqual,
    And,
    Xor,
    Or,
    Min,
    Max,
}

/// How many bytes ca65 believes that a value needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum AddressSize {
    ZeroPage = 1,
    Absolute = 2,
    Far = 3,
    /// Also the size of every negative number.
    Long = 4,
}

impl AddressSize {
    /// The sizes that the 6502 has, by each of their names.
    pub(crate) const NAMED: [(&str, Self); 6] = [
        ("zeropage", Self::ZeroPage),
        ("zp", Self::ZeroPage),
        ("direct", Self::ZeroPage),
        ("absolute", Self::Absolute),
        ("abs", Self::Absolute),
        ("near", Self::Absolute),
    ];

    pub(crate) fn of(value: i64) -> Self {
        match value {
            0..=0xFF => Self::ZeroPage,
            0x100..=0xFFFF => Self::Absolute,
            0x1_0000..=0xFF_FFFF => Self::Far,
            _ => Self::Long,
        }
    }
}

impl Unary {
    pub(crate) fn apply(self, value: i64) -> i64 {
        match self {
            Self::Negate => value.wrapping_neg(),
            Self::BitNot => !value,
            Self::Not => (value == 0).into(),
            Self::LowByte => value & 0xFF,
            Self::HighByte => (value >> 8) & 0xFF,
            Self::BankByte => (value >> 16) & 0xFF,
            Self::LowWord => value & 0xFFFF,
            Self::HighWord => (value >> 16) & 0xFFFF,
        }
    }
}

impl Binary {
    /// Higher binds tighter.
    pub(crate) fn precedence(self) -> u8 {
        use Binary::*;
        match self {
            Or => 1,
            And | Xor => 2,
            Equal | NotEqual | Less | Greater | LessOrEqual | GreaterOrEqual => 3,
            Add | Subtract | BitOr => 4,
            Multiply | Divide | Modulo | BitAnd | BitXor | ShiftLeft | ShiftRight | Min | Max => 5,
        }
    }

    pub(crate) fn gives_truth_value(self) -> bool {
        self.precedence() <= Self::Equal.precedence()
    }

    /// An error has no place yet.
    pub(crate) fn apply(self, left: i64, right: i64) -> Result<i64> {
        Ok(match self {
            Self::Divide | Self::Modulo if right == 0 => {
                return Err(Diagnostic::unplaced("division by zero"));
            }
            Self::Multiply => left.wrapping_mul(right),
            Self::Divide => left.wrapping_div(right),
            Self::Modulo => left.wrapping_rem(right),
            Self::BitAnd => left & right,
            Self::BitXor => left ^ right,
            Self::ShiftLeft => left.unbounded_shl(right as u32),
            Self::ShiftRight => left
                .cast_unsigned()
                .unbounded_shr(right as u32)
                .cast_signed(),
            Self::Add => left.wrapping_add(right),
            Self::Subtract => left.wrapping_sub(right),
            Self::BitOr => left | right,
            Self::Equal => (left == right).into(),
            Self::NotEqual => (left != right).into(),
            Self::Less => (left < right).into(),
            Self::Greater => (left > right).into(),
            Self::LessOrEqual => (left <= right).into(),
            Self::GreaterOrEqual => (left >= right).into(),
            Self::And => (left != 0 && right != 0).into(),
            Self::Xor => ((left != 0) != (right != 0)).into(),
            Self::Or => (left != 0 || right != 0).into(),
            Self::Min => left.min(right),
            Self::Max => left.max(right),
        })
    }
}

impl Program {
    pub(crate) fn add_node(&mut self, node: Node) -> Expression {
        self.nodes.push(node);
        Expression::new(self.nodes.len() - 1)
    }

    pub(crate) fn unary(&mut self, operator: Unary, operand: Expression) -> Expression {
        let folded = self
            .plain_number(operand)
            .map(|value| Node::Number(operator.apply(value)));
        self.add_node(folded.unwrap_or(Node::Unary(operator, operand)))
    }

    pub(crate) fn binary(
        &mut self,
        operator: Binary,
        left: Expression,
        right: Expression,
    ) -> Result<Expression> {
        let node = match (self.plain_number(left), self.plain_number(right)) {
            (Some(left), Some(right)) => Node::Number(operator.apply(left, right)?),
            _ => Node::Binary(operator, left, right),
        };
        Ok(self.add_node(node))
    }

    /// The first term of a sum: `table` in `table + 2 - offset`.
    pub(crate) fn first_term(&self, mut expression: Expression) -> Node {
        while let Node::Binary(Binary::Add | Binary::Subtract, left, _) = self[expression] {
            expression = left;
        }
        self[expression]
    }

    /// Hands over each symbol that an expression names.
    pub(crate) fn visit_symbols(&self, expression: Expression, mut visit: impl FnMut(SymbolId)) {
        let mut pending = smallvec::SmallVec::<[_; 4]>::from_elem(expression, 1);
        while let Some(expression) = pending.pop() {
            match self[expression] {
                Node::Symbol(symbol) => visit(symbol),
                Node::Unary(_, inner) | Node::Bank(inner) => pending.push(inner),
                Node::Binary(_, left, right) => pending.extend([left, right]),
                Node::Number(_) | Node::Address(_) => {}
            }
        }
    }

    /// The value of a number, or of a name for one. ca65 folds these as it parses and no others,
    /// which shows in the address size: a folded result is sized by its value alone.
    pub(crate) fn plain_number(&self, mut expression: Expression) -> Option<i64> {
        // This work is not charged, so a longer chain of names is left to the analysis.
        const MOST_NAMES: usize = 1000;
        for _ in 0..MOST_NAMES {
            match self[expression] {
                Node::Number(value) => return Some(value),
                Node::Symbol(symbol) => match self[symbol].definition {
                    Definition::Value(value) => expression = value,
                    _ => break,
                },
                _ => break,
            }
        }
        None
    }
}
