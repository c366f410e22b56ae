//! A and B that miss each other by a few ticks, and a B that comes early.

use dash_checks::{Cart, Check, Game, probe_rooms::LEDGE};
use framepump::{Buttons, Memory, Ticks};

use crate::support::play::{FLAT, count, room_with, start_in};

holds![
    a_chord_rises_and_dashes_as_far_as_both_together,
    a_chord_that_waits_for_the_cooldown_still_rises,
    one_early_press_gives_one_dash,
    an_early_press_waits_for_the_landing,
    an_undo_and_a_restart_drop_an_early_press,
    a_spring_ends_the_cooldown,
    an_early_press_does_not_cancel_a_bounce,
];

faults! {
    the_dash_eats_the_jump:
        "sim/takeoff.s" "  bmi done " => "  nop ",
        a_chord_rises_and_dashes_as_far_as_both_together,
        "the rise and the ticks of dash of 1:a 50:a+b is (4, 12)";

    a_waiting_press_misses_its_chord:
        "sim/takeoff.s" "  lda dash_buffer\n  bne done\n" => "",
        a_chord_that_waits_for_the_cooldown_still_rises,
        "the rise";

    the_dash_buffer_fires_twice:
        "sim/takeoff.s" "  lda #0\n  sta dash_buffer\n" => "  lda #0\n",
        one_early_press_gives_one_dash,
        "the dashes is 3";

    a_spring_leaves_the_dash_buffer:
        "sim/player.s" "  sta dash_buffer                 ; or an early" => "  nop ; or an early",
        an_early_press_does_not_cancel_a_bounce,
        "the bounce";

    a_spring_leaves_the_cooldown:
        "sim/devices/spring.s" "  jsr dash_refill\n" => "",
        a_spring_ends_the_cooldown,
        "dash_timer is 0";
}

/// How high the player gets, and for how many ticks it dashes.
fn flight(mut game: Game, script: &str) -> Check<(u8, u32)> {
    let (floor, mut top, mut dashing) = (game.position().y, game.position().y, 0);
    for buttons in script.parse::<framepump::Script>()?.inputs() {
        game.tick(buttons)?;
        top = top.min(game.position().y);
        dashing += u32::from(game.peek("dash_timer") > 0);
    }
    Ok((floor - top, dashing))
}

fn a_chord_rises_and_dashes_as_far_as_both_together(cart: &Cart) -> Check {
    let game = cart.with_room(FLAT)?.bare()?;
    for apart in 0..=3 {
        for first in ["a", "b"] {
            let lead = if apart == 0 {
                String::new()
            } else {
                format!("{apart}:{first} ")
            };
            let script = format!("{lead}50:a+b");
            let what = format!("the rise and the ticks of dash of {script}");
            game.equal(&what, flight(game.clone(), &script)?, (44, 12))?;
        }
    }
    let (rise, _) = flight(game.clone(), "4:a 50:a+b")?;
    game.equal(
        "the rise before a dash that is meant to level off",
        rise,
        16,
    )
}

fn a_chord_that_waits_for_the_cooldown_still_rises(cart: &Cart) -> Check {
    let mut game = cart.with_room(FLAT)?.bare()?;
    // The press of B comes in time for the chord, and four ticks before the dash is ready.
    game.poke("dash_wait", 8);
    let found = flight(game.clone(), "3:a 50:a+b")?;
    game.equal("the rise and the ticks of dash", found, (44, 12))
}

/// With these settings the next dash is ready while the buffer would still be open.
fn one_early_press_gives_one_dash(cart: &Cart) -> Check {
    let cart = cart.variant(|build| build.define("DASH_MS", 17).define("COOLDOWN_MS", 34))?;
    let mut game = cart.with_room(FLAT)?.bare()?;
    let dashes = count(&mut game, "EVENT_DASH", 60, Buttons::B)?;
    game.equal("the dashes", dashes, 1)
}

fn an_early_press_waits_for_the_landing(cart: &Cart) -> Check {
    let mut falling = cart.with_room(LEDGE)?.bare()?;
    falling.play("10:right+a 1:b")?;
    let fall = falling.clone().until_change("on_ground", Buttons::NONE)?;
    for (early, wanted) in [(5, 1), (6, 0)] {
        let mut game = falling.clone();
        game.run(Ticks(fall.0 - early), Buttons::NONE)?;
        game.expect(&[("dash_cooldown", 0), ("dash_spent", 1)])?;
        let dashes = count(&mut game, "EVENT_DASH", 20, Buttons::B)?;
        game.equal(
            &format!("the dashes from a press {early} ticks early"),
            dashes,
            wanted,
        )?;
    }
    Ok(())
}

fn an_undo_and_a_restart_drop_an_early_press(cart: &Cart) -> Check {
    let start = start_in(cart, FLAT)?;
    // The snapshot of the second dash holds the press that asked for it.
    for script in ["1:b 32 8:b 1:select", "1:b 20 1:b+start 1:down 1:start"] {
        let mut game = start.clone();
        game.play(script)?;
        let dashes = count(&mut game, "EVENT_DASH", 50, Buttons::NONE)?;
        game.equal(&format!("the dashes after {script}"), dashes, 0)?;
    }
    Ok(())
}

fn a_spring_ends_the_cooldown(cart: &Cart) -> Check {
    let room = room_with(&["#..S..J........#", "################"]);
    let mut game = cart.with_room(&room)?.bare()?;
    game.until("the spring", Buttons::RIGHT | Buttons::B, |game| {
        game.reported("EVENT_SPRING")
    })?;
    game.check(game.now() < Ticks(20), "the cooldown had time to run out")?;
    game.play("4")?;
    let dashes = count(&mut game, "EVENT_DASH", 1, Buttons::B)?;
    game.equal("the dashes off the spring", dashes, 1)?;
    game.expect(&[("dash_timer", 12)])
}

fn an_early_press_does_not_cancel_a_bounce(cart: &Cart) -> Check {
    let room = room_with(&["#..S..J........#", "################"]);
    let mut dashed = cart.with_room(&room)?.bare()?;
    dashed.play("1:right+b")?;
    let has_sprung = |game: &Game| game.reported("EVENT_SPRING");
    let run = dashed
        .clone()
        .until("the spring", Buttons::RIGHT, has_sprung)?;
    for early in 1..6 {
        let mut game = dashed.clone();
        game.play(&format!("{}:right {early}:right+b", run.0 - early))?;
        game.equal("the bounce", flight(game.clone(), "40:b")?, (85, 0))?;
    }
    Ok(())
}
