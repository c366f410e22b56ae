//! Plays a game, and finds what a console would not forgive.

pub(crate) mod allow;
mod banks;
mod cpu;
pub(crate) mod findings;
pub(crate) mod header;
mod interrupts;
mod regions;
pub(crate) mod rules;
mod sprites;
mod timing;
mod uninit;
mod video;

use self::{findings::Findings, rules::Rule};
use super::{
    game::Game,
    pilot::{self, Pilot},
};
use crate::{
    error::Result,
    formats::movie::{Movie, Restart},
    machines::{
        console::Console,
        machine::{View, step::Step},
    },
    units::Frames,
};

/// Some rules, and what they must remember.
trait Check {
    fn step(&mut self, step: &Step, view: View, findings: &mut Findings);

    fn end_frame(&mut self, _console: &Console, _findings: &mut Findings) {}

    fn end_run(&mut self, _findings: &mut Findings) {}
}

/// Two checks, one after the other. Unlike a list of boxes, this compiles to one function.
impl<First: Check, Second: Check> Check for (First, Second) {
    #[inline(always)]
    fn step(&mut self, step: &Step, view: View, findings: &mut Findings) {
        self.0.step(step, view, findings);
        self.1.step(step, view, findings);
    }

    fn end_frame(&mut self, console: &Console, findings: &mut Findings) {
        self.0.end_frame(console, findings);
        self.1.end_frame(console, findings);
    }

    fn end_run(&mut self, findings: &mut Findings) {
        self.0.end_run(findings);
        self.1.end_run(findings);
    }
}

pub(crate) struct Played {
    /// At the end of the run.
    pub(crate) console: Console,
    /// Whether the game never answered to the pad.
    pub(crate) is_lost: bool,
}

/// Plays the movie, and on from there, and then starts the game in other ways.
pub(crate) fn play(
    game: &Game,
    movie: Option<&Movie>,
    frames: Option<u32>,
    findings: &mut Findings,
) -> Result<Played> {
    let mut console = game.power_on(movie)?;
    let mut pilot = Pilot::new(game.random(), movie.iter().flat_map(|movie| movie.frames()));
    let frames = pilot::length(frames, movie);
    let mut checks = power_on(&console);
    while console.frame() < frames {
        let input = pilot.next(&console);
        if input.restart == Some(Restart::Power) {
            checks.end_run(findings);
            checks = power_on(&console);
        }
        findings.frame = Frames(console.frame().0 + 1);
        let outcome = console.play_traced(input, |step, view| checks.step(step, view, findings));
        checks.end_frame(&console, findings);
        if outcome.is_err() && findings.has(Rule::CpuJam) {
            break;
        }
    }
    checks.end_run(findings);
    if !findings.has(Rule::CpuJam) {
        banks::check(&console.rewound()?.1, findings);
        regions::check(&console, findings)?;
    }
    Ok(Played {
        console,
        is_lost: pilot.is_lost(),
    })
}

fn power_on(console: &Console) -> impl Check + use<> {
    let (header, region) = (console.rom().header(), console.region());
    let cpu = (
        cpu::Opcodes::default(),
        (cpu::Stack::default(), cpu::UndeclaredRam::new(header)),
    );
    let memory = (interrupts::Clobbers::default(), uninit::Uninit::new(header));
    let video = (
        video::Warmup::default(),
        (video::Drawing::new(region), video::Color0d::default()),
    );
    let timing = (timing::Lag::default(), timing::PadReads::default());
    (
        (cpu, memory),
        (video, (sprites::Sprites::new(region), timing)),
    )
}
