//! When a hit lands and what it takes, at any tick rate and in every region.

use dash_checks::{Cart, Check, Game, Harm, Machine, Mode, probe_rooms::HARM};
use framepump::{Buttons, Memory, Region, Registers, Ticks};

use crate::support::play::{Hit, heal, hurt};

holds![
    a_hit_on_a_vulnerable_player_takes_health_and_protects_for_a_second,
    a_hit_on_a_protected_player_takes_nothing_and_the_timer_runs_on,
    a_hit_exactly_one_second_after_the_last_lands,
    constant_contact_hurts_once_a_second,
    a_piercing_hit_lands_through_protection_and_leaves_the_timer,
    neither_a_shown_nor_a_hidden_player_can_be_hit,
    the_damage_code_alone_keeps_a_second_at_any_tick_rate,
    the_cartridge_keeps_a_second_in_every_region,
    overkill_reports_what_was_there_and_a_heal_raises_nobody,
];

faults! {
    the_flicker_decides_the_hit:
        "grace/damage.s" "  ldy hurt_timer\n"
            => "  pha\n  lda hurt_timer\n  and #FLICKER_BIT\n  tay\n  pla\n  cpy #0\n",
        neither_a_shown_nor_a_hidden_player_can_be_hit,
        "the health removed is 1";

    a_piercing_hit_restarts_the_window:
        "grace/damage.s" "  lda hurt_timer\n  bne landed" => "  lda #0\n  bne landed",
        a_piercing_hit_lands_through_protection_and_leaves_the_timer,
        "hurt_timer is 60, but should be 40";

    a_heal_raises_the_downed:
        "grace/damage.s" "  beq nothing\n" => "",
        overkill_reports_what_was_there_and_a_heal_raises_nobody,
        "the health added is 3";

    frames_are_counted_on_pal:
        "flow/play.s" "  lda region\n" => "  lda #0\n",
        the_cartridge_keeps_a_second_in_every_region,
        "the frames that hurt is [0, 60, 120]";
}

fn expect_hit(game: &mut Game, amount: u16, hit: Hit, removed: u8) -> Check {
    let reported = game.call(|cpu| hurt(cpu, amount, hit))?;
    game.equal("the health removed", reported, removed)
}

/// A player who was hit for 1 this long ago.
fn hit_ago(cart: &Cart, ticks: u32) -> Check<Game> {
    let mut game = cart.with_room(HARM)?.bare()?;
    expect_hit(&mut game, 1, Hit::Ordinary, 1)?;
    game.run(Ticks(ticks), Buttons::NONE)?;
    Ok(game)
}

fn a_hit_on_a_vulnerable_player_takes_health_and_protects_for_a_second(cart: &Cart) -> Check {
    let mut game = cart.bare()?;
    expect_hit(&mut game, 2, Hit::Ordinary, 2)?;
    game.expect(&[("health", 4), ("hurt_timer", 60)])
}

fn a_hit_on_a_protected_player_takes_nothing_and_the_timer_runs_on(cart: &Cart) -> Check {
    let mut game = hit_ago(cart, 20)?;
    expect_hit(&mut game, 1, Hit::Ordinary, 0)?;
    game.expect(&[("health", 5), ("hurt_timer", 40)])?;
    game.tick(Buttons::NONE)?;
    game.expect(&[("hurt_timer", 39)])
}

fn a_hit_exactly_one_second_after_the_last_lands(cart: &Cart) -> Check {
    let mut game = hit_ago(cart, 59)?;
    expect_hit(&mut game, 1, Hit::Ordinary, 0)?;
    game.tick(Buttons::NONE)?;
    expect_hit(&mut game, 1, Hit::Ordinary, 1)
}

fn constant_contact_hurts_once_a_second(cart: &Cart) -> Check {
    let mut game = cart.with_room(HARM)?.bare()?;
    let mut hurt_on = Vec::new();
    for tick in 0..240 {
        let health = game.peek("health");
        game.put_on(Harm::Spikes)?;
        game.tick(Buttons::NONE)?;
        if game.peek("health") < health {
            hurt_on.push(tick);
        }
    }
    game.equal("the ticks that hurt", hurt_on, vec![0, 60, 120, 180])
}

fn a_piercing_hit_lands_through_protection_and_leaves_the_timer(cart: &Cart) -> Check {
    let mut game = hit_ago(cart, 20)?;
    expect_hit(&mut game, 2, Hit::Piercing, 2)?;
    game.expect(&[("health", 3), ("hurt_timer", 40)])
}

fn neither_a_shown_nor_a_hidden_player_can_be_hit(cart: &Cart) -> Check {
    for (ticks, is_hidden) in [(10, false), (14, true)] {
        let mut game = hit_ago(cart, ticks)?;
        game.equal("being hidden", game.peek("hurt_timer") & 4 != 0, is_hidden)?;
        expect_hit(&mut game, 1, Hit::Ordinary, 0)?;
    }
    Ok(())
}

fn the_damage_code_alone_keeps_a_second_at_any_tick_rate(_: &Cart) -> Check {
    for rate in [30, 60, 144, 240] {
        let mut cpu = crate::grace::library::alone(&["damage.s"], rate)?;
        cpu.poke("health", 6);
        let mut hurt_on = Vec::new();
        for tick in 0..rate * 7 / 2 {
            cpu.call("hurt_tick", Registers::default())?;
            if hurt(&mut cpu, 1, Hit::Ordinary)? > 0 {
                hurt_on.push(tick);
            }
        }
        assert_eq!(hurt_on, [0, rate, 2 * rate, 3 * rate]);
    }
    Ok(())
}

fn the_cartridge_keeps_a_second_in_every_region(cart: &Cart) -> Check {
    let cart = cart.with_room(HARM)?;
    for (region, second) in [(Region::Ntsc, 60), (Region::Pal, 50), (Region::Dendy, 50)] {
        let mut game = cart.start(Machine::Console(region), Mode::Normal)?;
        let mut hurt_on = Vec::new();
        for frame in 0..second * 7 / 2 {
            let health = game.peek("health");
            game.put_on(Harm::Spikes)?;
            game.console().step(Buttons::NONE);
            if game.peek("health") < health {
                hurt_on.push(frame);
            }
        }
        game.equal(
            "the frames that hurt",
            hurt_on,
            vec![0, second, 2 * second, 3 * second],
        )?;
    }
    Ok(())
}

fn overkill_reports_what_was_there_and_a_heal_raises_nobody(cart: &Cart) -> Check {
    let mut game = cart.bare()?;
    game.poke("health", 2);
    expect_hit(&mut game, 900, Hit::Ordinary, 2)?;
    game.expect(&[("health", 0)])?;
    let healed = game.call(|cpu| heal(cpu, 3))?;
    game.equal("the health added", healed, 0)?;
    game.expect(&[("health", 0)])
}
