//! Calls one routine on a whole console, with whatever banks are switched in.

use framepump_nes::Cpu;

use super::{Machine, View};
use crate::{
    machines::bare_cpu::{CYCLE_LIMIT, Registers, Returned},
    registers::STACK,
    units::{Address, Cycles},
};

/// No code can lie here, so reaching it means that the routine has returned.
const RETURN_ADDRESS: Address = Address(0x4018);

impl Machine {
    /// Runs a routine with interrupts and samples off. What it wrote to RAM stays; the rest of the
    /// console is as it was. An error gives the cause, and where the routine stopped.
    pub(crate) fn call(
        &mut self,
        routine: Address,
        registers: Registers,
    ) -> Result<Returned, (String, Address)> {
        let mut copy = self.view().to_blind_machine();
        let mut stack_pointer = self.view().cpu_state().stack_pointer;
        // `rts` adds one to the address that it pulls.
        for byte in (RETURN_ADDRESS.0 - 1).to_be_bytes() {
            copy.poke(STACK + stack_pointer.into(), byte);
            stack_pointer = stack_pointer.wrapping_sub(1);
        }
        let cycles = copy.run_routine(routine, registers, stack_pointer);
        let end = copy.view().next_address();
        if copy.view().check_for_a_jam().is_err() {
            return Err(("jammed the CPU".to_owned(), end));
        } else if end != RETURN_ADDRESS {
            return Err((format!("did not return within {CYCLE_LIMIT} cycles"), end));
        }
        *self.ram_mut() = *copy.view().ram();
        self.cartridge_ram_mut()
            .copy_from_slice(copy.cartridge_ram_mut());
        Ok(Returned {
            registers: copy.view().cpu_state().registers(),
            cycles,
        })
    }

    fn run_routine(&mut self, routine: Address, registers: Registers, stack_pointer: u8) -> Cycles {
        let is_over = |view: View, cycles: u64| {
            view.next_address() == RETURN_ADDRESS
                || cycles > CYCLE_LIMIT.into()
                || view.check_for_a_jam().is_err()
        };
        match self {
            Self::Own(own) => {
                let nes = own.tamper();
                let start = nes.now();
                *nes.cpu_mut() = Cpu {
                    stack_pointer,
                    ..registers.at(routine)
                };
                nes.run_undisturbed(&mut |nes| is_over(View::Own(nes), nes.now() - start));
                Cycles(nes.now() - start)
            }
            Self::Tetanes(tetanes) => {
                let mut cycles = Cycles(0);
                tetanes.begin_call(routine, registers, stack_pointer);
                while !is_over(View::Tetanes(tetanes), cycles.0) {
                    cycles.0 += tetanes.run_instruction_without_nmi().0;
                }
                cycles
            }
        }
    }

    fn cartridge_ram_mut(&mut self) -> &mut [u8] {
        match self {
            Self::Own(own) => own.tamper().cartridge_mut().work_ram_mut(),
            Self::Tetanes(tetanes) => tetanes.cartridge_ram_mut(),
        }
    }
}
