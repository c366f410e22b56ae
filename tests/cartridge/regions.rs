//! Sixty ticks to the second in every region, and durations written in milliseconds.

use dash_checks::{Cart, Check, Machine, Mode, State, probe_rooms::HARM};
use framepump::{Buttons, Frames, Memory, PowerOnRam, Region, Ticks};

use crate::support::play::FLAT;

holds![
    the_region_is_detected_on_any_power_on_ram,
    fifty_hertz_runs_six_ticks_in_five_frames_from_each_rooms_first_tick,
    a_press_on_a_frame_of_two_ticks_acts_once,
    a_duration_becomes_the_nearest_tick,
    a_duration_that_does_not_fit_its_byte_fails_the_build,
];

faults! {
    the_cadence_runs_on_through_a_door:
        "flow/play.s" "  lda #0\n  sta cadence\n" => "  lda #0\n",
        fifty_hertz_runs_six_ticks_in_five_frames_from_each_rooms_first_tick,
        "the clock in room 1";
}

fn the_region_is_detected_on_any_power_on_ram(cart: &Cart) -> Check {
    for (number, region) in (0..).zip(Region::ALL) {
        for ram in [
            PowerOnRam::Zeros,
            PowerOnRam::Filled(0xFF),
            PowerOnRam::Seeded(7),
        ] {
            let console = cart.boot(region, ram)?;
            assert_eq!(
                (console.peek("region"), State::of(&console)),
                (number, State::Title)
            );
        }
    }
    Ok(())
}

fn fifty_hertz_runs_six_ticks_in_five_frames_from_each_rooms_first_tick(cart: &Cart) -> Check {
    let cart = cart.variant(|build| build.rooms(&[HARM, HARM]))?;
    for region in Region::ALL {
        let wanted = match region {
            Region::Ntsc => [1, 2, 3, 4, 5, 6, 7],
            _ => [2, 3, 4, 5, 6, 8, 9],
        };
        let mut game = cart.start(Machine::Console(region), Mode::Normal)?;
        for room in 0..2 {
            let clocks = [(); 7].map(|()| {
                game.console().step(Buttons::NONE);
                game.peek("room_clock")
            });
            game.equal(&format!("the clock in room {room}"), clocks, wanted)?;
            // Leave on the third frame of the cadence.
            game.put_in(
                game.find_cell("CELL_DOOR")
                    .map(|top| dash_checks::Cell(top.0 + 16))?,
            )?;
            game.console().step(Buttons::NONE);
            game.console()
                .wait_until("the next scene", Frames(60), Buttons::NONE, |console| {
                    State::of(console) != State::Entering
                })?;
        }
    }
    Ok(())
}

fn a_press_on_a_frame_of_two_ticks_acts_once(cart: &Cart) -> Check {
    let cart = cart.with_room(FLAT)?;
    for machine in &Machine::CONSOLES[1..] {
        let start = cart.start(*machine, Mode::Normal)?;
        for (button, event) in [(Buttons::A, "EVENT_JUMP"), (Buttons::B, "EVENT_DASH")] {
            let (mut bare, mut game) = (cart.bare()?, start.clone());
            bare.run(Ticks(2), button)?;
            game.console().step(button);
            game.equal("the state", game.state(), bare.state())?;
            game.check(game.reported(event), "the first tick's event was lost")?;
            game.expect(&[("sim_presses", 0)])?;
        }
        let mut game = start;
        game.play("6:a 2:select")?;
        game.expect(&[("undos_left", 2), ("room_clock", 0), ("on_ground", 1)])?;
    }
    Ok(())
}

fn a_duration_becomes_the_nearest_tick(cart: &Cart) -> Check {
    for (ms, ticks) in [
        (8, 0),
        (9, 1),
        (991, 59),
        (992, 60),
        (1008, 60),
        (1009, 61),
        (4258, 255),
    ] {
        let cart = cart.variant(|build| build.define("PROTECT_MS", ms))?;
        assert_eq!(cart.ticks("PROTECT_TICKS")?, Ticks(ticks), "{ms} ms");
    }
    Ok(())
}

fn a_duration_that_does_not_fit_its_byte_fails_the_build(cart: &Cart) -> Check {
    for ms in [4259, -1, i64::MAX] {
        let failure = cart
            .variant(|build| build.define("PROTECT_MS", ms))
            .err()
            .unwrap();
        assert!(
            failure
                .message()
                .contains("PROTECT_MS must come to between 0 and 255"),
            "{failure}"
        );
    }
    Ok(())
}
