//! Says which part of the cartridge a frame's cycles went to.

use std::{ops::Index, sync::Arc};

use dash_rom::{Cartridge, Part};
use framepump::{BareConsole, Buttons, Cycles, FrameWork};

use crate::Check;

const ADDRESSES: usize = 1 << 16;

/// The part that each address of one cartridge's code belongs to.
#[derive(Clone)]
pub struct Profiler(Arc<[Part]>);

/// Cycles by part.
#[derive(Clone, Copy, Default)]
pub struct Split([Cycles; Part::ALL.len()]);

impl Profiler {
    /// Maps the cartridge.
    pub fn new(cartridge: &Cartridge) -> Self {
        let mut parts = vec![Part::Engine; ADDRESSES];
        for piece in cartridge.output().pieces() {
            if piece.area == "PRG" {
                parts[piece.start..][..piece.size].fill(Part::of(piece.file));
            }
        }
        Self(parts.into())
    }

    /// The view asks the sim where things are and the engine for room in its queue. That time is
    /// the caller's, so that the sim's own is that of its ticks.
    pub(super) fn step(
        &self,
        console: &mut BareConsole,
        buttons: Buttons,
    ) -> Check<(FrameWork, Split)> {
        let (mut split, mut caller) = (Split::default(), None);
        let work = console.step_traced(buttons, &mut |instruction| {
            let depth = instruction.stack_pointer;
            let part = match (self.0[usize::from(instruction.pc.0)], caller) {
                (Part::Sim | Part::Engine, Some((part, then))) if depth <= then => part,
                (part @ (Part::Scenery | Part::Sprites | Part::Words | Part::Sound), _) => {
                    // An `rts` leaves this level, but that shows in the next instruction's depth.
                    caller = Some((part, depth));
                    part
                }
                (part, _) => {
                    caller = None;
                    part
                }
            };
            split.0[part as usize].0 += instruction.cycles.0;
        })?;
        Ok((work, split))
    }
}

impl Split {
    /// Keeps the greater for each part.
    pub(super) fn raise(&mut self, other: Self) {
        for (ours, theirs) in self.0.iter_mut().zip(other.0) {
            *ours = theirs.max(*ours);
        }
    }
}

impl Index<Part> for Split {
    type Output = Cycles;

    fn index(&self, part: Part) -> &Cycles {
        &self.0[part as usize]
    }
}
