//! What a frame looked like.

/// The picture of the last frame that was run with it.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    /// Row by row. Each is a colour in bits 0 to 5, with the emphasis of red, green and blue above.
    pub pixels: Vec<u16>,
    /// For each line, the nametable address of its first tile, or `None` if the background was off.
    pub first_tiles: [Option<u16>; Self::HEIGHT],
}

impl Picture {
    /// In pixels.
    pub const WIDTH: usize = 256;
    /// In pixels.
    pub const HEIGHT: usize = 240;

    pub(crate) fn line(&mut self, line: u16) -> &mut [u16] {
        &mut self.pixels[usize::from(line) * Self::WIDTH..][..Self::WIDTH]
    }
}

impl Default for Picture {
    fn default() -> Self {
        Self {
            pixels: vec![0; Self::WIDTH * Self::HEIGHT],
            first_tiles: [None; Self::HEIGHT],
        }
    }
}
