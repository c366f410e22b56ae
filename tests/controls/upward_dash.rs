//! The dash with Up held.

use dash_checks::{Cart, Check};
use framepump::Memory;

use crate::support::play::{FLAT, rise, room_with};

holds![
    it_adds_two_cells_to_a_jump_however_the_two_are_timed,
    up_may_come_three_ticks_late,
    it_is_steered_as_a_jump_is_and_stops_at_a_ceiling,
];

faults! {
    it_takes_the_place_of_the_rise:
        "sim/takeoff.s" "  bcs launch\n" => "  jmp launch\n",
        it_adds_two_cells_to_a_jump_however_the_two_are_timed,
        "rises";

    a_late_up_does_nothing:
        "sim/takeoff.s" "  jsr dash_turn_upward\n" => "",
        up_may_come_three_ticks_late,
        "going up with Up 1 late";
}

/// So it climbs four cells with a jump, and never five.
fn it_adds_two_cells_to_a_jump_however_the_two_are_timed(cart: &Cart) -> Check {
    let start = cart.with_room(FLAT)?.bare()?;
    start.equal("the rise from the floor", rise(&start, "40:up+b")?, 30)?;
    let jump_first = (1..24).map(|wait| format!("{wait}:a 50:a+up+b"));
    let dash_first = (1..6).map(|wait| format!("{wait}:up+b 50:a+up+b"));
    for script in jump_first.chain(dash_first).chain(["50:a+up+b".into()]) {
        let height = rise(&start, &script)?;
        start.check(
            (69..=76).contains(&height),
            format!("{script} rises {height}"),
        )?;
    }
    Ok(())
}

fn up_may_come_three_ticks_late(cart: &Cart) -> Check {
    let start = cart.with_room(FLAT)?.bare()?;
    for late in 1..8 {
        let height = rise(&start, &format!("{late}:b 30:up+b"))?;
        start.equal(
            &format!("going up with Up {late} late"),
            height >= 30,
            late <= 3,
        )?;
    }
    Ok(())
}

fn it_is_steered_as_a_jump_is_and_stops_at_a_ceiling(cart: &Cart) -> Check {
    let start = cart.with_room(FLAT)?.bare()?;
    let [dashed, jumped] = ["12:up+right+b", "12:right+a"].map(|script| {
        let mut game = start.clone();
        game.play(script).map(|()| game.position().x)
    });
    start.equal("the x", dashed?, jumped?)?;

    let room = room_with(&[
        "#######........#",
        "#..............#",
        "#..S...........#",
        "################",
    ]);
    let mut game = cart.with_room(&room)?.bare()?;
    game.equal("the rise under a ceiling", rise(&game, "40:up+b")?, 18)?;
    game.play("40:up+b")?;
    game.expect(&[
        ("on_ground", 1),
        ("dash_is_upward", 0),
        ("player_speed_x", 0),
    ])?;
    game.equal("the health", game.peek("health"), 6)
}
