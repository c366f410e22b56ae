//! Which lines of source ran, and how often.

use std::collections::BTreeMap;

use super::tally::Tally;
use crate::{formats::rom::Rom, machines::machine::step::instruction_size};

/// The runs of each line that made code, by file and number.
pub(crate) struct Coverage(BTreeMap<Box<str>, BTreeMap<usize, u64>>);

impl Coverage {
    pub(crate) fn new(rom: &Rom, tally: &Tally) -> Self {
        let (prg, lines) = (rom.prg(), rom.symbols().source_map().lines());
        let mut runs = vec![0; prg.len()];
        for (site, counts) in &tally.sites {
            if let Some(runs) = site.offset.and_then(|offset| runs.get_mut(offset.0)) {
                *runs += counts.runs;
            }
        }
        // A span says when `.byte` or `.word` made it, but not `.incbin` or `.res`. Those are told
        // by being the smallest span at their bytes, and not one instruction long.
        let mut spans: Vec<_> = lines.iter().flat_map(|line| &line.spans).collect();
        spans.sort_by_key(|span| (span.size, !span.is_data));
        let mut is_code = vec![None; prg.len()];
        for span in spans.iter().filter(|span| span.size > 0) {
            if let Some(bytes) = is_code.get_mut(span.start.0..span.end().0) {
                let is_one = !span.is_data && span.size == instruction_size(prg[span.start.0]);
                bytes
                    .iter_mut()
                    .for_each(|byte| *byte = byte.or(Some(is_one)));
            }
        }

        let mut files = BTreeMap::<Box<str>, BTreeMap<usize, u64>>::new();
        for line in lines {
            for span in &line.spans {
                let bytes = span.start.0..span.end().0.min(prg.len());
                let code = bytes.filter(|&at| is_code[at] == Some(true) || runs[at] > 0);
                if let Some(most) = code.map(|at| runs[at]).max() {
                    let file = files.entry(line.file.clone()).or_default();
                    *file.entry(line.number).or_default() += most;
                }
            }
        }
        Self(files)
    }

    /// The lines that ran, and all of them.
    pub(crate) fn totals(&self) -> (usize, usize) {
        let lines = || self.0.values().flat_map(BTreeMap::values);
        (lines().filter(|&&runs| runs > 0).count(), lines().count())
    }

    /// `find` gives a file's path, or `None` to leave it out.
    pub(crate) fn to_lcov(&self, mut find: impl FnMut(&str) -> Option<String>) -> String {
        let mut text = String::new();
        for (file, lines) in &self.0 {
            let Some(path) = find(file) else { continue };
            text += &format!("SF:{path}\n");
            text.extend(
                lines
                    .iter()
                    .map(|(number, runs)| format!("DA:{number},{runs}\n")),
            );
            let run = lines.values().filter(|&&runs| runs > 0).count();
            text += &format!("LF:{}\nLH:{run}\nend_of_record\n", lines.len());
        }
        text
    }
}
