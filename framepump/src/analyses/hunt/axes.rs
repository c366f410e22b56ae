//! Guesses which bytes hold the player's position, by how they answer to the pad.

use super::run::{Run, Snapshot};
use crate::{buttons::Buttons, machines::machine::Machine, memory_map::RAM_SIZE};

const PROBE_FRAMES: usize = 14;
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
            travel(&mut run.machine, buttons)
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

/// How far each byte moves while the buttons are held, if it does so smoothly.
fn travel(machine: &mut Machine, buttons: Buttons) -> Vec<Option<i16>> {
    let mut travel = vec![Some(0); RAM_SIZE];
    for _ in 0..PROBE_FRAMES {
        let before = *machine.view().ram();
        // A jam is for the bursts to find.
        let _ = machine.run_frame(buttons.into());
        for ((sum, old), new) in travel.iter_mut().zip(before).zip(machine.view().ram()) {
            let step = i16::from(new.wrapping_sub(old).cast_signed());
            *sum = sum
                .filter(|_| step.abs() <= LARGEST_STEP)
                .map(|sum| sum + step);
        }
    }
    travel
}
