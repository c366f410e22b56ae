//! Turns routes into the title's demo.

use crate::{Error, assets::Source, room::Room, sources::Sources};

pub(crate) fn write(_sources: &Sources, _rooms: &[Room]) -> Result<Source, Error> {
    Ok(Source::default())
}
