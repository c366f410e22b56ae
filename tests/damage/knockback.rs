//! What a landed hit does to the player and the world.

use dash_checks::{Cart, Check, Harm, Machine, probe_rooms::ARENA, windows::Freeze};
use framepump::{Buttons, Memory, Ticks};

use crate::support::play::{count, prepared};

holds![
    knockback_is_away_from_every_source,
    the_player_can_steer_and_jump_on_every_tick_of_it,
    hit_stop_ages_protection_and_nothing_else,
    a_lethal_hit_has_no_hit_stop_or_knockback,
];

faults! {
    hit_stop_holds_protection_up:
        "grace/tick.s" "  jsr hurt_tick\n" => ""
        and "grace/tick.s" "live:\n" => "live:\n  jsr hurt_tick\n",
        hit_stop_ages_protection_and_nothing_else,
        "the state after hit-stop";

    knockback_is_towards_the_source:
        "sim/harm.s" "  jsr stagger" => "  eor #$80\n  jsr stagger",
        knockback_is_away_from_every_source,
        "knockback_side is 0";

    knockback_takes_control_away:
        "sim/tick.s" "  sta sim_presses\n\n"
            => "  ldx knockback_timer\n  bne :+\n  sta sim_presses\n:\n",
        the_player_can_steer_and_jump_on_every_tick_of_it,
        "the jumps on tick 0";
}

fn knockback_is_away_from_every_source(cart: &Cart) -> Check {
    let start = cart.with_room(ARENA)?.bare()?;
    for harm in Harm::ALL {
        for (offset, side) in [(-6, 0x80), (6, 0)] {
            let mut game = start.clone();
            game.put_on(harm)?;
            let middle = match harm {
                Harm::Patrol => game.ask_hazard("HAZARD_PATROL", "patrol_x")? + 8,
                Harm::Spikes | Harm::Shot => game.position().x + 5,
                Harm::Boss => game.peek("boss_x") + 16,
            };
            let x = (middle - 5).wrapping_add_signed(offset);
            game.poke("player_x", x);
            game.play("8")?;
            game.expect(&[("health", 5), ("knockback_side", side)])?;
            let moved = game.position().x.wrapping_sub(x) as i8;
            game.equal(
                &format!("the way pushed by {harm:?}"),
                moved.signum(),
                offset.signum(),
            )?;
        }
    }
    Ok(())
}

fn the_player_can_steer_and_jump_on_every_tick_of_it(cart: &Cart) -> Check {
    let mut pushed = prepared(cart, Machine::Bare, &Freeze::HitStop)?;
    pushed.run(Ticks(4), Buttons::NONE)?;
    for tick in 0..12 {
        let mut game = pushed.clone();
        let jumps = count(&mut game, "EVENT_JUMP", 1, Buttons::A | Buttons::RIGHT)?;
        game.equal(&format!("the jumps on tick {tick}"), jumps, 1)?;
        game.expect(&[("player_speed_x", game.constant("RUN_ACCELERATION"))])?;
        pushed.tick(Buttons::NONE)?;
    }
    Ok(())
}

fn hit_stop_ages_protection_and_nothing_else(cart: &Cart) -> Check {
    let mut game = prepared(cart, Machine::Bare, &Freeze::HitStop)?;
    for timer in ["jump_buffer", "coyote_timer", "dash_timer", "dash_cooldown"] {
        game.poke(timer, 3);
    }
    let mut expected = game.clone();
    expected.poke("hurt_timer", 56);
    expected.poke("freeze_timer", 0);
    game.run(Ticks(4), Buttons::RIGHT)?;
    game.equal("the state after hit-stop", game.state(), expected.state())
}

fn a_lethal_hit_has_no_hit_stop_or_knockback(cart: &Cart) -> Check {
    let mut game = cart.with_room(ARENA)?.bare()?;
    let start = game.position();
    game.poke("health", 1);
    game.put_on(Harm::Spikes)?;
    game.tick(Buttons::NONE)?;
    let waited = game.until_change("health", Buttons::NONE)?;
    game.play("12")?;
    game.equal("the respawn", (waited, game.position()), (Ticks(13), start))
}
