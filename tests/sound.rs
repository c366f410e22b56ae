//! Music and effects: whole tunes from the driver's writes on a bare CPU, and short stretches from
//! the console's audio.

mod audio;
mod driver;
mod effects;
mod tunes;

use dash_checks::{Cart, Check, Game, Mode, RandomPlay, search::RouteFile};

use crate::support::{each_room, start_anywhere};

holds![play_raises_every_event_of_the_sim];

fn play_raises_every_event_of_the_sim(cart: &Cart) -> Check {
    let mut missing = Vec::from_iter(0..cart.bare()?.constant("EVENT_UNDO"));
    let mut gather = |game: &Game| {
        missing.retain(|event| game.peek_at("sim_events", event / 8) >> (event % 8) & 1 == 0);
    };
    for (room, cart) in cart.rooms().into_iter().zip(&each_room(cart)?) {
        let mut game = cart.bare()?;
        for buttons in RouteFile::of(cart, room).read()?.inputs() {
            game.tick(buttons)?;
            gather(&game);
        }
        for seed in 0..8 {
            let mut game = start_anywhere(cart, Mode::Normal, seed)?;
            for buttons in RandomPlay::new(seed).take(1500) {
                game.tick(buttons)?;
                gather(&game);
            }
        }
    }
    assert_eq!(missing, [], "these events were never raised");
    Ok(())
}
