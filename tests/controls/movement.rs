//! Running, jumping and picking things up.

use dash_checks::{Cart, Check, Game, Machine, Mode, probe_rooms::HARM};
use framepump::{Buttons, Memory, Ticks};

use crate::support::play::{FLAT, jump_height, start_in};

holds![
    running_speeds_up_and_stops_alike_both_ways,
    left_and_right_together_cancel,
    the_height_of_a_jump_follows_the_button,
    holding_a_jumps_once,
    a_jump_hangs_at_the_top_and_falls_faster_than_it_rose,
    a_turn_is_quicker_than_a_stop_and_a_start,
    a_coin_counts_once_and_stays_taken_after_a_death,
    a_heart_waits_until_it_can_heal,
    arcade_has_no_hearts,
    nothing_hurts_on_the_tick_of_a_door,
];

fn running_speeds_up_and_stops_alike_both_ways(cart: &Cart) -> Check {
    let start = cart.with_room(FLAT)?.bare()?;
    let [left, right] = [Buttons::LEFT, Buttons::RIGHT].map(|direction| {
        let mut game = start.clone();
        let mut speeds = Vec::new();
        for tick in 0..40 {
            game.tick(if tick < 30 { direction } else { Buttons::NONE })
                .unwrap();
            speeds.push((game.peek("player_speed_x") as i8).abs());
        }
        (speeds, game.position().x.abs_diff(start.position().x))
    });
    assert_eq!(left, right);
    let (speeds, distance) = right;
    assert!(
        speeds[..30].is_sorted() && speeds[0] > 0 && speeds[0] < speeds[3],
        "{speeds:?}"
    );
    assert_eq!((speeds[7], speeds[29], speeds[37]), (24, 24, 0));
    assert!((43..=47).contains(&distance), "{distance}");
    Ok(())
}

fn left_and_right_together_cancel(cart: &Cart) -> Check {
    let mut game = start_in(cart, FLAT)?;
    let start = game.position();
    game.play("10:left+right")?;
    game.equal("the position", game.position(), start)
}

fn the_height_of_a_jump_follows_the_button(cart: &Cart) -> Check {
    let start = cart.with_room(FLAT)?.bare()?;
    let heights = [1, 4, 8, 12, 40].map(|held| jump_height(start.clone(), Ticks(held)).unwrap());
    assert!(heights.is_sorted_by(|a, b| a < b), "{heights:?}");
    // A tap clears one cell and not two; the full jump two and not three.
    assert!(
        (17..32).contains(&heights[0]) && (36..48).contains(&heights[4]),
        "{heights:?}"
    );
    Ok(())
}

fn holding_a_jumps_once(cart: &Cart) -> Check {
    let mut game = cart.with_room(FLAT)?.bare()?;
    let mut jumps = 0;
    for _ in 0..120 {
        game.tick(Buttons::A)?;
        jumps += u8::from(game.reported("EVENT_JUMP"));
    }
    game.equal("the number of jumps", jumps, 1)
}

fn a_coin_counts_once_and_stays_taken_after_a_death(cart: &Cart) -> Check {
    let mut game = cart.with_room(HARM)?.bare()?;
    let coin = game.find_cell("CELL_COIN")?;
    for lives in [2, 1] {
        game.put_in(coin)?;
        game.play("10")?;
        game.until_change("lives", Buttons::LEFT)?;
        game.play("13")?;
        game.expect(&[("coins", 1), ("lives", lives)])?;
    }
    Ok(())
}

fn a_heart_waits_until_it_can_heal(cart: &Cart) -> Check {
    let mut game = cart.with_room(HARM)?.bare()?;
    game.put_in(game.find_cell("CELL_HEART")?)?;
    for (before, after) in [(6, 6), (3, 5), (3, 3)] {
        game.poke("health", before);
        game.play("5")?;
        game.expect(&[("health", after)])?;
    }
    Ok(())
}

fn arcade_has_no_hearts(cart: &Cart) -> Check {
    let cart = cart.with_room(HARM)?;
    let shown = Mode::ALL.map(|mode| {
        let game = cart.start(Machine::Bare, mode)?;
        Check::Ok(game.prop_at("heart_place")? == game.constant("METATILE_HEART"))
    });
    assert_eq!(shown.map(Result::unwrap), [true, false]);
    Ok(())
}

fn nothing_hurts_on_the_tick_of_a_door(cart: &Cart) -> Check {
    let mut game = cart.with_room(HARM)?.bare()?;
    game.poke("shot_speed", 1);
    game.put_in(game.find_cell("CELL_DOOR")?)?;
    game.poke("shot_x", game.position().x);
    game.poke("shot_y", game.position().y);
    game.tick(Buttons::NONE)?;
    game.check(game.reported("EVENT_DOOR"), "the door did not open")?;
    let mut cpu = game.cpu()?;
    cpu.call("harm_update", Default::default())?;
    game.equal("the health if the shot had its turn", cpu.peek("health"), 5)?;
    game.expect(&[("health", 6)])
}

fn a_jump_hangs_at_the_top_and_falls_faster_than_it_rose(cart: &Cart) -> Check {
    let mut game = cart.with_room(FLAT)?.bare()?;
    let floor = game.position().y;
    let mut heights = Vec::new();
    while heights.last() != Some(&0) {
        game.tick(Buttons::A)?;
        heights.push(floor - game.position().y);
    }
    let near_the_top = |height: &u8| *height + 2 >= *heights.iter().max().unwrap();
    let rising = heights.iter().position(near_the_top).unwrap();
    let hanging = heights.iter().filter(|height| near_the_top(height)).count();
    let falling = heights.len() - rising - hanging;
    assert!(hanging >= 12 && falling < rising, "{heights:?}");
    Ok(())
}

fn a_turn_is_quicker_than_a_stop_and_a_start(cart: &Cart) -> Check {
    let mut game = cart.with_room(FLAT)?.bare()?;
    let at_speed = |speed: i8| move |game: &Game| game.peek("player_speed_x") as i8 == speed;
    let start = game.until("a run", Buttons::RIGHT, at_speed(24))?;
    let turn = game.until("a run back", Buttons::LEFT, at_speed(-24))?;
    game.equal(
        "the ticks to start and to turn",
        (start, turn),
        (Ticks(6), Ticks(9)),
    )
}
