//! A movie while it is being recorded.

use std::sync::Arc;

use super::{Input, Movie};
use crate::{
    formats::{power_on_ram::PowerOnRam, rom::Rom},
    units::{Frames, Region},
};

const FRAMES_IN_A_CHUNK: usize = 256;

/// Clones share all but its last few frames.
#[derive(Clone)]
pub(crate) struct Tape {
    /// It has no frames.
    blank: Arc<Movie>,
    chunks: Arc<Vec<Arc<[Input]>>>,
    latest: Vec<Input>,
    first_poke: Option<Frames>,
}

impl Tape {
    pub(crate) fn new(rom: &Rom, region: Region, ram: PowerOnRam) -> Self {
        Self {
            blank: Arc::new(Movie::new(rom, region, ram)),
            chunks: Arc::default(),
            latest: Vec::new(),
            first_poke: None,
        }
    }

    pub(crate) fn length(&self) -> Frames {
        Frames((self.chunks.len() * FRAMES_IN_A_CHUNK + self.latest.len()) as u32)
    }

    pub(crate) fn region(&self) -> Region {
        self.blank.region
    }

    pub(crate) fn record(&mut self, input: Input) {
        self.latest.push(input);
        if self.latest.len() == FRAMES_IN_A_CHUNK {
            Arc::make_mut(&mut self.chunks).push(self.latest.drain(..).collect());
        }
    }

    pub(crate) fn record_poke(&mut self) {
        self.first_poke = self.first_poke.or(Some(self.length()));
    }

    pub(crate) fn to_movie(&self) -> Movie {
        let mut movie = Movie {
            first_poke: self.first_poke,
            ..Movie::clone(&self.blank)
        };
        let inputs = self
            .chunks
            .iter()
            .flat_map(|chunk| &**chunk)
            .chain(&self.latest);
        inputs.for_each(|&input| movie.record(input));
        movie
    }
}
