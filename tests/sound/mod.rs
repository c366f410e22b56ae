//! Music and effects: whole tunes from the driver's writes on a bare CPU, and short stretches from
//! the console's audio.

mod audio;
mod driver;
mod effects;
mod tunes;

use std::iter;

use dash_checks::{Cart, Check, Mode, RandomPlay, Room, search::RouteFile};

use crate::support::play::start_anywhere;

holds![play_raises_every_event_of_the_sim];

const DEVICES: &str = include_str!("../fixtures/devices.txt");

/// Random play and the routes, room by room, until no event is missing.
fn play_raises_every_event_of_the_sim(cart: &Cart) -> Check {
    let mut missing = Vec::from_iter(0..cart.bare()?.constant("EVENT_UNDO"));
    for room in iter::once(None).chain(cart.rooms().into_iter().map(Some)) {
        let mut plays = Vec::new();
        let cart = match room {
            None => cart.with_room(DEVICES)?,
            Some(room) => {
                let cart = cart.starting_in(room)?;
                let route = RouteFile::of(&cart, room).read()?;
                plays.push((cart.bare()?, Vec::from_iter(route.inputs())));
                cart
            }
        };
        for seed in 0..8 {
            let inputs = RandomPlay::new(seed).take(1500).collect();
            plays.push((
                start_anywhere(&cart, room.unwrap_or(Room(0)), Mode::Normal, seed)?,
                inputs,
            ));
        }
        for (mut game, inputs) in plays {
            for buttons in inputs {
                game.tick(buttons)?;
                missing.retain(|bit| game.peek_at("sim_events", bit / 8) >> (bit % 8) & 1 == 0);
            }
        }
        if missing.is_empty() {
            break;
        }
    }
    assert!(missing.is_empty(), "never raised: {missing:?}");
    Ok(())
}
