//! Finds the name that a mistyped one was meant to be.

/// Longer names get no suggestion, as the time to compare them grows with the square.
const LONGEST: usize = 80;
/// Only so many candidates are compared.
const CANDIDATES: usize = 50_000;

/// The first of the closest candidates, if any is close. Case counts for nothing.
pub(crate) fn nearest<T: AsRef<str>>(
    name: &str,
    candidates: impl IntoIterator<Item = T>,
) -> Option<T> {
    if name.len() > LONGEST {
        return None;
    }
    let (name, own_letters) = (name.to_ascii_lowercase(), letters(name));
    let most_edits = (name.len() / 3).min(3);
    let distance = |candidate: &str| {
        // An edit changes the length by one at most, and the set of letters by two.
        let is_possible = candidate.len().abs_diff(name.len()) <= most_edits
            && (letters(candidate) ^ own_letters).count_ones() as usize <= 2 * most_edits;
        is_possible
            .then(|| strsim::osa_distance(&name, &candidate.to_ascii_lowercase()))
            .filter(|&edits| edits <= most_edits)
    };
    let candidates = candidates.into_iter().take(CANDIDATES);
    let close = candidates.filter_map(|each| Some((distance(each.as_ref())?, each)));
    close.min_by_key(|&(edits, _)| edits).map(|(_, each)| each)
}

fn letters(text: &str) -> u64 {
    text.bytes()
        .fold(0, |set, byte| set | 1 << (byte.to_ascii_uppercase() % 64))
}
