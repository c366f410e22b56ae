//! Judges whether debug info is of another build than the ROM beside it.
//!
//! A linker writes the ROM first. So a file that is older than the ROM is under suspicion, and a
//! little evidence condemns it. One that is not may only have been copied, and takes much more,
//! since authors have many reasons to use an address near a label and never the label's own.

use std::collections::BTreeMap;

use framepump_nes::Mode;

use super::{
    Definition, Home, PRG_START,
    debug_info::DebugInfo,
    fit::{Fit, Use},
};
use crate::formats::place::Bank;

/// A variable whose own address no instruction has, though some name it.
struct Moved<'a> {
    label: &'a Definition,
    /// To the lowest address that they have.
    distance: i64,
    /// Whether one of those is beyond the variable's bytes.
    is_outside: bool,
    /// Whether the same goes for every later variable of its segment, as it does after an insertion.
    is_in_a_tail: bool,
}

impl DebugInfo {
    /// Why it must be of another build, if it must.
    pub(super) fn disagreement(&self, fit: &Fit, prg: &[u8], is_older: bool) -> Option<String> {
        let has_code_moved = match fit.is_in_place() {
            true => is_older && fit.uses.misfits > 1,
            false => is_older || fit.uses.misfits > 0,
        };
        if has_code_moved && self.is_one_file {
            return Some("its instructions are not where the ROM has them".to_owned());
        } else if !fit.is_in_place() {
            return None;
        }

        let moved = self.moved_variables(prg);
        let strays = moved.iter().filter(|variable| variable.is_outside).count();
        let proof = moved.iter().find(|variable| {
            let is_alike =
                |other: &&Moved| other.is_in_a_tail && other.distance == variable.distance;
            let alike = moved.iter().filter(is_alike).count();
            match (is_older, variable.is_outside) {
                (true, true) => variable.is_in_a_tail || strays > 1,
                (true, false) => variable.is_in_a_tail && variable.distance > 0 && alike > 1,
                (false, true) => variable.is_in_a_tail && alike > 2,
                (false, false) => false,
            }
        })?;
        let Definition { name, value, .. } = proof.label;
        Some(format!(
            "it puts `{name}` at ${value:04X}, where the code has ${:04X}",
            value + proof.distance
        ))
    }

    fn moved_variables(&self, prg: &[u8]) -> Vec<Moved<'_>> {
        let mut segments = BTreeMap::<i64, Vec<&Definition>>::new();
        for label in &self.definitions {
            let is_in_ram = matches!(label.home, Home::Cpu(Bank::Any) | Home::Stored(_))
                && (0..PRG_START).contains(&label.value);
            if let Some(segment) = label.segment.filter(|_| label.is_label && is_in_ram) {
                segments.entry(segment).or_default().push(label);
            }
        }
        let mut moved = Vec::new();
        for mut labels in segments.into_values() {
            labels.sort_by_key(|label| label.value);
            let (first, mut is_in_a_tail) = (moved.len(), true);
            for (index, &label) in labels.iter().enumerate().rev() {
                // A variable of C has no size.
                let gap = labels[index..]
                    .iter()
                    .map(|next| next.value - label.value)
                    .find(|&gap| gap > 0);
                let size = label.size.or(gap);
                let uses = Vec::from_iter(label.uses_in(prg));
                if uses.iter().any(|used| used.operand == label.value) {
                    is_in_a_tail = false;
                } else if let Some(lowest) = uses.iter().map(|used| used.operand).min() {
                    let is_outside = uses.iter().any(|used| is_outside(used, label.value, size));
                    moved.push(Moved {
                        label,
                        distance: lowest - label.value,
                        is_outside,
                        is_in_a_tail,
                    });
                }
            }
            moved[first..].reverse();
        }
        moved
    }
}

fn is_outside(used: &Use, start: i64, size: Option<i64>) -> bool {
    // An array is often indexed from 1.
    let first = if matches!(used.mode, Mode::Zero | Mode::Absolute) {
        0
    } else {
        -1
    };
    !(first..size.unwrap_or(i64::MAX)).contains(&(used.operand - start))
}
