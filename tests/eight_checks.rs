//! The eight checks that the damage code must pass.

use dash_checks::{Cart, Check, Game, Harm, Machine, Mode, protection::ROOM};
use framepump::{BareCpu, Buttons, Memory, Region, Registers, Rom, Symbols, Ticks};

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

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Hit {
    Ordinary,
    Piercing,
}

/// Calls the gate, and returns what it reports.
pub(crate) fn hurt(cpu: &mut BareCpu, amount: u16, hit: Hit) -> Check<u8> {
    let [a, x] = amount.to_le_bytes();
    let carry = hit == Hit::Piercing;
    Ok(cpu
        .call("hurt", Registers { a, x, y: 0, carry })?
        .registers
        .a)
}

pub(crate) fn heal(cpu: &mut BareCpu, a: u8) -> Check<u8> {
    let registers = Registers {
        a,
        ..Registers::default()
    };
    Ok(cpu.call("heal", registers)?.registers.a)
}

/// Makes calls on a copy of the game's RAM, and keeps what they did.
pub(crate) fn call<T>(game: &mut Game, calls: impl FnOnce(&mut BareCpu) -> Check<T>) -> Check<T> {
    let mut cpu = game.cpu()?;
    let result = calls(&mut cpu)?;
    // Not the stack, which a console's main loop is in the middle of.
    for part in [0..0x100, 0x200..0x800] {
        game.ram_mut()[part.clone()].copy_from_slice(&cpu.ram()[part]);
    }
    Ok(result)
}

fn expect_hit(game: &mut Game, amount: u16, hit: Hit, removed: u8) -> Check {
    let reported = call(game, |cpu| hurt(cpu, amount, hit))?;
    game.equal("the health removed", reported, removed)
}

/// A player who was hit for 1 this long ago.
fn hit_ago(cart: &Cart, ticks: u32) -> Check<Game> {
    let mut game = cart.with_room(ROOM)?.bare()?;
    expect_hit(&mut game, 1, Hit::Ordinary, 1)?;
    game.run(Ticks(ticks), Buttons::NONE)?;
    Ok(game)
}

pub(crate) fn a_hit_on_a_vulnerable_player_takes_health_and_protects_for_a_second(
    cart: &Cart,
) -> Check {
    let mut game = cart.bare()?;
    expect_hit(&mut game, 2, Hit::Ordinary, 2)?;
    game.expect(&[("health", 4), ("hurt_timer", 60)])
}

pub(crate) fn a_hit_on_a_protected_player_takes_nothing_and_the_timer_runs_on(
    cart: &Cart,
) -> Check {
    let mut game = hit_ago(cart, 20)?;
    expect_hit(&mut game, 1, Hit::Ordinary, 0)?;
    game.expect(&[("health", 5), ("hurt_timer", 40)])?;
    game.tick(Buttons::NONE)?;
    game.expect(&[("hurt_timer", 39)])
}

pub(crate) fn a_hit_exactly_one_second_after_the_last_lands(cart: &Cart) -> Check {
    let mut game = hit_ago(cart, 59)?;
    expect_hit(&mut game, 1, Hit::Ordinary, 0)?;
    game.tick(Buttons::NONE)?;
    expect_hit(&mut game, 1, Hit::Ordinary, 1)
}

pub(crate) fn constant_contact_hurts_once_a_second(cart: &Cart) -> Check {
    let mut game = cart.with_room(ROOM)?.bare()?;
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

pub(crate) fn a_piercing_hit_lands_through_protection_and_leaves_the_timer(cart: &Cart) -> Check {
    let mut game = hit_ago(cart, 20)?;
    expect_hit(&mut game, 2, Hit::Piercing, 2)?;
    game.expect(&[("health", 3), ("hurt_timer", 40)])
}

pub(crate) fn neither_a_shown_nor_a_hidden_player_can_be_hit(cart: &Cart) -> Check {
    for (ticks, is_hidden) in [(10, false), (14, true)] {
        let mut game = hit_ago(cart, ticks)?;
        game.equal("being hidden", game.peek("hurt_timer") & 4 != 0, is_hidden)?;
        expect_hit(&mut game, 1, Hit::Ordinary, 0)?;
    }
    Ok(())
}

fn the_damage_code_alone_keeps_a_second_at_any_tick_rate(_: &Cart) -> Check {
    for rate in [30, 60, 144, 240] {
        let mut cpu = damage_code_alone(rate)?;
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

pub(crate) fn the_cartridge_keeps_a_second_in_every_region(cart: &Cart) -> Check {
    let cart = cart.with_room(ROOM)?;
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

pub(crate) fn overkill_reports_what_was_there_and_a_heal_raises_nobody(cart: &Cart) -> Check {
    let mut game = cart.bare()?;
    game.poke("health", 2);
    expect_hit(&mut game, 900, Hit::Ordinary, 2)?;
    game.expect(&[("health", 0)])?;
    let healed = call(&mut game, |cpu| heal(cpu, 3))?;
    game.equal("the health added", healed, 0)?;
    game.expect(&[("health", 0)])
}

fn damage_code_alone(rate: i64) -> Check<BareCpu> {
    let code = concat!(env!("CARGO_MANIFEST_DIR"), "/rom/code");
    let source = r#"
        .include "grace/durations.inc"
        .include "nes/header.s"
        .zeropage
        .include "grace/state.inc"
        .code
        .include "grace/damage.s"
        nmi = 0
        reset = 0
        irq = 0
    "#;
    let config = r#"
        MEMORY {
          ZP: start = 0, size = $100, file = "";
          HEADER: start = 0, size = 16;
          ROM: start = $8000, size = $A000, fill = yes;
        }
        SEGMENTS {
          ZEROPAGE: load = ZP, type = zp;
          HEADER: load = HEADER;
          CODE: load = ROM;
          VECTORS: load = ROM, start = $FFFA;
        }
    "#;
    let mut build = dash_asm::Build::new("alone.cfg");
    build.file("alone.cfg", config).file("alone.s", source);
    let output = build
        .source("alone.s")
        .include_dir(code)
        .define("TICK_HZ", rate)
        .run()
        .unwrap();
    let symbols = Symbols::from_debug_info("alone.dbg", &output.debug_info("alone.nes"))?;
    Ok(BareCpu::new(&Rom::new(
        "alone.nes",
        output.bytes().to_vec(),
        symbols,
    )?)?)
}
