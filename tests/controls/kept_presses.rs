//! No freeze eats a press, and no menu lets one through.

use dash_checks::{Cart, Check, Machine, Mode, State, probe_rooms::HARM, windows::Freeze};
use framepump::{Buttons, Frames, Memory, PowerOnRam, Region, Script, Ticks};

use crate::support::play::{FLAT, count, prepared, start_in};

holds![
    a_tap_on_any_frozen_tick_acts_as_one_on_the_first_live_tick,
    a_tap_during_a_room_change_acts_on_the_rooms_first_tick,
    a_press_that_works_a_menu_does_not_leak,
    a_button_let_go_in_the_pause_can_be_pressed_at_once,
    held_buttons_are_in_force_on_the_first_tick_of_a_life,
];

faults! {
    a_freeze_eats_a_press:
        "grace/tick.s" "  ora kept_presses\n" => "",
        a_tap_on_any_frozen_tick_acts_as_one_on_the_first_live_tick,
        "of HitStop was lost";

    a_room_change_eats_a_press:
        "flow/run.s" "jsr sim_keep_presses\n  lda start" => "jsr sim_ignore_presses\n  lda start",
        a_tap_during_a_room_change_acts_on_the_rooms_first_tick,
        "was lost";

    a_menu_leaks_a_press:
        "flow/menus.s" "  jmp sim_ignore_presses" => "  rts",
        a_press_that_works_a_menu_does_not_leak,
        "leaked into play";
}

const ACTIONS: [(Buttons, &str); 2] = [(Buttons::A, "EVENT_JUMP"), (Buttons::B, "EVENT_DASH")];

fn a_tap_on_any_frozen_tick_acts_as_one_on_the_first_live_tick(cart: &Cart) -> Check {
    for freeze in [Freeze::HitStop, Freeze::Down, Freeze::PhaseChange] {
        let mut frozen = prepared(cart, Machine::Bare, &freeze)?;
        // The dash that wounded the boss is let go first, so that B can be pressed again.
        if freeze == Freeze::PhaseChange {
            frozen.tick(Buttons::NONE)?;
        }
        let length = u32::from(frozen.peek("freeze_timer"));
        for (button, event) in ACTIONS {
            let after_a_tap_on = |tap| {
                let mut game = frozen.clone();
                let mut acts = 0;
                for tick in 0..length + 4 {
                    acts += count(
                        &mut game,
                        event,
                        1,
                        if tick == tap { button } else { Buttons::NONE },
                    )?;
                }
                // Only a fresh press ends the edge guard, as edge_guard.rs shows.
                game.poke("guard_floor", 0);
                Check::Ok((acts, game.state().to_vec()))
            };
            let on_time = after_a_tap_on(length)?;
            let is_airborne = (freeze, button) == (Freeze::PhaseChange, Buttons::A);
            frozen.equal(event, on_time.0, u32::from(!is_airborne))?;
            for tap in 0..length {
                let complaint =
                    format!("a tap of {button} on tick {tap} of {freeze:?} was lost or changed");
                frozen.check(after_a_tap_on(tap)? == on_time, complaint)?;
            }
        }
    }
    Ok(())
}

fn a_tap_during_a_room_change_acts_on_the_rooms_first_tick(cart: &Cart) -> Check {
    let cart = cart.variant(|build| build.rooms(&[HARM, FLAT]))?;
    let mut entering = cart.start(Machine::NTSC, Mode::Normal)?;
    entering.put_in(entering.find_cell("CELL_DOOR")?)?;
    entering.tick(Buttons::NONE)?;
    for ((button, event), frame) in [(ACTIONS[0], 0), (ACTIONS[1], 14), (ACTIONS[0], 27)] {
        let mut game = entering.clone();
        game.console().run(Frames(frame), Buttons::NONE);
        game.equal("the state", State::of(&game), State::Entering)?;
        game.console().step(button);
        game.enter_room()?;
        let acts = [1, 40].map(|ticks| count(&mut game, event, ticks, Buttons::NONE).unwrap());
        game.check(
            acts == [1, 0],
            format!("a tap of {button} on frame {frame} was lost"),
        )?;
    }
    Ok(())
}

fn a_press_that_works_a_menu_does_not_leak(cart: &Cart) -> Check {
    let mut console = cart
        .with_room(FLAT)?
        .boot(Region::Ntsc, PowerOnRam::Zeros)?;
    // A starts the game and stays down; ends a pause; and restarts the room. Select moves the cursor.
    for script in [
        "35:a",
        "1 1:start 5 5:a",
        "1 1:start 1:down 35:a",
        "1 2:a 40 1:start 1:up 1:select 1 1:select 1 2:select 1:select+start 4:select",
    ] {
        script
            .parse::<Script>()?
            .inputs()
            .for_each(|buttons| console.step(buttons));
        let found = ["game_state", "on_ground", "undos_left"].map(|label| console.peek(label));
        if found != [1, 1, 3] {
            return Err(console.fail(format!(
                "a press that worked a menu leaked into play: {script}"
            )));
        }
    }
    Ok(())
}

fn a_button_let_go_in_the_pause_can_be_pressed_at_once(cart: &Cart) -> Check {
    let mut game = start_in(cart, FLAT)?;
    game.play("50:a 1:a+start 3 1:start 1:a")?;
    game.check(game.reported("EVENT_JUMP"), "the press was dropped")
}

fn held_buttons_are_in_force_on_the_first_tick_of_a_life(cart: &Cart) -> Check {
    let mut game = prepared(cart, Machine::Bare, &Freeze::Down)?;
    game.run(Ticks(13), Buttons::RIGHT)?;
    game.expect(&[
        ("health", 6),
        ("player_speed_x", game.constant("RUN_ACCELERATION")),
    ])
}
