//! A window that is open when a freeze, a pause or another window begins. All by pad.

use dash_checks::{
    Cart, Check, Game, Machine, Mode, State,
    probe_rooms::{HARM, LEDGE, SPIKES, TURRET},
    windows::Freeze,
};
use framepump::{Buttons, Frames, Memory, Ticks};

use crate::support::play::{FLAT, count, prepared, start_in};

holds![
    a_buffered_jump_outlasts_hit_stop,
    a_buffered_jump_outlasts_a_death,
    a_buffered_jump_outlasts_a_room_change,
    coyote_time_opens_when_a_dash_leaves_the_ground,
    coyote_time_opens_when_knockback_does,
    a_pause_inside_any_window_takes_nothing_from_it,
];

faults! {
    the_buffer_ages_in_a_freeze:
        "grace/tick.s" "    dec freeze_timer" => "    dec freeze_timer\n    lsr jump_buffer",
        a_buffered_jump_outlasts_hit_stop,
        "live ticks early is 0";

    protection_runs_down_in_the_pause:
        "flow/menus.s" ".proc pause_update\n" => ".proc pause_update\n  jsr hurt_tick\n",
        a_pause_inside_any_window_takes_nothing_from_it,
        "after a pause in hurt_timer";
}

/// Presses A on each tick of a fall in turn. The jump must come if the first tick that begins on
/// the ground is less than six live ticks later, and one such wait must span a freeze.
fn expect_the_buffer_to_count_live_ticks(falling: &Game, held: Buttons) -> Check {
    let mut spanned_a_freeze = false;
    let mut game = falling.clone();
    while game.peek("freeze_timer") == 0 {
        let mut twin = game.clone();
        let has_footing = |game: &Game| {
            game.peek("freeze_timer") == 0
                && (game.peek("on_ground") == 1 || game.peek("health") == 0)
        };
        let ticks = twin.until("the ground", held, has_footing)?.0;
        let live = twin
            .peek("room_clock")
            .wrapping_sub(game.peek("room_clock"));

        let mut trial = game.clone();
        let jumps = count(&mut trial, "EVENT_JUMP", 1, held | Buttons::A)?
            + count(&mut trial, "EVENT_JUMP", ticks + 8, held)?;
        trial.equal(
            &format!("the jumps from a press {live} live ticks early"),
            jumps,
            u32::from(live < 6),
        )?;
        spanned_a_freeze |= live < 6 && ticks >= 6;
        game.tick(held)?;
    }
    game.check(spanned_a_freeze, "no press waited through a freeze")
}

fn a_buffered_jump_outlasts_hit_stop(cart: &Cart) -> Check {
    let mut game = cart.with_room(SPIKES)?.bare()?;
    game.play("20:right+a 4")?;
    expect_the_buffer_to_count_live_ticks(&game, Buttons::NONE)
}

fn a_buffered_jump_outlasts_a_death(cart: &Cart) -> Check {
    let mut game = cart.with_room(HARM)?.bare()?;
    game.until_change("on_ground", Buttons::LEFT)?;
    game.play("6:left")?;
    expect_the_buffer_to_count_live_ticks(&game, Buttons::NONE)
}

fn a_buffered_jump_outlasts_a_room_change(cart: &Cart) -> Check {
    let near_the_door = FLAT.replace('D', ".").replace("S...", "S.D.");
    let cart = cart.variant(|build| build.rooms(&[&near_the_door, FLAT]))?;
    let mut hopping = cart.start(Machine::NTSC, Mode::Normal)?;
    hopping.play("4:right 1:right+a 1:right")?;
    let to_the_door = hopping.clone().until_change("room", Buttons::RIGHT)?.0;
    // The room's first tick is the one after the door's.
    for (early, wanted) in [(5, 1), (6, 0)] {
        let mut game = hopping.clone();
        game.play(&format!(
            "{}:right 1:right+a {}:right",
            to_the_door - early,
            early - 1
        ))?;
        game.enter_room()?;
        let jumps =
            [1, 40].map(|ticks| count(&mut game, "EVENT_JUMP", ticks, Buttons::NONE).unwrap());
        game.equal(
            &format!("the jumps from a press {early} ticks early"),
            jumps,
            [wanted, 0],
        )?;
    }
    Ok(())
}

/// The player has just lost the ground, with this timer running.
fn expect_coyote_time(game: &Game, timer: &str) -> Check {
    game.check(
        game.peek(timer) > 0,
        format!("{timer} ran out before the ledge"),
    )?;
    for delay in 0..14 {
        let mut trial = game.clone();
        trial.run(Ticks(delay), Buttons::NONE)?;
        if trial.peek("health") > 0 {
            let jumps = count(&mut trial, "EVENT_JUMP", 1, Buttons::A)?;
            trial.equal(
                &format!("the jumps after {delay} ticks"),
                jumps,
                u32::from(delay < 6),
            )?;
        }
    }
    Ok(())
}

fn coyote_time_opens_when_a_dash_leaves_the_ground(cart: &Cart) -> Check {
    let mut game = cart.with_room(LEDGE)?.bare()?;
    game.until_change("on_ground", Buttons::B)?;
    expect_coyote_time(&game, "dash_timer")
}

fn coyote_time_opens_when_knockback_does(cart: &Cart) -> Check {
    let mut game = cart.with_room(&HARM.replace("S.^^", "S^^."))?.bare()?;
    game.until_change("health", Buttons::RIGHT)?;
    game.until_change("on_ground", Buttons::NONE)?;
    expect_coyote_time(&game, "knockback_timer")
}

fn a_pause_inside_any_window_takes_nothing_from_it(cart: &Cart) -> Check {
    let played = |room, script| {
        let mut game = start_in(cart, room)?;
        game.play(script).map(|()| game)
    };
    let hit = prepared(cart, Machine::NTSC, &Freeze::HitStop)?;
    let (mut kept, mut pushed) = (hit.clone(), hit.clone());
    kept.play("1:a 1")?;
    pushed.play("6")?;
    let mut coyote = played(LEDGE, "1")?;
    coyote.until_change("on_ground", Buttons::RIGHT)?;
    let dashing = played(FLAT, "2:b")?;

    for (timer, mut game) in [
        ("hurt_timer", pushed.clone()),
        ("freeze_timer", hit),
        ("kept_presses", kept),
        ("knockback_timer", pushed),
        ("coyote_timer", coyote),
        ("jump_buffer", played(FLAT, "1:a 14 1:a")?),
        ("dash_timer", dashing.clone()),
        ("dash_cooldown", dashing),
        ("shot_warning", played(TURRET, "40")?),
        (
            "freeze_timer",
            prepared(cart, Machine::NTSC, &Freeze::Down)?,
        ),
        (
            "freeze_timer",
            prepared(cart, Machine::NTSC, &Freeze::PhaseChange)?,
        ),
    ] {
        let mut twin = game.to_bare()?;
        twin.tick(Buttons::NONE)?;
        game.tick(Buttons::START)?;
        game.check(game.peek(timer) > 0, format!("{timer} is not running"))?;
        game.console().run(Frames(40), Buttons::NONE);
        game.equal("the state of play", State::of(&game), State::Paused)?;
        game.console().step(Buttons::START);
        for _ in 0..8 {
            game.equal(
                &format!("the state after a pause in {timer}"),
                game.state(),
                twin.state(),
            )?;
            twin.tick(Buttons::NONE)?;
            game.tick(Buttons::NONE)?;
        }
    }
    Ok(())
}
