//! What each of the 256 opcodes is. <https://www.nesdev.org/wiki/CPU_unofficial_opcodes>

use super::{Bus, Cpu, Execution, addressing::Mode};

/// A `match` on the opcode. Each row is a kind of access, its operation or value, and its opcodes
/// with their modes. The compiler checks that every opcode stands exactly once.
macro_rules! decode {
    ($self:ident, $opcode:ident {
        $($access:ident($what:expr): $($code:literal $mode:ident),+;)+
    } else {
        $($others:tt)+
    }) => {
        match $opcode {
            $($($code => $self.$access(Mode::$mode, $what),)+)+
            $($others)+
        }
    };
}

impl<B: Bus> Execution<'_, B> {
    #[rustfmt::skip]
    pub(super) fn execute(&mut self, opcode: u8) {
        let Cpu { a, x, y, flags, .. } = *self.cpu;
        decode!(self, opcode {
            load(Cpu::ora): 0x09 Immediate, 0x05 Zero, 0x15 ZeroX, 0x0D Absolute, 0x1D AbsoluteX, 0x19 AbsoluteY, 0x01 IndirectX, 0x11 IndirectY;
            load(Cpu::and): 0x29 Immediate, 0x25 Zero, 0x35 ZeroX, 0x2D Absolute, 0x3D AbsoluteX, 0x39 AbsoluteY, 0x21 IndirectX, 0x31 IndirectY;
            load(Cpu::eor): 0x49 Immediate, 0x45 Zero, 0x55 ZeroX, 0x4D Absolute, 0x5D AbsoluteX, 0x59 AbsoluteY, 0x41 IndirectX, 0x51 IndirectY;
            load(Cpu::adc): 0x69 Immediate, 0x65 Zero, 0x75 ZeroX, 0x6D Absolute, 0x7D AbsoluteX, 0x79 AbsoluteY, 0x61 IndirectX, 0x71 IndirectY;
            store(a): 0x85 Zero, 0x95 ZeroX, 0x8D Absolute, 0x9D AbsoluteX, 0x99 AbsoluteY, 0x81 IndirectX, 0x91 IndirectY;
            load(Cpu::lda): 0xA9 Immediate, 0xA5 Zero, 0xB5 ZeroX, 0xAD Absolute, 0xBD AbsoluteX, 0xB9 AbsoluteY, 0xA1 IndirectX, 0xB1 IndirectY;
            load(Cpu::cmp): 0xC9 Immediate, 0xC5 Zero, 0xD5 ZeroX, 0xCD Absolute, 0xDD AbsoluteX, 0xD9 AbsoluteY, 0xC1 IndirectX, 0xD1 IndirectY;
            load(Cpu::sbc): 0xE9 Immediate, 0xE5 Zero, 0xF5 ZeroX, 0xED Absolute, 0xFD AbsoluteX, 0xF9 AbsoluteY, 0xE1 IndirectX, 0xF1 IndirectY;
            load(Cpu::ldx): 0xA2 Immediate, 0xA6 Zero, 0xB6 ZeroY, 0xAE Absolute, 0xBE AbsoluteY;
            load(Cpu::ldy): 0xA0 Immediate, 0xA4 Zero, 0xB4 ZeroX, 0xAC Absolute, 0xBC AbsoluteX;
            store(x): 0x86 Zero, 0x96 ZeroY, 0x8E Absolute;
            store(y): 0x84 Zero, 0x94 ZeroX, 0x8C Absolute;
            load(Cpu::cpx): 0xE0 Immediate, 0xE4 Zero, 0xEC Absolute;
            load(Cpu::cpy): 0xC0 Immediate, 0xC4 Zero, 0xCC Absolute;
            load(Cpu::bit): 0x24 Zero, 0x2C Absolute;
            modify(Cpu::asl): 0x06 Zero, 0x16 ZeroX, 0x0E Absolute, 0x1E AbsoluteX;
            modify(Cpu::rol): 0x26 Zero, 0x36 ZeroX, 0x2E Absolute, 0x3E AbsoluteX;
            modify(Cpu::lsr): 0x46 Zero, 0x56 ZeroX, 0x4E Absolute, 0x5E AbsoluteX;
            modify(Cpu::ror): 0x66 Zero, 0x76 ZeroX, 0x6E Absolute, 0x7E AbsoluteX;
            modify(Cpu::dec): 0xC6 Zero, 0xD6 ZeroX, 0xCE Absolute, 0xDE AbsoluteX;
            modify(Cpu::inc): 0xE6 Zero, 0xF6 ZeroX, 0xEE Absolute, 0xFE AbsoluteX;

            // Unofficial.
            modify(Cpu::slo): 0x07 Zero, 0x17 ZeroX, 0x0F Absolute, 0x1F AbsoluteX, 0x1B AbsoluteY, 0x03 IndirectX, 0x13 IndirectY;
            modify(Cpu::rla): 0x27 Zero, 0x37 ZeroX, 0x2F Absolute, 0x3F AbsoluteX, 0x3B AbsoluteY, 0x23 IndirectX, 0x33 IndirectY;
            modify(Cpu::sre): 0x47 Zero, 0x57 ZeroX, 0x4F Absolute, 0x5F AbsoluteX, 0x5B AbsoluteY, 0x43 IndirectX, 0x53 IndirectY;
            modify(Cpu::rra): 0x67 Zero, 0x77 ZeroX, 0x6F Absolute, 0x7F AbsoluteX, 0x7B AbsoluteY, 0x63 IndirectX, 0x73 IndirectY;
            modify(Cpu::dcp): 0xC7 Zero, 0xD7 ZeroX, 0xCF Absolute, 0xDF AbsoluteX, 0xDB AbsoluteY, 0xC3 IndirectX, 0xD3 IndirectY;
            modify(Cpu::isc): 0xE7 Zero, 0xF7 ZeroX, 0xEF Absolute, 0xFF AbsoluteX, 0xFB AbsoluteY, 0xE3 IndirectX, 0xF3 IndirectY;
            load(Cpu::lax): 0xAB Immediate, 0xA7 Zero, 0xB7 ZeroY, 0xAF Absolute, 0xBF AbsoluteY, 0xA3 IndirectX, 0xB3 IndirectY;
            store(a & x): 0x87 Zero, 0x97 ZeroY, 0x8F Absolute, 0x83 IndirectX;
            store_unstably(a & x): 0x9F AbsoluteY, 0x93 IndirectY;
            store_unstably(x): 0x9E AbsoluteY;
            store_unstably(y): 0x9C AbsoluteX;
            load(Cpu::anc): 0x0B Immediate, 0x2B Immediate;
            load(Cpu::alr): 0x4B Immediate;
            load(Cpu::arr): 0x6B Immediate;
            load(Cpu::xaa): 0x8B Immediate;
            load(Cpu::axs): 0xCB Immediate;
            load(Cpu::sbc): 0xEB Immediate;
            load(Cpu::las): 0xBB AbsoluteY;
            load(Cpu::nop): 0x80 Immediate, 0x82 Immediate, 0x89 Immediate, 0xC2 Immediate, 0xE2 Immediate;
            load(Cpu::nop): 0x04 Zero, 0x44 Zero, 0x64 Zero, 0x0C Absolute;
            load(Cpu::nop): 0x14 ZeroX, 0x34 ZeroX, 0x54 ZeroX, 0x74 ZeroX, 0xD4 ZeroX, 0xF4 ZeroX;
            load(Cpu::nop): 0x1C AbsoluteX, 0x3C AbsoluteX, 0x5C AbsoluteX, 0x7C AbsoluteX, 0xDC AbsoluteX, 0xFC AbsoluteX;
        } else {
            0x0A => self.implied(|cpu| cpu.a = cpu.asl(a)),
            0x2A => self.implied(|cpu| cpu.a = cpu.rol(a)),
            0x4A => self.implied(|cpu| cpu.a = cpu.lsr(a)),
            0x6A => self.implied(|cpu| cpu.a = cpu.ror(a)),
            0xE8 => self.implied(|cpu| cpu.x = cpu.inc(x)),
            0xC8 => self.implied(|cpu| cpu.y = cpu.inc(y)),
            0xCA => self.implied(|cpu| cpu.x = cpu.dec(x)),
            0x88 => self.implied(|cpu| cpu.y = cpu.dec(y)),

            0xAA => self.implied(|cpu| cpu.ldx(a)),
            0xA8 => self.implied(|cpu| cpu.ldy(a)),
            0x8A => self.implied(|cpu| cpu.lda(x)),
            0x98 => self.implied(|cpu| cpu.lda(y)),
            0xBA => self.implied(|cpu| cpu.ldx(cpu.stack_pointer)),
            0x9A => self.implied(|cpu| cpu.stack_pointer = x),

            0x18 => self.implied(|cpu| cpu.flags.carry = false),
            0x38 => self.implied(|cpu| cpu.flags.carry = true),
            0xB8 => self.implied(|cpu| cpu.flags.overflow = false),
            0xD8 => self.implied(|cpu| cpu.flags.decimal = false),
            0xF8 => self.implied(|cpu| cpu.flags.decimal = true),
            0x58 => self.set_interrupt_disable(false),
            0x78 => self.set_interrupt_disable(true),

            0x10 => self.branch(!flags.negative),
            0x30 => self.branch(flags.negative),
            0x50 => self.branch(!flags.overflow),
            0x70 => self.branch(flags.overflow),
            0x90 => self.branch(!flags.carry),
            0xB0 => self.branch(flags.carry),
            0xD0 => self.branch(!flags.zero),
            0xF0 => self.branch(flags.zero),

            0x4C => self.jump(),
            0x6C => self.jump_indirectly(),
            0x20 => self.call(),
            0x60 => self.return_from_call(),
            0x40 => self.return_from_interrupt(),
            0x00 => self.brk(),

            0x48 => self.push_register(a),
            0x08 => self.push_register(flags.to_byte(true)),
            0x68 => self.pull_a(),
            0x28 => self.pull_flags(),

            0xEA | 0x1A | 0x3A | 0x5A | 0x7A | 0xDA | 0xFA => self.idle(),
            0x9B => {
                self.cpu.stack_pointer = a & x;
                self.store_unstably(Mode::AbsoluteY, a & x);
            }
            0x02 | 0x12 | 0x22 | 0x32 | 0x42 | 0x52 | 0x62 | 0x72 | 0x92 | 0xB2 | 0xD2 | 0xF2 => self.jam(),
        });
    }
}
