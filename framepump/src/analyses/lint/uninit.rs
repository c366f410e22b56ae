//! `uninit-read`, `uninit-save` and `open-bus`: bits that differ from one console to the next may be
//! copied and masked, but must decide nothing.

mod shadow;
mod taint;

use self::{
    shadow::{Shadow, StepContext},
    taint::{Flag, Origin},
};
use super::{Check, findings::Findings, rules::Rule};
use crate::{
    formats::{picture::Picture, place::CodePlace, rom::Header},
    machines::machine::{
        View,
        step::{Mode, Operation, Register, Step},
    },
    memory_map::RAM_MIRRORS_END,
    registers::{CARTRIDGE_RAM, FIRST_HIDDEN_Y, OAM_DMA, PADS, SPRITE_BITS},
    units::{Address, Site},
};

const A_BRANCH: &str = "a branch";

pub(super) struct Uninit {
    shadow: Shadow,
    /// What the last DMA sent that will show if sprites do.
    in_oam: Flag,
    has_battery: bool,
    /// The first use of a new battery's RAM. It is no fault if the game goes on to check the save,
    /// as when it works out a checksum by a table.
    unchecked_save: Option<Use>,
}

/// An instruction that depended on unknown bits.
#[derive(Clone, Copy)]
struct Use {
    origin: Origin,
    /// What they decided.
    what: &'static str,
    site: Site,
}

impl Uninit {
    pub(super) fn new(header: &Header) -> Self {
        Self {
            shadow: Shadow::new(),
            in_oam: None,
            has_battery: header.has_battery(),
            unchecked_save: None,
        }
    }

    #[inline]
    fn decide(&mut self, flag: Flag, what: &'static str, site: Site, findings: &mut Findings) {
        let Some(origin) = flag else {
            return;
        };
        let used = Use { origin, what, site };
        if PADS.contains(&origin.address) {
            used.report(Rule::OpenBus, findings);
        } else if !(self.has_battery && CARTRIDGE_RAM.contains(&origin.address)) {
            used.report(Rule::UninitRead, findings);
        } else if what == A_BRANCH {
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

    fn sprites(&self, page: u8, context: StepContext) -> Flag {
        (0..=u8::MAX).step_by(4).find_map(|first| {
            let address = |field: u8| Address(u16::from_le_bytes([first + field, page]));
            let y = self.shadow.read(address(0), context);
            let is_hidden = context.view.peek(address(0)) & !y.bits >= FIRST_HIDDEN_Y;
            let mut fields = (0..).zip(SPRITE_BITS).filter(|_| !is_hidden);
            fields.find_map(|(field, bits)| self.shadow.read(address(field), context).at(bits))
        })
    }
}

impl Check for Uninit {
    fn step(&mut self, step: &Step, view: View, findings: &mut Findings) {
        let context = StepContext {
            step,
            view,
            frame: findings.frame,
        };
        if self.in_oam.is_none() && self.shadow.is_unaffected_by(step) {
            return;
        }
        self.decide(self.branch(step), A_BRANCH, step.site, findings);
        self.decide(self.address(context), "an address", step.site, findings);
        if step.site.offset.is_none() {
            let opcode = self.shadow.read(step.site.address, context);
            self.decide(opcode.any(), "an instruction", step.site, findings);
        }
        let written = self.shadow.run(context);
        let is_hardware =
            |&at: &Address| at.0 >= RAM_MIRRORS_END && view.cartridge_ram_index(at).is_none();
        if let Some(register) = step.written.filter(is_hardware) {
            self.decide(
                written.any(),
                "a write to the hardware",
                step.site,
                findings,
            );
            if let Some(page) = step.stored().filter(|_| register == OAM_DMA) {
                self.in_oam = self.sprites(page, context);
            }
        }
        let [_, beam] = step.beam;
        if beam.shows_sprites
            && usize::from(beam.line) < Picture::HEIGHT
            && let Some(origin) = self.in_oam.take()
        {
            self.decide(Some(origin), "a sprite on screen", origin.site, findings);
        }
    }

    fn end_run(&mut self, findings: &mut Findings) {
        if let Some(used) = self.unchecked_save {
            used.report(Rule::UninitSave, findings);
        }
    }
}

impl Use {
    fn report(self, rule: Rule, findings: &mut Findings) {
        let Self { origin, what, site } = self;
        let finding = findings.add(rule, origin.site, |symbols| {
            let elsewhere =
                (site != origin.site).then(|| format!(" at {}", CodePlace::new(site, symbols)));
            let byte = symbols.describe(origin.address);
            let source = match rule {
                Rule::OpenBus => format!("a bit of {byte} that nothing drives is read"),
                Rule::UninitSave => {
                    format!("{byte} is read from a save that was never made or checked")
                }
                _ => format!("{byte} is read before it is ever written"),
            };
            format!(
                "{source}, and decides {what}{}",
                elsewhere.unwrap_or_default()
            )
        });
        if let Some(finding) = finding {
            (finding.frame, finding.variable) = (Some(origin.frame), Some(origin.address));
        }
    }
}
