//! The outcomes of tests as text, JSON and JUnit XML.

use std::{io, path::Path, time::Duration};

use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};
use serde_json::json;

use super::runner::{Outcome, Verdict};
use crate::{
    command::{Exit, Report, xml_text},
    error::{Error, Result},
    files,
};

/// The text follows the line that each test has already had.
pub(super) fn report(
    outcomes: &[Outcome],
    filtered_out: usize,
    time: Duration,
    is_interrupted: bool,
) -> Report {
    let (mut lines, mut passed, mut unfinished) = (Vec::new(), 0, 0);
    for outcome in outcomes {
        match &outcome.verdict {
            Verdict::Passed => passed += 1,
            Verdict::Failed { details, .. } => {
                lines.push(format!("\nFAIL  {}\n{details}", outcome.name))
            }
            Verdict::Unfinished => unfinished += 1,
        }
    }
    let failed = lines.len();
    let mut summary = format!("\n{passed} passed, {failed} failed");
    summary.extend((filtered_out > 0).then(|| format!(", {filtered_out} filtered out")));
    summary.extend(is_interrupted.then(|| format!(", {unfinished} interrupted")));
    lines.push(format!("{summary}, in {:.1} s", time.as_secs_f64()));

    let test = |outcome: &Outcome| {
        let failure = match &outcome.verdict {
            Verdict::Failed { fault, details } => Some(json!({
                "message": fault.message,
                "file": fault.lines.first().map(|line| line.0.to_string_lossy()),
                "line": fault.lines.first().map(|line| line.1),
                "details": details,
            })),
            _ => None,
        };
        json!({
            "script": outcome.script.to_string_lossy(),
            "name": outcome.name,
            "passed": matches!(outcome.verdict, Verdict::Passed),
            "seconds": outcome.time.as_secs_f64(),
            "output": outcome.printed,
            "failure": failure,
        })
    };
    Report {
        text: lines.join("\n"),
        json: json!({
            "passed": passed,
            "failed": failed,
            "filtered_out": filtered_out,
            "interrupted": unfinished,
            "tests": Vec::from_iter(outcomes.iter().map(test)),
        }),
        exit: if is_interrupted {
            Exit::Interrupted
        } else if outcomes.iter().any(|outcome| outcome.has_lost_a_file) {
            Exit::CouldNotRun
        } else {
            Exit::at_fault_if(failed > 0)
        },
    }
}

pub(super) fn save_junit(outcomes: &[Outcome], path: &Path) -> Result<()> {
    let mut report = quick_junit::Report::new("framepump");
    for script in outcomes.chunk_by(|one, next| one.script == next.script) {
        let name = xml_text(&script[0].script.to_string_lossy());
        let mut suite = TestSuite::new(&name);
        for outcome in script {
            let mut status = TestCaseStatus::success();
            match &outcome.verdict {
                Verdict::Passed => {}
                Verdict::Failed { fault, details } => {
                    status = TestCaseStatus::non_success(NonSuccessKind::Failure);
                    status
                        .set_message(xml_text(&fault.to_string()))
                        .set_description(xml_text(details));
                }
                Verdict::Unfinished => {
                    status = TestCaseStatus::non_success(NonSuccessKind::Error);
                    status.set_message("interrupted before it finished");
                }
            }
            let mut case = TestCase::new(xml_text(&outcome.name), status);
            case.set_classname(&name).set_time(outcome.time);
            if !outcome.printed.is_empty() {
                case.set_system_out(xml_text(&outcome.printed));
            }
            suite.add_test_case(case);
        }
        report.add_test_suite(suite);
    }
    let unwritten = |cause| Error::file("write", path, io::Error::other(cause));
    files::write(path, report.to_string().map_err(unwritten)?.as_bytes())
}
