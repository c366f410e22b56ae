//! Each window has the size that docs/dash/grace.md gives it, at both edges. `cargo xtask verify` runs
//! the same probes on every console.

use dash_checks::{
    Cart, Check, Harm, Machine, Probe, measure,
    windows::{
        Cause, Chord, Cooldown, Coyote, DashBuffer, Freeze, JumpBuffer, Knockback, Nudge,
        Protection, TakeBack, Warning,
    },
};
use framepump::{Buttons, Region, Ticks};

use crate::support::play::{FLAT, count, jump_height, prepared};

holds![
    coyote_time_is_6_ticks,
    a_jump_neither_opens_coyote_time_nor_leaves_any,
    the_jump_buffer_is_6_ticks,
    one_buffered_press_gives_one_jump,
    a_buffered_tap_gives_the_short_hop,
    the_dash_buffer_is_6_ticks,
    a_and_b_may_be_3_ticks_apart_in_either_order,
    a_death_can_be_taken_back_for_60_ticks,
    the_nudge_is_4_pixels_on_either_side,
    a_nudge_keeps_the_speed,
    the_freezes_are_4_12_and_30_ticks,
    knockback_is_12_ticks,
    a_dash_protects_for_12_ticks_and_the_next_is_ready_after_36,
    shots_and_crushers_warn_for_30_ticks,
    the_consoles_measure_the_same,
    each_window_follows_its_setting,
];

faults! {
    coyote_time_is_one_short:
        "grace/jump.s" "#COYOTE_TICKS" => "#COYOTE_TICKS - 1",
        coyote_time_is_6_ticks,
        "measured 5 ticks";

    coyote_time_is_one_long:
        "grace/jump.s" "#COYOTE_TICKS" => "#COYOTE_TICKS + 1",
        coyote_time_is_6_ticks,
        "measured 7 ticks";

    coyote_time_never_closes:
        "grace/jump.s" "  dec coyote_timer\n" => "",
        coyote_time_is_6_ticks,
        "never shuts";

    a_jump_opens_coyote_time:
        "grace/jump.s" "  sta jump_buffer\n  sta coyote_timer\n" => "  sta jump_buffer\n",
        a_jump_neither_opens_coyote_time_nor_leaves_any,
        "the number of jumps is 4";

    the_buffer_is_one_short:
        "grace/jump.s" "#BUFFER_TICKS" => "#BUFFER_TICKS - 1",
        the_jump_buffer_is_6_ticks,
        "measured 5 ticks";

    the_buffer_fires_twice:
        "grace/jump.s" "  sta jump_buffer\n  sta coyote_timer\n" => "  sta coyote_timer\n",
        one_buffered_press_gives_one_jump,
        "the number of jumps is 2";

    the_nudge_is_on_one_side_only:
        "sim/collision.s" "  jsr nudge_left" => "  sec",
        the_nudge_is_4_pixels_on_either_side,
        "corner nudge, right: measured 0";

    a_nudge_stops_the_jump:
        "sim/collision.s" "EVENT_NUDGE\n  rts" => "EVENT_NUDGE\n  jmp player_stop_y",
        a_nudge_keeps_the_speed,
        "the height";

    hit_stop_is_one_long:
        "grace/stagger.s" "#HITSTOP_TICKS" => "#HITSTOP_TICKS + 1",
        the_freezes_are_4_12_and_30_ticks,
        "hit-stop: measured 5";

    a_dash_does_not_protect:
        "grace/damage.s" "  ldy dash_timer\n  bne ignored\n" => "",
        a_dash_protects_for_12_ticks_and_the_next_is_ready_after_36,
        "dash: measured 0";

    a_spark_hurts:
        "sim/shots.s" "  lda shot_warning,x\n  bne skip\n" => "",
        shots_and_crushers_warn_for_30_ticks,
        "warning of a shot";

    the_dash_buffer_is_one_short:
        "sim/takeoff.s" "#DASH_BUFFER_TICKS" => "#DASH_BUFFER_TICKS - 1",
        the_dash_buffer_is_6_ticks,
        "measured 5 ticks";

    the_dash_buffer_is_one_long:
        "sim/takeoff.s" "#DASH_BUFFER_TICKS" => "#DASH_BUFFER_TICKS + 1",
        the_dash_buffer_is_6_ticks,
        "measured 7 ticks";

    a_dash_joins_a_jump_too_late:
        "sim/takeoff.s" "TICKS\n  sta chord_dash" => "TICKS + 1\n  sta chord_dash",
        a_and_b_may_be_3_ticks_apart_in_either_order,
        "A then B: measured 4 ticks";

    a_jump_does_not_join_a_dash:
        "sim/takeoff.s" "    ldx #1 " => "    nop ",
        a_and_b_may_be_3_ticks_apart_in_either_order,
        "B then A: measured 0 ticks";

    the_offer_is_one_short:
        "flow/takeback.s" "#TAKEBACK_TICKS" => "#TAKEBACK_TICKS - 1",
        a_death_can_be_taken_back_for_60_ticks,
        "measured 59 ticks";

    the_offer_never_ends:
        "flow/takeback.s" "    dec takeback_timer\n" => "",
        a_death_can_be_taken_back_for_60_ticks,
        "never shuts";
}

pub(crate) fn expect_width(cart: &Cart, machine: Machine, probe: &dyn Probe, width: u32) -> Check {
    let measurement = measure(cart, machine, probe, Ticks(width), |_, _| {})?;
    measurement.breach.map_or(Ok(()), Err)
}

fn coyote_time_is_6_ticks(cart: &Cart) -> Check {
    expect_width(cart, Machine::Bare, &Coyote, 6)
}

fn a_jump_neither_opens_coyote_time_nor_leaves_any(cart: &Cart) -> Check {
    for mut game in [
        cart.with_room(FLAT)?.bare()?,
        prepared(cart, Machine::Bare, &Coyote)?,
    ] {
        let mut jumps = 0;
        for _ in 0..5 {
            jumps += count(&mut game, "EVENT_JUMP", 1, Buttons::A)?;
            jumps += count(&mut game, "EVENT_JUMP", 1, Buttons::NONE)?;
        }
        game.equal("the number of jumps", jumps, 1)?;
    }
    Ok(())
}

fn the_jump_buffer_is_6_ticks(cart: &Cart) -> Check {
    expect_width(cart, Machine::Bare, &JumpBuffer, 6)
}

/// Under a ceiling two pixels above the head, the player is back on the ground while the buffer
/// would still be open.
fn one_buffered_press_gives_one_jump(cart: &Cart) -> Check {
    let tunnel = FLAT.replace("#..............#\n#......S", "################\n#......S");
    let mut game = cart.with_room(&tunnel)?.bare()?;
    let jumps = count(&mut game, "EVENT_JUMP", 1, Buttons::A)?
        + count(&mut game, "EVENT_JUMP", 30, Buttons::NONE)?;
    game.equal("the number of jumps", jumps, 1)?;

    // And a press in the air waits for the landing, and then jumps once, however long it is held.
    game.play("1:a 1")?;
    game.expect(&[("on_ground", 0)])?;
    let jumps = count(&mut game, "EVENT_JUMP", 60, Buttons::A)?;
    game.equal("the number of buffered jumps", jumps, 1)
}

fn a_buffered_tap_gives_the_short_hop(cart: &Cart) -> Check {
    let mut game = prepared(cart, Machine::Bare, &JumpBuffer)?;
    let mut landed = game.clone();
    let fall = landed.until_change("on_ground", Buttons::NONE)?;
    let floor = landed.position().y;
    let short_hop = jump_height(landed.clone(), Ticks(1))?;
    assert!(short_hop > 16 && short_hop * 2 < jump_height(landed, Ticks(40))?);

    game.play(&format!("{} 2:a 2", fall.0 - 4))?;
    game.equal("the height at the landing", game.position().y, floor)?;
    game.equal("the hop", jump_height(game.clone(), Ticks(0))?, short_hop)
}

fn the_dash_buffer_is_6_ticks(cart: &Cart) -> Check {
    expect_width(cart, Machine::Bare, &DashBuffer, 6)
}

fn a_and_b_may_be_3_ticks_apart_in_either_order(cart: &Cart) -> Check {
    expect_width(cart, Machine::Bare, &Chord::JumpFirst, 3)?;
    expect_width(cart, Machine::Bare, &Chord::DashFirst, 3)
}

fn a_death_can_be_taken_back_for_60_ticks(cart: &Cart) -> Check {
    expect_width(cart, Machine::NTSC, &TakeBack, 60)
}

fn the_nudge_is_4_pixels_on_either_side(cart: &Cart) -> Check {
    expect_width(cart, Machine::Bare, &Nudge(Buttons::LEFT), 4)?;
    expect_width(cart, Machine::Bare, &Nudge(Buttons::RIGHT), 4)
}

fn a_nudge_keeps_the_speed(cart: &Cart) -> Check {
    let free = jump_height(cart.with_room(FLAT)?.bare()?, Ticks(40))?;
    for (side, slip) in [(Buttons::LEFT, 1), (Buttons::RIGHT, -1)] {
        let mut game = prepared(cart, Machine::Bare, &Nudge(side))?;
        game.equal("the height", jump_height(game.clone(), Ticks(40))?, free)?;
        let before = game.position().x;
        game.run(Ticks(10), Buttons::A)?;
        game.equal("the x", game.position().x, before.wrapping_add_signed(slip))?;
    }
    Ok(())
}

fn the_freezes_are_4_12_and_30_ticks(cart: &Cart) -> Check {
    expect_width(cart, Machine::Bare, &Freeze::HitStop, 4)?;
    expect_width(cart, Machine::Bare, &Freeze::Down, 12)?;
    expect_width(cart, Machine::Bare, &Freeze::PhaseChange, 30)
}

fn knockback_is_12_ticks(cart: &Cart) -> Check {
    expect_width(cart, Machine::Bare, &Knockback, 12)
}

fn a_dash_protects_for_12_ticks_and_the_next_is_ready_after_36(cart: &Cart) -> Check {
    for against in Harm::ALL {
        let after = Cause::Dash;
        expect_width(cart, Machine::Bare, &Protection { after, against }, 12)?;
    }
    expect_width(cart, Machine::Bare, &Cooldown, 36)
}

pub(crate) fn shots_and_crushers_warn_for_30_ticks(cart: &Cart) -> Check {
    expect_width(cart, Machine::Bare, &Warning::Shot, 30)?;
    expect_width(cart, Machine::Bare, &Warning::Crusher, 30)
}

fn the_consoles_measure_the_same(cart: &Cart) -> Check {
    let (after, against) = (Cause::Respawn, Harm::Patrol);
    expect_width(cart, Machine::NTSC, &Protection { after, against }, 60)?;
    expect_width(cart, Machine::Console(Region::Pal), &Coyote, 6)?;
    expect_width(cart, Machine::Console(Region::Dendy), &Freeze::HitStop, 4)
}

fn each_window_follows_its_setting(cart: &Cart) -> Check {
    let cart = cart.variant(|build| {
        for (name, value) in [
            ("PROTECT_MS", 3000),
            ("DOWN_MS", 50),
            ("HITSTOP_MS", 0),
            ("KNOCKBACK_MS", 500),
            ("COYOTE_MS", 700),
            ("BUFFER_MS", 300),
            ("DASH_MS", 100),
            ("READY_MS", 200),
            ("COOLDOWN_MS", 250),
            ("DASH_BUFFER_MS", 34),
            ("CHORD_MS", 84),
            ("TAKEBACK_MS", 150),
            ("NUDGE_PIXELS", 7),
            ("WARNING_MS", 874),
            ("PHASE_MS", 17),
        ] {
            build.define(name, value);
        }
        build
    })?;
    let widths = [
        180, 180, 180, 6, 12, 15, 42, 18, 2, 5, 5, 7, 7, 0, 30, 3, 9, 1, 52, 52,
    ];
    for (probe, width) in dash_checks::windows::ALL.into_iter().zip(widths) {
        assert_eq!(
            probe.size().intended(&cart)?,
            Ticks(width),
            "{}",
            probe.label()
        );
        let needs_flow = probe.size() == TakeBack.size();
        let machine = if needs_flow {
            Machine::NTSC
        } else {
            Machine::Bare
        };
        expect_width(&cart, machine, probe, width)?;
    }
    Ok(())
}
