//! The options: half speed, longer protection, reduced flashing and the practice view.

use dash_checks::{
    Cart, Check, Machine, State,
    probe_rooms::{HARM, SPIKES},
    windows::Freeze,
};
use framepump::{BareConsole, BareCpu, Buttons, Console, Frames, Memory, Region, Registers, Ticks};

use crate::{
    support::play::{FLAT, prepared},
    support::screen::{Pad, boot, boot_unseen, expect_page, expect_rows, same},
};

pub(crate) const HALF_SPEED: &str = "a";
const THREE_SECONDS: &str = "down left";
pub(crate) const PRACTICE: &str = "up up a";

holds![
    the_screen_sets_each_option_and_shows_it,
    half_speed_plays_the_same_game_at_thirty_ticks_a_second,
    half_speed_drops_no_tap_on_any_frame,
    half_speed_lets_a_tap_end_the_wait_after_an_undo,
    half_speed_does_not_steer_by_a_tap_from_a_freeze,
    longer_protection_holds_after_a_hit_and_a_respawn,
    longer_protection_holds_in_a_new_phase_whatever_was_left,
    reduced_flashing_ends_the_flicker_and_the_flash,
    the_pause_leads_to_the_options_and_back_to_the_same_moment,
    the_bars_follow_the_windows,
    the_safe_bar_is_the_share_that_is_left_rounded_up,
];

faults! {
    a_rest_eats_a_press:
        "flow/play.s" "  jsr sim_keep_presses\n" => "",
        half_speed_drops_no_tap_on_any_frame,
        "a second press is false";

    a_rest_eats_a_step:
        "flow/play.s" "  ora sim_pad\n  sta sim_pad\n" => "",
        half_speed_drops_no_tap_on_any_frame,
        "the effect of a tap of left";

    a_rest_keeps_a_stale_step:
        "flow/play.s" "  and rest_pad\n" => "",
        half_speed_does_not_steer_by_a_tap_from_a_freeze,
        "the way faced";

    a_long_window_opens_again_as_it_runs_down:
        "sim/assists.s" "    inc hurt_timer\n" => "",
        longer_protection_holds_after_a_hit_and_a_respawn,
        "the next hit never came";

    a_shorter_choice_leaves_a_long_window_running:
        "flow/options.s" "  jsr sim_limit_protection\n" => "",
        the_pause_leads_to_the_options_and_back_to_the_same_moment,
        "hurt_timer is 179";

    a_bar_shows_another_window:
        "view/words/practice.s" "ldy jump_buffer" => "ldy coyote_timer",
        the_bars_follow_the_windows,
        "row 3 is";
}

fn playing_with(cart: &Cart, region: Region, options: &str) -> Check<BareConsole> {
    let mut console = boot_unseen(cart, region)?;
    console.set_options(options)?;
    console.begin()?;
    Ok(console)
}

fn block(machine: &impl Memory) -> &[u8] {
    machine.block("sim_start", "sim_end")
}

fn the_screen_sets_each_option_and_shows_it(cart: &Cart) -> Check {
    let mut console = boot(cart)?;
    console.reach(State::Title)?;
    let title = [
        (16, "> NORMAL ♥6"),
        (18, "ARCADE ♥1"),
        (20, "PASSWORD"),
        (22, "ROOMS"),
        (24, "OPTIONS"),
    ];
    expect_page(cart, &mut console, &title)?;
    console.tap("select select select select start")?;
    console.reach(State::Options)?;
    let defaults = [
        (10, "> SPEED NORMAL"),
        (12, "PROTECTION NORMAL"),
        (14, "FLASHING NORMAL"),
        (16, "PRACTICE OFF"),
    ];
    expect_page(cart, &mut console, &defaults)?;
    console.tap("right down right down left down a down right")?;
    let changed = [
        (10, "SPEED HALF"),
        (12, "PROTECTION 2 SEC"),
        (14, "FLASHING REDUCED"),
        (16, "PRACTICE ON"),
        (19, "> BACK"),
    ];
    expect_page(cart, &mut console, &changed)?;
    console.tap("a")?;
    same(
        "what the view reads",
        ["game_state", "option_steady", "protection_ticks"].map(|label| console.peek(label)),
        [0, 1, 120],
    )
}

fn half_speed_plays_the_same_game_at_thirty_ticks_a_second(cart: &Cart) -> Check {
    let cart = cart.with_room(HARM)?;
    let mut bare = cart.bare()?;
    bare.play("12:right 6:right+a 6:b 6")?;
    for region in Region::ALL {
        let mut console = playing_with(&cart, region, HALF_SPEED)?;
        console.press(match region {
            Region::Ntsc => "24:right 12:right+a 12:b 12",
            _ => "20:right 10:right+a 10:b 10",
        })?;
        same(&format!("play on {region}"), block(&console), bare.state())?;
    }
    Ok(())
}

/// Ten frames hold every way in which the rests can fall on the cadence.
fn half_speed_drops_no_tap_on_any_frame(cart: &Cart) -> Check {
    let cart = cart.with_room(FLAT)?;
    for region in Region::ALL {
        let mut start = playing_with(&cart, region, HALF_SPEED)?;
        for frame in 0..10 {
            for (script, label, wanted) in [
                ("1:a 2", "on_ground", 0),
                ("1:b 2", "dash_spent", 1),
                ("1:left 2", "player_facing", 0x80),
                ("4:a 1:select 2", "undos_left", 2),
                ("1:start", "game_state", State::Paused as u8),
            ] {
                let mut console = start.clone();
                console.press(script)?;
                let tap = &script[2..];
                let what = format!("the effect of a tap of {tap} on frame {frame} on {region}");
                same(&what, console.peek(label), wanted)?;
            }
            // A button that is let go for one frame is pressed anew.
            let mut console = start.clone();
            console.press("21:a 1 3:a")?;
            same("a second press", console.peek("jump_buffer") > 0, true)?;
            start.press("1")?;
        }
    }
    Ok(())
}

fn half_speed_does_not_steer_by_a_tap_from_a_freeze(cart: &Cart) -> Check {
    let mut start = boot_unseen(&cart.with_room(FLAT)?, Region::Ntsc)?;
    start.set_options(HALF_SPEED)?;
    start.reach(State::Title)?;
    start.press("1:start 8 2:left 2")?;
    for script in ["60", "60:right+b"] {
        let mut console = start.clone();
        console.press(script)?;
        same("play", console.peek("game_state"), State::Playing as u8)?;
        same("the way faced", console.peek("player_facing"), 0)?;
    }
    Ok(())
}

fn half_speed_lets_a_tap_end_the_wait_after_an_undo(cart: &Cart) -> Check {
    let start = playing_with(&cart.with_room(FLAT)?, Region::Ntsc, HALF_SPEED)?;
    for wait in [4, 5] {
        let mut console = start.clone();
        console.press(&format!("4:a 2:select {wait} 1:a 1"))?;
        let found = ["undos_left", "on_ground"].map(|label| console.peek(label));
        same("a jump in the wait", found, [2, 0])?;
    }
    Ok(())
}

fn longer_protection_holds_after_a_hit_and_a_respawn(cart: &Cart) -> Check {
    let cart = cart.with_room(SPIKES)?;
    let next_change = |console: &mut BareConsole, buttons| {
        let health = console.peek("health");
        let has_changed = |now: &BareConsole| now.peek("health") != health;
        console.hold_until("the next hit", Frames(400), buttons, has_changed)
    };
    for (options, seconds) in [("", 1), ("down right", 2), (THREE_SECONDS, 3)] {
        for region in Region::ALL {
            let wanted = Frames(seconds * if region == Region::Ntsc { 60 } else { 50 });
            let mut console = playing_with(&cart, region, options)?;
            next_change(&mut console, Buttons::RIGHT)?;
            let waited = next_change(&mut console, Buttons::RIGHT)?;
            same(&format!("a hit's window on {region}"), waited, wanted)?;

            // Down the pit, and back.
            next_change(&mut console, Buttons::LEFT)?;
            next_change(&mut console, Buttons::NONE)?;
            same("the lives", console.peek("lives"), 2)?;
            let waited = next_change(&mut console, Buttons::RIGHT)?;
            same(&format!("a respawn's window on {region}"), waited, wanted)?;
        }
    }
    Ok(())
}

/// A window that is just running down through its usual length is the hard case.
fn longer_protection_holds_in_a_new_phase_whatever_was_left(cart: &Cart) -> Check {
    let mut start = prepared(cart, Machine::NTSC, &Freeze::PhaseChange)?;
    start.play("1:start 1:right 1 1:a")?;
    start.console().reach(State::Options)?;
    start.console().tap(&format!("{THREE_SECONDS} b"))?;
    start.console().reach(State::Paused)?;
    start.play("1:start")?;
    start.run(Ticks(start.peek("freeze_timer").into()), Buttons::NONE)?;
    for left in [0, 1, 60, 61, 62, 180] {
        let mut game = start.clone();
        game.poke("hurt_timer", left);
        game.play("1")?;
        game.expect(&[("hurt_timer", 180)])?;
    }
    Ok(())
}

fn reduced_flashing_ends_the_flicker_and_the_flash(cart: &Cart) -> Check {
    let cart = cart.with_room(SPIKES)?;
    for (options, is_steady) in [("", false), ("down down a", true)] {
        let mut console = playing_with(&cart, Region::Ntsc, options)?;
        let backdrop = console.peek("backdrop");
        let is_hit = |now: &BareConsole| now.peek("health") < 6;
        console.hold_until("a hit", Frames(60), Buttons::RIGHT, is_hit)?;
        let (mut has_hidden, mut has_flashed) = (false, false);
        for _ in 0..60 {
            has_hidden |= console.peek("oam") >= 0xEF;
            has_flashed |= console.peek("backdrop") != backdrop;
            console.press("1")?;
        }
        same(
            "flicker and flash",
            [has_hidden, has_flashed],
            [!is_steady; 2],
        )?;
    }
    Ok(())
}

fn the_pause_leads_to_the_options_and_back_to_the_same_moment(cart: &Cart) -> Check {
    let mut console = playing_with(&cart.with_room(SPIKES)?, Region::Ntsc, THREE_SECONDS)?;
    let is_hit = |now: &BareConsole| now.peek("health") < 6;
    console.hold_until("a hit", Frames(60), Buttons::RIGHT, is_hit)?;
    console.tap("start")?;
    let mut expected = console.cpu();
    console.tap("right a")?;
    console.reach(State::Options)?;
    // Back to the usual length. Start then comes while the room is dark, and must wait.
    console.tap("down right start start")?;
    console.reach(State::Paused)?;
    console.press("1:start")?;
    same("hurt_timer", console.peek("hurt_timer"), 60)?;
    expected.poke("hurt_timer", 60);
    same("the game", block(&console), block(&expected))?;
    same("the state", State::of(&console), State::Playing)
}

fn the_bars_follow_the_windows(cart: &Cart) -> Check {
    let cart = cart.with_room(SPIKES)?;
    let mut console = boot(&cart)?;
    console.set_options(PRACTICE)?;
    console.begin()?;
    // The picture is a frame behind the game.
    let check = |console: &mut Console, script: &str, top: &str, bottom: &str| {
        console.press(script)?;
        let mut next = console.clone();
        next.press("1")?;
        expect_rows(&cart, &next, &[(2, top), (3, bottom)])
    };
    for (script, top, bottom) in [
        (
            "1",
            "♥6 SAFE____ DASH___ COYOTE██",
            "@3 STUN____ WAIT___ BUFFER__",
        ),
        (
            "4:a 1 1:a",
            "♥6 SAFE____ DASH___ COYOTE__",
            "@3 STUN____ WAIT___ BUFFER██",
        ),
        (
            "1:left+b 2",
            "♥6 SAFE____ DASH██▌ COYOTE__",
            "@3 STUN____ WAIT███ BUFFER█_",
        ),
        (
            "16",
            "♥6 SAFE____ DASH___ COYOTE__",
            "@3 STUN____ WAIT█▌_ BUFFER__",
        ),
    ] {
        check(&mut console, script, top, bottom)?;
    }
    let is_hit = |now: &Console| now.peek("health") < 6;
    console.hold_until("a hit", Frames(99), Buttons::RIGHT, is_hit)?;
    check(
        &mut console,
        "8",
        "♥5 SAFE███▌ DASH___ COYOTE██",
        "@3 STUN██__ WAIT___ BUFFER__",
    )
}

fn the_safe_bar_is_the_share_that_is_left_rounded_up(cart: &Cart) -> Check {
    let mut cpu = BareCpu::new(cart.rom())?;
    for full in [60, 120, 180, 255] {
        for ticks in 0..=full {
            cpu.poke("protection_ticks", full);
            cpu.poke("hurt_timer", ticks);
            cpu.call("bars_measure", Registers::default())?;
            same(
                &format!("the level for {ticks} of {full}"),
                cpu.peek("bar_levels").into(),
                (u16::from(ticks) * 16).div_ceil(full.into()),
            )?;
        }
    }
    Ok(())
}
