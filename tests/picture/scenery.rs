//! The background shows the room as the sim has it, in the art's own pixels.

mod art;

use std::collections::BTreeSet;

use art::{Art, BLACK, Shown, WORLDS};
use dash_checks::{Cart, Cell, Check, Game, Machine, Mode, windows::Freeze};
use framepump::{Buttons, Frames, Memory, Picture, PowerOnRam, Region, Registers, Ticks};

use crate::support::play::{just_hit, prepared, room_with, start_in};

const GALLERY: &str = include_str!("../fixtures/gallery.txt");
/// The longest that a full room's blocks may take to show a change.
const REDRAW: Ticks = Ticks(9);

holds![
    every_cell_is_drawn_as_what_it_is_in_every_world,
    the_worlds_look_different,
    blocks_follow_a_switch_an_undo_and_a_respawn,
    ledges_follow_their_crumbling_an_undo_and_a_respawn,
    props_follow_the_play_and_a_respawn,
    a_spring_bounces,
    a_wound_to_the_boss_flashes_in_another_colour_than_a_hit,
    changes_wait_for_room_in_the_queue,
    a_change_of_scene_fades_through_black,
    the_title_is_its_picture,
    the_lines_that_a_tv_hides_hold_nothing_vital,
    the_flash_follows_the_assists,
];

faults! {
    cells_have_one_palette:
        "view/scenery/picture.s" "lda (cell_palettes),y" => "lda #0",
        every_cell_is_drawn_as_what_it_is_in_every_world,
        "is not drawn as";

    walls_have_no_inner_corners:
        "view/scenery/looks.s" "  beq shaped\n  inc shape\nshaped:" => "  inc shape\nshaped:",
        every_cell_is_drawn_as_what_it_is_in_every_world,
        "is not drawn as a wall";

    blocks_change_only_one_way:
        "view/scenery/changes.s" "  cmp shown_solid_mask\n" => "  cmp #FIRST_SOLID\n",
        blocks_follow_a_switch_an_undo_and_a_respawn,
        "is not drawn as";

    ledges_never_come_back:
        "view/scenery/changes.s" "  beq compare\n" => "  beq next_crumble\n",
        ledges_follow_their_crumbling_an_undo_and_a_respawn,
        "is not drawn as a whole ledge";

    props_are_never_drawn_again:
        "view/words/screens.s" "  jsr props_draw\n" => "",
        props_follow_the_play_and_a_respawn,
        "is not drawn as shut-door";

    a_wound_flashes_as_a_hit_does:
        "view/scenery/palette.s" "  beq wound\n" => "",
        a_wound_to_the_boss_flashes_in_another_colour_than_a_hit,
        "the flashes";

    changes_overrun_the_queue:
        "view/scenery/changes.s" "#QUEUE_SIZE - 2 * HALF_CELL_BYTES + 1" => "#QUEUE_SIZE",
        changes_wait_for_room_in_the_queue,
        "the queue holds";

    the_backdrop_does_not_fade:
        "view/scenery/palette.s" "  sta shown_backdrop\n  jsr darken" => "  sta shown_backdrop",
        a_change_of_scene_fades_through_black,
        "never black";

    the_flash_ignores_the_steady_option:
        "view/scenery/palette.s" "  ora option_steady\n" => "",
        the_flash_follows_the_assists,
        "the flash";
}

fn every_cell_is_drawn_as_what_it_is_in_every_world(cart: &Cart) -> Check {
    (0..WORLDS.len()).try_for_each(|world| expect_room(&mut gallery(cart, world)?))
}

fn the_worlds_look_different(cart: &Cart) -> Check {
    let (mut backdrops, mut walls) = (BTreeSet::new(), BTreeSet::new());
    for world in 0..WORLDS.len() {
        let picture = gallery(cart, world)?.console().picture();
        backdrops.insert(colors_of(&picture, 32..208));
        // Where the floor's colour changes, so that the same tiles in other colours count as one.
        let changes = |x, y| picture.color_at(x, y) != picture.color_at(x + 1, y);
        walls.insert(Vec::from_iter(
            (0..256).map(|at| changes(64 + at % 16, 208 + at / 16)),
        ));
    }
    let game = cart.bare()?;
    game.equal(
        "the number of colour schemes",
        backdrops.len(),
        WORLDS.len(),
    )?;
    game.equal("the number of floors", walls.len(), WORLDS.len())
}

fn blocks_follow_a_switch_an_undo_and_a_respawn(cart: &Cart) -> Check {
    let mut game = gallery(cart, 2)?;
    let expect_solid = |game: &mut Game, mask: &str| {
        game.run(REDRAW, Buttons::NONE)?;
        game.expect(&[("solid_mask", game.constant(mask))])?;
        expect_room(game)
    };
    game.expect(&[("block_count", game.constant("MAX_BLOCKS"))])?;
    game.play("1:a 30")?;
    game.until_change("solid_mask", Buttons::RIGHT)?;
    expect_solid(&mut game, "SECOND_SOLID")?;
    game.play("1:select")?;
    expect_solid(&mut game, "FIRST_SOLID")?;

    game.until_change("solid_mask", Buttons::RIGHT)?;
    expect_solid(&mut game, "SECOND_SOLID")?;
    game.until_change("lives", Buttons::RIGHT)?;
    game.until_change("health", Buttons::NONE)?;
    expect_solid(&mut game, "FIRST_SOLID")
}

fn ledges_follow_their_crumbling_an_undo_and_a_respawn(cart: &Cart) -> Check {
    let mut game = gallery(cart, 3)?;
    let timers = |game: &Game| {
        let count = game.peek("crumble_count");
        (0..count)
            .map(|index| game.peek_at("crumble_timer", index))
            .max()
    };
    let is_whole = |game: &Game| timers(game) == Some(0);
    let is_gone = |game: &Game| timers(game) > Some(game.constant("CRUMBLE_TICKS"));
    game.play("1:a 30")?;
    for ends_in_undo in [true, false] {
        game.until("a ledge to crack", Buttons::RIGHT, |game| !is_whole(game))?;
        game.play("4")?;
        expect_room(&mut game)?;
        game.until("it to go", Buttons::NONE, is_gone)?;
        expect_room(&mut game)?;
        if ends_in_undo {
            game.play("1:select")?;
        } else {
            game.until_change("lives", Buttons::NONE)?;
            game.until_change("health", Buttons::NONE)?;
        }
        game.run(REDRAW, Buttons::NONE)?;
        game.check(is_whole(&game), "the sim has not mended the ledge")?;
        expect_room(&mut game)?;
    }
    Ok(())
}

fn props_follow_the_play_and_a_respawn(cart: &Cart) -> Check {
    let room = room_with(&["#........g.....#", "#.J.h.S.x..Fk..#", "##############.#"]);
    let mut game = start_in(cart, &room)?;
    game.poke("health", 3);
    for (script, label) in [
        ("2", "health"),
        ("18:left 8", "heart_taken"),
        ("22:right 12:b 8", "cracks_broken"),
        ("2:up+b 6", "gems_taken"),
        ("30 28:right 8", "key_taken"),
    ] {
        game.play(script)?;
        game.check(game.peek(label) != 0, format!("{label} is still 0"))?;
        expect_room(&mut game)?;
    }
    game.until_change("lives", Buttons::RIGHT)?;
    game.play("20")?;
    game.expect(&[("key_taken", 0), ("cracks_broken", 0)])?;
    expect_room(&mut game)
}

fn a_spring_bounces(cart: &Cart) -> Check {
    let mut game = start_in(cart, &room_with(&["#...J..S.......#", "################"]))?;
    let (art, mut seen) = (Art::shared("spring", BLACK), Vec::new());
    for _ in 0..56 {
        game.tick(Buttons::LEFT)?;
        let shown = Shown::next(game.console());
        let frames = Vec::from_iter(
            (0..3).filter(|frame| shown.has_cell(0xC4, |x, y| art.at(frame * 16 + x, y))),
        );
        // The player may hide the difference.
        seen.extend(frames.first().filter(|_| frames.len() == 1));
    }
    seen.dedup();
    game.check(
        seen.ends_with(&[0, 2, 0, 1, 0]),
        format!("the frames are {seen:?}"),
    )
}

fn a_wound_to_the_boss_flashes_in_another_colour_than_a_hit(cart: &Cart) -> Check {
    let mut game = prepared(cart, Machine::NTSC, &Freeze::PhaseChange)?;
    let mut colors = Vec::new();
    for _ in 0..60 {
        game.tick(Buttons::NONE)?;
        colors.push(game.console().picture().color_at(0, 0));
    }
    colors.dedup();
    game.equal(
        "the flashes",
        colors,
        vec![game.constant("COLOR_WOUND"), BLACK],
    )
}

/// With every block and ledge stale at once, from any length of the queue.
fn changes_wait_for_room_in_the_queue(cart: &Cart) -> Check {
    const MOST_CYCLES: u64 = 700;
    let game = gallery(cart, 0)?;
    let (size, timers) = (
        game.constant("QUEUE_SIZE"),
        game.symbols().address("crumble_timer")?,
    );
    for used in 0..=size - 2 * game.constant("HALF_CELL_BYTES") {
        let mut cpu = game.cpu()?;
        cpu.poke("solid_mask", game.constant("SECOND_SOLID"));
        (0..game.peek("crumble_count")).for_each(|index| cpu.poke(timers + u16::from(index), 1));
        let mut queued = 0;
        for _ in 0..40 {
            cpu.poke("queue_length", used);
            let cycles = cpu.call("room_cells_draw", Registers::default())?.cycles;
            let length = cpu.peek("queue_length");
            game.check(length <= size, format!("the queue holds {length} bytes"))?;
            game.check(cycles.0 <= MOST_CYCLES, format!("a frame took {cycles}"))?;
            queued += usize::from(length - used);
        }
        game.equal("the bytes queued in all", queued, 24 * 10 + 12 * 5)?;
    }
    Ok(())
}

/// From a room with a coloured backdrop to game over.
fn a_change_of_scene_fades_through_black(cart: &Cart) -> Check {
    let mut game = gallery(cart, 3)?;
    crate::support::play::fall_until(&mut game, 0, Buttons::RIGHT)?;
    game.until("game over", Buttons::NONE, |game| {
        game.peek("scene") == game.constant("SCENE_GAME_OVER")
    })?;
    let mut levels = Vec::new();
    for _ in 0..game.constant("SCENE_CHANGE_FRAMES") + 3 {
        let colors = colors_of(&game.console().picture(), 0..Picture::HEIGHT);
        game.check(!colors.contains(&0x0D), "colour $0D shows")?;
        let lit = colors.iter().filter(|&&color| color != BLACK);
        levels.push(lit.map(|color| color / 16 + 1).max().unwrap_or(0));
        game.console().step(Buttons::NONE);
    }
    let dark = levels.iter().filter(|&&level| level == 0).count();
    let rows = usize::from(game.constant("SCREEN_ROWS"));
    game.check(
        dark >= rows,
        "the screen is never black for long enough to be drawn",
    )?;
    levels.dedup();
    game.equal("the brightness", levels, vec![4, 3, 2, 1, 0, 1, 2, 3, 4])
}

fn the_title_is_its_picture(cart: &Cart) -> Check {
    let mut console = cart.boot(Region::Ntsc, PowerOnRam::Seeded(1))?;
    console.run(Frames(40), Buttons::NONE);
    let (shown, art) = (Shown::next(&console), Art::open("screens/title/picture"));
    let words = 8..13;
    for place in (0..0xF0).filter(|place| !words.contains(&(place / 16))) {
        let (left, top) = (usize::from(place % 16) * 16, usize::from(place / 16) * 16);
        if !shown.has_cell(place, |x, y| art.at(left + x, top + y)) {
            return Err(console.fail(format!("the title's cell ${place:02X} is not as painted")));
        }
    }
    Ok(())
}

/// The top is bare. The bottom only goes on with what the row above it shows, and a pit's
/// surface lies above it.
fn the_lines_that_a_tv_hides_hold_nothing_vital(cart: &Cart) -> Check {
    let mut game = gallery(cart, 1)?;
    let picture = game.console().picture();
    game.equal(
        "the colours at the top",
        colors_of(&picture, 0..16).len(),
        1,
    )?;
    let (wall, air) = (game.constant("LOOK_WALL"), game.constant("LOOK_AIR"));
    for place in 0xE0..0xF0 {
        let [above, hidden] = [place - 16, place].map(|place| game.peek_at("room_looks", place));
        game.equal(
            "a hidden cell",
            hidden,
            if above == wall { wall } else { air },
        )?;
    }
    let sky = game.peek("palette");
    let shows_glow = |x| (208..224).any(|y| picture.color_at(x, y) != sky);
    game.check(
        (160..224).all(shows_glow),
        "the pit does not show above line 224",
    )
}

fn the_flash_follows_the_assists(cart: &Cart) -> Check {
    for (steady, protection, frames) in [(0, 60, 4), (0, 180, 4), (1, 60, 0)] {
        let mut game = just_hit(cart, Machine::NTSC)?;
        game.run(Ticks(8), Buttons::LEFT)?;
        // As the next tick would leave them after a hit, less the tick that it takes off.
        game.poke("option_steady", steady);
        game.poke("protection_ticks", protection);
        game.poke("hurt_timer", protection + 1);
        let mut flashes = 0;
        for _ in 0..12 {
            game.tick(Buttons::NONE)?;
            flashes += u32::from(game.console().picture().color_at(0, 0) != BLACK);
        }
        game.equal("the flash, in frames,", flashes, frames)?;
    }
    Ok(())
}

/// A game in the gallery, in a world counted from 0.
fn gallery(cart: &Cart, world: usize) -> Check<Game> {
    let cart = cart.with_room(&format!("world: {}\n{GALLERY}", world + 1))?;
    let mut game = cart.start(Machine::NTSC, Mode::Normal)?;
    game.play("2")?;
    Ok(game)
}

fn colors_of(picture: &Picture, lines: std::ops::Range<usize>) -> BTreeSet<u8> {
    let mut seen = [false; 64];
    for y in lines {
        (0..Picture::WIDTH).for_each(|x| seen[usize::from(picture.color_at(x, y))] = true);
    }
    (0..64).filter(|&color| seen[usize::from(color)]).collect()
}

/// Compares every cell under the HUD with the art for what the sim has there.
fn expect_room(game: &mut Game) -> Check {
    let shown = Shown::next(game.console());
    let game = &*game;
    let world = WORLDS[usize::from(game.peek("room_world_now"))];
    let own = |name: &str| Art::open(&format!("worlds/{world}/{name}"));
    let (backdrop, wall, far_wall) = (own("backdrop"), own("wall"), own("far-wall"));
    let sky = own("palettes").at(0, 0);
    let is = |place: u8, look: &str| {
        game.peek_at("room_looks", place) == game.constant(&format!("LOOK_{look}"))
    };

    for place in 0x20..0xF0 {
        let is = |look| is(place, look);
        let copies = |art: &Art, column: usize, row: usize| {
            shown.has_cell(place, |x, y| art.at(column * 16 + x, row * 16 + y))
        };
        let shared = |name, column, row| copies(&Art::shared(name, sky), column, row);
        let joined = |art: &Art, looks: &[&str]| {
            let joins = |other| {
                let look = game.peek_at("room_looks", other);
                (looks.iter()).any(|name| look == game.constant(&format!("LOOK_{name}")))
            };
            let shapes = [(-1, -1), (1, -1), (-1, 1), (1, 1)].map(|way| shape(place, way, joins));
            shown.has_cell(place, |x, y| art.at(shapes[y / 8 * 2 + x / 8] * 16 + x, y))
        };
        let is_solid = game.cell(Cell(place)) & game.peek("solid_mask") != 0;
        let (column, row) = (usize::from(place % 16), usize::from(place / 16));

        let (what, is_right) = if is("FIRST_BLOCK") || is("SECOND_BLOCK") {
            let name = ["second-block", "first-block"][usize::from(is("FIRST_BLOCK"))];
            let ghost = usize::from(!is_solid);
            (["a solid block", "a ghost"][ghost], shared(name, ghost, 0))
        } else if let Some((name, frames)) = prop_frames(game, place) {
            (name, frames.into_iter().any(|frame| shared(name, frame, 0)))
        } else if is("TURRET_LEFT") || is("TURRET_RIGHT") {
            ("a turret", shared("turret", is("TURRET_RIGHT").into(), 0))
        } else if is_solid {
            ("a wall", joined(&wall, &["WALL"]))
        } else if is("CRUMBLING_LEDGE") {
            let index = game.cell(Cell(place)) - game.constant("CELL_CRUMBLING");
            let frame = |column| shared("crumbling", column, 0);
            match game.peek_at("crumble_timer", index) {
                0 => ("a whole ledge", frame(0)),
                timer if timer <= game.constant("CRUMBLE_TICKS") => {
                    ("cracked", frame(1) || frame(2))
                }
                _ => ("gone", frame(3)),
            }
        } else if is("SPIKES") || is("HANGING_SPIKES") {
            ("spikes", shared("spikes", is("HANGING_SPIKES").into(), 0))
        } else if is("DOOR_TOP") || is("DOOR") {
            let is_locked = game.peek("key_place") != 0 && game.peek("key_taken") == 0;
            let is_shut = is_locked || game.peek("boss_step") != 0;
            let name = ["door", "shut-door"][usize::from(is_shut)];
            (name, shared(name, is_locked.into(), is("DOOR").into()))
        } else if is("DASH_SIGN")
            && game.peek_at("room_looks", place + 16) == game.constant("LOOK_JUMP_SIGN")
        {
            let signs = Art::shared("signs", sky);
            let drawn = |x, y| signs.at(if x < 8 { x + 16 } else { x }, y);
            ("the upward dash's sign", shown.has_cell(place, drawn))
        } else if is("JUMP_SIGN") || is("DASH_SIGN") {
            ("a sign", shared("signs", is("DASH_SIGN").into(), 0))
        } else if is("LEDGE") {
            ("a ledge", copies(&own("ledge"), 0, 0))
        } else if row >= 13 {
            ("a pit", copies(&own("pit"), 0, row - 13))
        } else if is("ORNAMENT") {
            ("an ornament", copies(&own("ornament"), 0, 0))
        } else if is("FAR_WALL") {
            (
                "a far wall",
                joined(&far_wall, &["WALL", "FAR_WALL", "ORNAMENT"]),
            )
        } else {
            ("the backdrop", copies(&backdrop, column, row - 2))
        };
        game.check(
            is_right,
            format!("cell ${place:02X} of {world} is not drawn as {what}"),
        )?;
    }
    Ok(())
}

/// The sheet of the prop at a place, and the frames of it that may show.
fn prop_frames(game: &Game, place: u8) -> Option<(&'static str, Vec<usize>)> {
    let is = |look| game.peek_at("room_looks", place) == game.constant(&format!("LOOK_{look}"));
    let bit = |label, number: u8| vec![usize::from(game.peek(label) >> number & 1)];
    Some(if is("SWITCH") {
        let is_thrown = game.peek("solid_mask") == game.constant("SECOND_SOLID");
        ("switch", vec![is_thrown.into()])
    } else if is("SPRING") {
        (
            "spring",
            if game.peek("spring_frames") > 0 {
                vec![0, 1, 2]
            } else {
                vec![0]
            },
        )
    } else if is("FLAG") {
        (
            "flag",
            if game.peek("respawn_place") == place {
                vec![1, 2]
            } else {
                vec![0]
            },
        )
    } else if is("HEART") {
        ("heart", bit("heart_taken", 0))
    } else if is("CRACKED_BLOCK") {
        ("cracked", bit("cracks_broken", game.cell(Cell(place)) & 7))
    } else if is("GEM") {
        let gem =
            (0..game.peek("gem_count")).find(|&gem| game.peek_at("gem_place", gem) == place)?;
        ("gem", bit("gems_taken", gem))
    } else {
        return None;
    })
}

/// Which of a wall sheet's five cells has the neighbours that a place has at one corner.
fn shape(place: u8, (across, down): (i8, i8), joins: impl Fn(u8) -> bool) -> usize {
    let column = (place % 16).saturating_add_signed(across).min(15);
    let beside = place & 0xF0 | column;
    let [upright, diagonal] =
        [place, beside].map(|from| joins(from.wrapping_add_signed(down * 16)));
    match (joins(beside), upright, diagonal) {
        (false, false, _) => 0,
        (true, false, _) => 1,
        (false, true, _) => 2,
        (true, true, false) => 3,
        (true, true, true) => 4,
    }
}
