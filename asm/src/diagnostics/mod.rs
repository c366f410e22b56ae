//! Errors and warnings, and the list of them that a build keeps.

mod render;
mod silence;
mod suggest;

pub(crate) use render::{Rendered, Shown};
pub(crate) use silence::silencing_comment;
pub(crate) use suggest::nearest;

use crate::limits;
use crate::settings::{Denied, Settings, Warning};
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
    /// An error that is not the fault of the source.
    CannotRun,
    /// The result of an error that is already reported.
    Echo,
}

#[derive(Debug)]
struct Details {
    severity: Severity,
    /// More reports on this module would be noise.
    is_fatal: bool,
    warning: Option<Warning>,
    message: String,
    place: Option<Place>,
    related: Option<(Place, &'static str)>,
    help: Option<String>,
}

/// The reports of one build, in order.
#[derive(Default)]
pub(crate) struct Diagnostics {
    reports: Vec<Diagnostic>,
    allowed: Vec<Warning>,
    denied: Denied,
    /// Only errors are taken, as when the module of an object is read for the second time.
    pub(crate) is_hushed: bool,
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
            is_fatal: false,
            warning: None,
            message: message.into(),
            place,
            related: None,
            help: None,
        }))
    }

    pub(crate) fn error(place: Place, message: impl Into<String>) -> Self {
        Self::new(Severity::Error, Some(place), message)
    }

    /// An error for the caller to give a place.
    pub(crate) fn unplaced(message: impl Into<String>) -> Self {
        Self::new(Severity::Error, None, message)
    }

    pub(crate) fn fatal(place: Place, message: impl Into<String>) -> Self {
        Self::error(place, message).into_fatal()
    }

    pub(crate) fn cannot_run(message: impl Into<String>) -> Self {
        Self::new(Severity::CannotRun, None, message)
    }

    pub(crate) fn echo() -> Self {
        Self::new(Severity::Echo, None, "")
    }

    pub(crate) fn warning(warning: Warning, place: Place, message: impl Into<String>) -> Self {
        let mut report = Self::new(Severity::Warning, Some(place), message);
        report.0.warning = Some(warning);
        report
    }

    /// Refuses what ca65 or ld65 would take. Fatal, as what follows likely depends on it.
    pub(crate) fn out_of_scope(what: impl std::fmt::Display) -> Self {
        Self::unplaced(format!("{what} is not supported"))
            .into_fatal()
            .help(
                "dash-asm builds 6502 and 6502X source into plain binary files. \
             Other CPUs, C, and the objects and libraries of cc65 are out of scope",
            )
    }

    pub(crate) fn help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// Offers the candidate nearest to `name`, in place of any other help, if one is near.
    pub(crate) fn suggest<T: AsRef<str>>(
        self,
        name: &str,
        candidates: impl IntoIterator<Item = T>,
    ) -> Self {
        match nearest(name, candidates) {
            Some(near) => self.help(format!("did you mean `{}`?", near.as_ref())),
            None => self,
        }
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
        self.0.is_fatal = true;
        self
    }

    pub(crate) fn place(&self) -> Option<Place> {
        self.0.place
    }

    pub(crate) fn kind_of_warning(&self) -> Option<Warning> {
        self.0.warning
    }

    pub(crate) fn is_fatal(&self) -> bool {
        self.0.is_fatal
    }
}

impl Diagnostics {
    pub(crate) fn new(settings: &Settings) -> Self {
        Self {
            allowed: settings.allowed.clone(),
            denied: settings.denied,
            ..Self::default()
        }
    }

    /// Takes a warning, unless it is off, or a comment silences it.
    pub(crate) fn warn(&mut self, warning: Diagnostic, sources: &Sources) {
        let is_off = (warning.0.warning.zip(warning.0.place)).is_some_and(|(kind, place)| {
            self.allowed.contains(&kind) || silence::is_silenced(kind, place, sources)
        });
        if !is_off {
            self.push(warning);
        }
    }

    pub(crate) fn push(&mut self, mut report: Diagnostic) {
        let details = &mut *report.0;
        let is_minor = matches!(details.severity, Severity::Note | Severity::Warning);
        if self.must_stop || (self.is_hushed && is_minor) {
            return;
        }
        let is_denied = match self.denied {
            Denied::None => false,
            Denied::AsByCc65 => details.warning.is_none_or(Warning::is_known_to_cc65),
            Denied::All => true,
        };
        if is_denied && details.severity == Severity::Warning {
            details.severity = Severity::Error;
        }
        let (count, noun) = match details.severity {
            Severity::Echo => return,
            Severity::Note => return self.reports.push(report),
            Severity::Warning => (&mut self.warnings, "warnings"),
            Severity::Error | Severity::CannotRun => (&mut self.errors, "errors"),
        };
        *count += 1;
        if *count <= limits::REPORTS {
            self.must_stop = details.is_fatal;
            self.reports.push(report);
        } else if *count == limits::REPORTS + 1 {
            let message = format!(
                "there are more than the limit of {} {noun}",
                limits::REPORTS
            );
            self.reports
                .push(Diagnostic::new(details.severity, None, message));
        }
        self.must_stop |= self.errors > limits::REPORTS;
    }

    /// Keeps the error of a step that failed, so that the build can go on to find more.
    pub(crate) fn check<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|report| self.push(report)).ok()
    }

    pub(crate) fn error_count(&self) -> usize {
        self.errors
    }

    pub(crate) fn has_errors(&self) -> bool {
        self.errors > 0
    }

    pub(crate) fn must_stop(&self) -> bool {
        self.must_stop
    }

    /// Takes reports again after a fatal error, and says so, unless there are too many.
    pub(crate) fn resume(&mut self) -> bool {
        self.must_stop = self.errors > limits::REPORTS;
        !self.must_stop
    }

    pub(crate) fn could_run(&self) -> bool {
        (self.reports.iter()).all(|report| report.0.severity != Severity::CannotRun)
    }
}
