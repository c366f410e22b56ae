//! Hunts on the quick console for as long as the full one agrees with it, and then on the full.

use std::time::{Duration, Instant};

use fastrand::Rng;

use super::{
    explorer::{Effort, Explorer},
    machine::{Catch, Hold, Run, length},
    shorten::shorten,
};
use crate::{
    Buttons, Frames, Region, bare_cpu::QuickConsole, emulator::Emulator, registers::SPRITE_BITS,
};

/// The two are compared after this many rounds, on a short route.
const FIRST_AUDIT: u64 = 4;
const SHORT_AUDIT: Frames = Frames(600);
/// Halfway, they are compared on a route this long for each second of the whole hunt.
const DEEP_AUDIT: Frames = Frames(120);
/// And on the first route that reads the APU, up to this length.
const APU_AUDIT: Frames = Frames(3_600);

#[derive(Default)]
pub(super) struct Chase {
    /// Confirmed on the full console.
    pub(super) catch: Option<Catch>,
    pub(super) quick: Effort,
    /// The time spent exploring on the quick console, without audits and shortening.
    pub(super) quick_time: Duration,
    pub(super) full: Effort,
    /// Why the quick console was given up.
    pub(super) fallback: Option<String>,
    pub(super) armed: Vec<bool>,
}

/// `start` is the full console at the end of the opening.
pub(super) fn chase(
    start: &Run<Emulator>,
    region: Region,
    mut random: Rng,
    deadline: Instant,
) -> Chase {
    let mut chase = Chase::default();
    chase.fallback = chase.on_quick(start, region, random.fork(), deadline).err();
    if chase.fallback.is_some() {
        let mut explorer = Explorer::new(start.clone(), random);
        while chase.catch.is_none() && Instant::now() < deadline {
            chase.catch = explorer
                .round(deadline)
                .err()
                .map(|catch| shorten(start, catch));
        }
        chase.full = explorer.effort();
        chase.armed.resize(explorer.armed.len(), false);
        (chase.armed.iter_mut().zip(explorer.armed)).for_each(|(armed, is_now)| *armed |= is_now);
    }
    chase
}

impl Chase {
    fn on_quick(
        &mut self,
        full: &Run<Emulator>,
        region: Region,
        random: Rng,
        deadline: Instant,
    ) -> Result<(), String> {
        let handover = full
            .machine
            .hand_over()
            .ok_or("it could not take over from the full one")?;
        let start = Run::new(
            QuickConsole::new(handover, region),
            full.troubles,
            full.recalls.clone(),
        );
        let mut explorer = Explorer::new(start, random);
        let allowed = deadline.saturating_duration_since(Instant::now());
        let mut deep_audit = Some(Frames(DEEP_AUDIT.0 * allowed.as_secs() as u32))
            .filter(|&length| length > SHORT_AUDIT);
        let mut apu_audit = Some(APU_AUDIT);
        for round in 1.. {
            let began = Instant::now();
            let outcome = explorer.round(deadline);
            self.quick_time += began.elapsed();
            (self.quick, self.armed) = (explorer.effort(), explorer.armed.clone());
            if let Err(catch) = outcome {
                let catch = shorten(&explorer.start, catch);
                let what = full.troubles[catch.trouble].describe();
                let confirmed = full.clone().follow(&catch.route).err();
                self.catch = Some(confirmed.ok_or(format!(
                    "it found that {what}, and the full console did not"
                ))?);
                break;
            }
            let is_over = Instant::now() >= deadline;
            let longest = |most| explorer.longest_route(most, |_| true);
            let reads_the_apu =
                || explorer.longest_route(apu_audit?, QuickConsole::has_read_the_apu);
            let route = if round == FIRST_AUDIT || is_over && round < FIRST_AUDIT {
                longest(SHORT_AUDIT)
            } else if let Some(route) = reads_the_apu() {
                apu_audit = None;
                Some(route)
            } else {
                deep_audit
                    .take_if(|_| Instant::now() + allowed / 2 >= deadline)
                    .and_then(longest)
            };
            if let Some(route) = route {
                let catch = audit(explorer.start.clone(), full.clone(), &route)?;
                self.catch = catch.map(|catch| shorten(full, catch));
            }
            if is_over || self.catch.is_some() {
                break;
            }
        }
        Ok(())
    }
}

/// Plays a route on both. The sprites stand for all that a player sees.
fn audit(
    mut quick: Run<QuickConsole>,
    mut full: Run<Emulator>,
    route: &[Hold],
) -> Result<Option<Catch>, String> {
    for &hold in route {
        if let Err(catch) = full.play(hold) {
            return Ok(Some(catch));
        }
        // This route has met no trouble on the quick console.
        let _ = quick.play(hold);
        let differs = |quick: &Run<QuickConsole>, full: &Run<Emulator>| {
            let mut bytes = full.troubles.iter().flat_map(|trouble| trouble.bytes());
            let byte = bytes.find(|&(at, _)| quick.machine.peek(at) != full.machine.peek(at));
            let mut sprites = (quick.machine.oam().iter().zip(full.machine.oam()))
                .zip(SPRITE_BITS.iter().cycle());
            let sprite = sprites.any(|((one, other), bits)| (one ^ other) & bits != 0);
            byte.map(|(_, name)| format!("`{name}`"))
                .or(sprite.then(|| "the sprites".to_owned()))
        };
        // A frame can end a few cycles apart on the two, on either side of a write.
        if let Some(what) = differs(&quick, &full) {
            let (mut quick, mut later) = (quick.clone(), full.clone());
            let pause = Hold {
                frames: Frames(2),
                buttons: Buttons::NONE,
            };
            let _ = (quick.play(pause), later.play(pause));
            if differs(&quick, &later).is_some() {
                return Err(format!(
                    "the two differed in {what} after {} of play",
                    length(&full.route)
                ));
            }
        }
    }
    Ok(None)
}
