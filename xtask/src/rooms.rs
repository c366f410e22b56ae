//! The ways to name a room on the command line.

use std::path::Path;

use anyhow::{Context, Result};
use dash_rom::workspace;

/// The index in `names` of the room that has this number, from 1, this name or this file.
pub fn find_room(names: &[String], wanted: &str) -> Result<usize> {
    // A file counts only if it is the one in the checkout: a copy elsewhere may differ.
    let (folder, file) = (workspace().join("rom/rooms"), Path::new(wanted));
    let is_ours = file
        .canonicalize()
        .is_ok_and(|file| file.parent() == folder.canonicalize().ok().as_deref());
    let stem = if is_ours || file.parent() == Some(Path::new("")) && wanted.ends_with(".txt") {
        file.file_stem().unwrap_or_default()
    } else {
        file.as_os_str()
    };
    let is_wanted =
        |&index: &usize| wanted.parse() == Ok(index + 1) || stem == names[index].as_str();
    (0..names.len()).find(is_wanted).with_context(|| {
        format!(
            "there is no room `{wanted}`; give a number from 1 to {}, or one of {}",
            names.len(),
            names.join(", ")
        )
    })
}
