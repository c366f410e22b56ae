//! Draws an index at random, with a liking for those of low cost.

use fastrand::Rng;

/// Each index's weight, added to those before it.
#[derive(Default)]
pub(super) struct Odds(Vec<f64>);

impl Odds {
    /// Twice the cost has a quarter of the chance. An index with no cost is never drawn.
    pub(super) fn of(costs: impl Iterator<Item = Option<f64>>) -> Self {
        let sums = costs.scan(0.0, |sum, cost| {
            *sum += cost.map_or(0.0, |cost| 1.0 / (cost * cost));
            Some(*sum)
        });
        Self(sums.collect())
    }

    pub(super) fn draw(&self, random: &mut Rng) -> Option<usize> {
        let point = random.f64() * self.0.last()?;
        Some(self.0.partition_point(|&sum| sum <= point)).filter(|&index| index < self.0.len())
    }
}
