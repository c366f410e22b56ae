//! Steps that several files of checks share.

use dash_checks::{Cart, Cell, Check, Game, Machine, Mode, Probe, Room, probe_rooms::HARM};
use framepump::{BareCpu, Buttons, Memory, PowerOnRam, Registers, Script, Ticks};

pub(crate) const CLOSET: &str = include_str!("../fixtures/closet.txt");
pub(crate) const FLAT: &str = include_str!("../fixtures/flat.txt");

/// A Normal game on an NTSC console, in the room that this text draws.
pub(crate) fn start_in(cart: &Cart, room: &str) -> Check<Game> {
    cart.with_room(room)?.start(Machine::NTSC, Mode::Normal)
}

/// How high the player gets with this input.
pub(crate) fn rise(start: &Game, script: &str) -> Check<u8> {
    rise_with(start.clone(), script.parse::<Script>()?.inputs())
}

/// How high the player gets with A held for this long.
pub(crate) fn jump_height(game: Game, held: Ticks) -> Check<u8> {
    let pad = |tick| {
        if tick < held.0 {
            Buttons::A
        } else {
            Buttons::NONE
        }
    };
    rise_with(game, (0..40).map(pad))
}

fn rise_with(mut game: Game, inputs: impl Iterator<Item = Buttons>) -> Check<u8> {
    let floor = game.position().y;
    let mut top = floor;
    for buttons in inputs {
        game.tick(buttons)?;
        top = top.min(game.position().y);
    }
    Ok(floor - top)
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Hit {
    Ordinary,
    Piercing,
}

/// Calls the gate, and returns what it reports.
pub(crate) fn hurt(cpu: &mut BareCpu, amount: u16, hit: Hit) -> Check<u8> {
    let [a, x] = amount.to_le_bytes();
    let carry = hit == Hit::Piercing;
    Ok(cpu
        .call("hurt", Registers { a, x, y: 0, carry })?
        .registers
        .a)
}

pub(crate) fn heal(cpu: &mut BareCpu, a: u8) -> Check<u8> {
    let registers = Registers {
        a,
        ..Registers::default()
    };
    Ok(cpu.call("heal", registers)?.registers.a)
}

/// A player who has just walked into the spikes.
pub(crate) fn just_hit(cart: &Cart, machine: Machine) -> Check<Game> {
    let mut game = cart.with_room(HARM)?.start(machine, Mode::Normal)?;
    game.until_change("health", Buttons::RIGHT)?;
    Ok(game)
}

pub(crate) fn under_the_crusher(cart: &Cart) -> Check<Game> {
    let mut game = cart.with_room(HARM)?.bare()?;
    game.put_in(Cell(0x5B))?;
    Ok(game)
}

/// A bare game before a room's first tick, without the cost of another build.
pub(crate) fn bare_in(cart: &Cart, room: Room) -> Check<Game> {
    let mut game = cart.bare()?;
    enter(cart, &mut game, room)?;
    Ok(game)
}

fn enter(cart: &Cart, game: &mut Game, room: Room) -> Check {
    let registers = Registers {
        a: room.0,
        ..Registers::default()
    };
    game.call(|cpu| {
        cpu.call("room_enter", registers)?;
        cart.deliver_room(cpu)
    })
}

/// The room whose file's name ends so.
pub(crate) fn room_named(cart: &Cart, ending: &str) -> Room {
    let mut rooms = cart.rooms().into_iter();
    let found = rooms.find(|&room| cart.room_name(room).ends_with(ending));
    found.unwrap_or_else(|| panic!("no room is named {ending}"))
}

/// A bare game on seeded power-on RAM, with the player on a floor that the seed picks, since
/// random input alone would seldom climb a room.
pub(crate) fn start_anywhere(cart: &Cart, room: Room, mode: Mode, seed: u64) -> Check<Game> {
    let mut game = cart.start_on(Machine::Bare, mode, PowerOnRam::Seeded(seed))?;
    enter(cart, &mut game, room)?;
    let solid = game.constant("CELL_SOLID");
    let is_floor =
        |&place: &u8| game.cell(Cell(place)) == 0 && game.cell(Cell(place + 16)) == solid;
    let floors: Vec<u8> = (0..0xE0).filter(is_floor).collect();
    game.put_in(Cell(fastrand::Rng::with_seed(seed).choice(floors).unwrap()))?;
    Ok(game)
}

/// A game in the probe's room, just before its window opens.
pub(crate) fn prepared(cart: &Cart, machine: Machine, probe: &dyn Probe) -> Check<Game> {
    let mut game = cart.with_room(probe.room())?.start(machine, Mode::Normal)?;
    probe.approach(&mut game)?;
    probe.prepare(&mut game)?;
    Ok(game)
}

/// Holds buttons for a time, and counts the ticks that report an event.
pub(crate) fn count(game: &mut Game, event: &str, ticks: u32, buttons: Buttons) -> Check<u32> {
    let mut count = 0;
    for _ in 0..ticks {
        game.tick(buttons)?;
        count += u32::from(game.reported(event));
    }
    Ok(count)
}

/// Runs into a pit, with a fresh press for each life, until this many are left.
pub(crate) fn fall_until(game: &mut Game, lives: u8, direction: Buttons) -> Check {
    while game.peek("lives") > lives {
        game.until("a new life", Buttons::NONE, |game| game.peek("health") > 0)?;
        game.until_change("lives", direction)?;
    }
    Ok(())
}

/// A room whose last rows are these, under open air with a door out of reach.
pub(crate) fn room_with(rows: &[&str]) -> String {
    let top = [
        "################",
        "#..............#",
        "#D.............#",
        "##.............#",
    ];
    let air = ["#..............#"].repeat(12 - top.len() - rows.len());
    [&top[..], &air, rows].concat().join("\n")
}
