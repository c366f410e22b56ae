//! The sprites' pattern table in each bank, and the tables that put pictures together from it.
//!
//! A sheet is cut into pieces of 8 by 16 pixels. Pieces that are alike but for a flip or a palette
//! share a pattern. A bank holds a boss only if one of its worlds has that boss.

mod patterns;

use std::{array, collections::BTreeMap, path::Path};

use patterns::{Patterns, Piece};

use super::{
    Art, TILE_BANKS, WORLDS,
    colors::{Color, Palette},
    sheet::{Sheet, Size, Tile},
    stand_ins,
};
use crate::{Error, assets::Source, room::Room};

const PIECE: Size = Size::new(8, 16);
/// The view indexes a table of pieces with one byte.
const MAX_PIECES: usize = 256;

const PALETTES: &str = "sprites/palettes.png";
const PALETTES_SIZE: Size = Size::new(3, 4);
/// The palette that a boss's colours replace.
const BOSS_PALETTE: u8 = 3;

/// In the order of `boss_kind`.
const BOSSES: [&str; 5] = ["warden", "moth", "piston", "storm", "eclipse"];
const BOSS_SIDE: usize = 32;
const BOSS_FRAMES: usize = 8;

/// The tables that the view draws from, and each bank's pattern table.
pub(crate) fn write(art: &Art<'_>, rooms: &[Room]) -> Result<(Source, Vec<Vec<Tile>>), Error> {
    let (mut source, mut patterns) = (Source::default(), Patterns::default());
    write_strips(art, &mut patterns, &mut source)?;
    let mut banks = vec![patterns; TILE_BANKS];
    write_bosses(art, rooms, &mut banks, &mut source)?;
    Ok((
        source,
        banks.into_iter().map(Patterns::into_tiles).collect(),
    ))
}

/// The sheets that are one piece high.
fn write_strips(art: &Art<'_>, patterns: &mut Patterns, source: &mut Source) -> Result<(), Error> {
    let palettes = read_palettes(art)?;
    let colors = palettes.iter().flatten().map(|color| color.0);
    source.data("sprite_palettes", colors);

    let (mut pieces, mut names) = (Vec::new(), BTreeMap::new());
    for sheet in art.sheets_in("sprites")? {
        let is_a_boss = |boss| sheet.path().ends_with(Path::new(&boss_file(boss)));
        if sheet.path().ends_with(PALETTES) || BOSSES.into_iter().any(is_a_boss) {
            continue;
        }
        let (name, size) = (sheet.name()?.to_uppercase(), sheet.size());
        if let Some(other) = names.insert(name.clone(), sheet.path().to_owned()) {
            let cause = format!("{} has the same name; keep one", other.display());
            return Err(Error::in_file(sheet.path(), cause));
        }
        let whole = Size::new(size.width.next_multiple_of(PIECE.width), PIECE.height);
        size.require(whole, sheet.path())?;

        let first = pieces.len();
        for x in (0..size.width).step_by(PIECE.width) {
            if pieces.len() == MAX_PIECES {
                let cause = format!(
                    "starts one piece too many: side by side, the sprite sheets may be {} pixels \
                     wide",
                    MAX_PIECES * PIECE.width
                );
                return Err(sheet.error_at(x, 0, &cause));
            }
            let palette = sheet.fit((x, 0), PIECE, &palettes)?;
            let piece = patterns.add(&sheet, (x, 0), &palettes[palette])?;
            pieces.push(piece.in_palette(palette as u8));
        }
        source.constant(&format!("PIECE_{name}"), first);
        source.constant(&format!("SPRITE_{name}"), pieces[first].tile);
        source.constant(&format!("SPRITE_{name}_WIDTH"), size.width);
    }
    for (name, width, stand_in) in stand_ins::SPRITES {
        if !names.contains_key(name) && names.contains_key(stand_in) {
            source.constant(&format!("PIECE_{name}"), format!("PIECE_{stand_in}"));
            source.constant(&format!("SPRITE_{name}"), format!("SPRITE_{stand_in}"));
            source.constant(&format!("SPRITE_{name}_WIDTH"), width);
        }
    }
    let clear = Sheet::blank(PALETTES, PIECE, Color::BLACK);
    let clear = patterns.add(&clear, (0, 0), &palettes[0])?;
    source.constant("SPRITE_CLEAR", clear.tile);
    source.data("piece_tile", pieces.iter().map(|piece| piece.tile));
    source.data(
        "piece_attributes",
        pieces.iter().map(|piece| piece.attributes),
    );
    Ok(())
}

/// For each bank and boss, its pieces' tiles and then their attributes.
fn write_bosses(
    art: &Art<'_>,
    rooms: &[Room],
    banks: &mut [Patterns],
    source: &mut Source,
) -> Result<(), Error> {
    let mut colors = Vec::new();
    for (kind, boss) in BOSSES.into_iter().enumerate() {
        let is_drawn = kind < BOSSES.len() - 1 || art.has(&boss_file(boss));
        let file = boss_file(if is_drawn { boss } else { stand_ins::LAST_BOSS });
        let sheet = art.sheet(&file, Size::new(BOSS_FRAMES * BOSS_SIDE, BOSS_SIDE))?;
        let palette = own_palette(&sheet)?;
        colors.extend(palette.map(|color| color.0));
        for (bank, patterns) in banks.iter_mut().enumerate() {
            let is_here = |room: &Room| room.boss() == Some(boss) && WORLDS[room.world].1 == bank;
            let pieces = match rooms.iter().any(is_here) {
                true => boss_pieces(&sheet, &palette, patterns)?,
                false => Vec::new(),
            };
            let label = format!("boss_pieces_{}", bank * BOSSES.len() + kind);
            source.data(&label, pieces.iter().map(|piece| piece.tile));
            source.bytes(pieces.iter().map(|piece| piece.attributes));
        }
    }
    source.addresses("boss_pieces", banks.len() * BOSSES.len());
    source.data(
        "bank_first_bosses",
        (0..banks.len()).map(|bank| bank * BOSSES.len()),
    );
    source.constant("BOSS_PALETTE", BOSS_PALETTE);
    source.constant("BOSS_FRAMES", BOSS_FRAMES);
    source.data("boss_palettes", colors);
    Ok(())
}

/// Each frame is its upper row of pieces, then its lower.
fn boss_pieces(
    sheet: &Sheet,
    palette: &Palette,
    patterns: &mut Patterns,
) -> Result<Vec<Piece>, Error> {
    let mut pieces = Vec::new();
    for left in (0..sheet.size().width).step_by(BOSS_SIDE) {
        for y in (0..BOSS_SIDE).step_by(PIECE.height) {
            for x in (left..left + BOSS_SIDE).step_by(PIECE.width) {
                let is_clear = area((x, y), PIECE).all(|(x, y)| !is_painted(sheet, x, y));
                pieces.push(if is_clear {
                    Piece::NONE
                } else {
                    (patterns.add(sheet, (x, y), palette)?).in_palette(BOSS_PALETTE)
                });
            }
        }
    }
    Ok(pieces)
}

fn boss_file(boss: &str) -> String {
    format!("sprites/bosses/{boss}.png")
}

pub(super) fn read_palettes(art: &Art<'_>) -> Result<[Palette; 4], Error> {
    let sheet = &art.sheet(PALETTES, PALETTES_SIZE)?;
    if let Some((x, y)) = area((0, 0), sheet.size()).find(|&(x, y)| !is_painted(sheet, x, y)) {
        let cause = "is black, which in a sprite stands for a clear pixel";
        return Err(sheet.error_at(x, y, cause));
    }
    Ok(array::from_fn(|y| {
        let [dark, middle, light] = array::from_fn(|x| sheet.color(x, y));
        [Color::BLACK, dark, middle, light]
    }))
}

/// The colours of a boss's sheet, darkest first as in every sprite palette.
fn own_palette(sheet: &Sheet) -> Result<Palette, Error> {
    // Each colour, with its first pixel and how many it has.
    let mut found: Vec<(Color, (usize, usize), usize)> = Vec::new();
    for (x, y) in area((0, 0), sheet.size()).filter(|&(x, y)| is_painted(sheet, x, y)) {
        let color = sheet.color(x, y);
        match found.iter_mut().find(|(other, ..)| *other == color) {
            Some((.., pixels)) => *pixels += 1,
            None => found.push((color, (x, y), 1)),
        }
    }
    // The rarest is most likely the stray one.
    let rarest = found.iter().min_by_key(|(.., pixels)| pixels);
    if let Some(&(color, (x, y), _)) = rarest.filter(|_| found.len() > 3) {
        let count = found.len();
        let cause = format!("is colour {color}, the rarest of {count}; a boss may have three");
        return Err(sheet.error_at(x, y, &cause));
    }
    found.sort_by_key(|(color, ..)| color.0);
    let mut palette = [Color::BLACK; 4];
    for (slot, (color, ..)) in palette[1..].iter_mut().zip(found) {
        *slot = color;
    }
    Ok(palette)
}

fn is_painted(sheet: &Sheet, x: usize, y: usize) -> bool {
    sheet.color(x, y) != Color::BLACK
}

fn area((left, top): (usize, usize), size: Size) -> impl Iterator<Item = (usize, usize)> {
    (top..top + size.height).flat_map(move |y| (left..left + size.width).map(move |x| (x, y)))
}
