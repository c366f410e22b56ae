//! What a caller can hear of a frame while it runs.

use crate::{console::Nes, cpu::Interrupt};

/// Hears each instruction. A frame that is run without one pays nothing for it.
///
/// The console that it is shown has its CPU, memories and [`beam`](Nes::beam) up to date.
pub trait Observer {
    /// Whether [`Executed::accesses`] is to be filled in, which takes about as long as the rest.
    fn wants_accesses(&self) -> bool {
        false
    }

    /// Whether an idle loop must run all its laps, and not be [`skipped`](Self::skipped).
    fn wants_every_lap(&self) -> bool {
        false
    }

    /// Asked after each instruction. [`Nes::resume_frame`] goes on from a stop.
    fn wants_a_stop(&self) -> bool {
        false
    }

    /// An instruction is about to run.
    fn before_instruction(&mut self, _nes: &Nes) {}

    /// It has run, and so has the entry to any interrupt that it let in.
    fn after_instruction(&mut self, _nes: &Nes, _executed: &Executed<'_>) {}

    /// This happened during the instruction that is reported next.
    fn ppu_event(&mut self, _event: PpuEvent) {}

    /// The last instructions were a lap of an idle loop, and the next laps were not run.
    fn skipped(&mut self, _nes: &Nes, _laps: SkippedLaps) {}
}

/// What an instruction did on the bus.
pub struct Executed<'a> {
    /// If they are wanted, one for each cycle, with those of DMA before it and of an interrupt after it.
    pub accesses: &'a [Access],
    /// The interrupt whose handler runs next.
    pub interrupt: Option<Interrupt>,
}

/// One cycle of the CPU's bus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Access {
    /// What it was for.
    pub kind: AccessKind,
    /// As it was on the bus, with no mirror folded.
    pub address: u16,
    /// The byte that was read or written.
    pub value: u8,
}

/// Why the bus was used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AccessKind {
    /// An opcode, or a byte after it.
    Fetch,
    /// Data, a pointer, a vector or a pull.
    Read,
    /// Data, or a push.
    Write,
    /// A read whose byte is thrown away, by the CPU or while it is halted.
    DummyRead,
    /// The old byte, which a read-modify-write instruction puts back first.
    DummyWrite,
    /// A byte of a sample, or of a sprite.
    DmaRead,
    /// A byte of a sprite, to $2004.
    DmaWrite,
}

/// A change in the PPU that a program can wait for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PpuEvent {
    /// The first line of vblank has begun.
    VblankBegins,
    /// The pre-render line has begun.
    VblankEnds,
    /// Sprite 0 has met the background.
    SpriteZeroHit,
    /// The PPU has found, or believes it has found, a ninth sprite on a line.
    SpriteOverflow,
}

impl PpuEvent {
    pub(crate) const ALL: [Self; 4] = [
        Self::VblankBegins,
        Self::VblankEnds,
        Self::SpriteZeroHit,
        Self::SpriteOverflow,
    ];
}

/// Laps that would each have been just as the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SkippedLaps {
    /// How many were skipped.
    pub laps: u32,
    /// In one lap. There are at most [`Self::LONGEST`].
    pub instructions: usize,
}

impl SkippedLaps {
    /// The most instructions that a lap can have.
    pub const LONGEST: usize = 16;
}

/// Where the PPU is in its frame, and what it has been told to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Beam {
    /// From 0, at the top of the picture.
    pub line: u16,
    /// Whether it is in the picture or on the line before, where it fetches if it is rendering.
    pub is_on_drawn_line: bool,
    /// By the line, whether or not the flag in $2002 has been read.
    pub is_in_vblank: bool,
    /// Whether $2001 shows either layer.
    pub is_rendering: bool,
    /// Whether $2001 shows sprites.
    pub shows_sprites: bool,
    /// 8 or 16.
    pub sprite_height: u16,
    /// Whether it still ignores writes, as it does for about a frame after a reset.
    pub is_warming_up: bool,
    /// Where $2007 reads and writes. It is stale while the PPU is fetching.
    pub vram_address: u16,
}
