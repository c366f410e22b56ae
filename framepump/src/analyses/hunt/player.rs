//! Makes up the input for one burst.

use fastrand::Rng;

use super::run::Hold;
use crate::{analyses::pilot, buttons::Buttons, units::Frames};

const TAP: Frames = Frames(3);

/// What the hunt may press besides the first pad as a thumb can.
#[derive(Clone, Copy)]
pub(crate) struct Repertoire {
    pub(crate) has_second_pad: bool,
    /// Left with Right, and Up with Down.
    pub(crate) has_opposites: bool,
}

pub(super) struct Player {
    random: Rng,
    /// In a menu it taps every button and waits. Otherwise it runs and jumps, and seldom pauses.
    is_in_a_menu: bool,
    heading: Buttons,
    direction: Buttons,
    /// Many games run while B is held, and many others spend something at each press.
    b_in_eighths: u8,
    /// What this burst uses of the repertoire.
    mischief: Repertoire,
    last: Buttons,
}

pub(crate) fn opposites() -> [Buttons; 2] {
    [Buttons::LEFT | Buttons::RIGHT, Buttons::UP | Buttons::DOWN]
}

impl Player {
    pub(super) fn new(mut random: Rng, is_in_a_menu: bool, repertoire: Repertoire) -> Self {
        let heading = match random.u8(..8) {
            0..4 => Buttons::RIGHT,
            4..7 => Buttons::LEFT,
            _ => pilot::direction(&mut random),
        };
        Self {
            is_in_a_menu,
            heading,
            direction: heading,
            b_in_eighths: [0, 2, 3, 8][usize::from(random.u8(..4))],
            mischief: Repertoire {
                has_second_pad: repertoire.has_second_pad && random.u8(..8) == 0,
                has_opposites: repertoire.has_opposites && random.u8(..16) == 0,
            },
            last: Buttons::NONE,
            random,
        }
    }

    pub(super) fn length_of_burst(&mut self) -> Frames {
        let is_long = self.random.u8(..if self.is_in_a_menu { 2 } else { 8 }) == 0;
        Frames(if is_long { 240 } else { 80 })
    }

    pub(super) fn next_hold(&mut self) -> Hold {
        let (frames, mut first) = match self.is_in_a_menu {
            true => self.work_a_menu(),
            false => self.run_and_jump(),
        };
        self.last = first;
        if self.mischief.has_opposites && self.random.bool() {
            first = first | opposites()[usize::from(self.random.bool())];
        }
        let pads = match self.random.u8(..3) {
            _ if !self.mischief.has_second_pad => [first, Buttons::NONE],
            0 => [Buttons::NONE, first],
            1 => [first, self.work_a_menu().1],
            _ => [first, self.run_and_jump().1],
        };
        Hold { frames, pads }
    }

    fn work_a_menu(&mut self) -> (Frames, Buttons) {
        let random = &mut self.random;
        // A press counts only after a release.
        if self.last != Buttons::NONE && random.u8(..4) > 0 {
            return (Frames(random.u32(2..=20)), Buttons::NONE);
        }
        match random.u8(..17) {
            0..4 => (TAP, Buttons::START),
            4 => (TAP, Buttons::SELECT),
            5..8 => (TAP, Buttons::A),
            8 => (TAP, Buttons::B),
            9..12 => (TAP, pilot::direction(random)),
            12 => (
                Frames(random.u32(2..=30)),
                pilot::direction(random) | pilot::action(random),
            ),
            13 => (
                TAP,
                Buttons::from_bits(random.u8(..) & 0xF0) | pilot::direction(random),
            ),
            14 => (
                Frames(random.u32(30..=200)),
                Buttons::from_bits(0x10 << random.u8(..4)),
            ),
            _ => (Frames(random.u32(30..=150)), Buttons::NONE),
        }
    }

    fn run_and_jump(&mut self) -> (Frames, Buttons) {
        let random = &mut self.random;
        self.direction = match random.u8(..8) {
            0..4 => self.direction,
            4..6 => self.heading,
            _ => pilot::direction(random),
        };
        // A jump needs a fresh press, so A is mostly let go once it has been held.
        let a_in_eighths = if self.last.contains(Buttons::A) { 2 } else { 5 };
        let mut now_and_then = |button, eighths| match random.u8(..8) < eighths {
            true => button,
            false => Buttons::NONE,
        };
        let action =
            now_and_then(Buttons::A, a_in_eighths) | now_and_then(Buttons::B, self.b_in_eighths);
        match random.u8(..32) {
            0 => (Frames(random.u32(10..=90)), Buttons::NONE),
            1 => (Frames(random.u32(30..=90)), self.direction),
            2 => (Frames(random.u32(2..=12)), Buttons::UP),
            3 => (Frames(random.u32(2..=12)), Buttons::DOWN | action),
            4..12 => (Frames(random.u32(1..=6)), self.direction | action),
            _ => (Frames(random.u32(6..=28)), self.direction | action),
        }
    }
}
