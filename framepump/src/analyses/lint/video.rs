//! `vram-while-rendering`, `late-oam-dma` and `color-0d`.

use super::{Check, findings::Findings, glitches::Glitches, rules::Rule};
use crate::{
    formats::picture::Picture,
    machines::{
        console::Console,
        machine::{
            View,
            step::{Beam, Step},
        },
    },
    registers::*,
    units::{Region, Site},
};

/// From here to the end of vblank, a PAL PPU refreshes OAM and spoils what is written to it.
const FIRST_PAL_REFRESH_LINE: u16 = 265;
const COLOR_BITS: u8 = 0x3F;
const BLACKER_THAN_BLACK: u8 = 0x0D;
/// In pixels. A TV filters out much shorter dips. <https://www.nesdev.org/wiki/NTSC_video>
const SYNC_PULSE: usize = 25;

pub(super) struct Drawing {
    region: Region,
    /// A DMA runs as the next instruction begins.
    dma: Option<(Site, Beam)>,
    late_dmas: Glitches,
    has_just_written_control: bool,
    /// Whether a write to $2000 raised this frame's NMI, at whatever point of vblank it came.
    is_nmi_late: bool,
}

impl Drawing {
    pub(super) fn new(region: Region) -> Self {
        Self {
            region,
            dma: None,
            late_dmas: Glitches::default(),
            has_just_written_control: false,
            is_nmi_late: false,
        }
    }

    /// The CPU runs one more instruction after the write that raises an NMI.
    fn follow_the_nmi(&mut self, step: &Step) {
        let follows_the_write = std::mem::replace(
            &mut self.has_just_written_control,
            step.written == Some(PPU_CONTROL),
        );
        if step.interrupt.is_some_and(|interrupt| interrupt.is_nmi) {
            self.is_nmi_late = follows_the_write && step.beam[0].is_in_vblank;
        } else if step.begins_vblank() {
            self.is_nmi_late = false;
        }
    }
}

impl Check for Drawing {
    fn step(&mut self, step: &Step, _: View, findings: &mut Findings) {
        let [_, beam] = step.beam;
        if let Some((site, start)) = self.dma.take() {
            let is_refreshing = self.region == Region::Pal && beam.line >= FIRST_PAL_REFRESH_LINE;
            let doing = match start.is_on_drawn_line || beam.is_on_drawn_line {
                true => Some("draws"),
                false => is_refreshing.then_some("of a PAL console refreshes OAM"),
            };
            if let Some(doing) = doing {
                let cause = || {
                    format!(
                        "OAM DMA runs from line {} to line {}, while the PPU {doing}",
                        start.line, beam.line
                    )
                };
                // The rest of that handler's work is late too, so once is enough.
                if self.is_nmi_late {
                    findings.add(Rule::LateOamDma, site, |_| {
                        format!("{}; $2000 switched the NMI on late in a vblank, with no read of $2002 first", cause())
                    });
                } else {
                    self.late_dmas.add(Rule::LateOamDma, site, cause, findings);
                }
            }
        }
        self.follow_the_nmi(step);
        match step.target.filter(|_| beam.is_rendering) {
            Some(OAM_DMA) if step.written.is_some() => self.dma = Some((step.site, beam)),
            Some(PPU_DATA) if beam.is_on_drawn_line => {
                let verb = if step.written.is_some() {
                    "written"
                } else {
                    "read"
                };
                findings.add(Rule::VramWhileRendering, step.site, |_| {
                    format!("$2007 is {verb} on line {}, while the PPU draws; that upsets the scroll and the address", beam.line)
                });
            }
            _ => {}
        }
    }
}

#[derive(Default)]
pub(super) struct Color0d {
    /// The palette entries that have held the colour in this frame, and what wrote it.
    entries: Vec<(u16, Site)>,
    replaced: Vec<u16>,
    false_pulses: Glitches,
}

impl Color0d {
    fn look(&mut self, console: &Console, findings: &mut Findings) {
        let Some(&(_, site)) = self.entries.first() else {
            return;
        };
        let is_0d = |&pixel: &u16| pixel as u8 & COLOR_BITS == BLACKER_THAN_BLACK;
        let pixels = console.machine().pixels();
        let Some(first) = pixels.iter().position(is_0d) else {
            return;
        };
        let sighting = |index: usize| {
            let entries = self.entries.iter().map(|entry| format!("${:04X}", entry.0));
            format!(
                "colour $0D, written to {}, is on screen at ({}, {})",
                Vec::from_iter(entries).join(" and "),
                index % Picture::WIDTH,
                index / Picture::WIDTH,
            )
        };
        let pulse = (pixels.chunks(Picture::WIDTH).enumerate()).find_map(|(y, line)| {
            let mut stretches = line.windows(SYNC_PULSE);
            let x = stretches.position(|stretch| stretch.iter().all(is_0d))?;
            Some(y * Picture::WIDTH + x)
        });
        if let Some(start) = pulse {
            let cause = || format!("{}; some TVs take it for a sync pulse", sighting(start));
            self.false_pulses.add(Rule::Color0d, site, cause, findings);
        } else {
            findings.add_warning(Rule::Color0d, findings.occurrence(site), |_| {
                format!(
                    "{}, in stretches shorter than a sync pulse",
                    sighting(first)
                )
            });
        }
    }
}

impl Check for Color0d {
    fn step(&mut self, step: &Step, _: View, _: &mut Findings) {
        let address = step.beam[0].vram_address;
        if let Some(value) = step
            .stored()
            .filter(|_| step.target == Some(PPU_DATA) && address >= PALETTE)
        {
            // The first colour of each sprite palette is that of a background palette.
            let address = PALETTE
                | address
                    & if address.is_multiple_of(4) {
                        0x0F
                    } else {
                        0x1F
                    };
            self.replaced.retain(|&entry| entry != address);
            if value & COLOR_BITS == BLACKER_THAN_BLACK {
                self.entries.retain(|entry| entry.0 != address);
                self.entries.push((address, step.site));
            } else {
                self.replaced.push(address);
            }
        }
    }

    fn end_frame(&mut self, console: &Console, findings: &mut Findings) {
        self.look(console, findings);
        self.entries
            .retain(|entry| !self.replaced.contains(&entry.0));
        self.replaced.clear();
    }
}
