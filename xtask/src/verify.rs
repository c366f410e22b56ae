//! `cargo xtask verify`: every gate of docs/grace.md, in one report.

mod strips;
mod table;

use anyhow::Result;
use dash_checks::{Cart, RandomPlay, determinism, null_strategies, search::RouteFile, windows};
use framepump::{Failure, Region, audit};
use rayon::prelude::*;

use crate::{breaches::Breaches, build};

const RANDOM_TICKS: usize = 240;

pub(crate) fn run(arguments: &build::Arguments) -> Result<()> {
    let cart = Cart::build(&arguments.build())?;
    let mut breaches = Breaches::new("verify")?;

    let rates = table::tick_rates(&cart)?;
    let rows = table::measure_all(&cart)?;
    table::print(&rows, &rates);
    rows.iter()
        .filter_map(table::Row::breach)
        .for_each(|failure| breaches.add(failure.clone()));

    say!("\nStatic audit");
    // The fastest region, in which a window is over soonest.
    let rate = Region::Ntsc.frames_per_second();
    for line in audit(cart.rom().symbols(), rate, &windows::AUDITED)? {
        let outcome = line.holds().then(|| line.to_string());
        breaches.print(outcome.ok_or_else(|| Failure::new(line.to_string())));
    }

    say!("\nNull strategies: doing nothing, holding a direction, and mashing A, B or both with it");
    let rooms = cart.rooms();
    let outcomes = rooms.par_iter().map(|&room| {
        let runs = null_strategies::all_lose(&cart, room)?;
        Ok(format!("{room}: none of {runs} runs clears it"))
    });
    breaches.print_all(outcomes.collect());

    let runs = determinism::RUNS.map(|(name, ..)| name).join(", ");
    say!("\nDeterminism: NTSC against {runs}");
    let outcomes = rooms.par_iter().map(|&room| {
        let random = Vec::from_iter(RandomPlay::new(room.0.into()).take(RANDOM_TICKS));
        let random = determinism::holds(&cart, room, &random)?;
        // A route reaches what random play does not. One that has gone stale is still input.
        let route = RouteFile::of(&cart, room)
            .read()
            .map(|route| Vec::from_iter(route.inputs()));
        let route = determinism::holds(&cart, room, &route.unwrap_or_default())?;
        Ok(format!(
            "{room}: the same state through {random} of random play and {route} of its route"
        ))
    });
    breaches.print_all(outcomes.collect());

    let picture = build::target_folder("verify")?.join("windows.png");
    strips::save(&cart, &rows, &picture)?;
    say!("\nwrote {}", picture.display());
    breaches.report()
}
