//! Shows that a long search is alive. It writes whole lines, so that a log reads as a terminal does.

use std::{
    io::Write,
    sync::{Mutex, PoisonError},
    time::{Duration, Instant},
};

use framepump::Coverage;

const INTERVAL: Duration = Duration::from_secs(5);

/// For a search's `on_progress`. It is silent for its first five seconds.
pub(crate) fn reporter() -> impl Fn(&Coverage) + Sync {
    let last = Mutex::new(Instant::now());
    move |coverage| {
        let mut last = last.lock().unwrap_or_else(PoisonError::into_inner);
        if last.elapsed() >= INTERVAL {
            *last = Instant::now();
            let _ = writeln!(
                std::io::stderr(),
                "          still at work; the current search has met {coverage}"
            );
        }
    }
}
