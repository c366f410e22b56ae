//! Turns the scores into data for the sound driver.

use crate::{Error, assets::Source, sources::Sources};

pub(crate) fn write(_sources: &Sources) -> Result<Source, Error> {
    Ok(Source::default())
}
