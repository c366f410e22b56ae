//! The static audit, the null strategies and determinism. `cargo xtask verify` runs the last two
//! in every room.

use dash_checks::{
    Cart, Check, Machine, Mode, RandomPlay, Room, determinism, null_strategies, search::RouteFile,
    windows::AUDITED,
};
use framepump::{Failure, Region, Ticks, audit};

use crate::support::play::FLAT;

holds![
    the_sizes_pass_the_audit,
    null_strategies_lose_in_the_first_room,
    the_view_leaves_a_boss_fight_alone,
    a_room_that_needs_no_skill_or_lets_a_player_idle_is_reported,
    play_is_the_same_on_any_ram_in_any_region_and_without_the_view,
];

faults! {
    coyote_time_is_three_frames:
        "grace/durations.inc" "COYOTE_MS, 100" => "COYOTE_MS, 50",
        the_sizes_pass_the_audit,
        "COYOTE_TICKS is 3 (49.9 ms)";

    the_hud_writes_the_games_state_after_a_wound:
        "view/words/hud.s" "  ldy boss_wounds" => "  ldy boss_wounds\n  sty coins_taken",
        the_view_leaves_a_boss_fight_alone,
        "the state with the view";
}

fn the_sizes_pass_the_audit(cart: &Cart) -> Check {
    let lines = audit(
        cart.rom().symbols(),
        Region::Ntsc.frames_per_second(),
        &AUDITED,
    )?;
    let breach = lines.iter().find(|line| !line.holds());
    breach.map_or(Ok(()), |line| Err(Failure::new(line.to_string())))
}

fn null_strategies_lose_in_the_first_room(cart: &Cart) -> Check {
    null_strategies::all_lose(cart, Room(0)).map(drop)
}

fn a_room_that_needs_no_skill_or_lets_a_player_idle_is_reported(cart: &Cart) -> Check {
    let behind_a_block = FLAT.replace('D', ".").replace("...S...", "D.#S...");
    for (room, complaint) in [
        (
            behind_a_block.as_str(),
            "holding left and pressing a every 2 ticks clears room 1",
        ),
        (FLAT, "standing still in room 1 does not end in game over"),
    ] {
        let failure = null_strategies::all_lose(&cart.with_room(room)?, Room(0)).unwrap_err();
        assert!(failure.message().contains(complaint), "{failure}");
    }
    Ok(())
}

pub(crate) fn play_is_the_same_on_any_ram_in_any_region_and_without_the_view(cart: &Cart) -> Check {
    let inputs = Vec::from_iter(RandomPlay::new(0).take(200));
    let compared = determinism::holds(cart, Room(0), &inputs)?;
    assert_eq!(compared, Ticks(200));
    Ok(())
}

fn the_view_leaves_a_boss_fight_alone(cart: &Cart) -> Check {
    let room = cart.rooms().pop().unwrap();
    let mut game = cart.starting_in(room)?.start(Machine::NTSC, Mode::Normal)?;
    let mut unseen = game.to_bare()?;
    for buttons in RouteFile::of(cart, room).read()?.inputs() {
        game.tick(buttons)?;
        unseen.tick(buttons)?;
        game.equal("the state with the view", game.state(), unseen.state())?;
        if game.reported("EVENT_DOOR") {
            break;
        }
    }
    game.expect(&[("boss_wounds", 3)])
}
