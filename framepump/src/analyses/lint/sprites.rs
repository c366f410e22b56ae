//! `oam-decay`, `oam-address` and `sprite-limit`.

use super::{
    Check,
    findings::{Findings, Occurrence},
    glitches::Glitches,
    rules::Rule,
};
use crate::{
    formats::picture::Picture,
    machines::{
        console::Console,
        machine::{
            View,
            step::{Beam, Step},
        },
    },
    registers::{OAM_ADDRESS, OAM_DATA, OAM_DMA, PALETTE, PPU_MASK},
    units::{Cycles, Frames, Region, Site},
};

const SPRITES_ON_A_LINE: u8 = 8;
const OAM_SIZE: u16 = 256;
/// How much longer than the gap between two pictures OAM is trusted to last.
const SLACK: Cycles = Cycles(2_000);

/// OAM is dynamic memory, which only rendering refreshes.
pub(super) struct Sprites {
    longest_gap: Cycles,
    gap: Cycles,
    contents: Contents,
    bytes_written: u16,
    /// The last writes to $2001 and to OAM.
    switched_on: Option<Site>,
    filled: Option<Site>,
    /// The sprites' height, if this frame has shown any.
    height: Option<u16>,
    first_overflow: Option<Overflow>,
    overflow_frames: Frames,
    glitches: Glitches,
    /// The last frame that showed stale sprites.
    spoiled: Option<Frames>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Contents {
    NeverWritten,
    Fresh,
    Decayed,
}

/// A line with more sprites than the PPU draws.
struct Overflow {
    /// The frame, and the write that filled OAM.
    at: Occurrence,
    line: usize,
    sprites: u8,
}

impl Sprites {
    pub(super) fn new(region: Region) -> Self {
        let between_pictures = match region {
            Region::Ntsc => 2_500,
            Region::Pal => 7_700,
            Region::Dendy => 8_200,
        };
        Self {
            longest_gap: Cycles(between_pictures + SLACK.0),
            gap: Cycles(0),
            contents: Contents::NeverWritten,
            bytes_written: 0,
            switched_on: None,
            filled: None,
            height: None,
            first_overflow: None,
            overflow_frames: Frames(0),
            glitches: Glitches::default(),
            spoiled: None,
        }
    }

    fn fill(&mut self, site: Site, bytes: u16) {
        self.bytes_written += bytes;
        (self.gap, self.filled) = (Cycles(0), Some(site));
        if self.bytes_written >= OAM_SIZE {
            (self.contents, self.bytes_written) = (Contents::Fresh, 0);
        }
    }
}

impl Check for Sprites {
    fn step(&mut self, step: &Step, view: View, findings: &mut Findings) {
        let [before, beam] = step.beam;
        let is_refreshed = |beam: Beam| beam.is_rendering && beam.is_on_drawn_line;
        if !is_refreshed(before) {
            self.gap.0 += step.cycles.0;
        }
        if self.gap > self.longest_gap {
            self.bytes_written = 0;
            if self.contents == Contents::Fresh {
                self.contents = Contents::Decayed;
            }
        }
        match step.written {
            Some(OAM_DMA) => self.fill(step.site, OAM_SIZE),
            Some(OAM_DATA) => self.fill(step.site, 1),
            Some(PPU_MASK) if !before.shows_sprites => self.switched_on = Some(step.site),
            _ => {}
        }
        if is_refreshed(beam) {
            self.gap = Cycles(0);
        }
        if !beam.shows_sprites || usize::from(beam.line) >= Picture::HEIGHT {
            return;
        }
        let cause = match self.contents {
            Contents::Fresh => {
                self.height = Some(beam.sprite_height);
                return;
            }
            _ if self.spoiled == Some(findings.frame) || is_dark(view) => return,
            Contents::NeverWritten => "has not been filled since power-on",
            Contents::Decayed => "has decayed while rendering was off",
        };
        self.spoiled = Some(findings.frame);
        let (site, line) = (self.switched_on.unwrap_or(step.site), beam.line);
        let cause = || format!("sprites are shown on line {line}, from OAM that {cause}");
        self.glitches.add(Rule::OamDecay, site, cause, findings);
    }

    fn end_frame(&mut self, console: &Console, findings: &mut Findings) {
        let Some((height, site)) = self.height.take().zip(self.filled) else {
            return;
        };
        let mut counts = [0; Picture::HEIGHT];
        for &y in console.view().oam().iter().step_by(4) {
            let lines = counts
                .iter_mut()
                .skip(usize::from(y) + 1)
                .take(height.into());
            lines.for_each(|count| *count += 1);
        }
        if let Some(line) = counts.iter().position(|&count| count > SPRITES_ON_A_LINE) {
            self.overflow_frames.0 += 1;
            self.first_overflow.get_or_insert(Overflow {
                at: findings.occurrence(site),
                line,
                sprites: counts[line],
            });
        }
    }

    fn end_run(&mut self, findings: &mut Findings) {
        if let Some(Overflow { at, line, sprites }) = self.first_overflow {
            let cause = format!(
                "line {line} has {sprites} sprites, and the PPU draws eight; {} had such a line",
                self.overflow_frames
            );
            findings.add_past(Rule::SpriteLimit, at, cause);
        }
    }
}

/// Whether every colour is the same, as before a fade-in, so that no sprite can be seen.
fn is_dark(view: View) -> bool {
    const COLORS: u16 = 32;
    const BLACK: u8 = 0x0F;
    let color = |entry| match view.peek_video(PALETTE + entry) & 0x3F {
        0x0D | 0x1D => BLACK,
        color if color & 0x0E == 0x0E => BLACK,
        color => color,
    };
    let mut drawn = (1..COLORS).filter(|entry| !entry.is_multiple_of(4));
    drawn.all(|entry| color(entry) == color(0))
}

/// A DMA writes from wherever $2003 points. Rendering leaves that at 0, unless it is cut short.
pub(super) struct OamAddress {
    /// It is not known once rendering has stopped in the picture.
    address: Option<u8>,
    /// The last DMA and its address, if that was not 0.
    stray_dma: Option<(Site, Option<u8>)>,
}

impl Default for OamAddress {
    fn default() -> Self {
        Self {
            address: Some(0),
            stray_dma: None,
        }
    }
}

impl Check for OamAddress {
    #[inline]
    fn step(&mut self, step: &Step, _: View, findings: &mut Findings) {
        let [before, beam] = step.beam;
        if before.is_rendering && before.is_on_drawn_line {
            self.address = beam.is_rendering.then_some(0);
        }
        match step.written {
            Some(OAM_ADDRESS) => self.address = step.stored(),
            Some(OAM_DATA) => self.address = self.address.map(|at| at.wrapping_add(1)),
            Some(OAM_DMA) => {
                self.stray_dma = (self.address != Some(0)).then_some((step.site, self.address));
            }
            _ => {}
        }
        let is_shown = beam.shows_sprites && usize::from(beam.line) < Picture::HEIGHT;
        if let Some((site, address)) = self.stray_dma.take_if(|_| is_shown) {
            findings.add(Rule::OamAddress, site, |_| {
                let start = address.map_or(
                    "wherever $2003 was when rendering stopped in mid-picture".to_owned(),
                    |address| format!("${address:02X}"),
                );
                format!(
                    "OAM DMA begins at {start}, and not at 0, so sprites are shifted or spoiled"
                )
            });
        }
    }
}
