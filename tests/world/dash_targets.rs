//! What there is to dash at: cracked blocks, gems and wisps.

use dash_checks::{Cart, Check, Game};
use framepump::{Buttons, Memory, Ticks};

use crate::support::play::{count, room_with};

holds![
    only_a_dash_breaks_a_cracked_block_and_then_all_of_that_one,
    an_upward_dash_breaks_one_and_a_respawn_mends_it,
    a_gem_gives_one_dash_back_until_the_landing,
    a_wisp_hurts_unless_it_is_dashed_into_and_then_gives_the_dash_back,
    a_popped_wisp_is_seen_to_gather_before_it_can_hurt,
];

faults! {
    a_broken_block_stays_solid:
        "sim/collision.s" "  bne one_by_one\n" => "",
        only_a_dash_breaks_a_cracked_block_and_then_all_of_that_one,
        "where the dash ends";

    a_respawn_leaves_blocks_broken:
        "sim/tick.s" "  ldx #0\n  jsr life_state_clear\n" => "",
        an_upward_dash_breaks_one_and_a_respawn_mends_it,
        "cracks_broken is 1";

    a_gem_is_never_spent:
        "sim/devices/gem.s" "  ora gems_taken\n  sta gems_taken\n" => "",
        a_gem_gives_one_dash_back_until_the_landing,
        "the dashes in one flight";

    a_wisp_gives_nothing_back:
        "sim/hazards/wisp.s" "  jsr dash_cut_short\n" => "",
        a_wisp_hurts_unless_it_is_dashed_into_and_then_gives_the_dash_back,
        "the dashes after the pop";
}

fn start(cart: &Cart, rows: &[&str]) -> Check<Game> {
    cart.with_room(&room_with(rows))?.bare()
}

fn only_a_dash_breaks_a_cracked_block_and_then_all_of_that_one(cart: &Cart) -> Check {
    let mut game = start(
        cart,
        &[
            "#....x.......x.#",
            "#....x.......x.#",
            "#..S.x.......x.#",
            "################",
        ],
    )?;
    game.play("40:right 30:right+a 30:right")?;
    game.expect(&[("player_x", 70), ("cracks_broken", 0)])?;
    game.play("12:b")?;
    game.equal("where the dash ends", game.position().x, 70 + 42)?;
    // Back through the block's top cell, which the dash did not touch.
    game.play("10 14:left 26:left+a 20:left")?;
    game.check(game.position().x < 70, "the top of the block stood")?;
    game.play("200:right")?;
    game.expect(&[("player_x", 198), ("cracks_broken", 1)])
}

fn an_upward_dash_breaks_one_and_a_respawn_mends_it(cart: &Cart) -> Check {
    let mut game = start(
        cart,
        &[
            "#.xx...........#",
            "#..............#",
            "#..S...........#",
            "#####..#########",
        ],
    )?;
    game.play("30:a 10")?;
    game.expect(&[("cracks_broken", 0)])?;
    game.play("8:up+b")?;
    game.check(game.position().y < 176 - 8, "the block stopped the dash")?;
    game.play("40")?;
    game.expect(&[("cracks_broken", 1)])?;
    game.until_change("lives", Buttons::RIGHT)?;
    game.play("14")?;
    game.expect(&[("cracks_broken", 0), ("health", 6)])
}

/// Against a wall, so that every dash leaves the player at the gem.
fn a_gem_gives_one_dash_back_until_the_landing(cart: &Cart) -> Check {
    let mut game = start(
        cart,
        &[
            "#g.............#",
            "#..............#",
            "#S.............#",
            "################",
        ],
    )?;
    for _ in 0..2 {
        game.play("12:left+a")?;
        let mut protections = Vec::new();
        for _ in 0..3 {
            game.play("1:left+b")?;
            protections.extend(game.reported("EVENT_DASH").then(|| game.peek("dash_timer")));
            game.play("11:left")?;
        }
        game.equal("the dashes in one flight", protections, vec![12, 12])?;
        game.play("60")?;
    }
    Ok(())
}

fn a_wisp_hurts_unless_it_is_dashed_into_and_then_gives_the_dash_back(cart: &Cart) -> Check {
    let start = start(cart, &["#..S..e........#", "################"])?;
    let mut walker = start.clone();
    walker.play("40:right")?;
    walker.expect(&[("health", 5), ("wisps_popped", 0)])?;
    // A dash that protects, and one that does not.
    for cooldown in [0, 30] {
        let mut game = start.clone();
        game.poke("dash_cooldown", cooldown);
        game.until_change("wisps_popped", Buttons::RIGHT | Buttons::B)?;
        let floor = game.position().y;
        let mut thrown = game.clone();
        thrown.play("18")?;
        game.check(thrown.position().y < floor - 24, "the pop threw nobody")?;
        game.play("1")?;
        let dashes = count(&mut game, "EVENT_DASH", 1, Buttons::B)?;
        game.equal("the dashes after the pop", dashes, 1)?;
        game.expect(&[("health", 6), ("dash_timer", 12)])?;
    }
    Ok(())
}

fn a_popped_wisp_is_seen_to_gather_before_it_can_hurt(cart: &Cart) -> Check {
    let mut game = start(cart, &["#..S.e#........#", "################"])?;
    game.until_change("wisps_popped", Buttons::B)?;
    game.play("50")?;
    game.play("20:right")?;
    let is_drawn = |game: &Game| (0..6).any(|piece| game.draws("SPRITE_WISP", piece).unwrap());
    game.until("it to gather", Buttons::NONE, is_drawn)?;
    let warning = game.until_change("health", Buttons::NONE)?;
    game.equal("the warning", warning, Ticks(30))
}
