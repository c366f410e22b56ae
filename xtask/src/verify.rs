//! `cargo xtask verify`: every gate of docs/grace.md, in one report.

mod strips;
mod table;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use dash_checks::{Cart, Check, determinism, null_strategies, windows};
use framepump::{Failure, Region, Ticks, audit};
use rayon::prelude::*;

use crate::{CheckFailed, build};

const DETERMINISM_LENGTH: Ticks = Ticks(360);

pub(crate) fn run(arguments: &build::Arguments) -> Result<()> {
    let cart = Cart::build(&arguments.build())?;
    let mut breaches = Breaches::new()?;

    let rates = table::tick_rates(&cart)?;
    let rows = table::measure_all(&cart)?;
    table::print(&rows, rates, &mut breaches);

    say!("\nStatic audit");
    // The fastest region, in which a window is over soonest.
    let rate = Region::Ntsc.frames_per_second();
    for line in audit(cart.rom().symbols(), rate, &windows::AUDITED)? {
        let outcome = line.holds().then(|| line.to_string());
        breaches.print(outcome.ok_or_else(|| Failure::new(line.to_string())));
    }

    say!("\nNull strategies: doing nothing, holding a direction, and mashing A, B or both with it");
    let rooms = cart.rooms()?;
    let outcomes = rooms.par_iter().map(|&room| {
        let runs = null_strategies::all_lose(&cart, room)?;
        Ok(format!("{room}: none of {runs} runs clears it"))
    });
    breaches.print_all(outcomes.collect());

    let runs = determinism::RUNS.map(|(name, ..)| name).join(", ");
    say!("\nDeterminism: NTSC against {runs}");
    let outcomes = rooms.par_iter().map(|&room| {
        let length = determinism::holds(&cart, room, DETERMINISM_LENGTH)?;
        Ok(format!("{room}: the same state on each of {length}"))
    });
    breaches.print_all(outcomes.collect());

    let picture = breaches.folder.join("windows.png");
    strips::save(&cart, &rows, &picture)?;
    say!("\nwrote {}", picture.display());
    breaches.report()
}

/// What has failed so far. The details come last, so that the table stays whole.
struct Breaches {
    folder: PathBuf,
    failures: Vec<Failure>,
}

impl Breaches {
    fn new() -> Result<Self> {
        Ok(Self {
            folder: build::target_folder("verify")?,
            failures: Vec::new(),
        })
    }

    fn print(&mut self, outcome: Check<String>) {
        match outcome {
            Ok(line) => say!("  ok      {line}"),
            Err(failure) => {
                say!("  BREACH  {}", failure.message());
                self.failures.push(failure);
            }
        }
    }

    fn print_all(&mut self, outcomes: Vec<Check<String>>) {
        outcomes.into_iter().for_each(|outcome| self.print(outcome));
    }

    fn report(mut self) -> Result<()> {
        for (number, failure) in (1..).zip(&mut self.failures) {
            failure.save(&self.folder, &format!("breach-{number}"))?;
            say!("\nBreach {number}: {failure}");
        }
        let count = self.failures.len();
        let plural = if count == 1 { "" } else { "es" };
        ensure!(count == 0, CheckFailed(format!("{count} breach{plural}")));
        Ok(())
    }
}
