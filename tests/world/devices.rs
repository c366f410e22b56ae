//! The idea of each world: ledges, springs, switches and lifts.

use dash_checks::{Cart, Check, Game, Position};
use framepump::{Buttons, Memory, Ticks};

use crate::support::play::count;

const LEDGES: &str = include_str!("../fixtures/ledges.txt");
pub(crate) const SPRINGS: &str = include_str!("../fixtures/springs.txt");
const SWITCHES: &str = include_str!("../fixtures/switches.txt");
const LIFTS: &str = include_str!("../fixtures/lifts.txt");

holds![
    a_ledge_lets_a_jump_through_and_bears_the_landing,
    a_crumbling_ledge_bears_for_30_ticks_and_is_back_120_later,
    a_jump_just_after_a_ledge_falls_away_still_counts,
    a_spring_throws_to_one_height_whatever_is_pressed,
    a_spring_gives_the_dash_back_and_a_dash_rolls_over_it,
    a_springs_flight_is_as_long_as_the_manual_says,
    one_pass_through_a_switch_swaps_the_gates_once,
    a_solid_block_stops_shots,
    a_respawn_mends_the_ledges_and_throws_the_switch_back,
    a_lift_carries_its_rider_both_ways_without_a_stumble,
    a_wall_sweeps_a_rider_off_and_does_not_crush,
];

faults! {
    a_ledge_catches_a_player_from_below:
        "sim/footing.s" "  cmp sunk\n  bcc falling\n" => "",
        a_ledge_lets_a_jump_through_and_bears_the_landing,
        "the floor after a short jump";

    a_ledge_crumbles_early:
        "sim/devices/ledge.s" ": lda #CRUMBLE_TICKS" => ": lda #CRUMBLE_TICKS - 1",
        a_crumbling_ledge_bears_for_30_ticks_and_is_back_120_later,
        "is Ticks(29)";

    a_late_jump_cuts_a_spring_short:
        "sim/player.s" "  sta coyote_timer                ; or a jump would cut" => "  ; or a jump would cut",
        a_spring_throws_to_one_height_whatever_is_pressed,
        "the height";

    a_switch_is_thrown_on_every_tick_of_a_touch:
        "sim/devices/switch.s" "  bne touching\n" => "",
        one_pass_through_a_switch_swaps_the_gates_once,
        "the throws";

    a_respawn_leaves_the_ledges_broken:
        "sim/tick.s" "  jsr ledges_mend\n" => "",
        a_respawn_mends_the_ledges_and_throws_the_switch_back,
        "a ledge is still broken";

    a_lift_pushes_its_rider_into_a_wall:
        "sim/devices/lift.s" "    lda was_x\n    sta player_x\n" => "",
        a_wall_sweeps_a_rider_off_and_does_not_crush,
        "the furthest";
}

fn start(cart: &Cart, room: &str) -> Check<Game> {
    cart.with_room(room)?.bare()
}

/// Where the player is after each tick of the script.
fn path(game: &mut Game, script: &str) -> Check<Vec<Position>> {
    let mut path = Vec::new();
    for buttons in script.parse::<framepump::Script>()?.inputs() {
        game.tick(buttons)?;
        path.push(game.position());
    }
    Ok(path)
}

fn onto_the_crumbling_ledge(cart: &Cart) -> Check<Game> {
    let mut game = start(cart, LEDGES)?;
    game.until("a crumble", Buttons::RIGHT, |game| {
        game.reported("EVENT_CRUMBLE")
    })?;
    Ok(game)
}

fn a_ledge_lets_a_jump_through_and_bears_the_landing(cart: &Cart) -> Check {
    let game = start(cart, LEDGES)?;
    let floor = game.position().y;
    for (what, script, rise) in [("a short", "4:a 60", 0), ("a full", "30:a 60", 32)] {
        let mut game = game.clone();
        game.play(script)?;
        let what = format!("the floor after {what} jump");
        game.equal(&what, floor - game.position().y, rise)?;
        game.expect(&[("on_ground", 1)])?;
    }
    Ok(())
}

fn a_crumbling_ledge_bears_for_30_ticks_and_is_back_120_later(cart: &Cart) -> Check {
    let mut game = onto_the_crumbling_ledge(cart)?;
    let top = game.position().y;
    let borne = game.until_change("on_ground", Buttons::NONE)?;
    game.equal("the time that it bore the player", borne, Ticks(30))?;
    // A jump from the dip comes down on the ledge 34 ticks later.
    for (wait, y) in [(60, top + 16), (100, top)] {
        let mut game = game.clone();
        game.play(&format!("{wait} 30:a 20"))?;
        game.equal("where a jump from the dip ends", game.position().y, y)?;
    }
    let gone = game.until("the ledge", Buttons::NONE, |game| {
        game.peek("crumble_timer") == 0
    })?;
    game.equal("the time that it was gone", gone, Ticks(120))
}

fn a_jump_just_after_a_ledge_falls_away_still_counts(cart: &Cart) -> Check {
    let mut game = onto_the_crumbling_ledge(cart)?;
    game.until_change("on_ground", Buttons::NONE)?;
    game.play("4")?;
    let jumps = count(&mut game, "EVENT_JUMP", 1, Buttons::A)?;
    game.equal("the jumps", jumps, 1)
}

fn onto_the_spring(game: &mut Game) -> Check {
    let is_thrown = |game: &Game| game.reported("EVENT_SPRING");
    game.until("the spring", Buttons::RIGHT, is_thrown)
        .map(drop)
}

fn a_spring_throws_to_one_height_whatever_is_pressed(cart: &Cart) -> Check {
    let mut game = start(cart, SPRINGS)?;
    let floor = game.position().y;
    onto_the_spring(&mut game)?;
    for script in ["40", "40:a", "2 2:a 36"] {
        let top = path(&mut game.clone(), script)?.iter().map(|at| at.y).min();
        game.equal(&format!("the height for {script}"), top, Some(floor - 85))?;
    }
    Ok(())
}

fn a_spring_gives_the_dash_back_and_a_dash_rolls_over_it(cart: &Cart) -> Check {
    let mut game = start(cart, SPRINGS)?;
    let mut roller = game.clone();
    roller.play("6:right")?;
    let throws = count(&mut roller, "EVENT_SPRING", 30, Buttons::RIGHT | Buttons::B)?;
    roller.equal("the throws of a dash", throws, 0)?;
    roller.check(roller.position().x > 9 * 16, "it never passed the spring")?;

    // A dash in the air, which ends over the spring.
    game.play("10:left 4 18:a 2:right+b")?;
    let is_thrown = |game: &Game| game.reported("EVENT_SPRING");
    game.until("the spring", Buttons::NONE, is_thrown)?;
    game.play("20")?;
    let dashes = count(&mut game, "EVENT_DASH", 1, Buttons::B)?;
    game.equal("the dashes in the flight", dashes, 1)
}

fn a_springs_flight_is_as_long_as_the_manual_says(cart: &Cart) -> Check {
    let room = SPRINGS
        .replace("#.J...S.J", "#S.J.....")
        .replace("####.....", "#........");
    let mut game = start(cart, &room.replace('v', "."))?;
    onto_the_spring(&mut game)?;
    let lengths = ["26:right", "26:right 1:right+b"].map(|script| {
        let mut flier = game.clone();
        flier.play(script)?;
        flier.until_change("on_ground", Buttons::RIGHT)?;
        Ok(flier.position().x - game.position().x)
    });
    let lengths = lengths.into_iter().collect::<Check<Vec<_>>>()?;
    game.equal("the lengths", lengths, vec![84, 130])
}

fn one_pass_through_a_switch_swaps_the_gates_once(cart: &Cart) -> Check {
    let mut game = start(cart, &SWITCHES.replace('}', "#"))?;
    for is_open in [[true, false], [false, true], [true, false]] {
        for (script, gate, is_open) in [("30:left", 4, is_open[0]), ("30:right", 10, is_open[1])] {
            let mut walker = game.clone();
            walker.play(script)?;
            let is_in_the_gate = walker.position().middle().0 / 16 == gate;
            walker.equal(
                &format!("getting into column {gate}"),
                is_in_the_gate,
                is_open,
            )?;
        }
        let throws = count(&mut game, "EVENT_SWITCH", 45, Buttons::A)?;
        game.equal("the throws", throws, 1)?;
        game.play("14")?;
    }
    Ok(())
}

fn a_solid_block_stops_shots(cart: &Cart) -> Check {
    for (script, health) in [("250", 4), ("20:a 230", 6)] {
        let mut game = start(cart, SWITCHES)?;
        game.play(script)?;
        game.expect(&[("health", health)])?;
    }
    Ok(())
}

fn a_respawn_mends_the_ledges_and_throws_the_switch_back(cart: &Cart) -> Check {
    let fall_and_respawn = |game: &mut Game| {
        game.until_change("lives", Buttons::RIGHT)?;
        game.run(Ticks(13), Buttons::NONE)
    };
    let mut game = start(cart, LEDGES)?;
    fall_and_respawn(&mut game)?;
    let is_whole = (0..3).all(|ledge| game.peek_at("crumble_timer", ledge) == 0);
    game.check(is_whole, "a ledge is still broken")?;

    let mut game = start(cart, SWITCHES)?;
    game.play("45:a")?;
    fall_and_respawn(&mut game)?;
    game.expect(&[("solid_mask", game.constant("FIRST_SOLID"))])
}

fn a_lift_carries_its_rider_both_ways_without_a_stumble(cart: &Cart) -> Check {
    for (boarding, way) in [("12:right 6", (96, 0)), ("230 24:left 6", (0, 96))] {
        let mut game = start(cart, LIFTS)?;
        game.play(boarding)?;
        game.check(game.peek("lift_ridden") != 0, "the player missed the lift")?;
        let landings = count(&mut game.clone(), "EVENT_LAND", 256, Buttons::NONE)?;
        game.equal("the landings in a ride", landings, 0)?;
        let boarded = game.position();
        let ride = path(&mut game, "256")?;
        let span = |of: fn(&Position) -> u8| {
            ride.iter().map(of).max().unwrap() - ride.iter().map(of).min().unwrap()
        };
        game.equal("the ride", (span(|at| at.x), span(|at| at.y)), way)?;
        game.equal("where it ends", game.position(), boarded)?;
        game.play("4:a")?;
        game.expect(&[("lift_ridden", 0), ("on_ground", 0)])?;
    }
    Ok(())
}

fn a_wall_sweeps_a_rider_off_and_does_not_crush(cart: &Cart) -> Check {
    let mut game = start(cart, &LIFTS.replace("S.........", "S....#...."))?;
    let ride = path(&mut game, "12:right 200")?;
    let furthest = ride.iter().filter(|at| at.y <= 162).map(|at| at.x).max();
    game.equal("the furthest that it rode", furthest, Some(10 * 16 - 10))?;
    game.expect(&[("health", 6), ("player_y", 194)])
}
