//! `ppu-warmup`, `vram-while-rendering`, `late-oam-dma` and `color-0d`.

use super::{
    Check,
    findings::{Findings, Occurrence},
    rules::Rule,
};
use crate::{
    machines::{
        console::Console,
        machine::{
            View,
            step::{Beam, Step},
        },
    },
    registers::*,
    units::{Address, Frames, Region, Site},
};

const GUARDED: [Address; 4] = [PPU_CONTROL, PPU_MASK, PPU_SCROLL, PPU_ADDRESS];
const TIME_TO_REPEAT: Frames = Frames(60);
/// From here to the end of vblank, a PAL PPU refreshes OAM and spoils what is written to it.
const FIRST_PAL_REFRESH_LINE: u16 = 265;
const COLOR_BITS: u8 = 0x3F;
const BLACKER_THAN_BLACK: u8 = 0x0D;

/// The registers come up as zeros, and an ignored write is mended by another. So one matters if
/// $2007 is used by it, or if it would have shown and is not made again.
#[derive(Default)]
pub(super) struct Warmup {
    ignored: Vec<IgnoredWrite>,
    has_rendered: bool,
}

/// A write that came before the PPU was listening.
struct IgnoredWrite {
    frame: Frames,
    site: Site,
    register: Address,
    value: u8,
}

impl Warmup {
    fn report(
        &mut self,
        findings: &mut Findings,
        outcome: &str,
        matters: impl Fn(&IgnoredWrite) -> bool,
    ) {
        for IgnoredWrite {
            frame,
            site,
            register,
            value,
        } in self.ignored.extract_if(.., |write| matters(write))
        {
            let cause = format!(
                "${value:02X} goes to {register} while the PPU is not yet listening, and {outcome}"
            );
            findings.add_past(Rule::PpuWarmup, Occurrence { frame, site }, cause);
        }
    }

    fn report_unrepeated(&mut self, findings: &mut Findings, age: Frames) {
        let (has_rendered, now) = (self.has_rendered, findings.frame);
        self.report(findings, "is not written again", |write| {
            let shows = match write.register {
                PPU_CONTROL if write.value & NMI_ON != 0 => true,
                PPU_MASK => write.value & BOTH_LAYERS != 0,
                PPU_ADDRESS => false,
                _ => write.value != 0 && has_rendered,
            };
            shows && now - write.frame >= age
        });
    }
}

impl Check for Warmup {
    fn step(&mut self, step: &Step, _: View, findings: &mut Findings) {
        let [_, beam] = step.beam;
        self.has_rendered |= beam.is_rendering;
        if step.target == Some(PPU_DATA) && !self.ignored.is_empty() {
            self.report(
                findings,
                "$2007 is then used at the wrong address",
                |write| {
                    write.register == PPU_ADDRESS
                        || write.register == PPU_CONTROL && write.value & STEP_DOWN != 0
                },
            );
        }
        let Some((register, value)) = step
            .written
            .zip(step.stored())
            .filter(|(at, _)| GUARDED.contains(at))
        else {
            return;
        };
        // $2005 takes two bytes, so a second ignored one does not replace the first.
        if !(beam.is_warming_up && register == PPU_SCROLL && value == 0) {
            self.ignored.retain(|write| write.register != register);
        }
        if beam.is_warming_up {
            self.ignored.push(IgnoredWrite {
                frame: findings.frame,
                site: step.site,
                register,
                value,
            });
        }
    }

    fn end_frame(&mut self, _: &Console, findings: &mut Findings) {
        self.report_unrepeated(findings, TIME_TO_REPEAT);
    }

    fn end_run(&mut self, findings: &mut Findings) {
        self.report_unrepeated(findings, Frames(TIME_TO_REPEAT.0 / 10));
    }
}

pub(super) struct Drawing {
    region: Region,
    /// A DMA runs as the next instruction begins.
    dma: Option<(Site, Beam)>,
}

impl Drawing {
    pub(super) fn new(region: Region) -> Self {
        Self { region, dma: None }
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
                findings.add(Rule::LateOamDma, site, |_| {
                    format!(
                        "OAM DMA runs from line {} to line {}, while the PPU {doing}",
                        start.line, beam.line
                    )
                });
            }
        }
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
        let is_0d = |&pixel: &u16| pixel as u8 & COLOR_BITS == BLACKER_THAN_BLACK;
        if let Some(&(_, site)) = self.entries.first()
            && let Some(index) = console.machine().pixels().iter().position(is_0d)
        {
            findings.add(Rule::Color0d, site, |_| {
                let entries = self.entries.iter().map(|entry| format!("${:04X}", entry.0));
                let entries = Vec::from_iter(entries).join(" and ");
                format!(
                    "colour $0D, written to {entries}, is on screen at ({}, {}); some TVs take it for a sync pulse",
                    index % crate::Picture::WIDTH,
                    index / crate::Picture::WIDTH,
                )
            });
        }
        self.entries
            .retain(|entry| !self.replaced.contains(&entry.0));
        self.replaced.clear();
    }
}
