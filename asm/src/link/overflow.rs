//! The report on an area that is too full, with what fills it.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::config::{AreaRule, SegmentRule};
use super::layout::{Layout, Member};
use crate::diagnostics::Diagnostic;
use crate::program::{Program, SectionId, SymbolId};

/// How many segments, and how many labels, a report lists.
const LISTED: usize = 8;

pub(super) enum Fault<'a> {
    /// This segment is the first to pass the end of the area.
    Full(&'a SegmentRule),
    /// The segments before this one run past its start.
    Late {
        rule: &'a SegmentRule,
        wanted: usize,
        free: usize,
    },
}

/// `size` is that of the area, and `needed` what its segments take, gaps included.
pub(super) fn report(
    fault: Fault,
    area: &AreaRule,
    (size, needed): (usize, usize),
    members: &[Member],
    layout: &Layout,
    program: &Program,
) -> Diagnostic {
    let (rule, message) = match fault {
        Fault::Full(rule) => {
            let excess = bytes(needed.saturating_sub(size));
            (
                rule,
                format!(
                    "segment `{}` does not fit: area `{}` overflows by {excess}",
                    rule.name, area.name
                ),
            )
        }
        Fault::Late { rule, wanted, free } => (
            rule,
            format!(
                "segment `{}` must start at ${wanted:04X}, but area `{}` is not free until ${free:04X}: {} too late",
                rule.name,
                area.name,
                bytes(free - wanted)
            ),
        ),
    };
    let mut segments: Vec<_> = members
        .iter()
        .map(|&(id, _)| &layout.segments[id])
        .filter(|segment| segment.size > 0)
        .collect();
    let labels = largest_labels(
        program,
        segments.iter().flat_map(|segment| &segment.sections),
    );
    segments.sort_by_key(|segment| Reverse(segment.size));

    let mut help = format!(
        "the area holds {}, and its segments need {needed}. The largest are:",
        bytes(size)
    );
    for segment in segments.iter().take(LISTED) {
        help += &format!("\n{:>7}  {}", segment.size, segment.name);
    }
    if !labels.is_empty() {
        help += "\nand in them, from one label or `.proc` to the next:";
    }
    for (size, label) in labels {
        let place = program[label]
            .place
            .map(|place| program.sources.name_place(place));
        help += &format!(
            "\n{size:>7}  {}, at {}",
            program.full_name(label, "::"),
            place.unwrap_or_default()
        );
    }
    Diagnostic::error(rule.place, message).help(help)
}

fn largest_labels<'a>(
    program: &Program,
    sections: impl Iterator<Item = &'a SectionId>,
) -> Vec<(u32, SymbolId)> {
    let sections: FxHashSet<_> = sections.collect();
    let blocks = program.blocks().into_iter();
    let mut sizes: Vec<_> = blocks
        .filter(|block| sections.contains(&block.span.start.section))
        .map(|block| (block.span.size, block.label))
        .collect();
    sizes.sort_by_key(|&(size, id)| (Reverse(size), id.index()));
    sizes.truncate(LISTED);
    sizes
}

fn bytes(count: usize) -> String {
    format!("{count} byte{}", if count == 1 { "" } else { "s" })
}
