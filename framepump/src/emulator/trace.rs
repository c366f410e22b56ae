//! Reports each instruction that the whole console runs.

pub(crate) use tetanes_core::cpu::instr::{AddrMode as Mode, Instr as Operation};
use tetanes_core::{cpu::Cpu, debug::FrameKind};

use super::{Emulator, Jam};
use crate::{
    Address, Cycles, memory::RAM_MIRRORS_END, movie::Input, registers::unmirrored, units::Site,
};

const INTERRUPT_CYCLES: u32 = 7;

/// An instruction that has run.
pub(crate) struct Step {
    pub(crate) site: Site,
    pub(crate) opcode: u8,
    pub(crate) operation: Operation,
    pub(crate) mode: Mode,
    /// The bytes after the opcode.
    pub(crate) operand: u16,
    /// The byte that the operand names, with RAM's and the PPU's mirrors folded.
    pub(crate) target: Option<Address>,
    /// That byte before, or the immediate operand. For a hardware register it is 0.
    pub(crate) value: u8,
    pub(crate) before: CpuState,
    /// Without the effects of `interrupt`.
    pub(crate) after: CpuState,
    /// With those of a DMA that the instruction before began, and without an interrupt's.
    pub(crate) cycles: Cycles,
    /// An interrupt that was taken straight after.
    pub(crate) interrupt: Option<Interrupt>,
    /// The PPU as the instruction found it, and as it left it.
    pub(crate) beam: [Beam; 2],
}

#[derive(Clone, Copy)]
pub(crate) struct CpuState {
    pub(crate) a: u8,
    pub(crate) x: u8,
    pub(crate) y: u8,
    pub(crate) stack_pointer: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Register {
    A,
    X,
    Y,
}

#[derive(Clone, Copy)]
pub(crate) struct Interrupt {
    pub(crate) is_nmi: bool,
    pub(crate) handler: Site,
}

/// Where the PPU is in its frame, and what it has been told to do.
#[derive(Clone, Copy)]
pub(crate) struct Beam {
    pub(crate) line: u16,
    /// Whether it is in the picture or on the line before, where it fetches if it is rendering.
    pub(crate) is_on_drawn_line: bool,
    pub(crate) is_in_vblank: bool,
    pub(crate) is_rendering: bool,
    pub(crate) shows_sprites: bool,
    pub(crate) sprite_height: u16,
    pub(crate) is_warming_up: bool,
    pub(crate) vram_address: u16,
}

impl Interrupt {
    pub(crate) const CYCLES: Cycles = Cycles(INTERRUPT_CYCLES as u64);
    pub(crate) const PUSHES: u8 = 3;
}

impl Register {
    pub(crate) const ALL: [Self; 3] = [Self::A, Self::X, Self::Y];
}

impl CpuState {
    pub(crate) fn get(self, register: Register) -> u8 {
        [self.a, self.x, self.y][register as usize]
    }
}

impl Step {
    pub(crate) fn begins_vblank(&self) -> bool {
        !self.beam[0].is_in_vblank && self.beam[1].is_in_vblank
    }

    /// The register that its address depends on.
    pub(crate) fn index(&self) -> Option<Register> {
        use Mode::*;
        match self.mode {
            ZPX | ABX | ABXW | IDX => Some(Register::X),
            ZPY | ABY | ABYW | IDY | IDYW => Some(Register::Y),
            _ => None,
        }
    }

    /// From which register to which, if it only copies one.
    pub(crate) fn transfer(&self) -> Option<[Register; 2]> {
        use {Operation::*, Register::*};
        match self.operation {
            TAX => Some([A, X]),
            TAY => Some([A, Y]),
            TXA => Some([X, A]),
            TYA => Some([Y, A]),
            _ => None,
        }
    }

    /// Whether its result depends on a register. Transfers and pushes are not counted.
    pub(crate) fn uses(&self, register: Register) -> bool {
        use {Operation::*, Register::*};
        let is_data = match self.operation {
            ASL | LSR | ROL | ROR => register == A && self.mode == Mode::ACC,
            STA | ADC | SBC | AND | ORA | EOR | CMP => register == A,
            SLO | RLA | SRE | RRA | DCP | ISB | ANC | ALR | ARR => register == A,
            STX | CPX | INX | DEX | TXS => register == X,
            STY | CPY | INY | DEY => register == Y,
            SAX | AXS => register != Y,
            // `bit` is left out: it mostly serves to test bits 7 and 6, which do not depend on A.
            _ => false,
        };
        is_data || self.index() == Some(register)
    }

    /// Whether it fills a register from memory.
    pub(crate) fn loads(&self, register: Register) -> bool {
        use {Operation::*, Register::*};
        matches!(
            (self.operation, register),
            (LDA | LAX, A) | (LDX | LAX | TSX, X) | (LDY, Y)
        )
    }

    /// The byte that it wrote to its operand, if it is a plain store.
    pub(crate) fn stored(&self) -> Option<u8> {
        match self.operation {
            Operation::STA => Some(self.before.a),
            Operation::STX => Some(self.before.x),
            Operation::STY => Some(self.before.y),
            Operation::SAX => Some(self.before.a & self.before.x),
            _ => None,
        }
    }

    /// The operand's address, if it wrote there.
    pub(crate) fn written(&self) -> Option<Address> {
        use Operation::*;
        let modifies = matches!(
            self.operation,
            ASL | LSR | ROL | ROR | INC | DEC | SLO | RLA | SRE | RRA | DCP | ISB
        );
        self.target.filter(|_| modifies || self.stored().is_some())
    }

    /// The operand's address, if it read from there.
    pub(crate) fn read(&self) -> Option<Address> {
        self.target.filter(|_| self.stored().is_none())
    }
}

pub(crate) fn instruction_size(opcode: u8) -> usize {
    // tetanes has `brk` skip a byte, as the CPU does, but an assembler writes only the one.
    match Cpu::INSTR_REF[usize::from(opcode)] {
        _ if opcode == Cpu::BRK => 1,
        instruction => 1 + usize::from(instruction.addr_mode.operand_len()),
    }
}

impl Emulator {
    /// Runs a frame, and tells `observe` of each instruction once it has run.
    pub(crate) fn run_frame_traced(
        &mut self,
        input: Input,
        observe: &mut dyn FnMut(&Step, &Self),
    ) -> Result<(), Jam> {
        self.run_frame_by(input, |emulator| {
            let step = emulator.step();
            observe(&step, emulator);
        })
    }

    /// Whether the DPCM channel is fetching a sample.
    pub(crate) fn is_playing_a_sample(&self) -> bool {
        self.bus().apu.dmc.bytes_remaining > 0
    }

    fn step(&mut self) -> Step {
        let (site, before, beam) = (self.next_site(), self.cpu_state(), self.beam());
        let opcode = self.peek(site.address);
        let instruction = Cpu::INSTR_REF[usize::from(opcode)];
        let (operation, mode) = (instruction.instr, instruction.addr_mode);
        let operand = self.bus().peek_word(site.address.0.wrapping_add(1));
        let target = self.target(mode, operand, before);
        let target = target.filter(|_| operation != Operation::JMP);
        let value = match target {
            Some(Address(RAM_MIRRORS_END..=0x401F)) => 0,
            Some(address) => self.peek(address),
            None => operand as u8,
        };

        let start = self.bus().cpu.cycle;
        self.deck.clock();
        let mut cycles = self.bus().cpu.cycle.wrapping_sub(start);
        let mut after = self.cpu_state();
        let taken = self.deck.bus_mut().interrupt_taken.take();
        let interrupt = taken.map(|kind| {
            after.stack_pointer = after.stack_pointer.wrapping_add(Interrupt::PUSHES);
            cycles -= INTERRUPT_CYCLES;
            Interrupt {
                is_nmi: kind == FrameKind::Nmi,
                handler: self.next_site(),
            }
        });
        Step {
            site,
            opcode,
            operation,
            mode,
            operand,
            target,
            value,
            before,
            after,
            cycles: Cycles(cycles.into()),
            interrupt,
            beam: [beam, self.beam()],
        }
    }

    fn target(&self, mode: Mode, operand: u16, cpu: CpuState) -> Option<Address> {
        let byte = operand as u8;
        let pointer = |low: u8| {
            u16::from_le_bytes([low, low.wrapping_add(1)].map(|at| self.ram()[usize::from(at)]))
        };
        let address = match mode {
            Mode::ZP0 => byte.into(),
            Mode::ZPX => byte.wrapping_add(cpu.x).into(),
            Mode::ZPY => byte.wrapping_add(cpu.y).into(),
            Mode::ABS => operand,
            Mode::ABX | Mode::ABXW => operand.wrapping_add(cpu.x.into()),
            Mode::ABY | Mode::ABYW => operand.wrapping_add(cpu.y.into()),
            Mode::IDX => pointer(byte.wrapping_add(cpu.x)),
            Mode::IDY | Mode::IDYW => pointer(byte).wrapping_add(cpu.y.into()),
            Mode::ACC | Mode::IMP | Mode::IMM | Mode::REL | Mode::IND | Mode::OTH => return None,
        };
        Some(unmirrored(address))
    }

    fn cpu_state(&self) -> CpuState {
        let cpu = &self.bus().cpu;
        CpuState {
            a: cpu.acc,
            x: cpu.x,
            y: cpu.y,
            stack_pointer: cpu.sp,
        }
    }

    fn beam(&self) -> Beam {
        let ppu = &self.bus().ppu;
        Beam {
            line: ppu.scanline,
            is_on_drawn_line: ppu.is_render_scanline,
            is_in_vblank: (ppu.vblank_scanline..ppu.prerender_scanline).contains(&ppu.scanline),
            is_rendering: ppu.show_bg() || ppu.show_spr(),
            shows_sprites: ppu.show_spr(),
            sprite_height: ppu.ctrl_spr_height,
            is_warming_up: ppu.reset_signal,
            vram_address: ppu.scroll.addr(),
        }
    }
}
