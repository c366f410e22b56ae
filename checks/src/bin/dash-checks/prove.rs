//! `cargo xtask prove`.

use std::time::Instant;

use anyhow::Result;
use dash_checks::{
    Cart,
    search::{Promise, Prover, Stage},
};
use xtask::{heavy::arguments::Prove, say};

use crate::{breaches::Breaches, progress, solve::chosen_rooms};

pub(crate) fn run(arguments: &Prove) -> Result<()> {
    let cart = Cart::build(&arguments.settings.build())?;
    let rooms = chosen_rooms(&arguments.rooms, &cart)?;
    let mut breaches = Breaches::new("prove")?;
    for room in rooms {
        let (began, progress) = (Instant::now(), progress::reporter());
        say!("{}", cart.room_name(room));
        let stage = Stage::new(&cart, room, &progress)?;
        let prover = Prover::new(&stage);
        for promise in Promise::ALL {
            breaches.print_as(&format!("{promise:14}"), prover.prove(promise));
        }
        say!("  in {:.1} s", began.elapsed().as_secs_f64());
    }
    breaches.report()
}
