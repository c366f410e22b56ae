//! The shape of the game. A room that calls for a grace can be played the plain way, and not without it.

use dash_checks::{Cart, Check, Game, Position, Room, search::RouteFile};
use framepump::Memory;

use crate::support::play::{bare_in, room_named};

holds![
    each_world_has_six_rooms_or_more_and_then_its_boss_and_its_routes_use_its_idea,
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

fn each_world_has_six_rooms_or_more_and_then_its_boss_and_its_routes_use_its_idea(
    cart: &Cart,
) -> Check {
    let ideas: [fn(&Game) -> bool; 5] = [
        |game| game.reported("EVENT_CRUMBLE"),
        |game| game.reported("EVENT_SPRING"),
        |game| game.reported("EVENT_SWITCH"),
        |game| game.peek("lift_ridden") != 0,
        |game| game.reported("EVENT_GEM"),
    ];
    let first = cart.bare()?;
    let world_of = |room: &Room| first.peek_at("room_world", room.0);
    let rooms = cart.rooms();
    let worlds = Vec::from_iter(rooms.chunk_by(|a, b| world_of(a) == world_of(b)));
    assert_eq!(worlds.len(), 4);
    for (world, rooms) in (0..).zip(worlds) {
        assert!(rooms.len() >= 7, "world {world} has {} rooms", rooms.len());
        let mut uses = 0;
        for (number, &room) in (1..).zip(rooms) {
            let mut game = bare_in(cart, room)?;
            game.expect(&[("room_world_now", world)])?;
            let boss = (game.peek("boss_step") != 0).then(|| game.peek("boss_kind"));
            assert_eq!(boss, (number == rooms.len()).then_some(world), "{room}");
            let mut seen = [false; 4];
            for buttons in RouteFile::of(cart, room).read()?.inputs() {
                game.tick(buttons)?;
                seen = std::array::from_fn(|idea| seen[idea] || ideas[idea](&game));
            }
            let (known, untaught) = seen.split_at(usize::from(world) + 1);
            assert!(!untaught.contains(&true), "{room} uses a later idea");
            uses += u32::from(known[usize::from(world)]);
        }
        assert!(uses >= 3, "{uses} routes of world {world} use its idea");
    }
    Ok(())
}
