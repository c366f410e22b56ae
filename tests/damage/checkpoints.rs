//! Where a new life begins, and what a death clears away.

use dash_checks::{Cart, Cell, Check, Game, Machine, Mode, RandomPlay};
use framepump::{Buttons, Memory, Ticks};

use crate::support::play::start_anywhere;

holds![
    a_life_begins_at_the_last_flag_touched,
    a_hop_over_a_flag_still_takes_it,
    a_death_clears_the_shots_and_leaves_patrols_and_turrets,
    no_shot_in_any_room_moves_before_30_ticks_of_warning,
];

faults! {
    mercy_clears_the_patrols:
        "sim/shots.s" ".proc shots_clear\n"
            => ".proc shots_clear\n  lda #0\n  sta hazard_count\n",
        a_death_clears_the_shots_and_leaves_patrols_and_turrets,
        "the patrol went with the shots";

    a_death_leaves_the_shots:
        "sim/harm.s" "  jsr shots_clear\n" => "",
        a_death_clears_the_shots_and_leaves_patrols_and_turrets,
        "a shot outlived the death";

    a_checkpoint_is_forgotten:
        "sim/tick.s" "lda respawn_place" => "lda start_place",
        a_life_begins_at_the_last_flag_touched,
        "the column of the respawn";
}

const FLAGS: &str = include_str!("../fixtures/flags.txt");

fn die(game: &mut Game, buttons: Buttons) -> Check {
    game.until("a death", buttons, |game| game.peek("health") == 0)
        .map(drop)
}

fn a_life_begins_at_the_last_flag_touched(cart: &Cart) -> Check {
    let mut game = cart.with_room(FLAGS)?.bare()?;
    // Right passes both flags, and left then passes the first again.
    for (direction, column) in [(Buttons::RIGHT, 9), (Buttons::LEFT, 6)] {
        die(&mut game, direction)?;
        game.run(Ticks(13), Buttons::NONE)?;
        game.equal("the column of the respawn", game.position().x / 16, column)?;
        game.expect(&[("coins", 1), ("health", 6), ("hurt_timer", 60)])?;
    }
    Ok(())
}

fn a_hop_over_a_flag_still_takes_it(cart: &Cart) -> Check {
    let mut game = cart.with_room(FLAGS)?.bare()?;
    game.play("20:right 8:right+a")?;
    game.until_change("respawn_place", Buttons::RIGHT)?;
    game.check(
        game.position().y < 0xC0 - 12,
        "the player was not above the flag",
    )?;
    game.equal(
        "the checkpoint",
        Cell(game.peek("respawn_place")),
        Cell::at(6 * 16, 0xC0),
    )
}

fn a_death_clears_the_shots_and_leaves_patrols_and_turrets(cart: &Cart) -> Check {
    let mut game = cart.with_room(FLAGS)?.start(Machine::Bare, Mode::Arcade)?;
    game.run(Ticks(40), Buttons::NONE)?;
    let mut alive = game.clone();
    while game.peek("health") > 0 {
        alive = game.clone();
        game.tick(Buttons::LEFT)?;
    }
    alive.check(alive.peek("shot_speed") != 0, "no shot was in flight")?;
    game.check(
        game.block("shot_speed", "boss_wounds")
            .iter()
            .all(|&byte| byte == 0),
        "a shot outlived the death",
    )?;

    game.run(Ticks(13), Buttons::NONE)?;
    let is_patrolled = game.draws("SPRITE_PATROL", 0)? || game.draws("SPRITE_PATROL", 2)?;
    game.check(is_patrolled, "the patrol went with the shots")?;
    let [before, after] = [&alive, &game].map(|game| game.ask_hazard("HAZARD_PATROL", "patrol_x"));
    game.check(before?.abs_diff(after?) <= 2, "the patrol jumped")?;
    game.until_change("shot_speed", Buttons::NONE).map(drop)
}

fn no_shot_in_any_room_moves_before_30_ticks_of_warning(cart: &Cart) -> Check {
    let mut flown = 0;
    for room in cart.rooms() {
        for wounds in 0..3 {
            let mut game = start_anywhere(cart, room, Mode::Normal, wounds.into())?;
            game.poke("lives", 99);
            game.poke("boss_wounds", wounds);
            game.call(|cpu| Ok(cpu.call("boss_reset", Default::default())?))?;
            let mut ages = [0; 4];
            for buttons in RandomPlay::new(wounds.into()).take(1000) {
                let before = game.clone();
                game.tick(buttons)?;
                let is_live = game.peek("room_clock") != before.peek("room_clock");
                for (slot, age) in (0..).zip(&mut ages) {
                    let exists = [&before, &game].map(|game| game.peek_at("shot_y", slot) != 0);
                    *age = if exists == [true; 2] {
                        *age + u32::from(is_live)
                    } else {
                        0
                    };
                    let has_moved = |axis| game.peek_at(axis, slot) != before.peek_at(axis, slot);
                    if *age > 0 && (has_moved("shot_x") || has_moved("shot_y")) {
                        game.check(*age > 30, format!("a shot moved after {age} ticks"))?;
                        flown += 1;
                    }
                }
            }
        }
    }
    assert!(flown > 1000, "{flown}");
    Ok(())
}
