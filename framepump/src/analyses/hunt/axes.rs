//! Guesses which bytes hold the player's position, by how they answer to the pad.

use super::run::{Run, Snapshot};
use crate::{buttons::Buttons, memory_map::RAM_SIZE};

const FRAMES_HELD: usize = 20;
/// Long enough to stop running, or to begin to come down.
const FRAMES_RELEASED: usize = 24;
/// A position moves in small steps, unlike its fraction.
const LARGEST_STEP: i32 = 16;
/// Enough for a player at rest to cross the edge of a block.
const FRAMES_TO_ANSWER: usize = 16;
/// A guess gives way only to a byte with so many times its score.
const LEAD_TO_WIN: f64 = 1.25;
/// After so many probes in which X moved, only one round in `ROUNDS_TO_A_PROBE` has another.
const ENOUGH_PROBES: u32 = 24;
const ROUNDS_TO_A_PROBE: u32 = 8;
const CELLS_IN_A_STRIDE: u32 = 3;
const LARGEST_CELL: u32 = 16;

type Ram = [u8; RAM_SIZE];

/// A byte that holds X or Y, in pixels or in blocks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Axis {
    index: usize,
    cell_size: u8,
}

pub(super) struct Guesser {
    /// For X and for Y, of each byte.
    records: [Vec<Record>; 2],
    pub(super) axes: [Option<Axis>; 2],
    rounds: u32,
}

/// How often a byte has moved like a position.
#[derive(Clone, Copy, Default)]
struct Record {
    score: u32,
    probes: u32,
    /// In all those probes.
    travel: u32,
}

/// How the gap between a byte's values in two trials grew, and what it did then.
struct Gap {
    widest: u32,
    stays: bool,
    closes_slowly: bool,
}

impl Axis {
    pub(super) fn cell(self, ram: &Ram) -> u8 {
        ram[self.index] / self.cell_size
    }
}

impl Guesser {
    pub(super) fn new() -> Self {
        Self {
            records: [(); 2].map(|()| vec![Record::default(); RAM_SIZE]),
            axes: [None; 2],
            rounds: 0,
        }
    }

    /// Call once a round.
    pub(super) fn probe(&mut self, run: &mut Run, snapshot: &Snapshot) {
        self.rounds += 1;
        let is_sure =
            self.axes[0].is_some_and(|x| self.records[0][x.index].probes >= ENOUGH_PROBES);
        let has_tried_long = self.rounds > ENOUGH_PROBES * ROUNDS_TO_A_PROBE;
        if (is_sure || has_tried_long) && !self.rounds.is_multiple_of(ROUNDS_TO_A_PROBE) {
            return;
        }
        let trials = [
            [Buttons::LEFT, Buttons::RIGHT],
            [Buttons::UP | Buttons::A, Buttons::DOWN],
        ];
        for (axis, pair) in trials.into_iter().enumerate() {
            let [one, other] = pair.map(|buttons| trial(run, snapshot, buttons));
            let is_y = axis == 1;
            for (index, record) in self.records[axis].iter_mut().enumerate() {
                // A speed closes slowly too when Left is let go, and a jump is the surest sign of Y.
                let (gap, score) = match Gap::of(index, &one, &other) {
                    Some(gap) if is_y && gap.closes_slowly => (gap, 2),
                    Some(gap) if gap.stays => (gap, 1),
                    _ => continue,
                };
                record.score += score;
                record.probes += 1;
                record.travel += gap.widest;
            }
            self.axes[axis] = best(&self.records[axis], self.axes[axis]);
        }
    }
}

fn best(records: &[Record], last: Option<Axis>) -> Option<Axis> {
    let most = records.iter().map(|record| record.score).max()?;
    let is_near = |record: &Record| f64::from(record.score) * LEAD_TO_WIN >= f64::from(most);
    // The first that comes near the best is likely the variable, and the rest its copies in sprites.
    let index = (last
        .map(|last| last.index)
        .filter(|&index| is_near(&records[index])))
    .or_else(|| records.iter().position(is_near))?;
    let Record { probes, travel, .. } = records[index];
    let stride = travel.checked_div(probes)?;
    let is_settled = |last: &Axis| last.index == index && probes > ENOUGH_PROBES;
    let cell_size = (stride / CELLS_IN_A_STRIDE)
        .next_power_of_two()
        .min(LARGEST_CELL) as u8;
    last.filter(is_settled).or(Some(Axis { index, cell_size }))
}

/// RAM after each frame, as the buttons are held and let go.
fn trial(run: &mut Run, snapshot: &Snapshot, buttons: Buttons) -> Vec<Ram> {
    run.restore(snapshot);
    let play = |frame| {
        let held = if frame < FRAMES_HELD {
            buttons
        } else {
            Buttons::NONE
        };
        run.run_frame([held, Buttons::NONE]);
        *run.machine.view().ram()
    };
    (0..FRAMES_HELD + FRAMES_RELEASED).map(play).collect()
}

impl Gap {
    /// There is none unless it opens in two small steps or more, all one way. A flag opens in one.
    fn of(index: usize, one: &[Ram], other: &[Ram]) -> Option<Self> {
        let differences = one
            .iter()
            .zip(other)
            .map(|(one, other)| one[index].wrapping_sub(other[index]));
        let mut last = 0;
        let steps = differences
            .map(|difference| difference.wrapping_sub(std::mem::replace(&mut last, difference)))
            .map(|step| i32::from(step.cast_signed()));
        let steps = Vec::from_iter(steps.filter(|&step| step != 0));
        let way = steps.first()?.signum();
        let opening = steps.iter().take_while(|step| step.signum() == way).count();
        let widest = way * steps[..opening].iter().sum::<i32>();
        let at_the_end = way * steps.iter().sum::<i32>();
        let closing = steps[opening..].iter().filter(|step| step.signum() != way);
        let is_smooth = steps.iter().all(|step| step.abs() <= LARGEST_STEP);
        (is_smooth && opening >= 2).then(|| Self {
            widest: widest.unsigned_abs(),
            stays: at_the_end * 4 >= widest * 3,
            closes_slowly: closing.count() >= 2 && at_the_end * 4 < widest * 3,
        })
    }
}

/// Whether the pad moves the player, which it does not in a menu, a demo or a death.
pub(super) fn has_control(run: &mut Run, snapshot: &Snapshot, axes: [Option<Axis>; 2]) -> bool {
    let trials = match axes {
        [Some(_), _] => [Buttons::LEFT | Buttons::UP, Buttons::RIGHT],
        [None, _] => [Buttons::LEFT, Buttons::RIGHT | Buttons::A],
    };
    let mut machines = trials.map(|buttons| (snapshot.view().to_blind_machine(), buttons));
    (0..FRAMES_TO_ANSWER).any(|_| {
        run.frames_played += machines.len() as u64;
        let [one, other] = machines.each_mut().map(|(machine, buttons)| {
            machine.run_to_the_end([*buttons, Buttons::NONE]);
            let view = machine.view();
            let position = axes.map(|axis| axis.map(|axis| view.ram()[axis.index]));
            // Sprites are the last resort, since a menu's cursor is one too.
            let sprites = (axes == [None; 2]).then(|| *view.oam());
            (position, sprites, view.ppu().scroll_x)
        });
        one != other
    })
}
