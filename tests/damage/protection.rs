//! Protection is exactly 60 ticks wide, whatever opens it and whatever tries it.

use dash_checks::{
    Cart, Check, Game, Harm, Machine,
    probe_rooms::SPIKES,
    windows::{Cause, Freeze, Protection},
};
use framepump::{Buttons, Memory, Ticks};

use crate::{
    grace::window_sizes::expect_width,
    support::play::{prepared, start_in},
};

holds![
    the_window_is_60_ticks_for_every_pair_of_sources,
    the_window_is_60_ticks_after_a_respawn,
    the_window_is_60_ticks_in_a_new_phase,
    by_pad_alone_the_next_hit_lands_on_tick_60,
];

faults! {
    shots_ignore_protection:
        "sim/shots.s" "  jsr harm_lightly" => "  lda #1\n  ldx #0\n  sec\n  jsr harm_player",
        the_window_is_60_ticks_for_every_pair_of_sources,
        "measured 5 ticks";

    the_timer_is_aged_twice:
        "grace/tick.s" "  jsr hurt_tick" => "  jsr hurt_tick\n  jsr hurt_tick",
        the_window_is_60_ticks_for_every_pair_of_sources,
        "measured 30 ticks";

    protection_of_59:
        "grace/durations.inc" "PROTECT_MS, 1000" => "PROTECT_MS, 983",
        the_window_is_60_ticks_for_every_pair_of_sources,
        "measured 59 ticks, intended 60 ticks: too short";

    protection_of_61:
        "grace/durations.inc" "PROTECT_MS, 1000" => "PROTECT_MS, 1017",
        the_window_is_60_ticks_after_a_respawn,
        "measured 61 ticks, intended 60 ticks: too long";

    a_new_phase_does_not_protect:
        "sim/boss.s" "jsr protect" => "nop",
        the_window_is_60_ticks_in_a_new_phase,
        "measured 0 ticks";
}

fn the_window_is_60_ticks_for_every_pair_of_sources(cart: &Cart) -> Check {
    Harm::ALL
        .into_iter()
        .try_for_each(|harm| against_each(cart, Cause::Hit(harm)))
}

fn the_window_is_60_ticks_after_a_respawn(cart: &Cart) -> Check {
    against_each(cart, Cause::Respawn)
}

fn the_window_is_60_ticks_in_a_new_phase(cart: &Cart) -> Check {
    against_each(cart, Cause::PhaseChange)
}

fn against_each(cart: &Cart, after: Cause) -> Check {
    let probe = |against| Protection { after, against };
    (Harm::ALL.into_iter()).try_for_each(|harm| expect_width(cart, Machine::Bare, &probe(harm), 60))
}

/// In each case the player is touching the source well before the window shuts.
fn by_pad_alone_the_next_hit_lands_on_tick_60(cart: &Cart) -> Check {
    let expect_60 = |game: &mut Game, buttons, played: u32| {
        let waited = game.until_change("health", buttons)?;
        game.equal("the tick of the next hit", played + waited.0, 60)
    };
    let start = start_in(cart, SPIKES)?;

    let mut game = start.clone();
    game.until_change("health", Buttons::RIGHT)?;
    expect_60(&mut game, Buttons::RIGHT, 0)?;

    let mut game = start;
    game.until_change("lives", Buttons::LEFT)?;
    game.until_change("health", Buttons::NONE)?;
    expect_60(&mut game, Buttons::RIGHT, 0)?;

    let mut game = prepared(cart, Machine::NTSC, &Freeze::PhaseChange)?;
    game.run(Ticks(game.peek("freeze_timer").into()), Buttons::NONE)?;
    game.play("5:left")?;
    expect_60(&mut game, Buttons::NONE, 4)
}
