//! `scroll-lost`: $2006 and the scroll share one register in the PPU.

use super::{Check, findings::Findings, rules::Rule};
use crate::{
    machines::{
        console::Console,
        machine::{View, step::Step},
    },
    registers::{PPU_ADDRESS, PPU_DATA, PPU_SCROLL},
    units::{Frames, Site},
};

/// The bits of an address that become X and Y. The rest choose the nametable, as $2000 does.
const SCROLL_BITS: u16 = 0x33FF;
/// A screen that was loaded with rendering off may be out of place for a moment as it appears.
const GRACE_AFTER_A_LOAD: Frames = Frames(2);

#[derive(Default)]

pub(super) struct LostScroll {
    /// The last two bytes written to $2006, unless $2005 was written since.
    address: Option<u16>,
    /// The last use of $2007 since then. An address with none after it is meant as the scroll.
    upload: Option<Site>,
    /// For how many more frames a wrong scroll goes unreported.
    grace: Frames,
    /// The address and the upload, if this frame's picture began with them.
    shown: Option<(u16, Site)>,
}

impl Check for LostScroll {
    #[inline]
    fn step(&mut self, step: &Step, _: View, _: &mut Findings) {
        let [before, beam] = step.beam;
        if beam.line < before.line && beam.is_rendering {
            self.shown = self.address.zip(self.upload);
        }
        match (step.target, step.stored()) {
            (Some(PPU_SCROLL), Some(_)) => self.address = None,
            (Some(PPU_ADDRESS), Some(low)) => {
                self.address = Some(self.address.unwrap_or(0) << 8 | u16::from(low));
                self.upload = None;
            }
            // That is `vram-while-rendering`.
            (Some(PPU_DATA), _) if beam.is_rendering && beam.is_on_drawn_line => {
                (self.upload, self.shown) = (None, None);
            }
            (Some(PPU_DATA), _) => {
                self.upload = Some(step.site);
                self.grace = match beam.is_rendering {
                    true => Frames(0),
                    false => GRACE_AFTER_A_LOAD,
                };
            }
            _ => {}
        }
    }

    fn end_frame(&mut self, console: &Console, findings: &mut Findings) {
        let is_blank = || {
            let pixels = console.machine().pixels();
            pixels.iter().all(|&pixel| pixel == pixels[0])
        };
        let Some((address, site)) = self.shown.take() else {
            return;
        };
        if self.grace > Frames(0) {
            self.grace.0 -= 1;
        } else if address & SCROLL_BITS != 0 && !is_blank() {
            findings.add(Rule::ScrollLost, site, |_| {
                format!(
                    "no write to $2005 follows this use of $2007, so the picture is scrolled to ${address:04X}"
                )
            });
        }
    }
}
