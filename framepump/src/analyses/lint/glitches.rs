//! A fault that spoils only its own frame is an error if it goes on.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::{
    findings::{Findings, Occurrence},
    rules::Rule,
};
use crate::units::{Frames, Site};

/// A tenth of a second. Anything shorter passes for a part of the change of screens that it is in.
pub(super) const LASTING: Frames = Frames(6);
const SECOND: Frames = Frames(60);

/// The frames that each instruction has spoiled in the last second.
#[derive(Default)]
pub(super) struct Glitches(FxHashMap<Site, VecDeque<Frames>>);

impl Glitches {
    /// The instruction at `site` has spoiled the frame that is running.
    pub(super) fn add(
        &mut self,
        rule: Rule,
        site: Site,
        cause: impl Fn() -> String,
        findings: &mut Findings,
    ) {
        let (spoiled, now) = (self.0.entry(site).or_default(), findings.frame);
        if spoiled.back() == Some(&now) {
            return;
        }
        spoiled.retain(|&frame| now - frame < SECOND);
        spoiled.push_back(now);
        let frame = spoiled[0];
        if spoiled.len() >= LASTING.0 as usize {
            findings.add_past(rule, Occurrence { frame, site }, cause());
        } else {
            findings.add_warning(rule, Occurrence { frame, site }, |_| {
                format!("{}, but in under {LASTING} of any second", cause())
            });
        }
    }
}
