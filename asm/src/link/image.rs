//! Writes the placed segments into the bytes of the output file.

use super::config::{Config, SegmentKind};
use super::layout::Layout;
use crate::diagnostic::{Diagnostic, Diagnostics, Severity};
use crate::limits;
use crate::program::Program;

/// Also notes in the layout where each segment went.
pub(super) fn write(
    config: &Config,
    program: &Program,
    layout: &mut Layout,
    diagnostics: &mut Diagnostics,
) -> Vec<u8> {
    let mut image = Vec::new();
    for (index, (rule, area)) in config.areas.iter().zip(&layout.areas).enumerate() {
        let area_offset = image.len();
        let mut next = area.start;
        for segment in layout
            .segments
            .iter_mut()
            .filter(|segment| config.segments[segment.rule].area == index)
        {
            let padding =
                segment.start - std::mem::replace(&mut next, segment.start + segment.size);
            let fill_value = config.segments[segment.rule].fill_value;
            if segment.kind == SegmentKind::Uninitialised {
                // It leaves no hole: what follows moves up in the file, unless the area is filled.
                if rule.is_written && rule.is_filled {
                    image.resize(image.len() + padding, rule.fill_value);
                    image.resize(image.len() + segment.size, fill_value);
                }
                let mut sections = segment.sections.iter().map(|&id| &program[id]);
                if let Some(section) =
                    sections.find(|section| section.bytes.iter().any(|&byte| byte != 0))
                {
                    let message = format!(
                        "segment `{}` is uninitialised, so the data in it is lost",
                        segment.name
                    );
                    diagnostics.push(Diagnostic::new(Severity::Warning, section.place, message));
                }
            } else if rule.is_written {
                image.resize(image.len() + padding, rule.fill_value);
                let segment_offset = *segment.file_offset.insert(image.len());

                for &id in &segment.sections {
                    let section_offset = segment_offset + layout.sections[&id].1;
                    image.resize(section_offset, fill_value);
                    image.extend_from_slice(&program[id].bytes);
                    for gap in &program[id].gaps {
                        image[section_offset..][gap.clone()].fill(fill_value);
                    }
                }
            }
        }
        if rule.is_written && rule.is_filled {
            image.resize(area_offset + area.size, rule.fill_value);
        }
        if image.len() > limits::BYTES {
            diagnostics.push(Diagnostic::fatal(
                rule.place,
                format!(
                    "the output is larger than the limit of {} bytes",
                    limits::BYTES
                ),
            ));
            break;
        }
    }
    image
}
