//! The taint of every register, flag and byte of RAM, kept up as each instruction runs.

use super::taint::{Byte, Flag, Origin, Taint};
use crate::{
    machines::machine::{
        View,
        step::{Mode, Operation, Register, Step},
    },
    memory_map::{RAM_MIRRORS_END, RAM_SIZE},
    registers::{CARTRIDGE_RAM, PADS, STACK},
    units::{Address, Frames},
};

const CARRY: u8 = 0x01;
const ZERO: u8 = 0x02;
const OVERFLOW: u8 = 0x40;
const NEGATIVE: u8 = 0x80;
/// The bits of a pad's port that nothing drives. They keep what was last on the bus.
const OPEN_BUS: u8 = 0xE0;

pub(super) struct Shadow {
    pub(super) registers: [Taint; 3],
    pub(super) carry: Flag,
    pub(super) zero: Flag,
    pub(super) overflow: Flag,
    pub(super) negative: Flag,
    /// The console's RAM, and then the cartridge's.
    memory: Vec<Taint>,
    /// Whether the cartridge's RAM counts as written, as a save does once the game has checked it.
    pub(super) trusts_cartridge_ram: bool,
}

/// An instruction that has just run.
#[derive(Clone, Copy)]
pub(super) struct StepContext<'a> {
    pub(super) step: &'a Step,
    pub(super) view: View<'a>,
    pub(super) frame: Frames,
}

impl Shadow {
    pub(super) fn new() -> Self {
        Self {
            registers: [Taint::NONE; 3],
            carry: None,
            zero: None,
            overflow: None,
            negative: None,
            memory: vec![Taint::UNWRITTEN; RAM_SIZE],
            trusts_cartridge_ram: false,
        }
    }

    pub(super) fn read(&self, address: Address, context: StepContext) -> Taint {
        let taint = match self.index(address, context.view) {
            Some(index) => self.memory.get(index).copied().unwrap_or(Taint::UNWRITTEN),
            None if PADS.contains(&address) => Taint::UNWRITTEN.map(|_| OPEN_BUS),
            None => return Taint::NONE,
        };
        match taint {
            Taint { bits: 0, .. } => Taint::NONE,
            taint => taint.read_at(Origin {
                address,
                site: context.step.site,
                frame: context.frame,
            }),
        }
    }

    /// Whether a byte still has what it held at power-on.
    pub(super) fn is_unwritten(&self, address: Address, view: View) -> bool {
        self.index(address, view).is_some_and(|index| {
            let taint = self.memory.get(index).unwrap_or(&Taint::UNWRITTEN);
            taint.bits != 0 && taint.any().is_none()
        })
    }

    /// The byte that lies `depth` above this stack pointer.
    pub(super) fn pulled(&self, stack_pointer: u8, depth: u8, context: StepContext) -> Taint {
        self.read(
            STACK + u16::from(stack_pointer.wrapping_add(depth)),
            context,
        )
    }

    /// The quick way for most instructions, which meet no taint, and so neither change nor show any.
    #[inline]
    pub(super) fn is_unaffected_by(&self, step: &Step) -> bool {
        use Operation::*;
        let uses_stack = matches!(
            step.operation,
            PHA | PHP | PLA | PLP | JSR | RTS | RTI | BRK
        ) || step.interrupt.is_some();
        let has_pointer = matches!(
            step.mode,
            Mode::Indirect | Mode::IndirectX | Mode::IndirectY
        );
        let has_taint = self.registers.iter().any(|taint| taint.bits != 0)
            || self.carry.is_some()
            || self.zero.is_some()
            || self.overflow.is_some()
            || self.negative.is_some();
        if uses_stack || has_pointer || has_taint || step.site.offset.is_none() {
            return false;
        }
        match step.target {
            None => true,
            Some(Address(address @ ..RAM_MIRRORS_END)) => {
                self.memory[usize::from(address)].bits == 0
            }
            Some(address) => address >= CARTRIDGE_RAM.end,
        }
    }

    /// Returns the taint of what the instruction wrote to its operand.
    pub(super) fn run(&mut self, context: StepContext) -> Taint {
        use {Operation::*, Register::*};
        let step = context.step;
        let stack_pointer = step.before.stack_pointer;
        let [a, x, y] = Register::ALL.map(|register| Byte {
            value: step.before.get(register),
            taint: self.registers[register as usize],
        });
        let operand = match step.read {
            _ if step.mode == Mode::Accumulator => a,
            address => Byte {
                value: step.value,
                taint: address.map_or(Taint::NONE, |address| self.read(address, context)),
            },
        };
        let mut written = Taint::NONE;
        match step.operation {
            LDA => self.load(A, operand.taint, step),
            LDX => self.load(X, operand.taint, step),
            LDY => self.load(Y, operand.taint, step),
            LAX => [A, X]
                .into_iter()
                .for_each(|to| self.load(to, operand.taint, step)),
            TAX => self.load(X, a.taint, step),
            TAY => self.load(Y, a.taint, step),
            TXA => self.load(A, x.taint, step),
            TYA => self.load(A, y.taint, step),
            TSX => self.load(X, Taint::NONE, step),
            STA => written = a.taint,
            STX => written = x.taint,
            STY => written = y.taint,
            SAX => written = a.and(x),
            AND => self.load(A, a.and(operand), step),
            ORA => self.load(A, a.or(operand), step),
            EOR => self.load(A, a.taint.or(operand.taint), step),
            SBC if a.is_akin(operand) && self.carry.is_none() => {
                self.overflow = None;
                self.load(A, Taint::NONE, step);
            }
            ADC | SBC => {
                let sum = a
                    .taint
                    .or(operand.taint)
                    .or(Taint::of_flag(self.carry, CARRY))
                    .carried();
                (self.carry, self.overflow) = (sum.any(), sum.any());
                self.load(A, sum, step);
            }
            INX | DEX => self.load(X, x.taint.carried(), step),
            INY | DEY => self.load(Y, y.taint.carried(), step),
            CMP => self.compare(a, operand),
            CPX => self.compare(x, operand),
            CPY => self.compare(y, operand),
            BIT => {
                let (value, taint) = (a.value & operand.value, a.and(operand));
                self.zero = Byte { value, taint }.zero_flag();
                (self.overflow, self.negative) =
                    (operand.taint.at(OVERFLOW), operand.taint.at(NEGATIVE));
            }
            ASL | LSR | ROL | ROR | INC | DEC => written = self.modify(operand.taint, context),
            // The other unofficial ones are followed loosely: any taint spoils all that they change.
            SLO | RLA | SRE | RRA | ISC | DCP | ANC | ALR | ARR | AXS => {
                written = operand.taint.carried();
                let result = if step.operation == AXS {
                    a.and(x)
                } else {
                    a.taint.or(written)
                }
                .carried();
                (self.carry, self.zero, self.negative) = (result.any(), result.any(), result.any());
                match step.operation {
                    DCP => {}
                    AXS => self.load(X, result, step),
                    _ => self.load(A, result, step),
                }
            }
            CLC | SEC => self.carry = None,
            CLV => self.overflow = None,
            PHA => self.push(stack_pointer, &[a.taint]),
            PHP => self.push(stack_pointer, &[self.status()]),
            JSR => self.push(stack_pointer, &[Taint::NONE; 2]),
            BRK => self.interrupt(stack_pointer),
            PLA => self.load(A, self.pulled(stack_pointer, 1, context), step),
            PLP | RTI => {
                let status = self.pulled(stack_pointer, 1, context);
                [self.carry, self.zero, self.overflow, self.negative] =
                    [CARRY, ZERO, OVERFLOW, NEGATIVE].map(|bit| status.at(bit));
            }
            _ => {}
        }
        if let Some(index) = step
            .written
            .and_then(|address| self.index(address, context.view))
        {
            self.memory
                .resize(self.memory.len().max(index + 1), Taint::UNWRITTEN);
            self.memory[index] = written;
        }
        if step.interrupt.is_some() {
            self.interrupt(step.after.stack_pointer);
        }
        written
    }

    fn index(&self, address: Address, view: View) -> Option<usize> {
        match address.0 {
            ..RAM_MIRRORS_END => Some(usize::from(address.0) % RAM_SIZE),
            _ if CARTRIDGE_RAM.contains(&address) && !self.trusts_cartridge_ram => {
                Some(RAM_SIZE + view.cartridge_ram_index(address)?)
            }
            _ => None,
        }
    }

    fn load(&mut self, register: Register, taint: Taint, step: &Step) {
        self.registers[register as usize] = taint;
        self.test(Byte {
            value: step.after.get(register),
            taint,
        });
    }

    fn test(&mut self, byte: Byte) {
        (self.zero, self.negative) = (byte.zero_flag(), byte.taint.at(NEGATIVE));
    }

    fn compare(&mut self, register: Byte, operand: Byte) {
        [self.zero, self.carry] = register.compare(operand);
        self.negative = self.zero.or(self.carry);
    }

    fn modify(&mut self, old: Taint, context: StepContext) -> Taint {
        use Operation::*;
        let carried_in = self
            .carry
            .filter(|_| matches!(context.step.operation, ROL | ROR));
        let taint = match context.step.operation {
            ASL | ROL => {
                self.carry = old.at(0x80);
                old.map(|bits| bits << 1)
                    .or(Taint::of_flag(carried_in, 0x01))
            }
            LSR | ROR => {
                self.carry = old.at(0x01);
                old.map(|bits| bits >> 1)
                    .or(Taint::of_flag(carried_in, 0x80))
            }
            _ => old.carried(),
        };
        match context.step.target {
            Some(address) => self.test(Byte {
                value: context.view.peek(address),
                taint,
            }),
            None => self.load(Register::A, taint, context.step),
        }
        taint
    }

    fn status(&self) -> Taint {
        let flags = [
            (self.carry, CARRY),
            (self.zero, ZERO),
            (self.overflow, OVERFLOW),
            (self.negative, NEGATIVE),
        ];
        flags.into_iter().fold(Taint::NONE, |all, (flag, bit)| {
            all.or(Taint::of_flag(flag, bit))
        })
    }

    fn interrupt(&mut self, stack_pointer: u8) {
        self.push(stack_pointer, &[Taint::NONE, Taint::NONE, self.status()]);
    }

    fn push(&mut self, stack_pointer: u8, bytes: &[Taint]) {
        for (depth, &taint) in (0..).zip(bytes) {
            self.memory[usize::from(STACK.0) + usize::from(stack_pointer.wrapping_sub(depth))] =
                taint;
        }
    }
}
