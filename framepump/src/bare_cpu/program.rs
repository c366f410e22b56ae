//! What the CPU needs to run a whole program: interrupts, pauses and a way past idle loops.

use super::{
    bus::{Bus, Stop, Wiring},
    core::{BREAK, Core, INTERRUPTS_OFF},
};

pub(super) const NMI_VECTOR: u16 = 0xFFFA;
pub(super) const IRQ_VECTOR: u16 = 0xFFFE;
const INTERRUPT_CYCLES: u32 = 7;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct AllRegisters {
    pub(super) a: u8,
    pub(super) x: u8,
    pub(super) y: u8,
    pub(super) stack_pointer: u8,
    pub(super) status: u8,
    pub(super) pc: u16,
}

impl AllRegisters {
    #[inline(always)]
    pub(super) fn of<T: Wiring>(core: &Core<'_, T>) -> Self {
        Self {
            a: core.a,
            x: core.x,
            y: core.y,
            stack_pointer: core.stack_pointer,
            status: core.status(),
            pc: core.pc,
        }
    }

    #[inline(always)]
    pub(super) fn on<T: Wiring>(self, bus: Bus<'_, T>, cycles: u32) -> Core<'_, T> {
        let mut core = Core {
            bus,
            a: self.a,
            x: self.x,
            y: self.y,
            stack_pointer: self.stack_pointer,
            pc: self.pc,
            operand: 0,
            carry: false,
            result: 0,
            flags: 0,
            cycles,
        };
        core.set_status(self.status);
        core
    }
}

impl<T: Wiring> Core<'_, T> {
    #[inline(always)]
    pub(super) fn run_instruction(&mut self) -> Result<(), Stop> {
        let bytes = match self.bus.fetch(self.pc) {
            Some(bytes) => bytes,
            None => self.bus.fetch_from_ram(self.pc)?,
        };
        self.operand = (bytes >> 8) as u16;
        self.execute(bytes as u8)
    }

    /// `break_flag` goes into the status that is pushed.
    #[inline(always)]
    pub(super) fn interrupt(&mut self, vector: u16, break_flag: u8) -> Result<(), Stop> {
        let [low, high] = self.pc.to_le_bytes();
        for byte in [high, low, self.status() & !BREAK | break_flag] {
            self.push(byte);
        }
        self.flags |= INTERRUPTS_OFF;
        let handler = self.bus.read_pointer(vector)?;
        self.jump(handler, INTERRUPT_CYCLES)
    }

    /// Call after a jump backwards, with `last` emptied if memory or hardware has changed since.
    /// A lap that changes nothing will be the same for ever, so this skips whole laps up to `end`,
    /// and says whether it was such a lap.
    #[inline(always)]
    pub(super) fn skip_idle_laps(
        &mut self,
        last: &mut Option<(AllRegisters, u32)>,
        end: u32,
    ) -> bool {
        let now = AllRegisters::of(self);
        let idle = last.filter(|&(then, _)| then == now && self.cycles < end);
        if let Some((_, began)) = idle {
            let lap = self.cycles - began;
            self.cycles += (end - self.cycles - 1) / lap * lap;
        }
        *last = Some((now, self.cycles));
        idle.is_some()
    }
}
