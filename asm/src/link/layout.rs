//! Gives every segment and section an address, and a place in a file.

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use super::config::{AreaRule, Config, Position, SegmentKind, SegmentRule};
use super::config_syntax::ConfigExpression;
use super::files::{FilePlan, OUTPUT};
use super::overflow::{self, Fault};
use super::values::Values;
use crate::diagnostics::{Diagnostic, Diagnostics, Result, Severity};
use crate::program::{Depth, Location, Program, SectionId};
use crate::settings::{Settings, Warning};
use crate::{Area, limits};

pub(crate) struct Layout {
    pub(crate) areas: Vec<Area>,
    /// In the config's order.
    pub(crate) segments: Vec<Segment>,
    /// For each section, the index of its segment and its offset there.
    sections: Vec<Option<(usize, usize)>>,
    /// The first has no name.
    pub(super) files: Vec<FilePlan>,
}

pub(crate) struct Segment {
    pub(crate) name: String,
    pub(crate) kind: SegmentKind,
    /// Where it runs: the address, and the index of the area.
    pub(crate) start: usize,
    pub(crate) area: usize,
    /// Whether it loads in another area.
    pub(crate) is_moved: bool,
    pub(crate) size: usize,
    pub(crate) sections: Vec<SectionId>,
    /// The index of the output file that holds its bytes, and their offset there.
    pub(crate) position: Option<(usize, usize)>,
    pub(super) fill_value: u8,
}

const ADDRESSES: RangeInclusive<usize> = 0..=u32::MAX as usize;
const ALIGNMENTS: RangeInclusive<usize> = 1..=limits::RESERVED_BYTES as usize + 1;

impl Layout {
    pub(super) fn new(
        config: &Config,
        settings: &Settings,
        program: &Program,
        values: &mut Values,
        diagnostics: &mut Diagnostics,
    ) -> Result<Self> {
        let layout = Self {
            areas: Vec::new(),
            segments: Vec::new(),
            sections: vec![None; program.sections.len()],
            files: vec![FilePlan::new(String::new())],
        };
        let mut placer = Placer {
            program,
            values,
            diagnostics,
            layout,
        };
        let members = placer.gather_segments(config)?;
        let mut files = FxHashMap::from_iter([("", 0)]);
        let mut size = 0_usize;
        for (index, (area, members)) in config.areas.iter().zip(members).enumerate() {
            let is_output = settings
                .output_name
                .as_ref()
                .is_some_and(|name| name.as_os_str() == &*area.file);
            let name = if is_output { OUTPUT } else { &area.file };
            let file = *files.entry(name).or_insert_with(|| {
                placer.layout.files.push(FilePlan::new(name.into()));
                placer.layout.files.len() - 1
            });
            let size_before = placer.layout.files[file].size;
            placer.place_area(config, index, file, &members)?;
            size = size.saturating_add(if file == 0 {
                0
            } else {
                placer.layout.files[file].size - size_before
            });
            if size > limits::BYTES {
                let message = format!(
                    "the output is larger than the limit of {} bytes",
                    limits::BYTES
                );
                return Err(Diagnostic::fatal(area.place, message));
            }
        }
        Ok(placer.layout)
    }

    /// The segment that a location lies in, and its offset there.
    pub(crate) fn find(&self, location: Location) -> Option<(&Segment, usize)> {
        let (segment, offset) = self.segment_and_offset(location)?;
        Some((&self.segments[segment], offset))
    }

    pub(crate) fn segment_and_offset(&self, location: Location) -> Option<(usize, usize)> {
        let (segment, offset) = self.sections[location.section.index()]?;
        Some((segment, offset + location.offset as usize))
    }

    pub(crate) fn address(&self, location: Location) -> Option<usize> {
        self.find(location)
            .map(|(segment, offset)| segment.start + offset)
    }

    /// Of a section in its segment.
    pub(crate) fn offset(&self, section: SectionId) -> usize {
        self.sections[section.index()].map_or(0, |(_, offset)| offset)
    }
}

struct Placer<'a, 'c> {
    program: &'a Program,
    values: &'a mut Values<'c>,
    diagnostics: &'a mut Diagnostics,
    layout: Layout,
}

/// A segment that loads or runs in an area: its index, and its rule.
pub(super) type Member<'a> = (usize, &'a SegmentRule);

impl Placer<'_, '_> {
    /// Joins sections into segments, and returns the members of each area.
    fn gather_segments<'c>(&mut self, config: &'c Config) -> Result<Vec<Vec<Member<'c>>>> {
        let program = self.program;
        let mut unplaced: FxHashMap<&[u8], Vec<SectionId>> = FxHashMap::default();
        for (index, section) in program.sections.iter().enumerate() {
            unplaced
                .entry(program.names.bytes(section.segment))
                .or_default()
                .push(SectionId::new(index));
        }
        let mut members = vec![Vec::new(); config.areas.len()];
        for rule in &config.segments {
            if let Some(sections) = unplaced.remove(rule.name.as_bytes()) {
                members[rule.run].push((self.layout.segments.len(), rule));
                if rule.load != rule.run {
                    members[rule.load].push((self.layout.segments.len(), rule));
                }
                let fill_value = rule
                    .fill_value
                    .as_ref()
                    .or(config.areas[rule.load].fill_value.as_ref());
                let fill_value = self.fill_value(fill_value)?;
                self.add_segment(rule, sections, fill_value);
            } else if !rule.is_optional {
                let message = format!("no module has a segment `{}`", rule.name);
                let warning = Diagnostic::warning(Warning::MissingSegment, rule.place, message);
                let warning = warning.help("if that is as intended, add `optional = yes`");
                self.diagnostics.warn(warning, &program.sources);
            }
        }
        for section in program
            .sections
            .iter()
            .filter(|section| !section.bytes.is_empty())
        {
            if !self.diagnostics.must_stop()
                && unplaced
                    .remove(program.names.bytes(section.segment))
                    .is_some()
            {
                let name = program.names.text(section.segment);
                let error = Diagnostic::new(
                    Severity::Error,
                    section.place,
                    format!("segment `{name}` is not in the linker config"),
                );
                self.diagnostics
                    .push(error.suggest(&name, config.segments.iter().map(|rule| &rule.name)));
            }
        }
        Ok(members)
    }

    fn add_segment(&mut self, rule: &SegmentRule, sections: Vec<SectionId>, fill_value: u8) {
        let mut size = 0_usize;
        for &id in &sections {
            size = size.next_multiple_of(self.program[id].alignment);
            self.layout.sections[id.index()] = Some((self.layout.segments.len(), size));
            size += self.program[id].bytes.len();
        }
        self.layout.segments.push(Segment {
            name: rule.name.clone(),
            kind: rule.kind,
            start: 0,
            area: rule.run,
            is_moved: rule.load != rule.run,
            size,
            sections,
            position: None,
            fill_value,
        });
    }

    fn place_area(
        &mut self,
        config: &Config,
        index: usize,
        file: usize,
        members: &[Member],
    ) -> Result<()> {
        let area = &config.areas[index];
        let start = self.evaluate(&area.start, ADDRESSES)?;
        let file_start = self.layout.files[file].size;
        self.define_for_area(area, "START", start)?;
        let size = self.evaluate(&area.size, ADDRESSES)?;
        let fill_value = self.fill_value(area.fill_value.as_ref())?;

        // A segment that overwrites may end before `last`, the furthest that any has reached.
        let (mut next, mut last) = (start, start);
        let (mut used, mut fault) = (0, None);
        for (count, &(id, rule)) in members.iter().enumerate() {
            let is_overwrite = rule.kind == SegmentKind::Overwrite;
            if !is_overwrite
                && members[..count]
                    .last()
                    .is_some_and(|(_, last)| last.kind == SegmentKind::Overwrite)
            {
                return Err(Diagnostic::error(
                    rule.place,
                    "this must come before the segments that overwrite its area",
                ));
            }
            let earliest = if is_overwrite { start } else { next };
            let wanted = self.wanted_address(rule, rule.run == index, start, next)?;
            if wanted < earliest {
                fault.get_or_insert(Fault::Late {
                    rule,
                    wanted,
                    free: earliest,
                });
            }
            let address = wanted.max(earliest);
            self.give_address(id, rule, index, address)?;

            let (segment, plan) = (&mut self.layout.segments[id], &mut self.layout.files[file]);
            let is_stored = rule.load == index && rule.kind != SegmentKind::Uninitialised;
            // Unless the area is filled, a segment that is not stored leaves no hole in the file.
            if !is_overwrite && (is_stored || area.is_filled) {
                plan.fill(address - next, fill_value);
                plan.fill(segment.size, segment.fill_value);
            }
            if is_stored {
                let offset = if is_overwrite {
                    file_start + (address - start)
                } else {
                    plan.size - segment.size
                };
                plan.fill(
                    (offset + segment.size).saturating_sub(plan.size),
                    fill_value,
                );
                segment.position = plan.is_written().then(|| (file - 1, offset));
            }
            next = address + segment.size;
            last = last.max(next);
            used += if is_overwrite { 0 } else { segment.size };
            if next - start > size {
                fault.get_or_insert(Fault::Full(rule));
            }
        }
        if let Some(fault) = fault.filter(|_| !self.diagnostics.must_stop()) {
            let report = overflow::report(
                fault,
                area,
                (size, last - start),
                members,
                &self.layout,
                self.program,
            );
            self.diagnostics.push(report);
        } else if area.is_filled {
            self.layout.files[file].fill(size.saturating_sub(last - start), fill_value);
        }
        self.define_for_area(area, "SIZE", size)?;
        self.define_for_area(area, "LAST", last)?;
        self.define_for_area(area, "FILEOFFS", file_start)?;
        self.layout.areas.push(Area {
            name: area.name.clone(),
            start,
            size,
            used,
        });
        Ok(())
    }

    fn wanted_address(
        &mut self,
        rule: &SegmentRule,
        runs_here: bool,
        start: usize,
        next: usize,
    ) -> Result<usize> {
        let position = match runs_here {
            true => rule
                .position
                .as_ref()
                .map(|(position, expression)| (*position, expression)),
            false => rule
                .load_alignment
                .as_ref()
                .map(|expression| (Position::Aligned, expression)),
        };
        Ok(match position {
            None => next,
            Some((Position::Aligned, expression)) => {
                next.next_multiple_of(self.evaluate(expression, ALIGNMENTS)?)
            }
            Some((Position::Start, expression)) => self.evaluate(expression, ADDRESSES)?,
            Some((Position::Offset, expression)) => start + self.evaluate(expression, ADDRESSES)?,
        })
    }

    fn give_address(
        &mut self,
        id: usize,
        rule: &SegmentRule,
        area: usize,
        address: usize,
    ) -> Result<()> {
        let size = self.layout.segments[id].size;
        for (what, value, in_area) in [
            ("LOAD", address, rule.load),
            ("RUN", address, rule.run),
            ("SIZE", size, rule.run),
        ] {
            if rule.defines_symbols && in_area == area {
                self.values
                    .define(format!("__{}_{what}__", rule.name), value, rule.place)?;
            }
        }
        if rule.run != area {
            return Ok(());
        }
        self.layout.segments[id].start = address;
        let sections = &self.layout.segments[id].sections;
        for &section in sections {
            self.values
                .place_section(section, address + self.layout.offset(section), area);
        }
        let alignments = sections
            .iter()
            .map(|&section| self.program[section].alignment);
        if let Some(alignment) = alignments
            .filter(|&alignment| !address.is_multiple_of(alignment))
            .max()
        {
            let message = format!(
                "segment `{}` starts at ${address:04X}, so its `.align` does not hold",
                rule.name
            );
            let warning = Diagnostic::warning(Warning::Misaligned, rule.place, message);
            let warning = warning.help(format!("give it `align = {alignment}`"));
            self.diagnostics.warn(warning, &self.program.sources);
        }
        Ok(())
    }

    fn define_for_area(&mut self, area: &AreaRule, what: &str, value: usize) -> Result<()> {
        if !area.defines_symbols {
            return Ok(());
        }
        self.values
            .define(format!("__{}_{what}__", area.name), value, area.place)
    }

    fn fill_value(&mut self, expression: Option<&ConfigExpression>) -> Result<u8> {
        expression.map_or(Ok(0), |expression| {
            Ok(self.evaluate(expression, 0..=0xFF)? as u8)
        })
    }

    fn evaluate(
        &mut self,
        expression: &ConfigExpression,
        range: RangeInclusive<usize>,
    ) -> Result<usize> {
        let value = self
            .values
            .evaluate_config(self.program, expression, Depth::default())?;
        usize::try_from(value)
            .ok()
            .filter(|value| range.contains(value))
            .ok_or_else(|| {
                Diagnostic::error(
                    expression.place,
                    format!(
                        "this must be {} to {}, not {value}",
                        range.start(),
                        range.end()
                    ),
                )
            })
    }
}
