//! Reads words off the picture.

use dash_checks::Cart;
use framepump::{Console, Memory};

/// Reads a row of tiles off the picture, by matching its pixels with the font's and the icons' CHR.
pub(crate) fn read_row(cart: &Cart, console: &Console, row: usize) -> String {
    let (picture, symbols) = (console.picture(), cart.rom().symbols());
    let chr = &cart.rom().bytes()[16 + 0x8000..];
    let table = |label, index| console.peek(symbols.address(label).unwrap() + index);
    let letters = (0..64).map(|index| (char::from(32 + index as u8), table("glyph_tiles", index)));
    let icons = ("♥♡@$↶".chars().zip(0..)).map(|(icon, index)| (icon, table("hud_tiles", index)));
    let glyphs: Vec<_> = letters.chain(icons).collect();
    let shows = |column: usize, tile: u8| {
        (0..64).all(|pixel| {
            let (x, y) = (pixel % 8, pixel / 8);
            let plane = |offset: usize| chr[usize::from(tile) * 16 + offset + y] >> (7 - x) & 1;
            let color = table("palettes", u16::from(plane(0) | plane(8) << 1));
            picture.color_at(column * 8 + x, row * 8 + y) == color
        })
    };
    let text: String = (0..32)
        .map(|column| {
            glyphs
                .iter()
                .find(|glyph| shows(column, glyph.1))
                .map_or(' ', |glyph| glyph.0)
        })
        .collect();
    Vec::from_iter(text.split_whitespace()).join(" ")
}
