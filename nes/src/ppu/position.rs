//! A place in the frame.

use std::ops::Add;

use super::LINE_DOTS;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Position {
    pub(crate) line: u16,
    pub(crate) dot: u16,
}

impl Position {
    pub(super) fn new(line: u16, dot: u16) -> Self {
        Self { line, dot }
    }

    /// In dots from the top of the picture.
    pub(super) fn index(self) -> u32 {
        u32::from(self.line) * LINE_DOTS + u32::from(self.dot)
    }
}

/// So many dots later, in the same frame.
impl Add<u32> for Position {
    type Output = Self;

    fn add(self, dots: u32) -> Self {
        let index = self.index() + dots;
        Self::new((index / LINE_DOTS) as u16, (index % LINE_DOTS) as u16)
    }
}
