//! Whether a room's foes have anything to do with its route.

use framepump::{Memory, Registers, Script};

use crate::{Cell, Check, Game, search::Stage};

/// Pixels between two middles, along each axis.
const NEAR: u8 = 24;
/// The room clock is looked at in steps of this many ticks.
const CLOCK_STEP: usize = 8;

/// A room's moving hazards and turrets.
#[derive(Clone, Copy, Debug)]
pub struct Foes {
    /// How many it has.
    pub count: usize,
    /// How many pass near where the route does, at any time. A shade always does.
    pub near: usize,
}

impl Foes {
    pub(super) fn on(stage: &Stage<'_>, route: &Script) -> Check<Self> {
        let (game, path) = (stage.cart.bare()?, stage.path(route)?);
        let is_near = |&(x, y): &(u8, u8)| {
            let mut middles = path.iter().map(|at| at.middle());
            middles.any(|middle| middle.0.abs_diff(x) <= NEAR && middle.1.abs_diff(y) <= NEAR)
        };
        let (hazards, turrets) = (game.peek("hazard_count"), game.peek("turret_count"));
        let mut near = (0..turrets)
            .filter(|&turret| line_of_fire(&game, turret).iter().any(is_near))
            .count();
        for hazard in 0..hazards {
            let is_a_shade = game.peek_at("hazard_kind", hazard) == game.constant("HAZARD_SHADE");
            near += usize::from(is_a_shade || course(&game, hazard)?.iter().any(is_near));
        }
        Ok(Self {
            count: usize::from(hazards + turrets),
            near,
        })
    }
}

fn course(game: &Game, hazard: u8) -> Check<Vec<(u8, u8)>> {
    let mut cpu = game.cpu()?;
    let locate = |clock| {
        cpu.poke("room_clock", clock);
        cpu.call(
            "hazard_locate",
            Registers {
                y: hazard,
                ..Registers::default()
            },
        )?;
        Ok((
            cpu.peek("located_x").saturating_add(8),
            cpu.peek("located_y").saturating_add(8),
        ))
    };
    (0..=u8::MAX).step_by(CLOCK_STEP).map(locate).collect()
}

fn line_of_fire(game: &Game, turret: u8) -> Vec<(u8, u8)> {
    let [x, y, side] =
        ["turret_x", "turret_y", "turret_side"].map(|table| game.peek_at(table, turret));
    let step = if side == 0 { 8 } else { -8 };
    let is_open = |&x: &u8| game.cell(Cell::at(x, y)) != game.constant("CELL_SOLID");
    let line = std::iter::successors(Some(x), |x| x.checked_add_signed(step));
    line.take_while(is_open).map(|x| (x, y)).collect()
}
