//! The patrol and the crusher, and the first room's promises about them.

use dash_checks::{Cart, Cell, Check, proving::HARM};
use framepump::{Buttons, Memory, Ticks};

use crate::support::under_the_crusher;

holds![
    a_patrol_walks_its_whole_floor_smoothly_once_a_turn_of_the_clock,
    a_crusher_hurts_only_from_its_slam_until_it_rises,
    the_first_room_opens_safely_and_its_patrol_crosses_the_start_every_five_seconds,
];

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
