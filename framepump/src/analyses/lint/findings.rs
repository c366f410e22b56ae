//! What the rules have found, once for each place.

use rustc_hash::FxHashSet;

use super::rules::{Rule, Severity};
use crate::{
    formats::{place::CodePlace, rom::Rom, symbols::Symbols},
    units::{Address, Frames, Site},
};

pub(crate) struct Findings {
    /// The frame that is running.
    pub(crate) frame: Frames,
    /// A file that cannot be played has none.
    rom: Option<Rom>,
    places: FxHashSet<(Rule, Site)>,
    /// Where a rule has had a case that is only a warning.
    mild_places: FxHashSet<(Rule, Site)>,
    all: Vec<Finding>,
    has_crashed: bool,
}

pub(crate) struct Finding {
    pub(crate) rule: Rule,
    /// The rule's, unless this case is in doubt.
    pub(crate) severity: Severity,
    /// The header's has neither a frame nor a place.
    pub(crate) frame: Option<Frames>,
    pub(crate) place: Option<CodePlace>,
    /// The byte of RAM that it is about.
    pub(crate) variable: Option<Address>,
    pub(crate) cause: String,
}

/// When and where an instruction ran.
#[derive(Clone, Copy)]
pub(crate) struct Occurrence {
    pub(crate) frame: Frames,
    pub(crate) site: Site,
}

impl Finding {
    fn is_of(&self, rule: Rule, site: Site) -> bool {
        self.rule == rule && self.place.as_ref().is_some_and(|place| place.site == site)
    }
}

impl Findings {
    pub(crate) fn new(rom: Option<Rom>) -> Self {
        Self {
            frame: Frames(0),
            rom,
            places: FxHashSet::default(),
            mild_places: FxHashSet::default(),
            all: Vec::new(),
            has_crashed: false,
        }
    }

    /// Gives the finding if it is new, so that its frame or variable can be set.
    pub(crate) fn add(
        &mut self,
        rule: Rule,
        site: Site,
        cause: impl FnOnce(&Symbols) -> String,
    ) -> Option<&mut Finding> {
        self.places.insert((rule, site)).then_some(())?;
        self.has_crashed |= matches!(rule, Rule::Crash | Rule::CpuJam);
        self.all.retain(|finding| !finding.is_of(rule, site));
        self.push(rule, site, cause)
    }

    /// For a case that a player would hardly notice. A worse one at the same place replaces it.
    pub(crate) fn add_warning(
        &mut self,
        rule: Rule,
        at: Occurrence,
        cause: impl FnOnce(&Symbols) -> String,
    ) -> Option<&mut Finding> {
        let place = (rule, at.site);
        (!self.places.contains(&place) && self.mild_places.insert(place)).then_some(())?;
        let finding = self.push(rule, at.site, cause)?;
        (finding.severity, finding.frame) = (Severity::Warning, Some(at.frame));
        Some(finding)
    }

    fn push(
        &mut self,
        rule: Rule,
        site: Site,
        cause: impl FnOnce(&Symbols) -> String,
    ) -> Option<&mut Finding> {
        let symbols = self.rom.as_ref()?.symbols();
        self.all.push(Finding {
            rule,
            severity: rule.severity(),
            frame: Some(self.frame),
            place: Some(CodePlace::new(site, symbols)),
            variable: None,
            cause: cause(symbols),
        });
        self.all.last_mut()
    }

    /// The instruction at `site`, in the frame that is running.
    pub(crate) fn occurrence(&self, site: Site) -> Occurrence {
        Occurrence {
            frame: self.frame,
            site,
        }
    }

    /// For what proved to be a fault only later.
    pub(crate) fn add_past(&mut self, rule: Rule, at: Occurrence, cause: String) {
        if let Some(finding) = self.add(rule, at.site, |_| cause) {
            finding.frame = Some(at.frame);
        }
    }

    pub(crate) fn add_to_header(&mut self, cause: String) {
        self.all.push(Finding {
            rule: Rule::Header,
            severity: Rule::Header.severity(),
            frame: None,
            place: None,
            variable: None,
            cause,
        });
    }

    pub(crate) fn has(&self, rule: Rule) -> bool {
        self.all.iter().any(|finding| finding.rule == rule)
    }

    /// Whether the CPU has left the program, so that there is no more to learn.
    pub(crate) fn has_crashed(&self) -> bool {
        self.has_crashed
    }

    pub(crate) fn into_sorted(mut self) -> Vec<Finding> {
        self.all
            .sort_by_key(|finding| (finding.severity, finding.frame));
        self.all
    }
}
