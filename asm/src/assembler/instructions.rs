//! Parses an instruction's operand and chooses its addressing mode.

use super::Assembler;
use crate::diagnostic::{Diagnostic, Result};
use crate::program::{AddressSize, Binary, Encoding, Expression, Location, Node};
use crate::sources::Place;
use crate::syntax::{Kind, Mnemonic, Mode};

const INDIRECT_HELP: &str =
    "an operand that starts with `(` is indirect; for arithmetic, write `0+(...)`";

struct Operand {
    /// The modes that its form allows, shortest first.
    modes: &'static [Mode],
    value: Option<Expression>,
    /// From `z:` or `a:`.
    forced_size: Option<AddressSize>,
}

impl Assembler<'_> {
    pub(super) fn instruction(&mut self, mnemonic: Mnemonic) -> Result<()> {
        self.advance()?;
        let start = self.token.place;
        let operand = self.instruction_operand()?;
        let place = if operand.value.is_some() {
            self.since(start)
        } else {
            self.statement_place
        };
        let (mode, opcode) = self.choose_mode(mnemonic, &operand, place)?;
        self.expect_end_of_line()?;
        let opcode_location = self.location();
        self.emit(&[opcode])?;
        let Some(mut value) = operand.value else {
            return Ok(());
        };
        if mode == Mode::Relative {
            let next = Location {
                offset: opcode_location.offset + 2,
                ..opcode_location
            };
            let next = self.program.add_node(Node::Address(next));
            value = self.program.binary(Binary::Subtract, value, next)?;
        }
        self.emit_value(value, encoding(mode), place)
    }

    fn choose_mode(
        &mut self,
        mnemonic: Mnemonic,
        operand: &Operand,
        place: Place,
    ) -> Result<(Mode, u8)> {
        let mut candidates = operand
            .modes
            .iter()
            .filter_map(|&mode| Some((mode, mnemonic.opcode(mode)?)));
        let refuse = |this: &Self, what: &str| {
            let message = format!(
                "`{}` cannot take {what}",
                this.text_at(this.statement_place)
            );
            Diagnostic::error(place, message)
                .help(format!("it takes {}", mnemonic.operand_forms().join(", ")))
        };
        let Some(shortest) = candidates.next() else {
            let error = refuse(
                self,
                if operand.value.is_some() {
                    "this addressing mode"
                } else {
                    "this form"
                },
            );
            let is_bracketed =
                operand.modes == [Mode::Indirect] && mnemonic.opcode(Mode::Absolute).is_some();
            return Err(if is_bracketed {
                error.help(INDIRECT_HELP)
            } else {
                error
            });
        };
        let is_address = operand.modes.len() > 1 && shortest.0 != Mode::Relative;
        let Some(value) = operand.value.filter(|_| is_address) else {
            return Ok(shortest);
        };
        let longest = candidates.next().unwrap_or(shortest);
        let size = self.study(value, place)?.address_size;
        match (operand.forced_size, size) {
            (Some(AddressSize::ZeroPage), _) if encoding(shortest.0) != Encoding::Byte => {
                Err(refuse(self, "`z:` here"))
            }
            (_, Some(AddressSize::Far)) => Err(Diagnostic::error(
                place,
                "this address is wider than 16 bits",
            )),
            (Some(AddressSize::ZeroPage), Some(AddressSize::Absolute)) => Err(Diagnostic::error(
                place,
                "`z:` cannot shorten an absolute address",
            )
            .help("for its low byte, write `<(address)`")),
            (Some(AddressSize::Absolute), _) | (_, Some(AddressSize::Absolute))
                if encoding(longest.0) == Encoding::Byte =>
            {
                Err(refuse(self, "an absolute address here"))
            }
            // ca65 lets a long size, as a negative term gives, rule out no mode at all.
            (Some(AddressSize::ZeroPage), _)
            | (None, Some(AddressSize::ZeroPage | AddressSize::Long)) => Ok(shortest),
            _ => Ok(longest),
        }
    }

    fn instruction_operand(&mut self) -> Result<Operand> {
        let operand = |modes, value| {
            Ok(Operand {
                modes,
                value,
                forced_size: None,
            })
        };
        if self.token.kind.ends_line() {
            return operand(&[Mode::Implied, Mode::Accumulator], None);
        }
        if self.accept(Kind::A)? {
            return operand(&[Mode::Accumulator], None);
        }
        if self.accept(Kind::Hash)? {
            return operand(&[Mode::Immediate], Some(self.expression()?));
        }
        if self.accept(Kind::OpenParenthesis)? {
            let value = self.expression()?;
            return operand(self.indirect_mode()?, Some(value));
        }
        let mut forced_size = None;
        if let Kind::SizePrefix(size) = self.token.kind {
            forced_size = Some(size);
            self.advance()?;
            if self.token.kind == Kind::OpenParenthesis {
                return Err(self.expected("an address").help(INDIRECT_HELP));
            }
        }
        let value = Some(self.expression()?);
        let modes: &[Mode] = if !self.accept(Kind::Comma)? {
            match forced_size {
                Some(_) => &[Mode::ZeroPage, Mode::Absolute],
                None => &[Mode::ZeroPage, Mode::Absolute, Mode::Relative],
            }
        } else if self.accept(Kind::X)? {
            &[Mode::ZeroPageX, Mode::AbsoluteX]
        } else {
            self.expect(Kind::Y, "`x` or `y`")?;
            &[Mode::ZeroPageY, Mode::AbsoluteY]
        };
        Ok(Operand {
            modes,
            value,
            forced_size,
        })
    }

    /// Reads what follows `(address`.
    fn indirect_mode(&mut self) -> Result<&'static [Mode]> {
        if self.accept(Kind::Comma)? {
            self.expect(Kind::X, "`x`")?;
            self.expect(Kind::CloseParenthesis, "`)`")?;
            return Ok(&[Mode::IndirectX]);
        }
        self.expect(Kind::CloseParenthesis, "`)`")?;

        if self.accept(Kind::Comma)? {
            self.expect(Kind::Y, "`y`")
                .map_err(|error| error.help(INDIRECT_HELP))?;
            return Ok(&[Mode::IndirectY]);
        }
        self.expect_end_of_line()
            .map_err(|error| error.help(INDIRECT_HELP))?;
        Ok(&[Mode::Indirect])
    }
}

fn encoding(mode: Mode) -> Encoding {
    match mode {
        Mode::Absolute | Mode::AbsoluteX | Mode::AbsoluteY | Mode::Indirect => Encoding::Word,
        Mode::Relative => Encoding::Branch,
        _ => Encoding::Byte,
    }
}
