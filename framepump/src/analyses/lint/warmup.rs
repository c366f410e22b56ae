//! `ppu-warmup`: the PPU ignores some writes for about a frame after power-on or reset.

use super::{
    Check,
    findings::{Findings, Occurrence},
    rules::Rule,
};
use crate::{
    machines::{
        console::Console,
        machine::{View, step::Step},
    },
    registers::*,
    units::{Address, Frames, Site},
};

const GUARDED: [Address; 4] = [PPU_CONTROL, PPU_MASK, PPU_SCROLL, PPU_ADDRESS];
pub(super) const TIME_TO_REPEAT: Frames = Frames(60);
const VIDEO_ADDRESS_BITS: u16 = 0x3FFF;

/// The registers come up as zeros, and an ignored write is mended by another. So one matters if
/// $2007 is used by it, or if it would have shown and is not made again.
#[derive(Default)]
pub(super) struct Warmup {
    ignored: Vec<IgnoredWrite>,
    has_rendered: bool,
    /// The last two bytes that went to $2006.
    meant_address: u16,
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
            if (step.beam[0].vram_address ^ self.meant_address) & VIDEO_ADDRESS_BITS == 0 {
                self.ignored.retain(|write| write.register != PPU_ADDRESS);
            }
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
        if register == PPU_ADDRESS {
            self.meant_address = self.meant_address << 8 | u16::from(value);
        }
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
