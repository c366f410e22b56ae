//! Prints a line for each test as it finishes.

use std::{
    collections::BTreeMap,
    path::PathBuf,
    sync::mpsc::{Receiver, RecvTimeoutError},
    time::{Duration, Instant},
};

use super::{
    deadline::GLANCE,
    runner::{Outcome, Verdict},
};
use crate::command::ctrl_c::CtrlC;
use crate::command::terminal::Terminal;

/// A result waits this long for those before it, so that quick tests are always listed in order.
const PATIENCE: Duration = Duration::from_secs(1);

pub(super) struct Progress<'a, 'b> {
    terminal: &'a mut Terminal<'b>,
    /// The script whose name was printed last.
    heading: Option<PathBuf>,
}

impl<'a, 'b> Progress<'a, 'b> {
    pub(super) fn new(terminal: &'a mut Terminal<'b>) -> Self {
        Self {
            terminal,
            heading: None,
        }
    }

    /// Puts each outcome that arrives at its index, until all have or the user presses Ctrl-C.
    pub(super) fn follow(
        &mut self,
        arrivals: &Receiver<(usize, Outcome)>,
        ctrl_c: &CtrlC,
        outcomes: &mut [Outcome],
    ) {
        let (mut unshown, mut first_unfinished) = (BTreeMap::new(), 0);
        let mut is_over = false;
        while !is_over {
            let arrival = arrivals.recv_timeout(GLANCE);
            is_over = ctrl_c.is_pressed() || matches!(arrival, Err(RecvTimeoutError::Disconnected));
            for (index, outcome) in arrival.into_iter().chain(arrivals.try_iter()) {
                outcomes[index] = outcome;
                unshown.insert(index, Instant::now());
            }
            while outcomes
                .get(first_unfinished)
                .is_some_and(|outcome| !matches!(outcome.verdict, Verdict::Unfinished))
            {
                first_unfinished += 1;
            }
            unshown.retain(|&index, arrived| {
                let is_due = is_over || index < first_unfinished || arrived.elapsed() > PATIENCE;
                if is_due {
                    self.show(&outcomes[index]);
                }
                !is_due
            });
        }
    }

    pub(super) fn show(&mut self, outcome: &Outcome) {
        let verdict = match outcome.verdict {
            Verdict::Passed => "ok",
            Verdict::Failed { .. } => "FAIL",
            Verdict::Unfinished => return,
        };
        let mut lines = Vec::new();
        if self.heading.replace(outcome.script.clone()).as_ref() != Some(&outcome.script) {
            lines.push(outcome.script.display().to_string());
        }
        lines.push(format!("  {verdict:<4}  {}", outcome.name));
        lines.extend(
            outcome
                .printed
                .lines()
                .map(|line| format!("          {line}")),
        );
        lines.extend(
            outcome
                .files
                .iter()
                .map(|path| format!("          wrote {}", path.display())),
        );
        self.terminal.say_early(&lines.join("\n"));
    }
}
