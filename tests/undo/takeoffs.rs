//! Select takes back the last jump or dash.

use dash_checks::{
    Cart, Check, Game, Machine, Mode, RandomPlay,
    probe_rooms::{HARM, SPIKES, TURRET},
};
use framepump::{Buttons, Memory, Registers, Ticks};

use crate::{
    support::play::{FLAT, count, start_in},
    support::screen::same,
};

holds![
    the_world_returns_byte_for_byte_to_the_tick_before_takeoff,
    every_takeoff_in_random_play_leaves_the_tick_before_it,
    no_press_is_pending_after_an_undo,
    play_then_waits_30_ticks_or_for_a_press,
    a_takeoff_that_only_protection_made_safe_is_not_undone,
    select_on_the_tick_of_a_door_undoes_nothing,
    a_room_has_three_undos_and_a_takeoff_one,
    an_undo_during_protection_keeps_the_wound_and_the_timer,
    a_coin_goes_back_and_a_heart_stays_taken,
    a_death_discards_the_snapshot,
    a_door_discards_the_snapshot_and_gives_three_more,
    a_takeoff_on_the_first_tick_of_a_life_returns_to_the_checkpoint,
];

faults! {
    undo_gives_back_health:
        "sim/entries.s" ".byte health, hurt_timer" => ".byte hurt_timer",
        an_undo_during_protection_keeps_the_wound_and_the_timer,
        "health is 6, but should be 5";

    undo_gives_back_a_heart:
        "sim/entries.s" " heart_taken, pad_held" => " pad_held",
        a_coin_goes_back_and_a_heart_stays_taken,
        "heart_taken is 0";

    undo_leaves_a_press_pending:
        "sim/entries.s" "_here\n  jmp sim_forget_presses" => "_here\n  rts",
        no_press_is_pending_after_an_undo,
        "the jumps after an undo";

    undo_leaves_the_shots_where_they_are:
        "sim/entries.s" "sim_end - sim_start - 1" => "shot_speed - sim_start",
        the_world_returns_byte_for_byte_to_the_tick_before_takeoff,
        "the state after an undo";

    undo_gives_back_a_life:
        "sim/entries.s" "hurt_timer, lives," => "hurt_timer,"
        and "flow/undo.s" "1 << (EVENT_DOWN & 7) | " => "",
        a_death_discards_the_snapshot,
        "lives is 3, but should be 2";

    undo_misses_a_buffered_jump:
        "flow/undo.s" "  ora jump_buffer\n" => "",
        every_takeoff_in_random_play_leaves_the_tick_before_it,
        "the snapshot";

    undo_is_endless:
        "flow/undo.s" "  dec undos_left\n" => "",
        a_room_has_three_undos_and_a_takeoff_one,
        "undos_left is 3";
}

/// The game has just undone, with Select down, to safe footing where the edge guard is on.
fn expect_the_world_of(game: &Game, before: &Game, kept: &[&str]) -> Check {
    let mut expected = before.to_bare()?;
    expected.poke("pad_held", Buttons::SELECT.bits());
    expected.poke(
        "guard_floor",
        before.position().y + before.constant("PLAYER_HEIGHT"),
    );
    expected.poke("guard_is_new", 0);
    kept.iter()
        .for_each(|&label| expected.poke(label, game.peek(label)));
    game.equal("the state after an undo", game.state(), expected.state())
}

pub(crate) fn the_world_returns_byte_for_byte_to_the_tick_before_takeoff(cart: &Cart) -> Check {
    let mut before = start_in(cart, &TURRET.replace("}S....", "}....S"))?;
    before.play("4:a 60:right")?;
    before.check(before.peek("shot_speed") != 0, "no shot is in flight")?;
    for takeoff in ["20:a", "20:b"] {
        let mut game = before.clone();
        game.play(&format!("{takeoff} 1:select"))?;
        expect_the_world_of(&game, &before, &[])?;
    }
    Ok(())
}

/// Flow copies the block only before a tick that it expects to take off. The sim must never
/// surprise it, whatever is underfoot.
fn every_takeoff_in_random_play_leaves_the_tick_before_it(cart: &Cart) -> Check {
    let start = cart.bare()?.cpu()?;
    let symbols = cart.rom().symbols();
    let copies = usize::from(symbols.address("undo_copies")?.0);
    let takeoffs = [symbols.value("EVENT_JUMP")?, symbols.value("EVENT_DASH")?];
    let events = symbols.address("sim_events")?;
    let mut checked = 0;
    for room in cart.rooms() {
        let mut cpu = start.clone();
        let registers = Registers {
            a: room.0,
            ..Registers::default()
        };
        cpu.call("room_enter", registers)?;
        for buttons in RandomPlay::new(room.0.into()).take(3000) {
            cpu.poke("lives", 3);
            cpu.poke("sim_pad", buttons.bits());
            let before = cpu.block("sim_start", "sim_end").to_vec();
            cpu.call("undo_before_tick", Registers::default())?;
            cpu.call("sim_tick", Registers::default())?;
            let reported = |&bit: &i64| cpu.peek(events + bit as u16 / 8) >> (bit % 8) & 1 == 1;
            if takeoffs.iter().any(reported) {
                let spare = &cpu.ram()[copies + usize::from(cpu.peek("undo_spare"))..];
                same(
                    &format!("the snapshot in {room}"),
                    &spare[..before.len()],
                    &before,
                )?;
                checked += 1;
            }
        }
    }
    assert!(checked > 100, "{checked} takeoffs");
    Ok(())
}

fn no_press_is_pending_after_an_undo(cart: &Cart) -> Check {
    let mut game = start_in(cart, FLAT)?;
    // The second jump is a buffered one, and A is still down through the undo.
    game.play("1:a 13 1:a")?;
    game.until("the takeoff", Buttons::A, |game| {
        game.reported("EVENT_JUMP")
    })?;
    game.play("5:a 1:a+select")?;
    // With the wait run out, and with it ended at once.
    for held in [Buttons::A, Buttons::A | Buttons::LEFT] {
        let mut game = game.clone();
        let jumps = count(&mut game, "EVENT_JUMP", 40, held)?;
        game.equal("the jumps after an undo", jumps, 0)?;
        game.expect(&[("undos_left", 2), ("on_ground", 1)])?;
    }
    Ok(())
}

fn a_room_has_three_undos_and_a_takeoff_one(cart: &Cart) -> Check {
    let mut game = start_in(cart, FLAT)?;
    game.play("1:select 1")?;
    for (left, on_ground) in [(2, 1), (1, 1), (0, 1), (0, 0)] {
        game.play("4:a 1:select 1 1:select")?;
        game.expect(&[("undos_left", left), ("on_ground", on_ground)])?;
    }
    Ok(())
}

fn an_undo_during_protection_keeps_the_wound_and_the_timer(cart: &Cart) -> Check {
    let before = start_in(cart, SPIKES)?;
    let mut hit = before.clone();
    hit.until_change("health", Buttons::RIGHT | Buttons::A)?;

    let mut game = hit.clone();
    game.play("9 1:select")?;
    game.expect(&[("health", 5), ("hurt_timer", 50)])?;
    expect_the_world_of(&game, &before, &["health", "hurt_timer"])?;

    // A press during hit-stop is kept for the first live tick.
    hit.play("5:select")?;
    hit.expect(&[("health", 5), ("hurt_timer", 55)])?;
    expect_the_world_of(&hit, &before, &["health", "hurt_timer"])
}

fn a_coin_goes_back_and_a_heart_stays_taken(cart: &Cart) -> Check {
    let mut game = start_in(cart, HARM)?;
    game.until_change("health", Buttons::RIGHT)?;
    game.play("20:right 1:right+b")?;
    game.until_change("heart_taken", Buttons::RIGHT)?;
    game.expect(&[("coins", 1)])?;
    game.play("1:select")?;
    game.expect(&[
        ("coins", 0),
        ("coins_taken", 0),
        ("heart_taken", 1),
        ("health", 6),
    ])
}

fn a_death_discards_the_snapshot(cart: &Cart) -> Check {
    let mut game = start_in(cart, HARM)?;
    game.play("1:a")?;
    game.until_change("lives", Buttons::LEFT)?;
    // The death itself can no longer be taken back.
    game.play("60 1:select")?;
    game.expect(&[("lives", 2), ("undos_left", 3)])
}

fn a_door_discards_the_snapshot_and_gives_three_more(cart: &Cart) -> Check {
    let cart = cart.variant(|build| build.rooms(&[HARM, FLAT]))?;
    let mut game = cart.start(Machine::NTSC, Mode::Normal)?;
    game.play("4:a 1:select 14:right 36:right+a")?;
    game.until_change("room", Buttons::RIGHT)?;
    game.enter_room()?;
    game.play("1:select")?;
    game.expect(&[("room", 1), ("room_clock", 1), ("undos_left", 3)])
}

fn a_takeoff_on_the_first_tick_of_a_life_returns_to_the_checkpoint(cart: &Cart) -> Check {
    let mut game = start_in(cart, HARM)?;
    let checkpoint = game.position();
    game.until_change("lives", Buttons::LEFT)?;
    game.play("70:a 1:select 40")?;
    game.expect(&[("undos_left", 2), ("lives", 2), ("health", 6)])?;
    game.equal("the position", game.position(), checkpoint)
}

fn play_then_waits_30_ticks_or_for_a_press(cart: &Cart) -> Check {
    let mut game = start_in(cart, FLAT)?;
    game.play("10:right 4:right+a 1:right+select")?;
    let waited = game.clone().until_change("room_clock", Buttons::RIGHT)?;
    game.equal("the first tick played", waited, Ticks(31))?;
    game.play("9:right")?;
    let jumps = count(&mut game, "EVENT_JUMP", 1, Buttons::RIGHT | Buttons::A)?;
    game.equal("the jumps", jumps, 1)?;
    game.play("3:right")?;
    game.expect(&[("room_clock", 14)])
}

fn a_takeoff_that_only_protection_made_safe_is_not_undone(cart: &Cart) -> Check {
    let mut game = start_in(cart, SPIKES)?;
    game.until_change("health", Buttons::RIGHT)?;
    game.play("50:right 12:a 1:select 10:a")?;
    game.expect(&[("undos_left", 3), ("health", 5)])
}

fn select_on_the_tick_of_a_door_undoes_nothing(cart: &Cart) -> Check {
    let mut game = start_in(cart, HARM)?;
    game.play("14:right 36:right+a")?;
    let to_the_door = game.clone().until_change("game_state", Buttons::RIGHT)?;
    game.play(&format!("{}:right 1:right+select", to_the_door.0 - 1))?;
    game.expect(&[("game_state", 3), ("coins", 1)])
}
