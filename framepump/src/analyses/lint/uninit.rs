//! `uninit-read`, `uninit-save` and `open-bus`: bits that differ from one console to the next may be
//! copied and masked, but must decide nothing.

mod seeds;
mod shadow;
mod taint;
mod trial;
mod uses;

use std::collections::{BTreeMap, BTreeSet};

use self::{
    seeds::Seeds,
    shadow::{Shadow, StepContext},
    taint::{Flag, Origin},
    uses::{Decision, Use},
};
use super::{
    Check,
    findings::Findings,
    rules::{Rule, Severity},
};
use crate::{
    error::Result,
    formats::{picture::Picture, rom::Header},
    machines::{
        console::Console,
        machine::{
            View,
            step::{Mode, Operation, Register, Step},
        },
    },
    memory_map::RAM_MIRRORS_END,
    registers::{CARTRIDGE_RAM, FIRST_HIDDEN_Y, OAM_DMA, PADS, SPRITE_BITS},
    units::{Address, Frames, Site},
};

pub(super) struct Uninit {
    shadow: Shadow,
    /// What the last DMA sent that will show if sprites do.
    in_oam: Vec<Origin>,
    seeds: Seeds,
    /// By the instruction that read the unwritten RAM.
    suspects: BTreeMap<Site, Suspect>,
    has_battery: bool,
    /// The first use of a new battery's RAM. It is no fault if the game goes on to check the save,
    /// as when it works out a checksum by a table.
    unchecked_save: Option<Use>,
}

/// A read of unwritten RAM that has decided something. How much that matters shows only later.
struct Suspect {
    first: Use,
    /// All that it has read so, as in a loop over an array.
    bytes: BTreeSet<Address>,
    last_use: Frames,
    is_only_output: bool,
}

impl Uninit {
    pub(super) fn new(header: &Header) -> Self {
        Self {
            shadow: Shadow::new(),
            in_oam: Vec::new(),
            seeds: Seeds::new(),
            suspects: BTreeMap::new(),
            has_battery: header.has_battery(),
            unchecked_save: None,
        }
    }

    /// Weighs each read of unwritten RAM, once `played` has had the run.
    pub(super) fn judge(&self, played: &Console, findings: &mut Findings) -> Result<()> {
        for suspect in self.suspects.values() {
            let (severity, remark) = self.verdict(suspect, played)?;
            (suspect.first).report(Rule::UninitRead, severity, &remark, findings);
        }
        Ok(())
    }

    fn verdict(&self, suspect: &Suspect, played: &Console) -> Result<(Severity, String)> {
        let origin = suspect.first.origin;
        if let Some(excuse) = self.seeds.excuse(origin) {
            return Ok((Severity::Warning, format!("; {excuse}")));
        }
        // A byte that is never written and still steers the code will do more than any trial can cover.
        let is_unwritten = |&byte| self.shadow.is_unwritten(byte, played.view());
        let is_still_in_use = played.frame() - suspect.last_use < trial::TIME_TO_SHOW;
        if is_still_in_use && !suspect.is_only_output && suspect.bytes.iter().any(is_unwritten) {
            return Ok((Severity::Error, String::new()));
        }
        let in_use = origin.frame..=suspect.last_use;
        Ok(match trial::first_effect(played, &suspect.bytes, in_use)? {
            Some(Frames(frame)) => (
                Severity::Error,
                format!("; another value shows or sounds on frame {frame}"),
            ),
            None => (
                Severity::Warning,
                "; other values look and sound the same".into(),
            ),
        })
    }

    #[inline]
    fn decide(&mut self, flag: Flag, what: Decision, site: Site, findings: &mut Findings) {
        let Some(origin) = flag else {
            return;
        };
        let used = Use { origin, what, site };
        if PADS.contains(&origin.address) {
            used.report(Rule::OpenBus, Severity::Warning, "", findings);
        } else if !(self.has_battery && CARTRIDGE_RAM.contains(&origin.address)) {
            let suspect = self.suspects.entry(origin.site).or_insert(Suspect {
                first: used,
                bytes: BTreeSet::new(),
                last_use: findings.frame,
                is_only_output: true,
            });
            suspect.bytes.insert(origin.address);
            suspect.last_use = findings.frame;
            suspect.is_only_output &= what.is_only_output();
        } else if what == Decision::Branch {
            (self.shadow.trusts_cartridge_ram, self.unchecked_save) = (true, None);
        } else if !self.shadow.trusts_cartridge_ram {
            self.unchecked_save.get_or_insert(used);
        }
    }

    fn branch(&self, step: &Step) -> Flag {
        use Operation::*;
        match step.operation {
            BCC | BCS => self.shadow.carry,
            BEQ | BNE => self.shadow.zero,
            BVC | BVS => self.shadow.overflow,
            BMI | BPL => self.shadow.negative,
            _ => None,
        }
    }

    fn address(&self, context: StepContext) -> Flag {
        let (shadow, step) = (&self.shadow, context.step);
        let register = |register: Register| shadow.registers[register as usize].any();
        let pointer = |low: u16| {
            let high = low & 0xFF00 | low.wrapping_add(1) & 0x00FF;
            [low, high]
                .into_iter()
                .find_map(|at| shadow.read(Address(at), context).any())
        };
        let stacked = |depths: [u8; 2]| {
            (depths.into_iter()).find_map(|depth| {
                shadow
                    .pulled(step.before.stack_pointer, depth, context)
                    .any()
            })
        };
        let in_zero_page = step.operand as u8;
        let indirect = match (step.operation, step.mode) {
            (Operation::RTS, _) => stacked([1, 2]),
            (Operation::RTI, _) => stacked([2, 3]),
            (Operation::TXS, _) => register(Register::X),
            (_, Mode::Indirect) => pointer(step.operand),
            (_, Mode::IndirectX) => pointer(in_zero_page.wrapping_add(step.before.x).into()),
            (_, Mode::IndirectY) => pointer(in_zero_page.into()),
            _ => None,
        };
        indirect.or(step.index().and_then(register))
    }

    fn sprites(&self, page: u8, context: StepContext) -> Vec<Origin> {
        let sprites = (0..=u8::MAX).step_by(4).flat_map(|first| {
            let address = move |field: u8| Address(u16::from_le_bytes([first + field, page]));
            let y = self.shadow.read(address(0), context);
            let is_hidden = context.view.peek(address(0)) & !y.bits >= FIRST_HIDDEN_Y;
            let fields = (0..).zip(SPRITE_BITS).filter(move |_| !is_hidden);
            fields
                .filter_map(move |(field, bits)| self.shadow.read(address(field), context).at(bits))
        });
        sprites.collect()
    }
}

impl Check for Uninit {
    fn step(&mut self, step: &Step, view: View, findings: &mut Findings) {
        let context = StepContext {
            step,
            view,
            frame: findings.frame,
        };
        let is_plain = self.in_oam.is_empty() && self.shadow.is_unaffected_by(step);
        if !is_plain || !self.suspects.is_empty() {
            self.seeds.observe(step, findings.frame);
        }
        if is_plain {
            return;
        }
        self.decide(self.branch(step), Decision::Branch, step.site, findings);
        self.decide(
            self.address(context),
            Decision::Address,
            step.site,
            findings,
        );
        if step.site.offset.is_none() {
            let opcode = self.shadow.read(step.site.address, context);
            self.decide(opcode.any(), Decision::Instruction, step.site, findings);
        }
        let written = self.shadow.run(context);
        self.seeds.note_copy(written.any(), step.written);
        let is_hardware =
            |&at: &Address| at.0 >= RAM_MIRRORS_END && view.cartridge_ram_index(at).is_none();
        if let Some(register) = step.written.filter(is_hardware) {
            self.decide(
                written.any(),
                Decision::Write(register),
                step.site,
                findings,
            );
            if let Some(page) = step.stored().filter(|_| register == OAM_DMA) {
                self.in_oam = self.sprites(page, context);
            }
        }
        let [_, beam] = step.beam;
        if beam.shows_sprites && usize::from(beam.line) < Picture::HEIGHT {
            for origin in std::mem::take(&mut self.in_oam) {
                self.decide(Some(origin), Decision::Sprite, origin.site, findings);
            }
        }
    }

    fn end_run(&mut self, findings: &mut Findings) {
        if let Some(used) = self.unchecked_save {
            used.report(Rule::UninitSave, Severity::Error, "", findings);
        }
    }
}
