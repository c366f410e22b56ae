//! `ppu-warmup` on a console that comes up with the vblank flag set, as many do. A first wait for
//! vblank then ends at once. <https://www.nesdev.org/wiki/PPU_power_up_state>

use std::ops::ControlFlow;

use super::{
    Check,
    findings::{Findings, Occurrence},
    impression::Impression,
    rules::Rule,
    warmup::{TIME_TO_REPEAT, Warmup},
};
use crate::{
    cpu_registers::CpuRegisters,
    formats::movie::Input,
    machines::{
        console::{Console, frames::Listener},
        machine::{
            View,
            step::{Access, Operation, Step},
        },
    },
    registers::{NMI_ON, PPU_STATUS, VBLANK_FLAG},
    units::{Frames, Site},
};

/// The game starts a frame sooner, and may then wait for a frame more or less.
const FRAMES_OF_SLACK: Frames = Frames(3);

/// `fresh` has just been switched on.
pub(super) fn check(fresh: Console, findings: &mut Findings) {
    // Such a game has been told already that it must wait for longer.
    if findings.has(Rule::PpuWarmup) {
        return;
    }
    // A write of zeros that is lost shows only where there were no zeros before.
    let usual = fresh.clone().with_video_noise().unwrap_or(fresh);
    let Some((mut early, wait)) = with_the_flag_set(usual.clone()) else {
        return;
    };
    let Some(lost) = lost_writes(&mut early).into_sorted().pop() else {
        return;
    };
    let place = lost.place.map(|place| format!("at {place}, "));
    let cause = format!(
        "the vblank flag is often set at power-on, and then this wait ends at once; {}{}",
        place.unwrap_or_default(),
        lost.cause
    );
    let at = Occurrence {
        frame: Frames(1),
        site: wait,
    };
    if ends_alike(usual, &early) {
        findings.add_warning(Rule::PpuWarmup, at, |_| {
            format!("{cause}, though the picture is the same after a second")
        });
    } else {
        findings.add_past(Rule::PpuWarmup, at, cause);
    }
}

/// Runs to the first read of $2002, and gives the CPU what it would have read.
fn with_the_flag_set(mut console: Console) -> Option<(Console, Site)> {
    let mut first_read = FirstRead(None);
    console.begin_frame(Input::default()).ok()?;
    console.run_on(Some(&mut first_read)).ok()?;
    let (read, mut cpu) = (first_read.0?, console.cpu());
    // `bit` and `and` see the flag through A.
    let seen = match read.operation {
        Operation::BIT | Operation::AND => read.before.a & VBLANK_FLAG,
        _ => VBLANK_FLAG,
    };
    match read.operation {
        Operation::BIT => {}
        Operation::LDA | Operation::AND => cpu.a |= seen,
        Operation::LDX => cpu.x |= seen,
        Operation::LDY => cpu.y |= seen,
        _ => return None,
    }
    if seen != 0 {
        cpu.status &= !CpuRegisters::ZERO;
    }
    if seen != 0 || read.operation == Operation::BIT {
        cpu.status |= CpuRegisters::NEGATIVE;
    }
    console.set_cpu(cpu);
    Some((console, read.site))
}

struct FirstRead(Option<Step>);

impl Listener for FirstRead {
    fn hear(&mut self, step: &Step, _: &[Access], _: View) -> ControlFlow<()> {
        if step.read != Some(PPU_STATUS) {
            return ControlFlow::Continue(());
        }
        self.0 = Some(*step);
        ControlFlow::Break(())
    }
}

/// Plays on from inside the first frame.
fn lost_writes(early: &mut Console) -> Findings {
    let mut lost = Findings::new(Some(early.rom().clone()));
    let mut warmup = Warmup::default();
    for frame in 1..=TIME_TO_REPEAT.0 {
        lost.frame = Frames(frame);
        // A jam is the main run's to report.
        let _ = early.play_traced(Input::default(), |step, view| {
            warmup.step(step, view, &mut lost);
        });
    }
    warmup.end_run(&mut lost);
    lost
}

/// Whether the usual start leads to the same picture at about the same time, and the same NMI.
fn ends_alike(mut usual: Console, early: &Console) -> bool {
    let has_nmi = |console: &Console| console.ppu().control & NMI_ON != 0;
    let times = (early.frame() - FRAMES_OF_SLACK).0..=early.frame().0 + FRAMES_OF_SLACK.0;
    while usual.frame().0 < *times.end() && usual.play(Input::default()).is_ok() {
        if times.contains(&usual.frame().0)
            && has_nmi(&usual) == has_nmi(early)
            && Impression::of(&usual).looks_like(&Impression::of(early))
        {
            return true;
        }
    }
    false
}
