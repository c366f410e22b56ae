//! The 128 patterns of 8 by 16 pixels that a bank's sprites are made of.

use std::collections::HashMap;

use crate::{
    Error,
    art::{
        colors::Palette,
        sheet::{Sheet, Tile},
    },
};

const MAX_PATTERNS: usize = 128;
const FLIP_X: u8 = 0x40;
const FLIP_Y: u8 = 0x80;

/// The upper tile, then the lower.
type Pattern = [Tile; 2];

/// The two bytes of OAM that say what a sprite looks like.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    pub(super) tile: u8,
    pub(super) attributes: u8,
}

impl Piece {
    /// Nothing to draw. No sprite has this tile, which is the background's.
    pub(super) const NONE: Self = Self {
        tile: 0,
        attributes: 0,
    };

    pub(super) fn in_palette(self, palette: u8) -> Self {
        Self {
            attributes: self.attributes | palette,
            ..self
        }
    }
}

#[derive(Clone, Default)]
pub(super) struct Patterns {
    stored: Vec<Pattern>,
    /// All that the stored patterns can show, flipped or not.
    shown: HashMap<Pattern, Piece>,
}

impl Patterns {
    /// The piece with this top left corner, in a palette that fits it.
    pub(super) fn add(
        &mut self,
        sheet: &Sheet,
        (x, y): (usize, usize),
        palette: &Palette,
    ) -> Result<Piece, Error> {
        let pattern = [y, y + 8].map(|y| sheet.tile((x, y), palette));
        if !self.shown.contains_key(&pattern) {
            if self.len() == MAX_PATTERNS {
                let cause = format!(
                    "starts one sprite too many: a bank has room for {MAX_PATTERNS} of 8 by 16 \
                     pixels that differ by more than a flip or a palette"
                );
                return Err(sheet.error_at(x, y, &cause));
            }
            // Bit 0 picks the second pattern table.
            let tile = (self.len() * 2) as u8 | 1;
            for attributes in [0, FLIP_X, FLIP_Y, FLIP_X | FLIP_Y] {
                let piece = Piece { tile, attributes };
                (self.shown.entry(flipped(pattern, attributes))).or_insert(piece);
            }
            self.stored.push(pattern);
        }
        Ok(self.shown[&pattern])
    }

    fn len(&self) -> usize {
        self.stored.len()
    }

    pub(super) fn into_tiles(self) -> Vec<Tile> {
        self.stored.concat()
    }
}

fn flipped(mut pattern: Pattern, flips: u8) -> Pattern {
    if flips & FLIP_X != 0 {
        pattern = pattern.map(|tile| tile.map(u8::reverse_bits));
    }
    if flips & FLIP_Y != 0 {
        pattern.reverse();
        for plane in pattern.as_flattened_mut().chunks_mut(8) {
            plane.reverse();
        }
    }
    pattern
}
