//! The opcodes of the 6502, and the cycles that they take.

use Access::{Bare, Jump, Modify, Read, Write};

use crate::settings::Cpu;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mnemonic {
    row: u8,
    is_official: bool,
}

/// What an instruction does with its operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Access {
    /// It has none.
    Bare,
    Read,
    Write,
    Modify,
    Jump,
}

/// An addressing mode, in the order of the table's columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    Implied,
    Accumulator,
    Immediate,
    ZeroPage,
    ZeroPageX,
    ZeroPageY,
    Absolute,
    AbsoluteX,
    AbsoluteY,
    Indirect,
    IndirectX,
    IndirectY,
    Relative,
}

impl Mode {
    pub(crate) fn on_zero_page(self) -> Option<Self> {
        match self {
            Self::Absolute => Some(Self::ZeroPage),
            Self::AbsoluteX => Some(Self::ZeroPageX),
            Self::AbsoluteY => Some(Self::ZeroPageY),
            _ => None,
        }
    }
}

impl Mnemonic {
    pub(crate) fn find(text: &[u8]) -> Option<Self> {
        let text = <[u8; 3]>::try_from(text)
            .ok()?
            .map(|letter| letter.to_ascii_lowercase());
        let row = OPCODES
            .binary_search_by_key(&text, |(name, ..)| **name)
            .ok()?;
        Some(Self {
            row: row as u8,
            is_official: !UNOFFICIAL.contains(&&text),
        })
    }

    pub(crate) fn official_names<'a>() -> impl Iterator<Item = &'a str> {
        let names = OPCODES
            .iter()
            .map(|row| row.0)
            .filter(|name| !UNOFFICIAL.contains(name));
        names.filter_map(|name| str::from_utf8(name).ok())
    }

    pub(crate) fn is(self, name: &[u8; 3]) -> bool {
        OPCODES[usize::from(self.row)].0 == name
    }

    pub(crate) fn is_on(self, cpu: Cpu) -> bool {
        self.is_official || cpu == Cpu::Unofficial
    }

    pub(crate) fn access(self) -> Access {
        OPCODES[usize::from(self.row)].1
    }

    pub(crate) fn has(self, mode: Mode) -> bool {
        self.opcode(mode, Cpu::Unofficial).is_some()
    }

    pub(crate) fn opcode(self, mode: Mode, cpu: Cpu) -> Option<u8> {
        self.column(mode as usize, cpu)
    }

    /// How each operand that it takes is written, for an error message.
    pub(crate) fn operand_forms(self, cpu: Cpu) -> Vec<&'static str> {
        let columns = (0..FORMS.len()).filter(|&column| self.column(column, cpu).is_some());
        columns.map(|column| FORMS[column]).collect()
    }

    /// Without a taken branch or a crossed page. `jam` never ends.
    pub(crate) fn cycles(self, mode: Mode) -> Option<u8> {
        let [read, write, modify] = match (OPCODES[usize::from(self.row)].0, mode) {
            (b"jam", _) => return None,
            (b"pha" | b"php", _) | (b"jmp", Mode::Absolute) => [3; 3],
            (b"pla" | b"plp", _) => [4; 3],
            (b"jsr" | b"rti" | b"rts", _) => [6; 3],
            (b"brk", _) => [7; 3],
            (_, Mode::Implied | Mode::Accumulator | Mode::Immediate | Mode::Relative) => [2; 3],
            (_, Mode::ZeroPage) => [3, 3, 5],
            (_, Mode::ZeroPageX | Mode::ZeroPageY | Mode::Absolute) => [4, 4, 6],
            (_, Mode::AbsoluteX | Mode::AbsoluteY) => [4, 5, 7],
            (_, Mode::Indirect) => [5; 3],
            (_, Mode::IndirectX) => [6, 6, 8],
            (_, Mode::IndirectY) => [5, 6, 8],
        };
        Some(match self.access() {
            Bare | Read | Jump => read,
            Write => write,
            Modify => modify,
        })
    }

    fn column(self, column: usize, cpu: Cpu) -> Option<u8> {
        if column != Mode::Implied as usize && cpu == Cpu::Official && self.is(b"nop") {
            return None;
        }
        OPCODES[usize::from(self.row)].2[column].try_into().ok()
    }
}

const FORMS: [&str; 13] = [
    "no operand",
    "`a`",
    "`#value`",
    "`zp`",
    "`zp,x`",
    "`zp,y`",
    "`abs`",
    "`abs,x`",
    "`abs,y`",
    "`(abs)`",
    "`(zp,x)`",
    "`(zp),y`",
    "a label",
];

/// With these, the modes of `nop` that take an operand are unofficial too.
const UNOFFICIAL: [&[u8; 3]; 19] = [
    b"alr", b"anc", b"ane", b"arr", b"axs", b"dcp", b"isc", b"jam", b"las", b"lax", b"rla", b"rra",
    b"sax", b"sha", b"shx", b"shy", b"slo", b"sre", b"tas",
];

/// Marks a mode that the instruction lacks.
const ____: u16 = 0x100;

#[rustfmt::skip]
static OPCODES: [(&[u8; 3], Access, [u16; 13]); 75] = [
    //                none  a     #     zp    zp,x  zp,y  abs   abs,x abs,y (abs) (,x)  (),y  branch
    (b"adc", Read,   [____, ____, 0x69, 0x65, 0x75, ____, 0x6D, 0x7D, 0x79, ____, 0x61, 0x71, ____]),
    (b"alr", Read,   [____, ____, 0x4B, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____]),
    (b"anc", Read,   [____, ____, 0x0B, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____]),
    (b"and", Read,   [____, ____, 0x29, 0x25, 0x35, ____, 0x2D, 0x3D, 0x39, ____, 0x21, 0x31, ____]),
    (b"ane", Read,   [____, ____, 0x8B, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____]),
    (b"arr", Read,   [____, ____, 0x6B, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____]),
    (b"asl", Modify, [____, 0x0A, ____, 0x06, 0x16, ____, 0x0E, 0x1E, ____, ____, ____, ____, ____]),
    (b"axs", Read,   [____, ____, 0xCB, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____]),
    (b"bcc", Jump,   [____, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____, 0x90]),
    (b"bcs", Jump,   [____, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____, 0xB0]),
    (b"beq", Jump,   [____, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____, 0xF0]),
    (b"bit", Read,   [____, ____, ____, 0x24, ____, ____, 0x2C, ____, ____, ____, ____, ____, ____]),
    (b"bmi", Jump,   [____, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____, 0x30]),
    (b"bne", Jump,   [____, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____, 0xD0]),
    (b"bpl", Jump,   [____, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____, 0x10]),
    (b"brk", Bare,   [0x00, ____, 0x00, 0x00, ____, ____, ____, ____, ____, ____, ____, ____, ____]),
    (b"bvc", Jump,   [____, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____, 0x50]),
    (b"bvs", Jump,   [____, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____, 0x70]),
    (b"clc", Bare,   [0x18, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____]),
    (b"cld", Bare,   [0xD8, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____]),
    (b"cli", Bare,   [0x58, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____]),
    (b"clv", Bare,   [0xB8, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____]),
    (b"cmp", Read,   [____, ____, 0xC9, 0xC5, 0xD5, ____, 0xCD, 0xDD, 0xD9, ____, 0xC1, 0xD1, ____]),
    (b"cpx", Read,   [____, ____, 0xE0, 0xE4, ____, ____, 0xEC, ____, ____, ____, ____, ____, ____]),
    (b"cpy", Read,   [____, ____, 0xC0, 0xC4, ____, ____, 0xCC, ____, ____, ____, ____, ____, ____]),
    (b"dcp", Modify, [____, ____, ____, 0xC7, 0xD7, ____, 0xCF, 0xDF, 0xDB, ____, 0xC3, 0xD3, ____]),
    (b"dec", Modify, [____, ____, ____, 0xC6, 0xD6, ____, 0xCE, 0xDE, ____, ____, ____, ____, ____]),
    (b"dex", Bare,   [0xCA, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____]),
    (b"dey", Bare,   [0x88, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____]),
    (b"eor", Read,   [____, ____, 0x49, 0x45, 0x55, ____, 0x4D, 0x5D, 0x59, ____, 0x41, 0x51, ____]),
    (b"inc", Modify, [____, ____, ____, 0xE6, 0xF6, ____, 0xEE, 0xFE, ____, ____, ____, ____, ____]),
    (b"inx", Bare,   [0xE8, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____]),
    (b"iny", Bare,   [0xC8, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____]),
    (b"isc", Modify, [____, ____, ____, 0xE7, 0xF7, ____, 0xEF, 0xFF, 0xFB, ____, 0xE3, 0xF3, ____]),
    (b"jam", Bare,   [0x02, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____]),
    (b"jmp", Jump,   [____, ____, ____, ____, ____, ____, 0x4C, ____, ____, 0x6C, ____, ____, ____]),
    (b"jsr", Jump,   [____, ____, ____, ____, ____, ____, 0x20, ____, ____, ____, ____, ____, ____]),
    (b"las", Read,   [____, ____, ____, ____, ____, ____, ____, ____, 0xBB, ____, ____, ____, ____]),
    (b"lax", Read,   [____, ____, 0xAB, 0xA7, ____, 0xB7, 0xAF, ____, 0xBF, ____, 0xA3, 0xB3, ____]),
    (b"lda", Read,   [____, ____, 0xA9, 0xA5, 0xB5, ____, 0xAD, 0xBD, 0xB9, ____, 0xA1, 0xB1, ____]),
    (b"ldx", Read,   [____, ____, 0xA2, 0xA6, ____, 0xB6, 0xAE, ____, 0xBE, ____, ____, ____, ____]),
    (b"ldy", Read,   [____, ____, 0xA0, 0xA4, 0xB4, ____, 0xAC, 0xBC, ____, ____, ____, ____, ____]),
    (b"lsr", Modify, [____, 0x4A, ____, 0x46, 0x56, ____, 0x4E, 0x5E, ____, ____, ____, ____, ____]),
    (b"nop", Read,   [0xEA, ____, 0x80, 0x04, 0x14, ____, 0x0C, 0x1C, ____, ____, ____, ____, ____]),
    (b"ora", Read,   [____, ____, 0x09, 0x05, 0x15, ____, 0x0D, 0x1D, 0x19, ____, 0x01, 0x11, ____]),
    (b"pha", Bare,   [0x48, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____]),
    (b"php", Bare,   [0x08, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____]),
    (b"pla", Bare,   [0x68, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____]),
    (b"plp", Bare,   [0x28, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____]),
    (b"rla", Modify, [____, ____, ____, 0x27, 0x37, ____, 0x2F, 0x3F, 0x3B, ____, 0x23, 0x33, ____]),
    (b"rol", Modify, [____, 0x2A, ____, 0x26, 0x36, ____, 0x2E, 0x3E, ____, ____, ____, ____, ____]),
    (b"ror", Modify, [____, 0x6A, ____, 0x66, 0x76, ____, 0x6E, 0x7E, ____, ____, ____, ____, ____]),
    (b"rra", Modify, [____, ____, ____, 0x67, 0x77, ____, 0x6F, 0x7F, 0x7B, ____, 0x63, 0x73, ____]),
    (b"rti", Bare,   [0x40, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____]),
    (b"rts", Bare,   [0x60, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____]),
    (b"sax", Write,  [____, ____, ____, 0x87, ____, 0x97, 0x8F, ____, ____, ____, 0x83, ____, ____]),
    (b"sbc", Read,   [____, ____, 0xE9, 0xE5, 0xF5, ____, 0xED, 0xFD, 0xF9, ____, 0xE1, 0xF1, ____]),
    (b"sec", Bare,   [0x38, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____]),
    (b"sed", Bare,   [0xF8, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____]),
    (b"sei", Bare,   [0x78, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____]),
    (b"sha", Write,  [____, ____, ____, ____, ____, ____, ____, ____, 0x9F, ____, ____, 0x93, ____]),
    (b"shx", Write,  [____, ____, ____, ____, ____, ____, ____, ____, 0x9E, ____, ____, ____, ____]),
    (b"shy", Write,  [____, ____, ____, ____, ____, ____, ____, 0x9C, ____, ____, ____, ____, ____]),
    (b"slo", Modify, [____, ____, ____, 0x07, 0x17, ____, 0x0F, 0x1F, 0x1B, ____, 0x03, 0x13, ____]),
    (b"sre", Modify, [____, ____, ____, 0x47, 0x57, ____, 0x4F, 0x5F, 0x5B, ____, 0x43, 0x53, ____]),
    (b"sta", Write,  [____, ____, ____, 0x85, 0x95, ____, 0x8D, 0x9D, 0x99, ____, 0x81, 0x91, ____]),
    (b"stx", Write,  [____, ____, ____, 0x86, ____, 0x96, 0x8E, ____, ____, ____, ____, ____, ____]),
    (b"sty", Write,  [____, ____, ____, 0x84, 0x94, ____, 0x8C, ____, ____, ____, ____, ____, ____]),
    (b"tas", Write,  [____, ____, ____, ____, ____, ____, ____, ____, 0x9B, ____, ____, ____, ____]),
    (b"tax", Bare,   [0xAA, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____]),
    (b"tay", Bare,   [0xA8, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____]),
    (b"tsx", Bare,   [0xBA, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____]),
    (b"txa", Bare,   [0x8A, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____]),
    (b"txs", Bare,   [0x9A, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____]),
    (b"tya", Bare,   [0x98, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____, ____]),
];
