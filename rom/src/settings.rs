//! The names that `-D` may override. The assembler takes any name, so a misspelt one would
//! build the unchanged game without a word.

use std::{collections::BTreeSet, path::Path};

use crate::{
    Error,
    sources::{CODE_DIR, Sources},
    text,
};

pub(crate) fn check<'a>(
    sources: &Sources,
    names: impl IntoIterator<Item = &'a str>,
) -> Result<(), Error> {
    let known = declared(sources);
    match names.into_iter().find(|&name| !known.contains(name)) {
        None => Ok(()),
        Some(name) => Err(Error::could_not_run(format!(
            "`{name}` is not a setting of the cartridge; those are {}",
            Vec::from_iter(known).join(", ")
        ))),
    }
}

/// The source declares each with `grace_setting` or `grace_duration`, at the start of a line.
fn declared(sources: &Sources) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for extension in ["s", "inc"] {
        for (_, bytes) in sources.of_kind(Path::new(CODE_DIR), extension) {
            names.extend(text::decode(bytes).lines().filter_map(|line| {
                let (keyword, arguments) = line.split_once(' ')?;
                let position = ["grace_setting", "grace_duration"]
                    .iter()
                    .position(|&k| k == keyword)?;
                Some(arguments.split(',').nth(position)?.trim().to_owned())
            }));
        }
    }
    names
}
