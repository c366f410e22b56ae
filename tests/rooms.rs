//! Each room calls for its move: the plain way to play it works, and fails without that grace.

use dash_checks::{Cart, Check, Game, Position, Room};
use framepump::Memory;

holds![
    a_jump_after_the_edge_crosses_the_second_rooms_first_gap,
    hops_pressed_before_each_landing_cross_the_third_rooms_stones,
    a_jump_that_is_a_little_off_climbs_the_fourth_rooms_chimney,
    a_dash_passes_the_fifth_rooms_patrol,
];

/// `script` must get the player somewhere unhurt, and must not with the setting at 0.
fn expect_it_to_need(
    cart: &Cart,
    room: Room,
    setting: &str,
    script: &str,
    is_there: fn(Position) -> bool,
) -> Check {
    let cart = cart.starting_in(room)?;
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

fn a_jump_after_the_edge_crosses_the_second_rooms_first_gap(cart: &Cart) -> Check {
    expect_it_to_need(cart, Room(1), "COYOTE_MS", "24:right 42:right+a 10", |at| {
        at.x > 88
    })
}

fn hops_pressed_before_each_landing_cross_the_third_rooms_stones(cart: &Cart) -> Check {
    let script = format!(
        "80 24:right 2:right+a 16:right {}",
        "5:right+a 16:right ".repeat(3)
    );
    expect_it_to_need(cart, Room(2), "BUFFER_MS", &(script + "20"), |at| {
        at.x > 166
    })
}

fn a_jump_that_is_a_little_off_climbs_the_fourth_rooms_chimney(cart: &Cart) -> Check {
    expect_it_to_need(
        cart,
        Room(3),
        "NUDGE_PIXELS",
        "103:left 10 16:a 16:right+a 4",
        |at| at.y < 176,
    )
}

fn a_dash_passes_the_fifth_rooms_patrol(cart: &Cart) -> Check {
    let script = "10:right 2:right+a 24:right 10 2:right+b 60:right";
    expect_it_to_need(cart, Room(4), "DASH_MS", script, |at| at.x > 176)
}
