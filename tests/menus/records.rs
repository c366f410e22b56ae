//! The way from world to world, the run's time and deaths, and what the ending says of them.

use dash_checks::{Cart, Check, State, probe_rooms::HARM};
use framepump::{BareConsole, BareCpu, Buttons, Console, Frames, Memory, Region, Registers};

use crate::{
    menus::options::HALF_SPEED,
    menus::passwords::{type_in, with_worlds},
    support::play::FLAT,
    support::screen::{Pad, boot, boot_unseen, corridor, expect_page, same},
};

holds![
    the_timer_counts_ticks_of_play_alike_in_every_region,
    the_timer_and_the_deaths_carry_and_stop_at_their_highest,
    a_card_comes_before_each_later_world_and_keeps_a_press,
    rooms_are_numbered_within_their_world,
    the_ending_reports_a_whole_run,
    the_ending_owns_up_to_a_password_and_an_assist,
];

faults! {
    the_timer_counts_frames:
        "flow/play.s" "  jsr records_count_tick\n" => ""
        and "flow/play.s" ".proc play_update\n" => ".proc play_update\n  jsr records_count_tick\n",
        the_timer_counts_ticks_of_play_alike_in_every_region,
        "the time on PAL";

    a_card_eats_a_press:
        "flow/run.s" "  jsr sim_keep_presses\n  lda waited" => "  lda waited",
        a_card_comes_before_each_later_world_and_keeps_a_press,
        "the jump";

    an_assist_is_forgotten_once_it_is_off:
        "flow/records.s" "  beq :+\n    lda #1\n    sta run_assisted\n:" => "  sta run_assisted\n",
        the_ending_owns_up_to_a_password_and_an_assist,
        "ASSISTS NONE";
}

fn text(machine: &impl Memory, label: &str, length: u16) -> String {
    let start = machine.symbols().address(label).unwrap();
    String::from_iter((0..length).map(|index| char::from(machine.peek(start + index))))
}

fn run_right_to<P: Pad>(console: &mut P, state: State) -> Check {
    let has_come = |now: &P| State::of(now) == state;
    (console.hold_until("the door", Frames(200), Buttons::RIGHT, has_come)).map(drop)
}

fn the_timer_counts_ticks_of_play_alike_in_every_region(cart: &Cart) -> Check {
    let cart = cart.with_room(FLAT)?;
    for (region, second) in Region::ALL.into_iter().zip([60, 50, 50]) {
        let mut console = boot_unseen(&cart, region)?;
        console.begin()?;
        // The frame that pauses is played, and the one that resumes is not.
        console.press(&format!("{} 1:start 200 1:start", 61 * second - 2))?;
        for wanted in ["01:00", "01:01"] {
            let what = format!("the time on {region}");
            same(&what, text(&console, "run_time", 5).as_str(), wanted)?;
            console.press("1")?;
        }
    }
    Ok(())
}

fn the_timer_and_the_deaths_carry_and_stop_at_their_highest(cart: &Cart) -> Check {
    let mut cpu = BareCpu::new(cart.rom())?;
    let tick = cart.rom().symbols().address("records_count_tick")?;
    cpu.call("records_clear", Registers::default())?;
    for count in 1..6100 {
        for _ in 0..60 {
            cpu.call(tick, Registers::default())?;
        }
        cpu.call("records_count_death", Registers::default())?;
        let (seconds, deaths) = (count.min(5999), count.min(999));
        let wanted = format!("{:02}:{:02}{deaths:03}", seconds / 60, seconds % 60);
        same("the records", text(&cpu, "records", 8), wanted)?;
    }
    Ok(())
}

fn a_card_comes_before_each_later_world_and_keeps_a_press(cart: &Cart) -> Check {
    let cart = with_worlds(cart, &[2, 2, 4])?;
    for (region, second) in Region::ALL.into_iter().zip([60, 50, 50]) {
        let mut console = boot_unseen(&cart, region)?;
        console.press("1:start")?;
        same("the first state", State::of(&console), State::Entering)?;
        console.reach(State::Playing)?;
        run_right_to(&mut console, State::Entering)?;
        console.reach(State::Playing)?;
        run_right_to(&mut console, State::Card)?;

        console.press("40 1:a 1:start")?;
        let is_over = |now: &BareConsole| State::of(now) != State::Card;
        let rest = console.hold_until("the room", Frames(200), Buttons::NONE, is_over)?;
        same("the card's frames", 42 + rest.0, 3 * second)?;
        console.reach(State::Playing)?;
        console.press("1")?;
        let found = ["room", "on_ground"].map(|label| console.peek(label));
        same("the jump on the first tick", found, [2, 0])?;
    }
    Ok(())
}

fn rooms_are_numbered_within_their_world(cart: &Cart) -> Check {
    let cart = with_worlds(cart, &[[1; 1].as_slice(), &[3; 11]].concat())?;
    let mut cpu = BareCpu::new(cart.rom())?;
    for (a, label) in [(0, "1-1 "), (1, "3-1 "), (9, "3-9 "), (10, "3-10")] {
        let room = Registers {
            a,
            ..Registers::default()
        };
        cpu.call("room_enter", room)?;
        same("the label", text(&cpu, "room_label", 4).as_str(), label)?;
    }
    Ok(())
}

fn the_ending_reports_a_whole_run(cart: &Cart) -> Check {
    let cart = cart.variant(|build| build.rooms(&[HARM, &corridor("")]))?;
    let mut console = boot(&cart)?;
    // Reduced flashing and the practice view change nothing of play.
    console.set_options("down down a down a")?;
    console.begin()?;
    let is_down = |now: &Console| now.peek("lives") == 2;
    console.hold_until("the pit", Frames(99), Buttons::LEFT, is_down)?;
    console.press("12 14:right 36:right+a")?;
    run_right_to(&mut console, State::Entering)?;
    console.reach(State::Playing)?;
    run_right_to(&mut console, State::Ending)?;
    console.reach(State::Ending)?;
    console.tap("a")?;
    let time = format!("◷ TIME {}", text(&console, "run_time", 5));
    assert_ne!(time, "◷ TIME 00:00");
    let report = [
        (8, time.as_str()),
        (10, "☠ DEATHS 001"),
        (12, "$ COINS 02/02"),
        (14, "@ MODE NORMAL"),
        (16, "♥ ASSISTS NONE"),
        (18, "THANKS FOR PLAYING"),
    ];
    expect_page(&cart, &mut console, &report)?;
    console.tap("start")?;
    console.reach(State::Credits)?;
    console.tap("start start")?;
    let records = text(&console, "records", 8);
    same("the next run's records", records.as_str(), "00:00000")
}

fn the_ending_owns_up_to_a_password_and_an_assist(cart: &Cart) -> Check {
    let cart = with_worlds(cart, &[1, 4])?;
    let mut console = boot(&cart)?;
    console.set_options(HALF_SPEED)?;
    type_in(&mut console, "REALM")?;
    console.tap("start")?;
    console.reach(State::Playing)?;
    console.tap("start right a")?;
    console.reach(State::Options)?;
    console.tap(&format!("{HALF_SPEED} b"))?;
    console.reach(State::Paused)?;
    console.tap("start")?;
    run_right_to(&mut console, State::Ending)?;
    console.reach(State::Ending)?;
    let report = [
        (12, "$ COINS 01/02"),
        (14, "@ MODE ARCADE"),
        (16, "♥ ASSISTS USED"),
        (18, "COUNTED FROM 4-1"),
    ];
    expect_page(&cart, &mut console, &report)
}
