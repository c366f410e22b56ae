//! Seeded play on framepump, recorded for another emulator to repeat.

use std::fmt;

use anyhow::{Result, bail};
use dash_checks::State;
use fastrand::Rng;
use framepump::{Buttons, Console, Frames, Memory, PowerOnRam, Region, Rom};

use crate::CheckFailed;

const SEED: u64 = 1;
const SHORTEST_RUN: Frames = Frames(4_000);
const LONGEST_RUN: Frames = Frames(20_000);
const START_TIMEOUT: Frames = Frames(600);
const START_TAP_PERIOD: Frames = Frames(30);

// Values of `game_state`.
const PLAYING: u8 = State::Playing as u8;
const GAME_OVER: u8 = State::GameOver as u8;
const PAUSED: u8 = State::Paused as u8;

/// A run, from the first frame of play.
pub(super) struct Recording {
    pub(super) region: Region,
    /// The buttons held on each frame, and RAM after it.
    pub(super) frames: Vec<(Buttons, Vec<u8>)>,
    pub(super) coverage: Coverage,
}

/// What a run went through. A comparison of a game in which nothing happened would show little.
#[derive(Default)]
pub(super) struct Coverage {
    hits: u32,
    deaths: u32,
    pauses: u32,
    game_overs: u32,
    restarts: u32,
}

/// Plays until the run is long enough and has covered everything.
pub(super) fn record(rom: &Rom, region: Region) -> Result<Recording> {
    let mut console = Console::new(rom, region, PowerOnRam::Seeded(SEED))?;
    tap_start_until_playing("framepump", |buttons| {
        console.try_step(buttons)?;
        Ok(console.peek("game_state"))
    })?;
    let mut random = Rng::with_seed(SEED);
    let mut recording = Recording {
        region,
        frames: Vec::new(),
        coverage: Coverage::default(),
    };
    while recording.length() < SHORTEST_RUN || !recording.coverage.is_complete() {
        if recording.length() >= LONGEST_RUN {
            let coverage = recording.coverage;
            bail!(CheckFailed(format!(
                "{region}: {LONGEST_RUN} of play covered only {coverage}"
            )));
        }
        for (frames, buttons) in next_move(&mut random, console.peek("game_state")) {
            for _ in 0..frames.0 {
                let before = Status::of(&console);
                console.try_step(buttons)?;
                recording.coverage.count(before, Status::of(&console));
                recording.frames.push((buttons, console.ram().to_vec()));
            }
        }
    }
    Ok(recording)
}

/// Emulators boot a frame or two apart, so runs are aligned on the game's own state. `step` runs a
/// frame and returns `game_state`.
pub(super) fn tap_start_until_playing(
    emulator: &str,
    mut step: impl FnMut(Buttons) -> Result<u8>,
) -> Result<()> {
    for frame in 1..=START_TIMEOUT.0 {
        let is_tap = frame.is_multiple_of(START_TAP_PERIOD.0);
        let state = step(if is_tap {
            Buttons::START
        } else {
            Buttons::NONE
        })?;
        // Until the first tap, the byte may still be power-on noise.
        if state == PLAYING && frame >= START_TAP_PERIOD.0 {
            return Ok(());
        }
    }
    bail!(CheckFailed(format!(
        "on {emulator}, {START_TIMEOUT} of tapping Start did not begin a game"
    )))
}

impl Recording {
    pub(super) fn length(&self) -> Frames {
        Frames(self.frames.len() as u32)
    }
}

/// Never Left with Right, which Nestopia filters out.
fn next_move(random: &mut Rng, game_state: u8) -> Vec<(Frames, Buttons)> {
    let wait = Frames(random.u32(4..40));
    // A player who has climbed out of harm's way might stay there, so half the pauses restart the room.
    if game_state == PAUSED && random.bool() {
        return vec![(Frames(2), Buttons::DOWN), (wait, Buttons::START)];
    }
    if game_state != PLAYING || random.u8(..20) == 0 {
        return vec![
            (wait, Buttons::NONE),
            (Frames(2), Buttons::START),
            (Frames(8), Buttons::NONE),
        ];
    }
    let direction =
        [Buttons::NONE, Buttons::LEFT, Buttons::RIGHT, Buttons::RIGHT][random.usize(..4)];
    let actions = [
        Buttons::NONE,
        Buttons::A,
        Buttons::A,
        Buttons::B,
        Buttons::UP | Buttons::B,
        Buttons::SELECT,
    ];
    let action = actions[random.usize(..actions.len())];
    vec![
        (wait, direction),
        (Frames(random.u32(1..30)), direction | action),
    ]
}

#[derive(Clone, Copy)]
struct Status {
    game_state: u8,
    health: u8,
    lives: u8,
}

impl Status {
    fn of(console: &Console) -> Self {
        let [game_state, health, lives] =
            ["game_state", "health", "lives"].map(|label| console.peek(label));
        Self {
            game_state,
            health,
            lives,
        }
    }
}

impl Coverage {
    fn count(&mut self, before: Status, after: Status) {
        let was_playing = before.game_state == PLAYING;
        let has_entered = |state| before.game_state != state && after.game_state == state;
        self.hits += u32::from(was_playing && (1..before.health).contains(&after.health));
        self.deaths += u32::from(was_playing && after.lives < before.lives);
        self.pauses += u32::from(has_entered(PAUSED));
        self.game_overs += u32::from(has_entered(GAME_OVER));
        self.restarts += u32::from(self.game_overs > self.restarts && has_entered(PLAYING));
    }

    fn counts(&self) -> [(&'static str, u32); 5] {
        [
            ("hits", self.hits),
            ("deaths", self.deaths),
            ("pauses", self.pauses),
            ("game overs", self.game_overs),
            ("restarts", self.restarts),
        ]
    }

    fn is_complete(&self) -> bool {
        self.counts().iter().all(|(_, count)| *count > 0)
    }
}

impl fmt::Display for Coverage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            &self
                .counts()
                .map(|(name, count)| format!("{name} {count}"))
                .join(", "),
        )
    }
}
