//! No frame lags, and every frame's uploads fit NTSC's vblank. `cargo xtask verify` plays
//! more roughly still.

use dash_checks::{
    Cart, Check, Room,
    frames::{Meter, Profiler, Run, power_on, survey, tour},
    load,
    search::RouteFile,
};
use dash_rom::{Build, Part};
use framepump::{BareConsole, Buttons, Frames, Memory, PowerOnRam, Region};

use crate::cartridge::a_whole_run;

holds![
    the_routes_win_and_no_room_lags_on_ntsc,
    the_routes_win_and_no_room_lags_on_pal,
    the_routes_win_and_no_room_lags_on_dendy,
    the_movie_allows_for_any_boot_and_a_slip_in_it_is_caught,
];

faults! {
    a_slow_tick_lags_only_where_two_share_a_frame:
        "sim/tick.s" ".proc sim_tick\n"
            => ".proc sim_tick\n  ldy #13\n: dex\n  bne :-\n  dey\n  bne :-\n",
        only_two_ticks_are_too_many,
        "a lag frame on PAL, room 1";

    a_slow_undo_lags_though_no_route_undoes:
        "nes/ppu.s" ".proc ppu_present\n"
            => ".proc ppu_present\n  test_event frame_events, EVENT_UNDO\n  beq :++\n  ldy #24\n: dex\n  bne :-\n  dey\n  bne :-\n:\n",
        the_routes_win_and_no_room_lags_on_ntsc,
        "in random play";

    a_medal_code_takes_too_long_to_accept:
        "flow/password.s" "  inc code_is_accepted\n  rts\n" => "",
        no_screen_lags,
        "on a tour of the screens";

    a_slow_upload_outlasts_vblank:
        "nes/ppu.s" "  sta OAMDMA\n" => "  sta OAMDMA\n  sta OAMDMA\n  sta OAMDMA\n  sta OAMDMA\n  sta OAMDMA\n",
        a_whole_run::the_movie_wins_the_game_without_a_hit_or_a_lag_frame,
        "past NTSC's vblank";

    the_main_loop_disturbs_play:
        "nes/ppu.s" ".proc ppu_present\n" => ".proc ppu_present\n  inc player_x_sub\n",
        a_whole_run::the_movie_wins_the_game_without_a_hit_or_a_lag_frame,
        "plays differently from the bare CPU";
}

fn the_routes_win_and_no_room_lags_on_ntsc(cart: &Cart) -> Check {
    no_room_lags(cart, Region::Ntsc)
}

fn the_routes_win_and_no_room_lags_on_pal(cart: &Cart) -> Check {
    no_room_lags(cart, Region::Pal)
}

fn the_routes_win_and_no_room_lags_on_dendy(cart: &Cart) -> Check {
    no_room_lags(cart, Region::Dendy)
}

fn no_room_lags(cart: &Cart, region: Region) -> Check {
    let (run, mut meter) = (Run::record(cart, region)?, Meter::default());
    for (room, start) in cart.rooms().into_iter().zip(&run.starts) {
        let route = RouteFile::of(cart, room).read()?;
        survey(start, &route, Frames(200), &mut meter)?;
        meter.check()?;
    }
    tour(cart.rom(), region, &mut meter)?;
    meter.check_with_mishaps()
}

fn no_screen_lags(cart: &Cart) -> Check {
    let mut meter = Meter::default();
    tour(cart.rom(), Region::Ntsc, &mut meter)?;
    meter.check()
}

fn only_two_ticks_are_too_many(cart: &Cart) -> Check {
    for region in [Region::Ntsc, Region::Pal] {
        let mut meter = Meter::default();
        let mut console = power_on(cart.rom(), region, PowerOnRam::Zeros, &mut meter)?;
        for _ in 0..10 {
            meter.step(&mut console, Buttons::NONE)?;
        }
        meter.check()?;
    }
    Ok(())
}

fn the_movie_allows_for_any_boot_and_a_slip_in_it_is_caught(cart: &Cart) -> Check {
    let run = Run::record(cart, Region::Ntsc)?;
    let replay = |head_start, lost_frame| {
        let mut console = BareConsole::new(cart.rom(), Region::Ntsc, PowerOnRam::Seeded(3))?;
        for _ in 0..head_start {
            console.step(Buttons::NONE)?;
        }
        run.compare("another emulator", |buttons| {
            let is_lost = Some(console.frame()) == lost_frame;
            console.step(if is_lost { Buttons::DOWN } else { buttons })?;
            Ok(*console.ram())
        })
    };
    replay(3, None)?;
    let last_room = run.starts.last().unwrap();
    let failure = replay(0, Some(last_room.frame())).unwrap_err();
    let place = format!("in {}:", Room(last_room.peek("room")));
    assert!(failure.message().contains(&place), "{failure}");
    Ok(())
}

#[test]
fn a_frames_cycles_go_to_the_part_that_asked_for_them() -> Check {
    let split = |build: &Build| {
        let cartridge = build.run().unwrap();
        let mut meter = Meter::with_profiler(Profiler::new(&cartridge));
        let mut console = power_on(
            &load(&cartridge)?,
            Region::Ntsc,
            PowerOnRam::Zeros,
            &mut meter,
        )?;
        meter.step(&mut console, Buttons::NONE)?;
        let split = Part::ALL.map(|part| meter.play.split[part].0);
        assert_eq!(split.iter().sum::<u64>(), meter.play.cycles.0);
        Check::Ok(split)
    };
    // A routine of the sim, which takes some 1,300 cycles.
    const DAWDLE: &str = "dawdle:\n  ldx #0\n: dex\n  bne :-\n  rts\n.proc sim_tick\n";
    let mut plain = Build::new();
    plain.edit("rom/code/sim/tick.s", ".proc sim_tick\n", DAWDLE);
    let before = split(&plain)?;
    for (file, routine, caller) in [
        ("sim/tick.s", "sim_tick", Part::Sim),
        ("sound/sound.s", "sound_update", Part::Sound),
    ] {
        let start = format!(".proc {routine}\n");
        let call = format!("{start}  jsr dawdle\n");
        let after = split(
            plain
                .clone()
                .edit(format!("rom/code/{file}"), &start, &call),
        )?;
        for ((part, before), after) in Part::ALL.into_iter().zip(before).zip(after) {
            // Moved code crosses other pages, which costs or saves a little.
            let wanted = if part == caller {
                before + 1_300
            } else {
                before
            };
            assert!(
                after.abs_diff(wanted) < 200,
                "{routine}, {part}: {before}, then {after}"
            );
        }
    }
    Ok(())
}
