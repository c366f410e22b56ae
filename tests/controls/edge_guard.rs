//! Until a fresh press, the pad acts but cannot carry a new life off safe footing.

use dash_checks::{Cart, Check, Game, Machine, Mode, probe_rooms::HARM};
use framepump::{Buttons, Frames, Memory, Ticks};

use crate::{
    support::play::{count, room_with, start_in},
    support::screen::corridor,
};

holds![
    a_held_direction_runs_to_the_edge_and_skids_once,
    a_fresh_press_acts_at_once_and_the_pit_still_pierces,
    up_down_select_and_a_release_are_no_fresh_press,
    it_stops_before_all_that_is_not_safe_footing,
    it_lets_a_kept_jump_cross_a_step,
    a_kept_jump_does_not_rise_under_a_crusher,
    a_lift_does_not_carry_the_player_away,
    it_holds_through_a_door_and_a_restart,
    at_half_speed_a_tap_between_two_ticks_is_fresh,
    a_direction_pressed_in_the_pause_is_fresh,
];

faults! {
    the_guard_drops_held_directions:
        "sim/guard.s" "  jsr guard_move_x\n" => "",
        a_held_direction_runs_to_the_edge_and_skids_once,
        "the skids is 0";

    the_guard_never_ends:
        "sim/guard.s" "  bne guard_end\n" => "",
        a_fresh_press_acts_at_once_and_the_pit_still_pierces,
        "timed out";

    the_guard_does_not_see_crushers:
        "sim/safe_footing.s" "  ldy hazard_count\n" => "  ldy #0\n",
        it_stops_before_all_that_is_not_safe_footing,
        "a crusher";

    the_guard_does_not_check_a_rise:
        "sim/guard.s" "  bpl allowed\n" => "  jmp allowed\n",
        a_kept_jump_does_not_rise_under_a_crusher,
        "lives is 1";

    a_lift_ignores_the_guard:
        "sim/devices/lift.s" "    bcc blocked\n" => "",
        a_lift_does_not_carry_the_player_away,
        "carried";
}

/// Down in the pit to the left of the start, with Left still held.
fn fallen(cart: &Cart, rows: &[&str]) -> Check<Game> {
    let mut game = cart.with_room(&room_with(rows))?.bare()?;
    game.until_change("lives", Buttons::LEFT)?;
    Ok(game)
}

const FLOOR: [&str; 2] = ["#....S.........#", "#..#########...#"];

fn a_held_direction_runs_to_the_edge_and_skids_once(cart: &Cart) -> Check {
    let down = fallen(cart, &FLOOR)?;
    for (direction, edge) in [(Buttons::LEFT, 3 * 16), (Buttons::RIGHT, 12 * 16 - 10)] {
        let mut game = down.clone();
        let skids = count(&mut game, "EVENT_SKID", 600, direction)?;
        game.equal("the skids", skids, 1)?;
        game.expect(&[("player_x", edge), ("on_ground", 1), ("lives", 2)])?;
    }
    Ok(())
}

fn a_fresh_press_acts_at_once_and_the_pit_still_pierces(cart: &Cart) -> Check {
    let down = fallen(cart, &["#..S...........#", "#..#########...#"])?;
    for press in ["1:left 1:left+a", "1:left 1:left+b", "1 1:left"] {
        // The first of these presses is on the new life's first tick.
        for wait in [11, 12, 20] {
            let mut game = down.clone();
            game.run(Ticks(wait), Buttons::LEFT)?;
            game.play(press)?;
            game.until_change("lives", Buttons::LEFT)?;
            game.check(game.peek("hurt_timer") > 0, "the protection was over")?;
        }
    }
    Ok(())
}

fn up_down_select_and_a_release_are_no_fresh_press(cart: &Cart) -> Check {
    let mut game = fallen(cart, &FLOOR)?;
    game.play("20:left+right+a 20:left 20:left+up 20:left+down 60:left+select")?;
    game.expect(&[("player_x", 3 * 16), ("lives", 2)])
}

/// Each is in the tenth column, so the player must stop in the ninth.
fn it_stops_before_all_that_is_not_safe_footing(cart: &Cart) -> Check {
    let (air, wall) = ("#..............#", "#..#############");
    let start = "#....S.........#";
    for (name, rows) in [
        (
            "a crusher",
            ["#........#.....#", "#........C.....#", start, wall],
        ),
        ("spikes", [air, air, "#....S...^.....#", wall]),
        (
            "hanging spikes",
            [air, "#........#.....#", "#....S...v.....#", wall],
        ),
        ("a spring", [air, air, "#....S...J.....#", wall]),
        (
            "a switch",
            ["#.............1#", air, "#....S...*.....#", wall],
        ),
        ("a crumbling ledge", [air, air, start, "#..######%######"]),
        (
            "a block",
            ["#.............*#", air, start, "#..######1######"],
        ),
        ("a drop", [air, start, "#..######......#", wall]),
    ] {
        let down = fallen(cart, &rows)?;
        for held in [Buttons::RIGHT, Buttons::RIGHT | Buttons::B] {
            let mut game = down.clone();
            game.run(Ticks(200), held)?;
            let found = (game.position().x, game.peek("health"), game.peek("lives"));
            game.equal(
                &format!("the stop before {name}"),
                found,
                (9 * 16 - 10, 6, 2),
            )?;
        }
    }
    Ok(())
}

fn it_lets_a_kept_jump_cross_a_step(cart: &Cart) -> Check {
    let mut game = fallen(cart, &["#....S.#.......#", "#..######===...#"])?;
    game.run(Ticks(200), Buttons::RIGHT | Buttons::A)?;
    game.expect(&[("player_x", 12 * 16 - 10), ("on_ground", 1), ("lives", 2)])
}

fn a_kept_jump_does_not_rise_under_a_crusher(cart: &Cart) -> Check {
    let rows = [
        "#....#.........#",
        "#....C.........#",
        "#..............#",
        "#....=.........#",
    ];
    let mut game = fallen(cart, &[&rows[..], &FLOOR].concat())?;
    let jumps = count(&mut game, "EVENT_JUMP", 300, Buttons::A)?;
    game.equal("the jumps", jumps, 1)?;
    game.expect(&[("lives", 2)])
}

fn a_lift_does_not_carry_the_player_away(cart: &Cart) -> Check {
    let rows = ["#....L--------.#", "#....S.........#", "#..####........#"];
    let (down, mut rides) = (fallen(cart, &rows)?, 0);
    for phase in (0..=255).step_by(8) {
        let mut game = down.clone();
        game.poke("room_clock", phase);
        for _ in 0..300 {
            game.tick(Buttons::A)?;
            rides += u32::from(game.peek("lift_ridden"));
            let is_over_the_floor = game.position().x <= 7 * 16 - 10;
            game.check(is_over_the_floor, "the lift has carried the player off")?;
        }
    }
    down.check(rides > 0, "the player never landed on the lift")
}

fn it_holds_through_a_door_and_a_restart(cart: &Cart) -> Check {
    let cart = cart.variant(|build| build.rooms(&[&corridor(""), &room_with(&FLOOR)]))?;
    let mut game = cart.start(Machine::NTSC, Mode::Normal)?;
    game.console().run(Frames(200), Buttons::RIGHT);
    game.expect(&[("room", 1), ("player_x", 12 * 16 - 10), ("lives", 3)])?;
    game.play("1:start 1:down 1:a 100:left")?;
    game.expect(&[("player_x", 3 * 16), ("lives", 3)])
}

fn at_half_speed_a_tap_between_two_ticks_is_fresh(cart: &Cart) -> Check {
    let mut down = start_in(cart, HARM)?;
    down.until_change("lives", Buttons::LEFT)?;
    down.poke("option_slow", 1);
    for wait in [60, 61] {
        let mut game = down.clone();
        game.play(&format!("{wait}:left"))?;
        game.check(game.peek("guard_floor") != 0, "the guard is off")?;
        game.play("1:left+a 1:left")?;
        game.expect(&[("guard_floor", 0)])?;
    }
    Ok(())
}

fn a_direction_pressed_in_the_pause_is_fresh(cart: &Cart) -> Check {
    let mut guarded = start_in(cart, HARM)?;
    guarded.until_change("lives", Buttons::LEFT)?;
    guarded.play("20:left 1:left+start")?;
    for (pause, lives) in [("5:left", 2), ("2 3:left", 1)] {
        let mut game = guarded.clone();
        game.play(&format!("{pause} 1:left+start 40:left"))?;
        game.equal(
            &format!("the lives after a pause of {pause}"),
            game.peek("lives"),
            lives,
        )?;
    }
    Ok(())
}
