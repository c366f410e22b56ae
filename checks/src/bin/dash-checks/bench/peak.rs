//! The most memory that a process has held.

use std::{fs, process::Child, thread, time::Duration};

/// Watches the kernel's high-water mark, with this pause between looks, until the process has
/// ended. Only Linux shows one.
pub(super) fn bytes(child: &Child, pause: Duration) -> Option<f64> {
    let path = format!("/proc/{}/status", child.id());
    let read = || {
        thread::sleep(pause);
        let status = fs::read_to_string(&path).ok()?;
        let (_, rest) = status.split_once("VmHWM:")?;
        rest.split_whitespace().next()?.parse::<f64>().ok()
    };
    let kibibytes = std::iter::from_fn(read).last();
    Some(kibibytes? * 1024.0)
}
