//! What the rules have found, once for each place.

use std::fmt;

use rustc_hash::FxHashSet;
use serde_json::{Value, json};

use super::rules::Rule;
use crate::{Address, Frames, Rom, Symbols, command::place::CodePlace, units::Site};

pub(super) struct Findings {
    /// The frame that is running.
    pub(super) frame: Frames,
    /// A file that cannot be played has none.
    rom: Option<Rom>,
    places: FxHashSet<(Rule, Site)>,
    all: Vec<Finding>,
}

pub(super) struct Finding {
    pub(super) rule: Rule,
    /// The header's has neither a frame nor a place.
    pub(super) frame: Option<Frames>,
    pub(super) place: Option<CodePlace>,
    /// The byte of RAM that it is about.
    pub(super) variable: Option<Address>,
    cause: String,
}

/// When and where an instruction ran.
#[derive(Clone, Copy)]
pub(super) struct Occurrence {
    pub(super) frame: Frames,
    pub(super) site: Site,
}

impl Findings {
    pub(super) fn new(rom: Option<Rom>) -> Self {
        Self {
            frame: Frames(0),
            rom,
            places: FxHashSet::default(),
            all: Vec::new(),
        }
    }

    /// Gives the finding if it is new, so that its frame or variable can be set.
    pub(super) fn add(
        &mut self,
        rule: Rule,
        site: Site,
        cause: impl FnOnce(&Symbols) -> String,
    ) -> Option<&mut Finding> {
        let symbols = self.rom.as_ref()?.symbols();
        self.places.insert((rule, site)).then_some(())?;
        self.all.push(Finding {
            rule,
            frame: Some(self.frame),
            place: Some(CodePlace::new(site, symbols)),
            variable: None,
            cause: cause(symbols),
        });
        self.all.last_mut()
    }

    /// The instruction at `site`, in the frame that is running.
    pub(super) fn occurrence(&self, site: Site) -> Occurrence {
        Occurrence {
            frame: self.frame,
            site,
        }
    }

    /// For what proved to be a fault only later.
    pub(super) fn add_past(&mut self, rule: Rule, at: Occurrence, cause: String) {
        if let Some(finding) = self.add(rule, at.site, |_| cause) {
            finding.frame = Some(at.frame);
        }
    }

    pub(super) fn add_to_header(&mut self, cause: String) {
        self.all.push(Finding {
            rule: Rule::Header,
            frame: None,
            place: None,
            variable: None,
            cause,
        });
    }

    pub(super) fn has(&self, rule: Rule) -> bool {
        self.all.iter().any(|finding| finding.rule == rule)
    }

    pub(super) fn into_sorted(mut self) -> Vec<Finding> {
        self.all
            .sort_by_key(|finding| (finding.rule.severity(), finding.frame));
        self.all
    }
}

impl Finding {
    pub(super) fn to_json(&self) -> Value {
        json!({
            "rule": self.rule.to_string(),
            "severity": self.rule.severity().to_string(),
            "frame": self.frame.map(|frame| frame.0),
            "place": self.place.as_ref().map(CodePlace::to_json),
            "cause": self.cause,
            "fix": self.rule.fix(),
        })
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}[{}]: {}", self.rule.severity(), self.rule, self.cause)?;
        if let (Some(Frames(frame)), Some(place)) = (self.frame, &self.place) {
            writeln!(f, "  on frame {frame}, at {place}")?;
        }
        write!(f, "  fix: {}", self.rule.fix())
    }
}
