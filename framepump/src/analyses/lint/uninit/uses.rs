//! What unknown bits have decided, and how that is reported.

use super::taint::Origin;
use crate::{
    analyses::lint::{
        findings::Findings,
        rules::{Rule, Severity},
    },
    formats::place::CodePlace,
    registers::{NOTE_REGISTERS, PPU_DATA},
    units::{Address, Site},
};

/// An instruction that depended on unknown bits.
#[derive(Clone, Copy)]
pub(super) struct Use {
    pub(super) origin: Origin,
    /// What they decided.
    pub(super) what: Decision,
    pub(super) site: Site,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Decision {
    Branch,
    Address,
    Instruction,
    Write(Address),
    Sprite,
}

impl Decision {
    fn name(self) -> &'static str {
        match self {
            Self::Branch => "a branch",
            Self::Address => "an address",
            Self::Instruction => "an instruction",
            Self::Write(_) => "a write to the hardware",
            Self::Sprite => "a sprite on screen",
        }
    }

    /// Whether all that it can change is a part of the picture or a note, which a trial compares.
    pub(super) fn is_only_output(self) -> bool {
        matches!(self, Self::Sprite | Self::Write(PPU_DATA))
            || matches!(self, Self::Write(register) if NOTE_REGISTERS.contains(&register))
    }
}

impl Use {
    pub(super) fn report(
        self,
        rule: Rule,
        severity: Severity,
        remark: &str,
        findings: &mut Findings,
    ) {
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
                "{source}, and decides {}{}{remark}",
                what.name(),
                elsewhere.unwrap_or_default()
            )
        });
        if let Some(finding) = finding {
            finding.severity = severity;
            (finding.frame, finding.variable) = (Some(origin.frame), Some(origin.address));
        }
    }
}
