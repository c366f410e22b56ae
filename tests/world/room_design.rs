//! The shape of the game. A room that calls for a grace can be played the plain way, and not without it.

use dash_checks::{Cart, Check, Game, Position, Room, search::RouteFile};
use framepump::Memory;

use crate::support::play::{bare_in, room_named};

holds![
    each_world_has_seven_rooms_or_more_and_then_its_boss,
    each_idea_is_taught_in_its_own_world_and_comes_back_later,
    a_jump_after_the_edge_crosses_the_first_gap,
    hops_pressed_before_each_landing_cross_the_stones,
    a_jump_that_is_a_little_off_climbs_the_chimney,
    a_dash_passes_the_patrol_in_the_tunnel,
];

/// `script` must get the player somewhere unhurt, and must not with the setting at 0.
fn expect_it_to_need(
    cart: &Cart,
    room: &str,
    setting: &str,
    script: &str,
    is_there: fn(Position) -> bool,
) -> Check {
    let cart = cart.starting_in(room_named(cart, room))?;
    for (cart, wanted) in [
        (cart.variant(|build| build.define(setting, 0))?, false),
        (cart, true),
    ] {
        let mut game = cart.bare()?;
        game.play(script)?;
        let is_unhurt = |game: &Game| game.peek("health") == 6 && game.peek("lives") == 3;
        let has_arrived =
            is_unhurt(&game) && is_there(game.position()) && game.peek("on_ground") == 1;
        game.equal(
            &format!("arriving, at {:?}", game.position()),
            has_arrived,
            wanted,
        )?;
    }
    Ok(())
}

fn a_jump_after_the_edge_crosses_the_first_gap(cart: &Cart) -> Check {
    expect_it_to_need(
        cart,
        "last-moment",
        "COYOTE_MS",
        "24:right 42:right+a 10",
        |at| at.x > 88,
    )
}

fn hops_pressed_before_each_landing_cross_the_stones(cart: &Cart) -> Check {
    let script = format!(
        "80 24:right 2:right+a 16:right {}",
        "5:right+a 16:right ".repeat(3)
    );
    expect_it_to_need(cart, "quick-feet", "BUFFER_MS", &(script + "20"), |at| {
        at.x > 166
    })
}

fn a_jump_that_is_a_little_off_climbs_the_chimney(cart: &Cart) -> Check {
    expect_it_to_need(
        cart,
        "chimneys",
        "NUDGE_PIXELS",
        "103:left 10 16:a 16:right+a 4",
        |at| at.y < 176,
    )
}

fn a_dash_passes_the_patrol_in_the_tunnel(cart: &Cart) -> Check {
    let script = "10:right 2:right+a 24:right 10 2:right+b 60:right";
    expect_it_to_need(cart, "roll-through", "DASH_MS", script, |at| at.x > 176)
}

fn each_world_has_seven_rooms_or_more_and_then_its_boss(cart: &Cart) -> Check {
    let first = cart.bare()?;
    let world_of = |room: &Room| first.peek_at("room_world", room.0);
    let rooms = cart.rooms();
    let worlds = Vec::from_iter(rooms.chunk_by(|a, b| world_of(a) == world_of(b)));
    assert_eq!(worlds.len(), 5);
    for (world, rooms) in (0..).zip(worlds) {
        assert!(rooms.len() >= 8, "world {world} has {} rooms", rooms.len());
        for (number, &room) in (1..).zip(rooms) {
            let game = bare_in(cart, room)?;
            game.expect(&[("room_world_now", world)])?;
            let boss = (game.peek("boss_step") != 0).then(|| game.peek("boss_kind"));
            assert_eq!(boss, (number == rooms.len()).then_some(world), "{room}");
        }
    }
    Ok(())
}

fn each_idea_is_taught_in_its_own_world_and_comes_back_later(cart: &Cart) -> Check {
    type Idea = (&'static str, u8, fn(&Game) -> bool);
    let ideas: [Idea; 7] = [
        ("crumbling ledges", 0, |game| game.reported("EVENT_CRUMBLE")),
        ("cracked blocks", 0, |game| game.reported("EVENT_BREAK")),
        ("springs", 1, |game| game.reported("EVENT_SPRING")),
        ("gems", 1, |game| game.reported("EVENT_GEM")),
        ("switches", 2, |game| game.reported("EVENT_SWITCH")),
        ("lifts", 3, |game| game.peek("lift_ridden") != 0),
        ("wisps", 3, |game| game.reported("EVENT_POP")),
    ];
    // For each idea, the world of each route that uses it.
    let mut uses = ideas.map(|_| Vec::new());
    for room in cart.rooms() {
        let mut game = bare_in(cart, room)?;
        let (world, mut seen) = (game.peek("room_world_now"), ideas.map(|_| false));
        for buttons in RouteFile::of(cart, room).read()?.inputs() {
            game.tick(buttons)?;
            seen = std::array::from_fn(|idea| seen[idea] || ideas[idea].2(&game));
        }
        for (worlds, is_used) in uses.iter_mut().zip(seen) {
            worlds.extend(is_used.then_some(world));
        }
    }
    for ((name, home, _), worlds) in ideas.into_iter().zip(uses) {
        assert!(worlds.starts_with(&[home; 2]), "{name}: worlds {worlds:?}");
        assert!(worlds.last() > Some(&home), "{name}: worlds {worlds:?}");
    }
    Ok(())
}
