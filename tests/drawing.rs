//! The picture shows the room as the sim has it.

use dash_checks::{Cart, Check, Game, Machine, Mode, RandomPlay, proving::ARENA};
use framepump::{Buttons, Memory, Picture};

use crate::support::{FLAT, each_room};

holds![
    the_background_is_the_rooms_cells_in_their_palettes,
    each_thing_is_drawn_where_the_sim_has_it,
    each_action_raises_dust,
    a_frames_writes_always_fit_the_queue,
];

pub(crate) fn the_background_is_the_rooms_cells_in_their_palettes(cart: &Cart) -> Check {
    let mut game = cart.start(Machine::NTSC, Mode::Normal)?;
    game.play("1")?;
    let (picture, sprites) = (game.console().picture(), game.console().sprites());
    let chr = &cart.rom().bytes()[16 + 0x8000..];
    for (x, y) in (32..Picture::HEIGHT).flat_map(|y| (0..Picture::WIDTH).map(move |x| (x, y))) {
        let covers = |sprite: &framepump::Sprite| {
            x.wrapping_sub(sprite.x.into()) < 8 && y.wrapping_sub(usize::from(sprite.y) + 1) < 16
        };
        let cell = game.peek_at("room_picture_0", (y / 16 * 16 - 32 + x / 16) as u8);
        let quarter =
            ["top_left", "top_right", "bottom_left", "bottom_right"][y / 8 % 2 * 2 + x / 8 % 2];
        let tile = usize::from(game.peek_at(&format!("metatile_{quarter}"), cell));
        let plane = |offset: usize| chr[tile * 16 + offset + y % 8] >> (7 - x % 8) & 1;
        let entry = game.peek_at("metatile_palette", cell) * 4 + plane(0) + plane(8) * 2;
        if picture.color_at(x, y) != game.peek_at("palettes", entry) && !sprites.iter().any(covers)
        {
            return Err(game.fail(format!("the pixel at {x}, {y} is the wrong colour")));
        }
    }
    Ok(())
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

/// The boss's room has the fullest HUD. Start is among the buttons, for the menus and their fades.
fn a_frames_writes_always_fit_the_queue(cart: &Cart) -> Check {
    let mut game = each_room(cart)?
        .pop()
        .unwrap()
        .start(Machine::NTSC, Mode::Normal)?;
    let mut longest = 0;
    for (frame, buttons) in (0..900).zip(RandomPlay::new(1)) {
        let start = if frame % 150 == 140 {
            Buttons::START
        } else {
            Buttons::NONE
        };
        game.console().step(buttons | start);
        longest = longest.max(game.peek("queue_length"));
    }
    assert!(
        (78..=game.constant("QUEUE_SIZE")).contains(&longest),
        "{longest}"
    );
    Ok(())
}
