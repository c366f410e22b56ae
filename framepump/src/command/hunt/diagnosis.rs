//! Says what kept a hunt that caught nothing from learning anything.

use crate::{
    analyses::{
        breakdown::Breakdown,
        hunt::{Hunt, LEAST_TO_SAY_NEVER, Strategy, condition::Expression, detector::Detector},
        pilot::heeds_the_pad,
    },
    command::Warnings,
    error::{Error, Result},
    formats::place::Place,
    machines::console::Console,
};

/// `console` is at power-on. Places for `--stuck` that never change are an error, and the rest warnings.
pub(super) fn explain(
    hunt: &Hunt,
    mut console: Console,
    detectors: &[Detector],
    strategy: &Strategy,
    warnings: &mut Warnings,
) -> Result<()> {
    let Hunt {
        stats, furthest, ..
    } = hunt;
    if stats.frames < LEAST_TO_SAY_NEVER {
        return Ok(());
    }
    // No route that is kept has jammed.
    let _ = furthest.iter().try_for_each(|&input| console.play(input));
    if !heeds_the_pad(console.view()) {
        let cause = match Breakdown::of(&console)? {
            Some(breakdown) => breakdown.describe(),
            None => "it may not have started, and `framepump lint` may say why".to_owned(),
        };
        warnings.push(format!(
            "as far as the hunt got, the game does not answer to the pad: {cause}"
        ));
    }

    let is_constant = |(place, _): &(Place, &str)| stats.constants.contains(place);
    let never_changed = |places: Vec<(Place, &str)>| {
        let names = Vec::from_iter(places.iter().map(|(_, name)| format!("`{name}`")));
        let (names, frames) = (names.join(" and "), stats.frames);
        (!places.is_empty() && places.iter().all(is_constant)).then(|| {
            format!("{names} never changed in {frames} frames; the place may be wrong, or the hunt may need more time or a later start")
        })
    };
    for detector in detectors {
        match (detector, never_changed(detector.bytes())) {
            (Detector::Stuck { .. }, Some(cause)) => {
                return Err(Error::input(format!("--stuck: {cause}")));
            }
            (_, cause) => warnings.extend(cause),
        }
    }
    let toward = strategy.toward.as_ref().map(Expression::places);
    warnings.extend((toward.and_then(never_changed)).map(|cause| format!("--toward: {cause}")));
    Ok(())
}
