//! The sound driver on a bare CPU, with RAM in place of the sound registers.

use dash_checks::{Cart, Check};
use framepump::{Address, BareCpu, Cycles, Failure, Memory, Region, Registers};

/// Sprite memory, which sound never uses.
const REGISTERS: Address = Address(0x0200);
pub(super) const TRIANGLE: usize = 2;
pub(super) const NOISE: usize = 3;
/// Each score's file, and the scene, the world and the boss, from 1, that call for it.
pub(super) const TUNES: [(&str, &str, u8, u8); 10] = [
    ("title", "SCENE_TITLE", 0, 0),
    ("world-1", "SCENE_ROOM", 0, 0),
    ("world-2", "SCENE_ROOM", 1, 0),
    ("world-3", "SCENE_ROOM", 2, 0),
    ("world-4", "SCENE_ROOM", 3, 0),
    ("boss", "SCENE_ROOM", 0, 1),
    ("world-5", "SCENE_ROOM", 4, 0),
    ("last-boss", "SCENE_ROOM", 3, 4),
    ("ending", "SCENE_ENDING", 0, 0),
    ("game-over", "SCENE_GAME_OVER", 0, 0),
];

#[derive(Clone)]
pub(super) struct Driver {
    pub(super) cpu: BareCpu,
    pub(super) worst: Cycles,
    /// For each channel, the last frame's writes to the high byte of its period: old and new.
    pub(super) high_writes: [Option<(u8, u8)>; 4],
}

/// What a channel sounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Tone {
    pub(super) volume: u8,
    pub(super) duty: u8,
    pub(super) period: u16,
}

/// Both pulses, the triangle and the noise.
pub(super) type Chord = [Option<Tone>; 4];

impl Driver {
    /// At the title, in each of `Region::ALL`.
    pub(super) fn in_each_region(cart: &Cart) -> Check<[Self; 3]> {
        let cart = cart.variant(|build| {
            for offset in [0, 1, 2, 3, 0x15] {
                let [from, to] =
                    [0x4000, REGISTERS.0].map(|base| format!("= ${:04X}", base + offset));
                build.edit("rom/code/nes/hardware.inc", &from, &to);
            }
            build
        })?;
        let [ntsc, pal, dendy] = Region::ALL.map(|region| -> Check<Self> {
            let mut driver = Self {
                cpu: BareCpu::new(cart.rom())?,
                worst: Cycles(0),
                high_writes: [None; 4],
            };
            driver.set("region", &format!("REGION_{region}").to_uppercase());
            driver.cpu.call("sound_init", Registers::default())?;
            Ok(driver)
        });
        Ok([ntsc?, pal?, dendy?])
    }

    pub(super) fn ntsc(cart: &Cart) -> Check<Self> {
        Self::in_each_region(cart).map(|[ntsc, ..]| ntsc)
    }

    /// A copy that is put where the game would call for this one of `TUNES`.
    pub(super) fn playing(&self, name: &str) -> Self {
        let (_, scene, world, boss) = *TUNES.iter().find(|tune| tune.0 == name).unwrap();
        let mut driver = self.clone();
        driver.set("scene", scene);
        driver.cpu.poke("room_world_now", world);
        driver.cpu.poke("boss_step", boss);
        driver.cpu.poke("boss_kind", boss.saturating_sub(1));
        driver
    }

    pub(super) fn constant(&self, name: &str) -> u8 {
        self.cpu.symbols().value(name).unwrap() as u8
    }

    pub(super) fn set(&mut self, label: &str, constant: &str) {
        self.cpu.poke(label, self.constant(constant));
    }

    /// Runs a frame with these events.
    pub(super) fn frame(&mut self, events: &[u8]) -> Check<Chord> {
        let bits = self.cpu.symbols().address("frame_events")?;
        let bytes = events
            .iter()
            .map(|&event| (bits + u16::from(event / 8), event % 8));
        for (byte, bit) in bytes.clone() {
            self.cpu.poke(byte, self.cpu.peek(byte) | 1 << bit);
        }
        self.high_writes = [None; 4];
        let returned = (self.cpu).call_traced("sound_update", Registers::default(), |write| {
            let offset = usize::from(write.address.0.wrapping_sub(REGISTERS.0));
            if offset < 16 && offset % 4 == 3 {
                self.high_writes[offset / 4] = Some((write.old, write.new));
            }
        })?;
        self.worst = self.worst.max(returned.cycles);
        bytes.for_each(|(byte, _)| self.cpu.poke(byte, 0));
        Ok([0, 1, 2, 3].map(|channel| {
            let registers = REGISTERS + 4 * channel;
            let (volume, duty) = (self.cpu.peek(registers) & 15, self.cpu.peek(registers) >> 6);
            let period = self.cpu.peek_word(registers + 2);
            (volume > 0).then_some(Tone {
                volume,
                duty,
                period,
            })
        }))
    }

    /// Runs frames, with these events in the first.
    pub(super) fn record(&mut self, frames: usize, events: &[u8]) -> Check<Vec<Chord>> {
        (0..frames)
            .map(|frame| self.frame(if frame == 0 { events } else { &[] }))
            .collect()
    }
}

pub(super) fn require(holds: bool, complaint: impl FnOnce() -> String) -> Check {
    holds.then_some(()).ok_or_else(|| Failure::new(complaint()))
}

/// The cartridge with these scores in place of its own, and with more instruments.
pub(super) fn with_scores(
    cart: &Cart,
    instruments: &str,
    scores: &[(&str, String)],
) -> Check<Cart> {
    cart.variant(|build| {
        let more = format!("{instruments}\ndrum kick:");
        build.edit("rom/music/instruments.txt", "drum kick:", &more);
        for (name, score) in scores {
            build.file(format!("rom/music/{name}.txt"), score.as_str());
        }
        build
    })
}

/// By its MIDI number.
pub(super) fn note_name(note: u8) -> String {
    let names = "C Db D Eb E F F# G G# A Bb B";
    let name = names.split(' ').nth(usize::from(note % 12)).unwrap();
    format!("{name}{}", i32::from(note / 12) - 1)
}

pub(super) fn note_hertz(note: u8) -> f64 {
    440.0 * ((f64::from(note) - 69.0) / 12.0).exp2()
}
