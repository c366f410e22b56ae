//! A 6502 with RAM and ROM and nothing else, for calling one routine at a time.

mod bus;
mod variant;

use std::{fmt, sync::Arc};

use mos6502::{
    cpu::{CPU, WaitState},
    memory::Bus as _,
    registers::{StackPointer, Status},
};

use self::bus::{Bus, Fault, PRG_SIZE, PRG_START};
use self::variant::NesCpu;
use crate::{Address, Console, Cycles, Error, Location, Memory, RAM_SIZE, Result, Rom, Symbols};

/// Over 30 frames: no routine of a working game takes so long.
const CYCLE_LIMIT: Cycles = Cycles(1_000_000);
/// No code can lie here, so reaching it means that the routine has returned.
const RETURN_ADDRESS: u16 = 0x5FFF;
const STACK_TOP: usize = 0x01FF;
const BRK: u8 = 0x00;
/// `asl`, `rol`, `lsr`, `ror`, `dec` and `inc` of an absolute address plus X.
const INDEXED_READ_MODIFY_WRITES: [u8; 6] = [0x1E, 0x3E, 0x5E, 0x7E, 0xDE, 0xFE];
const INDEXED_READ_MODIFY_WRITE_TIME: Cycles = Cycles(7);
/// NROM and CNROM.
const UNBANKED_MAPPERS: [u16; 2] = [0, 3];

/// The console's CPU alone, far faster than a [`Console`]. A clone copies only its RAM.
#[derive(Clone)]
pub struct BareCpu {
    core: CPU<Bus, NesCpu>,
    rom: Rom,
}

/// The registers in which routines take arguments and give results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Registers {
    /// The accumulator.
    pub a: u8,
    /// The X register.
    pub x: u8,
    /// The Y register.
    pub y: u8,
    /// The carry flag.
    pub carry: bool,
}

/// The outcome of a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Returned {
    /// The registers after the routine's `rts`.
    pub registers: Registers,
    /// The time taken, with the `rts` and without a `jsr`.
    pub cycles: Cycles,
}

/// One write to RAM, pushes included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RamWrite {
    /// The instruction that wrote.
    pub pc: Address,
    /// The byte written, below $0800 even if a mirror was used.
    pub address: Address,
    /// Its value before.
    pub old: u8,
    /// Its value after.
    pub new: u8,
}

/// A call that could not finish. The message names the instruction's address and nearest label.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct CallError(String);

impl BareCpu {
    /// A CPU whose RAM is all zeros. Refuses a ROM whose PRG is banked.
    pub fn new(rom: &Rom) -> Result<Self> {
        let prg = rom.prg();
        if !UNBANKED_MAPPERS.contains(&rom.mapper()) || prg.len() > PRG_SIZE {
            return Err(Error::input(format!(
                "{}: a bare CPU needs unbanked PRG (mapper 0 or 3, up to 32 KiB), \
                 but this is mapper {} with {} KiB; use a Console",
                rom.name(),
                rom.mapper(),
                prg.len() / 1024,
            )));
        }
        let mut mirrored = [0; PRG_SIZE];
        mirrored
            .chunks_mut(prg.len())
            .for_each(|mirror| mirror.copy_from_slice(prg));
        let bus = Bus {
            ram: [0; RAM_SIZE],
            prg: Arc::new(mirrored),
            fault: None,
            writes: None,
        };
        Ok(Self {
            core: CPU::new(bus, NesCpu),
            rom: rom.clone(),
        })
    }

    /// A CPU with a copy of the console's RAM.
    pub fn from_console(console: &Console) -> Result<Self> {
        let mut cpu = Self::new(console.rom())?;
        *cpu.ram_mut() = *console.ram();
        Ok(cpu)
    }

    /// Runs a routine to its `rts`, on an empty stack that grows down from $01FF.
    ///
    /// Fails if it touches anything but RAM and ROM, writes to ROM, jams, runs a `brk`, or takes
    /// over a million cycles. RAM then stays as the routine left it.
    #[inline]
    pub fn call(
        &mut self,
        routine: impl Location,
        registers: Registers,
    ) -> Result<Returned, CallError> {
        self.run(self.locate(routine)?, registers, None)
    }

    /// The same as [`call`](Self::call), and reports each write to RAM in order.
    #[inline]
    pub fn call_traced(
        &mut self,
        routine: impl Location,
        registers: Registers,
        mut on_write: impl FnMut(RamWrite),
    ) -> Result<Returned, CallError> {
        self.run(self.locate(routine)?, registers, Some(&mut on_write))
    }

    #[inline]
    fn locate(&self, routine: impl Location) -> Result<Address, CallError> {
        routine
            .resolve(self.symbols())
            .map_err(|error| CallError(error.to_string()))
    }

    /// Not generic, so that the core is compiled with this crate's optimisation and not a caller's.
    fn run(
        &mut self,
        routine: Address,
        registers: Registers,
        mut on_write: Option<&mut dyn FnMut(RamWrite)>,
    ) -> Result<Returned, CallError> {
        self.enter(routine, registers);
        self.core.memory.writes = on_write.is_some().then(Vec::new);
        loop {
            let pc = Address(self.core.registers.program_counter);
            let outcome = self.execute_instruction();
            if let (Some(on_write), Some(writes)) = (&mut on_write, &mut self.core.memory.writes) {
                for (address, old, new) in writes.drain(..) {
                    on_write(RamWrite {
                        pc,
                        address,
                        old,
                        new,
                    });
                }
            }
            if let Err(fault) = outcome {
                return Err(self.explain(routine, pc, fault));
            }
            let after = &self.core.registers;
            if after.program_counter == RETURN_ADDRESS {
                let registers = Registers {
                    a: after.accumulator,
                    x: after.index_x,
                    y: after.index_y,
                    carry: after.status.contains(Status::PS_CARRY),
                };
                return Ok(Returned {
                    registers,
                    cycles: Cycles(self.core.cycles),
                });
            }
        }
    }

    fn enter(&mut self, routine: Address, registers: Registers) {
        let core = &mut self.core;
        // `rts` adds one to the address that it pulls.
        let pushed = (RETURN_ADDRESS - 1).to_le_bytes();
        core.memory.ram[STACK_TOP - 1..=STACK_TOP].copy_from_slice(&pushed);
        core.memory.fault = None;
        core.cycles = 0;
        core.registers.stack_pointer = StackPointer((STACK_TOP - pushed.len()) as u8);
        core.registers.program_counter = routine.0;
        core.registers.accumulator = registers.a;
        core.registers.index_x = registers.x;
        core.registers.index_y = registers.y;
        core.registers.status = Status::PS_UNUSED | Status::PS_DISABLE_INTERRUPTS;
        core.registers.status.set(Status::PS_CARRY, registers.carry);
    }

    fn execute_instruction(&mut self) -> Result<(), Fault> {
        let core = &mut self.core;
        let opcode = core.memory.get_byte(core.registers.program_counter);
        if opcode == BRK {
            // A fetch from where there is no memory reads as `brk`.
            return Err(core.memory.fault.unwrap_or(Fault::Break));
        }
        let start = core.cycles;
        if !core.single_step() || core.wait_state() != WaitState::Running {
            // Nothing else wakes the core for the next call.
            core.reset();
            return Err(Fault::Jam);
        }
        // The core charges these an extra cycle for crossing a page, which the hardware does not.
        if INDEXED_READ_MODIFY_WRITES.contains(&opcode) {
            core.cycles = start + INDEXED_READ_MODIFY_WRITE_TIME.0;
        }
        match core.memory.fault {
            Some(fault) => Err(fault),
            None if core.cycles > CYCLE_LIMIT.0 => Err(Fault::NeverReturns),
            None => Ok(()),
        }
    }

    #[cold]
    fn explain(&self, routine: Address, pc: Address, fault: Fault) -> CallError {
        let name = |address| self.symbols().describe(address);
        let cause = match fault {
            Fault::Read(address) if address == pc => "ran where there is no memory".to_owned(),
            Fault::Read(address) => format!("read hardware at {}", name(address)),
            Fault::Write(address) if address.0 >= PRG_START => {
                format!("wrote to ROM at {}", name(address))
            }
            Fault::Write(address) => format!("wrote to hardware at {}", name(address)),
            Fault::Jam => "jammed the CPU".to_owned(),
            Fault::Break => "ran a brk".to_owned(),
            Fault::NeverReturns => format!("did not return within {CYCLE_LIMIT}"),
        };
        CallError(format!(
            "the call to {} {cause}; it stopped at {}",
            name(routine),
            name(pc)
        ))
    }
}

impl Memory for BareCpu {
    #[inline]
    fn ram(&self) -> &[u8; RAM_SIZE] {
        &self.core.memory.ram
    }

    #[inline]
    fn ram_mut(&mut self) -> &mut [u8; RAM_SIZE] {
        &mut self.core.memory.ram
    }

    #[inline]
    fn symbols(&self) -> &Symbols {
        self.rom.symbols()
    }

    fn cartridge_byte(&self, address: Address) -> Option<u8> {
        let offset = address.0.checked_sub(PRG_START)?;
        Some(self.core.memory.prg[usize::from(offset)])
    }
}

impl fmt::Debug for BareCpu {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("BareCpu").field(&self.rom.name()).finish()
    }
}

/// The same as `Display`, because `unwrap` and a test's `?` print this form.
impl fmt::Debug for CallError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
