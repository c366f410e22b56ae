//! `cargo xtask verify`: every check of docs/dash/verify.md, in one report.

mod strips;
mod table;

use anyhow::Result;
use dash_checks::{
    Cart, Check, RandomPlay, Room,
    determinism::{self, View},
    frames::{Meter, follow, power_on, survey, tour},
    null_strategies,
    search::RouteFile,
    windows,
};
use framepump::{Failure, Frames, PowerOnRam, Region, Script, Ticks, audit};
use rayon::prelude::*;
use xtask::{heavy::arguments::Verify, output, say};

use crate::breaches::Breaches;

const RANDOM_TICKS: usize = 240;
/// Between two bursts of random play along a route.
const SPACING: Frames = Frames(20);

pub(crate) fn run(arguments: &Verify) -> Result<()> {
    let cart = Cart::build(&arguments.settings.build())?;
    let mut breaches = Breaches::new("verify")?;
    for check in [sizes, widths, no_lag, no_free_wins, same_play] {
        check(&cart, &mut breaches)?;
        if arguments.fail_fast && !breaches.is_empty() {
            break;
        }
    }
    breaches.report()
}

fn sizes(cart: &Cart, breaches: &mut Breaches) -> Result<()> {
    say!("Static audit");
    // The fastest region, in which a window is over soonest.
    let rate = Region::Ntsc.frames_per_second();
    for line in audit(cart.rom().symbols(), rate, &windows::AUDITED)? {
        let outcome = line.holds().then(|| line.to_string());
        breaches.print(outcome.ok_or_else(|| Failure::new(line.to_string())));
    }
    Ok(())
}

fn widths(cart: &Cart, breaches: &mut Breaches) -> Result<()> {
    say!("");
    let rates = table::tick_rates(cart)?;
    let rows = table::measure_all(cart)?;
    table::print(&rows, &rates);
    rows.iter()
        .filter_map(table::Row::breach)
        .for_each(|failure| breaches.add(failure.clone()));

    let picture = output::target_folder("verify")?.join("windows.png");
    strips::save(cart, &rows, &picture)?;
    say!("wrote {}", picture.display());
    Ok(())
}

fn no_lag(cart: &Cart, breaches: &mut Breaches) -> Result<()> {
    say!("\nLag and vblank: every room's route, random play from all along it, and the menus");
    let rooms = cart.rooms().into_par_iter();
    let rooms = rooms.map(|room| Ok((cart.starting_in(room)?, route_of(cart, room))));
    let rooms: Vec<_> = rooms.collect::<Check<_>>()?;
    for region in Region::ALL {
        let meters = rooms.par_iter().map(|(cart, route)| {
            let mut meter = Meter::default();
            let start = power_on(cart.rom(), region, PowerOnRam::Zeros, &mut meter)?;
            survey(&start, route, SPACING, &mut meter)?;
            Ok(meter)
        });
        breaches.print(meters.collect::<Check<Vec<_>>>().and_then(|meters| {
            let mut all = Meter::default();
            meters.into_iter().for_each(|meter| all.merge(meter));
            tour(cart.rom(), region, &mut all)?;
            all.check_with_mishaps()?;
            let (frame, vblank) = (all.play.cycles, all.video.cycles.0);
            Ok(format!(
                "{region}: no lag in {all}; at worst {frame}, and {vblank} in vblank"
            ))
        }));
    }
    Ok(())
}

fn no_free_wins(cart: &Cart, breaches: &mut Breaches) -> Result<()> {
    say!("\nNull strategies: doing nothing, holding a direction, and mashing A, B or both with it");
    let outcomes = cart.rooms().into_par_iter().map(|room| {
        let runs = null_strategies::all_lose(cart, room)?;
        Ok(format!("{room}: none of {runs} runs clears it"))
    });
    breaches.print_all(outcomes.collect());
    Ok(())
}

fn same_play(cart: &Cart, breaches: &mut Breaches) -> Result<()> {
    let runs = determinism::RUNS.map(|(name, ..)| name).join(", ");
    say!("\nDeterminism: NTSC against {runs}");
    let outcomes = cart.rooms().into_par_iter().map(|room| {
        let random = Vec::from_iter(RandomPlay::new(room.0.into()).take(RANDOM_TICKS));
        let random = determinism::holds(cart, room, &random)?;
        let route = same_route(cart, room)?;
        Ok(format!(
            "{room}: the same state through {random} of random play and {route} of its route"
        ))
    });
    breaches.print_all(outcomes.collect());
    Ok(())
}

/// A route reaches what random play does not. The routes are long, so they go on the bare console.
fn same_route(cart: &Cart, room: Room) -> Check<Ticks> {
    let (route, cart) = (route_of(cart, room), cart.starting_in(room)?);
    let blind = cart.variant(|build| build.define("VIEW", 0))?;
    let (sim, mut ticks) = (cart.bare()?, Ticks(0));
    for (name, region, ram, view) in determinism::RUNS {
        let rom = if view == View::On { &cart } else { &blind }.rom();
        let mut console = power_on(rom, region, ram, &mut Meter::default())?;
        ticks = follow(&mut console, sim.clone(), &route)
            .map_err(|failure| Failure::new(format!("with {name}, {}", failure.message())))?;
    }
    Ok(ticks)
}

/// A route that has gone stale is still input.
fn route_of(cart: &Cart, room: Room) -> Script {
    RouteFile::of(cart, room).read().unwrap_or_default()
}
