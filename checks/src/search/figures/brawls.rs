//! A boss against a player who never dodges, and against one who never moves.

use std::collections::BTreeMap;

use framepump::{Buttons, Memory, Problem, Script, Stepper, Ticks, Verdict};
use rayon::prelude::*;

use crate::{
    Cell, Check, Position,
    search::{Stage, fight::Fight, reader::Resolution},
};

const RESOLUTION: Resolution = Resolution::new(12, 64);
const STATES_FOR_PLACES: u64 = 20_000;
const STATES_FOR_A_PLAN: u64 = 3_000;
const MOST_PLANS: usize = 16;
const LONGEST_FIGHT: Ticks = Ticks(3 * 60 * 60);
/// Longer than any round of a boss's pattern.
const WAIT: Ticks = Ticks(20 * 60);

/// One fight from each cell where the player can stand.
pub struct Brawls {
    /// How many that is.
    pub fights: usize,
    /// Those that the player won.
    pub wins: usize,
    /// Those that it won without losing a life.
    pub free_wins: usize,
    /// Cells with a spot where, in some phase, the boss never hits a player who stands still.
    pub safe_cells: Vec<Cell>,
}

/// Everywhere that the player can get to.
struct Roaming<'a>(&'a Stage<'a>);

/// The next wound, or the place where the boss can open.
struct Plan<'a> {
    stage: &'a Stage<'a>,
    fight: &'a Fight,
    /// As the plan begins, if the boss is open.
    wounds: Option<u8>,
}

impl Brawls {
    pub(super) fn fight(stage: &Stage<'_>) -> Check<Self> {
        let cells = standing_places(stage)?;
        let fight = Fight::new(&stage.reader, &stage.start);
        let outcomes = cells
            .par_iter()
            .map(|(_, [left, _])| brawl(stage, &fight, *left));
        let wins = Vec::from_iter(outcomes.collect::<Check<Vec<_>>>()?.into_iter().flatten());
        let mut safe_cells = Vec::new();
        for (&cell, &spots) in &cells {
            let phases = (0..stage.reader.phases).flat_map(|wounds| spots.map(|at| (at, wounds)));
            let safety = phases.map(|(at, wounds)| is_safe(stage, at, wounds));
            safe_cells.extend(
                safety
                    .collect::<Check<Vec<_>>>()?
                    .contains(&true)
                    .then_some(Cell(cell)),
            );
        }
        let lives = stage.start.peek(stage.reader.lives);
        Ok(Self {
            fights: cells.len(),
            wins: wins.len(),
            free_wins: wins.iter().filter(|&&left| left == lives).count(),
            safe_cells,
        })
    }

    pub(super) fn lines(&self) -> [(&'static str, String); 2] {
        let Self {
            fights,
            wins,
            free_wins,
            ..
        } = self;
        let safety = match &self.safe_cells[..] {
            [] => format!("none of {fights} cells is safe to stand in through a phase"),
            all @ [first, ..] => format!(
                "{} of {fights} cells are safe to stand in through a phase, such as {first}",
                all.len()
            ),
        };
        [
            (
                "no dodging",
                format!("wins {wins} of {fights} fights, {free_wins} without losing a life"),
            ),
            ("safe places", safety),
        ]
    }
}

/// By cell, the leftmost and the rightmost spot that the player was seen to stand on.
fn standing_places(stage: &Stage<'_>) -> Check<BTreeMap<u8, [Position; 2]>> {
    let (reader, problem) = (&stage.reader, Roaming(stage));
    let start = unhurtable(stage, &stage.start);
    let search = stage.search(&start, &problem, RESOLUTION);
    let mut cells = BTreeMap::new();
    for state in search.most_states(STATES_FOR_PLACES).run()?.reached() {
        let game = state.game();
        if game.peek(reader.on_ground) == 1 && game.peek(reader.lift_ridden) == 0 {
            let at = reader.position(&game);
            let [left, right] = cells
                .entry(Cell::under_the_middle_of(at).0)
                .or_insert([at; 2]);
            (left.x, right.x) = (left.x.min(at.x), right.x.max(at.x));
        }
    }
    Ok(cells)
}

/// A copy in which no ordinary hit lands for as long as a plan takes.
fn unhurtable(stage: &Stage<'_>, game: &Stepper) -> Stepper {
    let mut copy = game.clone();
    copy.poke(stage.reader.hurt_timer, u8::MAX);
    copy
}

fn stand(stage: &Stage<'_>, game: &mut Stepper, at: Position) {
    let reader = &stage.reader;
    for (address, value) in [
        (reader.player_x, at.x),
        (reader.player_y, at.y),
        (reader.guard_floor, 0),
    ] {
        game.poke(address, value);
    }
}

fn is_safe(stage: &Stage<'_>, at: Position, wounds: u8) -> Check<bool> {
    let (reader, mut game) = (&stage.reader, stage.start.clone());
    // A respawn begins the phase.
    game.poke(reader.boss_wounds, wounds);
    game.poke(reader.health, 0);
    game.tick(Buttons::NONE)?;
    stand(stage, &mut game, at);
    for _ in 0..WAIT.0 {
        game.tick(Buttons::NONE)?;
        if reader.is_hurt(&game) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The player stands still until there is something to do: an opening to strike at, or a boss to
/// lure. It then takes a way there that pays no heed to harm. Returns the lives left after a win.
fn brawl(stage: &Stage<'_>, fight: &Fight, at: Position) -> Check<Option<u8>> {
    let (reader, mut game) = (&stage.reader, stage.start.clone());
    stand(stage, &mut game, at);
    let (mut plans, mut inputs, mut was_open) = (0, Vec::new(), false);
    for _ in 0..LONGEST_FIGHT.0 {
        let is_open = is_open(stage, &game);
        let is_free = inputs.is_empty() && game.peek(reader.freeze_timer) == 0;
        let must_lure =
            is_free && game.peek(reader.on_ground) == 1 && fight.lure_left(reader, &game) > 0;
        if plans < MOST_PLANS && ((is_open && !was_open) || (must_lure && !is_open)) {
            let wounds = is_open.then(|| game.peek(reader.boss_wounds));
            inputs = Vec::from_iter(
                Plan {
                    stage,
                    fight,
                    wounds,
                }
                .make(&game)?
                .inputs(),
            );
            inputs.reverse();
            plans += 1;
        }
        was_open = is_open;
        game.tick(inputs.pop().unwrap_or(Buttons::NONE))?;
        if reader.reported(&game, reader.hurt_event) || game.peek(reader.health) == 0 {
            inputs.clear();
        }
        match game.peek(reader.lives) {
            0 => break,
            lives if game.peek(reader.boss_wounds) == reader.phases => return Ok(Some(lives)),
            _ => {}
        }
    }
    Ok(None)
}

fn is_open(stage: &Stage<'_>, game: &Stepper) -> bool {
    let reader = &stage.reader;
    game.peek(reader.boss_script + game.peek(reader.boss_step).into()) == reader.dazed
}

impl Plan<'_> {
    /// No input at all, if there is no way.
    fn make(&self, game: &Stepper) -> Check<Script> {
        let start = unhurtable(self.stage, game);
        let search = self.stage.search(&start, self, RESOLUTION);
        let outcome = search
            .most_states(STATES_FOR_A_PLAN)
            .without_shortening()
            .run()?;
        Ok(outcome.route().cloned().unwrap_or_default())
    }
}

impl Problem for Plan<'_> {
    fn judge(&self, game: &Stepper, _: &mut u32) -> Verdict {
        let reader = &self.stage.reader;
        let is_at_rest = game.peek(reader.on_ground) == 1 && game.peek(reader.player_speed_x) == 0;
        match self.wounds {
            _ if game.peek(reader.health) == 0 => Verdict::Closed,
            Some(wounds) if game.peek(reader.boss_wounds) > wounds => Verdict::Found,
            Some(_) if !is_open(self.stage, game) => Verdict::Closed,
            None if is_at_rest && self.fight.lure_left(reader, game) == 0 => Verdict::Found,
            _ => Verdict::Open,
        }
    }

    fn key(&self, game: &Stepper, _: u32) -> Option<u64> {
        Some(self.stage.reader.key(game, RESOLUTION, []))
    }

    fn distance(&self, game: &Stepper, _: u32) -> u32 {
        let reader = &self.stage.reader;
        match self.wounds {
            Some(_) => 4 * self.fight.left(reader, game).unwrap_or(0),
            None => self.fight.lure_left(reader, game),
        }
    }
}

impl Problem for Roaming<'_> {
    fn judge(&self, game: &Stepper, _: &mut u32) -> Verdict {
        match self.0.reader.is_hurt(game) {
            true => Verdict::Closed,
            false => Verdict::Open,
        }
    }

    fn key(&self, game: &Stepper, _: u32) -> Option<u64> {
        Some(self.0.reader.timeless_key(game, RESOLUTION))
    }
}
