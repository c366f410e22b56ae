//! The damage rules, by their numbers in docs/dash/grace.md. D2 is in hurt_routine.rs, D10 and D11 in flicker.rs.

use dash_checks::{
    Cart, Check, Game, Harm, Machine, Mode, State,
    probe_rooms::{ARENA, HARM},
};
use framepump::{Address, Buttons, Memory, Registers, Ticks};

use crate::support::play::{Hit, fall_until, heal, hurt, just_hit, start_in, under_the_crusher};

holds![
    d1_hurt_timer_is_a_zero_page_byte_and_the_only_record,
    d3_an_ordinary_hit_costs_one_of_six_and_the_next_lands_60_ticks_later,
    d4_an_ignored_hit_changes_nothing,
    d5_a_pit_pierces_protection_and_takes_all_health,
    d5_a_crusher_pierces_protection_and_takes_all_health,
    d5_a_piercing_hit_on_a_vulnerable_player_is_an_ordinary_hit,
    d6_no_amount_wraps_and_a_hit_of_zero_is_ignored,
    d7_healing_stops_at_full_and_nothing_touches_the_downed,
    d8_down_is_12_frozen_ticks_and_one_life,
    d8_the_last_life_ends_in_game_over,
    d8_a_door_gives_no_protection,
    d9_protection_gates_harm_alone,
    d12_normal_wounds_and_arcade_kills,
];

faults! {
    the_timer_is_aged_after_the_hit:
        "grace/tick.s" "  jsr hurt_tick\n" => ""
        and "sim/tick.s" "  jsr harm_update\ndone:" => "  jsr harm_update\ndone:\n  jsr hurt_tick",
        d3_an_ordinary_hit_costs_one_of_six_and_the_next_lands_60_ticks_later,
        "hurt_timer is 59, but should be 60";

    an_ignored_hit_restarts_the_window:
        "grace/damage.s" "ignored:\n  lda #0" => "ignored:\n  jsr protect\n  lda #0",
        d4_an_ignored_hit_changes_nothing,
        "the state after an ignored hit";

    an_ignored_hit_makes_a_sound:
        "sim/harm.s" "  jsr hurt\n  beq ignored"
            => "  jsr hurt\n  bne :+\n  raise sim_events, EVENT_DOWN\n  rts\n:",
        d4_an_ignored_hit_changes_nothing,
        "the state after an ignored hit";

    a_pit_respects_protection:
        "sim/harm.s" "  tax\n  sec\n" => "  tax\n  clc\n",
        d5_a_pit_pierces_protection_and_takes_all_health,
        "health is 5, but should be 0";

    overkill_wraps:
        "grace/damage.s" "  cmp health\n  bcc take\n" => "  jmp take\n",
        d6_no_amount_wraps_and_a_hit_of_zero_is_ignored,
        "the health removed is 7";

    protection_blocks_a_coin:
        "sim/pickups.s" ".proc take_coin\n" => ".proc take_coin\n  ldx hurt_timer\n  bne done\n",
        d9_protection_gates_harm_alone,
        "the protected player's state";

    protection_blocks_movement:
        "sim/tick.s" "  jsr player_update"
            => "  lda hurt_timer\n  bne :+\n  jsr player_update\n:",
        d9_protection_gates_harm_alone,
        "the protected player's state";
}

fn d1_hurt_timer_is_a_zero_page_byte_and_the_only_record(cart: &Cart) -> Check {
    assert!(cart.rom().symbols().address("hurt_timer")? < Address(0x100));

    let mut after_a_hit = just_hit(cart, Machine::Bare)?;
    let mut after_a_respawn = after_a_hit.clone();
    after_a_respawn.until_change("lives", Buttons::LEFT)?;
    after_a_respawn.until_change("health", Buttons::NONE)?;
    for game in [&mut after_a_hit, &mut after_a_respawn] {
        game.run(Ticks(20), Buttons::NONE)?;
        game.poke("hurt_timer", 0);
        game.put_on(Harm::Spikes)?;
        let waited = game.until_change("health", Buttons::NONE)?;
        game.equal("the wait for a hit with the byte cleared", waited, Ticks(1))?;
    }

    let mut game = cart.with_room(HARM)?.bare()?;
    game.poke("hurt_timer", 25);
    game.put_on(Harm::Spikes)?;
    let waited = game.until_change("health", Buttons::NONE)?;
    game.equal("the wait for a hit with the byte set", waited, Ticks(25))
}

fn d3_an_ordinary_hit_costs_one_of_six_and_the_next_lands_60_ticks_later(cart: &Cart) -> Check {
    let mut game = just_hit(cart, Machine::NTSC)?;
    game.expect(&[("full_health", 6), ("health", 5), ("hurt_timer", 60)])?;
    game.play("30 24:right")?;
    let waited = game.until_change("health", Buttons::NONE)?;
    game.equal("the ticks between hits", 54 + waited.0, 60)?;
    game.expect(&[("health", 4), ("hurt_timer", 60)])
}

fn d4_an_ignored_hit_changes_nothing(cart: &Cart) -> Check {
    let arena = cart.with_room(ARENA)?.bare()?;
    for harm in Harm::ALL {
        let mut game = arena.clone();
        game.put_on(harm)?;
        game.tick(Buttons::NONE)?;
        game.expect(&[("health", 5)])?;
        game.run(Ticks(20), Buttons::NONE)?;
        game.put_on(harm)?;

        // The last step of a tick, alone: it must write nothing but scratch.
        let decide =
            |game: &mut Game| game.call(|cpu| Ok(cpu.call("harm_update", Registers::default())?));
        let outputs = |game: &Game| [game.state(), game.block("sim_events", "scratch")].concat();
        let (mut vulnerable, before) = (game.clone(), outputs(&game));
        decide(&mut game)?;
        game.equal("the state after an ignored hit", outputs(&game), before)?;
        vulnerable.poke("hurt_timer", 0);
        decide(&mut vulnerable)?;
        vulnerable.expect(&[("health", 4)])?;
    }
    Ok(())
}

fn d5_a_pit_pierces_protection_and_takes_all_health(cart: &Cart) -> Check {
    let mut game = just_hit(cart, Machine::Bare)?;
    let pit = game.constant("PIT_Y");
    let waited = game.until("the pit", Buttons::LEFT, |game| {
        game.peek("player_y") >= pit
    })?;
    assert!(waited < Ticks(60));
    game.expect(&[
        ("health", 0),
        ("lives", 2),
        ("hurt_timer", 60 - waited.0 as u8),
    ])
}

fn d5_a_crusher_pierces_protection_and_takes_all_health(cart: &Cart) -> Check {
    let mut game = under_the_crusher(cart)?;
    game.poke("hurt_timer", 255);
    let waited = game.until_change("health", Buttons::NONE)?;
    game.check(
        waited < Ticks(128),
        "the crusher waited for protection to end",
    )?;
    game.expect(&[
        ("health", 0),
        ("lives", 2),
        ("hurt_timer", 255 - waited.0 as u8),
    ])
}

fn d5_a_piercing_hit_on_a_vulnerable_player_is_an_ordinary_hit(cart: &Cart) -> Check {
    let mut game = cart.bare()?;
    game.call(|cpu| hurt(cpu, 1, Hit::Piercing))?;
    game.expect(&[("health", 5), ("hurt_timer", 60)])
}

fn d6_no_amount_wraps_and_a_hit_of_zero_is_ignored(cart: &Cart) -> Check {
    for (amount, removed) in [(0, 0), (7, 6), (256, 6), (257, 6), (900, 6), (65_535, 6)] {
        let mut game = cart.bare()?;
        let reported = game.call(|cpu| hurt(cpu, amount, Hit::Ordinary))?;
        game.equal("the health removed", reported, removed)?;
        game.expect(&[("health", 6 - removed), ("hurt_timer", 0)])?;
    }
    Ok(())
}

fn d7_healing_stops_at_full_and_nothing_touches_the_downed(cart: &Cart) -> Check {
    let mut game = cart.bare()?;
    for health in 0..=6 {
        for amount in 0..=255_u8 {
            game.poke("health", health);
            let wanted = if health == 0 {
                0
            } else {
                health.saturating_add(amount).min(6)
            };
            let added = game.call(|cpu| heal(cpu, amount))?;
            game.expect(&[("health", wanted)])?;
            game.equal("the health added", added, wanted - health)?;
        }
    }

    game.poke("health", 0);
    let down = game.state().to_vec();
    for hit in [Hit::Ordinary, Hit::Piercing] {
        game.call(|cpu| hurt(cpu, 1, hit))?;
        game.equal(
            "the state of a downed player after a hit",
            game.state(),
            &down,
        )?;
    }
    Ok(())
}

fn d8_down_is_12_frozen_ticks_and_one_life(cart: &Cart) -> Check {
    let mut game = start_in(cart, HARM)?;
    let start = game.position();
    game.until_change("health", Buttons::LEFT)?;
    let (fallen, clock) = (game.position(), game.peek("room_clock"));
    for _ in 0..12 {
        game.tick(Buttons::NONE)?;
        game.expect(&[
            ("health", 0),
            ("lives", 2),
            ("room_clock", clock),
            ("game_state", 1),
        ])?;
        game.equal("the position while down", game.position(), fallen)?;
    }
    game.tick(Buttons::NONE)?;
    game.expect(&[
        ("health", 6),
        ("lives", 2),
        ("hurt_timer", 60),
        ("room_clock", clock + 1),
    ])?;
    game.equal("the position after the respawn", game.position(), start)
}

fn d8_the_last_life_ends_in_game_over(cart: &Cart) -> Check {
    let mut game = start_in(cart, HARM)?;
    // With no undo left, there is no death to take back.
    game.play("4:a 1:select 4:a 1:select 4:a 1:select")?;
    fall_until(&mut game, 0, Buttons::LEFT)?;
    let waited = game.until_change("game_state", Buttons::NONE)?;
    game.equal(
        "the wait",
        (State::of(&game), waited),
        (State::GameOver, Ticks(13)),
    )?;
    game.expect(&[("game_state", 2), ("health", 0)])
}

fn d8_a_door_gives_no_protection(cart: &Cart) -> Check {
    let cart = cart.variant(|build| build.rooms(&[HARM, HARM]))?;
    let mut game = cart.start(Machine::NTSC, Mode::Normal)?;
    game.play("14:right 36:right+a")?;
    game.until_change("room", Buttons::RIGHT)?;
    let health = game.peek("health");
    game.until("play", Buttons::NONE, |game| {
        State::of(game) == State::Playing
    })?;
    game.tick(Buttons::NONE)?;
    game.expect(&[("room", 1), ("hurt_timer", 0), ("health", health)])?;

    // Nor does it take any away.
    let mut game = cart.start(Machine::NTSC, Mode::Normal)?;
    game.poke("hurt_timer", 40);
    game.put_in(game.find_cell("CELL_DOOR")?)?;
    game.tick(Buttons::NONE)?;
    game.enter_room()?;
    game.expect(&[("room", 1), ("hurt_timer", 39)])
}

fn d9_protection_gates_harm_alone(cart: &Cart) -> Check {
    // Twins but for protection run past the spikes to the coin, the heart and the door.
    let mut vulnerable = cart.with_room(HARM)?.bare()?;
    vulnerable.poke("health", 3);
    let mut protected = vulnerable.clone();
    protected.poke("hurt_timer", 255);
    for buttons in "14:right 36:right+a 100:right"
        .parse::<framepump::Script>()?
        .inputs()
    {
        vulnerable.tick(buttons)?;
        protected.tick(buttons)?;
        let mut twin = protected.clone();
        twin.poke("hurt_timer", 0);
        twin.equal(
            "the protected player's state",
            twin.state(),
            vulnerable.state(),
        )?;
        if protected.reported("EVENT_DOOR") {
            return protected.expect(&[("coins", 1), ("health", 5)]);
        }
    }
    Err(protected.fail("the door did not open"))
}

fn d12_normal_wounds_and_arcade_kills(cart: &Cart) -> Check {
    let cart = cart.with_room(HARM)?;
    for (mode, full, left, lives) in [(Mode::Normal, 6, 5, 3), (Mode::Arcade, 1, 0, 2)] {
        let mut game = cart.start(Machine::NTSC, mode)?;
        game.expect(&[("health", full), ("lives", 3)])?;
        game.until_change("health", Buttons::RIGHT)?;
        game.expect(&[("health", left), ("lives", lives)])?;
        game.run(Ticks(13), Buttons::NONE)?;
        game.expect(&[("health", left.max(1)), ("lives", lives)])?;
    }
    Ok(())
}
