//! Gives every segment and section an address.

use rustc_hash::FxHashMap;

use super::config::{AreaRule, Config, Position, SegmentKind, SegmentRule};
use super::values::Values;
use crate::diagnostic::{Diagnostic, Diagnostics, Result, Severity};
use crate::program::{Program, SectionId};
use crate::{Area, limits};

#[derive(Default)]
pub(crate) struct Layout {
    pub(crate) areas: Vec<Area>,
    /// By area, then by address.
    pub(crate) segments: Vec<Segment>,
    /// For each placed section, the index of its segment and its offset there.
    pub(crate) sections: FxHashMap<SectionId, (usize, usize)>,
}

pub(crate) struct Segment {
    pub(crate) name: String,
    pub(crate) kind: SegmentKind,
    pub(crate) start: usize,
    pub(crate) size: usize,
    pub(crate) sections: Vec<SectionId>,
    /// The index of its area.
    pub(crate) area: usize,
    /// Where its bytes lie in the output, if they do.
    pub(crate) file_offset: Option<usize>,
    /// Its index in the config.
    pub(super) rule: usize,
}

impl Layout {
    pub(super) fn new(
        config: &Config,
        program: &Program,
        values: &mut Values,
        diagnostics: &mut Diagnostics,
    ) -> Result<Self> {
        let mut unplaced: FxHashMap<&[u8], Vec<SectionId>> = FxHashMap::default();
        for (index, section) in program.sections.iter().enumerate() {
            unplaced
                .entry(program.names.bytes(section.segment))
                .or_default()
                .push(SectionId::new(index));
        }
        let mut placer = Placer {
            program,
            values,
            diagnostics,
            unplaced,
            layout: Self::default(),
        };
        for (index, area) in config.areas.iter().enumerate() {
            let rules = config
                .segments
                .iter()
                .enumerate()
                .filter(|(_, rule)| rule.area == index);
            placer.place_area(area, rules)?;
        }
        placer.report_unplaced();
        Ok(placer.layout)
    }
}

struct Placer<'a> {
    program: &'a Program,
    values: &'a mut Values,
    diagnostics: &'a mut Diagnostics,
    unplaced: FxHashMap<&'a [u8], Vec<SectionId>>,
    layout: Layout,
}

impl Placer<'_> {
    fn place_area<'r>(
        &mut self,
        area: &AreaRule,
        rules: impl Iterator<Item = (usize, &'r SegmentRule)>,
    ) -> Result<()> {
        let program = self.program;
        let define = |values: &mut Values, what: &str, value| match area.defines_symbols {
            true => values.define(
                program,
                format!("__{}_{what}__", area.name),
                value,
                area.place,
            ),
            false => Ok(()),
        };
        let symbol = |values: &mut Values, name: &str, place| {
            values
                .global(program, name, 0)
                .map_err(|error| error.at(place))
        };
        let start = area.start.evaluate(0..=limits::BYTES, |name, place| {
            symbol(self.values, name, place)
        })?;
        define(self.values, "START", start)?;
        let size = area.size.evaluate(0..=limits::BYTES, |name, place| {
            symbol(self.values, name, place)
        })?;

        let (mut next, mut used) = (start, 0);
        let mut first_to_overflow = None;
        for (index, rule) in rules {
            let Some(sections) = self.unplaced.remove(rule.name.as_bytes()) else {
                if !rule.is_optional {
                    let warning = Diagnostic::warning(
                        rule.place,
                        format!("no module has a segment `{}`", rule.name),
                    );
                    self.diagnostics
                        .push(warning.help("if that is as intended, add `optional = yes`"));
                }
                continue;
            };
            let address = match rule.position {
                Position::Aligned(alignment) => next.next_multiple_of(alignment),
                Position::Start(address) => address,
                Position::Offset(offset) => start + offset,
            };
            if address < next {
                let message = format!(
                    "segment `{}` must start at ${address:04X}, but area `{}` is not free until ${next:04X}: {} too late",
                    rule.name,
                    area.name,
                    bytes(next - address)
                );
                return Err(Diagnostic::error(rule.place, message));
            }
            let segment_size = self.place_segment(index, rule, address, sections)?;
            next = address + segment_size;
            used += segment_size;
            if next > start + size {
                first_to_overflow.get_or_insert(rule);
            }
        }
        if let Some(rule) = first_to_overflow {
            let message = format!(
                "segment `{}` does not fit: area `{}` overflows by {}",
                rule.name,
                area.name,
                bytes(next - start - size)
            );
            let help = format!(
                "the area holds {}, and its segments need {}",
                bytes(size),
                next - start
            );
            self.diagnostics
                .push(Diagnostic::error(rule.place, message).help(help));
        }
        define(self.values, "SIZE", size)?;
        define(self.values, "LAST", next)?;
        self.layout.areas.push(Area {
            name: area.name.clone(),
            start,
            size,
            used,
        });
        Ok(())
    }

    /// Returns the size of the segment.
    fn place_segment(
        &mut self,
        index: usize,
        rule: &SegmentRule,
        start: usize,
        sections: Vec<SectionId>,
    ) -> Result<usize> {
        let mut size = 0_usize;
        for &id in &sections {
            let section = &self.program[id];
            size = size.next_multiple_of(section.alignment);
            self.values.place_section(id, start + size);
            self.layout
                .sections
                .insert(id, (self.layout.segments.len(), size));
            size += section.bytes.len();
            if !start.is_multiple_of(section.alignment) {
                let message = format!(
                    "segment `{}` starts at ${start:04X}, so its `.align` does not hold",
                    rule.name
                );
                self.diagnostics.push(
                    Diagnostic::warning(rule.place, message)
                        .help(format!("give it `align = {}`", section.alignment)),
                );
            }
        }
        if rule.defines_symbols {
            for (what, value) in [("LOAD", start), ("RUN", start), ("SIZE", size)] {
                self.values.define(
                    self.program,
                    format!("__{}_{what}__", rule.name),
                    value,
                    rule.place,
                )?;
            }
        }
        let name = rule.name.clone();
        self.layout.segments.push(Segment {
            name,
            kind: rule.kind,
            start,
            size,
            sections,
            area: rule.area,
            file_offset: None,
            rule: index,
        });
        Ok(size)
    }

    fn report_unplaced(&mut self) {
        for section in self
            .program
            .sections
            .iter()
            .filter(|section| !section.bytes.is_empty())
        {
            if self
                .unplaced
                .remove(self.program.names.bytes(section.segment))
                .is_some()
            {
                let message = format!(
                    "segment `{}` is not in the linker config",
                    self.program.names.text(section.segment)
                );
                self.diagnostics
                    .push(Diagnostic::new(Severity::Error, section.place, message));
            }
        }
    }
}

fn bytes(count: usize) -> String {
    format!("{count} byte{}", if count == 1 { "" } else { "s" })
}
