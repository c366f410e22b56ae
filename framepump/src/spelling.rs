//! Suggests what a mistyped name was meant to be.

/// The end of a message, such as "; did you mean `lives`?", or nothing if no name is near.
pub(crate) fn did_you_mean<'a>(wanted: &str, names: impl IntoIterator<Item = &'a str>) -> String {
    let wanted = wanted.to_lowercase();
    let distance = |name: &str| {
        let name = name.to_lowercase();
        let unscoped = name.rsplit("::").next().unwrap_or(&name);
        strsim::osa_distance(&wanted, &name).min(strsim::osa_distance(&wanted, unscoped))
    };
    let ranked = (names.into_iter()).map(|name| (distance(name), name.len(), name));
    match ranked.min() {
        Some((distance, _, name)) if distance <= wanted.len().div_ceil(2) => {
            format!("; did you mean `{name}`?")
        }
        _ => String::new(),
    }
}
