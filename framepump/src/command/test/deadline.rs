//! Ends a test when it has used its CPU time, or when the user presses Ctrl-C.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::{Duration, Instant},
};

use cpu_time::{ProcessTime, ThreadTime};

use super::fault::Fault;
use crate::{
    command::ctrl_c::CtrlC,
    error::{Error, Result},
};

/// How often a thread that waits looks up.
pub(super) const GLANCE: Duration = Duration::from_millis(50);
/// How long past its limit a thread has to stop by itself, before it is left behind.
const GRACE: Duration = Duration::from_secs(2);
/// Lua's parser and pattern matcher recurse.
const STACK_SIZE: usize = 16 << 20;

/// It belongs to the thread that does the work.
#[derive(Clone)]
pub(super) struct Deadline {
    start: Instant,
    cpu_start: ThreadTime,
    allowed: Duration,
    ctrl_c: CtrlC,
    signs: Arc<SignsOfLife>,
}

#[derive(Default)]
struct SignsOfLife {
    is_in_time: AtomicBool,
    is_lifted: AtomicBool,
}

impl Deadline {
    pub(super) fn check(&self) -> Result<()> {
        if self.ctrl_c.is_pressed() {
            Err(Error::input("interrupted"))
        } else if self.has_passed() {
            Err(Error::input(message(self.allowed)))
        } else {
            self.signs.is_in_time.store(true, Ordering::Relaxed);
            Ok(())
        }
    }

    pub(super) fn has_passed(&self) -> bool {
        // The clock on the wall is much quicker to read, and is never behind.
        self.start.elapsed() > self.allowed && self.cpu_start.elapsed() > self.allowed
    }

    /// What is left is framepump's own work, which may take as long as it needs.
    pub(super) fn lift(&self) {
        self.signs.is_lifted.store(true, Ordering::Relaxed);
    }
}

/// Lua cannot be stopped inside a library function, so the work has a thread that can be left.
pub(super) fn within<T: Send + 'static>(
    allowed: Duration,
    ctrl_c: &CtrlC,
    work: impl FnOnce(Deadline) -> Result<T, Fault> + Send + 'static,
) -> Result<T, Fault> {
    let (sender, receiver) = mpsc::channel();
    let signs = Arc::new(SignsOfLife::default());
    let shared = (ctrl_c.clone(), Arc::clone(&signs));
    let work = move || {
        let (ctrl_c, signs) = shared;
        let deadline = Deadline {
            start: Instant::now(),
            cpu_start: ThreadTime::now(),
            allowed,
            ctrl_c,
            signs,
        };
        drop(sender.send(work(deadline)));
    };
    thread::Builder::new()
        .stack_size(STACK_SIZE)
        .spawn(work)
        .map_err(Fault::new)?;

    let mut last_sign = (Instant::now(), ProcessTime::now());
    while !ctrl_c.is_pressed() {
        match receiver.recv_timeout(GLANCE) {
            Ok(outcome) => return outcome,
            Err(RecvTimeoutError::Disconnected) => {
                return Err(Fault::new("framepump itself failed; please report it"));
            }
            Err(RecvTimeoutError::Timeout) => {}
        }
        // Only the thread itself can read its CPU time. The process's is the nearest that this one has.
        if signs.is_in_time.swap(false, Ordering::Relaxed)
            || signs.is_lifted.load(Ordering::Relaxed)
        {
            last_sign = (Instant::now(), ProcessTime::now());
        } else if last_sign.0.elapsed().min(last_sign.1.elapsed()) > allowed + GRACE {
            return Err(Fault::new(message(allowed)));
        }
    }
    Err(Fault::new("interrupted"))
}

fn message(allowed: Duration) -> String {
    format!(
        "timed out after {} s of CPU time; --timeout, or the test's own `timeout`, sets that",
        allowed.as_secs_f64()
    )
}
