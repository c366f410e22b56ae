//! Plays a game, and finds what a console would not forgive.

pub(crate) mod allow;
mod banks;
mod breakdowns;
mod cartridge_ram;
mod check;
mod conflicts;
mod cpu;
pub(crate) mod findings;
mod glitches;
pub(crate) mod header;
mod impression;
mod interrupts;
mod mappers;
mod mischief;
mod races;
mod regions;
pub(crate) mod rules;
mod scroll;
mod shared_ram;
mod sprites;
mod stack;
mod timing;
mod uninit;
mod vblank_flag;
mod video;
mod video_noise;
mod waiting;
mod warmup;

use self::{
    breakdowns::look_for_a_hang,
    check::{Check, OnEvents},
    findings::Findings,
    rules::Rule,
};
use super::{
    crash::CrashWatch,
    game::Game,
    pilot::{self, Pilot},
};
use crate::{
    error::Result,
    formats::movie::{Movie, Restart},
    machines::console::Console,
    units::Frames,
};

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
    let movie_length = Frames(movie.map_or(0, |movie| movie.inputs().len() as u32));
    while console.frame() < frames && !findings.has_crashed() {
        let mut input = pilot.next(&console);
        if console.frame() >= movie_length {
            input = mischief::add_to(input, console.frame(), frames);
        }
        if input.restart.is_some() {
            look_for_a_hang(&console, findings)?;
        }
        if input.restart == Some(Restart::Power) {
            checks.end_run(findings);
            checks.0.judge(&console, findings)?;
            checks = power_on(&console);
        }
        findings.frame = Frames(console.frame().0 + 1);
        // A jam is a finding, and no failure.
        let _ = console.play_traced(input, |step, view| {
            if !findings.has_crashed() {
                checks.step(step, view, findings);
            }
        });
        if !findings.has_crashed() || findings.has(Rule::CpuJam) {
            checks.end_frame(&console, findings);
        }
    }
    checks.end_run(findings);
    checks.0.judge(&console, findings)?;
    if !findings.has_crashed() {
        look_for_a_hang(&console, findings)?;
        banks::check(&console.rewound()?.1, findings);
        vblank_flag::check(console.rewound()?.1, findings);
        video_noise::check(&console, findings)?;
        if !findings.has(Rule::Hang) {
            regions::check(&console, findings)?;
        }
    }
    Ok(Played {
        console,
        is_lost: pilot.is_lost(),
    })
}

fn power_on(console: &Console) -> (uninit::Uninit, impl Check + use<>) {
    let (header, region) = (console.rom().header(), console.region());
    let stack = (
        CrashWatch::default(),
        (stack::Stack::default(), stack::Buffers::default()),
    );
    let mapper = (
        (
            races::Races::new(header),
            conflicts::BusConflicts::new(console.rom().board()),
        ),
        (
            mappers::Mmc1Control::new(header),
            mappers::Mmc3Irq::new(header),
        ),
    );
    let video = (
        (warmup::Warmup::default(), video::Color0d::default()),
        (
            scroll::LostScroll::default(),
            sprites::OamAddress::default(),
        ),
    );
    let on_events = OnEvents((stack, (mapper, video)));

    let cpu = (cpu::Opcodes::default(), waiting::Waiting::default());
    let memory = (
        shared_ram::SharedRam::default(),
        cartridge_ram::UndeclaredRam::new(console.rom()),
    );
    let drawing = (video::Drawing::new(region), sprites::Sprites::new(region));
    let timing = (timing::VblankPoll::default(), timing::PadReads::default());
    let others = (on_events, ((cpu, memory), (drawing, timing)));
    (uninit::Uninit::new(header), others)
}
