//! What each of the 256 opcodes is. <https://www.nesdev.org/wiki/CPU_unofficial_opcodes>

use super::{
    Bus, Cpu, Execution, Mode, Outcome,
    addressing::method_of,
    flags::{DECIMAL, OVERFLOW},
};

/// An instruction's mnemonic, as ca65 spells it. `JAM` halts the CPU.
#[allow(missing_docs)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub enum Operation {
    ADC, AND, ASL, BCC, BCS, BEQ, BIT, BMI, BNE, BPL, BRK, BVC, BVS, CLC, CLD, CLI, CLV, CMP, CPX,
    CPY, DEC, DEX, DEY, EOR, INC, INX, INY, JMP, JSR, LDA, LDX, LDY, LSR, NOP, ORA, PHA, PHP, PLA,
    PLP, ROL, ROR, RTI, RTS, SBC, SEC, SED, SEI, STA, STX, STY, TAX, TAY, TSX, TXA, TXS, TYA,
    // Unofficial.
    ALR, ANC, ANE, ARR, AXS, DCP, ISC, JAM, LAS, LAX, RLA, RRA, SAX, SHA, SHX, SHY, SLO, SRE, TAS,
}

macro_rules! access {
    ($self:ident, load, Immediate, $what:expr) => {
        $self.load_immediate($what)
    };
    ($self:ident, $access:ident, $mode:ident, $what:expr) => {
        $self.$access(method_of!($mode), $what)
    };
}

/// Makes both [`decode`] and `execute` from one table, and the compiler checks that every opcode
/// stands in it exactly once. A row of the first part is a mnemonic, a kind of access with its
/// operation or value, and the opcodes with their modes.
macro_rules! opcodes {
    (
        |$self:ident, $($register:ident),+|
        { $($name:ident $access:ident($what:expr): $($code:literal $mode:ident),+;)+ }
        { $($other_name:ident $other_mode:ident $($other_code:literal)|+ => $body:expr,)+ }
    ) => {
        /// What an opcode does, and to what.
        #[inline]
        pub fn decode(opcode: u8) -> (Operation, Mode) {
            match opcode {
                $($($code => (Operation::$name, Mode::$mode),)+)+
                $($($other_code)|+ => (Operation::$other_name, Mode::$other_mode),)+
            }
        }

        impl<B: Bus> Execution<'_, B> {
            #[inline(always)]
            pub(super) fn execute(&mut $self, opcode: u8) -> Outcome<B> {
                let Cpu { $($register,)+ .. } = *$self.cpu;
                match opcode {
                    $($($code => access!($self, $access, $mode, $what),)+)+
                    $($($other_code)|+ => $body,)+
                }
            }
        }
    };
}

opcodes! {
    |self, a, x, y|
    {
        ORA load(Cpu::ora): 0x09 Immediate, 0x05 Zero, 0x15 ZeroX, 0x0D Absolute, 0x1D AbsoluteX, 0x19 AbsoluteY, 0x01 IndirectX, 0x11 IndirectY;
        AND load(Cpu::and): 0x29 Immediate, 0x25 Zero, 0x35 ZeroX, 0x2D Absolute, 0x3D AbsoluteX, 0x39 AbsoluteY, 0x21 IndirectX, 0x31 IndirectY;
        EOR load(Cpu::eor): 0x49 Immediate, 0x45 Zero, 0x55 ZeroX, 0x4D Absolute, 0x5D AbsoluteX, 0x59 AbsoluteY, 0x41 IndirectX, 0x51 IndirectY;
        ADC load(Cpu::adc): 0x69 Immediate, 0x65 Zero, 0x75 ZeroX, 0x6D Absolute, 0x7D AbsoluteX, 0x79 AbsoluteY, 0x61 IndirectX, 0x71 IndirectY;
        STA store(a): 0x85 Zero, 0x95 ZeroX, 0x8D Absolute, 0x9D AbsoluteX, 0x99 AbsoluteY, 0x81 IndirectX, 0x91 IndirectY;
        LDA load(Cpu::lda): 0xA9 Immediate, 0xA5 Zero, 0xB5 ZeroX, 0xAD Absolute, 0xBD AbsoluteX, 0xB9 AbsoluteY, 0xA1 IndirectX, 0xB1 IndirectY;
        CMP load(Cpu::cmp): 0xC9 Immediate, 0xC5 Zero, 0xD5 ZeroX, 0xCD Absolute, 0xDD AbsoluteX, 0xD9 AbsoluteY, 0xC1 IndirectX, 0xD1 IndirectY;
        SBC load(Cpu::sbc): 0xE9 Immediate, 0xE5 Zero, 0xF5 ZeroX, 0xED Absolute, 0xFD AbsoluteX, 0xF9 AbsoluteY, 0xE1 IndirectX, 0xF1 IndirectY;
        LDX load(Cpu::ldx): 0xA2 Immediate, 0xA6 Zero, 0xB6 ZeroY, 0xAE Absolute, 0xBE AbsoluteY;
        LDY load(Cpu::ldy): 0xA0 Immediate, 0xA4 Zero, 0xB4 ZeroX, 0xAC Absolute, 0xBC AbsoluteX;
        STX store(x): 0x86 Zero, 0x96 ZeroY, 0x8E Absolute;
        STY store(y): 0x84 Zero, 0x94 ZeroX, 0x8C Absolute;
        CPX load(Cpu::cpx): 0xE0 Immediate, 0xE4 Zero, 0xEC Absolute;
        CPY load(Cpu::cpy): 0xC0 Immediate, 0xC4 Zero, 0xCC Absolute;
        BIT load(Cpu::bit): 0x24 Zero, 0x2C Absolute;
        ASL modify(Cpu::asl): 0x06 Zero, 0x16 ZeroX, 0x0E Absolute, 0x1E AbsoluteX;
        ROL modify(Cpu::rol): 0x26 Zero, 0x36 ZeroX, 0x2E Absolute, 0x3E AbsoluteX;
        LSR modify(Cpu::lsr): 0x46 Zero, 0x56 ZeroX, 0x4E Absolute, 0x5E AbsoluteX;
        ROR modify(Cpu::ror): 0x66 Zero, 0x76 ZeroX, 0x6E Absolute, 0x7E AbsoluteX;
        DEC modify(Cpu::dec): 0xC6 Zero, 0xD6 ZeroX, 0xCE Absolute, 0xDE AbsoluteX;
        INC modify(Cpu::inc): 0xE6 Zero, 0xF6 ZeroX, 0xEE Absolute, 0xFE AbsoluteX;

        // Unofficial.
        SLO modify(Cpu::slo): 0x07 Zero, 0x17 ZeroX, 0x0F Absolute, 0x1F AbsoluteX, 0x1B AbsoluteY, 0x03 IndirectX, 0x13 IndirectY;
        RLA modify(Cpu::rla): 0x27 Zero, 0x37 ZeroX, 0x2F Absolute, 0x3F AbsoluteX, 0x3B AbsoluteY, 0x23 IndirectX, 0x33 IndirectY;
        SRE modify(Cpu::sre): 0x47 Zero, 0x57 ZeroX, 0x4F Absolute, 0x5F AbsoluteX, 0x5B AbsoluteY, 0x43 IndirectX, 0x53 IndirectY;
        RRA modify(Cpu::rra): 0x67 Zero, 0x77 ZeroX, 0x6F Absolute, 0x7F AbsoluteX, 0x7B AbsoluteY, 0x63 IndirectX, 0x73 IndirectY;
        DCP modify(Cpu::dcp): 0xC7 Zero, 0xD7 ZeroX, 0xCF Absolute, 0xDF AbsoluteX, 0xDB AbsoluteY, 0xC3 IndirectX, 0xD3 IndirectY;
        ISC modify(Cpu::isc): 0xE7 Zero, 0xF7 ZeroX, 0xEF Absolute, 0xFF AbsoluteX, 0xFB AbsoluteY, 0xE3 IndirectX, 0xF3 IndirectY;
        LAX load(Cpu::lax): 0xA7 Zero, 0xB7 ZeroY, 0xAF Absolute, 0xBF AbsoluteY, 0xA3 IndirectX, 0xB3 IndirectY;
        SAX store(a & x): 0x87 Zero, 0x97 ZeroY, 0x8F Absolute, 0x83 IndirectX;
        ANC load(Cpu::anc): 0x0B Immediate, 0x2B Immediate;
        ALR load(Cpu::alr): 0x4B Immediate;
        ARR load(Cpu::arr): 0x6B Immediate;
        AXS load(Cpu::axs): 0xCB Immediate;
        SBC load(Cpu::sbc): 0xEB Immediate;
        NOP load(Cpu::nop): 0x80 Immediate, 0x82 Immediate, 0x89 Immediate, 0xC2 Immediate, 0xE2 Immediate;
        NOP load(Cpu::nop): 0x04 Zero, 0x44 Zero, 0x64 Zero, 0x0C Absolute;
        NOP load(Cpu::nop): 0x14 ZeroX, 0x34 ZeroX, 0x54 ZeroX, 0x74 ZeroX, 0xD4 ZeroX, 0xF4 ZeroX;
        NOP load(Cpu::nop): 0x1C AbsoluteX, 0x3C AbsoluteX, 0x5C AbsoluteX, 0x7C AbsoluteX, 0xDC AbsoluteX, 0xFC AbsoluteX;
    }
    {
        ASL Accumulator 0x0A => self.implied(|cpu| cpu.a = cpu.asl(a)),
        ROL Accumulator 0x2A => self.implied(|cpu| cpu.a = cpu.rol(a)),
        LSR Accumulator 0x4A => self.implied(|cpu| cpu.a = cpu.lsr(a)),
        ROR Accumulator 0x6A => self.implied(|cpu| cpu.a = cpu.ror(a)),
        INX Implied 0xE8 => self.implied(|cpu| cpu.x = cpu.inc(x)),
        INY Implied 0xC8 => self.implied(|cpu| cpu.y = cpu.inc(y)),
        DEX Implied 0xCA => self.implied(|cpu| cpu.x = cpu.dec(x)),
        DEY Implied 0x88 => self.implied(|cpu| cpu.y = cpu.dec(y)),

        TAX Implied 0xAA => self.implied(|cpu| cpu.ldx(a)),
        TAY Implied 0xA8 => self.implied(|cpu| cpu.ldy(a)),
        TXA Implied 0x8A => self.implied(|cpu| cpu.lda(x)),
        TYA Implied 0x98 => self.implied(|cpu| cpu.lda(y)),
        TSX Implied 0xBA => self.implied(|cpu| cpu.ldx(cpu.stack_pointer)),
        TXS Implied 0x9A => self.implied(|cpu| cpu.stack_pointer = x),

        CLC Implied 0x18 => self.implied(|cpu| cpu.flags.carry = false),
        SEC Implied 0x38 => self.implied(|cpu| cpu.flags.carry = true),
        CLV Implied 0xB8 => self.implied(|cpu| cpu.flags.copy(OVERFLOW, 0)),
        CLD Implied 0xD8 => self.implied(|cpu| cpu.flags.copy(DECIMAL, 0)),
        SED Implied 0xF8 => self.implied(|cpu| cpu.flags.copy(DECIMAL, DECIMAL)),
        CLI Implied 0x58 => self.mask_irq(false),
        SEI Implied 0x78 => self.mask_irq(true),

        BPL Relative 0x10 => self.branch(!self.cpu.flags.is_negative()),
        BMI Relative 0x30 => self.branch(self.cpu.flags.is_negative()),
        BVC Relative 0x50 => self.branch(!self.cpu.flags.has_overflowed()),
        BVS Relative 0x70 => self.branch(self.cpu.flags.has_overflowed()),
        BCC Relative 0x90 => self.branch(!self.cpu.flags.carry),
        BCS Relative 0xB0 => self.branch(self.cpu.flags.carry),
        BNE Relative 0xD0 => self.branch(!self.cpu.flags.is_zero()),
        BEQ Relative 0xF0 => self.branch(self.cpu.flags.is_zero()),

        JMP Absolute 0x4C => self.jump(),
        JMP Indirect 0x6C => self.jump_indirectly(),
        JSR Absolute 0x20 => self.call(),
        RTS Implied 0x60 => self.return_from_call(),
        RTI Implied 0x40 => self.return_from_interrupt(),
        BRK Implied 0x00 => self.brk(),

        PHA Implied 0x48 => self.push_register(a),
        PHP Implied 0x08 => self.push_register(self.cpu.flags.as_byte(true)),
        PLA Implied 0x68 => self.pull_a(),
        PLP Implied 0x28 => self.pull_flags(),

        NOP Implied 0xEA | 0x1A | 0x3A | 0x5A | 0x7A | 0xDA | 0xFA => self.idle(),
        ANE Immediate 0x8B => self.unstable()?.load_immediate(Cpu::ane),
        LAX Immediate 0xAB => self.unstable()?.load_immediate(Cpu::lax),
        LAS AbsoluteY 0xBB => self.unstable()?.load(Self::absolute_y, Cpu::las),
        SHA AbsoluteY 0x9F => self.unstable()?.store_masked(Self::absolute_y, y, a & x),
        SHA IndirectY 0x93 => self.unstable()?.store_masked(Self::indirect_y, y, a & x),
        SHX AbsoluteY 0x9E => self.unstable()?.store_masked(Self::absolute_y, y, x),
        SHY AbsoluteX 0x9C => self.unstable()?.store_masked(Self::absolute_x, x, y),
        TAS AbsoluteY 0x9B => {
            self.cpu.stack_pointer = a & x;
            self.unstable()?.store_masked(Self::absolute_y, y, a & x)
        },
        JAM Implied 0x02 | 0x12 | 0x22 | 0x32 | 0x42 | 0x52 | 0x62 | 0x72 | 0x92 | 0xB2 | 0xD2 | 0xF2 => self.jam(),
    }
}
