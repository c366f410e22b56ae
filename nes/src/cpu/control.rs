//! Branches, calls, the stack and interrupts. <https://www.nesdev.org/wiki/CPU_interrupts>

use super::{Bus, Execution, Flags, Interrupt, Notice, Outcome, flags::IRQ_MASK};

const STACK: u16 = 0x0100;
const NMI_VECTOR: u16 = 0xFFFA;
pub(crate) const RESET_VECTOR: u16 = 0xFFFC;
const IRQ_VECTOR: u16 = 0xFFFE;

impl<B: Bus> Execution<'_, B> {
    /// A branch looks for an IRQ before its second and its fourth cycle, and not its third.
    ///
    /// A real 6502 is said to treat an NMI the same, which no test ROM checks. Here an NMI is taken
    /// as after any instruction, as on tetanes. Otherwise a game that stirs a random number while it
    /// waits would play differently on the two, and so would the movies that users have kept.
    #[inline(always)]
    pub(super) fn branch(&mut self, is_taken: bool) -> Outcome<B> {
        let offset = self.fetch()? as i8;
        let mut is_interrupted = self.poll();
        if is_taken {
            self.idle()?;
            let target = self.cpu.pc.wrapping_add_signed(offset.into());
            let uncarried = self.cpu.pc & 0xFF00 | target & 0x00FF;
            if uncarried != target {
                self.bus.dummy_read(uncarried)?;
                is_interrupted |= self.poll();
            }
            self.go_to(target)?;
        }
        self.polled = Some(is_interrupted || self.bus.interrupts().nmi);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn jump(&mut self) -> Outcome<B> {
        let target = self.fetch_word()?;
        self.go_to(target)
    }

    #[inline(always)]
    pub(super) fn jump_indirectly(&mut self) -> Outcome<B> {
        let pointer = self.fetch_word()?;
        let target = self.read_pointer(pointer)?;
        self.go_to(target)
    }

    /// The return address is pushed between the two bytes of the operand.
    #[inline(always)]
    pub(super) fn call(&mut self) -> Outcome<B> {
        let low = self.fetch()?;
        self.bus.dummy_read(self.top_of_stack())?;
        self.push_pc()?;
        let high = self.fetch()?;
        self.go_to(u16::from_le_bytes([low, high]))
    }

    #[inline(always)]
    pub(super) fn return_from_call(&mut self) -> Outcome<B> {
        self.begin_pulling()?;
        let last_byte_of_call = self.pull_word()?;
        self.bus.dummy_read(last_byte_of_call)?;
        self.go_to(last_byte_of_call.wrapping_add(1))
    }

    #[inline(always)]
    pub(super) fn return_from_interrupt(&mut self) -> Outcome<B> {
        self.bus.notice(Notice::Unmask)?;
        self.begin_pulling()?;
        self.cpu.flags = Flags::from_byte(self.pull()?);
        let target = self.pull_word()?;
        self.go_to(target)
    }

    #[inline(always)]
    pub(super) fn push_register(&mut self, value: u8) -> Outcome<B> {
        self.idle()?;
        self.push(value)
    }

    #[inline(always)]
    pub(super) fn pull_a(&mut self) -> Outcome<B> {
        self.begin_pulling()?;
        let value = self.pull()?;
        self.cpu.lda(value);
        Ok(())
    }

    /// Like `cli` and `sei`, it changes the flag only after the CPU has looked for interrupts.
    #[inline(always)]
    pub(super) fn pull_flags(&mut self) -> Outcome<B> {
        self.bus.notice(Notice::Unmask)?;
        self.begin_pulling()?;
        let flags = Flags::from_byte(self.pull()?);
        self.polled = Some(self.poll());
        self.cpu.flags = flags;
        Ok(())
    }

    #[inline(always)]
    pub(super) fn mask_irq(&mut self, is_masked: bool) -> Outcome<B> {
        if !is_masked {
            self.bus.notice(Notice::Unmask)?;
        }
        self.idle()?;
        self.polled = Some(self.poll());
        let flags = if is_masked { IRQ_MASK } else { 0 };
        self.cpu.flags.copy(IRQ_MASK, flags);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn brk(&mut self) -> Outcome<B> {
        self.bus.notice(Notice::Break)?;
        self.fetch()?;
        // A handler always runs its first instruction.
        self.polled = Some(false);
        self.enter_handler(true).map(drop)
    }

    #[inline(always)]
    pub(super) fn jam(&mut self) -> Outcome<B> {
        self.bus.notice(Notice::Jam)?;
        self.cpu.pc = self.cpu.pc.wrapping_sub(1);
        self.cpu.is_jammed = true;
        self.polled = Some(false);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn interrupt(&mut self) -> Outcome<B, Interrupt> {
        self.bus.dummy_read(self.cpu.pc)?;
        self.bus.dummy_read(self.cpu.pc)?;
        self.enter_handler(false)
    }

    /// An interrupt whose three pushes are reads. <https://www.nesdev.org/wiki/CPU_power_up_state>
    pub(super) fn reset(&mut self) -> Outcome<B> {
        self.bus.dummy_read(self.cpu.pc)?;
        self.bus.dummy_read(self.cpu.pc)?;
        for _ in 0..3 {
            self.bus.dummy_read(self.top_of_stack())?;
            self.cpu.stack_pointer = self.cpu.stack_pointer.wrapping_sub(1);
        }
        self.go_to_vector(RESET_VECTOR)
    }

    /// The vector is chosen late, so an NMI can take over an IRQ or a `brk` that has begun.
    #[inline(always)]
    fn enter_handler(&mut self, is_instruction: bool) -> Outcome<B, Interrupt> {
        self.push_pc()?;
        self.push(self.cpu.flags.as_byte(is_instruction))?;
        if self.bus.interrupts().nmi {
            self.bus.acknowledge_nmi();
            self.go_to_vector(NMI_VECTOR).map(|()| Interrupt::Nmi)
        } else {
            self.go_to_vector(IRQ_VECTOR).map(|()| Interrupt::Irq)
        }
    }

    #[inline(always)]
    fn go_to_vector(&mut self, vector: u16) -> Outcome<B> {
        self.cpu.flags.copy(IRQ_MASK, IRQ_MASK);
        let handler = self.read_pointer(vector)?;
        self.go_to(handler)
    }

    #[inline(always)]
    fn go_to(&mut self, target: u16) -> Outcome<B> {
        self.cpu.pc = target;
        self.bus.notice(Notice::Jump(target))
    }

    #[inline(always)]
    fn top_of_stack(&self) -> u16 {
        STACK | u16::from(self.cpu.stack_pointer)
    }

    #[inline(always)]
    fn push(&mut self, value: u8) -> Outcome<B> {
        self.bus.push(self.top_of_stack(), value)?;
        self.cpu.stack_pointer = self.cpu.stack_pointer.wrapping_sub(1);
        Ok(())
    }

    #[inline(always)]
    fn push_pc(&mut self) -> Outcome<B> {
        let [low, high] = self.cpu.pc.to_le_bytes();
        self.push(high)?;
        self.push(low)
    }

    #[inline(always)]
    fn begin_pulling(&mut self) -> Outcome<B> {
        self.idle()?;
        self.bus.dummy_read(self.top_of_stack())
    }

    #[inline(always)]
    fn pull(&mut self) -> Outcome<B, u8> {
        self.cpu.stack_pointer = self.cpu.stack_pointer.wrapping_add(1);
        self.bus.read(self.top_of_stack())
    }

    #[inline(always)]
    fn pull_word(&mut self) -> Outcome<B, u16> {
        Ok(u16::from_le_bytes([self.pull()?, self.pull()?]))
    }
}
