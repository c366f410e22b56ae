//! Looks for the heaviest frames. Random play alone seldom gets far in a room, so it sets out from
//! points all along the route.

use framepump::{BareConsole, Buttons, Failure, Frames, Memory, PowerOnRam, Region, Rom, Script};

use super::{
    Meter,
    pilot::{boot, frames_of},
};
use crate::{Check, RandomPlay, State};

const BURST: Frames = Frames(200);
/// One frame of play in this many opens the pause menu.
const PAUSE_ODDS: u32 = 400;
const IDLE: Frames = Frames(2_600);
/// The screen offers the console's own medal code, which random presses would hardly ever leave right.
const ENTER_A_CODE: &str = "1:down 1 1:down 1 1:a 40 1:select 40 1:start 40";
const MENU_BURSTS: u64 = 16;
const TAP_PERIOD: Frames = Frames(8);
/// Each burst has a seeded choice of these: what it is called, a label and the value poked there.
const HANDICAPS: [(&str, &str, u8); 3] = [
    ("one health", "health", 1),
    ("steady tints", "option_steady", 1),
    ("the practice view", "option_practice", 1),
];

/// Plays a route from a room's first tick, and a burst of random play from every `spacing` frames of
/// it. A route that is stale or empty is still input.
pub fn survey(start: &BareConsole, route: &Script, spacing: Frames, meter: &mut Meter) -> Check {
    let mut console = start.clone();
    // PAL and Dendy run the same code, so seeds of their own double what is tried at 50 Hz.
    let seed = u16::from_le_bytes([start.peek("room"), start.peek("region")]);
    let mut seeds = fastrand::Rng::with_seed(seed.into());
    burst(console.clone(), seeds.u64(..), meter)?;
    for (frame, (buttons, _)) in (1..).zip(frames_of(route, start.region())) {
        "on the route".clone_into(&mut meter.activity);
        meter.step(&mut console, buttons)?;
        if State::of(&console) != State::Playing {
            break;
        }
        if frame % spacing.0 == 0 {
            burst(console.clone(), seeds.u64(..), meter)?;
        }
    }
    Ok(())
}

/// Meets the screens that no room leads to: it leaves the title idle, and presses buttons at random
/// from each of its items.
pub fn tour(rom: &Rom, region: Region, meter: &mut Meter) -> Check {
    let title = boot(rom, region, PowerOnRam::Zeros, meter)?;
    let mut unseen = vec![
        State::Opening,
        State::Demo,
        State::Options,
        State::Password,
        State::Rooms,
    ];
    "on a tour of the screens".clone_into(&mut meter.activity);
    let mut play = |inputs: &mut dyn Iterator<Item = Buttons>| {
        let mut console = title.clone();
        for buttons in inputs {
            meter.step(&mut console, buttons)?;
            unseen.retain(|&state| state != State::of(&console));
        }
        Check::Ok(())
    };
    play(&mut (0..IDLE.0).map(|_| Buttons::NONE))?;
    play(&mut ENTER_A_CODE.parse::<Script>()?.inputs())?;
    let items = rom.symbols().value("TITLE_ITEMS")? as u64;
    for seed in 0..MENU_BURSTS {
        let mut random = fastrand::Rng::with_seed(seed);
        let downs = (0..seed % items).map(|_| Buttons::DOWN);
        let taps = (0..BURST.0 / 2).map(|_| Buttons::from_bits(1 << random.u8(..8)));
        let presses = downs.chain([Buttons::A]).chain(taps);
        play(&mut presses.flat_map(|buttons| [buttons, Buttons::NONE]))?;
    }
    match unseen[..] {
        [] => Ok(()),
        _ => Err(Failure::new(format!("the tour never met {unseen:?}"))),
    }
}

fn burst(mut console: BareConsole, seed: u64, meter: &mut Meter) -> Check {
    let mut random = fastrand::Rng::with_seed(seed);
    meter.activity = format!("in random play from frame {}", console.frame().0);
    for (name, label, value) in HANDICAPS {
        if random.bool() {
            console.poke(label, value);
            meter.activity += &format!(", {name}");
        }
    }
    for (frame, buttons) in (1..=BURST.0).zip(RandomPlay::new(seed)) {
        let buttons = match State::of(&console) {
            State::Playing if random.u32(..PAUSE_ODDS) == 0 => buttons | Buttons::START,
            State::Playing => buttons,
            _ if frame % TAP_PERIOD.0 == 0 => Buttons::START,
            _ => Buttons::NONE,
        };
        meter.step(&mut console, buttons)?;
    }
    Ok(())
}
