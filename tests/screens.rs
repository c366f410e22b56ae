//! The way from the title to the last screens, and what each shows.

use dash_checks::{Cart, Cell, Check, Machine, Mode, RandomPlay, State, proving::HARM};
use framepump::{Buttons, Console, Memory, PowerOnRam, Region};

use crate::reading::read_row;
use crate::support::each_room;

holds![
    tapping_start_alone_reaches_the_first_room_in_normal_mode,
    game_over_offers_to_continue_in_the_same_room,
    the_pause_menu_restarts_the_room,
    a_direction_held_for_the_resume_does_not_restart,
    a_restart_drops_a_press_that_was_waiting,
    the_header_declares_a_multi_region_nrom_in_nes_2,
    the_hud_follows_health_lives_and_coins,
    a_frames_writes_always_fit_the_queue,
];

faults! {
    frames_are_counted_on_pal:
        "flow/play.s" "  beq ticked" => "  jmp ticked",
        crate::eight_checks::the_cartridge_keeps_a_second_in_every_region,
        "the frames that hurt is [0, 60, 120]";

    the_cadence_runs_on_through_a_door:
        "flow/play.s" "  lda #0\n  sta cadence\n" => "",
        crate::time::fifty_hertz_runs_six_ticks_in_five_frames_from_each_rooms_first_tick,
        "the clock in room 1";

    a_room_change_eats_a_press:
        "flow/play.s" "jsr sim_keep_presses" => "jsr sim_ignore_presses",
        crate::kept_presses::a_tap_during_a_room_change_acts_on_the_rooms_first_tick,
        "was lost";

    a_menu_leaks_a_press:
        "flow/menus.s" "  jmp sim_ignore_presses" => "  rts",
        crate::kept_presses::a_press_that_works_a_menu_does_not_leak,
        "leaked into play";

    protection_runs_down_in_the_pause:
        "flow/menus.s" ".proc pause_update\n" => ".proc pause_update\n  jsr hurt_tick\n",
        crate::meetings::a_pause_inside_any_window_takes_nothing_from_it,
        "after a pause in hurt_timer";

    the_hud_writes_the_games_state_after_a_wound:
        "view/words/hud.s" "  ldy #BOSS_PHASES" => "  lda boss_wounds\n  sta coins_taken\n  ldy #BOSS_PHASES",
        crate::gates::the_view_leaves_a_boss_fight_alone,
        "the state with the view";

    undo_gives_back_a_life:
        "sim/entries.s" "hurt_timer, lives," => "hurt_timer,"
        and "flow/undo.s" "EVENT_DOWN\n  bne undo_discard" => "EVENT_DOWN",
        crate::undo::a_death_discards_the_snapshot,
        "lives is 3, but should be 2";

    undo_is_endless:
        "flow/undo.s" "  dec undos_left\n" => "",
        crate::undo::a_room_has_three_undos_and_a_takeoff_one,
        "undos_left is 3";
}

fn tapping_start_alone_reaches_the_first_room_in_normal_mode(cart: &Cart) -> Check {
    for region in Region::ALL {
        let mut console = Console::new(cart.rom(), region, PowerOnRam::Seeded(1))?;
        for frame in 0..60 {
            console.step(if frame % 4 < 2 {
                Buttons::START
            } else {
                Buttons::NONE
            });
            if frame > 8 && State::of(&console) == State::Playing {
                break;
            }
        }
        let found = ["game_state", "room", "health", "lives"].map(|label| console.peek(label));
        assert_eq!(found, [1, 0, 6, 3], "{region}");
    }
    Ok(())
}

fn game_over_offers_to_continue_in_the_same_room(cart: &Cart) -> Check {
    let cart = cart.variant(|build| build.rooms(&[HARM, HARM]).define("FIRST_ROOM", 1))?;
    let mut game = cart.start(Machine::NTSC, Mode::Normal)?;
    game.put_in(game.find_cell("CELL_COIN")?)?;
    game.play("2")?;
    game.put_in(Cell(game.peek("start_place")))?;
    game.until_change("game_state", Buttons::LEFT)?;
    // A player who is still pressing buttons sees the screen before it can be left.
    game.play("2:a 2 2:start 30")?;
    game.expect(&[("game_state", 2)])?;
    assert_eq!(read_row(&cart, game.console(), 11), "GAME OVER");
    assert_eq!(read_row(&cart, game.console(), 16), "> CONTINUE");

    let mut quitter = game.clone();
    quitter.play("1:down 1:start")?;
    quitter.expect(&[("game_state", 0)])?;

    game.play("40:a")?;
    game.expect(&[
        ("game_state", 1),
        ("room", 1),
        ("lives", 3),
        ("health", 6),
        ("on_ground", 1),
    ])?;
    game.expect(&[("coins", 1), ("coins_taken", 1)])
}

fn the_pause_menu_restarts_the_room(cart: &Cart) -> Check {
    let cart = cart.with_room(HARM)?;
    let mut game = cart.start(Machine::NTSC, Mode::Normal)?;
    let start = game.position();
    game.until_change("coins", Buttons::RIGHT)?;
    let health = game.peek("health");
    game.play("4:a 1:select 1:start 1:down 1")?;
    assert_eq!(read_row(&cart, game.console(), 3), ">RESTART ROOM");
    game.expect(&[("undos_left", 2)])?;
    game.play("1:start")?;
    game.enter_room()?;
    game.expect(&[
        ("room_clock", 0),
        ("coins", 1),
        ("lives", 3),
        ("health", health),
        ("undos_left", 3),
    ])?;
    game.equal("the position", game.position(), start)
}

fn the_header_declares_a_multi_region_nrom_in_nes_2(cart: &Cart) -> Check {
    let header = &cart.rom().bytes()[..16];
    assert_eq!(header[4..6], [2, 1]);
    assert_eq!((header[6] >> 4, header[7], header[12]), (0, 0x08, 2));
    Ok(())
}

fn the_hud_follows_health_lives_and_coins(cart: &Cart) -> Check {
    let cart = cart.with_room(&format!("name: Proving\n{HARM}"))?;
    let mut game = cart.start(Machine::NTSC, Mode::Normal)?;
    game.play("1")?;
    assert_eq!(read_row(&cart, game.console(), 2), "♥♥♥♥♥♥ ↶03 @03 $00");
    assert_eq!(read_row(&cart, game.console(), 3), "PROVING");
    game.until_change("lives", Buttons::LEFT)?;
    game.play("80")?;
    game.until_change("coins", Buttons::RIGHT)?;
    game.play("8")?;
    let hearts = "♥".repeat(game.peek("health").into());
    assert!(game.peek("health") < 6);
    assert_eq!(
        read_row(&cart, game.console(), 2),
        format!("{hearts:♡<6} ↶03 @02 $01")
    );
    game.play("1:start 2")?;
    assert_eq!(read_row(&cart, game.console(), 2), ">RESUME ↶03 @02 $01");
    game.play("1:start 2")?;
    assert_eq!(
        read_row(&cart, game.console(), 2),
        format!("{hearts:♡<6} ↶03 @02 $01")
    );
    Ok(())
}

fn a_direction_held_for_the_resume_does_not_restart(cart: &Cart) -> Check {
    let mut game = cart.start(Machine::NTSC, Mode::Normal)?;
    game.play("9 1:start 5 3:right 3:right+down 1:right+start")?;
    game.expect(&[("game_state", 1), ("room_clock", 10)])
}

fn a_restart_drops_a_press_that_was_waiting(cart: &Cart) -> Check {
    let mut game = cart.start(Machine::NTSC, Mode::Normal)?;
    game.play("1:a 5 1:a+start 1:down")?;
    game.expect(&[("jump_buffer", 6)])?;
    game.play("1:start 30")?;
    game.expect(&[("room_clock", 2), ("on_ground", 1)])
}

/// The boss's room has the fullest HUD. Start is among the buttons, for the menus and their fades.
fn a_frames_writes_always_fit_the_queue(cart: &Cart) -> Check {
    let mut game = each_room(cart)?
        .pop()
        .unwrap()
        .start(Machine::NTSC, Mode::Normal)?;
    let mut longest = 0;
    for (frame, buttons) in (0..900).zip(RandomPlay::new(1)) {
        let start = if frame % 150 == 140 {
            Buttons::START
        } else {
            Buttons::NONE
        };
        game.console().step(buttons | start);
        longest = longest.max(game.peek("queue_length"));
    }
    assert!(
        (78..=game.constant("QUEUE_SIZE")).contains(&longest),
        "{longest}"
    );
    Ok(())
}
