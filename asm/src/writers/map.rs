//! The map of `-m`, in ld65's layout.

use super::object_name;
use crate::link::{Export, Linked};
use crate::program::{AddressSize, Program, SectionId};

pub(crate) fn map(program: &Program, linked: &Linked) -> String {
    let mut by_value: Vec<_> = linked.exports.iter().collect();
    by_value.sort_by_key(|(_, export)| export.value);
    let parts = [
        ("Modules list:", modules(program, linked)),
        ("Segment list:", segments(program, linked)),
        (
            "Exports list by name:",
            exports(program, linked.exports.iter()),
        ),
        (
            "Exports list by value:",
            exports(program, by_value.into_iter()),
        ),
        ("Memory area list:", areas(linked)),
    ];
    parts
        .map(|(title, body)| format!("{title}\n{}\n{body}", "-".repeat(title.len())))
        .join("\n\n")
}

fn modules(program: &Program, linked: &Linked) -> String {
    let mut texts: Vec<_> = program
        .modules
        .iter()
        .map(|module| format!("{}:\n", object_name(program, module)))
        .collect();
    for (index, section) in program.sections.iter().enumerate() {
        if let Some(module) = section.module.filter(|_| !section.bytes.is_empty()) {
            texts[module] += &format!(
                "    {:<17} Offs={:06X}  Size={:06X}  Align={:05X}\n",
                program.names.text(section.segment),
                linked.layout.offset(SectionId::new(index)),
                section.bytes.len(),
                section.alignment
            );
        }
    }
    texts.concat()
}

fn segments(program: &Program, linked: &Linked) -> String {
    let mut segments: Vec<_> = linked
        .layout
        .segments
        .iter()
        .filter(|segment| segment.size > 0)
        .collect();
    segments.sort_by_key(|segment| (segment.start, &segment.name));
    let rows = segments.iter().map(|segment| {
        let alignment = segment
            .sections
            .iter()
            .map(|&id| program[id].alignment)
            .max()
            .unwrap_or(1);
        let (start, size) = (segment.start, segment.size);
        format!(
            "{:<20}  {start:06X}  {:06X}  {size:06X}  {alignment:05X}\n",
            segment.name,
            start + size - 1
        )
    });
    format!(
        "Name                   Start     End    Size  Align\n{}\n{}",
        "-".repeat(52),
        rows.collect::<String>()
    )
}

/// After each value: `L` for a label or `E` for a constant, then `Z` for zero page or `A`.
fn exports<'a>(
    program: &Program,
    exports: impl Iterator<Item = (&'a String, &'a Export)>,
) -> String {
    let cell = |(name, export): (&String, &Export)| {
        let symbol = export.symbol.map(|id| &program[id]);
        let kind = if symbol.is_some_and(|symbol| symbol.is_label) {
            'L'
        } else {
            'E'
        };
        let is_short =
            symbol.is_some_and(|symbol| symbol.address_size == Some(AddressSize::ZeroPage));
        format!(
            "{name:<25} {:06X}  {kind}{}",
            export.value as u32,
            if is_short { 'Z' } else { 'A' }
        )
    };
    let cells: Vec<_> = exports.map(cell).collect();
    cells
        .chunks(2)
        .map(|pair| pair.join("    ") + "\n")
        .collect()
}

fn areas(linked: &Linked) -> String {
    let rows = linked.layout.areas.iter().map(|area| {
        let free = area.size.saturating_sub(area.used);
        format!(
            "{:<20}  {:06X}  {:06X}  {:06X}  {free:06X}\n",
            area.name, area.start, area.size, area.used
        )
    });
    format!(
        "Name                   Start    Size    Used    Free\n{}\n{}",
        "-".repeat(52),
        rows.collect::<String>()
    )
}
