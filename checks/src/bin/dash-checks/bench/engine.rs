//! Times the engine. Its searches keep every state whole and hold each input for one tick, which
//! is the most bookkeeping that a tick can bring.

use std::{num::NonZeroUsize, sync::Mutex, time::Instant};

use anyhow::{Context, Result, ensure};
use dash_checks::Cart;
use framepump::{
    Action, Buttons, Coverage, Cycles, Problem, Script, Search, Stepper, Ticks, Verdict,
};

pub(super) const MILLION: u64 = 1_000_000;
const REPLAYS: u32 = 100;
/// Rooms for the timed searches: with seven to a world, every fourth is a boss once.
const ROOM_STRIDE: usize = 4;
const STATES_IN_EACH_ROOM: u64 = 500_000;
const TRIES: usize = 2;

pub(super) struct Replay {
    pub(super) ticks_per_second: f64,
    pub(super) mean: Cycles,
    pub(super) worst: Cycles,
}

/// A search as it passed a million states. The times are for that last million.
pub(super) struct Mark {
    pub(super) states: u64,
    pub(super) seconds_per_state: f64,
    pub(super) seconds_per_tick: f64,
    /// Above what the process held before the search.
    pub(super) peak_bytes: usize,
}

struct Everything;

impl Problem for Everything {
    fn judge(&self, _: &Stepper, _: &mut u32) -> Verdict {
        Verdict::Open
    }
}

pub(super) fn replay(cart: &Cart, routes: &[Script]) -> Result<Replay> {
    let rooms = starts(cart)?;
    let (began, mut ticks, mut total, mut worst) = (Instant::now(), 0, 0, Cycles(0));
    for (start, route) in rooms.iter().zip(routes) {
        let inputs = Vec::from_iter(route.inputs());
        for _ in 0..REPLAYS {
            let mut game = start.clone();
            for &buttons in &inputs {
                let cycles = game.tick(buttons)?;
                (ticks, total, worst) = (ticks + 1, total + cycles.0, worst.max(cycles));
            }
        }
    }
    let ticks_per_second = ticks as f64 / began.elapsed().as_secs_f64();
    Ok(Replay {
        ticks_per_second,
        mean: Cycles(total / ticks),
        worst,
    })
}

/// Ticks a second on one thread and on `threads`. The two take turns, and each room's best time
/// counts, so that a busy machine does not favour either.
pub(super) fn search(cart: &Cart, routes: &[Script], threads: NonZeroUsize) -> Result<[f64; 2]> {
    let (mut ticks, mut seconds) = (0, [0.0; 2]);
    for (start, route) in starts(cart)?.iter().zip(routes).step_by(ROOM_STRIDE) {
        let search = everything(start)
            .along(route)
            .most_states(STATES_IN_EACH_ROOM);
        let (mut best, mut played) = ([f64::MAX; 2], 0);
        for (index, threads) in [(0, NonZeroUsize::MIN), (1, threads)].repeat(TRIES) {
            let began = Instant::now();
            played = search.clone().threads(threads).run()?.coverage().ticks();
            best[index] = best[index].min(began.elapsed().as_secs_f64());
        }
        ticks += played;
        seconds = [0, 1].map(|index| seconds[index] + best[index]);
    }
    Ok(seconds.map(|seconds| ticks as f64 / seconds))
}

/// Searches the first room on all cores.
pub(super) fn grow(cart: &Cart, millions: u64) -> Result<Vec<Mark>> {
    let start = cart.bare()?.stepper()?;
    let held = || memory_stats::memory_stats().map(|stats| stats.physical_mem);
    let before = held().context("cannot read this process's use of memory")?;
    let log = Mutex::new((Vec::new(), (Instant::now(), 0, 0), 0));
    let watch = |coverage: &Coverage| {
        let (marks, (since, states, ticks), peak_bytes) =
            &mut *log.lock().expect("no panic holds it");
        *peak_bytes = held().unwrap_or(0).saturating_sub(before).max(*peak_bytes);
        if coverage.states() / MILLION > *states / MILLION {
            let seconds = since.elapsed().as_secs_f64();
            marks.push(Mark {
                states: coverage.states(),
                seconds_per_state: seconds / (coverage.states() - *states) as f64,
                seconds_per_tick: seconds / (coverage.ticks() - *ticks) as f64,
                peak_bytes: *peak_bytes,
            });
            (*since, *states, *ticks) = (Instant::now(), coverage.states(), coverage.ticks());
        }
    };
    let search = everything(&start)
        .most_states(millions * MILLION)
        .on_progress(&watch);
    // The engine's own limit is 2 GiB, and ten million states must be able to pass that.
    let outcome = search.most_bytes((2 << 30) * millions.max(10) / 10).run()?;
    let coverage = outcome.coverage();
    ensure!(
        coverage.states() == millions * MILLION,
        crate::CheckFailed(format!("the search stopped early: {coverage}"))
    );
    Ok(log.into_inner().expect("no panic holds it").0)
}

fn everything(start: &Stepper) -> Search<'_> {
    let directions = [Buttons::NONE, Buttons::LEFT, Buttons::RIGHT];
    let inputs = directions
        .into_iter()
        .flat_map(|way| [way, way | Buttons::A, way | Buttons::B]);
    Search::new(start, &Everything).actions(inputs.map(|buttons| Action::new(buttons, Ticks(1))))
}

fn starts(cart: &Cart) -> Result<Vec<Stepper>> {
    let start = |room| Ok(cart.starting_in(room)?.bare()?.stepper()?);
    cart.rooms().into_iter().map(start).collect()
}
