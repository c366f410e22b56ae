//! The banks of CHR that hold no tiles, but rooms and pictures for `nes/chr.s` to read.

use super::Source;
use crate::{Part, art::TILE_BANKS};

pub(super) const BANK_BYTES: usize = 0x2000;
/// As many as an original CNROM board takes. More is rounded up to a power of two.
const USUAL_BANKS: usize = 4;

/// Where something lies: its bank times the size of a bank, plus its address.
#[derive(Clone, Copy)]
pub(crate) struct Spot(pub(crate) u16);

pub(crate) struct ChrData {
    source: Source,
    /// Offset in CHR of the next free byte.
    end: usize,
    used: Vec<(Part, usize)>,
}

impl ChrData {
    pub(super) fn new() -> Self {
        Self {
            source: Source::default(),
            end: TILE_BANKS * BANK_BYTES,
            used: Vec::new(),
        }
    }

    /// Each byte may be an expression for the assembler. They all go into one bank.
    pub(crate) fn add(&mut self, owner: Part, bytes: Vec<String>) -> Spot {
        // The PPU reads one byte ahead.
        if self.end % BANK_BYTES + bytes.len() >= BANK_BYTES {
            self.pad_to(self.end.next_multiple_of(BANK_BYTES));
        }
        // A ninth bank is more than the linker config allows.
        let spot = Spot(self.end as u16);
        self.end += bytes.len();
        self.used.push((owner, bytes.len()));
        self.source.bytes(bytes);
        spot
    }

    /// Its source, and the bytes that each thing in it took.
    pub(super) fn finish(mut self) -> (Source, Vec<(Part, usize)>) {
        let banks = self.end.div_ceil(BANK_BYTES).next_power_of_two();
        let banks = banks.max(USUAL_BANKS);
        self.pad_to(banks * BANK_BYTES);
        self.source.constant("CHR_BANKS", banks);
        (self.source, self.used)
    }

    fn pad_to(&mut self, end: usize) {
        self.source.data += &format!("  .res {}\n", end - self.end);
        self.end = end;
    }
}
