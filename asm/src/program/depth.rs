//! Bounds the recursion of a walk through an expression, and gives a deep one the stack it needs.

use std::{panic, thread};

use crate::diagnostics::{Diagnostic, Result};
use crate::limits;

/// So many levels fit on any caller's stack.
const SHALLOW: usize = 1000;
/// This holds all the rest, even in an unoptimised build.
const DEEP_STACK_BYTES: usize = 128 << 20;

/// How far a walk has gone.
#[derive(Clone, Copy, Default)]
pub(crate) struct Depth(usize);

impl Depth {
    /// Walks on, so many levels further down. An error has no place yet.
    #[inline]
    pub(crate) fn descend<T: Send>(
        self,
        levels: usize,
        walk: impl FnOnce(Self) -> Result<T> + Send,
    ) -> Result<T> {
        let deeper = Self(self.0 + levels);
        if deeper.0 > limits::EXPRESSION_DEPTH {
            Err(too_deep())
        } else if self.changes_stack(levels) {
            on_deep_stack(move || walk(deeper))
        } else {
            walk(deeper)
        }
    }

    /// Whether such a step starts a thread, which is slow.
    pub(crate) fn changes_stack(self, levels: usize) -> bool {
        self.0 <= SHALLOW && self.0 + levels > SHALLOW
    }
}

#[cold]
fn too_deep() -> Diagnostic {
    let limit = limits::EXPRESSION_DEPTH;
    let message =
        format!("this value depends on itself, or is deeper than the limit of {limit} steps");
    Diagnostic::unplaced(message).into_fatal()
}

#[cold]
fn on_deep_stack<T: Send>(walk: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    thread::scope(|scope| {
        let started = thread::Builder::new()
            .stack_size(DEEP_STACK_BYTES)
            .spawn_scoped(scope, walk);
        let worker = started.map_err(|cause| {
            Diagnostic::cannot_run(format!("cannot start a thread: {cause}")).into_fatal()
        })?;
        worker
            .join()
            .unwrap_or_else(|cause| panic::resume_unwind(cause))
    })
}
