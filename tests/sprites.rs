//! The sprites show each thing where the sim has it.

use dash_checks::{Cart, Check, Game, Machine, Mode, proving::ARENA};
use framepump::Memory;

use crate::support::FLAT;

holds![
    each_thing_is_drawn_where_the_sim_has_it,
    each_action_raises_dust
];

faults! {
    a_crusher_shows_its_warning_late:
        "view/sprites/things.s" "#CRUSHER_WARNS_AT" => "#CRUSHER_WARNS_AT + 1",
        crate::windows::shots_and_crushers_warn_for_30_ticks,
        "warning of a crusher: measured 29";

    the_view_writes_the_games_state:
        "view/sprites/hero.s" "    lda #SQUASH_FRAMES + 1\n"
            => "    inc player_x_sub\n    lda #SQUASH_FRAMES + 1\n",
        crate::gates::play_is_the_same_on_any_ram_in_any_region_and_without_the_view,
        "plays differently: player_x_sub";

    things_are_not_drawn:
        "view/sprites/things.s" "  jsr things_draw\n" => "",
        each_thing_is_drawn_where_the_sim_has_it,
        "no COIN is drawn";
}

/// Whether the PPU has a sprite from this sheet with its corner here.
fn shows(game: &mut Game, sheet: &str, (x, y): (u8, u8)) -> bool {
    let first = game.constant(&format!("SPRITE_{sheet}"));
    let tiles = first..first + game.constant(&format!("SPRITE_{sheet}_WIDTH")) / 4;
    let sprites = game.console().sprites();
    sprites
        .iter()
        .any(|sprite| tiles.contains(&sprite.tile) && (sprite.x, sprite.y) == (x, y - 1))
}

pub(crate) fn each_thing_is_drawn_where_the_sim_has_it(cart: &Cart) -> Check {
    let room = ARENA.replace(
        "#..............#\n#..>...#.^^..",
        "#.o.h.......C..#\n#..>...#F^^..",
    );
    let room = room.replacen("#..............#", "#...........#..#", 1);
    let mut game = cart.with_room(&room)?.start(Machine::NTSC, Mode::Normal)?;
    game.play("16")?;
    for (label, value) in [("shot_x", 100), ("shot_y", 130), ("shot_speed", 2)] {
        game.poke(label, value);
    }
    game.play("1")?;
    let things = [
        ("COIN", (0x24, 0x40)),
        ("HEART", (0x40, 0x40)),
        ("FLAG", (0x86, 0x50)),
        ("GATE", (0xD0, 0x50)),
        ("CRUSHER", (0xC0, 0x40)),
        ("SHOT", (102, 130)),
        (
            "PATROL",
            (game.ask_hazard("HAZARD_PATROL", "patrol_x")?, 0x50),
        ),
        ("BOSS_TOP", (game.peek("boss_x"), game.peek("boss_top"))),
    ];
    game.play("1")?;
    for (sheet, corner) in things {
        let is_shown = shows(&mut game, sheet, corner);
        game.check(is_shown, format!("no {sheet} is drawn at {corner:?}"))?;
    }
    Ok(())
}

fn each_action_raises_dust(cart: &Cart) -> Check {
    let start = cart.with_room(FLAT)?.start(Machine::NTSC, Mode::Normal)?;
    for (script, wanted) in [
        ("10:right", false),
        ("2:a", true),
        ("30:a", false),
        ("42:a", true),
        ("6:b", true),
        ("10:right 2:left", true),
    ] {
        let mut game = start.clone();
        game.play(script)?;
        let puffs = game.constant("SPRITE_PUFF")..game.constant("SPRITE_PUFF") + 8;
        let sprites = game.console().sprites();
        let is_dusty = sprites
            .iter()
            .any(|sprite| sprite.y < 0xEF && puffs.contains(&sprite.tile));
        game.equal(&format!("dust after {script}"), is_dusty, wanted)?;
    }
    Ok(())
}
