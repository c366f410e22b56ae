//! The output files: their names, what goes where in them, and their bytes.

use std::path::{Path, PathBuf};

use super::config::SegmentKind;
use super::layout::{Layout, Segment};
use crate::diagnostics::{Diagnostic, Diagnostics};
use crate::program::{Program, SectionId, Span};
use crate::settings::Warning;
use crate::sources::Place;

/// In a config, the name of the output.
pub(super) const OUTPUT: &str = "%O";

pub(crate) struct OutputFile {
    /// As the config writes it.
    name: String,
    pub(crate) bytes: Vec<u8>,
}

/// A file as far as it is laid out. The one with no name is never written, but has offsets too.
pub(super) struct FilePlan {
    pub(super) name: String,
    pub(super) size: usize,
    /// The offset, size and value of each run of padding.
    fills: Vec<(usize, usize, u8)>,
}

impl OutputFile {
    pub(crate) fn is_output(&self) -> bool {
        self.name == OUTPUT
    }

    pub(crate) fn path(&self, output: &Path) -> PathBuf {
        if self.is_output() {
            return output.to_owned();
        }
        let parts = self
            .name
            .split("%%")
            .map(|part| part.replace(OUTPUT, &output.to_string_lossy()));
        parts.collect::<Vec<_>>().join("%").into()
    }
}

impl FilePlan {
    pub(super) fn new(name: String) -> Self {
        Self {
            name,
            size: 0,
            fills: Vec::new(),
        }
    }

    pub(super) fn is_written(&self) -> bool {
        !self.name.is_empty()
    }

    pub(super) fn fill(&mut self, size: usize, value: u8) {
        self.fills.push((self.size, size, value));
        self.size = self.size.saturating_add(size);
    }
}

pub(super) fn write(
    program: &Program,
    layout: &Layout,
    diagnostics: &mut Diagnostics,
) -> Vec<OutputFile> {
    let padded = |plan: &FilePlan| {
        let mut bytes = vec![0; plan.size];
        for &(offset, size, value) in &plan.fills {
            bytes[offset..][..size].fill(value);
        }
        OutputFile {
            name: plan.name.clone(),
            bytes,
        }
    };
    let mut files: Vec<_> = layout.files.iter().skip(1).map(padded).collect();
    for segment in &layout.segments {
        if let Some((file, offset)) = segment.position {
            write_segment(
                program,
                layout,
                segment,
                &mut files[file].bytes[offset..][..segment.size],
            );
        }
        if segment.kind == SegmentKind::Uninitialised
            && let Some(place) = segment
                .sections
                .iter()
                .find_map(|&id| first_data(program, id))
        {
            let message = format!(
                "segment `{}` is uninitialised, so the data in it is lost",
                segment.name
            );
            let warning = Diagnostic::warning(Warning::LostData, place, message);
            diagnostics.warn(warning, &program.sources);
        }
    }
    files
}

/// The statement that makes the first byte of a section which is not zero.
fn first_data(program: &Program, section: SectionId) -> Option<Place> {
    let offset = program[section].bytes.iter().position(|&byte| byte != 0)? as u32;
    let statement = program.statements.iter().find(|statement| {
        let Span { start, size } = statement.span;
        start.section == section && offset < start.offset + size
    });
    statement
        .map(|statement| statement.place)
        .or(program[section].place)
}

fn write_segment(program: &Program, layout: &Layout, segment: &Segment, bytes: &mut [u8]) {
    bytes.fill(segment.fill_value);
    for &id in &segment.sections {
        let (section, offset) = (&program[id], layout.offset(id));
        let bytes = &mut bytes[offset..][..section.bytes.len()];
        bytes.copy_from_slice(&section.bytes);
        for gap in &section.gaps {
            bytes[gap.clone()].fill(segment.fill_value);
        }
    }
}
