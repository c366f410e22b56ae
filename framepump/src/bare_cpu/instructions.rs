//! What each opcode does. The NES's 6502 keeps the decimal flag, and ignores it.

use super::{
    bus::{Fault, Wiring},
    core::{Core, DECIMAL, Done, INTERRUPTS_OFF, Mode, OVERFLOW},
};

/// One `match`, from a table of the instructions that have addressing modes and arms for the rest.
macro_rules! dispatch {
    (
        $core:ident, $opcode:ident,
        { $($access:ident($operation:expr): $($($code:literal)|+ $mode:ident),+;)+ }
        { $($others:tt)+ }
    ) => {
        match $opcode {
            $($($($code)|+ => $core.$access(Mode::$mode, $operation),)+)+
            $($others)+
        }
    };
}

impl<T: Wiring> Core<'_, T> {
    #[inline(always)]
    pub(super) fn execute(&mut self, opcode: u8) -> Done {
        dispatch!(self, opcode, {
            read(Self::or):
                0x09 Immediate, 0x05 Zero, 0x15 ZeroX, 0x0D Absolute, 0x1D AbsoluteX,
                0x19 AbsoluteY, 0x01 IndirectX, 0x11 IndirectY;
            read(Self::and):
                0x29 Immediate, 0x25 Zero, 0x35 ZeroX, 0x2D Absolute, 0x3D AbsoluteX,
                0x39 AbsoluteY, 0x21 IndirectX, 0x31 IndirectY;
            read(Self::exclusive_or):
                0x49 Immediate, 0x45 Zero, 0x55 ZeroX, 0x4D Absolute, 0x5D AbsoluteX,
                0x59 AbsoluteY, 0x41 IndirectX, 0x51 IndirectY;
            read(Self::add):
                0x69 Immediate, 0x65 Zero, 0x75 ZeroX, 0x6D Absolute, 0x7D AbsoluteX,
                0x79 AbsoluteY, 0x61 IndirectX, 0x71 IndirectY;
            read(Self::load_a):
                0xA9 Immediate, 0xA5 Zero, 0xB5 ZeroX, 0xAD Absolute, 0xBD AbsoluteX,
                0xB9 AbsoluteY, 0xA1 IndirectX, 0xB1 IndirectY;
            read(Self::compare_a):
                0xC9 Immediate, 0xC5 Zero, 0xD5 ZeroX, 0xCD Absolute, 0xDD AbsoluteX,
                0xD9 AbsoluteY, 0xC1 IndirectX, 0xD1 IndirectY;
            read(Self::subtract):
                0xE9 Immediate, 0xE5 Zero, 0xF5 ZeroX, 0xED Absolute, 0xFD AbsoluteX,
                0xF9 AbsoluteY, 0xE1 IndirectX, 0xF1 IndirectY;
            read(Self::load_x):
                0xA2 Immediate, 0xA6 Zero, 0xB6 ZeroY, 0xAE Absolute, 0xBE AbsoluteY;
            read(Self::load_y):
                0xA0 Immediate, 0xA4 Zero, 0xB4 ZeroX, 0xAC Absolute, 0xBC AbsoluteX;
            read(Self::compare_x): 0xE0 Immediate, 0xE4 Zero, 0xEC Absolute;
            read(Self::compare_y): 0xC0 Immediate, 0xC4 Zero, 0xCC Absolute;
            read(Self::bit): 0x24 Zero, 0x2C Absolute;
            store(|core| core.a):
                0x85 Zero, 0x95 ZeroX, 0x8D Absolute, 0x9D AbsoluteX, 0x99 AbsoluteY,
                0x81 IndirectX, 0x91 IndirectY;
            store(|core| core.x): 0x86 Zero, 0x96 ZeroY, 0x8E Absolute;
            store(|core| core.y): 0x84 Zero, 0x94 ZeroX, 0x8C Absolute;
            modify(Self::shift_left):
                0x0A Accumulator, 0x06 Zero, 0x16 ZeroX, 0x0E Absolute, 0x1E AbsoluteX;
            modify(Self::rotate_left):
                0x2A Accumulator, 0x26 Zero, 0x36 ZeroX, 0x2E Absolute, 0x3E AbsoluteX;
            modify(Self::shift_right):
                0x4A Accumulator, 0x46 Zero, 0x56 ZeroX, 0x4E Absolute, 0x5E AbsoluteX;
            modify(Self::rotate_right):
                0x6A Accumulator, 0x66 Zero, 0x76 ZeroX, 0x6E Absolute, 0x7E AbsoluteX;
            modify(Self::decrement): 0xC6 Zero, 0xD6 ZeroX, 0xCE Absolute, 0xDE AbsoluteX;
            modify(Self::increment): 0xE6 Zero, 0xF6 ZeroX, 0xEE Absolute, 0xFE AbsoluteX;

            // Unofficial, and the same on every console.
            modify(both(Self::shift_left, Self::or)):
                0x07 Zero, 0x17 ZeroX, 0x0F Absolute, 0x1F AbsoluteX, 0x1B AbsoluteY,
                0x03 IndirectX, 0x13 IndirectY;
            modify(both(Self::rotate_left, Self::and)):
                0x27 Zero, 0x37 ZeroX, 0x2F Absolute, 0x3F AbsoluteX, 0x3B AbsoluteY,
                0x23 IndirectX, 0x33 IndirectY;
            modify(both(Self::shift_right, Self::exclusive_or)):
                0x47 Zero, 0x57 ZeroX, 0x4F Absolute, 0x5F AbsoluteX, 0x5B AbsoluteY,
                0x43 IndirectX, 0x53 IndirectY;
            modify(both(Self::rotate_right, Self::add)):
                0x67 Zero, 0x77 ZeroX, 0x6F Absolute, 0x7F AbsoluteX, 0x7B AbsoluteY,
                0x63 IndirectX, 0x73 IndirectY;
            modify(both(Self::decrement, Self::compare_a)):
                0xC7 Zero, 0xD7 ZeroX, 0xCF Absolute, 0xDF AbsoluteX, 0xDB AbsoluteY,
                0xC3 IndirectX, 0xD3 IndirectY;
            modify(both(Self::increment, Self::subtract)):
                0xE7 Zero, 0xF7 ZeroX, 0xEF Absolute, 0xFF AbsoluteX, 0xFB AbsoluteY,
                0xE3 IndirectX, 0xF3 IndirectY;
            read(Self::load_a_and_x):
                0xA7 Zero, 0xB7 ZeroY, 0xAF Absolute, 0xBF AbsoluteY, 0xA3 IndirectX,
                0xB3 IndirectY;
            store(|core| core.a & core.x): 0x87 Zero, 0x97 ZeroY, 0x8F Absolute, 0x83 IndirectX;
            read(Self::subtract): 0xEB Immediate;
            read(Self::and_to_carry): 0x0B | 0x2B Immediate;
            read(Self::and_shift_right): 0x4B Immediate;
            read(Self::and_rotate_right): 0x6B Immediate;
            read(Self::and_subtract_to_x): 0xCB Immediate;
            read(|_, _| {}):
                0x80 | 0x82 | 0x89 | 0xC2 | 0xE2 Immediate, 0x04 | 0x44 | 0x64 Zero, 0x0C Absolute,
                0x14 | 0x34 | 0x54 | 0x74 | 0xD4 | 0xF4 ZeroX,
                0x1C | 0x3C | 0x5C | 0x7C | 0xDC | 0xFC AbsoluteX;
        } {
            0x10 => self.branch(!self.is_negative()),
            0x30 => self.branch(self.is_negative()),
            0x50 => self.branch(self.flags & OVERFLOW == 0),
            0x70 => self.branch(self.flags & OVERFLOW != 0),
            0x90 => self.branch(!self.carry),
            0xB0 => self.branch(self.carry),
            0xD0 => self.branch(!self.is_zero()),
            0xF0 => self.branch(self.is_zero()),

            0x4C => self.jump(self.operand, 3),
            0x6C => (self.bus.read_pointer(self.operand)).and_then(|target| self.jump(target, 5)),
            0x20 => {
                let [low, high] = self.pc.wrapping_add(2).to_le_bytes();
                self.push(high);
                self.push(low);
                self.jump(self.operand, 6)
            }
            0x60 => {
                let address = u16::from_le_bytes([self.pull(), self.pull()]);
                self.jump(address.wrapping_add(1), 6)
            }
            0x40 => {
                let [status, low, high] = [self.pull(), self.pull(), self.pull()];
                self.set_status(status);
                self.jump(u16::from_le_bytes([low, high]), 6)
            }

            0x48 => {
                self.push(self.a);
                self.finish(1, 3)
            }
            0x08 => {
                self.push(self.status());
                self.finish(1, 3)
            }
            0x68 => {
                let value = self.pull();
                self.load_a(value);
                self.finish(1, 4)
            }
            0x28 => {
                let status = self.pull();
                self.set_status(status);
                self.finish(1, 4)
            }

            0xAA => self.implied(|core| core.load_x(core.a)),
            0xA8 => self.implied(|core| core.load_y(core.a)),
            0x8A => self.implied(|core| core.load_a(core.x)),
            0x98 => self.implied(|core| core.load_a(core.y)),
            0xBA => self.implied(|core| core.load_x(core.stack_pointer)),
            0x9A => self.implied(|core| core.stack_pointer = core.x),
            0xE8 => self.implied(|core| core.x = core.increment(core.x)),
            0xC8 => self.implied(|core| core.y = core.increment(core.y)),
            0xCA => self.implied(|core| core.x = core.decrement(core.x)),
            0x88 => self.implied(|core| core.y = core.decrement(core.y)),
            0x18 => self.implied(|core| core.carry = false),
            0x38 => self.implied(|core| core.carry = true),
            0x58 => self.implied(|core| core.flags &= !INTERRUPTS_OFF),
            0x78 => self.implied(|core| core.flags |= INTERRUPTS_OFF),
            0xD8 => self.implied(|core| core.flags &= !DECIMAL),
            0xF8 => self.implied(|core| core.flags |= DECIMAL),
            0xB8 => self.implied(|core| core.flags &= !OVERFLOW),
            0xEA | 0x1A | 0x3A | 0x5A | 0x7A | 0xDA | 0xFA => self.implied(|_| {}),

            0x00 => Err(self.bus.stop(Fault::Break)),
            0x8B | 0x93 | 0x9B | 0x9C | 0x9E | 0x9F | 0xAB | 0xBB => Err(self.bus.stop(Fault::Unstable)),
            0x02 | 0x12 | 0x22 | 0x32 | 0x42 | 0x52 | 0x62 | 0x72 | 0x92 | 0xB2 | 0xD2 | 0xF2 => {
                Err(self.bus.stop(Fault::Jam))
            }
        })
    }

    #[inline(always)]
    fn load_a(&mut self, value: u8) {
        self.a = self.test(value);
    }

    #[inline(always)]
    fn load_x(&mut self, value: u8) {
        self.x = self.test(value);
    }

    #[inline(always)]
    fn load_y(&mut self, value: u8) {
        self.y = self.test(value);
    }

    #[inline(always)]
    fn or(&mut self, value: u8) {
        self.load_a(self.a | value);
    }

    #[inline(always)]
    fn and(&mut self, value: u8) {
        self.load_a(self.a & value);
    }

    #[inline(always)]
    fn exclusive_or(&mut self, value: u8) {
        self.load_a(self.a ^ value);
    }

    #[inline(always)]
    fn add(&mut self, value: u8) {
        let sum = u16::from(self.a) + u16::from(value) + u16::from(self.carry);
        let overflow = (self.a ^ sum as u8) & (value ^ sum as u8);
        self.flags = self.flags & !OVERFLOW | overflow >> 1 & OVERFLOW;
        self.carry = sum > 0xFF;
        self.load_a(sum as u8);
    }

    #[inline(always)]
    fn subtract(&mut self, value: u8) {
        self.add(!value);
    }

    #[inline(always)]
    fn compare_a(&mut self, value: u8) {
        self.compare(self.a, value);
    }

    #[inline(always)]
    fn compare_x(&mut self, value: u8) {
        self.compare(self.x, value);
    }

    #[inline(always)]
    fn compare_y(&mut self, value: u8) {
        self.compare(self.y, value);
    }

    #[inline(always)]
    fn bit(&mut self, value: u8) {
        self.flags = self.flags & !OVERFLOW | value & OVERFLOW;
        self.result = u16::from_le_bytes([self.a & value, value]);
    }

    #[inline(always)]
    fn shift_left(&mut self, value: u8) -> u8 {
        self.carry = value & 0x80 != 0;
        self.test(value << 1)
    }

    #[inline(always)]
    fn shift_right(&mut self, value: u8) -> u8 {
        self.carry = value & 1 != 0;
        self.test(value >> 1)
    }

    #[inline(always)]
    fn rotate_left(&mut self, value: u8) -> u8 {
        let carried = u8::from(self.carry);
        let shifted = self.shift_left(value);
        self.test(shifted | carried)
    }

    #[inline(always)]
    fn rotate_right(&mut self, value: u8) -> u8 {
        let carried = u8::from(self.carry) << 7;
        let shifted = self.shift_right(value);
        self.test(shifted | carried)
    }

    #[inline(always)]
    fn increment(&mut self, value: u8) -> u8 {
        self.test(value.wrapping_add(1))
    }

    #[inline(always)]
    fn decrement(&mut self, value: u8) -> u8 {
        self.test(value.wrapping_sub(1))
    }

    #[inline(always)]
    fn load_a_and_x(&mut self, value: u8) {
        self.load_a(value);
        self.x = value;
    }

    #[inline(always)]
    fn and_to_carry(&mut self, value: u8) {
        self.and(value);
        self.carry = self.is_negative();
    }

    #[inline(always)]
    fn and_shift_right(&mut self, value: u8) {
        self.a = self.shift_right(self.a & value);
    }

    #[inline(always)]
    fn and_rotate_right(&mut self, value: u8) {
        self.a = self.rotate_right(self.a & value);
        self.carry = self.a & 0x40 != 0;
        self.flags = self.flags & !OVERFLOW | (self.a ^ self.a << 1) & OVERFLOW;
    }

    #[inline(always)]
    fn and_subtract_to_x(&mut self, value: u8) {
        self.x = self.compare(self.a & self.x, value);
    }

    #[inline(always)]
    fn compare(&mut self, register: u8, value: u8) -> u8 {
        self.carry = register >= value;
        self.test(register.wrapping_sub(value))
    }
}

/// Changes a byte of memory, and then uses it as a reading instruction would.
#[inline(always)]
fn both<C>(
    modify: impl FnOnce(&mut C, u8) -> u8,
    read: impl FnOnce(&mut C, u8),
) -> impl FnOnce(&mut C, u8) -> u8 {
    #[inline(always)]
    move |core, value| {
        let value = modify(core, value);
        read(core, value);
        value
    }
}
