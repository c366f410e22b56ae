//! What a boss looks like. Its picture follows from the state alone, so these checks set the state.

use dash_checks::{Cart, Check};
use framepump::{Memory, Registers};

use super::canvas::{Drawing, Viewer};

holds![
    each_boss_has_a_look_for_each_mood,
    the_core_blinks_for_its_last_half_second,
    no_boss_strobes_with_the_steady_option,
    a_wound_takes_a_pip_and_the_last_ends_in_a_burst,
];

faults! {
    every_boss_has_the_first_ones_colors:
        "view/sprites/boss.s" "  lda boss_kind\n  asl\n" => "  lda #0\n  asl\n",
        each_boss_has_a_look_for_each_mood,
        "the moth";

    a_warning_flashes_in_spite_of_the_option:
        "view/sprites/boss.s" "  lda option_steady\n  bne tinted\n" => "",
        no_boss_strobes_with_the_steady_option,
        "palettes";
}

const BOSSES: [&str; 5] = ["warden", "moth", "piston", "storm", "eclipse"];

/// A boss that charges left lies open beside the start, which is level with its core.
const LAIR: &str = "\
################
#..............#
#............D.#
#............###
#..............#
#..............#
#..............#
#..............#
#..............#
#.S............#
####.....B...###
################
";

/// The boss of this number on the first tick of a step that has this mood.
fn in_mood(lair: &Viewer, kind: usize, mood: &str) -> Check<Viewer> {
    let mut viewer = lair.clone();
    viewer.game.poke("boss_kind", kind as u8);
    viewer.game.poke("boss_timer", 1);
    viewer.enter()?;
    for step in 1..=u8::MAX {
        viewer.game.poke("boss_step", step);
        let found = viewer.game.cpu()?.call("boss_mood", Registers::default())?;
        if found.registers.a == viewer.game.constant(mood) {
            return Ok(viewer);
        }
    }
    Err(viewer.game.fail(format!("no step has {mood}")))
}

fn corner(viewer: &Viewer) -> (u8, u8) {
    (viewer.game.peek("boss_x"), viewer.game.peek("boss_y"))
}

fn shows_the_core(viewer: &Viewer) -> bool {
    let (x, y) = corner(viewer);
    let (core, canvas) = (Drawing::frames("core", 16).remove(0), viewer.canvas());
    [core.mirrored(), core]
        .iter()
        .any(|core| canvas.shows_in_any_tint(core, (x + 8, y)))
}

fn each_boss_has_a_look_for_each_mood(cart: &Cart) -> Check {
    for (kind, name) in BOSSES.into_iter().enumerate() {
        // A bank has only the bosses of its rooms. The Piston's must have a block and a switch.
        let own_room = format!(
            "boss: {name}\n{}",
            LAIR.replace("#.S..........", "#.S.2.......*")
        );
        let lair = Viewer::new(&cart.variant(|build| build.rooms(&[LAIR, &own_room]))?)?;
        let frames = Drawing::frames(&format!("bosses/{name}"), 32);
        for (mood, clock, frame) in [
            ("MOOD_CALM", 0, 0),
            ("MOOD_CALM", 8, 1),
            ("MOOD_WARNING", 0, 2),
            ("MOOD_ATTACKING", 0, 3),
            ("MOOD_ATTACKING", 4, 4),
            ("MOOD_FADED", 0, 5),
            ("MOOD_OPEN", 0, 6),
            ("MOOD_REELING", 0, 7),
        ] {
            let mut viewer = in_mood(&lair, kind, mood)?;
            viewer.game.poke("room_clock", clock);
            viewer.draw()?;
            let mut own = viewer.sprites();
            own.retain(|sprite| sprite.attributes & 3 == viewer.game.constant("BOSS_PALETTE"));
            let is_shown = viewer
                .canvas_of(&own)
                .shows(&frames[frame], corner(&viewer));
            (viewer.game).check(
                is_shown,
                format!("the {name} lacks frame {frame} in {mood}"),
            )?;
            let what = format!("the core of the {name} showing in {mood}");
            (viewer.game).equal(&what, shows_the_core(&viewer), mood == "MOOD_OPEN")?;
        }
    }
    Ok(())
}

fn the_core_blinks_for_its_last_half_second(cart: &Cart) -> Check {
    let lair = Viewer::new(&cart.with_room(LAIR)?)?;
    for is_steady in [false, true] {
        let mut viewer = in_mood(&lair, 0, "MOOD_OPEN")?;
        viewer.game.poke("option_steady", is_steady.into());
        let (step, mut shown) = (viewer.game.peek("boss_step"), Vec::new());
        viewer.draw()?;
        while viewer.game.peek("boss_step") == step {
            shown.push(shows_the_core(&viewer));
            viewer.play("1")?;
        }
        let (early, late) = shown.split_at(shown.len() - 30);
        (viewer.game).check(!early.contains(&false), "the core blinks early")?;
        let blinks = late.windows(2).filter(|pair| pair == &[false, true]);
        (viewer.game).equal("the blinks", blinks.count(), if is_steady { 0 } else { 4 })?;
    }
    Ok(())
}

fn no_boss_strobes_with_the_steady_option(cart: &Cart) -> Check {
    let lair = Viewer::new(&cart.with_room(LAIR)?)?;
    for mood in ["MOOD_WARNING", "MOOD_REELING"] {
        for (is_steady, wanted) in [(false, 2), (true, 1)] {
            let mut viewer = in_mood(&lair, 0, mood)?;
            viewer.game.poke("option_steady", is_steady.into());
            let mut palettes = Vec::new();
            for _ in 0..16 {
                viewer.draw()?;
                let sprites = viewer.sprites();
                let is_a_leg = |sprite: &&framepump::Sprite| {
                    (sprite.x, sprite.y) == (corner(&viewer).0, corner(&viewer).1 + 15)
                };
                palettes.extend(sprites.iter().rfind(is_a_leg).map(|leg| leg.attributes & 3));
            }
            palettes.sort_unstable();
            palettes.dedup();
            (viewer.game).equal(&format!("the palettes of {mood}"), palettes.len(), wanted)?;
        }
    }
    Ok(())
}

fn a_wound_takes_a_pip_and_the_last_ends_in_a_burst(cart: &Cart) -> Check {
    let mut viewer = Viewer::new(&cart.with_room(LAIR)?)?;
    let pip = Drawing::frames("pip", 8);
    for wounds in 0..3 {
        let (game, open) = (&mut viewer.game, "MOOD_OPEN");
        game.put_in(dash_checks::Cell(game.peek("start_place")))?;
        game.until("an opening", framepump::Buttons::NONE, |game| {
            let mood = game.cpu().unwrap().call("boss_mood", Registers::default());
            mood.unwrap().registers.a == game.constant(open)
                && game.peek("boss_x") == game.peek("boss_left")
        })?;
        viewer.play("1")?;
        let ((x, y), canvas) = (corner(&viewer), viewer.canvas());
        let lit = [2, 12, 22].map(|across| canvas.shows(&pip[0], (x + across, y - 16)));
        (viewer.game).equal("the pips", lit, [0, 1, 2].map(|n| n + wounds < 3))?;
        viewer.play("2:right 12:b")?;
        viewer.game.expect(&[("boss_wounds", wounds + 1)])?;
    }
    while viewer.game.peek("boss_step") != 0 {
        viewer.play("1")?;
    }
    viewer.play("8")?;
    viewer
        .game
        .equal("the sprites of the burst", viewer.sprites().len() - 3, 16)?;
    viewer.play("60")?;
    viewer
        .game
        .equal("the sprites after it", viewer.sprites().len() - 3, 0)
}
