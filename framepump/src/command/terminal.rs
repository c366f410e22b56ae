//! The command's two streams.

use std::io::{self, ErrorKind, Write};

use serde_json::json;

use super::{Exit, Report, Warnings};

pub(super) struct Terminal<'a> {
    out: &'a mut dyn Write,
    err: &'a mut dyn Write,
    pub(super) is_json: bool,
    /// They are printed before whatever is said next.
    pub(super) warnings: Warnings,
    lost: Option<io::Error>,
}

impl<'a> Terminal<'a> {
    pub(super) fn new(out: &'a mut dyn Write, err: &'a mut dyn Write, is_json: bool) -> Self {
        Self {
            out,
            err,
            is_json,
            warnings: Warnings::new(),
            lost: None,
        }
    }

    pub(super) fn say(&mut self, text: &str) {
        self.warn();
        let outcome = writeln!(self.out, "{}", text.trim_end()).and_then(|()| self.out.flush());
        // A reader that has closed the pipe, as `head` does, has all that it wants.
        if let Some(cause) = outcome
            .err()
            .filter(|cause| cause.kind() != ErrorKind::BrokenPipe)
        {
            self.lost = Some(cause);
        }
    }

    /// A part of the result that is ready before the rest. JSON has it only at the end.
    pub(super) fn say_early(&mut self, text: &str) {
        if !self.is_json {
            self.say(text);
        }
    }

    pub(super) fn report(&mut self, report: &Report) -> Exit {
        match self.is_json {
            true => self.say(&format!("{:#}", report.json)),
            false => self.say(&report.text),
        }
        report.exit
    }

    pub(super) fn refuse(&mut self, heading: &str, cause: &str) -> Exit {
        self.warn();
        self.complain(&format!("{heading}{cause}"));
        if self.is_json {
            self.say(&json!({ "error": cause }).to_string());
        }
        Exit::CouldNotRun
    }

    pub(super) fn close(mut self, exit: Exit) -> Exit {
        let Some(cause) = self.lost.take() else {
            return exit;
        };
        self.complain(&format!("error: cannot write the result: {cause}"));
        Exit::CouldNotRun
    }

    fn warn(&mut self) {
        for warning in std::mem::take(&mut self.warnings) {
            self.complain(&format!("warning: {warning}"));
        }
    }

    /// If even this fails, there is nobody left to tell.
    fn complain(&mut self, text: &str) {
        let _ = writeln!(self.err, "{}", text.trim_end());
    }
}
