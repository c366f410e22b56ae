//! One mistake costs one life, even with the patrol on the respawn point, and whatever the player is
//! holding. All play here is by pad.

use dash_checks::{Cart, Cell, Check, Game, Machine, Mode, RandomPlay, State};
use framepump::{Buttons, Emulator, Failure, Frames, Memory, PowerOnRam, Region, Ticks};

use crate::{
    support::play::room_named,
    support::screen::{Pad, boot_unseen},
};

holds![
    one_mistake_costs_one_life_in_every_phase,
    one_mistake_costs_one_life_in_the_worst_phase,
    without_protection_one_mistake_costs_all_three_lives,
    the_console_and_the_bare_cpu_agree_on_every_tick,
    no_held_pad_costs_a_second_life_on_tetanes,
    no_value_of_the_pad_does_in_any_region_or_mode,
    no_held_pad_does_in_any_room,
];

faults! {
    hurt_ignores_protection:
        "grace/damage.s" "  ldy hurt_timer\n  bne ignored\n" => "",
        one_mistake_costs_one_life_in_every_phase,
        "one mistake cost";

    no_protection_after_a_respawn:
        "sim/tick.s" "  jsr revive" => "  lda full_health\n  sta health",
        one_mistake_costs_one_life_in_the_worst_phase,
        "one mistake cost 3 lives";

    without_the_edge_guard_a_held_direction_costs_a_second_life:
        "sim/tick.s" "  sta guard_floor\n" => "",
        no_held_pad_costs_a_second_life_on_tetanes,
        "holding right, health is lost";

    a_kept_press_ends_the_edge_guard:
        "sim/guard.s" "    eor old_presses " => "    nop ",
        no_value_of_the_pad_does_in_any_region_or_mode,
        "health is lost";

    the_edge_guard_ends_with_the_protection:
        "sim/player.s" "  lda guard_floor\n" => "  lda hurt_timer\n  beq :+\n  lda guard_floor\n",
        no_held_pad_does_in_any_room,
        "a second life is lost";
}

/// From the first room's start, over the patrol, to the block beside the pit.
const TO_THE_BLOCK: &str = "30:right 8:right+a 12:right 2:left 8";
/// Down, then the second of protection.
const WATCH: Ticks = Ticks(12 + 60);

fn one_mistake_costs_one_life_in_every_phase(cart: &Cart) -> Check {
    for mode in [Mode::Arcade, Mode::Normal] {
        let mut on_the_block = to_the_block(cart, Machine::Bare, mode)?;
        let mut phases = [false; 256];
        for _ in 0..phases.len() {
            let mut game = on_the_block.clone();
            fall_into_the_pit(&mut game)?;
            phases[usize::from(game.peek("room_clock"))] = true;
            expect_one_life_lost(&mut game)?;
            on_the_block.tick(Buttons::NONE)?;
        }
        assert_eq!(cart.ticks("CLOCK_PERIOD")?, Ticks(256));
        on_the_block.check(!phases.contains(&false), "a phase was never tried")?;
    }
    Ok(())
}

fn one_mistake_costs_one_life_in_the_worst_phase(cart: &Cart) -> Check {
    let wait = worst_wait(cart)?;
    for machine in Machine::CONSOLES
        .into_iter()
        .chain(Region::ALL.map(Machine::Tetanes))
    {
        for mode in [Mode::Arcade, Mode::Normal] {
            expect_one_life_lost(&mut die_after(cart, machine, mode, wait)?)?;
        }
    }
    Ok(())
}

fn without_protection_one_mistake_costs_all_three_lives(cart: &Cart) -> Check {
    let unprotected = cart.variant(|build| {
        build.edit(
            "rom/code/grace/damage.s",
            "  ldy hurt_timer\n  bne ignored\n",
            "",
        )
    })?;
    let report = one_mistake_costs_one_life_in_the_worst_phase(&unprotected)
        .unwrap_err()
        .to_string();
    // Twelve ticks down and a hit on each live tick is as fast as the game allows.
    let wanted = "one mistake cost 3 lives, on ticks [0, 13, 26]";
    assert!(report.starts_with(wanted), "{report}");
    assert!(
        report.contains("hurt_timer"),
        "no table of frames in {report}"
    );
    Ok(())
}

fn the_console_and_the_bare_cpu_agree_on_every_tick(cart: &Cart) -> Check {
    let wait = worst_wait(cart)?.0.next_multiple_of(2);
    let script = format!("{TO_THE_BLOCK} {wait} 60:right 100 20:left+a 60:left");
    for (machine, mode) in Machine::CONSOLES
        .into_iter()
        .zip(Mode::ALL.into_iter().cycle())
    {
        let (mut bare, mut game) = (cart.start(Machine::Bare, mode)?, cart.start(machine, mode)?);
        for buttons in script.parse::<framepump::Script>()?.inputs() {
            bare.tick(buttons)?;
            game.tick(buttons)?;
            game.equal("the console's state", game.state(), bare.state())?;
        }
        game.check(game.peek("lives") < 3, "the run never died")?;
    }
    Ok(())
}

/// The cascade check. The player has just gone down, and lets go of the pad.
fn expect_one_life_lost(game: &mut Game) -> Check {
    let death = game.now();
    game.expect(&[("lives", 2)])?;
    let mut lost_on = vec![0];
    game.finish_frame()?;
    while game.now().0 < death.0 + WATCH.0 && game.peek("lives") > 0 {
        let lives = game.peek("lives");
        game.tick(Buttons::NONE)?;
        if game.peek("lives") < lives {
            lost_on.push(game.now().0 - death.0);
        }
    }
    let lives = lost_on.len();
    game.check(
        lives == 1,
        format!("one mistake cost {lives} lives, on ticks {lost_on:?}"),
    )?;
    game.expect(&[("health", game.peek("full_health"))])
}

/// The wait on the block after which the patrol stays longest on the new life's first position.
fn worst_wait(cart: &Cart) -> Check<Ticks> {
    let mut on_the_block = to_the_block(cart, Machine::Bare, Mode::Normal)?;
    let mut waits = Vec::new();
    // Three turns of the clock, so that each phase comes up on a tick where a frame starts at 50 Hz.
    for wait in 0..3 * 256 {
        if on_the_block.now().0 % 6 != 1 {
            let mut game = on_the_block.clone();
            fall_into_the_pit(&mut game)?;
            waits.push((std::cmp::Reverse(ticks_in_contact(&game)?), wait));
        }
        on_the_block.tick(Buttons::NONE)?;
    }
    let (std::cmp::Reverse(contact), wait) = waits.into_iter().min().unwrap();
    on_the_block.check(contact >= 20, "the patrol does not cross the respawn point")?;
    Ok(Ticks(wait))
}

/// For how many ticks in a row the patrol touches the respawn point, from the new life's first.
/// It asks only where the patrol is, so that the answer is the same with a fault in the gate.
fn ticks_in_contact(game: &Game) -> Check<u32> {
    let mut game = game.clone();
    game.put_in(Cell(game.peek("respawn_place")))?;
    let player = game.position().x..game.position().x + game.constant("PLAYER_WIDTH");
    for ticks in 0..60 {
        game.poke("room_clock", game.peek("room_clock").wrapping_add(1));
        let left = game.ask_hazard("HAZARD_PATROL", "patrol_x")? + game.constant("PATROL_LEFT");
        if left >= player.end || left + game.constant("PATROL_WIDTH") <= player.start {
            return Ok(ticks);
        }
    }
    Err(game.fail("the patrol sits on the respawn point for the whole second"))
}

fn die_after(cart: &Cart, machine: Machine, mode: Mode, wait: Ticks) -> Check<Game> {
    let mut game = to_the_block(cart, machine, mode)?;
    game.run(wait, Buttons::NONE)?;
    fall_into_the_pit(&mut game)?;
    Ok(game)
}

fn to_the_block(cart: &Cart, machine: Machine, mode: Mode) -> Check<Game> {
    let mut game = cart.start(machine, mode)?;
    let floor = game.peek("player_y");
    game.play(TO_THE_BLOCK)?;
    game.expect(&[
        ("lives", 3),
        ("hurt_timer", 0),
        ("on_ground", 1),
        ("player_y", floor - 16),
    ])?;
    Ok(game)
}

fn fall_into_the_pit(game: &mut Game) -> Check {
    game.until("the pit", Buttons::RIGHT, |game| game.peek("health") == 0)?;
    game.check(
        game.peek("player_y") >= game.constant("PIT_Y"),
        "it was not the pit",
    )
}

/// In the second room, Right leads from the start into a pit.
fn beside_a_pit(cart: &Cart) -> Check<Cart> {
    cart.starting_in(room_named(cart, "last-moment"))
}

fn no_held_pad_costs_a_second_life_on_tetanes(cart: &Cart) -> Check {
    let cart = beside_a_pit(cart)?;
    for region in Region::ALL {
        let mut console = cart.boot_on(Emulator::Tetanes, region, PowerOnRam::Seeded(2))?;
        console.begin()?;
        fall(&mut console, Buttons::RIGHT)?;
        for (tap, pad) in [
            ("none", "right"),
            ("a+b", "right+a"),
            ("none", "right+b+select"),
            ("start", "right+a+start"),
        ] {
            let mut console = console.clone();
            hold_after_a_death(&mut console, region, tap.parse()?, pad.parse()?)
                .map_err(|failure| console.fail(failure.message()))?;
        }
    }
    Ok(())
}

fn no_value_of_the_pad_does_in_any_region_or_mode(cart: &Cart) -> Check {
    let cart = beside_a_pit(cart)?;
    for region in Region::ALL {
        for taps in ["start", "down start"] {
            let mut console = cart.boot(region, PowerOnRam::Seeded(5))?;
            console.tap(taps)?;
            console.reach(State::Playing)?;
            fall(&mut console, Buttons::RIGHT)?;
            for pad in (0..=u8::MAX).map(Buttons::from_bits) {
                for tap in [Buttons::NONE, Buttons::A | Buttons::B] {
                    hold_after_a_death(&mut console.clone(), region, tap, pad)?;
                }
            }
        }
    }
    Ok(())
}

/// Seeded play finds the deaths. `cargo xtask prove` tries every one that there could be.
fn no_held_pad_does_in_any_room(cart: &Cart) -> Check {
    let mut deaths = 0;
    for (room, region) in cart
        .rooms()
        .into_iter()
        .zip(Region::ALL.into_iter().cycle())
    {
        let mut console = boot_unseen(&cart.starting_in(room)?, region)?;
        console.begin()?;
        for buttons in RandomPlay::new(room.0.into()).take(3000) {
            if console.peek("health") > 0 {
                console.frame_with(buttons - Buttons::SELECT)?;
            }
        }
        if console.peek("health") > 0 {
            continue;
        }
        deaths += 1;
        for direction in [Buttons::LEFT, Buttons::RIGHT] {
            for tap in [
                Buttons::NONE,
                Buttons::A,
                Buttons::B,
                Buttons::A | Buttons::B,
            ] {
                hold_after_a_death(&mut console.clone(), region, tap, direction | tap)
                    .map_err(|failure| Failure::new(format!("in {room}, {failure}")))?;
            }
        }
    }
    assert!(deaths >= 20, "only {deaths} rooms had a death");
    Ok(())
}

fn fall(console: &mut impl Pad, direction: Buttons) -> Check {
    let is_down = |now: &_| Memory::peek(now, "health") == 0;
    console
        .hold_until("the pit", Frames(120), direction, is_down)
        .map(drop)
}

/// The promise, for a player who has just gone down, taps some buttons, and keeps the pad still.
fn hold_after_a_death(console: &mut impl Pad, region: Region, tap: Buttons, pad: Buttons) -> Check {
    console.frame_with(pad | tap)?;
    if State::of(console) == State::Paused {
        // Start is pressed again and stays down, so that there is play to watch.
        console.frame_with(pad - Buttons::START)?;
        console.frame_with(pad | Buttons::START)?;
    }
    let is_up = |now: &_| Memory::peek(now, "health") > 0;
    console.hold_until("the new life", Frames(20), pad, is_up)?;

    let (health, lives) = (console.peek("health"), console.peek("lives"));
    let second = region.frames_per_second() as u32;
    let seconds = if console.peek("full_health") > 1 {
        3
    } else {
        1
    };
    // At 50 Hz the new life's first frame may have played two of its ticks.
    let last_frame_of = |seconds: u32| seconds * second - 1 - u32::from(region != Region::Ntsc);
    for frame in 1..=last_frame_of(seconds) {
        console.frame_with(pad)?;
        let complaint = if frame <= last_frame_of(1) && console.peek("health") < health {
            "health is lost"
        } else if console.peek("lives") < lives {
            "a second life is lost"
        } else {
            continue;
        };
        return Err(Failure::new(format!(
            "on {region}, with a tap of {tap} and holding {pad}, {complaint} after {frame} frames"
        )));
    }
    Ok(())
}
