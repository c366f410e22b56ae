//! Errors and warnings, and how they are shown.

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Renderer, Snippet};

use crate::limits;
use crate::sources::{Place, Sources};

pub(crate) type Result<T> = std::result::Result<T, Diagnostic>;

/// One report. Boxed, because nearly every function of the assembler can return one.
#[derive(Debug)]
pub(crate) struct Diagnostic(Box<Details>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Severity {
    /// The text of an `.out`.
    Note,
    Warning,
    Error,
    /// An error after which more reports would be noise.
    Fatal,
    /// A fatal error that is not the fault of the source.
    CannotRun,
}

#[derive(Debug)]
struct Details {
    severity: Severity,
    message: String,
    place: Option<Place>,
    related: Option<(Place, &'static str)>,
    help: Option<String>,
}

/// The reports of one build, in order.
#[derive(Default)]
pub(crate) struct Diagnostics {
    reports: Vec<Diagnostic>,
    errors: usize,
    warnings: usize,
    must_stop: bool,
}

impl Diagnostic {
    pub(crate) fn new(
        severity: Severity,
        place: Option<Place>,
        message: impl Into<String>,
    ) -> Self {
        Self(Box::new(Details {
            severity,
            message: message.into(),
            place,
            related: None,
            help: None,
        }))
    }

    pub(crate) fn error(place: Place, message: impl Into<String>) -> Self {
        Self::new(Severity::Error, Some(place), message)
    }

    pub(crate) fn fatal(place: Place, message: impl Into<String>) -> Self {
        Self::new(Severity::Fatal, Some(place), message)
    }

    pub(crate) fn warning(place: Place, message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, Some(place), message)
    }

    /// Refuses what ca65 or ld65 would take. Fatal, as what follows likely depends on it.
    pub(crate) fn unsupported(place: Place, what: impl std::fmt::Display) -> Self {
        Self::fatal(place, format!("{what} is not supported"))
    }

    pub(crate) fn help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    pub(crate) fn related(mut self, place: Option<Place>, label: &'static str) -> Self {
        self.0.related = place.map(|place| (place, label));
        self
    }

    /// Gives a place to a report that was made where none was known.
    pub(crate) fn at(mut self, place: Place) -> Self {
        self.0.place.get_or_insert(place);
        self
    }

    pub(crate) fn into_fatal(mut self) -> Self {
        if self.0.severity == Severity::Error {
            self.0.severity = Severity::Fatal;
        }
        self
    }

    pub(crate) fn severity(&self) -> Severity {
        self.0.severity
    }

    pub(crate) fn render(&self, sources: &Sources, in_colour: bool) -> String {
        let details = &*self.0;
        let level = match details.severity {
            Severity::Note => return details.message.clone(),
            Severity::Warning => Level::WARNING,
            Severity::Error | Severity::Fatal | Severity::CannotRun => Level::ERROR,
        };
        let mut group = Group::with_title(level.primary_title(&details.message));
        if let Some(place) = details.place {
            group = group.element(snippet(sources, place, AnnotationKind::Primary, None));
        }
        let mut context: Vec<_> = details
            .related
            .iter()
            .map(|&(place, label)| (place, label.to_owned()))
            .collect();
        let mut trail: Vec<_> = details
            .place
            .iter()
            .flat_map(|&place| sources.trail(place))
            .collect();
        // A runaway macro calls itself from one place, many times.
        trail.dedup_by_key(|origin| (origin.place.file, origin.place.start));
        if trail.len() > TRAIL_LENGTH {
            trail.drain(TRAIL_LENGTH / 2..trail.len() - TRAIL_LENGTH / 2);
        }
        context.extend(
            trail
                .iter()
                .map(|origin| (origin.place, origin.kind.label().to_owned())),
        );
        for (place, label) in context {
            group = group.element(snippet(
                sources,
                place,
                AnnotationKind::Context,
                Some(label),
            ));
        }
        if let Some(help) = &details.help {
            group = group.element(Level::HELP.message(help));
        }
        let renderer = if in_colour {
            Renderer::styled()
        } else {
            Renderer::plain()
        };
        renderer.render(&[group])
    }
}

impl Diagnostics {
    pub(crate) fn push(&mut self, report: Diagnostic) {
        match report.severity() {
            _ if self.must_stop => return,
            Severity::Note => {}
            Severity::Warning if self.warnings == limits::REPORTS => return,
            Severity::Warning => self.warnings += 1,
            Severity::Error if self.errors == limits::REPORTS => {
                let message = format!("stopped at the limit of {} errors", limits::REPORTS);
                return self.push(Diagnostic::new(Severity::Fatal, None, message));
            }
            Severity::Error => self.errors += 1,
            Severity::Fatal | Severity::CannotRun => self.must_stop = true,
        }
        self.reports.push(report);
    }

    /// Keeps the error of a step that failed, so that the build can go on to find more.
    pub(crate) fn check<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|report| self.push(report)).ok()
    }

    pub(crate) fn has_errors(&self) -> bool {
        self.errors > 0 || self.must_stop
    }

    pub(crate) fn must_stop(&self) -> bool {
        self.must_stop
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Diagnostic> {
        self.reports.iter()
    }
}

/// How many macro calls and includes a report shows: the innermost and the outermost.
const TRAIL_LENGTH: usize = 8;

fn snippet(
    sources: &Sources,
    place: Place,
    kind: AnnotationKind,
    label: Option<String>,
) -> Snippet<'static, Annotation<'static>> {
    let file = sources.file(place.file);
    let (number, line) = file.line_at(place.start);
    let start = (place.start as usize).min(line.end);
    let end = (start + usize::from(place.length)).min(line.end);
    // The parts are decoded apart, so that the span stays right on a line that is not UTF-8.
    let [before, within, after] = [line.start..start, start..end, end..line.end]
        .map(|part| String::from_utf8_lossy(&file.text[part]));
    let span = before.len()..before.len() + within.len();
    Snippet::source(format!("{before}{within}{after}"))
        .line_start(number)
        .path(file.path.display().to_string())
        .annotation(kind.span(span).label(label))
}
