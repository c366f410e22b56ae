//! Tells a search how much is left of a boss fight.

use framepump::{Memory, Stepper};

use super::reader::Reader;
use crate::{Cell, Position};

/// Each step of the boss's script is worth more than anything within one.
const STEP: u32 = 256;
/// And each wound more than anything within a phase.
const WOUND: u32 = 32 * STEP;
/// From a boss's corner to where a player in the middle of its core is, in pixels.
const TO_THE_CORE: u8 = 11;
/// A pixel nearer to where the Piston can jam is worth this many ticks.
const LURING: u32 = 4;
/// The Piston meets a block from this many pixels away, and a jump and a dash reach a core from this far under it.
const PISTON_REACH: u32 = 12;
const JUMP_REACH: u8 = 88;

pub(super) struct Fight {
    bait: Option<BaitPosition>,
}

/// Where the player must go for the Piston to open.
#[derive(Clone, Copy)]
struct BaitPosition {
    switch: Position,
    block: Position,
}

impl Fight {
    pub(super) fn new(reader: &Reader, start: &Stepper) -> Self {
        let is_the_piston = start.peek(reader.boss_kind) == reader.piston;
        Self {
            bait: is_the_piston
                .then(|| BaitPosition::find(reader, start))
                .flatten(),
        }
    }

    /// How far the player is from standing where the boss can open. Only the Piston asks that.
    pub(super) fn lure_left(&self, reader: &Reader, game: &Stepper) -> u32 {
        let player = reader.position(game);
        (self.bait).map_or(0, |bait| bait.left(reader, game, player, player))
    }

    /// `None` once there is no boss.
    pub(super) fn left(&self, reader: &Reader, game: &Stepper) -> Option<u32> {
        let step = Some(game.peek(reader.boss_step)).filter(|&step| step != 0)?;
        let wounds_left = u32::from(reader.phases - game.peek(reader.boss_wounds));
        let steps_left = u32::from(u8::MAX - step) * STEP;
        let player = reader.position(game);
        let core = Position {
            x: game.peek(reader.boss_x).saturating_add(TO_THE_CORE),
            y: game.peek(reader.boss_y),
        };
        let doing = game.peek(reader.boss_script + step.into());
        let waiting = u32::from(u8::MAX - game.peek(reader.boss_timer))
            + u32::from(game.peek(reader.freeze_timer));
        let in_the_phase = match self.bait {
            _ if doing == reader.dazed => steps_left + apart(player, core),
            Some(_) if doing == reader.reel => steps_left + WOUND / 2 + waiting,
            // Time that passes while the Piston cannot jam is no progress.
            Some(bait) => match bait.left(reader, game, player, core) {
                0 => steps_left + waiting,
                left => first_step_value(reader, game) + left,
            },
            None => steps_left + waiting,
        };
        let boarding = match wounds_left {
            0 => 0,
            _ => to_a_lift(reader, game, player, core),
        };
        Some(wounds_left * WOUND + in_the_phase + boarding)
    }
}

impl BaitPosition {
    /// The first switch, and the block nearest to it.
    fn find(reader: &Reader, game: &Stepper) -> Option<Self> {
        let switch = Cell(game.peek("switch_place")).standing();
        let block = (0..game.peek("block_count"))
            .map(|index| Cell(game.peek(reader.block_place + index.into())).standing())
            .min_by_key(|&block| apart(block, switch))?;
        Some(Self { switch, block })
    }

    /// 0 once the Piston is over a solid block.
    fn left(self, reader: &Reader, game: &Stepper, player: Position, core: Position) -> u32 {
        let across = |from: Position| u32::from(from.x.abs_diff(self.block.x));
        if game.peek(reader.solid_mask) == reader.first_solid {
            4 * STEP + LURING * apart(player, self.switch)
        } else if across(core) > PISTON_REACH {
            STEP + LURING * (across(core) + across(player))
        } else {
            0
        }
    }
}

/// What the steps left are worth at the start of this phase.
fn first_step_value(reader: &Reader, game: &Stepper) -> u32 {
    let phase = game.peek(reader.boss_kind) * (reader.phases + 1) + game.peek(reader.boss_wounds);
    u32::from(u8::MAX - game.peek(reader.boss_first_steps + phase.into())) * STEP
}

/// In a room with lifts, how far a player who is too low for the core is from riding one.
fn to_a_lift(reader: &Reader, game: &Stepper, player: Position, core: Position) -> u32 {
    if game.peek(reader.lift_ridden) != 0 || player.y < core.y.saturating_add(JUMP_REACH) {
        return 0;
    }
    let middles = (0..u16::from(game.peek(reader.lift_count)))
        .map(|lift| game.peek(reader.lift_x + lift) + TO_THE_CORE);
    let nearest = middles.map(|x| u32::from(x.abs_diff(player.x))).min();
    nearest.map_or(0, |across| STEP / 4 + 2 * across)
}

fn apart(a: Position, b: Position) -> u32 {
    u32::from(a.x.abs_diff(b.x)) + u32::from(a.y.abs_diff(b.y))
}
