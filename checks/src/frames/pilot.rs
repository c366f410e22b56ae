//! Gets a bare console into a room and through it, by what the game shows and never by a count of
//! frames.

use framepump::{
    BareConsole, Buttons, Failure, Frames, Memory, PowerOnRam, Region, Rom, Script, Ticks,
};

use super::Meter;
use crate::{
    Check, Game, Mode, Room, State,
    game::{CADENCE, first_difference},
};

/// Emulators boot a frame or two apart, but by now each shows the title. All that follows is timed
/// by the first press, so one list of inputs plays on them all.
pub(super) const BOOT: Frames = Frames(60);
const TAP_PERIOD: Frames = Frames(40);
/// For the menus, or a world's card.
const TIME_LIMIT: Frames = Frames(900);

/// A console just before the first tick of a run in Normal mode.
pub fn power_on(
    rom: &Rom,
    region: Region,
    ram: PowerOnRam,
    meter: &mut Meter,
) -> Check<BareConsole> {
    let mut console = boot(rom, region, ram, meter)?;
    enter_room(&mut console, |console, buttons| {
        meter.step(console, buttons).map(drop)
    })?;
    Ok(console)
}

/// A console at the title.
pub(super) fn boot(
    rom: &Rom,
    region: Region,
    ram: PowerOnRam,
    meter: &mut Meter,
) -> Check<BareConsole> {
    let mut console = BareConsole::new(rom, region, ram)?;
    meter.activity = "from power-on".to_owned();
    // The reset code polls and counts, which is no lag. The main loop is the first to wait twice.
    let mut waits = 0;
    while console.frame() < BOOT {
        match waits {
            2.. => drop(meter.step(&mut console, Buttons::NONE)?),
            _ if console.step(Buttons::NONE)?.busy.is_some() => waits += 1,
            _ => waits = 0,
        }
    }
    Ok(console)
}

/// Plays a route on a console that is at a room's first tick, until it ends or the room does.
/// After each frame the state must be that of `sim`, which plays the same ticks without the rest
/// of the cartridge. Returns the ticks played.
pub fn follow(console: &mut BareConsole, mut sim: Game, route: &Script) -> Check<Ticks> {
    follow_with(console, &mut sim, route, |console, buttons| {
        console.step(buttons).map(drop)
    })?;
    Ok(sim.now())
}

pub(crate) fn follow_with(
    console: &mut BareConsole,
    sim: &mut Game,
    route: &Script,
    mut step: impl FnMut(&mut BareConsole, Buttons) -> Check,
) -> Check {
    let (region, room) = (console.region(), Room(console.peek("room")));
    for (buttons, ticks) in frames_of(route, region) {
        step(console, buttons)?;
        for _ in 0..ticks.0 {
            sim.tick(buttons)?;
            if sim.reported("EVENT_DOOR") || sim.reported("EVENT_GAME_OVER") {
                let complaint =
                    format!("on {region}, {room} goes on when the bare CPU has left it");
                return sim.check(State::of(console) != State::Playing, complaint);
            }
        }
        if let Some((address, wanted)) = first_difference(console, sim.state()) {
            let name = sim.symbols().name_of(address).unwrap_or_default();
            let found = console.peek(address);
            return Err(sim.fail(format!(
                "on {region}, {room} plays differently from the bare CPU: \
                 {name} is {found}, not {wanted}"
            )));
        }
    }
    Ok(())
}

/// From an ending, goes on into the world of `room`: by itself if the run has found the coins, and
/// otherwise by that world's password.
pub(super) fn unlock(
    console: &mut BareConsole,
    room: Room,
    mut step: impl FnMut(&mut BareConsole, Buttons) -> Check,
) -> Check {
    let mut tap = |console: &mut BareConsole, buttons, rest: Frames| {
        step(console, buttons)?;
        (0..rest.0).try_for_each(|_| step(console, Buttons::NONE))
    };
    for buttons in [Buttons::NONE, Buttons::START, Buttons::START] {
        tap(console, buttons, TAP_PERIOD)?;
    }
    if State::of(console) != State::Title {
        return Ok(());
    }
    let symbols = console.symbols().clone();
    for _ in 0..symbols.value("TITLE_PASSWORD")? {
        tap(console, Buttons::DOWN, Frames(1))?;
    }
    tap(console, Buttons::A, TAP_PERIOD)?;
    let world = console.peek(symbols.address("room_world")? + room.0.into());
    let length = symbols.value("PASSWORD_LENGTH")? as u16;
    let word = symbols.address("passwords")? + u16::from(world) * Mode::ALL.len() as u16 * length;
    let (letters, typed) = (
        symbols.address("password_letters")?,
        symbols.address("password_typed")?,
    );
    for place in 0..length {
        for _ in 0..symbols.value("PASSWORD_LETTERS")? {
            if console.peek(letters + console.peek(typed + place).into())
                != console.peek(word + place)
            {
                tap(console, Buttons::DOWN, Frames(1))?;
            }
        }
        tap(console, Buttons::A, Frames(1))?;
    }
    Ok(())
}

/// Taps Start on the title and in a menu, and otherwise waits, until a room is about to be played.
pub(super) fn enter_room(
    console: &mut BareConsole,
    mut step: impl FnMut(&mut BareConsole, Buttons) -> Check,
) -> Check {
    let symbols = console.symbols();
    let menus = [symbols.value("SCENE_TITLE")?, symbols.value("SCENE_MENU")?];
    for frame in 0..TIME_LIMIT.0 {
        if State::of(console) == State::Playing {
            return Ok(());
        }
        let is_tap = frame % TAP_PERIOD.0 == 0 && menus.contains(&console.peek("scene").into());
        step(
            console,
            if is_tap {
                Buttons::START
            } else {
                Buttons::NONE
            },
        )?;
    }
    let state = State::of(console);
    Err(Failure::new(format!(
        "no room began within {TIME_LIMIT}; the game is in the state {state:?}"
    )))
}

/// Each frame's buttons, and the ticks that it runs by the rule.
pub(super) fn frames_of(route: &Script, region: Region) -> impl Iterator<Item = (Buttons, Ticks)> {
    (0..)
        .zip(route.inputs())
        .filter_map(move |(tick, buttons)| match (region, tick % CADENCE.0) {
            (Region::Ntsc, _) | (_, 2..) => Some((buttons, Ticks(1))),
            (_, 0) => Some((buttons, Ticks(2))),
            (_, 1) => None,
        })
}
