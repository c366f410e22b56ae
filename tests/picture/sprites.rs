//! The sprites show each thing where the sim has it, as its sheet has it.

mod bosses;
mod canvas;
mod crowds;

use dash_checks::{Cart, Cell, Check, Game, Machine, Mode};
use framepump::{Buttons, Memory, Registers};

use crate::support::play::FLAT;
use canvas::{Canvas, Drawing, Viewer};

holds![
    each_thing_is_drawn_where_the_sim_has_it,
    the_hero_shows_what_it_is_doing,
    the_scarf_shows_which_dash_is_ready,
    a_leaper_bubbles_before_it_jumps,
    a_dash_is_blue_exactly_when_it_protects,
    each_action_raises_dust,
];

faults! {
    a_crusher_shows_its_warning_late:
        "view/sprites/hazards.s" "  bcc calm\n  bne awake\n" => "  bcc calm\n  beq calm\n  bne awake\n",
        crate::grace::window_sizes::shots_and_crushers_warn_for_30_ticks,
        "warning of a crusher";

    the_view_writes_the_games_state:
        "view/sprites/hero.s" "    lda #SQUASH_FRAMES + 1\n"
            => "    inc player_x_sub\n    lda #SQUASH_FRAMES + 1\n",
        crate::cartridge::verify_checks::play_is_the_same_on_any_ram_in_any_region_and_without_the_view,
        "plays differently: player_x_sub";

    things_are_not_drawn:
        "view/sprites/things.s" "  jsr things_draw\n" => "",
        each_thing_is_drawn_where_the_sim_has_it,
        "no coin is drawn";

    pieces_lose_their_flips:
        "view/sprites/oam.s" "eor piece_attributes+1,y" => "eor piece_attributes,y",
        each_thing_is_drawn_where_the_sim_has_it,
        "is drawn at";

    the_scarf_ignores_a_dash_in_the_air:
        "view/sprites/hero.s" "  ora dash_spent\n" => "",
        the_scarf_shows_which_dash_is_ready,
        "the scarf";
}

/// Most things, with no more than eight sprites on a line.
const SHOWROOM: &str = "\
################
#.o.k.e...G..C.#
#..............#
#.w--........=.#
#......).......#
#..............#
#..............#
#.L--..........#
#.F...J........#
#.#...#........#
#.>.#...S....D.#
################
";

const GYM: &str = "\
################
#..............#
#..............#
#..............#
#..............#
#..............#
#..............#
#..............#
#..............#
#............!.#
#D.J...S..*....#
#############.##
";

const SCARF_BLUE: u8 = 0x21;

/// The corner of a hazard's or a lift's picture, and its pose.
fn locate(game: &Game, routine: &str, number: u8) -> Check<((u8, u8), u8)> {
    let mut cpu = game.cpu()?;
    let registers = Registers {
        y: number,
        ..Registers::default()
    };
    let pose = cpu.call(routine, registers)?.registers.a;
    Ok(((cpu.peek("located_x"), cpu.peek("located_y")), pose))
}

fn hazard_corner(game: &Game, kind: &str) -> Check<(u8, u8)> {
    let is_it = |&number: &u8| game.peek_at("hazard_kind", number) == game.constant(kind);
    let number = (0..game.peek("hazard_count")).find(is_it).unwrap();
    Ok(locate(game, "hazard_locate", number)?.0)
}

fn cell_corner(game: &Game, label: &str, inset: u8) -> (u8, u8) {
    let place = game.peek(label);
    (place % 16 * 16 + inset, place & 0xF0)
}

fn each_thing_is_drawn_where_the_sim_has_it(cart: &Cart) -> Check {
    let mut game = cart
        .with_room(SHOWROOM)?
        .start(Machine::NTSC, Mode::Normal)?;
    game.play("10")?;
    for (label, value) in [("shot_x", 180), ("shot_y", 100), ("shot_speed", 2)] {
        game.poke(label, value);
    }
    game.play("1")?;
    let things = [
        ("coin", 8, cell_corner(&game, "coin_place", 4)),
        ("key", 8, cell_corner(&game, "key_place", 4)),
        ("wisp", 16, hazard_corner(&game, "HAZARD_WISP")?),
        ("shade", 16, hazard_corner(&game, "HAZARD_SHADE")?),
        ("lift", 32, locate(&game, "lift_locate", 0)?.0),
        ("shot", 8, (game.peek("shot_x"), game.peek("shot_y"))),
        ("patrol", 16, hazard_corner(&game, "HAZARD_PATROL")?),
        ("crusher", 16, hazard_corner(&game, "HAZARD_CRUSHER")?),
        ("bat", 16, hazard_corner(&game, "HAZARD_BAT")?),
        ("fireball", 16, hazard_corner(&game, "HAZARD_SPINNER")?),
        ("spinner", 8, (0x74, 0x64)),
    ];
    // The picture lags a frame.
    game.play("1")?;
    let canvas = Canvas::of(&game.console().picture());
    for (sheet, width, corner) in things {
        let is_shown = Drawing::frames(sheet, width)
            .iter()
            .any(|frame| canvas.shows(frame, corner));
        game.check(is_shown, format!("no {sheet} is drawn at {corner:?}"))?;
    }
    Ok(())
}

fn the_hero_shows_what_it_is_doing(cart: &Cart) -> Check {
    let start = Viewer::new(&cart.with_room(FLAT)?)?;
    let frames = Drawing::frames("hero", 16);
    for (script, wanted, faces_left) in [
        ("4", "HERO_IDLE", false),
        ("16:right", "HERO_RUN", false),
        ("20:left", "HERO_RUN_2", true),
        ("8:a", "HERO_JUMP", false),
        ("32:a", "HERO_FALL", false),
        ("2:left 4:b", "HERO_DASH", true),
    ] {
        let mut viewer = start.clone();
        viewer.play(script)?;
        let mut frame = frames[usize::from(viewer.game.constant(wanted))].clone();
        if faces_left {
            frame = frame.mirrored();
        }
        let at = viewer.game.position();
        let body = viewer.canvas_of(&viewer.sprites()[1..3]);
        let is_shown = body.shows_in_any_tint(&frame, (at.x - 3, at.y - 2));
        (viewer.game).check(is_shown, format!("{wanted} is not drawn after {script}"))?;
    }
    Ok(())
}

/// Ready is found by trying: a dash begins if B is pressed on the next tick. The scarf may be a tick
/// late, since that tick ages the timers first.
fn the_scarf_shows_which_dash_is_ready(cart: &Cart) -> Check {
    let start = Viewer::new(&cart.with_room(FLAT)?)?;
    // From the top, the fall outlasts both waits.
    for (place, wanted) in [
        (0xC2, &["none", "plain", "safe"][..]),
        (0x32, &["none", "safe"]),
    ] {
        let (mut viewer, mut seen) = (start.clone(), Vec::new());
        viewer.game.put_in(Cell(place))?;
        viewer.play("1 1:b 12")?;
        for _ in 0..80 {
            let mut trial = viewer.game.clone();
            trial.tick(Buttons::B)?;
            let scarf = viewer.sprites()[0];
            let ready = match (trial.reported("EVENT_DASH"), trial.peek("dash_timer")) {
                (false, _) => "none",
                (true, 0) => "plain",
                (true, _) => "safe",
            };
            let shown = match scarf.attributes & 3 == viewer.game.constant("PALETTE_BLUE") {
                _ if scarf.tile == viewer.game.constant("SPRITE_CLEAR") => "none",
                false => "plain",
                true => "safe",
            };
            if seen.last().is_none_or(|&last| last == ready) {
                viewer.game.equal("the scarf", shown, ready)?;
            }
            seen.push(ready);
            viewer.play("1")?;
        }
        seen.dedup();
        viewer.game.equal("what is ready", &seen[..], wanted)?;
    }
    Ok(())
}

fn a_dash_is_blue_exactly_when_it_protects(cart: &Cart) -> Check {
    let mut viewer = Viewer::new(&cart.with_room(FLAT)?)?;
    for (script, is_blue) in [
        ("4:left+b", true),
        ("12 4:right+b", false),
        ("20 4:left+b", true),
        ("12", false),
    ] {
        viewer.play(script)?;
        let body = viewer.canvas_of(&viewer.sprites()[1..3]);
        (viewer.game).equal(
            &format!("the blue after {script}"),
            body.has(SCARF_BLUE),
            is_blue,
        )?;
    }
    Ok(())
}

fn a_leaper_bubbles_before_it_jumps(cart: &Cart) -> Check {
    let mut viewer = Viewer::new(&cart.with_room(GYM)?)?;
    let (bubbles, flame) = (Drawing::frames("bubbles", 16), Drawing::frames("flame", 16));
    let flames = [flame[0].mirrored(), flame[0].clone()];
    let mut bubbled = 0;
    for _ in 0..128 {
        viewer.play("1")?;
        let (corner, pose) = locate(&viewer.game, "hazard_locate", 0)?;
        let canvas = viewer.canvas();
        let shows = |frames: &[Drawing], rise: u8| {
            (frames.iter()).any(|frame| canvas.shows(frame, (corner.0, corner.1 - rise)))
        };
        if pose == viewer.game.constant("POSE_STRIKING") {
            viewer.game.check(shows(&flames, 0), "no flame is drawn")?;
            return viewer.game.equal("the ticks of bubbles", bubbled, 30);
        }
        bubbled += u32::from(shows(&bubbles, 8));
    }
    Err(viewer.game.fail("the leaper never jumped"))
}

fn each_action_raises_dust(cart: &Cart) -> Check {
    let start = Viewer::new(&cart.with_room(FLAT)?)?;
    for (script, wanted) in [
        ("10:right", false),
        ("2:a", true),
        ("30:a", false),
        ("42:a", true),
        ("6:b", true),
        ("10:right 2:left", true),
    ] {
        let mut viewer = start.clone();
        viewer.play(script)?;
        // The room has nothing else but the hero.
        let is_dusty = viewer.sprites().len() > 3;
        (viewer.game).equal(&format!("dust after {script}"), is_dusty, wanted)?;
    }
    Ok(())
}
