//! The search of OAM, many dots at a time.

use std::ops::Range;

use super::{ATTRIBUTE_BITS, Oam, SpriteLine};
use crate::ppu::VISIBLE_LINES;

const CLEARING_END: u16 = 64;
const SPRITES_ON_A_LINE: usize = 8;
/// No sprite is taller, so a line's sprites begin in its own band or the one above.
const BAND: u16 = 16;

impl Oam {
    /// Whether rendering has been on for a dot, so that no row waits to be corrupted.
    pub(in crate::ppu) fn is_steady(&self) -> bool {
        self.was_rendering && self.row_to_corrupt.is_none()
    }

    /// At most 256 bytes, with rendering off.
    pub(in crate::ppu) fn write_all(&mut self, bytes: &[u8]) {
        let start = usize::from(self.address);
        let (first, wrapped) = bytes.split_at(bytes.len().min(self.primary.len() - start));
        self.primary[start..][..first.len()].copy_from_slice(first);
        self.primary[..wrapped.len()].copy_from_slice(wrapped);
        for sprite in self.primary.as_chunks_mut().0 {
            *sprite = (u32::from_ne_bytes(*sprite)
                & u32::from_ne_bytes([0xFF, 0xFF, ATTRIBUTE_BITS, 0xFF]))
            .to_ne_bytes();
        }
        self.address = self.address.wrapping_add(bytes.len() as u8);
    }

    /// Runs the dots after `start` up to `end`, which are even and at most 256.
    pub(in crate::ppu) fn search_through(
        &mut self,
        start: u16,
        end: u16,
        line: SpriteLine,
        height: u8,
    ) {
        if start < CLEARING_END && start < end {
            let cleared = end.min(CLEARING_END);
            self.secondary[usize::from(start / 2)..usize::from(cleared / 2)].fill(0xFF);
            self.clear(cleared);
        }
        let mut dot = start.max(CLEARING_END);
        while dot < end {
            // A step that only moves on to the next sprite leaves nothing that the next step does not replace.
            if dot > CLEARING_END && self.bytes_to_copy == 0 {
                let steps = self.empty_steps(line, height).min((end - dot) / 2 - 1);
                self.address = self.address.wrapping_add((steps * 4) as u8);
                dot += 2 * steps;
                if end - dot > 8 && self.keep_whole_sprite(line, height) {
                    dot += 8;
                    continue;
                }
            }
            self.read_primary(dot + 1);
            self.search(dot + 2, line.row_of(self.buffer, height).is_some());
            dot += 2;
        }
    }

    /// Runs the eight dots that read one of the sprites that were found.
    pub(in crate::ppu) fn read_whole_slot(&mut self, slot: usize) -> [u8; 4] {
        self.read_secondary(slot as u16 * 8 + 7);
        self.secondary.as_chunks().0[slot]
    }

    pub(in crate::ppu) fn sprite_zero(&self) -> [u8; 4] {
        self.sprites()[0]
    }

    /// The sprite that the last search took for sprite 0.
    pub(in crate::ppu) fn found_as_sprite_zero(&self) -> Option<[u8; 4]> {
        self.secondary
            .first_chunk()
            .copied()
            .filter(|_| self.finds_sprite_zero)
    }

    /// Of the sprites that can be fetched: those in sight, and those already found. A search that
    /// is in the middle of a sprite may take any byte for a tile.
    pub(in crate::ppu) fn uses_odd_tiles_only(&self) -> bool {
        let is_at_a_sprite = self.address.is_multiple_of(4) && self.bytes_to_copy == 0;
        let is_even = |sprite: &[u8; 4]| sprite[1] & 1 == 0;
        let in_sight = self.sprites().iter().fold(false, |any, sprite| {
            any | (u16::from(sprite[0]) < VISIBLE_LINES) & is_even(sprite)
        });
        is_at_a_sprite && !in_sight && !self.secondary.as_chunks().0.iter().any(is_even)
    }

    /// The first of these lines on which a search from sprite 0 raises the overflow flag.
    pub(in crate::ppu) fn first_overflow(&self, lines: Range<u16>, height: u8) -> Option<u16> {
        let tops: [u8; 64] = std::array::from_fn(|number| self.primary[number * 4]);
        // Band 0 lies above the picture.
        let mut bands = [0_u8; 256 / BAND as usize + 1];
        for top in tops
            .into_iter()
            .map(u16::from)
            .filter(|&top| top < VISIBLE_LINES)
        {
            bands[usize::from(top / BAND) + 1] += 1;
        }
        let crowded = (0..)
            .zip(bands.windows(2))
            .filter(|(_, pair)| usize::from(pair[0] + pair[1]) >= SPRITES_ON_A_LINE);
        let mut candidates = crowded.flat_map(|(band, _)| {
            (band * BAND).max(lines.start)..((band + 1) * BAND).min(lines.end)
        });
        candidates.find(|&line| self.overflows(line as u8, &tops, height))
    }

    fn overflows(&self, line: u8, tops: &[u8; 64], height: u8) -> bool {
        let highest = line.saturating_sub(height - 1);
        let is_in_range = |top: u8| top.wrapping_sub(highest) <= line - highest;
        let count: u8 = tops.iter().map(|&top| u8::from(is_in_range(top))).sum();
        if usize::from(count) < SPRITES_ON_A_LINE {
            return false;
        }
        let mut found = (0..tops.len()).filter(|&number| is_in_range(tops[number]));
        let rest = found
            .nth(SPRITES_ON_A_LINE - 1)
            .map_or(&[][..], |eighth| &self.sprites()[eighth + 1..]);
        // The overflow bug: the byte within the sprite moves on too.
        rest.iter()
            .zip(0..)
            .any(|(sprite, byte)| is_in_range(sprite[byte % 4]))
    }

    /// The four steps that copy a sprite, if that is what comes next and does not end the search.
    fn keep_whole_sprite(&mut self, line: SpriteLine, height: u8) -> bool {
        let (from, to) = (
            usize::from(self.address),
            usize::from(self.secondary_address),
        );
        let is_plain = !self.is_full
            && !self.is_done
            && from.is_multiple_of(4)
            && from < 252
            && to.is_multiple_of(4);
        if !is_plain || line.row_of(self.primary[from], height).is_none() {
            return false;
        }
        self.secondary[to..to + 4].copy_from_slice(&self.primary[from..from + 4]);
        self.address += 4;
        self.secondary_address = (self.secondary_address + 4) % 32;
        self.is_full = self.secondary_address == 0;
        true
    }

    /// How many steps are sure to find nothing, and not to end the search.
    fn empty_steps(&self, line: SpriteLine, height: u8) -> u16 {
        if !self.address.is_multiple_of(4) || self.is_full && !self.is_done {
            return 0;
        } else if self.is_done {
            return u16::MAX;
        }
        let before_the_last = &self.sprites()[usize::from(self.address / 4)..63];
        // Eight at a time, which the compiler does in a few instructions.
        let is_out =
            |sprite: &[u8; 4]| line.y.wrapping_sub(u32::from_le_bytes(*sprite) as u8) >= height;
        let (eights, _) = before_the_last.as_chunks::<8>();
        let whole = 8 * eights
            .iter()
            .take_while(|eight| eight.iter().fold(true, |all, sprite| all & is_out(sprite)))
            .count();
        (whole
            + before_the_last[whole..]
                .iter()
                .take_while(|[y, ..]| line.row_of(*y, height).is_none())
                .count()) as u16
    }

    fn sprites(&self) -> &[[u8; 4]] {
        self.primary.as_chunks().0
    }
}
