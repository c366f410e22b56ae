//! What is shown in place of a sheet that the art folder lacks. Each is made from sheets that every
//! art folder has had, so that it suits the rest of that art.

use super::{
    Art,
    colors::Palette,
    sheet::{Sheet, Size},
    sprites,
};
use crate::Error;

/// A sprite sheet, its width, and the sheet whose first pieces stand in for it.
pub(super) const SPRITES: [(&str, usize, &str); 3] = [
    ("KEY", 8, "PIP"),
    ("SHADE", 48, "CRUSHER"),
    ("WISP", 48, "BAT"),
];
/// The tiles of `hud.png` that stand in for those of `medals.png`.
pub(super) const MEDALS: [usize; 5] = [8, 1, 3, 5, 0];
pub(super) const LAST_WORLD: &str = "4-summit";
pub(super) const LAST_BOSS: &str = "storm";

/// A part of one sheet that is drawn into another.
struct Patch {
    from: &'static str,
    /// Of that whole sheet.
    size: Size,
    /// The columns of pixels to take.
    columns: (usize, usize),
    /// Where their top left corner goes.
    to: (usize, usize),
}

const fn sprite(
    from: &'static str,
    width: usize,
    columns: (usize, usize),
    to: (usize, usize),
) -> Patch {
    Patch {
        from,
        size: Size::new(width, 16),
        columns,
        to,
    }
}

const fn tall(from: &'static str, left: usize) -> Patch {
    Patch {
        from,
        size: Size::new(16, 32),
        columns: (0, 16),
        to: (left, 0),
    }
}

/// By the name of the background's sheet, without its folder.
const CELLS: [(&str, &[Patch]); 8] = [
    (
        "spring",
        &[sprite("sprites/spring.png", 48, (0, 48), (0, 0))],
    ),
    (
        "switch",
        &[sprite("sprites/switch.png", 32, (0, 32), (0, 0))],
    ),
    ("heart", &[sprite("sprites/heart.png", 16, (0, 16), (0, 0))]),
    ("gem", &[sprite("sprites/core.png", 16, (0, 16), (0, 0))]),
    (
        "cracked",
        &[sprite("tiles/crumbling.png", 64, (16, 32), (0, 0))],
    ),
    ("pit", &[tall("tiles/pit.png", 0)]),
    (
        "flag",
        &[
            sprite("sprites/flag.png", 24, (0, 8), (5, 0)),
            sprite("sprites/flag.png", 24, (8, 16), (21, 0)),
            sprite("sprites/flag.png", 24, (16, 24), (37, 0)),
        ],
    ),
    (
        "shut-door",
        &[
            tall("tiles/door.png", 0),
            tall("tiles/door.png", 16),
            sprite("sprites/gate.png", 16, (0, 8), (4, 0)),
            sprite("sprites/gate.png", 16, (8, 16), (4, 16)),
            sprite("sprites/gate.png", 16, (8, 16), (20, 16)),
        ],
    ),
];

impl Art<'_> {
    /// The background's sheet `FOLDER/NAME.png`, or else its stand-in, painted in `palette`.
    /// `shared` are the palettes of `tiles/`.
    pub(super) fn cells(
        &self,
        (folder, name): (&str, &str),
        size: Size,
        shared: &[Palette],
        palette: &Palette,
    ) -> Result<Sheet, Error> {
        let file = format!("{folder}/{name}.png");
        let patches = CELLS.iter().find(|(known, _)| *known == name);
        let can_stand_in = |(_, patches): &&(_, &[Patch])| {
            !self.has(&file) && patches.iter().all(|patch| self.has(patch.from))
        };
        let Some((_, patches)) = patches.filter(can_stand_in) else {
            return self.sheet(&file, size);
        };
        let sprite_palettes = sprites::read_palettes(self)?;
        let mut sheet = Sheet::blank(&file, size, palette[0]);
        for patch in *patches {
            let is_a_sprite = patch.from.starts_with("sprites/");
            let painted_in = if is_a_sprite {
                &sprite_palettes
            } else {
                shared
            };
            patch.draw(
                &self.sheet(patch.from, patch.size)?,
                painted_in,
                &mut sheet,
                palette,
            )?;
        }
        Ok(sheet)
    }
}

impl Patch {
    /// Each pixel keeps its place in its palette, and a clear one is left out.
    fn draw(
        &self,
        from: &Sheet,
        painted_in: &[Palette],
        to: &mut Sheet,
        palette: &Palette,
    ) -> Result<(), Error> {
        let (first, end) = self.columns;
        for left in (first..end).step_by(8) {
            let strip = Size::new(8, self.size.height);
            let old = painted_in[from.fit((left, 0), strip, painted_in)?];
            for (x, y) in (0..strip.height).flat_map(|y| (left..left + 8).map(move |x| (x, y))) {
                let place = old.iter().position(|&color| color == from.color(x, y));
                if let Some(place @ 1..) = place {
                    to.paint(self.to.0 + x - first, self.to.1 + y, palette[place]);
                }
            }
        }
        Ok(())
    }
}
