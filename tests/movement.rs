//! Running, jumping and picking things up.

use dash_checks::{Cart, Check, Game, Machine, Mode, protection::ROOM};
use framepump::{Buttons, Memory, Ticks};

holds![
    running_speeds_up_and_stops_alike_both_ways,
    left_and_right_together_cancel,
    the_height_of_a_jump_follows_the_button,
    holding_a_jumps_once,
    a_coin_counts_once_and_stays_taken_after_a_death,
    a_heart_waits_until_it_can_heal,
];

pub(crate) const FLAT: &str = include_str!("rooms/flat.txt");

/// How high the player gets with A held for this long.
pub(crate) fn jump_height(mut game: Game, held: Ticks) -> Check<u8> {
    let floor = game.peek("player_y");
    let mut top = floor;
    for tick in 0..40 {
        game.tick(if tick < held.0 {
            Buttons::A
        } else {
            Buttons::NONE
        })?;
        top = top.min(game.peek("player_y"));
    }
    Ok(floor - top)
}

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
    let mut game = cart.with_room(FLAT)?.start(Machine::NTSC, Mode::Normal)?;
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

pub(crate) fn holding_a_jumps_once(cart: &Cart) -> Check {
    let mut game = cart.with_room(FLAT)?.bare()?;
    let mut jumps = 0;
    for _ in 0..120 {
        game.tick(Buttons::A)?;
        jumps += u8::from(game.reported("EVENT_JUMP"));
    }
    game.equal("the number of jumps", jumps, 1)
}

fn a_coin_counts_once_and_stays_taken_after_a_death(cart: &Cart) -> Check {
    let mut game = cart.with_room(ROOM)?.bare()?;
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
    let mut game = cart.with_room(ROOM)?.bare()?;
    game.put_in(game.find_cell("CELL_HEART")?)?;
    for (before, after) in [(6, 6), (3, 5), (3, 3)] {
        game.poke("health", before);
        game.play("5")?;
        game.expect(&[("health", after)])?;
    }
    Ok(())
}
