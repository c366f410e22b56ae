//! What one event shows of a window, and what many events show together.

use std::collections::BTreeMap;

use crate::{buttons::Buttons, machines::console::Console, units::Frames};

/// So many events that agree settle a figure.
const ENOUGH: usize = 12;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Width {
    pub(crate) frames: Frames,
    pub(crate) bound: Bound,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Bound {
    Exact,
    /// It was still open at the last delay that could be tried.
    AtLeast,
    /// The player was not seen to be in harm any sooner.
    AtMost,
}

/// One hit, ledge, landing or press, with all that it takes to measure it again.
#[derive(Clone)]
pub(crate) struct Event {
    pub(crate) width: Width,
    pub(crate) start: Console,
    /// What is held on each frame from the start, but for the press that is tried.
    pub(crate) inputs: Vec<Buttons>,
    pub(crate) method: Method,
}

#[derive(Clone, Copy)]
pub(crate) enum Method {
    /// Frame 0 is the hit. Health may go on draining for so long, as part of it.
    Protection { drain: Frames },
    /// A press on frame 0 acts on the first frame without ground. A jump shows within `patience`.
    Coyote { patience: Frames },
    /// A press on frame `on_time` acts on the first frame with ground, and shows after `takeoff`.
    JumpBuffer {
        on_time: Frames,
        takeoff: Frames,
        is_held: bool,
        /// Every press jumps at once, so none waits.
        can_fly: bool,
    },
    /// The press is on frame 0.
    InputLag { button: Buttons },
}

pub(crate) struct Figure {
    /// The earliest of the events that give the figure.
    pub(crate) example: Event,
    pub(crate) events: usize,
    pub(crate) agreeing: usize,
    /// Widths that contradict the figure.
    pub(crate) others: Vec<Other>,
    pub(crate) remarks: Vec<Remark>,
}

pub(crate) struct Other {
    pub(crate) width: Width,
    pub(crate) events: usize,
    pub(crate) source: Source,
}

/// What sets some events apart.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Source {
    Unknown,
    /// The first hit took the last of the health.
    Respawn,
    /// The second came in a fall, or took all of the health at once.
    Piercing,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Remark {
    /// A hit takes its health a little at a time.
    Drains(Frames),
    /// A tap waits only so long.
    ShorterIfReleased(Frames),
    /// A button that is held jumps at the landing, however early it was pressed.
    HeldButtonJumps,
}

/// Why there is no figure.
#[derive(Clone, Copy)]
pub(crate) enum Unmet {
    /// The user named no place, and none behaves as it should.
    NoGuess,
    /// The place always held this.
    Still(u16),
    /// Y changes, but not as a jump does.
    NoJump,
    NoEvent,
    /// Each hit took the last of the health, and no other followed.
    OnlyFatalHits(usize),
    /// No hit followed any of so many, within this time.
    NoSecondHit {
        hits: usize,
        waited: Frames,
    },
}

impl Width {
    pub(super) fn new(frames: usize, bound: Bound) -> Self {
        Self {
            frames: Frames(frames as u32),
            bound,
        }
    }

    /// Whether a window of `size` could have been measured as this.
    fn allows(self, size: Frames) -> bool {
        match self.bound {
            Bound::Exact => size == self.frames,
            Bound::AtLeast => size >= self.frames,
            Bound::AtMost => size <= self.frames,
        }
    }
}

impl Figure {
    /// The least of the common exact widths, unless more events were still open beyond it.
    pub(super) fn by_vote(events: &[Event]) -> Result<Self, Unmet> {
        let widths = || events.iter().map(|event| event.width);
        let still_open = || widths().filter(|width| width.bound == Bound::AtLeast);
        let exact = tally(widths().filter(|width| width.bound == Bound::Exact));
        let most = exact.values().copied().max().unwrap_or(0);
        // Frames that lag, and options such as a slower game, only ever lengthen a window.
        let shortest_common = exact.into_iter().find(|&(_, count)| 2 * count > most);
        let winner = shortest_common.filter(|&(exact, count)| {
            count > still_open().filter(|it| !it.allows(exact.frames)).count()
        });
        let width = winner.map(|(width, _)| width).or(still_open().max());
        let mut figure = Self::new(width.ok_or(Unmet::NoEvent)?, events);
        // One alone is more likely an accident, such as a frame that lagged.
        figure.others.retain(|other| other.events > 1);
        Ok(figure)
    }

    /// Whether more of the same events would add nothing.
    pub(super) fn is_settled(events: &[Event]) -> bool {
        Self::by_vote(events)
            .is_ok_and(|it| it.width().bound == Bound::Exact && it.agreeing >= ENOUGH)
    }

    /// Whether the window is known to outlast a fall of so many frames.
    pub(super) fn outlasts(events: &[Event], frames: usize) -> bool {
        let outlasts =
            |width: Width| width.bound == Bound::AtLeast && width.frames.0 as usize >= frames;
        events.len() >= ENOUGH / 2 && Self::by_vote(events).is_ok_and(|it| outlasts(it.width()))
    }

    /// At least one of the events must have this width.
    pub(super) fn new(width: Width, events: &[Event]) -> Self {
        let agreeing = || events.iter().filter(|event| event.width == width);
        let example = agreeing().min_by_key(|event| event.start.frame());
        let widths = events.iter().map(|event| event.width);
        let contradicts = |other: &Width| !other.allows(width.frames);
        Self {
            example: example.expect("an event has the width").clone(),
            events: events.len(),
            agreeing: agreeing().count(),
            others: Other::list(widths.filter(contradicts), Source::Unknown),
            remarks: Vec::new(),
        }
    }

    pub(crate) fn width(&self) -> Width {
        self.example.width
    }
}

impl Other {
    /// Each exact width, and the most telling of each kind of bound.
    pub(super) fn list(widths: impl Iterator<Item = Width>, source: Source) -> Vec<Self> {
        let widths = Vec::from_iter(widths);
        let with = |bound| widths.iter().copied().filter(move |it| it.bound == bound);
        let bounds = [with(Bound::AtLeast).max(), with(Bound::AtMost).min()];
        let bounds = (bounds.into_iter().flatten()).map(|it| (it, with(it.bound).count()));
        let counted = tally(with(Bound::Exact)).into_iter().chain(bounds);
        Vec::from_iter(counted.map(|(width, events)| Self {
            width,
            events,
            source,
        }))
    }
}

fn tally(widths: impl Iterator<Item = Width>) -> BTreeMap<Width, usize> {
    let mut counts = BTreeMap::new();
    for width in widths {
        *counts.entry(width).or_default() += 1;
    }
    counts
}
