//! All that a failed test is shown with: its frames, the history of what it read, and its files.

use super::{fault::Fault, session::Session};
use crate::analyses::history::explain;

/// The files take the name `stem`, if that is free.
pub(super) fn gather(session: &mut Session, fault: &Fault, stem: &str) -> String {
    let mut message = fault.with_source();
    let mut console = match session
        .scene
        .take()
        .filter(|scene| fault.message.contains(&scene.verdict))
    {
        Some(scene) => {
            message += &format!(
                "\n  all that follows is of the try with delay {}",
                scene.delay.0
            );
            scene.console
        }
        None => session.console().clone(),
    };
    let readings = &session.readings;
    for reading in readings.latest.iter().filter(|reading| reading.count == 1) {
        console.watch_too(&reading.variable);
    }
    let mut failure = console.fail(message);

    let settings = &session.settings;
    let stem = settings
        .claims()
        .free_stem(&settings.out, stem, &["png", "fm2", "nes"]);
    // To play again a test that ran out of time would take as long once more.
    let mut lines = match session.deadline.has_passed() {
        true => Vec::new(),
        false => explain(&console, &readings.latest)
            .unwrap_or_else(|cause| vec![format!("  note: {cause}")]),
    };
    if readings.has_dropped_some {
        lines.push(format!(
            "  the test read more, and a report has the last {} places",
            readings.latest.len()
        ));
    }
    if let Some(reading) = readings.latest.last() {
        let movie = settings.out.join(format!("{stem}.fm2"));
        let size = reading.variable.form.size * reading.count;
        let mut command = settings.flags.why_command(&reading.variable.name, &movie);
        command.extend((size > 1).then(|| format!(" --bytes {size}")));
        lines.push(format!("  every write: {command}"));
    }
    failure.explain(lines);

    match failure.save(&settings.out, &stem) {
        Ok(()) => failure.to_string(),
        Err(cause) => {
            session.has_lost_a_file = true;
            format!("{failure}\n  error: {cause}")
        }
    }
}
