//! Branches, calls, the stack and interrupts. <https://www.nesdev.org/wiki/CPU_interrupts>

use super::{Bus, Execution, Flags};

const STACK: u16 = 0x0100;
const NMI_VECTOR: u16 = 0xFFFA;
const RESET_VECTOR: u16 = 0xFFFC;
const IRQ_VECTOR: u16 = 0xFFFE;

impl<B: Bus> Execution<'_, B> {
    /// A branch looks for interrupts before its second and its fourth cycle, and not its third.
    pub(super) fn branch(&mut self, is_taken: bool) {
        let offset = self.fetch() as i8;
        let mut is_interrupted = self.poll();
        if is_taken {
            self.idle();
            let target = self.cpu.pc.wrapping_add_signed(offset.into());
            let uncarried = self.cpu.pc & 0xFF00 | target & 0x00FF;
            if uncarried != target {
                self.bus.read(uncarried);
                is_interrupted |= self.poll();
            }
            self.cpu.pc = target;
        }
        self.polled = Some(is_interrupted);
    }

    pub(super) fn jump(&mut self) {
        self.cpu.pc = self.fetch_word();
    }

    pub(super) fn jump_indirectly(&mut self) {
        let pointer = self.fetch_word();
        self.cpu.pc = self.read_pointer(pointer);
    }

    /// The return address is pushed between the two bytes of the operand.
    pub(super) fn call(&mut self) {
        let low = self.fetch();
        self.read_stack();
        self.push_pc();
        self.cpu.pc = u16::from_le_bytes([low, self.fetch()]);
    }

    pub(super) fn return_from_call(&mut self) {
        self.begin_pulling();
        self.pull_pc();
        self.fetch();
    }

    pub(super) fn return_from_interrupt(&mut self) {
        self.begin_pulling();
        self.cpu.flags = Flags::from_byte(self.pull());
        self.pull_pc();
    }

    pub(super) fn push_register(&mut self, value: u8) {
        self.idle();
        self.push(value);
    }

    pub(super) fn pull_a(&mut self) {
        self.begin_pulling();
        let value = self.pull();
        self.cpu.lda(value);
    }

    /// Like `cli` and `sei`, it changes the flag only after the CPU has looked for interrupts.
    pub(super) fn pull_flags(&mut self) {
        self.begin_pulling();
        let flags = Flags::from_byte(self.pull());
        self.polled = Some(self.poll());
        self.cpu.flags = flags;
    }

    pub(super) fn set_interrupt_disable(&mut self, is_set: bool) {
        self.idle();
        self.polled = Some(self.poll());
        self.cpu.flags.interrupt_disable = is_set;
    }

    pub(super) fn brk(&mut self) {
        self.fetch();
        self.enter_handler(true);
        // A handler always runs its first instruction.
        self.polled = Some(false);
    }

    pub(super) fn jam(&mut self) {
        self.cpu.is_jammed = true;
        self.polled = Some(false);
    }

    pub(super) fn interrupt(&mut self) {
        self.idle();
        self.idle();
        self.enter_handler(false);
    }

    /// An interrupt whose three pushes are reads. <https://www.nesdev.org/wiki/CPU_power_up_state>
    pub(super) fn reset(&mut self) {
        self.idle();
        self.idle();
        for _ in 0..3 {
            self.read_stack();
            self.cpu.stack_pointer = self.cpu.stack_pointer.wrapping_sub(1);
        }
        self.go_to_vector(RESET_VECTOR);
    }

    /// The vector is chosen late, so an NMI can take over an IRQ or a `brk` that has begun.
    fn enter_handler(&mut self, is_instruction: bool) {
        self.push_pc();
        self.push(self.cpu.flags.to_byte(is_instruction));
        if self.bus.interrupts().nmi {
            self.bus.acknowledge_nmi();
            self.go_to_vector(NMI_VECTOR);
        } else {
            self.go_to_vector(IRQ_VECTOR);
        }
    }

    fn go_to_vector(&mut self, vector: u16) {
        self.cpu.flags.interrupt_disable = true;
        self.cpu.pc = self.read_pointer(vector);
    }

    fn read_stack(&mut self) -> u8 {
        self.bus.read(STACK | u16::from(self.cpu.stack_pointer))
    }

    fn push(&mut self, value: u8) {
        self.bus
            .write(STACK | u16::from(self.cpu.stack_pointer), value);
        self.cpu.stack_pointer = self.cpu.stack_pointer.wrapping_sub(1);
    }

    fn push_pc(&mut self) {
        for byte in self.cpu.pc.to_be_bytes() {
            self.push(byte);
        }
    }

    fn begin_pulling(&mut self) {
        self.idle();
        self.read_stack();
    }

    fn pull(&mut self) -> u8 {
        self.cpu.stack_pointer = self.cpu.stack_pointer.wrapping_add(1);
        self.read_stack()
    }

    fn pull_pc(&mut self) {
        self.cpu.pc = u16::from_le_bytes([self.pull(), self.pull()]);
    }
}
