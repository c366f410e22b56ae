//! `crash` and `hang`: the two ways in which a game stops with its CPU still running.

use super::{
    Check,
    findings::{Findings, Occurrence},
    rules::Rule,
};
use crate::{
    analyses::{crash::CrashWatch, hang::Hang},
    error::Result,
    formats::symbols::Symbols,
    machines::{
        console::Console,
        machine::{View, step::Step},
    },
};

impl Check for CrashWatch {
    #[inline]
    fn step(&mut self, step: &Step, view: View, findings: &mut Findings) {
        let Some(crash) = self.follow(step, view) else {
            return;
        };
        let describe = |symbols: &Symbols| crash.describe(symbols);
        if crash.is_fatal {
            findings.add(Rule::Crash, crash.site, describe);
        } else {
            findings.add_warning(Rule::Crash, findings.occurrence(crash.site), describe);
        }
    }
}

pub(super) fn look_for_a_hang(played: &Console, findings: &mut Findings) -> Result<()> {
    // A game whose write to switch on the NMI was ignored has been told why it waits.
    if findings.has(Rule::PpuWarmup) {
        return Ok(());
    }
    let Some(hang) = Hang::at_the_end_of(played)? else {
        return Ok(());
    };
    let start = Occurrence {
        frame: hang.frame.min(played.frame()),
        site: hang.site,
    };
    if hang.may_be_meant {
        findings.add_warning(Rule::Hang, start, |_| hang.cause);
    } else {
        findings.add_past(Rule::Hang, start, hang.cause);
    }
    Ok(())
}
