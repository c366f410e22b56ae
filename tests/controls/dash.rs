//! The dash, and where it meets protection, pits and the air.

use dash_checks::{
    Cart, Check, Game,
    probe_rooms::{CRUSHER, HARM, LEDGE, SPIKES},
};
use framepump::{Buttons, Memory, Ticks};

use crate::support::play::{FLAT, count, room_with};

holds![
    a_dash_goes_42_pixels_the_way_held_and_does_not_fall,
    the_larger_of_dash_and_protection_counts_and_never_the_sum,
    there_is_one_dash_to_an_airtime,
    a_jump_and_a_dash_on_one_tick_both_act,
    a_pit_and_a_crusher_land_through_a_dash,
    mashing_dashes_every_15_ticks_and_protects_no_more_than_waiting,
    its_speed_carries_into_a_jump_while_the_direction_is_held,
];

faults! {
    dash_and_protection_add_up:
        "grace/damage.s" "  lda hurt_timer\n  beq done\n"
            => "  lda dash_timer\n  bne done\n  lda hurt_timer\n  beq done\n",
        the_larger_of_dash_and_protection_counts_and_never_the_sum,
        "is 72, but should be 60";

    a_dash_stops_piercing_hits:
        "grace/damage.s" "  bcs past_the_gate\n"
            => "  ldy dash_timer\n  bne ignored\n  bcs past_the_gate\n",
        a_pit_and_a_crusher_land_through_a_dash,
        "health is 6, but should be 0";

    every_dash_protects:
        "sim/takeoff.s" "  stx dash_timer " => "  stx dash_cooldown\n  stx dash_timer ",
        mashing_dashes_every_15_ticks_and_protects_no_more_than_waiting,
        "the ticks of protection";

    no_speed_carries:
        "sim/tuning.inc" "CARRY_RISING  = 1" => "CARRY_RISING = 32",
        its_speed_carries_into_a_jump_while_the_direction_is_held,
        "the lengths";

    two_dashes_in_one_airtime:
        "sim/takeoff.s" "  ora dash_spent\n" => "",
        there_is_one_dash_to_an_airtime,
        "the second dashes in the air";
}

fn a_dash_goes_42_pixels_the_way_held_and_does_not_fall(cart: &Cart) -> Check {
    let mut start = cart.with_room(FLAT)?.bare()?;
    start.play("10:a")?;
    let from = start.position();
    // The player faces right, and cannot turn once the dash has begun.
    for (script, distance) in [("1:b 11:left", 42), ("1:left+b 11:right", -42)] {
        let mut game = start.clone();
        game.play(script)?;
        let wanted = (from.x.wrapping_add_signed(distance), from.y);
        game.equal(
            "the position",
            (game.position().x, game.position().y),
            wanted,
        )?;
        game.play("10")?;
        game.check(
            game.position().x.abs_diff(wanted.0) <= 4,
            "the dash ends in a slide",
        )?;
    }
    Ok(())
}

/// The player stands in spikes, against a wall, and dashes at the wall.
fn the_larger_of_dash_and_protection_counts_and_never_the_sum(cart: &Cart) -> Check {
    let mut hit = cart.with_room(SPIKES)?.bare()?;
    hit.until_change("health", Buttons::RIGHT)?;
    hit.until_change("health", Buttons::RIGHT)?;
    for press in 20..=60 {
        let mut game = hit.clone();
        game.run(Ticks(press - 1), Buttons::RIGHT)?;
        game.tick(Buttons::RIGHT | Buttons::B)?;
        game.expect(&[("hurt_timer", 60 - press as u8), ("dash_timer", 12)])?;
        let lands_on = press + game.until_change("health", Buttons::RIGHT)?.0;
        game.equal(
            &format!("the next hit after a dash on {press}"),
            lands_on,
            60.max(press + 12),
        )?;
    }
    Ok(())
}

fn there_is_one_dash_to_an_airtime(cart: &Cart) -> Check {
    let start = cart.with_room(LEDGE)?.bare()?;
    // A dash in the air, and one that rolls off the ledge.
    for script in ["10:right+a 1:b", "1:b"] {
        let mut game = start.clone();
        game.play(script)?;
        game.play("37")?;
        game.expect(&[("dash_cooldown", 0), ("on_ground", 0)])?;
        let dashes = count(&mut game, "EVENT_DASH", 1, Buttons::B)?;
        game.equal("the second dashes in the air", dashes, 0)?;
        game.until_change("on_ground", Buttons::NONE)?;
        let dashes = count(&mut game, "EVENT_DASH", 1, Buttons::B)?;
        game.equal("the dashes on landing", dashes, 1)?;
    }
    Ok(())
}

fn a_jump_and_a_dash_on_one_tick_both_act(cart: &Cart) -> Check {
    let mut game = cart.with_room(FLAT)?.bare()?;
    let from = game.position();
    game.play("12:a+b")?;
    let to = game.position();
    game.check(
        to.x == from.x + 42 && to.y < from.y - 32,
        format!("{from:?} led to {to:?}"),
    )
}

fn a_pit_and_a_crusher_land_through_a_dash(cart: &Cart) -> Check {
    let is_down = |game: &Game| game.peek("health") == 0;
    let mut game = cart.with_room(CRUSHER)?.bare()?;
    let slam = game.clone().until("the slam", Buttons::RIGHT, is_down)?;
    game.play(&format!("{}:right 4:right+b", slam.0 - 4))?;
    game.expect(&[("health", 0), ("dash_timer", 9)])?;

    // A dash never falls, so one in a pit only puts the end off.
    let mut game = cart.with_room(HARM)?.bare()?;
    let fall = game.clone().until("the pit", Buttons::LEFT, is_down)?;
    game.play(&format!("{}:left 1:left+b", fall.0 - 1))?;
    let mut sunk = game.clone();
    game.play("11:left")?;
    game.expect(&[("health", 6)])?;
    game.until("the pit", Buttons::LEFT, is_down)?;
    game.play("13")?;
    game.expect(&[("lives", 2), ("dash_timer", 0), ("dash_cooldown", 0)])?;

    // No pad can cross the pit's line during a dash, but the dash would not help there.
    sunk.poke("player_y", sunk.constant("PIT_Y"));
    sunk.tick(Buttons::NONE)?;
    sunk.expect(&[("health", 0), ("dash_timer", 11)])
}

fn mashing_dashes_every_15_ticks_and_protects_no_more_than_waiting(cart: &Cart) -> Check {
    let start = cart.with_room(FLAT)?.bare()?;
    for (period, wanted_dashes, wanted_protection) in [(2, 12, 4 * 12), (36, 5, 5 * 12)] {
        let (mut game, mut dashes, mut protection) = (start.clone(), 0, 0);
        for tick in 0..180 {
            game.tick([Buttons::NONE, Buttons::B][usize::from(tick % period == 0)])?;
            dashes += u32::from(game.reported("EVENT_DASH"));
            protection += u32::from(game.peek("dash_timer") > 0);
        }
        game.equal("the dashes", dashes, wanted_dashes)?;
        game.equal("the ticks of protection", protection, wanted_protection)?;
    }
    Ok(())
}

fn its_speed_carries_into_a_jump_while_the_direction_is_held(cart: &Cart) -> Check {
    let start = cart
        .with_room(&room_with(&["#S.............#", "################"]))?
        .bare()?;
    let length = |run_up: &str, held: Buttons| {
        let mut game = start.clone();
        game.play(run_up)?;
        let from = game.position().x;
        game.tick(held)?;
        game.until_change("on_ground", held)?;
        Check::Ok(game.position().x - from)
    };
    let leap = Buttons::RIGHT | Buttons::A;
    let lengths = [
        length("12:right", leap)?,
        length("2:right+b", leap)?,
        length("12:right+b", leap)?,
        length("12:right+b", Buttons::A)?,
    ];
    start.equal("the lengths", lengths, [60, 105, 85, 4])
}
