//! Parses an instruction's operand and chooses its addressing mode.

use super::Assembler;
use crate::diagnostics::{Diagnostic, Result};
use crate::program::{AddressSize, Binary, Encoding, Expression, Fit, Instruction, LintHint};
use crate::settings::Feature;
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
    pub(super) fn instruction(&mut self, mnemonic: Mnemonic) -> Result<Instruction> {
        self.advance()?;
        let first = self.token;
        let operand = self.instruction_operand(mnemonic)?;
        let place = if operand.value.is_some() {
            self.since(first.place)
        } else {
            self.statement_place
        };
        let (mode, opcode, size) = self.choose_mode(mnemonic, &operand, place)?;
        self.expect_end_of_line()?;
        let next = self.address_after(2);
        self.emit(&[opcode])?;
        if let Some(mut value) = operand.value {
            if mode == Mode::Relative {
                let next = self.program.add_node(next);
                value = self.program.binary(Binary::Subtract, value, next)?;
            }
            let fit = match mode {
                Mode::Immediate => self.fit_of_values(),
                Mode::IndirectX | Mode::IndirectY => Fit::Pointer,
                _ => Fit::Address,
            };
            self.emit_value(value, encoding(mode), fit, place)?;
        }

        let lint_hint = match first.kind {
            _ if operand.forced_size.is_some() => None,
            Kind::Number(_) if self.is_decimal(place) => Some(LintHint::WrittenInDecimal),
            _ if mode.on_zero_page().is_some_and(|short| mnemonic.has(short)) => {
                Some(size.map_or(LintHint::SizeGuessed, |_| LintHint::SizeDeclared))
            }
            Kind::Number(_) if !self.text_at(first.place).starts_with('%') => None,
            Kind::Number(_) | Kind::Character(_) => Some(LintHint::WrittenAsValue),
            _ => None,
        };
        Ok(Instruction {
            mnemonic,
            mode,
            operand: operand.value,
            has_size_prefix: operand.forced_size.is_some(),
            lint_hint,
        })
    }

    /// Whether an operand is one decimal number, perhaps with an index.
    fn is_decimal(&self, operand: Place) -> bool {
        let text = self.text_at(operand);
        let address = text.split(',').next().unwrap_or_default().trim_end();
        address.bytes().all(|byte| byte.is_ascii_digit())
    }

    /// Also gives the opcode, and the size of the operand if that had a say and was known.
    fn choose_mode(
        &mut self,
        mnemonic: Mnemonic,
        operand: &Operand,
        place: Place,
    ) -> Result<(Mode, u8, Option<AddressSize>)> {
        let cpu = self.switches.cpu;
        let mut candidates = operand
            .modes
            .iter()
            .filter_map(|&mode| Some((mode, mnemonic.opcode(mode, cpu)?)));
        let refuse = |this: &Self, what: &str| {
            let message = format!(
                "`{}` cannot take {what}",
                this.text_at(this.statement_place)
            );
            Diagnostic::error(place, message).help(format!(
                "it takes {}",
                mnemonic.operand_forms(cpu).join(", ")
            ))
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
            let is_bracketed = operand.modes == [Mode::Indirect] && mnemonic.has(Mode::Absolute);
            return Err(if is_bracketed {
                error.help(INDIRECT_HELP)
            } else {
                error
            });
        };
        let Some(value) = operand.value.filter(|_| operand.modes.len() > 1) else {
            return Ok((shortest.0, shortest.1, None));
        };
        let longest = candidates.next().unwrap_or(shortest);
        let size = self.analyse(value, place)?.address_size;
        let (mode, opcode) =
            match (operand.forced_size, size) {
                (Some(AddressSize::ZeroPage), _) if encoding(shortest.0) != Encoding::Byte => {
                    Err(refuse(self, "`z:` here"))
                }
                (Some(AddressSize::Far), _) | (_, Some(AddressSize::Far)) => Err(
                    Diagnostic::error(place, "this address is wider than 16 bits"),
                ),
                (Some(AddressSize::ZeroPage), Some(AddressSize::Absolute)) => Err(
                    Diagnostic::error(place, "`z:` cannot shorten an absolute address")
                        .help("for its low byte, write `<(address)`"),
                ),
                (Some(AddressSize::Absolute), _) | (_, Some(AddressSize::Absolute))
                    if encoding(longest.0) == Encoding::Byte =>
                {
                    Err(refuse(self, "an absolute address here"))
                }
                // ca65 lets a long size, as a negative term gives, rule out no mode at all.
                (Some(AddressSize::ZeroPage), _)
                | (None, Some(AddressSize::ZeroPage | AddressSize::Long)) => Ok(shortest),
                _ => Ok(longest),
            }?;
        Ok((mode, opcode, size))
    }

    fn instruction_operand(&mut self, mnemonic: Mnemonic) -> Result<Operand> {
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
        if mnemonic.has(Mode::Relative) {
            return operand(&[Mode::Relative], Some(self.expression()?));
        }
        if self.accept(Kind::A)? {
            return operand(&[Mode::Accumulator], None);
        }
        if self.accept(Kind::Hash)? {
            return operand(&[Mode::Immediate], Some(self.expression()?));
        }
        let (open, close) = match self.has(Feature::BracketAsIndirect) {
            true => (Kind::OpenBracket, (Kind::CloseBracket, "`]`")),
            false => (Kind::OpenParenthesis, (Kind::CloseParenthesis, "`)`")),
        };
        if self.accept(open)? {
            let value = self.expression()?;
            return operand(self.indirect_mode(close)?, Some(value));
        }
        let mut forced_size = None;
        if let Kind::SizePrefix(size) = self.token.kind {
            forced_size = Some(size);
            self.advance()?;
            if self.token.kind == open {
                return Err(self.expected("an address").help(INDIRECT_HELP));
            }
        }
        let value = Some(self.expression()?);
        let modes: &[Mode] = if !self.accept(Kind::Comma)? {
            &[Mode::ZeroPage, Mode::Absolute]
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
    fn indirect_mode(&mut self, (close, spelling): (Kind, &str)) -> Result<&'static [Mode]> {
        if self.accept(Kind::Comma)? {
            if self.token.kind == Kind::Y {
                return Err(self.no_such_indirect_mode("(zp,y)"));
            }
            self.expect(Kind::X, "`x`")?;
            self.expect(close, spelling)?;
            return Ok(&[Mode::IndirectX]);
        }
        self.expect(close, spelling)?;
        if self.accept(Kind::Comma)? {
            if self.token.kind == Kind::X {
                return Err(self.no_such_indirect_mode("(zp),x"));
            }
            self.expect(Kind::Y, "`y`")?;
            return Ok(&[Mode::IndirectY]);
        }
        self.expect_end_of_line()
            .map_err(|error| error.help(INDIRECT_HELP))?;
        Ok(&[Mode::Indirect])
    }

    fn no_such_indirect_mode(&self, form: &str) -> Diagnostic {
        Diagnostic::error(self.token.place, format!("the 6502 has no mode `{form}`")).help(
            "`(zp),y` adds Y to the address that a pointer holds, and `(zp,x)` picks one of several pointers by X. \
             If the parentheses only group, write `0+(...)`",
        )
    }
}

fn encoding(mode: Mode) -> Encoding {
    match mode {
        Mode::Absolute | Mode::AbsoluteX | Mode::AbsoluteY | Mode::Indirect => Encoding::Word,
        Mode::Relative => Encoding::Branch,
        _ => Encoding::Byte,
    }
}
