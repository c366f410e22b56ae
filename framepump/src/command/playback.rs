//! The flags that say what `run`, `why` and `trace` play.

use std::path::PathBuf;

use super::{Warnings, game::frames_parser};
use crate::{
    analyses::game::Game,
    error::Result,
    formats::{movie::Input, script::Script},
    machines::console::Console,
};

#[derive(clap::Args)]
#[group(required = true, multiple = true)]
pub(super) struct Playback {
    /// A movie to play first: .fm2, .mmo or .bk2
    #[arg(long, value_name = "FILE")]
    movie: Option<PathBuf>,
    /// Steps of input, such as "30 2:start 40:right+a"
    #[arg(long, value_name = "STEPS")]
    input: Option<String>,
    /// The same, from a file
    #[arg(long, value_name = "FILE", conflicts_with = "input")]
    input_file: Option<PathBuf>,
    /// Stop after this many frames in all; past the input's end, nothing is pressed
    #[arg(long, value_name = "N", value_parser = frames_parser())]
    frames: Option<u32>,
}

impl Playback {
    /// A console at power-on, and its input.
    pub(super) fn open(
        &self,
        game: &Game,
        warnings: &mut Warnings,
    ) -> Result<(Console, Vec<Input>)> {
        let movie = self
            .movie
            .as_ref()
            .map(|path| game.open_movie(path, warnings));
        let movie = movie.transpose()?;
        let script = match (&self.input, &self.input_file) {
            (Some(steps), _) => Script::from_text("--input", steps)?,
            (_, Some(path)) => Script::open(path)?,
            _ => Script::default(),
        };
        let mut inputs = Vec::from_iter(movie.iter().flat_map(|movie| movie.frames()));
        inputs.extend(script.pads().map(Input::from));
        if let Some(frames) = self.frames {
            inputs.resize(frames as usize, Input::default());
        }
        let movie = movie.map(|movie| match inputs.len() > movie.inputs().len() {
            true => movie.without_stop(),
            false => movie,
        });
        Ok((game.power_on(movie.as_ref())?, inputs))
    }

    pub(super) fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.movie.iter().chain(&self.input_file)
    }
}
