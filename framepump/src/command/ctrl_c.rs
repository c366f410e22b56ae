//! Lets a subcommand hear Ctrl-C, and end in good order.

use std::{
    process,
    sync::{
        Arc, Mutex, MutexGuard, Once, PoisonError, Weak,
        atomic::{AtomicBool, Ordering},
    },
};

use crate::command::Exit;

/// The runs that would hear a Ctrl-C.
static LISTENING: Mutex<Vec<Weak<CtrlC>>> = Mutex::new(Vec::new());

#[derive(Clone, Default)]
pub(super) struct CtrlC(Arc<AtomicBool>);

impl CtrlC {
    /// It listens for as long as the second value is kept. After that, or at a second press, Ctrl-C
    /// ends the process as it usually does.
    pub(super) fn listen() -> (Self, Arc<Self>) {
        static HANDLER: Once = Once::new();
        HANDLER.call_once(|| {
            // A program that has a handler of its own keeps it.
            let _ = ctrlc::set_handler(|| {
                let runs = Vec::from_iter(listening().drain(..).filter_map(|run| run.upgrade()));
                if runs.is_empty() {
                    process::exit(Exit::Interrupted as i32);
                }
                runs.iter()
                    .for_each(|run| run.0.store(true, Ordering::Relaxed));
            });
        });
        let listener = Arc::new(Self::default());
        listening().push(Arc::downgrade(&listener));
        (Self::clone(&listener), listener)
    }

    pub(super) fn is_pressed(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

fn listening() -> MutexGuard<'static, Vec<Weak<CtrlC>>> {
    LISTENING.lock().unwrap_or_else(PoisonError::into_inner)
}
