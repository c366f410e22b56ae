//! Protection is exactly 60 ticks wide, whatever opens it and whatever tries it.

use dash_checks::{
    Cart, Check, Harm, Machine, measure,
    protection::{Protection, ROOM},
};
use framepump::{Failure, Ticks, WindowFault};

holds![
    the_window_is_60_ticks_for_every_pair_of_sources_and_after_a_respawn,
    the_console_measures_the_same,
    the_prover_reports_a_window_that_is_one_tick_off,
];

fn expect_exact(cart: &Cart, machine: Machine, probe: &Protection) -> Check {
    let report = measure(cart, machine, probe, Ticks(60))?;
    match report.fault() {
        None => Ok(()),
        Some(_) => Err(Failure::new(report.to_string())),
    }
}

pub(crate) fn the_window_is_60_ticks_for_every_pair_of_sources_and_after_a_respawn(
    cart: &Cart,
) -> Check {
    let cart = cart.with_room(ROOM)?;
    for after in Harm::ALL.map(Some).into_iter().chain([None]) {
        for against in Harm::ALL {
            expect_exact(&cart, Machine::Bare, &Protection { after, against })?;
        }
    }
    Ok(())
}

pub(crate) fn the_console_measures_the_same(cart: &Cart) -> Check {
    let cart = cart.with_room(ROOM)?;
    let [ntsc, pal, _] = Machine::CONSOLES;
    let against = Harm::Patrol;
    expect_exact(
        &cart,
        ntsc,
        &Protection {
            after: None,
            against,
        },
    )?;
    expect_exact(
        &cart,
        pal,
        &Protection {
            after: Some(Harm::Spikes),
            against,
        },
    )
}

fn the_prover_reports_a_window_that_is_one_tick_off(cart: &Cart) -> Check {
    let probe = Protection {
        after: Some(Harm::Patrol),
        against: Harm::Spikes,
    };
    for (ms, width, fault) in [
        (983, 59, WindowFault::TooShort),
        (1017, 61, WindowFault::TooLong),
    ] {
        let cart = cart.variant(|build| build.rooms(&[ROOM]).define("PROTECT_MS", ms))?;
        let report = measure(&cart, Machine::Bare, &probe, Ticks(60))?;
        assert_eq!(
            (report.width(), report.fault()),
            (Ticks(width), Some(fault))
        );
    }
    Ok(())
}
