//! What all bosses share, shown on the Warden. In the arena, the start is a safe ledge, level with its weak point.

use dash_checks::{Cart, Cell, Check, Game, Harm, Machine, probe_rooms::ARENA, windows::Freeze};
use framepump::{Buttons, Memory, Ticks};

use crate::support::play::{count, prepared};

holds![
    three_wounds_end_it_and_unbar_the_door,
    no_phase_ends_by_waiting,
    only_a_dash_into_the_open_shell_wounds_it,
    the_dash_that_wounds_it_still_protects_on_that_tick,
    a_new_phase_clears_the_shots_and_leaves_the_patrols,
    a_death_begins_the_phase_again_and_keeps_the_wounds,
    it_stays_shut_for_a_round_in_which_it_has_hit_the_player,
];

faults! {
    a_new_phase_leaves_the_shots:
        "sim/boss.s" "  jsr shots_clear\n" => "",
        a_new_phase_clears_the_shots_and_leaves_the_patrols,
        "a shot outlived the phase";

    a_touch_wounds_the_boss:
        "sim/boss.s" "  lda dash_motion\n  beq done\n" => "",
        only_a_dash_into_the_open_shell_wounds_it,
        "boss_wounds is 1";

    it_opens_to_a_player_who_is_hit:
        "sim/harm.s" "    sta boss_has_hit\n" => "",
        it_stays_shut_for_a_round_in_which_it_has_hit_the_player,
        "the wait after a hit";

    the_door_is_not_barred:
        "sim/pickups.s" "lda boss_step" => "lda #0",
        three_wounds_end_it_and_unbar_the_door,
        "open after 0 wounds";
}

fn is_doing(game: &Game, what: &str) -> bool {
    game.peek_at("boss_script", game.peek("boss_step")) == game.constant(what)
}

/// Waits on the ledge until the boss lies open beside it.
fn wait_for_an_opening(game: &mut Game) -> Check {
    game.put_in(Cell(game.peek("start_place")))?;
    let is_open =
        |game: &Game| is_doing(game, "MOVE_DAZED") && game.peek("boss_x") == game.peek("boss_left");
    game.until("an opening", Buttons::NONE, is_open).map(drop)
}

fn wound(game: &mut Game) -> Check {
    wait_for_an_opening(game)?;
    game.until_change("boss_wounds", Buttons::B).map(drop)
}

/// A game at the start of each phase, with the player on the ledge.
fn phases(cart: &Cart) -> Check<Vec<Game>> {
    let mut phases = vec![cart.with_room(ARENA)?.bare()?];
    for _ in 0..2 {
        let mut game = phases.last().unwrap().clone();
        wound(&mut game)?;
        game.put_in(Cell(game.peek("start_place")))?;
        phases.push(game);
    }
    Ok(phases)
}

fn three_wounds_end_it_and_unbar_the_door(cart: &Cart) -> Check {
    let mut game = cart.with_room(ARENA)?.bare()?;
    for wounds in 0..=3 {
        let mut trial = game.clone();
        trial.run(Ticks(110), Buttons::NONE)?;
        trial.put_in(trial.find_cell("CELL_DOOR")?)?;
        let is_open = count(&mut trial, "EVENT_DOOR", 1, Buttons::NONE)? > 0;
        trial.equal(
            &format!("the door being open after {wounds} wounds"),
            is_open,
            wounds == 3,
        )?;
        let is_barred = trial.prop_at("door_place")? == trial.constant("METATILE_SHUT_DOOR") + 2;
        trial.equal("the bars", is_barred, wounds < 3)?;
        if wounds < 3 {
            wound(&mut game)?;
        }
    }
    Ok(())
}

fn no_phase_ends_by_waiting(cart: &Cart) -> Check {
    for (wounds, mut game) in (0..).zip(phases(cart)?) {
        // Once a state comes round again, so will all that followed it.
        let mut seen = std::collections::HashSet::new();
        let boss = |game: &Game| game.block("shot_speed", "sim_end").to_vec();
        game.run(Ticks(40), Buttons::NONE)?;
        while seen.insert(boss(&game)) {
            game.tick(Buttons::NONE)?;
            game.expect(&[("boss_wounds", wounds), ("health", 6)])?;
        }
        assert!(seen.len() > 300);
    }
    Ok(())
}

fn only_a_dash_into_the_open_shell_wounds_it(cart: &Cart) -> Check {
    let mut game = cart.with_room(ARENA)?.bare()?;
    wait_for_an_opening(&mut game)?;
    let mut walker = game.clone();
    walker.play("60:right")?;
    walker.expect(&[("boss_wounds", 0), ("health", 6)])?;
    // From the floor, a dash passes under the weak point.
    walker.play("20:left+b")?;
    walker.expect(&[("boss_wounds", 0)])?;

    game.until("the shell to shut", Buttons::NONE, |game| {
        !is_doing(game, "MOVE_DAZED")
    })?;
    game.play("12:b")?;
    game.expect(&[("boss_wounds", 0)])
}

fn a_new_phase_clears_the_shots_and_leaves_the_patrols(cart: &Cart) -> Check {
    let mut game = prepared(cart, Machine::Bare, &Freeze::PhaseChange)?;
    wait_for_an_opening(&mut game)?;
    game.check(
        game.peek_at("shot_speed", 3) != 0,
        "the crash threw no shot",
    )?;
    game.until_change("boss_wounds", Buttons::B)?;
    game.check(
        game.block("shot_speed", "boss_wounds")
            .iter()
            .all(|&byte| byte == 0),
        "a shot outlived the phase",
    )?;
    game.check(is_doing(&game, "MOVE_REEL"), "the boss went with the shots")?;
    game.ask_hazard("HAZARD_PATROL", "patrol_x").map(drop)
}

fn a_death_begins_the_phase_again_and_keeps_the_wounds(cart: &Cart) -> Check {
    let mut openings = Vec::new();
    for wait in [0, 100, 200] {
        let mut game = phases(cart)?.remove(1);
        game.run(Ticks(wait), Buttons::NONE)?;
        game.until_change("lives", Buttons::LEFT)?;
        game.run(Ticks(13), Buttons::NONE)?;
        game.expect(&[("boss_wounds", 1), ("boss_x", game.peek("boss_home"))])?;
        openings.push(game.block("shot_speed", "sim_end").to_vec());
    }
    assert!(openings.iter().all(|opening| *opening == openings[0]));
    Ok(())
}

fn the_dash_that_wounds_it_still_protects_on_that_tick(cart: &Cart) -> Check {
    let mut game = cart.with_room(ARENA)?.bare()?;
    wait_for_an_opening(&mut game)?;
    let length = game.clone().until_change("boss_wounds", Buttons::B)?;
    game.run(Ticks(length.0 - 1), Buttons::B)?;
    // The patrol, brought down to stand still where the player is.
    for (label, value) in [
        ("hazard_x", game.position().x),
        ("hazard_y", game.position().y),
        ("hazard_reach", 0),
    ] {
        game.poke(label, value);
    }
    game.tick(Buttons::B)?;
    game.expect(&[
        ("sim_spared", 1),
        ("boss_wounds", 1),
        ("health", 6),
        ("freeze_timer", 30),
    ])
}

fn it_stays_shut_for_a_round_in_which_it_has_hit_the_player(cart: &Cart) -> Check {
    let mut dodger = cart.with_room(ARENA)?.bare()?;
    let mut victim = dodger.clone();
    let is_open = |game: &Game| is_doing(game, "MOVE_DAZED");
    let round = dodger.until("an opening", Buttons::NONE, is_open)?;
    victim.put_on(Harm::Boss)?;
    victim.until_change("health", Buttons::NONE)?;
    victim.put_in(Cell(victim.peek("start_place")))?;
    victim.poke("knockback_timer", 0);
    // Its step may be the opening for the one tick on which the charge ends.
    let stays_open = |game: &Game| is_open(game) && game.peek("boss_timer") > 1;
    let wait = victim.until("an opening", Buttons::NONE, stays_open)?;
    victim.check(
        wait.0 > round.0 + 100,
        format!("the wait after a hit is only {wait}"),
    )?;
    victim.expect(&[("health", 5), ("boss_has_hit", 0)])
}
