//! What each instruction does to the registers, by its mnemonic.
//! <https://www.nesdev.org/wiki/Instruction_reference>

use super::{Cpu, flags::OVERFLOW};

impl Cpu {
    /// Sets Z and N by a result, and passes it on.
    #[inline(always)]
    pub(super) fn flag(&mut self, value: u8) -> u8 {
        self.flags.test(value);
        value
    }

    #[inline(always)]
    pub(super) fn lda(&mut self, value: u8) {
        self.a = self.flag(value);
    }

    #[inline(always)]
    pub(super) fn ldx(&mut self, value: u8) {
        self.x = self.flag(value);
    }

    #[inline(always)]
    pub(super) fn ldy(&mut self, value: u8) {
        self.y = self.flag(value);
    }

    #[inline(always)]
    pub(super) fn ora(&mut self, value: u8) {
        self.lda(self.a | value);
    }

    #[inline(always)]
    pub(super) fn and(&mut self, value: u8) {
        self.lda(self.a & value);
    }

    #[inline(always)]
    pub(super) fn eor(&mut self, value: u8) {
        self.lda(self.a ^ value);
    }

    #[inline(always)]
    pub(super) fn adc(&mut self, value: u8) {
        let sum = u16::from(self.a) + u16::from(value) + u16::from(self.flags.carry);
        let [result, carry] = sum.to_le_bytes();
        self.flags.carry = carry != 0;
        let has_wrong_sign = (self.a ^ result) & (value ^ result);
        self.flags.copy(OVERFLOW, has_wrong_sign >> 1);
        self.lda(result);
    }

    #[inline(always)]
    pub(super) fn sbc(&mut self, value: u8) {
        self.adc(!value);
    }

    #[inline(always)]
    pub(super) fn cmp(&mut self, value: u8) {
        self.compare(self.a, value);
    }

    #[inline(always)]
    pub(super) fn cpx(&mut self, value: u8) {
        self.compare(self.x, value);
    }

    #[inline(always)]
    pub(super) fn cpy(&mut self, value: u8) {
        self.compare(self.y, value);
    }

    #[inline(always)]
    pub(super) fn bit(&mut self, value: u8) {
        self.flags.test_bits(self.a, value);
    }

    #[inline(always)]
    pub(super) fn asl(&mut self, value: u8) -> u8 {
        self.flags.carry = value & 0x80 != 0;
        self.flag(value << 1)
    }

    #[inline(always)]
    pub(super) fn lsr(&mut self, value: u8) -> u8 {
        self.flags.carry = value & 1 != 0;
        self.flag(value >> 1)
    }

    #[inline(always)]
    pub(super) fn rol(&mut self, value: u8) -> u8 {
        let carry = u8::from(self.flags.carry);
        let shifted = self.asl(value);
        self.flag(shifted | carry)
    }

    #[inline(always)]
    pub(super) fn ror(&mut self, value: u8) -> u8 {
        let carry = u8::from(self.flags.carry);
        let shifted = self.lsr(value);
        self.flag(shifted | carry << 7)
    }

    #[inline(always)]
    pub(super) fn inc(&mut self, value: u8) -> u8 {
        self.flag(value.wrapping_add(1))
    }

    #[inline(always)]
    pub(super) fn dec(&mut self, value: u8) -> u8 {
        self.flag(value.wrapping_sub(1))
    }

    #[inline(always)]
    fn compare(&mut self, register: u8, value: u8) -> u8 {
        self.flags.carry = register >= value;
        self.flag(register.wrapping_sub(value))
    }
}

/// The unofficial ones. <https://www.nesdev.org/wiki/Programming_with_unofficial_opcodes>
impl Cpu {
    #[inline(always)]
    pub(super) fn nop(&mut self, _: u8) {}

    #[inline(always)]
    pub(super) fn slo(&mut self, value: u8) -> u8 {
        let result = self.asl(value);
        self.ora(result);
        result
    }

    #[inline(always)]
    pub(super) fn rla(&mut self, value: u8) -> u8 {
        let result = self.rol(value);
        self.and(result);
        result
    }

    #[inline(always)]
    pub(super) fn sre(&mut self, value: u8) -> u8 {
        let result = self.lsr(value);
        self.eor(result);
        result
    }

    #[inline(always)]
    pub(super) fn rra(&mut self, value: u8) -> u8 {
        let result = self.ror(value);
        self.adc(result);
        result
    }

    #[inline(always)]
    pub(super) fn dcp(&mut self, value: u8) -> u8 {
        let result = self.dec(value);
        self.cmp(result);
        result
    }

    #[inline(always)]
    pub(super) fn isc(&mut self, value: u8) -> u8 {
        let result = self.inc(value);
        self.sbc(result);
        result
    }

    #[inline(always)]
    pub(super) fn lax(&mut self, value: u8) {
        self.lda(value);
        self.x = value;
    }

    #[inline(always)]
    pub(super) fn las(&mut self, value: u8) {
        self.stack_pointer &= value;
        self.lax(self.stack_pointer);
    }

    #[inline(always)]
    pub(super) fn anc(&mut self, value: u8) {
        self.and(value);
        self.flags.carry = self.flags.is_negative();
    }

    #[inline(always)]
    pub(super) fn alr(&mut self, value: u8) {
        self.a = self.lsr(self.a & value);
    }

    #[inline(always)]
    pub(super) fn arr(&mut self, value: u8) {
        self.a = self.ror(self.a & value);
        self.flags.carry = self.a & 0x40 != 0;
        self.flags.copy(OVERFLOW, self.a ^ self.a << 1);
    }

    #[inline(always)]
    pub(super) fn axs(&mut self, value: u8) {
        self.x = self.compare(self.a & self.x, value);
    }

    /// On some chips a few bits of A leak into the result. Here none does.
    #[inline(always)]
    pub(super) fn ane(&mut self, value: u8) {
        self.lda(self.x & value);
    }
}
