//! An idle title plays routes.

use std::collections::BTreeSet;

use dash_checks::{Cart, Check, Machine, Mode, Room, State, probe_rooms::HARM, search::RouteFile};
use framepump::{BareConsole, Buttons, Frames, Memory, Region};

use crate::support::screen::{Pad, boot, boot_unseen, corridor, expect_page, same};

/// Through `HARM`, over its spikes.
const ROUTE: &str = "14:right 36:right+a 100:right";
const LONGEST: Frames = Frames(2000);

holds![
    the_demo_plays_routes_to_their_doors_in_every_region_whatever_the_options,
    the_opening_begins_after_ten_idle_seconds_and_leads_to_it,
    it_is_marked_and_named,
    any_button_ends_it_and_does_nothing_else,
    a_route_that_is_missing_stale_or_unreadable_is_passed_over,
    a_route_moves_no_other_byte_of_the_rom,
];

faults! {
    the_demo_runs_slow_at_fifty_hertz:
        "flow/demo.s" "  jsr cadence_update\n  bcc done\n" => "  rts\n",
        the_demo_plays_routes_to_their_doors_in_every_region_whatever_the_options,
        "on PAL";

    the_press_that_ends_it_works_the_title:
        "flow/demo.s" "  jmp title_enter" => "  jsr title_enter\n  jmp title_update",
        any_button_ends_it_and_does_nothing_else,
        "the title after a";

    it_keeps_the_players_protection:
        "flow/run.s" "  jsr protection_apply\n" => "",
        any_button_ends_it_and_does_nothing_else,
        "the next run's protection";
}

/// Rooms of `HARM`, each with its route or none.
fn with_routes(cart: &Cart, routes: &[Option<&[u8]>]) -> Check<Cart> {
    cart.variant(|build| {
        for (number, route) in (1..).zip(routes) {
            if let Some(route) = route {
                build.file(format!("rom/routes/{number:02}.txt"), *route);
            }
        }
        build.rooms(&vec![HARM; routes.len()])
    })
}

fn idle<P: Pad>(console: &mut P) -> Check<Frames> {
    let has_begun = |now: &P| State::of(now) == State::Demo;
    console.hold_until("the demo", Frames(1300), Buttons::NONE, has_begun)
}

/// Watches one room's demo. Returns the room, the frames played, and whether it left by the door.
fn watch(console: &mut BareConsole) -> Check<(Room, Frames, bool)> {
    let room = Room(console.peek("room"));
    let door = console.symbols().value("EVENT_DOOR")? as u16;
    console.reach(State::Demo)?;
    let is_over = |now: &BareConsole| now.peek("scene_age") == 0;
    let frames = console.hold_until("the demo's end", LONGEST, Buttons::NONE, is_over)?;
    let events = console.peek(console.symbols().address("frame_events")? + door / 8);
    Ok((room, frames, events >> (door % 8) & 1 == 1))
}

fn the_demo_plays_routes_to_their_doors_in_every_region_whatever_the_options(cart: &Cart) -> Check {
    let mut lengths = Vec::new();
    for region in Region::ALL {
        let mut console = boot_unseen(cart, region)?;
        console.set_options("a down left")?;
        idle(&mut console)?;
        let mut worlds = Vec::new();
        while State::of(&console) == State::Demo {
            worlds.push(console.peek("room_world_now"));
            let (room, frames, has_won) = watch(&mut console)?;
            same(&format!("the door of {room} on {region}"), has_won, true)?;
            if region == Region::Ntsc {
                let mut game = cart.starting_in(room)?.start(Machine::Bare, Mode::Normal)?;
                for buttons in RouteFile::of(cart, room).read()?.inputs() {
                    if !game.reported("EVENT_DOOR") {
                        game.tick(buttons)?;
                    }
                }
                lengths.push(game.now().0);
            }
            // The door's frame at 50 Hz is one less for each extra tick up to it.
            let ticks = lengths[worlds.len() - 1];
            let extra = u32::from(region != Region::Ntsc) * (ticks + 4) / 6;
            let what = format!("the frames of {room} on {region}");
            same(&what, frames.0 + 1, ticks - extra)?;
        }
        same("the state after it", State::of(&console), State::Title)?;
        let room_world = console.symbols().address("room_world")?;
        let world_of = |room: Room| console.peek(room_world + u16::from(room.0));
        let all = BTreeSet::from_iter(cart.rooms().into_iter().map(world_of));
        let all = BTreeSet::from_iter(all.into_iter().take(4));
        same("the worlds shown", BTreeSet::from_iter(worlds), all)?;
    }
    Ok(())
}

fn the_opening_begins_after_ten_idle_seconds_and_leads_to_it(cart: &Cart) -> Check {
    for (region, second) in Region::ALL.into_iter().zip([60, 50, 50]) {
        let mut console = boot_unseen(cart, region)?;
        console.press("400 700:b")?;
        let has_begun = |now: &_| State::of(now) == State::Opening;
        let wait = console.hold_until("the opening", LONGEST, Buttons::NONE, has_begun)?;
        same("the wait", wait, Frames(10 * second))?;
        same("the opening", idle(&mut console)?, Frames(9 * second))?;
    }
    Ok(())
}

fn it_is_marked_and_named(cart: &Cart) -> Check {
    let cart = cart.variant(|build| {
        (build.rooms(&[&corridor("name: Corridor")])).file("rom/routes/01.txt", "60")
    })?;
    let mut console = boot(&cart)?;
    idle(&mut console)?;
    console.reach(State::Demo)?;
    let marks = [(2, "DEMO PRESS ANY BUTTON"), (3, "1-1 CORRIDOR")];
    expect_page(&cart, &mut console, &marks)
}

fn any_button_ends_it_and_does_nothing_else(cart: &Cart) -> Check {
    let cart = with_routes(cart, &[None, Some(ROUTE.as_bytes())])?;
    let mut demo = boot_unseen(&cart, Region::Ntsc)?;
    demo.set_options("down left")?;
    let mut fresh = demo.clone();
    fresh.begin()?;
    idle(&mut demo)?;
    for wait in ["1", "60", "60"] {
        demo.press(wait)?;
        same("the state", State::of(&demo), State::Demo)?;
        for button in ["a", "b", "select", "start", "up", "down", "left", "right"] {
            let mut console = demo.clone();
            console.press(&format!("40:{button} 1"))?;
            let found = ["game_state", "menu_cursor"].map(|label| console.peek(label));
            same(&format!("the title after {button}"), found, [0, 0])?;

            console.begin()?;
            let protection = console.peek("protection_ticks");
            same("the next run's protection", protection, 180)?;
            let [found, wanted] = [&console, &fresh].map(|it| it.block("sim_start", "sim_end"));
            same("the next run", found, wanted)?;
        }
    }
    Ok(())
}

fn a_route_that_is_missing_stale_or_unreadable_is_passed_over(cart: &Cart) -> Check {
    let saved_oddly = format!("\u{FEFF}# Over.\r\n{}\r\n", ROUTE.to_uppercase());
    let saved_oddly = Vec::from_iter(saved_oddly.encode_utf16().flat_map(u16::to_le_bytes));
    let too_long = "2:a 2 ".repeat(32);
    let good = Some(ROUTE.as_bytes());
    let routes: [Option<&[u8]>; 16] = [
        // The second room of a quarter is preferred, and the first is the last resort.
        [good, Some(&saved_oddly), good, good],
        [good, None, Some(b"12:rihgt"), Some(b"3:right 4")],
        [Some(b""), Some(too_long.as_bytes()), Some(b"\xFF"), None],
        [None, None, Some(b"400:right"), good],
    ]
    .concat()
    .try_into()
    .unwrap();
    let mut console = boot_unseen(&with_routes(cart, &routes)?, Region::Ntsc)?;
    idle(&mut console)?;
    for (wanted_room, wanted_win) in [(1, true), (4, true), (14, false)] {
        let (room, frames, has_won) = watch(&mut console)?;
        same("the demo", (room, has_won), (Room(wanted_room), wanted_win))?;
        assert!(has_won || frames < Frames(30), "it went on after a hit");
    }
    same("the state after it", State::of(&console), State::Title)?;

    let mut console = boot_unseen(&with_routes(cart, &[None])?, Region::Ntsc)?;
    for _ in 0..1300 {
        console.press("1")?;
        same(
            "a demo with no route",
            State::of(&console) == State::Demo,
            false,
        )?;
    }
    same(
        "the state after the opening",
        State::of(&console),
        State::Title,
    )?;
    console.begin()
}

fn a_route_moves_no_other_byte_of_the_rom(cart: &Cart) -> Check {
    let without = with_routes(cart, &[None])?;
    let with = with_routes(cart, &[Some(ROUTE.as_bytes())])?;
    let start = usize::from(with.rom().symbols().address("demo_rooms")?.0) - 0x8000 + 16;
    let pairs = with.rom().bytes().iter().zip(without.rom().bytes());
    let changed = Vec::from_iter(pairs.enumerate().filter(|(_, (a, b))| a != b));
    assert!(!changed.is_empty());
    let demo = start..start + 8 + 256;
    assert!(changed.iter().all(|(offset, _)| demo.contains(offset)));
    Ok(())
}
