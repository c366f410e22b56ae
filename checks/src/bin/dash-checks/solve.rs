//! `cargo xtask solve`.

mod map;

use std::{path::Path, time::Instant};

use anyhow::{Context, Result, ensure};
use dash_checks::{
    Cart, Room,
    frames::{Run, fresh_route},
    search::{RouteFile, Solution, Stage, solve_showing},
};
use dash_rom::Build;
use framepump::Region;
use xtask::{
    build,
    heavy::arguments::{RoomChoice, Solve},
    output,
    rooms::find_room,
    say,
};

use self::map::Map;
use crate::{CheckFailed, progress};

pub(crate) fn run(arguments: &Solve) -> Result<()> {
    let cart = Cart::build(&Build::new())?;
    let mut unsolved = Vec::new();
    for room in chosen_rooms(&arguments.rooms, &cart)? {
        if arguments.movie.is_some()
            && fresh_route(&cart, room, &cart.starting_in(room)?.bare()?).is_ok()
        {
            continue;
        }
        if !solve_one(&cart, room)? {
            unsolved.push(cart.room_name(room));
        }
    }
    ensure!(
        unsolved.is_empty(),
        CheckFailed(format!("found no way through {}", unsolved.join(", ")))
    );
    arguments.movie.as_deref().map_or(Ok(()), save_movie)
}

/// Builds again, since a new route may have changed the title's demo, and with it the ROM.
fn save_movie(path: &Path) -> Result<()> {
    let build = Build::new();
    let movie = Run::record(&Cart::build(&build)?, Region::Ntsc)?.movie();
    movie.save(path)?;
    let frames = movie.inputs().len();
    let seconds = (frames as f64 / Region::Ntsc.frames_per_second()) as u32;
    let (name, minutes, seconds) = (path.display(), seconds / 60, seconds % 60);
    say!("wrote {name}: {frames} frames ({minutes}:{seconds:02}), to the ending without a hit");
    let rom = output::target_folder("rom")?.join(build::ROM_NAME);
    build::save(&build, &rom)?;
    say!("watch it with: fceux --playmov {name} {}", rom.display());
    Ok(())
}

fn solve_one(cart: &Cart, room: Room) -> Result<bool> {
    let (began, progress) = (Instant::now(), progress::reporter());
    let stage = Stage::new(cart, room, &progress)?;
    let (name, mut map) = (cart.room_name(room), Map::of(&stage.cart)?);
    let picture = output::target_folder("solve")?.join(format!("{name}.png"));
    let mut saved = Ok(());
    let solution = solve_showing(&stage, &mut |reached| {
        let mut first_look = map.clone();
        first_look.draw_reach(reached);
        saved = first_look.save(&picture);
        let seconds = began.elapsed().as_secs_f64();
        say!(
            "{name}: no route at first look, in {seconds:.1} s; the finer searches take up to a minute"
        );
        say!(
            "  meanwhile, this is red wherever the player got to: {}",
            picture.display()
        );
    })?;
    saved?;
    let seconds = began.elapsed().as_secs_f64();

    match &solution {
        Solution::Human(route) | Solution::Tight(route, ..) => {
            say!(
                "{name}: a route of {} ticks, in {seconds:.1} s",
                stage.path(route)?.len()
            );
            if let Solution::Tight(_, miss, coverage) = &solution {
                say!("  warning: it {miss}, so `prove` will refuse the room");
                say!("  the search for a looser one was {coverage}");
            }
            let file = RouteFile::of(cart, room);
            file.write(route)
                .with_context(|| format!("cannot write {}", file.path().display()))?;
            say!("  route:   {}", file.path().display());
            map.draw_route(&stage.path(route)?, route);
        }
        Solution::Stuck {
            closest,
            reached,
            coverage,
        } => {
            say!("{name}: NO ROUTE, in {seconds:.1} s; the last search was {coverage}");
            say!("  the picture is red wherever the player got to, so look at where that ends");
            say!("  any route file that it has is left as it was");
            map.draw_reach(reached);
            map.draw_route(&stage.path(closest)?, closest);
        }
    }
    map.save(&picture)?;
    say!("  picture: {}", picture.display());
    Ok(!matches!(solution, Solution::Stuck { .. }))
}

pub(crate) fn chosen_rooms(choice: &RoomChoice, cart: &Cart) -> Result<Vec<Room>> {
    match &choice.room {
        Some(wanted) => Ok(vec![cart.rooms()[find_room(cart.room_names(), wanted)?]]),
        None => Ok(cart.rooms()),
    }
}
