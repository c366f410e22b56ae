//! Hunts on the quick console for as long as the full one agrees with it, and then on the full.

use std::time::{Duration, Instant};

use fastrand::Rng;

use super::{
    explorer::{Explorer, Stats},
    machine::{Finding, Hold, Run, length},
    shorten::shorten,
};
use crate::{
    Buttons, Frames, Region, bare_cpu::QuickConsole, emulator::Emulator, registers::SPRITE_BITS,
};

/// The two are compared after this many rounds, on a short route.
const FIRST_COMPARISON: u64 = 4;
const SHORT_COMPARISON: Frames = Frames(600);
/// Halfway, they are compared on a route this long for each second of the whole hunt.
const DEEP_COMPARISON: Frames = Frames(120);
/// And on the first route that reads the APU, up to this length.
const APU_COMPARISON: Frames = Frames(3_600);

/// The outcome of exploring, on both consoles.
#[derive(Default)]
pub(super) struct Campaign {
    /// Confirmed on the full console.
    pub(super) finding: Option<Finding>,
    pub(super) quick: Stats,
    /// The time spent exploring on the quick console, without comparisons and shortening.
    pub(super) quick_time: Duration,
    pub(super) full: Stats,
    /// Why the quick console was given up.
    pub(super) fallback: Option<String>,
    pub(super) armed: Vec<bool>,
}

/// `start` is the full console at the end of the opening.
pub(super) fn run(
    start: &Run<Emulator>,
    region: Region,
    mut random: Rng,
    deadline: Instant,
) -> Campaign {
    let mut campaign = Campaign::default();
    campaign.fallback = campaign
        .on_quick(start, region, random.fork(), deadline)
        .err();
    if campaign.fallback.is_some() {
        let mut explorer = Explorer::new(start.clone(), random);
        while campaign.finding.is_none() && Instant::now() < deadline {
            campaign.finding = explorer
                .round(deadline)
                .err()
                .map(|finding| shorten(start, finding));
        }
        campaign.full = explorer.stats();
        campaign.armed.resize(explorer.armed.len(), false);
        (campaign.armed.iter_mut().zip(explorer.armed))
            .for_each(|(armed, is_now)| *armed |= is_now);
    }
    campaign
}

impl Campaign {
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
            full.detectors,
            full.detector_states.clone(),
        );
        let mut explorer = Explorer::new(start, random);
        let allowed = deadline.saturating_duration_since(Instant::now());
        let mut deep_comparison = Some(Frames(DEEP_COMPARISON.0 * allowed.as_secs() as u32))
            .filter(|&length| length > SHORT_COMPARISON);
        let mut apu_comparison = Some(APU_COMPARISON);
        for round in 1.. {
            let began = Instant::now();
            let outcome = explorer.round(deadline);
            self.quick_time += began.elapsed();
            (self.quick, self.armed) = (explorer.stats(), explorer.armed.clone());
            if let Err(finding) = outcome {
                let finding = shorten(&explorer.start, finding);
                let what = full.detectors[finding.detector].describe();
                let confirmed = full.clone().follow(&finding.route).err();
                self.finding = Some(confirmed.ok_or(format!(
                    "it found that {what}, and the full console did not"
                ))?);
                break;
            }
            let is_over = Instant::now() >= deadline;
            let longest = |most| explorer.longest_route(most, |_| true);
            let reads_the_apu =
                || explorer.longest_route(apu_comparison?, QuickConsole::has_read_the_apu);
            let route = if round == FIRST_COMPARISON || is_over && round < FIRST_COMPARISON {
                longest(SHORT_COMPARISON)
            } else if let Some(route) = reads_the_apu() {
                apu_comparison = None;
                Some(route)
            } else {
                deep_comparison
                    .take_if(|_| Instant::now() + allowed / 2 >= deadline)
                    .and_then(longest)
            };
            if let Some(route) = route {
                let finding = compare(explorer.start.clone(), full.clone(), &route)?;
                self.finding = finding.map(|finding| shorten(full, finding));
            }
            if is_over || self.finding.is_some() {
                break;
            }
        }
        Ok(())
    }
}

/// Plays a route on both. The sprites stand for all that a player sees.
fn compare(
    mut quick: Run<QuickConsole>,
    mut full: Run<Emulator>,
    route: &[Hold],
) -> Result<Option<Finding>, String> {
    for &hold in route {
        if let Err(finding) = full.play(hold) {
            return Ok(Some(finding));
        }
        // No detector fired on this route on the quick console.
        let _ = quick.play(hold);
        let differs = |quick: &Run<QuickConsole>, full: &Run<Emulator>| {
            let mut bytes = full.detectors.iter().flat_map(|detector| detector.bytes());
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
