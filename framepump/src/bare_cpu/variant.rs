//! The NES's 6502, which ignores the decimal flag.
//!
//! `mos6502` 0.10.1 has such a variant, `Ricoh2a03`, but its `sbc` leaves the carry inverted. This
//! one takes the NMOS decoder instead, whose `sbc` is right.

use mos6502::{
    ArithmeticOutput, Variant,
    instruction::{AddressingMode, Instruction, Nmos6502},
};

#[derive(Clone, Copy)]
pub(super) struct NesCpu;

impl Variant for NesCpu {
    #[inline]
    fn decode(opcode: u8) -> Option<(Instruction, AddressingMode)> {
        Nmos6502::decode(opcode)
    }

    fn adc_binary(accumulator: u8, value: u8, carry: bool) -> ArithmeticOutput {
        Nmos6502::adc_binary(accumulator, value, carry)
    }

    fn adc_decimal(accumulator: u8, value: u8, carry: bool) -> ArithmeticOutput {
        Self::adc_binary(accumulator, value, carry)
    }

    fn sbc_binary(accumulator: u8, value: u8, carry: bool) -> ArithmeticOutput {
        Nmos6502::sbc_binary(accumulator, value, carry)
    }

    fn sbc_decimal(accumulator: u8, value: u8, carry: bool) -> ArithmeticOutput {
        Self::sbc_binary(accumulator, value, carry)
    }
}
