//! A WAV file, written as the run goes.

use std::{
    fs::File,
    io::{self, BufWriter},
    path::{Path, PathBuf},
};

use hound::{SampleFormat, WavSpec, WavWriter};

use crate::{
    error::{Error, Result},
    files::Draft,
    machines::console::SAMPLE_RATE,
};

pub(super) struct Wav {
    path: PathBuf,
    draft: Draft,
    writer: WavWriter<BufWriter<File>>,
}

impl Wav {
    pub(super) fn create(path: &Path) -> Result<Self> {
        let format = WavSpec {
            channels: 1,
            sample_rate: SAMPLE_RATE,
            bits_per_sample: 16,
            sample_format: SampleFormat::Int,
        };
        let (draft, file) = Draft::begin(path)?;
        Ok(Self {
            path: path.to_owned(),
            draft,
            writer: WavWriter::new(BufWriter::new(file), format).map_err(unwritten(path))?,
        })
    }

    pub(super) fn push(&mut self, samples: &[f32]) -> Result<()> {
        let mut levels = samples
            .iter()
            .map(|sample| (sample * f32::from(i16::MAX)) as i16);
        (levels.try_for_each(|level| self.writer.write_sample(level)))
            .map_err(unwritten(&self.path))
    }

    pub(super) fn finish(self) -> Result<()> {
        self.writer.finalize().map_err(unwritten(&self.path))?;
        self.draft.finish()
    }
}

fn unwritten(path: &Path) -> impl Fn(hound::Error) -> Error {
    move |cause| Error::file("write", path, io::Error::other(cause))
}
