//! The player is never inside a wall.

use dash_checks::{Cart, Cell, Check, Game, Machine, Mode, RandomPlay, State};
use framepump::{Memory, PowerOnRam, Region};

holds![
    random_play_on_random_ram_never_ends_up_in_a_wall,
    nor_does_it_on_a_console_in_any_region,
    the_check_finds_a_player_who_walks_through_walls,
];

/// A bare game on seeded power-on RAM, with the player on a floor that the seed picks, since
/// random input alone would seldom climb a room.
pub(crate) fn start_anywhere(cart: &Cart, mode: Mode, seed: u64) -> Check<Game> {
    let mut game = cart.start_on(Machine::Bare, mode, PowerOnRam::Seeded(seed))?;
    let solid = game.constant("CELL_SOLID");
    let is_floor =
        |&place: &u8| game.cell(Cell(place)) == 0 && game.cell(Cell(place + 16)) == solid;
    let floors: Vec<u8> = (0..0xE0).filter(is_floor).collect();
    game.put_in(Cell(fastrand::Rng::with_seed(seed).choice(floors).unwrap()))?;
    Ok(game)
}

fn play_clear_of_walls(game: &mut Game, seed: u64, ticks: usize) -> Check {
    let (width, height) = (
        game.constant("PLAYER_WIDTH"),
        game.constant("PLAYER_HEIGHT"),
    );
    let solid = game.constant("CELL_SOLID");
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
            if corner.is_none_or(|(x, y)| game.cell(Cell::at(x, y)) == solid) {
                return Err(game.fail(format!(
                    "with seed {seed}, the player is in a wall at {at:?}"
                )));
            }
        }
    }
    Ok(())
}

pub(crate) fn random_play_on_random_ram_never_ends_up_in_a_wall(cart: &Cart) -> Check {
    // The second has no walls at its sides, so that the screen's edges must stop the player.
    let open = cart.with_room(include_str!("rooms/open.txt"))?;
    for seed in 0..200 {
        let cart = if seed % 4 == 0 { &open } else { cart };
        let mut game = start_anywhere(cart, Mode::Normal, seed)?;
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

fn the_check_finds_a_player_who_walks_through_walls(cart: &Cart) -> Check {
    let faulty = cart.variant(|build| {
        build.edit(
            "rom/code/sim/collision.s",
            "  bcc left_wall\n  jsr side_is_solid\n  bpl done",
            "  rts",
        )
    })?;
    let failure = random_play_on_random_ram_never_ends_up_in_a_wall(&faulty).unwrap_err();
    assert!(failure.message().contains("in a wall"), "{failure}");
    Ok(())
}
