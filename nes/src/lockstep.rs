//! Holds the shortcuts to the exact path.

use crate::{Cartridge, Nes, Observer, Outputs, Pad, Picture, Region, Speaker};

/// One cartridge on four consoles: on the exact path, and with shortcuts unseen, drawn and observed.
pub struct Lockstep {
    consoles: [Nes; 4],
    /// Of the exact path, and of the one that is drawn.
    outputs: [(Picture, Speaker); 2],
}

struct Bystander;

impl Observer for Bystander {}

impl Lockstep {
    /// Switches them on.
    pub fn new(cartridge: Cartridge, region: Region) -> Self {
        let nes = Nes::new(cartridge, region);
        Self {
            consoles: std::array::from_fn(|_| nes.clone()),
            outputs: Default::default(),
        }
    }

    /// The one on the exact path.
    pub fn exact(&self) -> &Nes {
        &self.consoles[0]
    }

    /// Presses each one's reset button.
    pub fn reset(&mut self) {
        self.consoles.iter_mut().for_each(Nes::reset);
    }

    /// Runs a frame on each, and compares their whole states, the picture and the sound. An error
    /// says what differs.
    pub fn run_frame(&mut self, pads: [Pad; 2]) -> Result<(), &'static str> {
        let [exact, unseen, drawn, observed] = &mut self.consoles;
        let [for_exact, for_drawn] = self.outputs.each_mut().map(|(picture, speaker)| Outputs {
            picture: Some(picture),
            speaker: Some(speaker),
            observer: None,
        });
        exact.run_frame_exactly(pads, for_exact);
        unseen.run_frame(pads, Outputs::default());
        drawn.run_frame(pads, for_drawn);
        observed.run_frame(
            pads,
            Outputs {
                observer: Some(&mut Bystander),
                ..Outputs::default()
            },
        );

        let [(true_picture, true_sound), (picture, sound)] = &self.outputs;
        let checks = [
            (unseen == exact, "the shortcuts change the state"),
            (
                drawn == exact,
                "the shortcuts change the state when drawing",
            ),
            (
                observed == exact,
                "the shortcuts change the state when observed",
            ),
            (picture == true_picture, "the shortcuts change the picture"),
            (sound == true_sound, "the shortcuts change the sound"),
        ];
        checks
            .into_iter()
            .try_for_each(|(holds, complaint)| holds.then_some(()).ok_or(complaint))
    }
}
