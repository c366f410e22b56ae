//! Shows reports as text, in the style of rustc, and as JSON.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use rustc_hash::FxHashSet;
use serde_json::{Value, json};

use super::{Details, Diagnostics, Severity, silencing_comment};
use crate::sources::{Place, Sources};

/// How many macro calls and includes a report shows: the innermost and the outermost.
const TRAIL_LENGTH: usize = 8;
/// The bytes of a long line that are shown on each side of a place.
const MARGIN: usize = 400;
/// How many repeats of a warning are listed under the first.
const REPEATS_LISTED: usize = 10;

/// The reports in each form. One that reads the same as an earlier one is left out.
#[derive(Clone, Default)]
pub(crate) struct Rendered {
    /// The text of each report.
    pub(crate) each: Vec<String>,
    /// One line for each report.
    pub(crate) json: String,
    /// For a person: the repeats of a kind of warning are listed under the first.
    pub(crate) shown: Vec<Shown>,
}

#[derive(Clone)]
pub(crate) enum Shown {
    /// The text of an `.out`.
    Note(String),
    Report {
        plain: String,
        coloured: String,
    },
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
        // Each report that is shown, with its repeats.
        let mut groups: Vec<(&Details, Vec<&Details>)> = Vec::new();
        for report in &diagnostics.reports {
            let details = &*report.0;
            let (text, json) = text_and_json(details, sources);
            if details.severity != Severity::Note && !seen.insert(text.clone()) {
                continue;
            }
            rendered.each.push(text);
            rendered.json += &format!("{json}\n");
            let first_of_kind = details.warning.and_then(|kind| {
                groups
                    .iter_mut()
                    .find(|(first, _)| first.warning == Some(kind))
            });
            match first_of_kind {
                Some((_, repeats)) => repeats.push(details),
                None => groups.push((details, Vec::new())),
            }
        }
        let show = |(first, repeats): &(&Details, Vec<_>)| Shown::new(first, repeats, sources);
        rendered.shown = groups.iter().map(show).collect();
        rendered
    }
}

impl Shown {
    fn new(details: &Details, repeats: &[&Details], sources: &Sources) -> Self {
        if details.severity == Severity::Note {
            return Self::Note(details.message.clone());
        }
        let excerpts = excerpts(details, sources);
        let note = list_of_repeats(repeats, sources).map(|list| Level::NOTE.message(list));
        let group = [group(details, &excerpts).elements(note)];
        Self::Report {
            plain: Renderer::plain().render(&group),
            coloured: Renderer::styled().render(&group),
        }
    }

    pub(crate) fn text(&self, is_coloured: bool) -> &str {
        match self {
            Self::Report { coloured, .. } if is_coloured => coloured,
            Self::Report { plain: text, .. } | Self::Note(text) => text,
        }
    }
}

fn text_and_json(details: &Details, sources: &Sources) -> (String, Value) {
    if details.severity == Severity::Note {
        let json = json!({ "severity": "note", "message": details.message });
        return (details.message.clone(), json);
    }
    let excerpts = excerpts(details, sources);
    let text = Renderer::plain().render(&[group(details, &excerpts)]);
    let json = to_json(details, &excerpts, &text);
    (text, json)
}

fn list_of_repeats(repeats: &[&Details], sources: &Sources) -> Option<String> {
    let kind = repeats.first()?.warning?;
    let mut list = format!("{} more of this kind:\n", repeats.len());
    for repeat in repeats.iter().take(REPEATS_LISTED) {
        // The calls of a macro tell its warnings apart.
        let place = sources.outermost_call(repeat.place?);
        list += &format!("{}: {}\n", sources.name_place(place), repeat.message);
    }
    if repeats.len() > REPEATS_LISTED {
        list += "and others, which `--json` lists\n";
    }
    Some(
        list + &format!(
            "`{}` silences a line, and `-W no-{kind}` all",
            silencing_comment(kind)
        ),
    )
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
