//! When the PPU does what a program can see. A frame begins on the line before vblank.

use crate::{Picture, Region};

const DOTS: u32 = 341;
/// Where a mapper that counts lines sees the PPU turn to the sprites' tiles.
const COUNTING_DOT: u32 = 260;
/// A load takes its byte on its last cycle, so it sees what happens this soon after it begins.
const CYCLES_BEFORE_A_READ: u32 = 3;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct MasterClocks(pub(super) u32);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Event {
    VblankBegins,
    VblankEnds,
    Sprite0,
    Line,
    FrameEnds,
}

#[derive(Clone)]
pub(super) struct Schedule {
    region: Region,
    clocks_a_cycle: u32,
    clocks_a_dot: u32,
    lines: u32,
    prerender_line: u32,
    counts_lines: bool,
    /// The next is last.
    coming: Vec<(MasterClocks, Event)>,
}

impl Schedule {
    pub(super) fn new(region: Region, counts_lines: bool) -> Self {
        let (clocks_a_cycle, clocks_a_dot, lines, prerender_line) = match region {
            Region::Ntsc => (12, 4, 262, 21),
            Region::Pal => (16, 5, 312, 71),
            Region::Dendy => (15, 5, 312, 21),
        };
        Self {
            region,
            clocks_a_cycle,
            clocks_a_dot,
            lines,
            prerender_line,
            counts_lines,
            coming: Vec::new(),
        }
    }

    pub(super) fn begin_frame(&mut self) {
        let (begins, ends) = (self.at(1, 1), self.at(self.prerender_line, 1));
        self.coming.clear();
        self.coming
            .extend([(ends, Event::VblankEnds), (begins, Event::VblankBegins)]);
    }

    /// Call when vblank ends.
    pub(super) fn plan_picture(&mut self, sprite_0: Option<(u32, u32)>, may_skip_a_dot: bool) {
        let skipped = u32::from(may_skip_a_dot && self.region == Region::Ntsc);
        self.coming
            .push((self.at(self.lines - 1, DOTS - skipped), Event::FrameEnds));
        for line in (0..=Picture::HEIGHT as u32)
            .rev()
            .take_while(|_| self.counts_lines)
        {
            self.coming.push((
                self.at(self.prerender_line + line, COUNTING_DOT),
                Event::Line,
            ));
        }
        if let Some((x, y)) = sprite_0 {
            let time = self.at(self.prerender_line + 1 + y, x + 1);
            let time = MasterClocks(time.0 - self.clocks_of(CYCLES_BEFORE_A_READ).0);
            let later = self.coming.partition_point(|event| event.0 > time);
            self.coming.insert(later, (time, Event::Sprite0));
        }
    }

    pub(super) fn next(&mut self) -> (MasterClocks, Event) {
        self.coming.pop().expect("a frame's last event ends it")
    }

    /// Rounded up.
    pub(super) fn cycles_between(&self, from: MasterClocks, to: MasterClocks) -> u32 {
        (to.0 - from.0).div_ceil(self.clocks_a_cycle)
    }

    pub(super) fn clocks_of(&self, cycles: u32) -> MasterClocks {
        MasterClocks(cycles * self.clocks_a_cycle)
    }

    fn at(&self, line: u32, dot: u32) -> MasterClocks {
        MasterClocks((line * DOTS + dot) * self.clocks_a_dot)
    }
}
