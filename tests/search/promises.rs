//! Each of the promises that `cargo xtask prove` checks can fail, and shows how on a console.

use dash_checks::{
    Cart, Check, Room,
    probe_rooms::{CRUSHER, SPIKES},
    search::{Promise, Prover, Stage},
};
use framepump::{Console, Memory, Movie, Rom};

use crate::support::play::{CLOSET, room_named, room_with};

holds![
    a_sound_room_keeps_all_six,
    a_respawn_with_no_protection_is_unsafe,
    a_respawn_within_reach_of_a_crusher_is_unsafe,
    a_room_that_opens_with_a_hit_is_unsafe,
    a_respawn_that_a_held_direction_takes_into_a_pit_is_unsafe,
    so_is_one_that_is_knocked_into_a_pit_after_its_protection,
    a_respawn_that_cannot_move_has_no_way_out,
    hits_59_ticks_apart_break_an_invariant,
    a_player_in_a_wall_breaks_an_invariant,
    a_timer_past_its_size_breaks_an_invariant,
    a_boss_that_a_respawn_does_not_reset_breaks_an_invariant,
    a_hole_too_deep_to_leave_is_a_dead_end,
    so_is_one_across_a_pit_in_a_room_with_a_patrol,
    so_is_a_checkpoint_that_only_death_leaves,
    a_jump_that_works_on_one_tick_only_is_not_human,
    a_coin_with_no_way_back_is_reported,
];

/// Returns a console that has played the breach's saved movie, on its saved ROM.
#[track_caller]
fn expect_breach(cart: &Cart, promise: Promise, complaint: &str) -> Check<Console> {
    let stage = Stage::new(
        cart,
        Room(cart.rom().symbols().value("FIRST_ROOM")? as u8),
        &|_| {},
    )?;
    let mut failure = Prover::new(&stage)
        .prove(promise)
        .expect_err("the promise held");
    assert!(
        failure.message().contains(complaint),
        "no {complaint:?} in: {failure}"
    );
    assert!(!failure.to_string().contains("poke"), "{failure}");

    let folder = tempfile::tempdir().unwrap();
    failure.save(&folder, "breach")?;
    let saved = |ending| folder.path().join("breach").with_extension(ending);
    assert!(saved("png").exists());
    let rom = Rom::new(
        "breach.nes",
        std::fs::read(saved("nes")).unwrap(),
        stage.cart.rom().symbols().clone(),
    )?;
    Movie::open(saved("fm2"))?.play(&rom)
}

fn planted(cart: &Cart, file: &str, from: &str, to: &str) -> Check<Cart> {
    cart.variant(|build| build.edit(format!("rom/code/{file}"), from, to))
}

fn a_sound_room_keeps_all_six(cart: &Cart) -> Check {
    let stage = Stage::new(&cart.with_room(CLOSET)?, Room(0), &|_| {})?;
    let prover = Prover::new(&stage);
    let claims = Promise::ALL.map(|promise| prover.prove(promise).unwrap());
    let kinds = claims
        .each_ref()
        .map(|claim| claim.split([':', ',']).next().unwrap());
    assert_eq!(
        kinds,
        [
            "exhaustive",
            "exhaustive",
            "sampled",
            "sampled",
            "a new route",
            "the room has none"
        ]
    );
    assert!(claims[2].contains("every floor cell"), "{}", claims[2]);
    assert!(claims[4].contains("not saved; rom"), "{}", claims[4]);
    assert!(claims[0].contains("all 257 ways"), "{}", claims[0]);
    Ok(())
}

fn a_respawn_with_no_protection_is_unsafe(cart: &Cart) -> Check {
    let cart = planted(
        cart,
        "sim/tick.s",
        "  jsr revive",
        "  lda full_health\n  sta health",
    )?;
    let console = expect_breach(
        &cart,
        Promise::SafeRespawn,
        "after a respawn at column 4, row 11",
    )?;
    assert_eq!((console.peek("lives"), console.peek("health")), (1, 0));
    Ok(())
}

fn a_respawn_within_reach_of_a_crusher_is_unsafe(cart: &Cart) -> Check {
    // The flag is beside the crusher, and the start is well away.
    let cart = cart.with_room(
        &CRUSHER
            .replace('D', ".")
            .replace("..........S.#", ".....D.S..F.#"),
    )?;
    let cart = planted(
        &cart,
        "sim/collision.s",
        "#inset + size - 1",
        "#<(inset + size - 1)",
    )?;
    let cart = planted(
        &cart,
        "sim/hazards/crusher.s",
        "CRUSHER_LEFT   = 2\nCRUSHER_WIDTH  = 12",
        "CRUSHER_LEFT = <-8\nCRUSHER_WIDTH = 22",
    )?;
    let console = expect_breach(
        &cart,
        Promise::SafeRespawn,
        "after a respawn at column 14, row 11",
    )?;
    assert!(console.peek("health") == 0 && console.peek("hurt_timer") > 0);
    Ok(())
}

fn a_room_that_opens_with_a_hit_is_unsafe(cart: &Cart) -> Check {
    let cart = cart.with_room(&SPIKES.replace('D', ".").replace("......S^^^", "^S.<.D.^^^"))?;
    let console = expect_breach(
        &cart,
        Promise::SafeRespawn,
        "after entering the room; 1 of 257",
    )?;
    assert_eq!(["lives", "health"].map(|label| console.peek(label)), [2, 0]);
    Ok(())
}

fn a_respawn_that_a_held_direction_takes_into_a_pit_is_unsafe(cart: &Cart) -> Check {
    let cart = cart.starting_in(room_named(cart, "last-moment"))?;
    let cart = planted(&cart, "sim/tick.s", "  sta guard_floor\n", "")?;
    let console = expect_breach(&cart, Promise::SafeRespawn, "a player who holds")?;
    assert!(console.peek("lives") == 1 && console.peek("hurt_timer") > 0);
    Ok(())
}

fn so_is_one_that_is_knocked_into_a_pit_after_its_protection(cart: &Cart) -> Check {
    // The door is in reach, since giving up on a route takes far longer than the promise.
    let room = room_with(&["#.S....>..#..D.#", "#.##############"]).replacen('D', ".", 1);
    let cart = cart.with_room(&room)?;
    let unguarded_push = "  lda knockback_timer\n  bne :+\n  lda guard_floor\n";
    let cart = planted(&cart, "sim/player.s", "  lda guard_floor\n", unguarded_push)?;
    let console = expect_breach(&cart, Promise::SafeRespawn, "an idle player loses a life")?;
    assert_eq!((console.peek("full_health"), console.peek("lives")), (6, 1));
    Ok(())
}

fn a_respawn_that_cannot_move_has_no_way_out(cart: &Cart) -> Check {
    let only_in_the_first_life =
        "  lda lives\n  cmp #START_LIVES\n  bne :+\n  jsr player_update\n:";
    let cart = planted(
        cart,
        "sim/tick.s",
        "  jsr player_update",
        only_in_the_first_life,
    )?;
    let console = expect_breach(
        &cart,
        Promise::WayOut,
        "no input that is unhurt for 120 ticks after a respawn",
    )?;
    assert_eq!(console.peek("lives"), 1);
    Ok(())
}

fn hits_59_ticks_apart_break_an_invariant(cart: &Cart) -> Check {
    let cart = cart.variant(|build| build.define("PROTECT_MS", 983))?;
    let console = expect_breach(
        &cart,
        Promise::Invariants,
        "two ordinary hits land 59 ticks apart",
    )?;
    assert_eq!(
        (console.peek("hurt_timer"), console.peek("freeze_timer")),
        (59, 4)
    );
    Ok(())
}

fn a_player_in_a_wall_breaks_an_invariant(cart: &Cart) -> Check {
    // A nudge that goes the wrong way.
    let cart = planted(cart, "grace/nudge.s", "  eor #$FF\n  rts", "  rts")?;
    expect_breach(&cart, Promise::Invariants, "the player is in a wall").map(drop)
}

fn a_timer_past_its_size_breaks_an_invariant(cart: &Cart) -> Check {
    let cart = planted(
        cart,
        "grace/stagger.s",
        "#KNOCKBACK_TICKS",
        "#KNOCKBACK_TICKS + 1",
    )?;
    let console = expect_breach(
        &cart,
        Promise::Invariants,
        "knockback_timer is 13, past its size of 12",
    )?;
    assert_eq!(console.peek("knockback_timer"), 13);
    Ok(())
}

fn a_boss_that_a_respawn_does_not_reset_breaks_an_invariant(cart: &Cart) -> Check {
    let cart = planted(
        &cart.starting_in(room_named(cart, "warden"))?,
        "sim/boss.s",
        "  sta boss_x\n  lda boss_top",
        "  ldy boss_x\n  bne done\n  sta boss_x\n  lda boss_top",
    )?;
    expect_breach(&cart, Promise::Invariants, "outlives a respawn").map(drop)
}

fn a_hole_too_deep_to_leave_is_a_dead_end(cart: &Cart) -> Check {
    let room = [
        &["################"; 4][..],
        &["#....###########", "#S..D###########"],
        &["##.#############"; 5],
        &["################"],
    ];
    let console = expect_breach(
        &cart.with_room(&room.concat().join("\n"))?,
        Promise::NoDeadEnd,
        "from column 3, row 11, found no way",
    )?;
    assert_eq!(
        (console.peek("player_y"), console.peek("on_ground")),
        (194, 1)
    );
    Ok(())
}

fn a_jump_that_works_on_one_tick_only_is_not_human(cart: &Cart) -> Check {
    let on_the_beat =
        "  lda room_clock\n  cmp #1\n  beq :+\n  rts\n: lda sim_presses\n  and #BUTTON_A\n";
    // An upward dash would climb the step with no jump.
    let dashless = cart.variant(|build| build.define("DASH_MS", 0))?;
    let cart = planted(
        &dashless.with_room(CLOSET)?,
        "sim/takeoff.s",
        "  lda sim_presses\n  and #BUTTON_A\n",
        on_the_beat,
    )?;
    let console = expect_breach(
        &cart,
        Promise::Human,
        "on tick 0 is 2 ticks late; the search for another",
    )?;
    assert_eq!(console.peek("game_state"), 1);
    Ok(())
}

fn so_is_one_across_a_pit_in_a_room_with_a_patrol(cart: &Cart) -> Check {
    let room = [
        &["#..............#"; 5][..],
        &["#.........S.>.D#"],
        &["#.#......#######"; 5],
        &["###......#######"],
    ];
    let cart = cart.with_room(&room.concat().join("\n"))?;
    expect_breach(
        &cart,
        Promise::NoDeadEnd,
        "from column 2, row 11, found no way",
    )
    .map(drop)
}

fn so_is_a_checkpoint_that_only_death_leaves(cart: &Cart) -> Check {
    let room = [
        &["################"; 4][..],
        &["#....###########", "#S..D###########"],
        &["##.#############"; 4],
        &["##F^############", "################"],
    ];
    let cart = cart.with_room(&room.concat().join("\n"))?;
    let console = expect_breach(
        &cart,
        Promise::NoDeadEnd,
        "from the checkpoint at column 3, row 11",
    )?;
    assert_eq!(
        (console.peek("health"), console.peek("respawn_place")),
        (0, 0xC2)
    );
    Ok(())
}

fn a_coin_with_no_way_back_is_reported(cart: &Cart) -> Check {
    let in_a_hole = |depth: usize| {
        let rows = [
            &["################"; 4][..],
            &["#....###########", "#S..D###########"],
            &vec!["##.#############"; depth - 1],
            &["##o#############"],
            &vec!["################"; 6 - depth],
        ];
        cart.with_room(&rows.concat().join("\n"))
    };
    let stage = Stage::new(&in_a_hole(2)?, Room(0), &|_| {})?;
    let claim = Prover::new(&stage).prove(Promise::Coins)?;
    assert!(
        claim.ends_with("of 1, of which the door's route misses 1"),
        "{claim}"
    );
    expect_breach(
        &in_a_hole(5)?,
        Promise::Coins,
        "the coin at column 3, row 11",
    )
    .map(drop)
}
