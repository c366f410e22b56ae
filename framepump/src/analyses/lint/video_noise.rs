//! `uninit-vram`, which plays the same input with noise in video memory and compares the pictures.

use super::{
    findings::{Findings, Occurrence},
    impression::seen_pixels,
    rules::Rule,
};
use crate::{
    error::Result,
    formats::{movie::Movie, picture::Picture},
    machines::console::Console,
    registers::PPU_MASK,
    units::Frames,
};

/// By then a game has shown its title and its first level, and has written what it ever will.
const LONGEST_RUN: Frames = Frames(900);
const BETWEEN_LOOKS: Frames = Frames(10);

/// `played` has had the main run.
pub(super) fn check(played: &Console, findings: &mut Findings) -> Result<()> {
    let (movie, fresh) = played.rewound()?;
    let Some((frame, [x, y])) = first_difference(&movie, &fresh) else {
        return Ok(());
    };
    if let Some(switched_on) = last_switch_on(&movie, fresh, frame) {
        let cause = format!(
            "the picture of frame {} shows a nametable or a tile that was never written, from ({x}, {y}) on",
            frame.0
        );
        findings.add_past(Rule::UninitVram, switched_on, cause);
    }
    Ok(())
}

fn first_difference(movie: &Movie, fresh: &Console) -> Option<(Frames, [usize; 2])> {
    let (mut clean, mut noisy) = (fresh.clone(), fresh.clone().with_video_noise()?);
    for input in movie.frames().take(LONGEST_RUN.0 as usize) {
        clean.play(input).and(noisy.play(input)).ok()?;
        if !clean.frame().0.is_multiple_of(BETWEEN_LOOKS.0) {
            continue;
        }
        let [one, other] = [&clean, &noisy].map(|console| console.machine().pixels());
        if let Some(index) = seen_pixels().find(|&index| one[index] != other[index]) {
            let pixel = [index % Picture::WIDTH, index / Picture::WIDTH];
            return Some((clean.frame(), pixel));
        }
    }
    None
}

/// The write that turned rendering on for that frame.
fn last_switch_on(movie: &Movie, mut console: Console, shown: Frames) -> Option<Occurrence> {
    let mut last = None;
    for input in movie.frames().take(shown.0 as usize) {
        let frame = Frames(console.frame().0 + 1);
        let outcome = console.play_traced(input, |step, _| {
            if step.written == Some(PPU_MASK) && !step.beam[0].is_rendering {
                last = Some(Occurrence {
                    frame,
                    site: step.site,
                });
            }
        });
        outcome.ok()?;
    }
    last
}
