//! Seeded cartridges that use the hardware in ways that no game would think of.

use fastrand::Rng;
use framepump_nes::{MAPPERS, Mode, Operation, decode};

/// Every 4 KiB of PRG holds the same code, so any bank may be switched in.
const BANK: usize = 0x1000;
const ORIGIN: u16 = 0xF000;
const CODE_END: usize = 0xC00;
/// The NMI handler counts here.
const FRAMES: u8 = 0x00;

struct Program {
    random: Rng,
    bytes: Vec<u8>,
    /// One in this many writes takes any value at all, and the rest a usual one.
    tameness: u32,
    control: u8,
}

pub(crate) fn cartridge(seed: u64) -> Vec<u8> {
    let mut random = Rng::with_seed(seed);
    let mapper = if random.bool() {
        4
    } else {
        random.choice(MAPPERS).unwrap() as u8
    };
    let chr_banks = random.u8(..3);
    let mut file = b"NES\x1A".to_vec();
    file.extend([
        4,
        chr_banks,
        mapper << 4 | random.u8(..) & 0x09,
        mapper & 0xF0,
    ]);
    file.resize(16, 0);
    file.extend(Program::bank(random.fork()).repeat(16));
    // Sparse patterns make sprite 0 miss as well as hit.
    let sparseness = random.u8(1..6);
    file.extend(
        (0..usize::from(chr_banks) * 0x2000)
            .map(|_| (0..sparseness).fold(0xFF, |bits, _| bits & random.u8(..))),
    );
    file
}

impl Program {
    fn bank(mut random: Rng) -> Vec<u8> {
        let (tameness, control) = (random.u32(1..12), random.u8(..) & 0x3B | 0x80);
        let mut program = Self {
            random,
            bytes: Vec::new(),
            tameness,
            control,
        };
        program.start_up();
        let main = program.here();
        for _ in 0..program.random.u8(1..40) {
            program.piece(true);
        }
        program.absolute(0x4C, main);
        let nmi = program.handler(&[0xE6, FRAMES]);
        // It answers MMC3 and the APU.
        let irq = program.handler(&[0x8D, 0x00, 0xE0, 0x8D, 0x01, 0xE0, 0xAD, 0x15, 0x40]);

        let Self {
            mut random,
            mut bytes,
            ..
        } = program;
        assert!(bytes.len() <= CODE_END);
        bytes.resize_with(CODE_END, || 0xEA);
        // A page of sprites, some in a crowd and some out of sight, and then noise.
        let (crowd, shown, tile_bits) = (random.u8(..), random.u8(1..=64), random.u8(..2));
        for number in 0..64 {
            let y = match random.u8(..4) {
                _ if number >= shown => 0xFF,
                0 => crowd.wrapping_add(random.u8(..12)),
                _ => random.u8(..),
            };
            bytes.extend([y, random.u8(..) | tile_bits, random.u8(..), random.u8(..)]);
        }
        bytes.resize_with(BANK - 6, || random.u8(..));
        bytes.extend([nmi, ORIGIN, irq].map(u16::to_le_bytes).concat());
        bytes
    }

    fn start_up(&mut self) {
        // bit $2002, bpl
        self.bytes.extend([0x2C, 0x02, 0x20, 0x10, 0xFB].repeat(2));
        // lda sprites,x; sta $0200,x; inx; bne
        self.bytes
            .extend([0xBD, 0x00, 0xFC, 0x9D, 0x00, 0x02, 0xE8, 0xD0, 0xF7]);
        for (page, pages) in [(0x00, 2), (0x10, 2), (0x20, 8), (0x3F, 1)] {
            self.store(0x2006, page);
            self.store(0x2006, 0);
            // ldy #pages; lda noise,x; and noise+$100,y; sta $2007; inx; bne; dey; bne
            self.bytes.extend([
                0xA0, pages, 0xBD, 0x00, 0xFD, 0x39, 0x00, 0xFE, 0x8D, 0x07, 0x20,
            ]);
            self.bytes.extend([0xE8, 0xD0, 0xF4, 0x88, 0xD0, 0xF1]);
        }
        let frame_counter = self.usually(0x40);
        for (address, value) in [
            (0x4014, 2),
            (0x4017, frame_counter),
            (0x4015, 0x0F),
            (0x2000, self.control),
            (0x2001, 0x1E),
        ] {
            self.store(address, value);
        }
    }

    fn handler(&mut self, opening: &[u8]) -> u16 {
        let start = self.here();
        self.bytes.push(0x48);
        self.bytes.extend(opening);
        for _ in 0..self.random.u8(..10) {
            self.piece(false);
        }
        // pla, rti
        self.bytes.extend([0x68, 0x40]);
        start
    }

    fn piece(&mut self, may_wait: bool) {
        let any = self.random.u8(..);
        match self.random.u8(..if may_wait { 25 } else { 19 }) {
            0 => self.store_usually(0x2000, self.control),
            1 => self.store_usually(0x2001, [0x1E, 0x18, 0x1E, 0x00][usize::from(any % 4)]),
            2 => self.store_usually(0x2003, 0),
            3 => self.store_usually(0x4014, 2),
            4 => self.store_in(0x2004..=0x2007),
            5 => {
                let register = self.random.u16(0x2005..=0x2006);
                (0..2).for_each(|_| self.store_in(register..=register));
            }
            6 => self.absolute(0xAD, 0x2000 + u16::from(any % 8)),
            7 => self.absolute(0xAD, 0x2002),
            8 => (0..4).for_each(|_| self.store_in(0x4000..=0x400F)),
            9 => {
                self.store_in(0x4010..=0x4013);
                self.store_usually(0x4015, 0x1F);
            }
            10 => self.store_in(0x4015..=0x4017),
            11 => self.absolute(0xAD, 0x4015 + u16::from(any % 3)),
            12 => self.store_in(0x5000..=0xFFFF),
            13 => {
                let count = self.random.u8(..) >> (any % 8);
                for register in [0xC000, 0xC001, 0xE001] {
                    self.store(register, count);
                }
                self.bytes.extend(may_wait.then_some(0x58));
            }
            14 => self.bytes.push([0x58, 0x78][usize::from(any % 2)]),
            // inc a sprite's byte, often sprite 0's
            15 => self.absolute(0xEE, 0x0200 + u16::from(any >> (any % 2 * 6))),
            16 | 17 => self.any_instruction(),
            // ldx #, dex, bne
            18 => self.bytes.extend([0xA2, any / 4 + 1, 0xCA, 0xD0, 0xFD]),
            // ldy #, dex, bne, dey, bne
            19 | 20 => self
                .bytes
                .extend([0xA0, any % 8 + 1, 0xCA, 0xD0, 0xFD, 0x88, 0xD0, 0xFA]),
            21 => {
                self.store(0x2000, self.control);
                // lda frames; cmp frames; beq
                self.bytes.extend([0xA5, FRAMES, 0xC5, FRAMES, 0xF0, 0xFC]);
            }
            // lda $2002; and #; beq or bne. A flag that never comes is given up at the next NMI.
            _ => {
                self.store(0x2000, self.control);
                let branch = [0xF0, 0xF0, 0xD0][usize::from(any % 3)];
                self.bytes.extend([0xA6, FRAMES, 0xE4, FRAMES, 0xD0, 0x07]);
                self.bytes
                    .extend([0xAD, 0x02, 0x20, 0x29, 0x20 << (any / 3 % 3), branch, 0xF5]);
            }
        }
    }

    /// One that leaves the flow and the stack alone, aimed at any kind of address.
    fn any_instruction(&mut self) {
        use Operation::*;
        let opcode = self.random.u8(..);
        let (operation, mode) = decode(opcode);
        let is_wild = matches!(
            operation,
            JAM | JMP | JSR | RTS | RTI | BRK | PHA | PHP | PLA | PLP | TXS | TAS | LAS
        );
        if !is_wild && mode != Mode::Relative {
            let page = self
                .random
                .choice([0x03, 0x1F, 0x20, 0x3F, 0x40, 0x5F, 0x60, 0x7F, 0xC0])
                .unwrap();
            self.bytes
                .extend(&[opcode, self.random.u8(1..), page][..mode.size()]);
        }
    }

    fn usually(&mut self, value: u8) -> u8 {
        if self.random.u32(..self.tameness) == 0 {
            self.random.u8(..)
        } else {
            value
        }
    }

    fn store_usually(&mut self, address: u16, value: u8) {
        let value = self.usually(value);
        self.store(address, value);
    }

    fn store_in(&mut self, addresses: std::ops::RangeInclusive<u16>) {
        let (address, value) = (self.random.u16(addresses), self.random.u8(..));
        self.store(address, value);
    }

    fn store(&mut self, address: u16, value: u8) {
        self.bytes.extend([0xA9, value]);
        self.absolute(0x8D, address);
    }

    fn absolute(&mut self, opcode: u8, address: u16) {
        self.bytes.push(opcode);
        self.bytes.extend(address.to_le_bytes());
    }

    fn here(&self) -> u16 {
        ORIGIN + self.bytes.len() as u16
    }
}
