//! Seeded input that looks like play.

use framepump::Buttons;

/// An endless stream of pad states, one for each tick. Each is held for an even number of ticks,
/// so the same stream can be played in every region. Left with Right is among them.
pub struct RandomPlay {
    random: fastrand::Rng,
    /// Up is drawn apart, since a test pins the stream of the other buttons.
    ups: fastrand::Rng,
    held: Buttons,
    ticks_left: u32,
}

impl RandomPlay {
    /// The same seed gives the same stream.
    pub fn new(seed: u64) -> Self {
        Self {
            random: fastrand::Rng::with_seed(seed),
            ups: fastrand::Rng::with_seed(!seed),
            held: Buttons::NONE,
            ticks_left: 0,
        }
    }
}

impl Iterator for RandomPlay {
    type Item = Buttons;

    fn next(&mut self) -> Option<Buttons> {
        if self.ticks_left == 0 {
            self.ticks_left = 2 * self.random.u32(1..=12);
            self.held = match self.random.u8(..16) {
                0 => Buttons::LEFT | Buttons::RIGHT,
                1..=2 => Buttons::NONE,
                3..=8 => Buttons::LEFT,
                _ => Buttons::RIGHT,
            };
            for (button, one_in) in [(Buttons::A, 2), (Buttons::B, 4), (Buttons::SELECT, 12)] {
                if self.random.u8(..one_in) == 0 {
                    self.held = self.held | button;
                }
            }
            if self.ups.u8(..4) == 0 {
                self.held = self.held | Buttons::UP;
            }
        }
        self.ticks_left -= 1;
        Some(self.held)
    }
}
