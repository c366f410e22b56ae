//! The committed routes, and the search that writes them.

use dash_checks::{
    Cart, Check, Machine, Mode, Position, Room,
    frames::Run,
    search::{RouteFile, Solution, Stage, replay, solve, solve_showing},
};
use framepump::Region;

use crate::support::play::CLOSET;

holds![
    a_stale_route_names_the_command_that_renews_it,
    the_search_finds_a_route_that_plays_in_every_region,
    a_room_with_no_way_through_is_reported_with_how_far_it_got,
];

fn a_stale_route_names_the_command_that_renews_it(cart: &Cart) -> Check {
    let slower = cart.variant(|build| {
        build.edit(
            "rom/code/sim/tuning.inc",
            "RUN_SPEED        = 24",
            "RUN_SPEED = 16",
        )
    })?;
    let mut game = slower.start(Machine::NTSC, Mode::Normal)?;
    for failure in [
        RouteFile::of(cart, Room(0)).replay(&mut game).err(),
        Run::record(&slower, Region::Ntsc).err(),
    ] {
        let failure = failure.expect("the route still works");
        let advice = "needs renewing: run `cargo xtask solve 1`";
        assert!(failure.message().contains(advice), "{failure}");
    }
    Ok(())
}

fn the_search_finds_a_route_that_plays_in_every_region(cart: &Cart) -> Check {
    let cart = cart.with_room(dash_checks::probe_rooms::HARM)?;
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
    let mut first_look = None;
    let furthest = |reached: &[Position]| reached.iter().map(|place| place.x).max();
    let Solution::Stuck {
        reached, coverage, ..
    } = solve_showing(&stage, &mut |reached| first_look = furthest(reached))?
    else {
        panic!("found a way through a wall");
    };
    assert_eq!([first_look, furthest(&reached)], [Some(48 - 10); 2]);
    assert!(!coverage.is_exhaustive(), "{coverage}");
    Ok(())
}
