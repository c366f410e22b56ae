//! Changes a console other than by its buttons, and keeps each change on the tape.

use super::{Console, watchpoints::Watchpoint};
use crate::{
    cpu_registers::CpuRegisters,
    error::{Error, Result},
    formats::{
        movie::edit::{Edit, TimedEdit},
        place::{Bank, Place},
        symbols::no_address,
    },
    machines::{
        bare_cpu::{Registers, Returned},
        failure::Failure,
        memory::{Location, Memory, place_of},
    },
    units::{Address, Cycles, Frames, PrgOffset, Site},
};

/// How long a routine that is called in play may take.
pub(crate) const LONGEST_CALL: Frames = Frames(600);
const MAPPER_START: Address = Address(0x4020);

/// A routine that has been called in play, and has yet to return.
#[derive(Clone, Copy)]
pub(crate) struct PendingCall {
    caller: CpuRegisters,
    routine: Site,
    /// The bank that made way for the routine's.
    displaced: Option<PrgOffset>,
    began: Cycles,
}

impl Console {
    /// Changes the CPU's registers.
    pub fn set_cpu(&mut self, registers: CpuRegisters) {
        self.make_infallible_edit(Edit::SetRegisters(registers));
    }

    /// Makes the CPU go on from a label, with its bank switched in. Nothing runs yet.
    pub fn jump(&mut self, target: impl Location) -> Result<()> {
        self.jump_to(place_of(target, self.symbols())?)
    }

    /// Gives the mapper a byte, as `sta` would, but in no time and with no bus conflict.
    pub fn write_mapper(&mut self, address: Address, value: u8) -> Result<()> {
        let refuse = |cause| Error::input(format!("cannot write to the mapper: {address} {cause}"));
        self.make_edit(Edit::WriteMapper(address, value))
            .map_err(refuse)
    }

    /// Runs one routine in its own bank, in no time and with interrupts off. What it writes to RAM
    /// stays, and all else is put back.
    pub fn call(
        &mut self,
        routine: impl Location,
        registers: Registers,
    ) -> Result<Returned, Failure> {
        let routine = place_of(routine, self.symbols())?;
        self.call_at(routine, registers)
            .map_err(|cause| self.fail(cause.to_string()))
    }

    /// Runs one routine as if the game had called it: time passes, interrupts come, and all that it
    /// does stays. Then the CPU's registers are put back. It may take up to 600 frames.
    pub fn call_in_play(
        &mut self,
        routine: impl Location,
        registers: Registers,
    ) -> Result<Returned, Failure> {
        let call = self.begin_call(place_of(routine, self.symbols())?, registers)?;
        if !self.run_to_a_hit(call.returned(), LONGEST_CALL, self.pads)? {
            let routine = self.symbols().describe_site(call.routine);
            return Err(self.fail(format!("{routine} did not return within {LONGEST_CALL}")));
        }
        Ok(self.finish_call(call))
    }

    pub(crate) fn jump_to(&mut self, target: Place) -> Result<()> {
        let site = self.switch_in(target)?;
        self.set_cpu(CpuRegisters {
            pc: site.address,
            ..self.cpu()
        });
        self.is_announced = false;
        Ok(())
    }

    pub(crate) fn call_at(&mut self, routine: Place, registers: Registers) -> Result<Returned> {
        let site = self.locate(routine)?;
        let start = CpuRegisters {
            status: CpuRegisters::IRQ_MASK,
            ..self.cpu()
        };
        let returned = self.make_call(entering(site, start, registers), site.offset);
        returned.map_err(|cause| Error::input(format!("`{}` {cause}", self.name_of(routine))))
    }

    /// Nothing runs yet.
    pub(crate) fn begin_call(
        &mut self,
        routine: Place,
        registers: Registers,
    ) -> Result<PendingCall> {
        let (caller, before) = (self.cpu(), self.view().site(self.locate(routine)?.address));
        let routine = self.switch_in(routine)?;
        let mut start = entering(routine, caller, registers);
        for (address, byte) in start.push_return_to(caller.pc) {
            self.make_infallible_edit(Edit::Poke(address, byte));
        }
        self.set_cpu(start);
        self.is_announced = false;
        Ok(PendingCall {
            caller,
            routine,
            displaced: before
                .offset
                .filter(|_| routine.offset.is_some() && routine != before),
            began: self.traced,
        })
    }

    pub(crate) fn finish_call(&mut self, call: PendingCall) -> Returned {
        let returned = Returned {
            registers: self.view().cpu_state().registers(),
            cycles: Cycles(self.traced.0.saturating_sub(call.began.0)),
        };
        // A bank that the routine has switched in is one of its effects.
        if let Some(bank) = call
            .displaced
            .filter(|_| self.view().site(call.routine.address) == call.routine)
        {
            self.make_infallible_edit(Edit::SwitchIn(call.routine.address, bank));
        }
        self.set_cpu(call.caller);
        returned
    }

    /// Where code at a place would run.
    pub(crate) fn locate(&self, place: Place) -> Result<Site> {
        self.view().locate(place).ok_or_else(|| match place.bank {
            Bank::Floating(offset) => no_address(&self.name_of(place), offset),
            _ => Error::input(format!(
                "`{}` is in a bank that is not switched in, and a .nl file does not say in which \
                 of this board's banks; a .dbg file does",
                self.name_of(place)
            )),
        })
    }

    /// An error ends a sentence that begins with the place.
    pub(crate) fn make_edit(&mut self, edit: Edit) -> Result<(), String> {
        self.record_lent_ram();
        let moment = self.moment();
        match edit {
            Edit::Poke(address, byte) => self
                .machine
                .poke(address, byte)
                .then_some(())
                .ok_or("is not RAM")?,
            Edit::WriteMapper(address, _) if address < MAPPER_START => {
                return Err("is not on the cartridge".into());
            }
            Edit::WriteMapper(address, byte) => self.machine.write_to_mapper(address, byte),
            Edit::SwitchIn(address, offset) => self.machine.switch_in(address, offset)?,
            Edit::Call(start, bank) => return self.make_call(start, bank).map(drop),
            Edit::SetRegisters(registers) => {
                self.is_announced &= registers.pc == self.cpu().pc;
                self.machine.set_registers(registers);
            }
            Edit::Hold(pads) => self.pads = pads,
            Edit::Cut if self.open_frame.is_some() => {
                self.machine.cut_frame();
                self.close_frame();
            }
            Edit::Cut | Edit::Stop => {}
        }
        self.tape.record_edit(TimedEdit { moment, edit });
        Ok(())
    }

    fn make_call(
        &mut self,
        start: CpuRegisters,
        bank: Option<PrgOffset>,
    ) -> Result<Returned, String> {
        self.record_lent_ram();
        let describe = |(cause, at)| format!("{cause}, at {}", self.rom.symbols().describe(at));
        let returned = self.machine.call(start, bank).map_err(describe)?;
        self.tape.record_edit(TimedEdit {
            moment: self.moment(),
            edit: Edit::Call(start, bank),
        });
        Ok(returned)
    }

    pub(super) fn make_infallible_edit(&mut self, edit: Edit) {
        self.make_edit(edit).expect("this edit cannot fail");
    }

    pub(super) fn record_lent_ram(&mut self) {
        let moment = self.moment();
        for edit in self.pokes_of_lent_ram() {
            self.tape.record_edit(TimedEdit { moment, edit });
        }
        self.lent_ram = None;
    }

    pub(super) fn pokes_of_lent_ram(&self) -> Vec<Edit> {
        let pairs = self
            .lent_ram
            .iter()
            .flat_map(|before| before.iter().zip(self.ram()));
        let changed = (0..).zip(pairs).filter(|(_, (old, new))| old != new);
        changed
            .map(|(address, (_, &new))| Edit::Poke(Address(address), new))
            .collect()
    }

    fn switch_in(&mut self, place: Place) -> Result<Site> {
        let site = self.locate(place)?;
        if let Some(offset) = site
            .offset
            .filter(|_| self.view().site(site.address) != site)
        {
            (self.make_edit(Edit::SwitchIn(site.address, offset)))
                .map_err(|cause| Error::input(format!("`{}` {cause}", self.name_of(place))))?;
        }
        Ok(site)
    }

    fn name_of(&self, place: Place) -> String {
        let offset = match place.bank {
            Bank::Any => self.view().site(place.address).offset,
            Bank::Known(offset) | Bank::Floating(offset) | Bank::Near(offset) => Some(offset),
        };
        let name = self.symbols().labels().at_site(Site {
            offset,
            address: place.address,
        });
        name.map_or(place.address.to_string(), |name| name.to_string())
    }
}

impl PendingCall {
    pub(crate) fn returned(self) -> Watchpoint {
        Watchpoint::on_return_to(self.caller)
    }
}

fn entering(
    routine: Site,
    cpu: CpuRegisters,
    Registers { a, x, y, carry }: Registers,
) -> CpuRegisters {
    CpuRegisters {
        pc: routine.address,
        a,
        x,
        y,
        status: cpu.status & !CpuRegisters::CARRY | u8::from(carry),
        ..cpu
    }
}
