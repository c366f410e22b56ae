//! The key, the shade, and a flag's reach.

use dash_checks::{Cart, Check, Game};
use framepump::{Buttons, Memory, Ticks};

use crate::support::play::{count, room_with, start_in};

/// The door is to the left of the start, and to the right are the key and a pit.
fn errand(more: &str) -> String {
    let air = "................\n".repeat(9);
    format!("{more}\n{air}#D.S...k.......#\n##########....##")
}

holds![
    the_door_wants_the_key_and_a_death_puts_that_back,
    taking_back_a_death_brings_back_the_key_and_the_way_that_was_broken,
    the_shade_sleeps_until_a_fresh_press_warns_and_then_catches_a_player_who_stops,
    in_a_room_with_a_key_the_shade_sleeps_until_that_is_taken,
    no_leap_passes_over_a_flag,
];

faults! {
    the_door_is_never_locked:
        "sim/pickups.s" "  jsr key_is_wanted\n  bne done\n" => "",
        the_door_wants_the_key_and_a_death_puts_that_back,
        "the door with no key";

    the_footing_forgets_the_key:
        "flow/last_footing.s" "  ora key_taken\n" => "",
        taking_back_a_death_brings_back_the_key_and_the_way_that_was_broken,
        "key_taken is 0";

    the_shade_hunts_a_new_life:
        "sim/hazards/shade.s" "  ora guard_floor\n" => "",
        the_shade_sleeps_until_a_fresh_press_warns_and_then_catches_a_player_who_stops,
        "but should be";
}

const AIR: &str = "................";

fn opens(game: &Game) -> Check<bool> {
    Ok(count(&mut game.clone(), "EVENT_DOOR", 120, Buttons::LEFT)? > 0)
}

fn the_door_wants_the_key_and_a_death_puts_that_back(cart: &Cart) -> Check {
    let mut game = cart.with_room(&errand(AIR))?.bare()?;
    game.equal("the door with no key", opens(&game)?, false)?;
    game.until_change("key_taken", Buttons::RIGHT)?;
    game.equal("the door with the key", opens(&game)?, true)?;
    game.until_change("lives", Buttons::RIGHT)?;
    game.play("20")?;
    game.equal("the door after a death", opens(&game)?, false)
}

fn taking_back_a_death_brings_back_the_key_and_the_way_that_was_broken(cart: &Cart) -> Check {
    let mut game = start_in(cart, &errand(AIR).replace("S...k", "S.x.k"))?;
    game.play("12:right+b")?;
    game.until_change("lives", Buttons::RIGHT)?;
    game.play("20 1:select")?;
    game.expect(&[
        ("lives", 3),
        ("key_taken", 1),
        ("cracks_broken", 1),
        ("solid_mask", game.constant("FIRST_SOLID")),
    ])
}

fn the_shade_sleeps_until_a_fresh_press_warns_and_then_catches_a_player_who_stops(
    cart: &Cart,
) -> Check {
    let mut game = cart
        .with_room(&room_with(&["#..S..#..G.....#", "################"]))?
        .bare()?;
    game.play("600")?;
    game.expect(&[("health", 6), ("shade_across", 0)])?;
    game.play("1:a")?;
    let stirring = game.until_change("shade_across", Buttons::NONE)?;
    game.check(
        (30..=31).contains(&stirring.0),
        format!("it stirs for {stirring}"),
    )?;
    // Through the wall, at three pixels in four ticks.
    let chase = game.until_change("health", Buttons::NONE)?;
    game.check(
        (Ticks(110)..Ticks(120)).contains(&chase),
        format!("the chase takes {chase}"),
    )?;
    game.expect(&[("shade_timer", 0)])
}

fn in_a_room_with_a_key_the_shade_sleeps_until_that_is_taken(cart: &Cart) -> Check {
    let mut game = cart.with_room(&errand("............G..."))?.bare()?;
    game.play("1:a 600")?;
    game.expect(&[("shade_down", 0)])?;
    game.until_change("key_taken", Buttons::RIGHT)?;
    game.until_change("health", Buttons::NONE).map(drop)
}

fn no_leap_passes_over_a_flag(cart: &Cart) -> Check {
    let mut game = cart
        .with_room(&room_with(&["#..S..F........#", "################"]))?
        .bare()?;
    game.play("18:right+a 6:right+a+up+b")?;
    game.until_change("respawn_place", Buttons::RIGHT | Buttons::A)?;
    game.check(game.position().y < 160, "the leap was low")?;
    game.expect(&[("respawn_place", game.peek("flag_place"))])
}
