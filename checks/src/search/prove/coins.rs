//! Each coin can be had without a hit, by a player who then reaches the door.

use framepump::{Address, Memory, Problem, Script, Stepper, Verdict};

use crate::{
    Cell, Check, Mode, Position,
    search::{Stage, heuristic::Heuristic, reader::Resolution},
};

/// Tried in turn, each with its limit on states.
const ATTEMPTS: [(Resolution, u64); 3] = [
    (Resolution::new(12, 32), 60_000),
    (Resolution::new(8, 32), 150_000),
    (Resolution::new(4, 16), 600_000),
];
/// A player this many pixels below its cell's floor still touches a coin.
const BY_THE_HEAD: u8 = 10;
/// Ticks of cost that a pixel of distance is worth.
const GREED: u32 = 3;
/// Pixels. Having the coin is better than any place without it.
const WORTH: u32 = 1 << 13;

struct ByWayOfACoin<'a> {
    stage: &'a Stage<'a>,
    coins_taken: Address,
    bit: u8,
    to_the_coin: &'a Heuristic,
    to_the_door: &'a Heuristic,
    resolution: Resolution,
}

pub(super) fn can_be_had(stage: &Stage<'_>, route: &Script) -> Check<String> {
    let symbols = stage.start.symbols();
    let (places, coins_taken) = (
        symbols.address("coin_place")?,
        symbols.address("coins_taken")?,
    );
    let count = stage.start.peek("coin_count");
    if count == 0 {
        return Ok("the room has none".into());
    }
    let on_the_route = taken_by(stage, route)?;
    let to_the_door = &Heuristic::along(stage, route)?;
    // The way to one coin often passes another.
    let mut had = on_the_route;
    for coin in 0..count {
        let (bit, cell) = (1 << coin, Cell(stage.start.peek(places + coin.into())));
        let Position { x, y } = cell.standing();
        let to_the_coin = &Heuristic::to(stage, [y, y + BY_THE_HEAD].map(|y| Position { x, y }));
        let mut attempts = ATTEMPTS.into_iter().peekable();
        while let Some((resolution, most_states)) = attempts.next().filter(|_| had & bit == 0) {
            let problem = ByWayOfACoin {
                stage,
                coins_taken,
                bit,
                to_the_coin,
                to_the_door,
                resolution,
            };
            let search = stage
                .search(&stage.start, &problem, resolution)
                .along(route);
            let outcome = search.most_states(most_states).without_shortening().run()?;
            if let Some(way) = outcome.route() {
                had |= taken_by(stage, way)?;
            } else if attempts.peek().is_none() {
                let game = stage.show(Mode::Normal, &outcome.closest().route())?;
                return Err(game.fail(format!(
                    "found no way to the coin at {cell} and on to the door without a hit; the \
                     search was {}",
                    outcome.coverage()
                )));
            }
        }
    }
    let aside = u32::from(count) - on_the_route.count_ones();
    Ok(format!(
        "a way without a hit to each of {count}, of which the door's route misses {aside}"
    ))
}

/// A bit for each coin.
fn taken_by(stage: &Stage<'_>, route: &Script) -> Check<u8> {
    let taken = stage.trace(route, |game| game.peek("coins_taken"))?;
    Ok(taken.last().copied().unwrap_or(0))
}

impl ByWayOfACoin<'_> {
    fn has_it(&self, game: &Stepper) -> bool {
        game.peek(self.coins_taken) & self.bit != 0
    }
}

impl Problem for ByWayOfACoin<'_> {
    fn judge(&self, game: &Stepper, _: &mut u32) -> Verdict {
        let reader = &self.stage.reader;
        match reader.reported(game, reader.door_event) {
            _ if reader.is_hurt(game) => Verdict::Closed,
            false => Verdict::Open,
            true if self.has_it(game) => Verdict::Found,
            true => Verdict::Closed,
        }
    }

    fn key(&self, game: &Stepper, _: u32) -> Option<u64> {
        let has_it = [self.has_it(game).into()];
        Some(self.stage.reader.key(game, self.resolution, has_it))
    }

    fn distance(&self, game: &Stepper, _: u32) -> u32 {
        GREED
            * match self.has_it(game) {
                true => self.to_the_door.distance(game),
                false => WORTH + self.to_the_coin.distance(game),
            }
    }
}
