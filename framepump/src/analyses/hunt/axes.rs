//! Guesses which bytes hold the player's position, by how they answer to the pad.

use super::run::{Run, Snapshot};
use crate::{buttons::Buttons, memory_map::RAM_SIZE};

const PROBE_FRAMES: usize = 14;
/// Enough for a press to move a sprite by a pixel.
const FRAMES_TO_ANSWER: usize = 8;
/// A position moves in small steps, unlike its fraction or a speed.
const LARGEST_STEP: i16 = 8;
const LEAST_TRAVEL: i16 = 4;

/// For each byte, how far it has been seen to move like an X, and like a Y.
pub(super) struct Axes {
    scores: Vec<[u32; 2]>,
}

impl Axes {
    pub(super) fn new() -> Self {
        Self {
            scores: vec![[0; 2]; RAM_SIZE],
        }
    }

    pub(super) fn probe(&mut self, run: &mut Run, snapshot: &Snapshot) {
        let [left, right, rising, falling] = [
            Buttons::LEFT,
            Buttons::RIGHT,
            Buttons::UP | Buttons::A,
            Buttons::DOWN,
        ]
        .map(|buttons| {
            run.restore(snapshot);
            travel(run, buttons)
        });
        for (index, score) in self.scores.iter_mut().enumerate() {
            let apart = |one: &[Option<i16>], other: &[Option<i16>]| {
                let distance = one[index]
                    .zip(other[index])
                    .map(|(one, other)| (one - other).abs());
                distance
                    .filter(|&distance| distance >= LEAST_TRAVEL)
                    .map_or(0, |distance| distance as u32)
            };
            score[0] += apart(&left, &right);
            score[1] += apart(&rising, &falling);
        }
    }

    /// Indices into RAM, once anything has moved.
    pub(super) fn best(&self) -> Option<[usize; 2]> {
        // Of the bytes that come near the best, the first is likely the variable, and the rest its
        // copies in sprites.
        let best = |axis: usize| {
            let scores = || self.scores.iter().map(|score| u64::from(score[axis]));
            let most = scores().max()?;
            scores().position(|score| score * 3 >= most * 2)
        };
        let [x, y] = [best(0)?, best(1)?];
        (self.scores[x][0] > 0).then_some([x, y])
    }
}

/// Whether the pad moves anything, which it does not in a demo, a cut scene or a death.
pub(super) fn has_control(run: &mut Run, snapshot: &Snapshot, axes: Option<[usize; 2]>) -> bool {
    let [left, right] = [Buttons::LEFT, Buttons::RIGHT | Buttons::A].map(|buttons| {
        run.restore(snapshot);
        for _ in 0..FRAMES_TO_ANSWER {
            run.run_frame([buttons, Buttons::NONE]);
        }
        let view = run.machine.view();
        let position = axes.map(|axes| axes.map(|index| view.ram()[index]));
        (position, *view.oam(), view.ppu().scroll_x)
    });
    left != right
}

/// How far each byte moves while the buttons are held, if it does so smoothly.
fn travel(run: &mut Run, buttons: Buttons) -> Vec<Option<i16>> {
    let mut travel = vec![Some(0); RAM_SIZE];
    for _ in 0..PROBE_FRAMES {
        let before = *run.machine.view().ram();
        run.run_frame([buttons, Buttons::NONE]);
        for ((sum, old), new) in travel.iter_mut().zip(before).zip(run.machine.view().ram()) {
            let step = i16::from(new.wrapping_sub(old).cast_signed());
            *sum = sum
                .filter(|_| step.abs() <= LARGEST_STEP)
                .map(|sum| sum + step);
        }
    }
    travel
}
