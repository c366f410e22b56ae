//! Each rule's name, weight and usual fix.

use std::{fmt, str::FromStr};

use crate::{error::Error, files::quote, spelling::did_you_mean};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Rule {
    Header,
    PpuWarmup,
    UninitRead,
    VramWhileRendering,
    LateOamDma,
    OamDecay,
    NmiClobber,
    StackOverflow,
    CpuJam,
    UndeclaredRam,
    Color0d,
    LagFrame,
    SpriteLimit,
    UnofficialOpcode,
    DpcmPadRead,
    PowerOnBank,
    RegionHang,
    Hang,
    Crash,
    InterruptRace,
    BusConflict,
    ScrollLost,
    VblankPoll,
    OamAddress,
    DecimalMode,
    UninitVram,
    UninitSave,
    OpenBus,
    Mmc3Irq,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Severity {
    Error,
    Warning,
}

#[rustfmt::skip]
const RULES: [(Rule, &str, Severity, &str); 29] = [
    (Rule::Header, "header", Severity::Error,
        "correct the header in the source; if the file was cut off, build or copy it again"),
    (Rule::PpuWarmup, "ppu-warmup", Severity::Error,
        "after reset, read $2002 once and then wait for two vblanks before using the PPU"),
    (Rule::UninitRead, "uninit-read", Severity::Error,
        "write the byte before it is read, or clear all of RAM at reset"),
    (Rule::VramWhileRendering, "vram-while-rendering", Severity::Error,
        "use $2007 in vblank and send less in each, or first turn rendering off with $2001"),
    (Rule::LateOamDma, "late-oam-dma", Severity::Error,
        "write $4014 early in the NMI handler, before the game's logic"),
    (Rule::OamDecay, "oam-decay", Severity::Error,
        "turn rendering on in vblank, after a write to $4014 in the same vblank"),
    (Rule::NmiClobber, "nmi-clobber", Severity::Error,
        "push A, X and Y as the handler begins, and pull them before its `rti`"),
    (Rule::StackOverflow, "stack-overflow", Severity::Error,
        "set the stack to $FF at reset; look for a `jsr` that never returns, an unpaired push or pull, or a buffer too near the stack"),
    (Rule::CpuJam, "cpu-jam", Severity::Error,
        "look for a missing `rts`, a wrong bank, or an index past the end of a jump table"),
    (Rule::UndeclaredRam, "undeclared-ram", Severity::Error,
        "keep the data below $0800, or declare the RAM in byte 10 of a NES 2.0 header; on MMC3, write $80 to $A001"),
    (Rule::Color0d, "color-0d", Severity::Error,
        "use $0F for black"),
    (Rule::Hang, "hang", Severity::Error,
        "find what should end the loop; a wait for sprite 0 or an IRQ should give up at the next NMI"),
    (Rule::Crash, "crash", Severity::Error,
        "look for an unpaired push or pull, a missing `rts`, a wrong bank, or an index past the end of a jump table"),
    (Rule::InterruptRace, "interrupt-race", Severity::Error,
        "set a flag around the writes, and have the handler leave that hardware alone while it is set"),
    (Rule::BusConflict, "bus-conflict", Severity::Error,
        "write the number to a byte of ROM that holds the same number, as in a table of them"),
    (Rule::UninitVram, "uninit-vram", Severity::Error,
        "clear the nametables with their attributes, and any CHR RAM, before rendering goes on"),
    (Rule::UninitSave, "uninit-save", Severity::Error,
        "keep a signature or a checksum in the save, and start afresh if it is wrong"),
    (Rule::OpenBus, "open-bus", Severity::Warning,
        "keep only bits 0 and 1 of the port, as with `and #3` and `cmp #1`"),
    (Rule::Mmc3Irq, "mmc3-irq", Severity::Warning,
        "draw the background from $0000 and the sprites from $1000, by bits 3 and 4 of $2000"),
    (Rule::ScrollLost, "scroll-lost", Severity::Warning,
        "write $2000 and both bytes of $2005 after the last use of $2007 in each vblank"),
    (Rule::VblankPoll, "vblank-poll", Severity::Warning,
        "count frames in the NMI handler, and wait for the count to change"),
    (Rule::OamAddress, "oam-address", Severity::Warning,
        "write 0 to $2003 before each write to $4014"),
    (Rule::DecimalMode, "decimal-mode", Severity::Warning,
        "keep a digit in each byte and carry at ten, or convert the number when it is shown"),
    (Rule::LagFrame, "lag-frame", Severity::Warning,
        "`framepump profile` shows where the worst frame's time goes"),
    (Rule::SpriteLimit, "sprite-limit", Severity::Warning,
        "hide unused sprites with a Y of $FF, and vary the order of the rest so that they flicker"),
    (Rule::UnofficialOpcode, "unofficial-opcode", Severity::Warning,
        "use official instructions, or if this is data, find how the CPU got there"),
    (Rule::DpcmPadRead, "dpcm-pad-read", Severity::Warning,
        "read the pad until two reads agree"),
    (Rule::PowerOnBank, "power-on-bank", Severity::Warning,
        "put the vectors and a reset stub in every bank that can be at $FFFC, and set each bank before use"),
    (Rule::RegionHang, "region-hang", Severity::Warning,
        "wait for the NMI rather than poll $2002, and give timed loops slack"),
];

impl Rule {
    pub(crate) fn severity(self) -> Severity {
        self.entry().2
    }

    pub(crate) fn fix(self) -> &'static str {
        self.entry().3
    }

    fn entry(self) -> (Self, &'static str, Severity, &'static str) {
        RULES
            .into_iter()
            .find(|entry| entry.0 == self)
            .expect("every rule is in the table")
    }
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let names = RULES.map(|entry| entry.1);
        let found = RULES
            .into_iter()
            .find(|entry| entry.1.eq_ignore_ascii_case(name));
        found.map(|entry| entry.0).ok_or_else(|| {
            let hint = match did_you_mean(name, names) {
                hint if hint.is_empty() => format!("; the rules are {}", names.join(", ")),
                hint => hint,
            };
            Error::input(format!("there is no rule {}{hint}", quote(name)))
        })
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.entry().1)
    }
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Error => "error",
            Self::Warning => "warning",
        })
    }
}
