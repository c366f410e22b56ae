//! A 6502 with RAM and ROM and nothing else, for calling one routine at a time.

mod bus;
mod chips;
mod console;

use std::{fmt, sync::Arc};

use framepump_nes::{Cpu, Flags};

pub(super) use self::bus::CYCLE_LIMIT;
use self::bus::{Board, Bus, Fault, PRG_SIZE, PRG_START, Prg};
pub use self::console::{BareConsole, FrameWork, Instruction};
use crate::{
    error::{Error, Result},
    formats::{rom::Rom, symbols::Symbols},
    machines::{
        console::Console,
        memory::{Location, Memory},
    },
    memory_map::RAM_SIZE,
    units::{Address, Cycles},
};

/// NROM and CNROM.
const UNBANKED_MAPPERS: [u16; 2] = [0, 3];
/// No code can lie here, so reaching it means that the routine has returned.
const RETURN_ADDRESS: u16 = 0x5FFF;

/// The console's CPU alone, which runs one routine at a time. A clone copies only its RAM.
#[derive(Clone)]
pub struct BareCpu {
    board: Board,
    prg: Arc<Prg>,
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
pub struct CallError(pub(crate) String);

impl Registers {
    /// A CPU about to run code, with IRQs masked and a return address on an empty stack.
    #[inline(always)]
    pub(super) fn at(self, start: Address) -> Cpu {
        let Self { a, x, y, carry } = self;
        let mut flags = Flags::MASKED;
        flags.carry = carry;
        Cpu {
            a,
            x,
            y,
            stack_pointer: 0xFD,
            pc: start.0,
            flags,
            is_jammed: false,
        }
    }
}

impl BareCpu {
    /// A CPU whose RAM is all zeros. Refuses a ROM whose PRG is banked.
    pub fn new(rom: &Rom) -> Result<Self> {
        let prg = rom.prg();
        if !UNBANKED_MAPPERS.contains(&rom.header().mapper()) || prg.len() > PRG_SIZE {
            return Err(Error::input(format!(
                "{}: a bare CPU needs unbanked PRG (mapper 0 or 3, up to 32 KiB), \
                 but this is mapper {} with {} KiB; use a Console",
                rom.name(),
                rom.header().mapper(),
                prg.len() / 1024,
            )));
        }
        let mut mirrored: Prg = [0; PRG_SIZE + 3];
        for mirror in mirrored.chunks_mut(prg.len()) {
            mirror.copy_from_slice(&prg[..mirror.len()]);
        }
        Ok(Self {
            board: Board {
                ram: [0; RAM_SIZE],
                writable: [true; RAM_SIZE],
                fault: Fault::Break,
            },
            prg: Arc::new(mirrored),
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
    /// Fails if it touches anything but RAM and ROM, writes to ROM, jams, runs a `brk` or an unstable opcode, or takes
    /// over a million cycles. RAM then stays as the routine left it.
    #[inline]
    pub fn call(
        &mut self,
        routine: impl Location,
        registers: Registers,
    ) -> Result<Returned, CallError> {
        self.run(self.locate(routine)?, registers)
    }

    /// The same as [`call`](Self::call), and reports each write to RAM in order.
    #[inline]
    pub fn call_traced(
        &mut self,
        routine: impl Location,
        registers: Registers,
        mut on_write: impl FnMut(RamWrite),
    ) -> Result<Returned, CallError> {
        self.run_traced(self.locate(routine)?, registers, &mut on_write)
    }

    /// From now on, a write to any other byte of RAM is an error, unless it is to the stack in use.
    pub(crate) fn restrict_writes(&mut self, writable: [bool; RAM_SIZE]) {
        self.board.writable = writable;
    }

    #[inline]
    fn locate(&self, routine: impl Location) -> Result<Address, CallError> {
        routine
            .resolve(self.symbols())
            .map_err(|error| CallError(error.to_string()))
    }

    /// Not generic, so that the core is compiled with this crate's optimisation and not a caller's.
    #[inline(never)]
    fn run(&mut self, routine: Address, registers: Registers) -> Result<Returned, CallError> {
        self.run_with(routine, registers, |_, _, _, _| {})
    }

    #[inline(never)]
    fn run_traced(
        &mut self,
        routine: Address,
        registers: Registers,
        on_write: &mut dyn FnMut(RamWrite),
    ) -> Result<Returned, CallError> {
        self.run_with(routine, registers, |pc, address, old, new| {
            let (pc, address) = (Address(pc), Address(address));
            on_write(RamWrite {
                pc,
                address,
                old,
                new,
            });
        })
    }

    #[inline(always)]
    fn run_with(
        &mut self,
        routine: Address,
        registers: Registers,
        on_write: impl FnMut(u16, u16, u8, u8),
    ) -> Result<Returned, CallError> {
        // `rts` adds one to the address that it pulls.
        self.board.ram[0x1FE..0x200].copy_from_slice(&(RETURN_ADDRESS - 1).to_le_bytes());
        let mut bus = Bus::new(&mut self.board, &self.prg, on_write);
        let mut cpu = registers.at(routine);
        while cpu.run_instruction(&mut bus).is_ok() {}
        if cpu.pc != RETURN_ADDRESS {
            return Err(self.explain(routine, Address(cpu.pc)));
        }
        Ok(Returned {
            registers: Registers {
                a: cpu.a,
                x: cpu.x,
                y: cpu.y,
                carry: cpu.flags.carry,
            },
            cycles: Cycles(bus.cycles.into()),
        })
    }

    #[cold]
    fn explain(&self, routine: Address, pc: Address) -> CallError {
        let routine = self.symbols().describe(routine);
        CallError(format!("the call to {routine} {}", self.last_fault(pc)))
    }

    fn last_fault(&self, pc: Address) -> String {
        let name = |address| self.symbols().describe(address);
        let cause = match self.board.fault {
            Fault::Read(address) if address == pc => "ran where there is no memory".to_owned(),
            Fault::Read(address) => format!("read hardware at {}", name(address)),
            Fault::Write(address) if address.0 >= PRG_START => {
                format!("wrote to ROM at {}", name(address))
            }
            Fault::Write(address) => format!("wrote to hardware at {}", name(address)),
            Fault::Trespass(address) => {
                format!(
                    "wrote to {}, outside its state, scratch and stack",
                    name(address)
                )
            }
            Fault::Jam => "jammed the CPU".to_owned(),
            Fault::Break => "ran a brk".to_owned(),
            Fault::Unstable => "ran an unofficial opcode that differs between consoles".to_owned(),
            Fault::NeverReturns => format!("did not return within {CYCLE_LIMIT} cycles"),
        };
        format!("{cause}; it stopped at {}", name(pc))
    }
}

impl Memory for BareCpu {
    #[inline]
    fn ram(&self) -> &[u8; RAM_SIZE] {
        &self.board.ram
    }

    #[inline]
    fn ram_mut(&mut self) -> &mut [u8; RAM_SIZE] {
        &mut self.board.ram
    }

    #[inline]
    fn symbols(&self) -> &Symbols {
        self.rom.symbols()
    }

    fn cartridge_byte(&self, address: Address) -> Option<u8> {
        let offset = address.0.checked_sub(PRG_START)?;
        Some(self.prg[usize::from(offset)])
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
