//! `cargo xtask prove`.

use std::time::Instant;

use anyhow::Result;
use dash_checks::{
    Cart,
    search::{Promise, Prover, Stage, Summary},
};
use xtask::{heavy::arguments::Prove, say};

use crate::{breaches::Breaches, progress, solve::chosen_rooms};

pub(crate) fn run(arguments: &Prove) -> Result<()> {
    let cart = Cart::build(&arguments.settings.build())?;
    let rooms = chosen_rooms(&arguments.rooms, &cart)?;
    let mut breaches = Breaches::new("prove")?;
    let mut all = Vec::new();
    for room in rooms {
        let (began, progress) = (Instant::now(), progress::reporter());
        say!("{}", cart.room_name(room));
        let stage = Stage::new(&cart, room, &progress)?;
        let prover = Prover::new(&stage);
        for promise in Promise::ALL.into_iter().filter(|_| !arguments.figures) {
            breaches.print_as(&format!("{promise:14}"), prover.prove(promise));
        }
        // A figure is no promise, so one that cannot be had is no breach.
        match prover.figures() {
            Ok(figures) => {
                print(figures.lines());
                all.push(figures);
            }
            Err(failure) => say!("  no figures: {}", failure.message()),
        }
        say!("  in {:.1} s", began.elapsed().as_secs_f64());
    }
    if all.len() > 1 {
        say!("all rooms");
        print(Summary(&all).lines());
    }
    if arguments.figures {
        return Ok(());
    }
    breaches.report()
}

fn print(lines: Vec<(&str, String)>) {
    for (name, figure) in lines {
        say!("        {name:14}{figure}");
    }
}
