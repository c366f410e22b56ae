//! The way from the title to the last screens, and what each shows.

use dash_checks::{
    Cart, Cell, Check, Machine, Mode, Probe, RandomPlay, State, probe_rooms::HARM, windows::Freeze,
};
use framepump::{Buttons, Console, Failure, Memory, PowerOnRam, Region};

use crate::menus::options::PRACTICE;
use crate::support::play::{FLAT, fall_until, prepared};
use crate::support::screen::{Pad, boot_unseen, expect_rows, read_row, same};

holds![
    tapping_start_alone_reaches_the_first_room_in_normal_mode,
    game_over_offers_to_continue_in_the_same_room,
    the_pause_menu_restarts_the_room,
    a_direction_held_for_the_resume_does_not_restart,
    a_restart_drops_a_press_that_was_waiting,
    the_header_declares_a_multi_region_cnrom_in_nes_2,
    the_pause_menu_quits_to_the_title,
    the_hud_follows_health_lives_and_coins,
    the_hud_counts_a_boss_down,
    the_hud_draws_nothing_while_nothing_changes,
    a_frames_writes_always_fit_the_queue,
];

faults! {
    the_hud_misses_a_coin:
        "view/words/hud.s" "undos_left, coins, run" => "undos_left, lives, run",
        the_hud_follows_health_lives_and_coins,
        "row 2 is";

    a_page_overruns_the_queue:
        "view/words/text.s" "  bcs done\n\n  adc" => "  clc\n  adc",
        a_frames_writes_always_fit_the_queue,
        "bytes are queued";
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
    fall_until(&mut game, 0, Buttons::LEFT)?;
    game.until_change("game_state", Buttons::NONE)?;
    // A player who is still pressing buttons sees the screen before it can be left.
    game.play("2:a 2 2:start 30")?;
    game.expect(&[("game_state", 2)])?;
    let words = [
        (9, "GAME OVER"),
        (12, "DEATHS 003"),
        (14, "PASSWORD CREAK"),
        (17, "> CONTINUE"),
    ];
    expect_rows(&cart, game.console(), &words)?;

    let mut quitter = game.clone();
    quitter.play("1:down 1:start 1:down 1:start")?;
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
    assert_eq!(
        read_row(&cart, game.console(), 3),
        ">RESTART QUIT PASS:CREAK"
    );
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

fn the_header_declares_a_multi_region_cnrom_in_nes_2(cart: &Cart) -> Check {
    let header = &cart.rom().bytes()[..16];
    assert_eq!(header[4..6], [2, 4]);
    assert_eq!((header[6] >> 4, header[7], header[12]), (3, 0x08, 2));
    Ok(())
}

fn the_pause_menu_quits_to_the_title(cart: &Cart) -> Check {
    let mut console = boot_unseen(cart, Region::Ntsc)?;
    console.begin()?;
    console.tap("start left down a down a")?;
    same("the state", State::of(&console), State::Title)
}

fn the_hud_follows_health_lives_and_coins(cart: &Cart) -> Check {
    let cart = cart.with_room(&format!("name: Proving\n{HARM}"))?;
    let mut game = cart.start(Machine::NTSC, Mode::Normal)?;
    game.play("1")?;
    let fresh = [(2, "♥♥♥♥♥♥ @3 ↶3 $00 ◔30 ◷00:00"), (3, "1-1 PROVING")];
    expect_rows(&cart, game.console(), &fresh)?;
    game.play("4:a 1:select")?;
    game.until_change("lives", Buttons::LEFT)?;
    game.play("200")?;
    game.until_change("coins", Buttons::RIGHT)?;
    game.play("8")?;
    let later = [(2, "♥♥♥♥♥♡ @2 ↶2 $01 ◔25 ◷00:05"), (3, "1-1 PROVING")];
    expect_rows(&cart, game.console(), &later)?;
    game.play("1:start 1")?;
    let pause = [
        (2, ">RESUME OPTIONS PAUSED"),
        (3, "RESTART QUIT PASS:CREAK"),
    ];
    expect_rows(&cart, game.console(), &pause)?;
    game.play("1:start 1")?;
    expect_rows(&cart, game.console(), &later)
}

fn the_hud_counts_a_boss_down(cart: &Cart) -> Check {
    let arena = cart.with_room(Freeze::PhaseChange.room())?;
    let mut game = prepared(cart, Machine::NTSC, &Freeze::PhaseChange)?;
    // Past the wound's flash.
    game.play("8")?;
    let row = read_row(&arena, game.console(), 3);
    game.check(row.ends_with("☠██_"), format!("the HUD reads {row}"))
}

/// In two seconds of standing still, only the timer changes.
fn the_hud_draws_nothing_while_nothing_changes(cart: &Cart) -> Check {
    let mut console = boot_unseen(&cart.with_room(FLAT)?, Region::Ntsc)?;
    console.begin()?;
    let letter = console.symbols().address("text_operand")?;
    let mut drawing = Vec::new();
    for frame in 1..=120 {
        console.step_traced(Buttons::NONE, &mut |instruction| {
            drawing.extend((instruction.pc == letter).then_some(frame));
        })?;
    }
    drawing.dedup();
    // The clock, and a tick later what is left of the par time.
    same("the frames that draw words", drawing, vec![60, 61, 120])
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

/// Start is among the buttons, so the play wanders through the menus and their fades.
fn a_frames_writes_always_fit_the_queue(cart: &Cart) -> Check {
    let cart = cart.starting_in(cart.rooms().pop().unwrap())?;
    let size = cart.rom().symbols().value("QUEUE_SIZE")? as u8;
    let (mut random, mut states) = (fastrand::Rng::with_seed(1), Vec::new());
    for seed in 0..12 {
        let mut console = boot_unseen(&cart, Region::Pal)?;
        console.set_options(if seed % 2 == 0 { "" } else { PRACTICE })?;
        console.begin()?;
        for buttons in RandomPlay::new(seed).take(1500) {
            let extra = [Buttons::START, Buttons::UP, Buttons::DOWN].get(random.usize(..60));
            // Play's long holds would seldom get through the question that Quit asks.
            let menu = [Buttons::SELECT, Buttons::DOWN, Buttons::A, Buttons::NONE];
            console.step(match State::of(&console) {
                State::Paused => menu[random.usize(..menu.len())],
                _ => extra.copied().unwrap_or(buttons),
            })?;
            let length = console.peek("queue_length");
            if length > size {
                return Err(Failure::new(format!("{length} bytes are queued")));
            }
            states.push(State::of(&console));
        }
    }
    for state in [State::Paused, State::Options, State::Title] {
        assert!(states.contains(&state), "never came to {state:?}");
    }
    Ok(())
}
