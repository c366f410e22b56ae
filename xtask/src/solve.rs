//! `cargo xtask solve`.

mod map;

use std::{path::Path, time::Instant};

use anyhow::{Context, Result, bail, ensure};
use dash_checks::{
    Cart, Room,
    search::{RouteFile, Solution, Stage, solve},
};
use dash_rom::Build;

use self::map::Map;
use crate::{CheckFailed, build, progress};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    #[command(flatten)]
    rooms: RoomChoice,
}

#[derive(clap::Args)]
pub(crate) struct RoomChoice {
    /// A room's number, from 1, or its name or file in rom/rooms; every room if there is none
    room: Option<String>,
}

pub(crate) fn run(arguments: &Arguments) -> Result<()> {
    let cart = Cart::build(&Build::new())?;
    let mut unsolved = Vec::new();
    for room in arguments.rooms.find(&cart)? {
        if !solve_one(&cart, room)? {
            unsolved.push(cart.room_name(room));
        }
    }
    ensure!(
        unsolved.is_empty(),
        CheckFailed(format!("found no way through {}", unsolved.join(", ")))
    );
    Ok(())
}

fn solve_one(cart: &Cart, room: Room) -> Result<bool> {
    let (began, progress) = (Instant::now(), progress::reporter());
    let stage = Stage::new(cart, room, &progress)?;
    let solution = solve(&stage)?;
    let (name, seconds) = (cart.room_name(room), began.elapsed().as_secs_f64());

    let mut map = Map::of(&stage.cart)?;
    match &solution {
        Solution::Human(route) | Solution::Tight(route, ..) => {
            say!(
                "{name}: a route of {} ticks, in {seconds:.1} s",
                route.inputs().count()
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
            say!("  any route file that it has is left as it was");
            map.draw_reach(reached);
            map.draw_route(&stage.path(closest)?, closest);
        }
    }
    let picture = build::target_folder("solve")?.join(format!("{name}.png"));
    map.save(&picture)?;
    say!("  picture: {}", picture.display());
    Ok(!matches!(solution, Solution::Stuck { .. }))
}

impl RoomChoice {
    pub(crate) fn find(&self, cart: &Cart) -> Result<Vec<Room>> {
        let rooms = cart.rooms();
        let Some(wanted) = &self.room else {
            return Ok(rooms);
        };
        // A file counts only if it is the one in the checkout: a copy elsewhere may differ.
        let (folder, file) = (build::workspace()?.join("rom/rooms"), Path::new(wanted));
        let is_ours = file
            .canonicalize()
            .is_ok_and(|file| file.parent() == folder.canonicalize().ok().as_deref());
        let stem = if is_ours {
            file.file_stem().unwrap_or_default()
        } else {
            file.as_os_str()
        };
        let is_wanted = |room: &&Room| {
            wanted.parse() == Ok(usize::from(room.0) + 1) || stem == cart.room_name(**room)
        };
        let Some(&room) = rooms.iter().find(is_wanted) else {
            let names = Vec::from_iter(rooms.iter().map(|&room| cart.room_name(room))).join(", ");
            bail!(
                "there is no room `{wanted}`; give a number from 1 to {}, or one of {names}",
                rooms.len()
            );
        };
        Ok(vec![room])
    }
}
