//! The frames of a route in which the console cannot show every sprite.

use std::fmt;

use framepump::{BareConsole, Memory, PowerOnRam, Region, Script};

use crate::{
    Cart, Check,
    frames::{Meter, follow_with, power_on},
    search::Stage,
};

const LINE_SPRITES: usize = 8;
const SPRITE_LINES: usize = 16;
const SCREEN_LINES: usize = 240;

/// Counts of frames on an NTSC console.
#[derive(Clone, Copy, Default)]
pub struct Flicker {
    frames: u32,
    losing: u32,
    /// Those that lose pixels of the player, a shot or the lift underfoot.
    pub vital: u32,
}

impl Flicker {
    pub(super) fn on(stage: &Stage<'_>, route: &Script) -> Check<Self> {
        let (cart, mut flicker) = (&stage.cart, Self::default());
        let mut console = power_on(
            cart.rom(),
            Region::Ntsc,
            PowerOnRam::Zeros,
            &mut Meter::default(),
        )?;
        follow_with(
            &mut console,
            &mut cart.bare()?,
            route,
            |console, buttons| {
                console.step(buttons)?;
                let lost = lost_sprites(cart, console);
                let is_full = i64::from(console.peek("oam_next")) + 4
                    >= console.symbols().value("OAM_END")?;
                flicker.frames += 1;
                flicker.losing += u32::from(is_full || !lost.is_empty());
                flicker.vital += u32::from(has_a_vital_one(console, &lost)?);
                Ok(())
            },
        )?;
        Ok(flicker)
    }

    /// The share of frames that lose any pixel of a sprite, from 0 to 1.
    pub fn share(self) -> f64 {
        f64::from(self.losing) / f64::from(self.frames.max(1))
    }
}

impl fmt::Display for Flicker {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            formatter,
            "{:.0}% of frames lose sprite pixels; {} frames lose the player's, a shot's or the ridden lift's",
            100.0 * self.share(),
            self.vital
        )
    }
}

/// The index and the four bytes of each sprite that has a pixel on a line where it is past the eighth.
fn lost_sprites(cart: &Cart, console: &BareConsole) -> Vec<(usize, [u8; 4])> {
    const FLIP_Y: u8 = 0x80;
    let (mut load, mut lost) = ([0; SCREEN_LINES], Vec::new());
    let (oam, _) = console.ram()[0x200..0x300].as_chunks();
    for (index, &sprite @ [top, tile, attributes, _]) in oam.iter().enumerate() {
        let mut is_lost = false;
        for (row, on_the_line) in load
            .iter_mut()
            .skip(top.into())
            .take(SPRITE_LINES)
            .enumerate()
        {
            *on_the_line += 1;
            let row = if attributes & FLIP_Y == 0 {
                row
            } else {
                SPRITE_LINES - 1 - row
            };
            // A tall sprite's lowest bit picks its pattern table.
            let first_tile = usize::from(tile & 1) * 256 + usize::from(tile & !1);
            let planes = cart.tile(console, first_tile + row / 8);
            is_lost |= *on_the_line > LINE_SPRITES && planes[row % 8] | planes[row % 8 + 8] != 0;
        }
        lost.extend(is_lost.then_some((index, sprite)));
    }
    lost
}

fn has_a_vital_one(console: &BareConsole, lost: &[(usize, [u8; 4])]) -> Check<bool> {
    let symbols = console.symbols();
    let tiles_of = |sheet: &str| -> Check<Vec<u8>> {
        let first =
            symbols.address("piece_tile")? + symbols.value(&format!("PIECE_{sheet}"))? as u16;
        let pieces = symbols.value(&format!("SPRITE_{sheet}_WIDTH"))? as u16 / 8;
        Ok((0..pieces)
            .map(|piece| console.peek(first + piece))
            .collect())
    };
    let (shots, lifts, hero) = (
        tiles_of("SHOT")?,
        tiles_of("LIFT")?,
        symbols.value("HERO_SPRITES")?,
    );
    let feet = i64::from(console.peek("player_y")) + symbols.value("PLAYER_HEIGHT")?;
    let width = symbols.value("LIFT_WIDTH")?;
    let is_underfoot = |top: u8, x: u8| {
        let across = i64::from(x) - i64::from(console.peek("ridden_x"));
        console.peek("lift_ridden") != 0
            && i64::from(top) + 1 == feet
            && (0..width).contains(&across)
    };
    let (shot_x, shot_y) = (symbols.address("shot_x")?, symbols.address("shot_y")?);
    let slots = 0..symbols.value("MAX_SHOTS")? as u16;
    let corners = Vec::from_iter(
        slots.map(|slot| (console.peek(shot_x + slot), console.peek(shot_y + slot))),
    );
    // A puff may share a tile with a shot.
    let is_a_shot =
        |top: u8, tile, x| shots.contains(&tile) && corners.contains(&(x, top.wrapping_add(1)));
    Ok(lost.iter().any(|&(index, [top, tile, _, x])| {
        (index as i64) < hero
            || is_a_shot(top, tile, x)
            || (lifts.contains(&tile) && is_underfoot(top, x))
    }))
}
