//! Which bits of a byte depend on power-on RAM, through each kind of arithmetic.

use crate::units::{Address, Frames, Site};

/// The read that brought unwritten RAM into the CPU.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Origin {
    pub(super) address: Address,
    pub(super) site: Site,
    pub(super) frame: Frames,
}

#[derive(Clone, Copy)]
pub(super) struct Taint {
    pub(super) bits: u8,
    /// Unwritten RAM has none until it is read.
    origin: Option<Origin>,
}

/// A byte as this run has it, and the bits of it that another console may have otherwise.
#[derive(Clone, Copy)]
pub(super) struct Byte {
    pub(super) value: u8,
    pub(super) taint: Taint,
}

pub(super) type Flag = Option<Origin>;

impl Taint {
    pub(super) const NONE: Self = Self {
        bits: 0,
        origin: None,
    };
    pub(super) const UNWRITTEN: Self = Self {
        bits: 0xFF,
        origin: None,
    };

    pub(super) fn of_flag(flag: Flag, bit: u8) -> Self {
        flag.map_or(Self::NONE, |origin| Self {
            bits: bit,
            origin: Some(origin),
        })
    }

    pub(super) fn read_at(self, origin: Origin) -> Self {
        Self {
            origin: self.origin.or(Some(origin)),
            ..self
        }
    }

    /// Where any of these bits came from.
    pub(super) fn at(self, bits: u8) -> Flag {
        self.origin.filter(|_| self.bits & bits != 0)
    }

    pub(super) fn any(self) -> Flag {
        self.at(0xFF)
    }

    pub(super) fn or(self, other: Self) -> Self {
        Self {
            bits: self.bits | other.bits,
            origin: self.any().or(other.any()),
        }
    }

    pub(super) fn map(self, change: impl FnOnce(u8) -> u8) -> Self {
        match change(self.bits) {
            0 => Self::NONE,
            bits => Self { bits, ..self },
        }
    }

    /// After a sum, whose carries go upwards.
    pub(super) fn carried(self) -> Self {
        self.map(|bits| bits | bits.wrapping_neg())
    }
}

impl Byte {
    /// A known 0 decides a bit by itself.
    pub(super) fn and(self, other: Self) -> Taint {
        let keep = |one: Self, by: Self| one.taint.map(|bits| bits & by.most());
        keep(self, other).or(keep(other, self))
    }

    /// And here a known 1 does.
    pub(super) fn or(self, other: Self) -> Taint {
        let keep = |one: Self, by: Self| one.taint.map(|bits| bits & !by.least());
        keep(self, other).or(keep(other, self))
    }

    pub(super) fn zero_flag(self) -> Flag {
        self.taint.any().filter(|_| self.least() == 0)
    }

    /// Whether both are the same bits of one byte, at different times. To compare or subtract them
    /// asks how far a count has moved, and not where it began.
    pub(super) fn is_akin(self, other: Self) -> bool {
        let source = |byte: Self| {
            (
                byte.taint.bits,
                byte.taint.any().map(|origin| origin.address),
            )
        };
        source(self) == source(other)
    }

    /// The zero and carry flags of a comparison.
    pub(super) fn compare(self, other: Self) -> [Flag; 2] {
        let both = self.taint.or(other.taint);
        if self.is_akin(other) {
            return [None; 2];
        }
        let may_be_equal = (self.value ^ other.value) & !both.bits == 0;
        let may_cross = self.least() < other.most() && self.most() >= other.least();
        [may_be_equal, may_cross].map(|is_open| both.any().filter(|_| is_open))
    }

    fn least(self) -> u8 {
        self.value & !self.taint.bits
    }

    fn most(self) -> u8 {
        self.value | self.taint.bits
    }
}
