//! The comment that silences a warning on one line.

use crate::settings::Warning;
use crate::sources::{Place, Sources};

const OPENING: &str = "dash-asm: allow";

pub(crate) fn silencing_comment(warning: Warning) -> String {
    format!("; {OPENING} {warning}")
}

/// The comment may stand on the warning's own line, or on a macro call that led there.
pub(super) fn is_silenced(warning: Warning, place: Place, sources: &Sources) -> bool {
    let name = warning.to_string();
    std::iter::once(place)
        .chain(sources.calls(place))
        .any(|place| {
            let line = sources.line_of(place);
            let names = line.split_once(OPENING).map_or("", |(_, names)| names);
            let mut names = names.split(|letter: char| !letter.is_alphanumeric() && letter != '-');
            names.any(|each| each == name)
        })
}
