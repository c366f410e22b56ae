//! The checks can fail. Each fault is planted alone, as edits to the source in memory, and the
//! check that is meant for it must say what is wrong. An edit that no longer applies fails too.

use dash_checks::{Cart, Check};

#[track_caller]
pub(crate) fn expect_caught(
    edits: &[(&str, &str, &str)],
    check: fn(&Cart) -> Check,
    complaint: &str,
) {
    let faulty = crate::shipped().variant(|build| {
        for (file, from, to) in edits {
            build.edit(format!("rom/code/{file}"), from, to);
        }
        build
    });
    let failure = check(&faulty.unwrap()).expect_err("the check missed the fault");
    assert!(
        failure.message().contains(complaint),
        "no {complaint:?} in: {failure}"
    );
}
