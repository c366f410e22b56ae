//! The bosses, each in its own room.

use std::collections::HashSet;

use dash_checks::{Cart, Cell, Check, Game};
use framepump::{Buttons, Memory, Registers};

use crate::support::play::{FLAT, bare_in, rise, room_named};

const BOSSES: [&str; 5] = ["warden", "moth", "piston", "storm", "eclipse"];
/// Longer than any phase's loop.
const WATCH: u32 = 1000;

holds![
    every_attack_with_the_body_is_warned_of,
    no_two_phases_are_alike_and_none_ends_by_waiting,
    a_jump_and_a_dash_from_the_floor_reach_no_boss_that_flies,
    the_piston_opens_only_on_a_block_and_then_breaks_it,
    the_storm_aims_at_the_player,
];

faults! {
    the_boss_charges_without_warning:
        "sim/boss_script.s" "RAGE_TICKS = WARNING_TICKS + 10" => "RAGE_TICKS = 10",
        every_attack_with_the_body_is_warned_of,
        "after 10 ticks of warning";

    the_piston_jams_on_anything:
        "sim/bosses/piston.s" "  bne jam\n" => "  jmp jam\n",
        the_piston_opens_only_on_a_block_and_then_breaks_it,
        "opening with no block";

    the_storm_fires_away_from_the_player:
        "sim/bosses/storm.s" "  jsr side_away_from\n" => "  jsr side_away_from\n  eor #$80\n",
        the_storm_aims_at_the_player,
        "missed by";
}

fn phase(cart: &Cart, boss: &str, wounds: u8) -> Check<Game> {
    let mut game = bare_in(cart, room_named(cart, boss))?;
    game.poke("boss_wounds", wounds);
    game.call(|cpu| Ok(cpu.call("boss_reset", Registers::default())?))?;
    Ok(game)
}

/// A tick in which no hit lands, so that the fight goes on.
fn watch(game: &mut Game) -> Check {
    game.poke("hurt_timer", 2);
    game.tick(Buttons::NONE)
}

fn has_mood(game: &Game, mood: &str) -> Check<bool> {
    let found = game.cpu()?.call("boss_mood", Registers::default())?;
    Ok(found.registers.a == game.constant(mood))
}

fn corner(game: &Game) -> (u8, u8) {
    (game.peek("boss_x"), game.peek("boss_y"))
}

/// An attack is whatever brings the body down or along to the floor. Shots carry their own warning.
fn every_attack_with_the_body_is_warned_of(cart: &Cart) -> Check {
    for boss in BOSSES {
        let mut attacks = 0;
        for wounds in 0..3 {
            let mut game = phase(cart, boss, wounds)?;
            let (mut warned_for, mut step) = (0, 0);
            for _ in 0..WATCH {
                let before = corner(&game);
                watch(&mut game)?;
                let is_low = game.peek("boss_y") + 32 >= game.peek("boss_bottom");
                let is_rising = corner(&game).0 == before.0 && corner(&game).1 < before.1;
                if has_mood(&game, "MOOD_WARNING")? {
                    warned_for += 1;
                    step = game.peek("boss_step") + 1;
                } else if is_low && corner(&game) != before && !is_rising && warned_for > 0 {
                    let complaint = format!("an attack came after {warned_for} ticks of warning");
                    game.check(warned_for >= 30, complaint)?;
                    (warned_for, attacks) = (0, attacks + 1);
                } else if is_low && corner(&game) != before && !is_rising {
                    // A move's last tick may begin the next step.
                    let is_warned = (step..=step + 1).contains(&game.peek("boss_step"));
                    game.check(is_warned, format!("the {boss} attacked with no warning"))?;
                }
            }
        }
        assert!(attacks >= 2, "{boss}");
    }
    Ok(())
}

fn no_two_phases_are_alike_and_none_ends_by_waiting(cart: &Cart) -> Check {
    let mut phases = HashSet::new();
    for boss in BOSSES {
        for wounds in 0..3 {
            let (mut game, mut fight) = (phase(cart, boss, wounds)?, Vec::new());
            for _ in 0..WATCH {
                watch(&mut game)?;
                let shots = game.block("shot_speed", "boss_wounds").to_vec();
                fight.push((corner(&game), shots));
            }
            game.expect(&[("boss_wounds", wounds)])?;
            assert!(phases.insert(fight), "{boss}, with {wounds} wounds");
        }
    }
    Ok(())
}

fn watch_until_open(game: &mut Game) -> Check<bool> {
    for _ in 0..WATCH {
        watch(game)?;
        if has_mood(game, "MOOD_OPEN")? {
            return Ok(true);
        }
    }
    Ok(false)
}

fn a_jump_and_a_dash_from_the_floor_reach_no_boss_that_flies(cart: &Cart) -> Check {
    let (flat, mut highest) = (cart.with_room(FLAT)?.bare()?, 0);
    for wait in 1..24 {
        highest = highest.max(rise(&flat, &format!("{wait}:a 50:a+up+b"))?);
    }
    for boss in ["moth", "storm", "eclipse"] {
        let mut game = phase(cart, boss, 0)?;
        assert!(watch_until_open(&mut game)?, "{boss}");
        game.put_in(Cell(game.peek("start_place")))?;
        let top = game.position().y - highest;
        let core = game.peek("boss_y") + game.constant("CORE_HEIGHT");
        assert!(top > core, "{boss}: {top}, {core}");
    }
    Ok(())
}

fn the_piston_opens_only_on_a_block_and_then_breaks_it(cart: &Cart) -> Check {
    let mut game = phase(cart, "piston", 0)?;
    let opens = watch_until_open(&mut game.clone())?;
    game.equal("opening with no block", opens, false)?;

    game.put_in(Cell(game.peek("switch_place")))?;
    game.tick(Buttons::NONE)?;
    let mut off_the_blocks = game.clone();
    let opens = watch_until_open(&mut off_the_blocks)?;
    game.equal("opening beside the blocks", opens, false)?;

    game.put_in(Cell(game.peek_at("block_place", 2) - 16))?;
    let opens = watch_until_open(&mut game)?;
    game.equal("opening on them", opens, true)?;
    (0..200).try_for_each(|_| watch(&mut game))?;
    game.expect(&[("solid_mask", game.constant("FIRST_SOLID"))])
}

fn the_storm_aims_at_the_player(cart: &Cart) -> Check {
    let start = phase(cart, "storm", 0)?;
    for column in [1, 5, 7, 10, 13] {
        let mut game = start.clone();
        game.put_in(Cell(start.peek("start_place") & 0xF0 | column))?;
        let (x, y) = game.position().middle();
        let mut nearest = u8::MAX;
        // Its first shot has the last slot.
        for _ in 0..150 {
            watch(&mut game)?;
            let [across, down] = [("shot_x", x), ("shot_y", y)]
                .map(|(axis, player)| (game.peek_at(axis, 3) + 4).abs_diff(player));
            nearest = nearest.min(across.max(down));
        }
        game.check(
            nearest <= 24,
            format!("it missed by {nearest} in column {column}"),
        )?;
    }
    Ok(())
}
