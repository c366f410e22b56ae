//! What a frame looked and sounded like.

/// The picture and sound of the last frame that was run with it.
pub struct Recording {
    /// Row by row. Each is a colour in bits 0 to 5, with the emphasis of red, green and blue above.
    pub pixels: Vec<u16>,
    /// The APU's output after each CPU cycle, from 0 to 1, before any filter.
    pub levels: Vec<f32>,
}

impl Recording {
    /// Of the picture, in pixels.
    pub const WIDTH: usize = 256;
    /// Of the picture, in pixels.
    pub const HEIGHT: usize = 240;
}

impl Default for Recording {
    fn default() -> Self {
        Self {
            pixels: vec![0; Self::WIDTH * Self::HEIGHT],
            levels: Vec::new(),
        }
    }
}
