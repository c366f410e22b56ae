//! `cargo xtask bench browser`. `checks/browser/bench.js` takes the measurements.

use anyhow::Result;
use xtask::output;

use crate::browser::Node;

pub(super) fn run() -> Result<()> {
    Node::find()?.run("bench.js", &output::target_folder("bench/browser")?)
}
