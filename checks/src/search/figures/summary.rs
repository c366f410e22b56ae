//! The figures of several rooms, taken together.

use framepump::Ticks;

use super::{Corner, Figures, SECOND};

/// Rooms' figures, in the order of play.
pub struct Summary<'a>(pub &'a [Figures]);

impl Summary<'_> {
    /// The rooms that have no boss.
    pub fn ordinary(&self) -> impl Iterator<Item = &Figures> {
        self.0.iter().filter(|room| room.brawls.is_none())
    }

    /// How many of those can be cleared unhurt with no dash.
    pub fn dashless(&self) -> usize {
        self.ordinary().filter(|room| room.is_dashless()).count()
    }

    /// All the routes, end to end.
    pub fn length(&self) -> Ticks {
        Ticks(self.0.iter().map(|room| room.length.0).sum())
    }

    /// The pair of corners that most ordinary rooms run between, and how many do.
    pub fn commonest_corners(&self) -> Option<((Corner, Corner), usize)> {
        let count = |corners| {
            self.ordinary()
                .filter(|room| room.corners == corners)
                .count()
        };
        (self
            .ordinary()
            .map(|room| (room.corners, count(room.corners))))
        .max_by_key(|&(_, count)| count)
    }

    /// For each world, the clear rates of its ordinary rooms.
    pub fn clear_rates(&self) -> Vec<Vec<f64>> {
        let rooms = Vec::from_iter(self.ordinary());
        let worlds = rooms.chunk_by(|a, b| a.world == b.world);
        worlds
            .map(|rooms| rooms.iter().map(|room| room.clear_rate).collect())
            .collect()
    }

    /// Each figure's name, and the figure in words.
    pub fn lines(&self) -> Vec<(&'static str, String)> {
        let (ordinary, seconds) = (self.ordinary().count(), self.length().0 / SECOND as u32);
        let dashless = self.dashless();
        let worst = (self.0.iter().map(|room| room.flicker.share())).fold(0.0, f64::max);
        let mut lines = vec![
            (
                "routes",
                format!(
                    "{} rooms, in {}:{:02} of play",
                    self.0.len(),
                    seconds / 60,
                    seconds % 60
                ),
            ),
            (
                "no dash",
                format!("{dashless} of {ordinary} ordinary rooms can be cleared unhurt"),
            ),
            (
                "flicker",
                format!("{:.0}% of frames in the worst room", 100.0 * worst),
            ),
        ];
        if let Some(((from, to), count)) = self.commonest_corners() {
            lines.push((
                "corners",
                format!(
                    "{count} of {ordinary} run from {from} to {to}, and no other way is commoner"
                ),
            ));
        }
        for rates in self.clear_rates() {
            let mean = rates.iter().sum::<f64>() / rates.len() as f64;
            let each = Vec::from_iter(rates.iter().map(|rate| format!("{:3.0}", 100.0 * rate)));
            lines.push((
                "jitter",
                format!(
                    "{}  and {:.0}% over that world",
                    each.join(" "),
                    100.0 * mean
                ),
            ));
        }
        lines
    }
}
