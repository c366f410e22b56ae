//! The cycles of the cartridge's worst frames. They are counts, the same on any machine.

use anyhow::Result;
use dash_checks::{
    Cart, Room,
    frames::{Meter, Peak, Profiler, power_on, survey, tour},
    load,
    search::RouteFile,
};
use dash_rom::{Build, Part};
use framepump::{Cycles, Frames, PowerOnRam, Region};
use rayon::prelude::*;
use xtask::say;

type PeakOf = fn(&Meter) -> &Peak;

pub(super) fn run(spacing: Frames) -> Result<()> {
    let cart = Cart::build(&Build::new())?;
    let rooms = cart.rooms().into_par_iter();
    let rooms: Vec<_> = rooms
        .map(|room| measure(&cart, room, spacing))
        .collect::<Result<_>>()?;
    let profiler = Profiler::new(&Build::new().run()?);
    let mut meters = Region::ALL.map(|_| Meter::with_profiler(profiler.clone()));
    for (region, meter) in Region::ALL.into_iter().zip(&mut meters) {
        tour(cart.rom(), region, meter)?;
    }
    for room in &rooms {
        for (meter, in_room) in meters.iter_mut().zip(room) {
            meter.merge(in_room.clone());
        }
    }

    let regions = Region::ALL.map(|region| format!("{region:>8}")).concat();
    let row = |title: &str, meters: &[Meter; 3], cycles: &dyn Fn(&Meter) -> Cycles| {
        let cells = meters.iter().map(|meter| format!("{:>8}", cycles(meter).0));
        format!("  {title:30}{}", String::from_iter(cells))
    };
    say!("{:32}{regions}", "The worst frame, in cycles");
    for (room, meters) in cart.rooms().into_iter().zip(&rooms) {
        say!(
            "{}",
            row(cart.room_name(room), meters, &|meter| meter.play.cycles)
        );
    }

    say!(
        "\n{:32}{regions}{:>12}",
        "The worst frame of play, by part",
        "any frame"
    );
    for part in Part::ALL {
        let most = meters.iter().map(|meter| meter.parts[part].0).max();
        if let Some(most @ 1..) = most {
            let title = part.to_string();
            say!(
                "{}{most:>12}",
                row(&title, &meters, &|meter| meter.play.split[part])
            );
        }
    }

    let (frame, vblank) = (Region::Ntsc.frame_cycles(), Region::Ntsc.vblank_cycles());
    let peaks: [(&str, PeakOf, &str, Cycles); 3] = [
        (
            "frame of play",
            |meter| &meter.play,
            "half an NTSC frame",
            Cycles(frame.0 / 2),
        ),
        (
            "frame outside play",
            |meter| &meter.other,
            "an NTSC frame",
            frame,
        ),
        (
            "work in vblank",
            |meter| &meter.video,
            "NTSC's vblank",
            vblank,
        ),
    ];
    say!("\n{:32}{regions}", "The longest");
    for (title, peak, bound, limit) in peaks {
        let worst = meters.iter().map(peak).max_by_key(|peak| peak.cycles);
        let worst = worst.expect("there are regions");
        let verdict = if worst.cycles < limit {
            "under"
        } else {
            "NOT under"
        };
        let cells = row(title, &meters, &|meter| peak(meter).cycles);
        say!("{cells}  {verdict} {bound}, {}", limit.0);
        say!("    {}", worst.when);
    }

    say!("\nOver each room's route, random play and the menus");
    for (region, meter) in Region::ALL.iter().zip(&meters) {
        say!("  {region}: {meter}");
    }
    Ok(meters.iter().try_for_each(Meter::check_with_mishaps)?)
}

/// In the order of `Region::ALL`.
fn measure(cart: &Cart, room: Room, spacing: Frames) -> Result<[Meter; 3]> {
    let cartridge = Build::new().define("FIRST_ROOM", room.0.into()).run()?;
    let (rom, profiler) = (load(&cartridge)?, Profiler::new(&cartridge));
    let route = RouteFile::of(cart, room).read().unwrap_or_default();
    let mut meters = Region::ALL.map(|_| Meter::with_profiler(profiler.clone()));
    for (region, meter) in Region::ALL.into_iter().zip(&mut meters) {
        let start = power_on(&rom, region, PowerOnRam::Zeros, meter)?;
        survey(&start, &route, spacing, meter)?;
    }
    Ok(meters)
}
