//! How each hazard moves, and the first room's promises about them.

use dash_checks::{Cart, Cell, Check, Game, probe_rooms::HARM};
use framepump::{Buttons, Memory, Registers, Ticks};

use crate::{support::play::under_the_crusher, world::devices::SPRINGS};

const FLIERS: &str = include_str!("../fixtures/fliers.txt");

holds![
    a_patrol_walks_its_whole_floor_smoothly_once_a_turn_of_the_clock,
    a_crusher_hurts_only_from_its_slam_until_it_rises,
    the_first_room_opens_safely_and_its_patrol_crosses_the_start_every_five_seconds,
    a_bat_flies_its_whole_track_smoothly,
    a_spinner_keeps_to_its_circle_and_its_direction,
    a_leaper_is_seen_to_bubble_for_30_ticks_and_then_jumps_to_its_mark,
    each_flier_hurts_where_it_is_and_not_a_cell_away,
    hanging_spikes_hurt_a_head_that_a_dash_does_not_save,
];

faults! {
    a_leaper_gives_short_warning:
        "sim/hazards/leaper.s" "LEAPS_AT - WARNING_TICKS" => "LEAPS_AT - 20",
        a_leaper_is_seen_to_bubble_for_30_ticks_and_then_jumps_to_its_mark,
        "the warning is 20";

    a_flier_hurts_at_any_height:
        "sim/hazards/hazards.s"
            "  unless_overlapping player_y, PLAYER_HEIGHT, FLIER_INSET, FLIER_SIZE, done\n" => "",
        each_flier_hurts_where_it_is_and_not_a_cell_away,
        "being hit by hazard 0";
}

/// The corner of a hazard's picture.
fn locate(game: &Game, hazard: u8) -> Check<(i32, i32)> {
    let (mut cpu, mut registers) = (game.cpu()?, Registers::default());
    registers.y = hazard;
    cpu.call("hazard_locate", registers)?;
    Ok((cpu.peek("located_x").into(), cpu.peek("located_y").into()))
}

/// Where a hazard of the fliers' room is on each tick of a turn of the clock, and on the next.
fn flight(cart: &Cart, hazard: u8) -> Check<Vec<(i32, i32)>> {
    let (mut game, mut path) = (cart.with_room(FLIERS)?.bare()?, Vec::new());
    for _ in 0..=256 {
        path.push(locate(&game, hazard)?);
        game.tick(Buttons::NONE)?;
    }
    assert_eq!(path[0], path[256]);
    Ok(path)
}

fn a_bat_flies_its_whole_track_smoothly(cart: &Cart) -> Check {
    for (bat, ends) in [(0, [(32, 48), (96, 48)]), (3, [(32, 128), (32, 160)])] {
        let path = flight(cart, bat)?;
        assert_eq!([path[0], path[128]], ends);
        let steps = path
            .windows(2)
            .map(|pair| (pair[1].0 - pair[0].0) + (pair[1].1 - pair[0].1));
        let steps = Vec::from_iter(steps);
        assert!(
            steps[..128].iter().all(|step| (0..=2).contains(step)),
            "{steps:?}"
        );
        assert!(
            steps[128..].iter().all(|step| (-2..=0).contains(step)),
            "{steps:?}"
        );
    }
    Ok(())
}

fn a_spinner_keeps_to_its_circle_and_its_direction(cart: &Cart) -> Check {
    for (spinner, hub, way) in [(1, (64, 96), -1.0), (2, (160, 96), 1.0)] {
        for (tick, (x, y)) in (0..).zip(flight(cart, spinner)?) {
            let (sine, cosine) = (way * f64::from(tick) * std::f64::consts::TAU / 128.0).sin_cos();
            let off =
                (f64::from(x - hub.0) - 32.0 * sine).hypot(f64::from(y - hub.1) + 32.0 * cosine);
            assert!(off < 2.5, "{off} pixels off on tick {tick}");
        }
    }
    Ok(())
}

fn a_leaper_is_seen_to_bubble_for_30_ticks_and_then_jumps_to_its_mark(cart: &Cart) -> Check {
    let mut game = cart.with_room(&FLIERS.replace("!.i", "!.."))?.bare()?;
    let mut warned = 0;
    while !game.draws("SPRITE_FLAME", 0)? && game.now() < Ticks(128) {
        let bubbles = [0, 1, 2, 3].map(|piece| game.draws("SPRITE_BUBBLES", piece).unwrap());
        warned = if bubbles.contains(&true) {
            warned + 1
        } else {
            0
        };
        game.tick(Buttons::NONE)?;
    }
    game.equal("the warning", warned, 30)?;

    let [on, off] = [flight(cart, 4)?, flight(cart, 5)?];
    assert_eq!(on.iter().map(|at| at.1).min(), Some(144));
    assert!((0..128).all(|tick| on[tick].1 == off[tick + 64].1));
    Ok(())
}

fn each_flier_hurts_where_it_is_and_not_a_cell_away(cart: &Cart) -> Check {
    let mut clock = cart.with_room(FLIERS)?.bare()?;
    // The first leaper is at the top of its jump.
    clock.run(Ticks(96), Buttons::NONE)?;
    for hazard in 0..5 {
        let (x, y) = locate(&clock, hazard)?;
        for (across, down, is_hit) in [(0, 0, true), (-16, 0, false), (0, 16, false)] {
            let mut game = clock.clone();
            game.poke("player_x", (x + 3 + across) as u8);
            game.poke("player_y", (y + 1 + down) as u8);
            game.tick(Buttons::NONE)?;
            let what = format!("being hit by hazard {hazard} from {across}, {down}");
            game.equal(&what, game.peek("health") == 5, is_hit)?;
        }
    }
    Ok(())
}

fn hanging_spikes_hurt_a_head_that_a_dash_does_not_save(cart: &Cart) -> Check {
    let mut game = cart.with_room(SPRINGS)?.bare()?;
    game.until("the spring", Buttons::LEFT, |game| {
        game.reported("EVENT_SPRING")
    })?;
    for (script, health) in [("30", 5), ("6 24:right+b", 6)] {
        let mut game = game.clone();
        game.play(script)?;
        game.expect(&[("health", health)])?;
    }
    Ok(())
}

fn a_patrol_walks_its_whole_floor_smoothly_once_a_turn_of_the_clock(cart: &Cart) -> Check {
    let mut game = cart.with_room(HARM)?.bare()?;
    let mut path = Vec::new();
    for _ in 0..=256 {
        path.push(game.ask_hazard("HAZARD_PATROL", "patrol_x")?);
        game.tick(Buttons::NONE)?;
    }
    // Its mark is in column 3, heading right, and its floor is columns 1 to 6.
    assert!(path[0].abs_diff(48) <= 1 && path[8] > path[0], "{path:?}");
    assert_eq!(
        (path.iter().min(), path.iter().max()),
        (Some(&16), Some(&95))
    );
    assert!(
        path.windows(2).all(|pair| pair[0].abs_diff(pair[1]) <= 1),
        "{path:?}"
    );
    assert_eq!(path[256], path[0]);
    Ok(())
}

fn a_crusher_hurts_only_from_its_slam_until_it_rises(cart: &Cart) -> Check {
    let mut clock = under_the_crusher(cart)?;
    let mut deadly = Vec::new();
    for _ in 0..128 {
        let mut game = clock.clone();
        game.put_in(Cell(0x5B))?;
        game.tick(Buttons::NONE)?;
        if game.peek("health") == 0 {
            deadly.push(game.ask_hazard("HAZARD_CRUSHER", "crusher_time")?);
        }
        clock.put_in(Cell(clock.peek("start_place")))?;
        clock.tick(Buttons::NONE)?;
    }
    // It starts to fall on tick 100 of its cycle, and takes three to reach the player's head.
    assert_eq!(deadly, Vec::from_iter(102..128));
    Ok(())
}

fn the_first_room_opens_safely_and_its_patrol_crosses_the_start_every_five_seconds(
    cart: &Cart,
) -> Check {
    let mut game = cart.bare()?;
    let mut waits = Vec::new();
    for _ in 0..6 {
        game.put_in(Cell(game.peek("start_place")))?;
        game.poke("health", 6);
        waits.push(game.until_change("health", Buttons::NONE)?);
        game.run(Ticks(20), Buttons::NONE)?;
    }
    assert!(waits[0] > Ticks(90), "{waits:?}");
    assert!(waits.iter().all(|&wait| wait < Ticks(280)), "{waits:?}");
    Ok(())
}
