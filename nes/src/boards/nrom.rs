//! NROM, which switches nothing.
//! <https://www.nesdev.org/wiki/NROM>

use super::Board;
use crate::cartridge::header::Header;

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Nrom;

impl Nrom {
    pub(super) fn new(_: &mut Header) -> Self {
        Self
    }
}

impl Board for Nrom {}
