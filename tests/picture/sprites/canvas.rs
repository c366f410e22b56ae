//! Pictures to compare: a sheet's frames, and what the cartridge draws.

use dash_checks::{Cart, Check, Game};
use framepump::{Memory, Picture, Registers, Script, Sprite};
use image::RgbaImage;

/// One frame of a sheet: the console's colours by row, and `None` where it is clear.
#[derive(Clone)]
pub(super) struct Drawing(Vec<Vec<Option<u8>>>);

impl Drawing {
    /// The frames of a sheet in `rom/art/sprites`.
    pub(super) fn frames(sheet: &str, width: u32) -> Vec<Self> {
        let (chart, sheet) = (open("nes-colors"), open(&format!("sprites/{sheet}")));
        let chart = Vec::from_iter(chart.pixels());
        let color = |x, y| {
            let pixel = sheet.get_pixel(x, y);
            let number = chart.iter().rposition(|&other| other == pixel);
            number.filter(|_| pixel.0[..3] != [0; 3]).map(|n| n as u8)
        };
        let frame = |left| {
            let row = |y| (left..left + width).map(|x| color(x, y)).collect();
            Self((0..sheet.height()).map(row).collect())
        };
        (0..sheet.width() / width)
            .map(|n| frame(n * width))
            .collect()
    }

    pub(super) fn mirrored(&self) -> Self {
        let reversed = |row: &Vec<_>| row.iter().rev().copied().collect();
        Self(self.0.iter().map(reversed).collect())
    }

    pub(super) fn top(&self, rows: usize) -> Self {
        Self(self.0[..rows].to_vec())
    }

    fn painted(&self) -> impl Iterator<Item = (usize, usize, u8)> {
        self.0.iter().enumerate().flat_map(|(y, row)| {
            (row.iter().enumerate()).filter_map(move |(x, color)| Some((x, y, (*color)?)))
        })
    }
}

fn open(name: &str) -> RgbaImage {
    let path = dash_rom::workspace().join(format!("rom/art/{name}.png"));
    image::open(path).unwrap().into_rgba8()
}

/// A screen of colours, and `None` where nothing is drawn.
pub(super) struct Canvas(Vec<[Option<u8>; 256]>);

impl Canvas {
    pub(super) fn of(picture: &Picture) -> Self {
        let row = |y| std::array::from_fn(|x| Some(picture.color_at(x, y)));
        Self((0..Picture::HEIGHT).map(row).collect())
    }

    pub(super) fn has(&self, color: u8) -> bool {
        self.0.as_flattened().contains(&Some(color))
    }

    /// Whether every painted pixel of the drawing is here.
    pub(super) fn shows(&self, drawing: &Drawing, corner: (u8, u8)) -> bool {
        (drawing.painted()).all(|(x, y, color)| self.at(corner, x, y) == Some(color))
    }

    /// Whether the drawing is here with each of its colours changed for another, or kept.
    pub(super) fn shows_in_any_tint(&self, drawing: &Drawing, corner: (u8, u8)) -> bool {
        let mut tints = [None; 64];
        drawing.painted().all(|(x, y, color)| {
            let found = self.at(corner, x, y);
            found.is_some() && *tints[usize::from(color)].get_or_insert(found) == found
        })
    }

    fn at(&self, (left, top): (u8, u8), x: usize, y: usize) -> Option<u8> {
        *self
            .0
            .get(usize::from(top) + y)?
            .get(usize::from(left) + x)?
    }
}

/// A game on the bare CPU that also draws its sprites after each tick, which is far quicker than a
/// console.
#[derive(Clone)]
pub(super) struct Viewer {
    pub(super) game: Game,
    chr: Vec<u8>,
}

impl Viewer {
    pub(super) fn new(cart: &Cart) -> Check<Self> {
        let mut game = cart.bare()?;
        let backdrop = game.peek_at("world_backdrop", game.peek("room_world_now"));
        let bank = game.peek_at("picture_banks", backdrop);
        game.poke("picture_bank", bank);
        let chr = cart.chr()[usize::from(bank) * 0x2000..].to_vec();
        let mut viewer = Self { game, chr };
        viewer.enter()?;
        Ok(viewer)
    }

    /// Does what the view does before it shows a room with a black backdrop.
    pub(super) fn enter(&mut self) -> Check {
        self.game.poke("scene", self.game.constant("SCENE_ROOM"));
        self.game.poke("palette", self.game.constant("COLOR_BLACK"));
        self.call(&["sprites_enter_scene"])
    }

    pub(super) fn play(&mut self, script: &str) -> Check {
        for buttons in script.parse::<Script>()?.inputs() {
            self.game.tick(buttons)?;
            let events = self.game.symbols().address("frame_events")?;
            for byte in 0..self.game.constant("EVENT_BYTES") {
                let bits = self.game.peek_at("sim_events", byte);
                self.game.poke(events + u16::from(byte), bits);
            }
            self.draw()?;
        }
        Ok(())
    }

    /// Draws a frame, with no tick.
    pub(super) fn draw(&mut self) -> Check {
        (self.game).poke("view_clock", self.game.peek("view_clock").wrapping_add(1));
        self.call(&["sprites_begin", "room_sprites_draw", "sprites_end"])
    }

    /// Those in `oam` that are on the screen, front to back.
    pub(super) fn sprites(&self) -> Vec<Sprite> {
        let sprite = |index: u8| {
            let byte = |offset: u8| self.game.peek_at("oam", index * 4 + offset);
            Sprite {
                y: byte(0),
                tile: byte(1),
                attributes: byte(2),
                x: byte(3),
            }
        };
        (0..64).map(sprite).filter(|s| s.y < 0xEF).collect()
    }

    pub(super) fn canvas(&self) -> Canvas {
        self.canvas_of(&self.sprites())
    }

    /// These sprites as the PPU would draw them, if it had no limit on a line.
    pub(super) fn canvas_of(&self, sprites: &[Sprite]) -> Canvas {
        let mut rows = vec![[None; 256]; 256];
        for sprite in sprites.iter().rev() {
            let pattern =
                usize::from(sprite.tile & 1) * 0x1000 + usize::from(sprite.tile & !1) * 16;
            for (x, y) in (0..16).flat_map(|y| (0..8).map(move |x| (x, y))) {
                let column = x ^ (usize::from(sprite.attributes >> 6 & 1) * 7);
                let line = y ^ (usize::from(sprite.attributes >> 7) * 15);
                let plane = |offset: usize| {
                    self.chr[pattern + line / 8 * 16 + offset + line % 8] >> (7 - column) & 1
                };
                let index = plane(0) + 2 * plane(8);
                let row = &mut rows[usize::from(sprite.y) + 1 + y];
                if let (1.., Some(pixel)) = (index, row.get_mut(usize::from(sprite.x) + x)) {
                    let entry = 16 + (sprite.attributes & 3) * 4 + index;
                    *pixel = Some(self.game.peek_at("palette", entry));
                }
            }
        }
        Canvas(rows)
    }

    fn call(&mut self, routines: &[&str]) -> Check {
        self.game.call(|cpu| {
            for &routine in routines {
                cpu.call(routine, Registers::default())?;
            }
            Ok(())
        })
    }
}
