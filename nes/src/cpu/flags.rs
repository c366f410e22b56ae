//! The status register. <https://www.nesdev.org/wiki/Status_flags>

const CARRY: u8 = 0x01;
const ZERO: u8 = 0x02;
pub(super) const IRQ_MASK: u8 = 0x04;
pub(super) const DECIMAL: u8 = 0x08;
const BY_INSTRUCTION: u8 = 0x10;
const ALWAYS: u8 = 0x20;
pub(super) const OVERFLOW: u8 = 0x40;
const NEGATIVE: u8 = 0x80;

/// The six flags. Z and N are worked out only when they are asked for.
#[derive(Clone, Copy, Eq)]
pub struct Flags {
    /// The carry.
    pub carry: bool,
    /// Z is set if its low byte is zero, and N if bit 7 of either byte is set.
    result: u16,
    /// The overflow, decimal and interrupt flags.
    others: u8,
}

impl Flags {
    /// The interrupt flag alone, as after a reset.
    pub const MASKED: Self = Self::from_byte(IRQ_MASK);

    /// As `plp` would take it.
    #[inline(always)]
    pub const fn from_byte(byte: u8) -> Self {
        Self {
            carry: byte & CARRY != 0,
            result: u16::from_le_bytes([!byte & ZERO, byte & NEGATIVE]),
            others: byte & (OVERFLOW | DECIMAL | IRQ_MASK),
        }
    }

    /// As it is pushed, where bit 4 tells `brk` and `php` from an interrupt.
    #[inline(always)]
    pub fn as_byte(&self, is_instruction: bool) -> u8 {
        let bit = |is_set: bool, bit: u8| if is_set { bit } else { 0 };
        self.others
            | ALWAYS
            | bit(is_instruction, BY_INSTRUCTION)
            | bit(self.carry, CARRY)
            | bit(self.is_zero(), ZERO)
            | bit(self.is_negative(), NEGATIVE)
    }

    #[inline(always)]
    pub(super) fn is_zero(&self) -> bool {
        self.result as u8 == 0
    }

    #[inline(always)]
    pub(super) fn is_negative(&self) -> bool {
        self.result & 0x8080 != 0
    }

    #[inline(always)]
    pub(super) fn has_overflowed(&self) -> bool {
        self.others & OVERFLOW != 0
    }

    #[inline(always)]
    pub(crate) fn masks_irq(&self) -> bool {
        self.others & IRQ_MASK != 0
    }

    /// Gives one of the three other flags the value that it has in `byte`.
    #[inline(always)]
    pub(super) fn copy(&mut self, flag: u8, byte: u8) {
        self.others = self.others & !flag | byte & flag;
    }

    /// Sets Z and N by a result.
    #[inline(always)]
    pub(super) fn test(&mut self, value: u8) {
        self.result = value.into();
    }

    /// Sets Z by some bits of a byte, and N and V by the byte itself, as `bit` does.
    #[inline(always)]
    pub(super) fn test_bits(&mut self, bits: u8, byte: u8) {
        self.result = u16::from_le_bytes([byte & bits, byte]);
        self.copy(OVERFLOW, byte);
    }
}

impl Default for Flags {
    fn default() -> Self {
        Self::from_byte(0)
    }
}

impl PartialEq for Flags {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.as_byte(false) == other.as_byte(false)
    }
}
