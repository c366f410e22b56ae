//! Finds who wrote to a place, by playing a run again.

use std::{collections::VecDeque, fmt, ops::ControlFlow};

use super::{
    calls::CallStack,
    listing::{Listing, operand_address},
};
use crate::{
    error::Result,
    formats::{
        movie::{Input, edit::Edit},
        place::{Place, is_a_register},
    },
    machines::{
        console::{Console, frames::Listener},
        failure::Failure,
        machine::{
            View,
            step::{Access, AccessKind, Interrupt, Step},
        },
        memory::{Location, Memory, place_of},
    },
    memory_map::PRG_START,
    registers::unmirrored,
    units::{Address, Frames, Site},
};

/// Of a longer list, the last are kept.
pub(crate) const MOST_WRITES: usize = 100_000;

/// One write to memory. It displays as
/// `frame 50: 3 -> 0 by sta shots,x (X=4), bug.s:52, in spawn < walk < main`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MemoryWrite {
    /// The frame, from 1, in or after which it was made.
    pub frame: Frames,
    /// The byte that was written.
    pub address: Address,
    /// Its value before. A hardware register has none.
    pub old: Option<u8>,
    /// The value that was written.
    pub new: u8,
    /// The instruction's address. A poke has none.
    pub pc: Option<Address>,
    /// The instruction and its index, or what else made it, such as a test's poke.
    pub(crate) author: String,
    /// The instruction's file and line, if the symbols have them.
    pub(crate) source: Option<(String, usize)>,
    /// The instruction's routine, and then each caller.
    pub(crate) routines: Vec<String>,
}

/// A write, before it has been put into words.
#[derive(Clone)]
pub(crate) struct RawWrite {
    pub(crate) frame: Frames,
    pub(crate) address: Address,
    pub(crate) old: Option<u8>,
    pub(crate) new: u8,
    author: Author,
    is_in_a_call: bool,
}

#[derive(Clone)]
enum Author {
    Code {
        step: Step,
        operand: Site,
        calls: CallStack,
    },
    /// Its entry, after this instruction.
    Interrupt {
        after: Site,
        calls: CallStack,
    },
    Test,
}

/// Plays frames, and tells of each write to some runs of bytes, with the run's index.
pub(crate) struct Scribe<'a> {
    /// Each run's start, and its bytes as they are now.
    runs: Vec<(Place, Vec<u8>)>,
    calls: CallStack,
    frame: Frames,
    /// Whether it is hearing a test's call, of which only the writes to RAM last.
    is_in_a_call: bool,
    tell: &'a mut dyn FnMut(usize, RawWrite),
}

/// Plays a console's run again from power-on, and lists the last 100,000 writes to a byte.
pub fn why(console: &Console, byte: impl Location) -> Result<Vec<MemoryWrite>> {
    let place = place_of(byte, console.symbols())?;
    let (movie, fresh) = console.rewound()?;
    Ok(writes_to(fresh, movie.frames(), place, 1, |_| true).listed)
}

#[cfg_attr(not(feature = "command"), expect(dead_code))]
pub(crate) struct Writes {
    pub(crate) listed: Vec<MemoryWrite>,
    /// How many there were, which may be more.
    pub(crate) count: usize,
    /// What ended the run early.
    pub(crate) failure: Option<Failure>,
}

pub(crate) fn writes_to(
    mut console: Console,
    inputs: impl IntoIterator<Item = Input>,
    start: Place,
    size: u16,
    is_wanted: impl Fn(&RawWrite) -> bool,
) -> Writes {
    let (mut writes, mut count) = (VecDeque::new(), 0);
    let mut keep = |_, write| {
        if is_wanted(&write) {
            if writes.len() == MOST_WRITES {
                writes.pop_front();
            }
            writes.push_back(write);
            count += 1;
        }
    };
    let mut scribe = Scribe::new([(start, size)], &mut keep);
    let played = (scribe.power_on(&mut console)).and_then(|()| {
        inputs
            .into_iter()
            .try_for_each(|input| scribe.play(&mut console, input))
    });
    let mut listing = Listing::new(console.symbols());
    Writes {
        listed: writes
            .iter()
            .map(|write| write.in_words(&mut listing))
            .collect(),
        count,
        failure: played.err(),
    }
}

impl<'a> Scribe<'a> {
    pub(crate) fn new(
        runs: impl IntoIterator<Item = (Place, u16)>,
        tell: &'a mut dyn FnMut(usize, RawWrite),
    ) -> Self {
        Self {
            runs: runs
                .into_iter()
                .map(|(start, size)| (start, vec![0; size.into()]))
                .collect(),
            calls: CallStack::default(),
            frame: Frames(0),
            is_in_a_call: false,
            tell,
        }
    }

    /// Makes the edits that come before the first frame.
    pub(crate) fn power_on(&mut self, console: &mut Console) -> Result<(), Failure> {
        self.look(console.view());
        console
            .make_due_edits(|edit, view| self.hear_edit(edit, view))
            .map(drop)
    }

    pub(crate) fn play(&mut self, console: &mut Console, input: Input) -> Result<(), Failure> {
        let has_missed_frames = self.frame != console.frame();
        if has_missed_frames || input.restart.is_some() {
            self.calls = CallStack::default();
        }
        console.begin_frame(input)?;
        self.frame = console.frame();
        self.look(console.view());
        console.run_on(Some(self)).map(drop)
    }

    fn look(&mut self, view: View) {
        for (start, bytes) in &mut self.runs {
            (0..)
                .zip(bytes)
                .for_each(|(index, byte)| *byte = view.peek(start.address + index));
        }
    }

    fn note(&mut self, address: Address, new: u8, author: impl Fn(&CallStack) -> Author) {
        let (address, frame) = (unmirrored(address.0), self.frame);
        let is_ram = !is_a_register(address) && address < PRG_START;
        if self.is_in_a_call && !is_ram {
            return;
        }
        let is_in_a_call = self.is_in_a_call;
        for (run, (start, bytes)) in self.runs.iter_mut().enumerate() {
            let index = address.0.checked_sub(unmirrored(start.address.0).0);
            if let Some(byte) = index.and_then(|index| bytes.get_mut(usize::from(index))) {
                let old = Some(std::mem::replace(byte, new)).filter(|_| is_ram);
                (self.tell)(
                    run,
                    RawWrite {
                        frame,
                        address,
                        old,
                        new,
                        author: author(&self.calls),
                        is_in_a_call,
                    },
                );
            }
        }
    }
}

impl Listener for Scribe<'_> {
    fn wants_accesses(&self) -> bool {
        true
    }

    fn hear(&mut self, step: &Step, accesses: &[Access], view: View) -> ControlFlow<()> {
        let writes = || {
            accesses
                .iter()
                .filter(|access| access.kind == AccessKind::Write)
        };
        let by_interrupt = step.interrupt.map_or(0, |_| Interrupt::PUSHES.into());
        let by_instruction = writes().count().saturating_sub(by_interrupt);
        for (index, write) in writes().enumerate() {
            self.note(Address(write.address), write.value, |calls| {
                match index < by_instruction {
                    true => Author::Code {
                        step: *step,
                        operand: view.site(operand_address(step)),
                        calls: calls.clone(),
                    },
                    false => Author::Interrupt {
                        after: step.site,
                        calls: calls.clone(),
                    },
                }
            });
        }
        self.calls.follow(step, view);
        ControlFlow::Continue(())
    }

    fn hear_edit(&mut self, edit: Edit, view: View) {
        match edit {
            Edit::Poke(address, byte) | Edit::WriteMapper(address, byte) => {
                self.note(address, byte, |_| Author::Test)
            }
            Edit::SetRegisters(registers) if registers.pc != view.next_address() => {
                self.calls
                    .enter(view.site(registers.pc), registers.stack_pointer);
            }
            Edit::Call(start, bank) => {
                let Ok(mut copy) = view.about_to_call(start, bank) else {
                    return;
                };
                let interrupted = std::mem::take(&mut self.calls);
                self.calls.enter(
                    copy.view().next_site(),
                    copy.view().cpu_state().stack_pointer,
                );
                self.look(copy.view());
                self.is_in_a_call = true;
                copy.trace_routine(|step, accesses, view| _ = self.hear(step, accesses, view));
                (self.calls, self.is_in_a_call) = (interrupted, false);
            }
            _ => {}
        }
    }
}

impl RawWrite {
    #[cfg(feature = "command")]
    pub(crate) fn is_a_change(&self) -> bool {
        self.old != Some(self.new)
    }

    pub(crate) fn in_words(&self, listing: &mut Listing) -> MemoryWrite {
        let symbols = listing.symbols;
        let (author, code) = match &self.author {
            Author::Code {
                step,
                operand,
                calls,
            } => {
                let index = step
                    .index()
                    .map(|index| format!(" ({index:?}={})", step.before.get(index)));
                (
                    listing.instruction(step, *operand) + &index.unwrap_or_default(),
                    Some((step.site, calls)),
                )
            }
            Author::Interrupt { after, calls } => {
                ("an interrupt's push".to_owned(), Some((*after, calls)))
            }
            Author::Test => ("the test".to_owned(), None),
        };
        let mut routines = code.map_or(Vec::new(), |(site, calls)| calls.routines(site, symbols));
        routines.extend(self.is_in_a_call.then(|| "the test".to_owned()));
        MemoryWrite {
            pc: code.map(|(site, _)| site.address),
            frame: self.frame,
            address: self.address,
            old: self.old,
            new: self.new,
            author,
            source: code.and_then(|(site, _)| listing.source(site)),
            routines,
        }
    }
}

impl MemoryWrite {
    /// `3 -> 0`, or for a register `$1E`.
    pub(crate) fn change(&self) -> String {
        match self.old {
            Some(old) => format!("{old} -> {}", self.new),
            None => format!("${:02X}", self.new),
        }
    }

    /// All that follows the change.
    pub(crate) fn cause(&self) -> String {
        let mut parts = vec![format!("by {}", self.author)];
        parts.extend(
            self.source
                .iter()
                .map(|(file, line)| format!("{file}:{line}")),
        );
        parts.extend(
            (!self.routines.is_empty()).then(|| format!("in {}", self.routines.join(" < "))),
        );
        parts.join(", ")
    }
}

impl fmt::Display for MemoryWrite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "frame {}: {} {}",
            self.frame.0,
            self.change(),
            self.cause()
        )
    }
}
