//! Where things are in a room, read from the cartridge's own tables.

use std::fmt;

use framepump::{Memory, Registers, Sprite};

use crate::{Check, Game};

/// The top left of the player's box, in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    /// From the left of the screen.
    pub x: u8,
    /// From its top.
    pub y: u8,
}

/// A cell by its index in `room_cells`: its row on the screen times 16, plus its column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell(pub u8);

/// A source of ordinary hits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Harm {
    /// The room's first patrol.
    Patrol,
    /// Its first spikes.
    Spikes,
    /// A shot in flight.
    Shot,
    /// The boss's body.
    Boss,
}

impl Harm {
    /// Every source.
    pub const ALL: [Self; 4] = [Self::Patrol, Self::Spikes, Self::Shot, Self::Boss];
}

impl Position {
    /// The x and y of the middle of the player's box.
    pub fn middle(self) -> (u8, u8) {
        (self.x.saturating_add(5), self.y.saturating_add(7))
    }
}

impl Cell {
    /// The cell that holds a pixel.
    pub fn at(x: u8, y: u8) -> Self {
        Self(y & 0xF0 | x >> 4)
    }

    /// The cell that holds the middle of a player who is here.
    pub fn under_the_middle_of(player: Position) -> Self {
        let (x, y) = player.middle();
        Self::at(x, y)
    }

    /// Where a player who stands in the middle of it is.
    pub fn standing(self) -> Position {
        Position {
            x: (self.0 << 4) + 3,
            y: (self.0 & 0xF0) + 2,
        }
    }
}

/// As a room's file has it, counted from 1.
impl fmt::Display for Cell {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        const ROWS_OF_HUD: i32 = 2;
        let (column, row) = (self.0 % 16 + 1, i32::from(self.0 / 16) - ROWS_OF_HUD + 1);
        write!(formatter, "column {column}, row {row}")
    }
}

impl Game {
    /// Where the player is.
    pub fn position(&self) -> Position {
        Position {
            x: self.peek("player_x"),
            y: self.peek("player_y"),
        }
    }

    /// What a cell holds: one of the source's `CELL_` values.
    pub fn cell(&self, cell: Cell) -> u8 {
        self.peek_at("room_cells", cell.0)
    }

    /// The first cell that holds this `CELL_`.
    pub fn find_cell(&self, kind: &str) -> Check<Cell> {
        let wanted = self.constant(kind);
        let found = (0..=u8::MAX)
            .map(Cell)
            .find(|&cell| self.cell(cell) == wanted);
        found.ok_or_else(|| self.fail(format!("the room has no {kind}")))
    }

    /// Calls a routine that takes a hazard's number in Y, for the first hazard of this `HAZARD_`
    /// kind, and returns its A.
    pub fn ask_hazard(&self, kind: &str, routine: &str) -> Check<u8> {
        let registers = Registers {
            y: self.find_hazard(kind)?,
            ..Registers::default()
        };
        Ok(self.cpu()?.call(routine, registers)?.registers.a)
    }

    /// The sprites that the view draws for everything but the player, as the game stands.
    fn drawn_things(&self) -> Check<Vec<Sprite>> {
        let mut cpu = self.cpu()?;
        for routine in ["sprites_begin", "things_draw"] {
            cpu.call(routine, Registers::default())?;
        }
        let oam = self.symbols().address("oam")?;
        let (entries, _) = cpu
            .block(oam, oam + cpu.peek("oam_next").into())
            .as_chunks();
        let sprite = |&[y, tile, attributes, x]: &[u8; 4]| Sprite {
            x,
            y,
            tile,
            attributes,
        };
        Ok(entries.iter().map(sprite).collect())
    }

    /// Whether the view draws the sprite of this number, from 0, of a `SPRITE_` sheet.
    pub fn draws(&self, sheet: &str, number: u8) -> Check<bool> {
        let tile = self.constant(sheet) + 2 * number;
        Ok(self
            .drawn_things()?
            .iter()
            .any(|sprite| sprite.tile == tile))
    }

    /// The metatile that the view draws at the place that a label holds.
    pub fn prop_at(&self, place: &str) -> Check<u8> {
        let mut cpu = self.cpu()?;
        cpu.call("props_list", Registers::default())?;
        let places = self.symbols().address("prop_place")?;
        let is_it = |&prop: &u8| cpu.peek(places + prop.into()) == self.peek(place);
        let prop = (0..cpu.peek("prop_count")).find(is_it);
        let x = prop.ok_or_else(|| self.fail(format!("no prop is at {place}")))?;
        let shown = cpu.call(
            "prop_picture",
            Registers {
                x,
                ..Registers::default()
            },
        )?;
        Ok(shown.registers.a)
    }

    /// Stands the player in a cell, by pokes that leave every window as it is, and end the edge
    /// guard as the presses to get there would. Prefer the pad where it can get there in time.
    pub fn put_in(&mut self, cell: Cell) -> Check {
        let mut cpu = self.cpu()?;
        let registers = Registers {
            a: cell.0,
            ..Registers::default()
        };
        cpu.call("player_place", registers)?;
        let [first, last] = ["player_x", "on_ground"].map(|label| self.symbols().address(label));
        let body = usize::from(first?.0)..=usize::from(last?.0);
        self.ram_mut()[body.clone()].copy_from_slice(&cpu.ram()[body]);
        self.poke("guard_floor", 0);
        Ok(())
    }

    /// Stands the player where `harm` will touch it on the next tick.
    pub fn put_on(&mut self, harm: Harm) -> Check {
        match harm {
            Harm::Spikes => self.put_in(self.find_cell("CELL_SPIKES")?),
            Harm::Patrol => {
                let x = self.ask_hazard("HAZARD_PATROL", "patrol_x")?;
                let y = self.peek_at("hazard_y", self.find_hazard("HAZARD_PATROL")?);
                self.put_in(Cell::at(x + 8, y))
            }
            Harm::Boss => self.put_in(Cell::at(self.peek("boss_x") + 16, self.peek("boss_y") + 16)),
            Harm::Shot => {
                // The boss uses this one least.
                const SLOT: u16 = 2;
                self.put_in(Cell(self.peek("start_place")))?;
                let Position { x, y } = self.position();
                for (label, value) in [
                    ("shot_x", x),
                    ("shot_y", y),
                    ("shot_speed", 1),
                    ("shot_warning", 0),
                ] {
                    self.poke(self.symbols().address(label)? + SLOT, value);
                }
                Ok(())
            }
        }
    }

    fn find_hazard(&self, kind: &str) -> Check<u8> {
        let is_wanted = |&index: &u8| self.peek_at("hazard_kind", index) == self.constant(kind);
        let found = (0..self.peek("hazard_count")).find(is_wanted);
        found.ok_or_else(|| self.fail(format!("the room has no {kind}")))
    }
}
