//! Sixty ticks to the second in every region, and durations written in milliseconds.

use dash_checks::{Cart, Check, Machine, Mode, RandomPlay, State, protection::ROOM};
use framepump::{Buttons, Frames, Memory, PowerOnRam, Region, Registers, Ticks};

use crate::movement::FLAT;

holds![
    the_region_is_detected_on_any_power_on_ram,
    fifty_hertz_runs_six_ticks_in_five_frames_from_each_rooms_first_tick,
    a_press_on_a_frame_of_two_ticks_acts_once,
    a_duration_becomes_the_nearest_tick,
    a_duration_that_does_not_fit_its_byte_fails_the_build,
    the_pause_runs_no_ticks,
    a_tick_writes_only_the_block_and_its_scratch,
];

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

pub(crate) fn fifty_hertz_runs_six_ticks_in_five_frames_from_each_rooms_first_tick(
    cart: &Cart,
) -> Check {
    let cart = cart.variant(|build| build.rooms(&[ROOM, ROOM]))?;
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

pub(crate) fn a_press_on_a_frame_of_two_ticks_acts_once(cart: &Cart) -> Check {
    let cart = cart.with_room(FLAT)?;
    let mut bare = cart.bare()?;
    bare.play("2:a")?;
    let mut game = cart.start(Machine::Console(Region::Pal), Mode::Normal)?;
    game.console().step(Buttons::A);
    game.equal("the state", game.state(), bare.state())?;
    game.check(
        game.reported("EVENT_JUMP"),
        "the first tick's event was lost",
    )?;
    game.expect(&[("pad_pressed", 0)])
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
    for ms in [4259, -1] {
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

fn the_pause_runs_no_ticks(cart: &Cart) -> Check {
    let mut game = crate::damage_rules::just_hit(cart, Machine::NTSC)?;
    game.tick(Buttons::START)?;
    let paused = game.state().to_vec();
    game.console().run(Frames(90), Buttons::NONE);
    game.equal(
        "the state",
        (State::of(&game), game.state()),
        (State::Paused, &paused),
    )?;
    game.console().step(Buttons::START);
    game.equal(
        "the state",
        (State::of(&game), game.state()),
        (State::Playing, &paused),
    )?;
    game.tick(Buttons::START)?;
    game.expect(&[("hurt_timer", 58)])
}

/// And the scratch bytes carry nothing from one tick to the next.
fn a_tick_writes_only_the_block_and_its_scratch(cart: &Cart) -> Check {
    let address = |label| cart.rom().symbols().address(label);
    let block = address("sim_start")?..address("sim_end")?;
    let scratch = address("sim_events")?..address("scratch")? + 6;
    let mut random = fastrand::Rng::with_seed(0);
    let (mut cycles, mut ticks) = (0, 0);
    for seed in 0..20 {
        let mut clean = crate::walls::start_anywhere(cart, Mode::Normal, seed)?;
        let mut cpu = clean.cpu()?;
        for buttons in RandomPlay::new(seed).take(500) {
            cpu.ram_mut()[scratch.start.0.into()..scratch.end.0.into()].fill_with(|| random.u8(..));
            cpu.poke("sim_pad", buttons.bits());
            let returned = cpu.call_traced("sim_tick", Registers::default(), |write| {
                let is_stack = write.address.0 >> 8 == 1;
                let is_allowed = block.contains(&write.address) || scratch.contains(&write.address);
                assert!(is_stack || is_allowed, "{write:?}");
            })?;
            clean.tick(buttons)?;
            clean.equal(
                "the state with dirty scratch",
                cpu.block("sim_start", "sim_end"),
                clean.state(),
            )?;
            (cycles, ticks) = (cycles + returned.cycles.0, ticks + 1);
        }
    }
    assert!(
        cycles / ticks < 3000,
        "the mean tick is {} cycles",
        cycles / ticks
    );
    Ok(())
}
