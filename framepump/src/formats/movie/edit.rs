//! What a test does to a console other than press its buttons. A movie keeps each as a comment.

use std::fmt;

use crate::{
    buttons::Buttons,
    cpu_registers::CpuRegisters,
    formats::place::number,
    units::{Address, Cycles, Frames, PrgOffset},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Edit {
    Poke(Address, u8),
    WriteMapper(Address, u8),
    SwitchIn(Address, PrgOffset),
    /// Of the routine at `pc`, with this byte of PRG switched in there. Only RAM keeps its effects.
    Call(CpuRegisters, Option<PrgOffset>),
    SetRegisters(CpuRegisters),
    /// Other buttons, for the rest of the frame.
    Hold([Buttons; 2]),
    /// The frame ends here, because the console is about to be reset or switched off.
    Cut,
    /// The movie ends here, inside its last frame.
    Stop,
}

/// It displays as `12` after that frame, or as `12+345` so many cycles into it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Moment {
    pub(crate) frame: Frames,
    pub(crate) cycle: Option<Cycles>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TimedEdit {
    pub(crate) moment: Moment,
    pub(crate) edit: Edit,
}

impl Moment {
    pub(crate) fn has_come_by(self, now: Self) -> bool {
        let order = |moment: Self| (moment.frame, moment.cycle.is_none(), moment.cycle);
        order(self) <= order(now)
    }
}

impl TimedEdit {
    pub(super) fn parse(words: &[&str]) -> Option<Self> {
        let (moment, words) = words.split_first()?;
        let (frame, cycle) = match moment.split_once('+') {
            Some((frame, cycle)) => (frame, Some(Cycles(cycle.parse().ok()?))),
            None => (*moment, None),
        };
        let address = |word| whole(word).map(Address);
        let offset = |word| whole(word).map(PrgOffset);
        let edit = match *words {
            ["poke", place, byte] => Edit::Poke(address(place)?, whole(byte)?),
            ["mapper", place, byte] => Edit::WriteMapper(address(place)?, whole(byte)?),
            ["bank", place, bank] => Edit::SwitchIn(address(place)?, offset(bank)?),
            ["call", ref rest @ .., "bank", bank] => {
                Edit::Call(registers(rest)?, Some(offset(bank)?))
            }
            ["call", ref rest @ ..] => Edit::Call(registers(rest)?, None),
            ["registers", ref rest @ ..] => Edit::SetRegisters(registers(rest)?),
            ["hold", first, second] => Edit::Hold([first.parse().ok()?, second.parse().ok()?]),
            ["cut"] => Edit::Cut,
            ["stop"] => Edit::Stop,
            _ => return None,
        };
        let frame = Frames(frame.parse().ok()?);
        Some(Self {
            moment: Moment { frame, cycle },
            edit,
        })
    }
}

fn whole<T: TryFrom<i64>>(word: &str) -> Option<T> {
    number(word)?.try_into().ok()
}

fn registers(words: &[&str]) -> Option<CpuRegisters> {
    let [pc, a, x, y, stack_pointer, status] = *words else {
        return None;
    };
    Some(CpuRegisters {
        pc: Address(whole(pc)?),
        a: whole(a)?,
        x: whole(x)?,
        y: whole(y)?,
        stack_pointer: whole(stack_pointer)?,
        status: whole(status)?,
    })
}

impl fmt::Display for TimedEdit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let registers =
            |CpuRegisters {
                 pc,
                 a,
                 x,
                 y,
                 stack_pointer,
                 status,
             }| { format!("{pc} {a} {x} {y} {stack_pointer} {status}") };
        write!(f, "{}", self.moment.frame.0)?;
        if let Some(Cycles(cycle)) = self.moment.cycle {
            write!(f, "+{cycle}")?;
        }
        match self.edit {
            Edit::Poke(address, byte) => write!(f, " poke {address} {byte}"),
            Edit::WriteMapper(address, byte) => write!(f, " mapper {address} {byte}"),
            Edit::SwitchIn(address, PrgOffset(bank)) => write!(f, " bank {address} ${bank:X}"),
            Edit::Call(cpu, None) => write!(f, " call {}", registers(cpu)),
            Edit::Call(cpu, Some(PrgOffset(bank))) => {
                write!(f, " call {} bank ${bank:X}", registers(cpu))
            }
            Edit::SetRegisters(cpu) => write!(f, " registers {}", registers(cpu)),
            Edit::Hold([first, second]) => write!(f, " hold {first} {second}"),
            Edit::Cut => f.write_str(" cut"),
            Edit::Stop => f.write_str(" stop"),
        }
    }
}
