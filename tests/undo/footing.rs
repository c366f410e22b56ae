//! An undo puts the player where it is safe to be, and takes back nothing that was won.

use dash_checks::{
    Cart, Cell, Check, Game, Machine, RandomPlay,
    probe_rooms::{ARENA, HARM},
    windows::Freeze,
};
use framepump::{Buttons, Failure, Memory, Region};

use crate::{
    support::play::{FLAT, prepared, room_with, start_in},
    support::screen::{Pad, boot_unseen},
};

holds![
    a_dash_over_a_pit_is_undone_with_its_jump,
    a_dash_over_a_floor_is_undone_alone,
    a_chord_is_undone_as_one,
    a_late_jump_over_a_pit_returns_to_the_edge,
    select_in_a_fall_with_no_takeoff_returns_to_the_edge,
    a_direction_held_through_the_wait_stops_at_the_edge,
    no_undo_in_random_play_ends_in_a_pit,
    an_undo_forgets_the_footing_that_it_undoes,
    select_takes_no_wound_from_a_boss,
    select_does_not_bring_back_a_boss_that_has_gone,
];

faults! {
    undo_returns_to_mid_air_over_a_pit:
        "flow/undo.s" "  bcc to_takeoff\n" => "  jmp to_takeoff\n",
        no_undo_in_random_play_ends_in_a_pit,
        "in mid-air over a pit";

    undo_leaves_the_edge_guard_off:
        "sim/entries.s" "  jsr guard_begin_here\n" => "",
        a_direction_held_through_the_wait_stops_at_the_edge,
        "undo_hold is 1";

    play_goes_on_by_itself_from_unsafe_footing:
        "flow/undo.s" "  bne guarded\n" => "  jmp guarded\n",
        no_undo_in_random_play_ends_in_a_pit,
        "carries the player into a pit";

    undo_keeps_the_footing_that_it_undid:
        "flow/undo.s" "  jsr footing_rewind\n" => "",
        an_undo_forgets_the_footing_that_it_undoes,
        "player_x";

    undo_heals_a_boss:
        "flow/undo.s" " | 1 << (EVENT_WOUND & 7)" => "",
        select_takes_no_wound_from_a_boss,
        "boss_wounds is 0";

    undo_brings_back_a_boss:
        "flow/undo.s" " | 1 << (EVENT_VICTORY & 7)" => "",
        select_does_not_bring_back_a_boss_that_has_gone,
        "boss_step";
}

const CLIFF: [&str; 2] = ["#.S............#", "#####..........#"];

/// Plays `before`, and then `after` and Select, which must return to between the two.
fn expect_undo_to(cart: &Cart, room: &str, before: &str, after: &str) -> Check {
    let mut game = start_in(cart, room)?;
    game.play(before)?;
    let moment = |game: &Game| (game.position(), game.peek("room_clock"));
    let wanted = moment(&game);
    game.play(&format!("{after} 1:select"))?;
    game.equal(&format!("the undo of {after}"), moment(&game), wanted)
}

fn a_dash_over_a_pit_is_undone_with_its_jump(cart: &Cart) -> Check {
    expect_undo_to(cart, &room_with(&CLIFF), "26:right", "20:right+a 6:right+b")
}

fn a_dash_over_a_floor_is_undone_alone(cart: &Cart) -> Check {
    expect_undo_to(cart, FLAT, "20:a", "6:b")
}

fn a_chord_is_undone_as_one(cart: &Cart) -> Check {
    expect_undo_to(cart, FLAT, "4", "3:a 10:a+b")?;
    expect_undo_to(cart, FLAT, "4", "3:b 10:a+b")
}

fn expect_the_edge(game: &mut Game) -> Check {
    game.expect(&[
        ("player_x", 4 * 16 + 3),
        ("on_ground", 1),
        ("undos_left", 2),
    ])?;
    game.play("90:right")?;
    game.expect(&[("on_ground", 1), ("lives", 3)])
}

fn a_late_jump_over_a_pit_returns_to_the_edge(cart: &Cart) -> Check {
    let mut game = start_in(cart, &room_with(&CLIFF))?;
    game.until_change("on_ground", Buttons::RIGHT)?;
    game.play("3:right 10:right+a 1:right+select")?;
    expect_the_edge(&mut game)
}

fn select_in_a_fall_with_no_takeoff_returns_to_the_edge(cart: &Cart) -> Check {
    let mut game = start_in(cart, &room_with(&CLIFF))?;
    game.until_change("on_ground", Buttons::RIGHT)?;
    game.play("8:right 1:right+select")?;
    expect_the_edge(&mut game)
}

fn a_direction_held_through_the_wait_stops_at_the_edge(cart: &Cart) -> Check {
    let start = start_in(cart, HARM)?;
    // The last takeoff is with one foot over the pit.
    for run in [2, 9] {
        let mut game = start.clone();
        game.play(&format!("{run}:left 6:left+a 1:left+select 70:left"))?;
        game.expect(&[
            ("lives", 3),
            ("on_ground", 1),
            ("undos_left", 2),
            ("undo_hold", 0),
        ])?;
    }
    Ok(())
}

/// After each undo, a twin keeps the pad as it is.
fn no_undo_in_random_play_ends_in_a_pit(cart: &Cart) -> Check {
    let mut in_the_air = 0;
    for room in cart.rooms() {
        let mut console = boot_unseen(&cart.starting_in(room)?, Region::Ntsc)?;
        console.begin()?;
        let pit = console.symbols().value("PIT_Y")? as u8;
        let fail = |complaint| Err(Failure::new(format!("in {room}, {complaint}")));
        for buttons in RandomPlay::new(room.0.into()).take(4000) {
            console.poke("lives", 3);
            console.poke("undos_left", 3);
            console.frame_with(buttons)?;
            if console.peek("undos_left") == 3 {
                continue;
            }
            if console.peek("on_ground") == 0 {
                in_the_air += 1;
                if !has_a_floor_below(&console)? {
                    return fail("an undo left the player in mid-air over a pit");
                }
            }
            let mut twin = console.clone();
            for _ in 0..90 {
                twin.frame_with(buttons)?;
                if twin.peek("player_y") >= pit {
                    return fail("the pad held through an undo carries the player into a pit");
                }
            }
        }
    }
    assert!(in_the_air > 10, "{in_the_air} undos ended in the air");
    Ok(())
}

fn has_a_floor_below(game: &impl Memory) -> Check<bool> {
    let symbols = game.symbols();
    let floors = [symbols.value("CELL_SOLID")?, symbols.value("CELL_LEDGE")?];
    let (cells, x) = (symbols.address("room_cells")?, game.peek("player_x") + 5);
    let is_floor = |y| floors.contains(&game.peek(cells + Cell::at(x, y).0.into()).into());
    Ok((game.peek("player_y")..0xE0).any(is_floor))
}

fn an_undo_forgets_the_footing_that_it_undoes(cart: &Cart) -> Check {
    let mut game = start_in(cart, &room_with(&["#.S............#", "###%%..#########"]))?;
    game.play("24:right 40:right+a 4")?;
    game.check(game.position().x > 7 * 16 - 10, "the jump fell short")?;
    game.play("1:select 1")?;
    game.until_change("lives", Buttons::RIGHT)?;
    game.play("1:select")?;
    game.expect(&[("lives", 3), ("player_x", 2 * 16 + 3)])
}

fn select_takes_no_wound_from_a_boss(cart: &Cart) -> Check {
    let mut game = prepared(cart, Machine::NTSC, &Freeze::PhaseChange)?;
    game.play("1:select 40 1:select")?;
    game.expect(&[("boss_wounds", 1), ("undos_left", 3)])
}

fn select_does_not_bring_back_a_boss_that_has_gone(cart: &Cart) -> Check {
    let mut game = start_in(cart, ARENA)?;
    let reel = game.peek_at("boss_first_steps", 3) - 1;
    game.poke("boss_wounds", 3);
    game.poke("boss_step", reel);
    game.play("4:a")?;
    game.until("the victory", Buttons::NONE, |game| {
        game.peek("boss_step") == 0
    })?;
    game.play("1:select")?;
    game.expect(&[("boss_step", 0), ("undos_left", 3)])
}
