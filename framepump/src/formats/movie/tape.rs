//! A movie while it is being recorded.

use std::sync::Arc;

use super::{Input, Movie, edit::TimedEdit};
use crate::{
    formats::{power_on_ram::PowerOnRam, rom::Rom},
    units::{Frames, Region},
};

/// So many still make a file that can be read.
pub(super) const MOST_EDITS: usize = 1_000_000;
const ITEMS_IN_A_CHUNK: usize = 256;

/// Clones share all but its last few frames.
#[derive(Clone)]
pub(crate) struct Tape {
    /// It has no frames.
    blank: Arc<Movie>,
    region: Region,
    inputs: Log<Input>,
    edits: Log<TimedEdit>,
    first_lost_edit: Option<Frames>,
}

#[derive(Clone)]
struct Log<T> {
    chunks: Arc<Vec<Arc<[T]>>>,
    latest: Vec<T>,
}

impl Tape {
    pub(crate) fn new(rom: &Rom, region: Region, ram: PowerOnRam) -> Self {
        Self {
            blank: Arc::new(Movie::new(rom, region, ram)),
            region,
            inputs: Log::new(),
            edits: Log::new(),
            first_lost_edit: None,
        }
    }

    /// The movie's account of the console at power-on.
    pub(crate) fn setup_mut(&mut self) -> &mut Movie {
        Arc::make_mut(&mut self.blank)
    }

    pub(crate) fn length(&self) -> Frames {
        Frames(self.inputs.len() as u32)
    }

    pub(crate) fn region(&self) -> Region {
        self.region
    }

    pub(crate) fn record(&mut self, input: Input) {
        self.inputs.push(input);
    }

    pub(crate) fn record_edit(&mut self, edit: TimedEdit) {
        if self.edits.len() < MOST_EDITS {
            self.edits.push(edit);
        } else {
            self.lose_an_edit();
        }
    }

    pub(crate) fn lose_an_edit(&mut self) {
        self.first_lost_edit.get_or_insert(self.length());
    }

    pub(crate) fn to_movie(&self) -> Movie {
        let mut movie = Movie {
            first_lost_edit: self.first_lost_edit,
            edits: self.edits.iter().collect(),
            ..Movie::clone(&self.blank)
        };
        self.inputs.iter().for_each(|input| movie.record(input));
        movie
    }
}

impl<T: Copy> Log<T> {
    fn new() -> Self {
        Self {
            chunks: Arc::default(),
            latest: Vec::new(),
        }
    }

    fn len(&self) -> usize {
        self.chunks.len() * ITEMS_IN_A_CHUNK + self.latest.len()
    }

    fn push(&mut self, item: T) {
        self.latest.push(item);
        if self.latest.len() == ITEMS_IN_A_CHUNK {
            Arc::make_mut(&mut self.chunks).push(self.latest.drain(..).collect());
        }
    }

    fn iter(&self) -> impl Iterator<Item = T> {
        self.chunks
            .iter()
            .flat_map(|chunk| &**chunk)
            .chain(&self.latest)
            .copied()
    }
}
