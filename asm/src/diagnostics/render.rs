//! Shows reports as text, in the style of rustc, and as JSON.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use rustc_hash::FxHashSet;
use serde_json::{Value, json};

use super::{Details, Diagnostics, Severity};
use crate::sources::{Place, Sources};

/// How many macro calls and includes a report shows: the innermost and the outermost.
const TRAIL_LENGTH: usize = 8;
/// The bytes of a long line that are shown on each side of a place.
const MARGIN: usize = 400;

/// Each report in each form. One that reads the same as an earlier one is left out.
#[derive(Clone, Default)]
pub(crate) struct Rendered {
    pub(crate) plain: Vec<String>,
    pub(crate) coloured: Vec<String>,
    /// One line for each report.
    pub(crate) json: String,
}

/// The part of a line that a report shows.
struct Excerpt {
    path: String,
    line: usize,
    column: usize,
    /// Before the place, in it, and after it.
    parts: [String; 3],
}

impl Rendered {
    pub(crate) fn new(diagnostics: &Diagnostics, sources: &Sources) -> Self {
        let mut rendered = Self::default();
        let mut seen = FxHashSet::default();
        for report in &diagnostics.reports {
            let details = &*report.0;
            if details.severity == Severity::Note {
                let line = json!({ "severity": "note", "message": details.message });
                rendered.add(details.message.clone(), details.message.clone(), &line);
                continue;
            }
            let excerpts = excerpts(details, sources);
            let group = [group(details, &excerpts)];
            let plain = Renderer::plain().render(&group);
            if seen.insert(plain.clone()) {
                let line = to_json(details, &excerpts, &plain);
                rendered.add(plain, Renderer::styled().render(&group), &line);
            }
        }
        rendered
    }

    fn add(&mut self, plain: String, coloured: String, json: &Value) {
        self.plain.push(plain);
        self.coloured.push(coloured);
        self.json += &format!("{json}\n");
    }
}

/// The report's own place has no label.
fn excerpts(details: &Details, sources: &Sources) -> Vec<(Excerpt, Option<&'static str>)> {
    let mut trail: Vec<_> = (details.place.iter())
        .flat_map(|&place| sources.trail(place))
        .map(|origin| (origin.place, origin.kind.label()))
        .collect();
    // A runaway macro calls itself from one place, many times.
    trail.dedup_by_key(|(place, _)| (place.file, place.start));
    if trail.len() > TRAIL_LENGTH {
        trail.drain(TRAIL_LENGTH / 2..trail.len() - TRAIL_LENGTH / 2);
    }
    let context = details.related.into_iter().chain(trail);
    (details.place.map(|place| (place, None)).into_iter())
        .chain(context.map(|(place, label)| (place, Some(label))))
        .map(|(place, label)| (Excerpt::new(sources, place), label))
        .collect()
}

fn group<'a>(details: &'a Details, excerpts: &'a [(Excerpt, Option<&'a str>)]) -> Group<'a> {
    let level = match details.severity {
        Severity::Warning => Level::WARNING,
        _ => Level::ERROR,
    };
    let mut title = level.primary_title(&details.message);
    if let Some(warning) = details.warning {
        title = title.id(warning.to_string());
    }
    let snippets = excerpts.iter().map(|(excerpt, label)| {
        let kind = label.map_or(AnnotationKind::Primary, |_| AnnotationKind::Context);
        let [before, within, _] = &excerpt.parts;
        Snippet::source(excerpt.parts.concat())
            .line_start(excerpt.line)
            .path(&excerpt.path)
            .annotation(
                kind.span(before.len()..before.len() + within.len())
                    .label(*label),
            )
    });
    let help = details.help.iter().map(|help| Level::HELP.message(help));
    Group::with_title(title).elements(snippets).elements(help)
}

fn to_json(details: &Details, excerpts: &[(Excerpt, Option<&str>)], rendered: &str) -> Value {
    let places = excerpts.iter().map(|(excerpt, label)| {
        json!({
            "file": excerpt.path,
            "line": excerpt.line,
            "column": excerpt.column,
            "end_column": excerpt.column + excerpt.parts[1].chars().count(),
            "label": label,
        })
    });
    let mut places: Vec<_> = places.collect();
    let own = details.place.map(|_| places.remove(0)).unwrap_or_default();
    json!({
        "severity": if details.severity == Severity::Warning { "warning" } else { "error" },
        "name": details.warning.map(|warning| warning.to_string()),
        "message": details.message,
        "file": own["file"],
        "line": own["line"],
        "column": own["column"],
        "end_column": own["end_column"],
        "help": details.help,
        "related": places,
        "rendered": rendered,
    })
}

impl Excerpt {
    fn new(sources: &Sources, place: Place) -> Self {
        let file = sources.file(place.file);
        let (number, line) = file.line_at(place.start);
        let start = (place.start as usize).min(line.end);
        let end = (start + usize::from(place.length).min(MARGIN)).min(line.end);
        let first = line.start.max(start.saturating_sub(MARGIN));
        // The parts are decoded apart, so that the span stays right on a line that is not UTF-8.
        let parts = [first..start, start..end, end..line.end.min(end + MARGIN)]
            .map(|part| String::from_utf8_lossy(&file.text[part]).replace('\r', " "));
        Self {
            path: file.path.display().to_string(),
            line: number,
            column: first - line.start + parts[0].chars().count() + 1,
            parts,
        }
    }
}
