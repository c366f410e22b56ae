//! How the bytes that a failed test read came to hold what they do.
//!
//! One quick replay finds the frames in which each changed. A second traces only the frames that
//! lead up to its last change.

use std::collections::VecDeque;

use super::{
    listing::Listing,
    why::{RawWrite, Scribe},
};
use crate::{
    error::Result,
    formats::movie::{Movie, Restart},
    machines::{console::Console, machine::View, memory::Memory, watch::Variable},
    registers::unmirrored,
    units::Frames,
};

const CHANGES_SHOWN: usize = 6;
/// A call that was made longer than this before a write is missing from its call stack.
const TRACED_BEFORE: Frames = Frames(1200);

/// One variable, or an array of them.
#[derive(Clone)]
pub(crate) struct Reading {
    pub(crate) variable: Variable,
    pub(crate) count: u16,
}

struct History<'a> {
    reading: &'a Reading,
    values: Vec<i64>,
    changes: VecDeque<Change>,
    count: usize,
    /// Those that made the last change.
    last_writes: VecDeque<RawWrite>,
}

#[derive(Clone, Copy)]
struct Change {
    frame: Frames,
    index: u16,
    old: i64,
    new: i64,
    follows_a_power_cycle: bool,
}

#[derive(Default)]
pub(crate) struct Explanation {
    /// Some on each reading.
    pub(crate) lines: Vec<String>,
    /// The last of the readings that has ever changed.
    pub(crate) suspect: Option<Reading>,
}

pub(crate) fn explain(console: &Console, readings: &[Reading]) -> Result<Explanation> {
    let (movie, fresh) = console.rewound()?;
    let mut histories = Vec::from_iter(
        readings
            .iter()
            .map(|reading| History::new(reading, fresh.view())),
    );
    if histories.is_empty() || movie.first_lost_edit.is_some() {
        return Ok(Explanation::default());
    }
    find_changes(fresh.clone(), &movie, &mut histories);
    find_authors(fresh, &movie, &mut histories);
    let mut listing = Listing::new(console.symbols());
    Ok(Explanation {
        lines: histories
            .iter()
            .flat_map(|history| history.lines(&mut listing))
            .collect(),
        suspect: histories
            .iter()
            .rfind(|history| history.count > 0)
            .map(|history| history.reading.clone()),
    })
}

// Here and below, a jam does not end the replay, since the test may have gone on from it.
fn find_changes(mut console: Console, movie: &Movie, histories: &mut [History]) {
    let mut look = |console: &Console, restart| {
        histories
            .iter_mut()
            .for_each(|history| history.look(console, restart));
    };
    let _ = console.make_due_edits(|_, _| {});
    look(&console, None);
    for input in movie.frames() {
        let _ = console.play(input);
        look(&console, input.restart);
    }
}

fn find_authors(mut console: Console, movie: &Movie, histories: &mut [History]) {
    let wanted = Vec::from_iter(
        histories
            .iter()
            .filter_map(|history| Some(history.changes.back()?.frame)),
    );
    let runs = Vec::from_iter(histories.iter().map(|history| {
        let Reading { variable, count } = history.reading;
        (variable.place, variable.form.size * count)
    }));
    let mut keep = |run: usize, write| histories[run].keep_if_last(write);
    let mut scribe = Scribe::new(runs, &mut keep);
    let _ = scribe.power_on(&mut console);
    let last = wanted.iter().max().copied().unwrap_or_default();
    for (frame, input) in (1..=last.0).map(Frames).zip(movie.frames()) {
        let is_traced = wanted
            .iter()
            .any(|&change| frame <= change && change - frame <= TRACED_BEFORE);
        let _ = match is_traced {
            true => scribe.play(&mut console, input),
            false => console.play(input),
        };
    }
}

impl Reading {
    fn value(&self, index: u16, view: View) -> i64 {
        let Variable { place, form, .. } = self.variable;
        form.value((0..form.size).map(|byte| view.byte_at(place + (index * form.size + byte))))
    }
}

impl<'a> History<'a> {
    fn new(reading: &'a Reading, view: View) -> Self {
        Self {
            reading,
            values: (0..reading.count)
                .map(|index| reading.value(index, view))
                .collect(),
            changes: VecDeque::new(),
            count: 0,
            last_writes: VecDeque::new(),
        }
    }

    fn look(&mut self, console: &Console, restart: Option<Restart>) {
        for (index, value) in (0..self.reading.count).zip(&mut self.values) {
            let new = self.reading.value(index, console.view());
            let old = std::mem::replace(value, new);
            if old != new {
                if self.changes.len() == CHANGES_SHOWN {
                    self.changes.pop_front();
                }
                let follows_a_power_cycle = restart == Some(Restart::Power);
                self.changes.push_back(Change {
                    frame: console.frame(),
                    index,
                    old,
                    new,
                    follows_a_power_cycle,
                });
                self.count += 1;
            }
        }
    }

    fn keep_if_last(&mut self, write: RawWrite) {
        let Variable { place, form, .. } = self.reading.variable;
        let index = (write.address.0 - unmirrored(place.address.0).0) / form.size;
        let is_last = |last: &Change| (last.frame, last.index) == (write.frame, index);
        if write.is_a_change() && self.changes.back().is_some_and(is_last) {
            if self.last_writes.len() == CHANGES_SHOWN {
                self.last_writes.pop_front();
            }
            self.last_writes.push_back(write);
        }
    }

    fn lines(&self, listing: &mut Listing) -> Vec<String> {
        let name = &self.reading.variable.name;
        let subject = match self.reading.count {
            1 => name.to_string(),
            count => format!("{name} ({count} bytes)"),
        };
        let mut lines = vec![match (self.count, self.values.as_slice()) {
            (0, [value]) => format!("  {subject} has been {value} since power-on"),
            (0, _) => format!("  {subject} has not changed since power-on"),
            (1, _) => format!("  {subject} changed once:"),
            (count @ ..=CHANGES_SHOWN, _) => format!("  {subject} changed {count} times:"),
            (count, _) => format!(
                "  {subject} changed {count} times, and these are the last {CHANGES_SHOWN}:"
            ),
        }];
        lines.extend(self.changes.iter().map(
            |&Change {
                 frame,
                 index,
                 old,
                 new,
                 ..
             }| match self.reading.count {
                1 => format!("    frame {}: {old} -> {new}", frame.0),
                _ => format!("    frame {}: {name}+{index} {old} -> {new}", frame.0),
            },
        ));
        let writes = Vec::from_iter(self.last_writes.iter().map(|write| write.in_words(listing)));
        let is_by_power = self
            .changes
            .back()
            .is_some_and(|last| last.follows_a_power_cycle);
        let last_line = lines.last_mut().expect("there is a heading");
        match writes.as_slice() {
            [] if is_by_power => *last_line += " by the power cycle",
            [] => {}
            [first, rest @ ..] if rest.iter().all(|write| write.cause() == first.cause()) => {
                *last_line += &format!(" {}", first.cause());
            }
            // The game's usual update must not hide a stray store before it.
            _ => {
                *last_line += ", in these writes:";
                let Variable { place, form, .. } = self.reading.variable;
                lines.extend(writes.iter().map(|write| {
                    let is_high =
                        (write.address.0 - unmirrored(place.address.0).0) % form.size == 1;
                    let byte = match (form.size, is_high) {
                        (1, _) => "",
                        (_, false) => "low byte ",
                        (_, true) => "high byte ",
                    };
                    format!("      {byte}{} {}", write.change(), write.cause())
                }));
            }
        }
        lines
    }
}
