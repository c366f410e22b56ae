//! The player is never inside a wall.

use dash_checks::{Cart, Cell, Check, Game, Machine, Mode, RandomPlay, Room, State};
use framepump::{Memory, PowerOnRam, Region};

use crate::support::play::start_anywhere;

holds![
    random_play_on_random_ram_never_ends_up_in_a_wall,
    nor_does_it_on_a_console_in_any_region,
];

faults! {
    the_player_walks_through_walls:
        "sim/collision.s" "  bcc left_wall\n  jsr side_is_solid\n  beq done" => "  rts",
        random_play_on_random_ram_never_ends_up_in_a_wall,
        "in a wall";
}

fn is_solid(game: &Game, cell: Cell) -> bool {
    let kind = game.cell(cell);
    match kind.checked_sub(game.constant("CELL_CRACKED")) {
        Some(block @ ..8) => game.peek("cracks_broken") >> block & 1 == 0,
        _ => kind & game.peek("solid_mask") != 0,
    }
}

fn play_clear_of_walls(game: &mut Game, seed: u64, ticks: usize) -> Check {
    let (width, height) = (
        game.constant("PLAYER_WIDTH"),
        game.constant("PLAYER_HEIGHT"),
    );
    for buttons in RandomPlay::new(seed).take(ticks) {
        game.tick(buttons)?;
        if matches!(State::of(game), State::GameOver | State::Ending) {
            break;
        }
        let at = game.position();
        for (right, down) in [
            (0, 0),
            (width - 1, 0),
            (0, height - 1),
            (width - 1, height - 1),
        ] {
            let corner = at.x.checked_add(right).zip(at.y.checked_add(down));
            if corner.is_none_or(|(x, y)| is_solid(game, Cell::at(x, y))) {
                return Err(game.fail(format!(
                    "with seed {seed}, the player is in a wall at {at:?}"
                )));
            }
        }
    }
    Ok(())
}

fn random_play_on_random_ram_never_ends_up_in_a_wall(cart: &Cart) -> Check {
    // This one has no walls at its sides, so that the screen's edges must stop the player.
    let open = cart.with_room(include_str!("../fixtures/open.txt"))?;
    let rooms = cart.rooms().into_iter().map(|room| (cart, room));
    let rooms = [(&open, Room(0)); 8].into_iter().chain(rooms);
    for (seed, (cart, room)) in (0..220).zip(rooms.cycle()) {
        let mut game = start_anywhere(cart, room, Mode::Normal, seed)?;
        game.poke("lives", 99);
        play_clear_of_walls(&mut game, seed, 1500)?;
    }
    Ok(())
}

fn nor_does_it_on_a_console_in_any_region(cart: &Cart) -> Check {
    for (seed, region) in (1..).zip(Region::ALL) {
        let mut game = cart.start_on(
            Machine::Console(region),
            Mode::Normal,
            PowerOnRam::Seeded(seed),
        )?;
        play_clear_of_walls(&mut game, seed, 300)?;
    }
    Ok(())
}
