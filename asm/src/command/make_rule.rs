//! The rule that `--create-dep` writes.

use std::path::Path;

/// The inputs get a rule of their own, so that make goes on when one is deleted.
pub(super) fn make_rule<'a>(
    targets: impl IntoIterator<Item = &'a Path>,
    inputs: impl IntoIterator<Item = &'a Path>,
) -> String {
    let (targets, inputs) = (list(targets), list(inputs));
    format!("{targets}:\t{inputs}\n\n{inputs}:\n")
}

fn list<'a>(paths: impl IntoIterator<Item = &'a Path>) -> String {
    let escaped = |path: &Path| {
        path.to_string_lossy()
            .replace('$', "$$")
            .replace(' ', r"\ ")
            .replace('#', r"\#")
    };
    Vec::from_iter(paths.into_iter().map(escaped)).join(" ")
}
