//! `uninit-read`: RAM that was never written may be copied and masked, but must decide nothing.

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
    registers::{FIRST_HIDDEN_Y, OAM_DMA, SPRITE_BITS},
    units::{Address, Site},
};

pub(super) struct Uninit {
    shadow: Shadow,
    /// What the last DMA sent that will show if sprites do.
    in_oam: Flag,
}

impl Uninit {
    pub(super) fn new(header: &Header) -> Self {
        Self {
            shadow: Shadow::new(header.has_battery()),
            in_oam: None,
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
        let mut check = |flag: Flag, what| {
            flag.into_iter()
                .for_each(|origin| report(origin, what, step.site, findings))
        };
        check(self.branch(step), "a branch");
        check(self.address(context), "an address");
        if step.site.offset.is_none() {
            check(
                self.shadow.read(step.site.address, context).any(),
                "an instruction",
            );
        }
        let written = self.shadow.run(context);
        let is_hardware =
            |&at: &Address| at.0 >= RAM_MIRRORS_END && view.cartridge_ram_index(at).is_none();
        if let Some(register) = step.written.filter(is_hardware) {
            check(written.any(), "a write to the hardware");
            if let Some(page) = step.stored().filter(|_| register == OAM_DMA) {
                self.in_oam = self.sprites(page, context);
            }
        }
        let [_, beam] = step.beam;
        if beam.shows_sprites
            && usize::from(beam.line) < Picture::HEIGHT
            && let Some(origin) = self.in_oam.take()
        {
            report(origin, "a sprite on screen", origin.site, findings);
        }
    }
}

fn report(origin: Origin, what: &str, used_at: Site, findings: &mut Findings) {
    let finding = findings.add(Rule::UninitRead, origin.site, |symbols| {
        let elsewhere =
            (used_at != origin.site).then(|| format!(" at {}", CodePlace::new(used_at, symbols)));
        let byte = symbols.describe(origin.address);
        format!(
            "{byte} is read before it is ever written, and decides {what}{}",
            elsewhere.unwrap_or_default()
        )
    });
    if let Some(finding) = finding {
        (finding.frame, finding.variable) = (Some(origin.frame), Some(origin.address));
    }
}
