//! The native functions that look at the picture.

use std::{
    collections::HashSet,
    fs,
    io::Cursor,
    path::{Path, PathBuf},
    sync::PoisonError,
};

use image::{ImageFormat, ImageReader, Rgb, RgbImage, imageops};
use mlua::{Lua, Table, Value};

use super::{
    arguments,
    discovery::ScriptFile,
    session::{Bindings, Session, from_lua},
};
use crate::{
    command::count,
    error::{Error, Result},
    files::{self, quote},
    formats::picture::{Picture, write_png},
    machines::machine::TileRow,
    registers::FIRST_HIDDEN_Y,
};

pub(in crate::command) const REFERENCES: &str = "pictures";
const LONGEST_NAME: usize = 100;
const SIZE: (u32, u32) = (Picture::WIDTH as u32, Picture::HEIGHT as u32);
const GAP: u32 = 8;
const DIFFERENCE: Rgb<u8> = Rgb([255, 0, 255]);

pub(super) fn add_to(bindings: &Bindings) -> mlua::Result<()> {
    bindings.add("sprites", sprites)?;
    bindings.add("tiles", |session, _, ()| {
        let row = |row: TileRow| row.map(Vec::from).unwrap_or_default();
        Ok(session.console().machine().tiles().map(row))
    })?;
    bindings.add("text", text)?;
    bindings.add("pixel", |session, _, (x, y): (Value, Value)| {
        let x = arguments::whole(&x, "x", 0..=Picture::WIDTH as i64 - 1)?;
        let y = arguments::whole(&y, "y", 0..=Picture::HEIGHT as i64 - 1)?;
        Ok(session.console().picture().color_at(x as usize, y as usize))
    })?;
    bindings.add("screenshot", |session, _, name: Value| {
        let (path, is_new) = output_path(session, &picture_name(&name)?, "png");
        let picture = session.console().picture().to_image(1);
        write(session, &path, &picture)?;
        session.files.extend(is_new.then_some(path));
        Ok(Value::Nil)
    })?;
    bindings.add("expect_picture", expect_picture)
}

/// The reference pictures that these scripts may use.
pub(super) fn references_beside(scripts: &[ScriptFile]) -> Vec<PathBuf> {
    let folders = HashSet::<_>::from_iter(
        scripts
            .iter()
            .map(|script| script.folder().join(REFERENCES)),
    );
    let entries = folders.iter().flat_map(fs::read_dir).flatten().flatten();
    entries.map(|entry| entry.path()).collect()
}

/// A file in the output folder that no other test has, and whether it is new to this one.
fn output_path(session: &mut Session, name: &str, end: &str) -> (PathBuf, bool) {
    let (settings, key) = (&session.settings, format!("{name}.{end}"));
    let is_new = !session.screenshots.contains_key(&key);
    let path = session.screenshots.entry(key).or_insert_with(|| {
        let stem = settings.claims().free_stem(&settings.out, name, &[end]);
        settings.out.join(format!("{stem}.{end}"))
    });
    (path.clone(), is_new)
}

fn write(session: &mut Session, path: &Path, image: &RgbImage) -> Result<()> {
    write_png(path, image).inspect_err(|_| session.has_lost_a_file = true)
}

fn sprites(session: &mut Session, lua: &Lua, (): ()) -> Result<Vec<Table>> {
    let shown = (0..)
        .zip(session.console().sprites())
        .filter(|(_, sprite)| sprite.y < FIRST_HIDDEN_Y);
    let tables = shown.map(|(index, sprite)| {
        lua.create_table_from([
            ("index", index),
            ("x", sprite.x),
            ("y", sprite.y),
            ("tile", sprite.tile),
            ("attributes", sprite.attributes),
        ])
    });
    tables.collect::<mlua::Result<_>>().map_err(from_lua)
}

fn text(session: &mut Session, _: &Lua, font: Value) -> Result<String> {
    let mut characters = [' '; 256];
    if font.is_nil() {
        (b'!'..=b'~').for_each(|code| characters[usize::from(code)] = code.into());
    } else {
        let mut runs = Vec::new();
        for (tile, run) in arguments::table(&font, "the font")?
            .pairs::<Value, Value>()
            .flatten()
        {
            let tile = arguments::whole(&tile, "each key of a font", 0..=u8::MAX.into())? as usize;
            runs.push((tile, arguments::text(&run, "each value of a font")?));
        }
        // Lua gives them in any order, and runs may overlap.
        runs.sort();
        for (tile, run) in runs {
            (characters[tile..].iter_mut().zip(run.chars()))
                .for_each(|(slot, shown)| *slot = shown);
        }
    }
    let line = |row: TileRow| {
        let line: String = row
            .iter()
            .flatten()
            .map(|&tile| characters[usize::from(tile)])
            .collect();
        line.trim_end().to_owned()
    };
    Ok(session.console().machine().tiles().map(line).join("\n"))
}

fn expect_picture(session: &mut Session, _: &Lua, name: Value) -> Result<Value> {
    let name = picture_name(&name)?;
    let path = session
        .script
        .folder()
        .join(REFERENCES)
        .join(format!("{name}.png"));
    let picture = session.console().picture();
    if let Some(accepted) = &session.settings.accepted {
        let mut accepted = accepted.lock().unwrap_or_else(PoisonError::into_inner);
        if *accepted.entry(path.clone()).or_insert(picture.clone()) != picture {
            return Err(Error::input(format!(
                "two different pictures are both named {}",
                quote(&name)
            )));
        }
    }
    let actual = picture.to_image(1);
    let reference = path.exists().then(|| read_png(&path));
    if matches!(&reference, Some(Ok(reference)) if *reference == actual) {
        return Ok(Value::Nil);
    }
    if session.settings.accepted.is_some() {
        write(session, &path, &actual)?;
        session.files.push(path);
        return Ok(Value::Nil);
    }
    let shown = path.display();
    let Some(reference) = reference.transpose()? else {
        return Err(Error::input(format!(
            "there is no reference picture {shown}\nif the picture below is right, run again with --accept"
        )));
    };
    let differing = reference
        .pixels()
        .zip(actual.pixels())
        .filter(|(old, new)| old != new);
    let (sheet, _) = output_path(session, &name, "difference.png");
    write(session, &sheet, &side_by_side(&reference, &actual))?;
    Err(Error::input(format!(
        "the picture differs from {shown} in {}\n\
         reference, picture and difference: {}\n\
         if the new picture is right, run again with --accept",
        count(differing.count(), "pixel"),
        sheet.display(),
    )))
}

/// A name that can only mean a file in the folder that it is joined to.
fn picture_name(name: &Value) -> Result<String> {
    let name = arguments::text(name, "the picture's name")?;
    let stem = name.strip_suffix(".png").unwrap_or(&name);
    let is_allowed = |character: char| character.is_alphanumeric() || " _-.".contains(character);
    let is_plain = stem.starts_with(|first: char| first != '.') && stem.chars().all(is_allowed);
    if !is_plain || stem.len() > LONGEST_NAME {
        return Err(Error::input(format!(
            "{} cannot name a picture: use up to {LONGEST_NAME} letters, digits, spaces, \
             `_`, `-` and `.`, with no folder",
            quote(&name)
        )));
    }
    Ok(stem.to_owned())
}

fn read_png(path: &Path) -> Result<RgbImage> {
    let refuse =
        |cause: String| Error::input(format!("{}: {cause}; --accept replaces it", path.display()));
    let reader = ImageReader::with_format(Cursor::new(files::read(path)?), ImageFormat::Png);
    let image = reader
        .decode()
        .map_err(|cause| refuse(cause.to_string()))?
        .into_rgb8();
    match image.dimensions() {
        SIZE => Ok(image),
        (width, height) => Err(refuse(format!(
            "it is {width} by {height} pixels, not {} by {}",
            SIZE.0, SIZE.1
        ))),
    }
}

/// Both pictures, and then the new one dimmed with each difference in magenta.
fn side_by_side(reference: &RgbImage, actual: &RgbImage) -> RgbImage {
    let (width, height) = SIZE;
    let marked = RgbImage::from_fn(width, height, |x, y| match actual[(x, y)] {
        pixel if pixel == reference[(x, y)] => Rgb(pixel.0.map(|channel| channel / 4)),
        _ => DIFFERENCE,
    });
    let mut sheet = RgbImage::from_pixel(3 * width + 2 * GAP, height, Rgb([255; 3]));
    for (index, panel) in (0..).zip([reference, actual, &marked]) {
        imageops::replace(&mut sheet, panel, (index * (width + GAP)).into(), 0);
    }
    sheet
}
