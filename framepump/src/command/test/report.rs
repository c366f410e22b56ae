//! The outcomes of tests as text, JSON and JUnit XML.

use std::{io, path::Path, time::Duration};

use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};
use serde_json::json;

use super::runner::Outcome;
use crate::{
    command::Report,
    error::{Error, Result},
    files,
};

pub(super) fn report(outcomes: &[Outcome], filtered_out: usize, time: Duration) -> Report {
    let mut lines = Vec::new();
    for script in by_script(outcomes) {
        lines.push(script[0].script.display().to_string());
        for outcome in script {
            let verdict = if outcome.failure.is_some() {
                "FAIL"
            } else {
                "ok"
            };
            lines.push(format!("  {verdict:<4}  {}", outcome.name));
            lines.extend(
                outcome
                    .printed
                    .lines()
                    .map(|line| format!("          {line}")),
            );
            let wrote = outcome.files.iter().map(|path| path.display());
            lines.extend(wrote.map(|path| format!("          wrote {path}")));
        }
    }
    let mut failed = 0;
    for outcome in outcomes {
        if let Some((_, details)) = &outcome.failure {
            lines.push(format!("\nFAIL  {}\n{details}", outcome.name));
            failed += 1;
        }
    }
    let passed = outcomes.len() - failed;
    let rest = match filtered_out {
        0 => String::new(),
        count => format!(", {count} filtered out"),
    };
    lines.push(format!(
        "\n{passed} passed, {failed} failed{rest}, in {:.1} s",
        time.as_secs_f64()
    ));

    let test = |outcome: &Outcome| {
        let failure = outcome.failure.as_ref().map(|(fault, details)| {
            json!({
                "message": fault.message,
                "file": fault.lines.first().map(|line| line.0.to_string_lossy()),
                "line": fault.lines.first().map(|line| line.1),
                "details": details,
            })
        });
        json!({
            "script": outcome.script.to_string_lossy(),
            "name": outcome.name,
            "passed": failure.is_none(),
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
            "tests": Vec::from_iter(outcomes.iter().map(test)),
        }),
        is_at_fault: failed > 0,
    }
}

pub(super) fn save_junit(outcomes: &[Outcome], path: &Path) -> Result<()> {
    let mut report = quick_junit::Report::new("framepump");
    for script in by_script(outcomes) {
        let name = script[0].script.display().to_string();
        let mut suite = TestSuite::new(&name);
        for outcome in script {
            let mut status = TestCaseStatus::success();
            if let Some((fault, details)) = &outcome.failure {
                status = TestCaseStatus::non_success(NonSuccessKind::Failure);
                status
                    .set_message(fault.to_string())
                    .set_description(details);
            }
            let mut case = TestCase::new(&outcome.name, status);
            case.set_classname(&name).set_time(outcome.time);
            if !outcome.printed.is_empty() {
                case.set_system_out(&outcome.printed);
            }
            suite.add_test_case(case);
        }
        report.add_test_suite(suite);
    }
    let unwritten = |cause| Error::file("write", path, io::Error::other(cause));
    files::write(path, report.to_string().map_err(unwritten)?.as_bytes())
}

fn by_script(outcomes: &[Outcome]) -> impl Iterator<Item = &[Outcome]> {
    outcomes.chunk_by(|one, next| one.script == next.script)
}
