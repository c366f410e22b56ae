//! The committed routes, and the search that writes them.

use dash_checks::{
    Cart, Check, Machine, Mode, Room,
    search::{RouteFile, Solution, Stage, replay, solve},
};
use framepump::{Buttons, Frames, Memory, Region};

use crate::{reading::read_row, support::CLOSET};

holds![
    the_routes_win_the_game_without_a_hit_and_it_can_be_played_again,
    a_stale_route_names_the_command_that_renews_it,
    the_search_finds_a_route_that_plays_in_every_region,
    a_room_with_no_way_through_is_reported_with_how_far_it_got,
];

fn the_routes_win_the_game_without_a_hit_and_it_can_be_played_again(cart: &Cart) -> Check {
    let mut game = cart.start(Machine::Console(Region::Pal), Mode::Arcade)?;
    for room in cart.rooms() {
        game.enter_room()?;
        game.expect(&[("room", room.0), ("lives", 3)])?;
        RouteFile::of(cart, room).replay(&mut game)?;
    }
    game.expect(&[("game_state", 3), ("lives", 3)])?;
    let coins = format!(
        "COINS {:02}/{:02}",
        game.peek("coins"),
        game.constant("TOTAL_COINS")
    );
    let console = game.console();
    console.run(Frames(30), Buttons::NONE);
    assert_eq!(read_row(cart, console, 12), coins);
    console.step(Buttons::START);
    console.run(Frames(30), Buttons::NONE);
    assert_eq!(read_row(cart, console, 16), "> NORMAL");

    game.poke("hurt_timer", 9);
    game.console().step(Buttons::START);
    game.expect(&[("room", 0), ("coins", 0), ("health", 6), ("hurt_timer", 0)])
}

fn a_stale_route_names_the_command_that_renews_it(cart: &Cart) -> Check {
    let slower = cart.variant(|build| {
        build.edit(
            "rom/code/sim/tuning.inc",
            "RUN_SPEED        = 24",
            "RUN_SPEED = 16",
        )
    })?;
    let mut game = slower
        .starting_in(Room(1))?
        .start(Machine::NTSC, Mode::Normal)?;
    let failure = RouteFile::of(cart, Room(1)).replay(&mut game).unwrap_err();
    assert!(
        failure
            .message()
            .contains("needs renewing: run `cargo xtask solve 2`"),
        "{failure}"
    );
    Ok(())
}

fn the_search_finds_a_route_that_plays_in_every_region(cart: &Cart) -> Check {
    let cart = cart.with_room(dash_checks::proving::HARM)?;
    let Solution::Human(route) = solve(&Stage::new(&cart, Room(0), &|_| {})?)? else {
        panic!("found no route that a person could play");
    };
    (Machine::CONSOLES.into_iter())
        .try_for_each(|machine| replay(&mut cart.start(machine, Mode::Arcade)?, &route))
}

fn a_room_with_no_way_through_is_reported_with_how_far_it_got(cart: &Cart) -> Check {
    let walled_off = CLOSET
        .replace("#...#######", "#..#..#####")
        .replace("#..D#######", "#..#.D#####");
    let stage = Stage::new(&cart.with_room(&walled_off)?, Room(0), &|_| {})?;
    let Solution::Stuck {
        reached, coverage, ..
    } = solve(&stage)?
    else {
        panic!("found a way through a wall");
    };
    assert_eq!(reached.iter().map(|place| place.x).max(), Some(48 - 10));
    assert!(!coverage.is_exhaustive(), "{coverage}");
    Ok(())
}
