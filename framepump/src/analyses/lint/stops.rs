//! `crash` and `hang`: the two ways in which a game stops with its CPU still running.

use super::{
    Check,
    findings::{Findings, Occurrence},
    rules::{Rule, Severity},
};
use crate::{
    analyses::{
        crash::CrashWatch,
        hang::{Hang, false_start},
    },
    error::Result,
    machines::{
        console::Console,
        machine::{View, step::Step},
    },
};

impl Check for CrashWatch {
    #[inline]
    fn step(&mut self, step: &Step, view: View, findings: &mut Findings) {
        if let Some(crash) = self.follow(step, view) {
            findings.add(Rule::Crash, crash.site, |symbols| crash.describe(symbols));
        }
    }
}

pub(super) fn look_for_a_hang(played: &Console, findings: &mut Findings) -> Result<()> {
    // A game whose write to switch on the NMI was ignored has been told why it waits.
    if findings.has(Rule::PpuWarmup) {
        return Ok(());
    }
    if let Some(Hang { frame, site, cause }) = Hang::at_the_end_of(played)? {
        findings.add_past(Rule::Hang, Occurrence { frame, site }, cause);
    } else if let Some(site) = false_start(played.view()) {
        let cause = "the game has stopped in a loop with no way out, with the screen blank and no interrupt";
        if let Some(finding) = findings.add(Rule::Hang, site, |_| cause.to_owned()) {
            finding.severity = Severity::Warning;
        }
    }
    Ok(())
}
