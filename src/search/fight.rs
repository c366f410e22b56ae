//! Tells a search how much is left of a boss fight.

use framepump::{Memory, Stepper};

use super::reader::Reader;
use crate::{Cell, Position};

/// Each step of the boss's script is worth more than anything within one.
const STEP: u32 = 256;
/// From a boss's corner to where a player in the middle of its core is, in pixels.
const TO_THE_CORE: u8 = 11;
/// Throwing the Piston's switch is worth this many steps.
const LURE_STEPS: u32 = 8;
/// A pixel nearer to where the Piston can jam is worth this many ticks.
const LURING: u32 = 8;

pub(super) struct Fight {
    lure: Option<Lure>,
}

/// Where the player must go for the Piston to open.
#[derive(Clone, Copy)]
struct Lure {
    switch: Position,
    block: Position,
}

impl Fight {
    pub(super) fn new(start: &Stepper) -> Self {
        Self {
            lure: Lure::find(start),
        }
    }

    /// `None` once there is no boss.
    pub(super) fn left(&self, reader: &Reader, game: &Stepper) -> Option<u32> {
        let step = Some(game.peek(reader.boss_step)).filter(|&step| step != 0)?;
        let steps_left = u32::from(u8::MAX - step) * STEP;
        let player = reader.position(game);
        let core = Position {
            x: game.peek(reader.boss_x).saturating_add(TO_THE_CORE),
            y: game.peek(reader.boss_y),
        };
        if game.peek(reader.boss_script + step.into()) == reader.dazed {
            return Some(steps_left + apart(player, core));
        }
        let waiting = u32::from(u8::MAX - game.peek(reader.boss_timer))
            + u32::from(game.peek(reader.freeze_timer));
        let astray = self.lure.map_or(0, |lure| {
            if game.peek(reader.solid_mask) == reader.first_solid {
                LURE_STEPS * STEP + LURING * apart(player, lure.switch)
            } else {
                let across = |from: Position| u32::from(from.x.abs_diff(lure.block.x));
                LURING * across(core) + across(player) / 2
            }
        });
        Some(steps_left + waiting + astray)
    }
}

impl Lure {
    /// In the Piston's room: the first switch, and the block nearest to it.
    fn find(game: &Stepper) -> Option<Self> {
        let switch = Cell(game.peek("switch_place")).standing();
        let blocks = game.symbols().address("block_place").ok()?;
        let block = (0..game.peek("block_count"))
            .map(|index| Cell(game.peek(blocks + index.into())).standing())
            .min_by_key(|&block| apart(block, switch))?;
        let piston = game.symbols().value("BOSS_PISTON").ok()?;
        (game.peek("boss_kind") == piston as u8).then_some(Self { switch, block })
    }
}

fn apart(a: Position, b: Position) -> u32 {
    u32::from(a.x.abs_diff(b.x)) + u32::from(a.y.abs_diff(b.y))
}
