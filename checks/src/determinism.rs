//! The same presses, by tick, give the same state on every tick, whatever else differs.

use framepump::{Buttons, Memory, PowerOnRam, Region, Ticks};

use crate::{Cart, Check, Machine, Mode, Room, State, game::first_difference};

/// The runs that [`holds`] compares with a first on NTSC.
pub const RUNS: [(&str, Region, PowerOnRam, View); 5] = [
    ("a second run", Region::Ntsc, PowerOnRam::Zeros, View::On),
    (
        "random power-on RAM",
        Region::Ntsc,
        PowerOnRam::Seeded(1),
        View::On,
    ),
    ("PAL", Region::Pal, PowerOnRam::Filled(0xFF), View::On),
    ("Dendy", Region::Dendy, PowerOnRam::Seeded(2), View::On),
    (
        "no picture or sound",
        Region::Ntsc,
        PowerOnRam::Zeros,
        View::Off,
    ),
];

/// Whether the cartridge is built to draw and sound.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum View {
    /// As it ships.
    On,
    /// With `-D VIEW=0`.
    Off,
}

/// Plays input in a room on whole consoles, and returns how many ticks were compared: all of it,
/// unless it left the room. It must change only on even ticks.
pub fn holds(cart: &Cart, room: Room, inputs: &[Buttons]) -> Check<Ticks> {
    let cart = cart.starting_in(room)?;
    let blind = cart.variant(|build| build.define("VIEW", 0))?;

    let mut first = cart.start(Machine::NTSC, Mode::Normal)?;
    let mut states = Vec::new();
    for &buttons in inputs {
        first.tick(buttons)?;
        states.push(first.state().to_vec());
        if State::of(&first) != State::Playing {
            break;
        }
    }

    for (name, region, ram, view) in RUNS {
        let cart = if view == View::On { &cart } else { &blind };
        let mut game = cart.start_on(Machine::Console(region), Mode::Normal, ram)?;
        for (&buttons, expected) in inputs.iter().zip(&states) {
            game.tick(buttons)?;
            if let Some((address, wanted)) = first_difference(&game, expected) {
                let name_of_byte = game.symbols().name_of(address).unwrap_or_default();
                let difference = format!("{name_of_byte} is {}, not {wanted}", game.peek(address));
                return Err(game.fail(format!(
                    "with {name}, {room} plays differently: {difference}"
                )));
            }
        }
    }
    Ok(first.now())
}
