//! The contact sheet: every screen and room, as the running cartridge shows it.

use std::{fs, path::Path};

use anyhow::{Context, Result};
use dash_checks::{Cart, Check, Game, Machine, Mode, Room};
use framepump::{Buttons, Console, Frames, Memory, Picture, PowerOnRam, Region, Registers};
use image::{ImageFormat, Rgb, RgbImage, imageops};
use rayon::prelude::*;

/// A world's card and up to nine rooms.
const COLUMNS: usize = 10;
const GUTTER: usize = 4;
const PAPER: Rgb<u8> = Rgb([72, 72, 72]);
/// How many of the title's choices are tried, in the search for its other screens.
const TITLE_CHOICES: usize = 6;
/// Long enough for words that are drawn over several frames.
const SETTLE: Frames = Frames(12);
const TIME_LIMIT: Frames = Frames(1200);

/// The shortest ways to the two ends of a run: hold Right.
const LOSING_ROOM: &str = include_str!("losing.txt");
const WINNING_ROOM: &str = include_str!("winning.txt");

/// Writes the sheet, and returns how many pictures it has.
pub(super) fn write(cart: &Cart, region: Region, scale: u32, path: &Path) -> Result<usize> {
    let (screens, rooms) = rayon::join(
        || screens(cart, region),
        || {
            (cart.rooms().into_par_iter())
                .map(|room| visit(cart, region, room))
                .collect::<Check<Vec<_>>>()
        },
    );
    let mut groups = vec![screens?];
    for world in rooms?.chunk_by(|a, b| a.world == b.world) {
        let rooms = world.iter().map(|visit| visit.room.clone());
        groups.push([world[0].card.clone()].into_iter().chain(rooms).collect());
    }
    let rows = Vec::from_iter(groups.iter().flat_map(|group| group.chunks(COLUMNS)));
    let sheet = paste(&rows);
    let (width, height) = (sheet.width() * scale, sheet.height() * scale);
    let sheet = RgbImage::from_fn(width, height, |x, y| *sheet.get_pixel(x / scale, y / scale));

    let cannot_write = || format!("cannot write {}", path.display());
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder).with_context(cannot_write)?;
    }
    (sheet.save_with_format(path, ImageFormat::Png)).with_context(cannot_write)?;
    Ok(rows.iter().map(|row| row.len()).sum())
}

struct Visit {
    world: u8,
    card: Picture,
    room: Picture,
}

fn visit(cart: &Cart, region: Region, room: Room) -> Check<Visit> {
    let mut game = enter_first_room(&cart.starting_in(room)?, region)?;
    let room = game.console().picture();
    // A run that begins in a world skips its card.
    game.call(|cpu| Ok(cpu.call("card_enter", Registers::default())?))?;
    settle(game.console())?;
    Ok(Visit {
        world: game.peek("room_world_now"),
        card: game.console().picture(),
        room,
    })
}

/// The title, the menus that it leads to, the opening, the pause, game over, the ending and the credits.
fn screens(cart: &Cart, region: Region) -> Check<Vec<Picture>> {
    let mut title = cart.boot(region, PowerOnRam::Zeros)?;
    settle(&mut title)?;
    let mut pictures = vec![title.picture()];
    let mut seen = Vec::new();
    for _ in 0..TITLE_CHOICES {
        let mut chosen = title.clone();
        tap(&mut chosen, Buttons::START)?;
        settle(&mut chosen)?;
        let state = chosen.peek("game_state");
        if shows(&chosen, "SCENE_MENU") && !seen.contains(&state) {
            seen.push(state);
            pictures.push(chosen.picture());
        }
        tap(&mut title, Buttons::DOWN)?;
    }

    title.wait_until("the opening", TIME_LIMIT, Buttons::NONE, |now| {
        shows(now, "SCENE_OPENING")
    })?;
    settle(&mut title)?;
    pictures.push(title.picture());

    let mut paused = enter_first_room(cart, region)?.console().clone();
    tap(&mut paused, Buttons::START)?;
    settle(&mut paused)?;
    pictures.push(paused.picture());

    for (room, scene) in [
        (LOSING_ROOM, "SCENE_GAME_OVER"),
        (WINNING_ROOM, "SCENE_ENDING"),
    ] {
        let mut console = enter_first_room(&cart.with_room(room)?, region)?
            .console()
            .clone();
        run_right_until(&mut console, scene)?;
        settle(&mut console)?;
        pictures.push(console.picture());
        if scene == "SCENE_ENDING" {
            tap(&mut console, Buttons::START)?;
            settle(&mut console)?;
            pictures.push(console.picture());
        }
    }
    Ok(pictures)
}

/// Each new life needs a fresh press, or the edge guard would keep it safe.
fn run_right_until(console: &mut Console, scene: &str) -> Check {
    loop {
        let lives = console.peek("lives");
        let is_over = |now: &Console| shows(now, scene) || now.peek("lives") != lives;
        console.wait_until(scene, TIME_LIMIT, Buttons::RIGHT, is_over)?;
        let can_go_on = |now: &Console| shows(now, scene) || now.peek("health") > 0;
        console.wait_until(scene, TIME_LIMIT, Buttons::NONE, can_go_on)?;
        if shows(console, scene) {
            return Ok(());
        }
    }
}

fn enter_first_room(cart: &Cart, region: Region) -> Check<Game> {
    let mut game = cart.start(Machine::Console(region), Mode::Normal)?;
    settle(game.console())?;
    Ok(game)
}

fn tap(console: &mut Console, buttons: Buttons) -> Check {
    console.try_step(buttons)?;
    console.try_step(Buttons::NONE)
}

/// Waits until the scene has faded in.
fn settle(console: &mut Console) -> Check {
    console.wait_until("the fade", TIME_LIMIT, Buttons::NONE, |now| {
        is(now, "scene_age", "SCENE_CHANGE_FRAMES")
    })?;
    (0..SETTLE.0).try_for_each(|_| console.try_step(Buttons::NONE))
}

fn shows(console: &Console, scene: &str) -> bool {
    is(console, "scene", scene)
}

fn is(console: &Console, label: &str, constant: &str) -> bool {
    let value = console.symbols().value(constant);
    value.is_ok_and(|value| value == i64::from(console.peek(label)))
}

fn paste(rows: &[&[Picture]]) -> RgbImage {
    let left = |column: usize| (GUTTER + column * (Picture::WIDTH + GUTTER)) as u32;
    let top = |row: usize| (GUTTER + row * (Picture::HEIGHT + GUTTER)) as u32;
    let mut sheet = RgbImage::from_pixel(left(COLUMNS), top(rows.len()), PAPER);
    for (row, pictures) in rows.iter().enumerate() {
        for (column, picture) in pictures.iter().enumerate() {
            let image = RgbImage::from_fn(Picture::WIDTH as u32, Picture::HEIGHT as u32, |x, y| {
                Rgb(picture.rgb_at(x as usize, y as usize))
            });
            imageops::replace(&mut sheet, &image, left(column).into(), top(row).into());
        }
    }
    sheet
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use dash_rom::Build;

    use super::*;

    #[test]
    fn the_sheet_has_each_screen_card_and_room_once() {
        let in_the_foundry = format!("world: 3\n{LOSING_ROOM}");
        let cart = Cart::build(Build::new().rooms(&[WINNING_ROOM, &in_the_foundry])).unwrap();
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new/sheet.png");
        // Nine screens, then a card and a room for each of two worlds.
        assert_eq!(write(&cart, Region::Pal, 1, &path).unwrap(), 13);

        let sheet = image::open(path).unwrap().into_rgb8();
        let (width, height) = (
            (Picture::WIDTH + GUTTER) as u32,
            (Picture::HEIGHT + GUTTER) as u32,
        );
        let slot = |index: u32| {
            let (left, top) = (
                index % COLUMNS as u32 * width,
                index / COLUMNS as u32 * height,
            );
            imageops::crop_imm(&sheet, left, top, width, height)
                .to_image()
                .into_raw()
        };
        let different = HashSet::<_>::from_iter((0..3 * COLUMNS as u32).map(slot));
        assert_eq!(different.len(), 13 + 1, "the pictures, and bare paper");
    }
}
