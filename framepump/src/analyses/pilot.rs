//! Plays a game that it knows nothing about.

use std::{collections::VecDeque, iter, ops::RangeInclusive};

use fastrand::Rng;

use crate::{
    buttons::Buttons,
    formats::movie::{Input, Movie},
    machines::{console::Console, machine::View},
    units::Frames,
};

const DEFAULT_LENGTH: Frames = Frames(3600);
const BOOT: Frames = Frames(40);
const TAP: Frames = Frames(4);
const AFTER_A_TAP: Frames = Frames(30);
const PROBE: Frames = Frames(10);
/// A menu may answer to left and right too, so Start is tried this often whatever is on screen.
const LONGEST_WITHOUT_START: Frames = Frames(600);
const HOLD_FRAMES: RangeInclusive<u32> = 90..=240;
const PRESS_FRAMES: RangeInclusive<u32> = 2..=30;
/// After this many taps that led to no play, it tries the other buttons.
const TAPS_IN_A_ROW: u32 = 4;

/// Taps Start until left and right change the picture. Then it holds a direction for seconds at a
/// time and presses A and B, until they no longer do.
pub(super) struct Pilot {
    random: Rng,
    plan: VecDeque<Input>,
    next_start: Frames,
    taps: u32,
    has_played: bool,
    has_been_answered: bool,
    silences: u32,
}

impl Pilot {
    /// It plays `opening` first.
    pub(super) fn new(random: Rng, opening: impl Iterator<Item = Input>) -> Self {
        let mut pilot = Self {
            random,
            plan: opening.collect(),
            next_start: Frames(0),
            taps: 0,
            has_played: false,
            has_been_answered: false,
            silences: 0,
        };
        match pilot.plan.len() as u32 {
            0 => pilot.hold(BOOT, Buttons::NONE),
            length => pilot.next_start = Frames(length + LONGEST_WITHOUT_START.0),
        }
        pilot
    }

    pub(super) fn next(&mut self, console: &Console) -> Input {
        if self.plan.is_empty() {
            let is_due = console.frame() >= self.next_start;
            let is_silent = !is_due && !answers_to_the_pad(console);
            self.has_been_answered |= !is_due && !is_silent;
            self.silences += u32::from(is_silent);
            if self.taps < TAPS_IN_A_ROW && (is_due || is_silent) {
                self.tap_start(console.frame());
            } else {
                self.play();
            }
        }
        self.plan.pop_front().unwrap_or_default()
    }

    /// Whether it has tried for a while, and the game has never answered.
    pub(super) fn is_lost(&self) -> bool {
        !self.has_been_answered && self.silences > TAPS_IN_A_ROW
    }

    fn tap_start(&mut self, now: Frames) {
        self.taps += 1;
        self.next_start = Frames(now.0 + LONGEST_WITHOUT_START.0);
        self.hold(TAP, Buttons::START);
        self.hold(AFTER_A_TAP, Buttons::NONE);
    }

    fn play(&mut self) {
        self.taps = 0;
        let is_first = !std::mem::replace(&mut self.has_played, true);
        let direction = if is_first {
            Buttons::RIGHT
        } else {
            direction(&mut self.random)
        };
        let length = self.random.u32(HOLD_FRAMES) as usize;
        while self.plan.len() < length {
            let (frames, action) = (self.random.u32(PRESS_FRAMES), action(&mut self.random));
            self.hold(Frames(frames), direction | action);
        }
    }

    fn hold(&mut self, frames: Frames, buttons: Buttons) {
        self.plan
            .extend(iter::repeat_n(Input::from(buttons), frames.0 as usize));
    }
}

/// How long to play: as asked, or else as long as the movie is, or else for a minute.
pub(super) fn length(asked: Option<u32>, movie: Option<&Movie>) -> Frames {
    let given = movie
        .map(|movie| movie.inputs().len() as u32)
        .filter(|&frames| frames > 0);
    asked.or(given).map_or(DEFAULT_LENGTH, Frames)
}

/// Mostly right, where most games go.
pub(super) fn direction(random: &mut Rng) -> Buttons {
    match random.u8(..16) {
        0..6 => Buttons::RIGHT,
        6..9 => Buttons::LEFT,
        9 => Buttons::UP,
        10 => Buttons::DOWN,
        11 => Buttons::RIGHT | Buttons::UP,
        12 => Buttons::RIGHT | Buttons::DOWN,
        13 => Buttons::LEFT | Buttons::UP,
        14 => Buttons::LEFT | Buttons::DOWN,
        _ => Buttons::NONE,
    }
}

pub(super) fn action(random: &mut Rng) -> Buttons {
    match random.u8(..8) {
        0..3 => Buttons::NONE,
        3..6 => Buttons::A,
        6 => Buttons::B,
        _ => Buttons::A | Buttons::B,
    }
}

fn answers_to_the_pad(console: &Console) -> bool {
    let [left, right] = [Buttons::LEFT, Buttons::RIGHT].map(|buttons| {
        let mut copy = console.clone();
        // A jam is for the real run to find.
        let _ = (0..PROBE.0).try_for_each(|_| copy.try_step(buttons));
        copy.picture()
    });
    left != right
}

/// Whether the first seconds from this moment go otherwise when buttons are pressed.
pub(crate) fn heeds_the_pad(view: View) -> bool {
    const TAPS: u32 = 300;
    let (mut idle, mut busy) = (view.to_blind_machine(), view.to_blind_machine());
    (0..TAPS).any(|tap| {
        let buttons = Buttons::from_bits(1 << (tap / 4 % u8::BITS));
        // A jam is for the real run to find.
        let _ = idle.run_frame(Input::default());
        let _ = busy.run_frame([buttons; 2].into());
        idle.view().ram() != busy.view().ram()
    })
}
