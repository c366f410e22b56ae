//! A failed check, and the evidence for it.

use std::{
    fmt,
    path::{Path, PathBuf},
};

#[cfg(feature = "command")]
use crate::units::Frames;
use crate::{
    error::{Error, Result},
    files,
    formats::{movie::Movie, picture::Picture, rom::Rom},
    machines::bare_cpu::CallError,
};

const PICTURE_SCALE: u32 = 2;

/// A failed check. One from [`Console::fail`](crate::Console::fail) holds the last frames of the
/// watched bytes, the picture, and the movie that led there.
#[derive(Clone)]
pub struct Failure {
    message: String,
    evidence: Option<Box<Evidence>>,
}

#[derive(Clone)]
struct Evidence {
    /// The table of the last frames, and then any explanation.
    table: Vec<String>,
    picture: Picture,
    movie: Movie,
    rom: Rom,
    saved_as: Option<[PathBuf; 3]>,
    /// It opens the saved movie at its last frame.
    play_command: String,
}

impl Failure {
    /// A failure with no console behind it.
    pub fn new(message: impl Into<String>) -> Self {
        Self {
            message: message.into(),
            evidence: None,
        }
    }

    /// What went wrong, without the evidence.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// Writes `NAME.png`, `NAME.fm2` and the ROM that the movie is for, `NAME.nes`, into `folder`,
    /// making it if need be. From then on the failure names them.
    /// With no console behind it, there is nothing to write.
    ///
    /// A character that some systems forbid in file names, as in `module::test`, becomes `-`.
    pub fn save(&mut self, folder: impl AsRef<Path>, name: &str) -> Result<()> {
        let Some(evidence) = &mut self.evidence else {
            return Ok(());
        };
        let name = name.replace(['/', '\\', ':', '*', '?', '"', '<', '>', '|'], "-");
        let [picture, movie, rom] =
            ["png", "fm2", "nes"].map(|end| folder.as_ref().join(format!("{name}.{end}")));
        evidence.picture.save_png(&picture, PICTURE_SCALE)?;
        evidence.movie.save(&movie)?;
        files::write(&rom, evidence.rom.bytes())?;
        evidence.play_command = format!(
            "framepump play {} --movie {} --frame {}",
            files::word(&rom),
            files::word(&movie),
            evidence.movie.inputs().len()
        );
        evidence.saved_as = Some([picture, movie, rom]);
        Ok(())
    }

    /// The saved ROM has no symbols beside it, so a command that knows the first names that one.
    #[cfg(feature = "command")]
    pub(crate) fn play_with(&mut self, command: impl FnOnce(&Path, Frames) -> String) {
        if let Some(evidence) = &mut self.evidence
            && let Some([_, movie, _]) = &evidence.saved_as
        {
            evidence.play_command = command(movie, Frames(evidence.movie.inputs().len() as u32));
        }
    }

    /// Adds lines below the table.
    #[cfg(feature = "command")]
    pub(crate) fn explain(&mut self, lines: Vec<String>) {
        if let Some(evidence) = &mut self.evidence {
            evidence.table.extend(lines);
        }
    }

    pub(crate) fn with_evidence(
        message: String,
        table: Vec<String>,
        picture: Picture,
        movie: Movie,
        rom: Rom,
    ) -> Self {
        let evidence = Evidence {
            table,
            picture,
            movie,
            rom,
            saved_as: None,
            play_command: String::new(),
        };
        Self {
            message,
            evidence: Some(Box::new(evidence)),
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)?;
        let Some(evidence) = &self.evidence else {
            return Ok(());
        };
        write!(
            f,
            "\n  on frame {}, {}",
            evidence.movie.inputs().len(),
            evidence
                .movie
                .region
                .expect("a console's movie has a region")
        )?;
        for line in &evidence.table {
            write!(f, "\n{line}")?;
        }
        if let Some([picture, movie, rom]) = &evidence.saved_as {
            write!(
                f,
                "\n  picture: {}\n  movie:   {}\n  ROM:     {}\n  play:    {}",
                picture.display(),
                movie.display(),
                rom.display(),
                evidence.play_command
            )?;
        }
        for caveat in evidence.movie.caveats() {
            write!(f, "\n  note: {caveat}")?;
        }
        Ok(())
    }
}

/// The same as `Display`, because `unwrap` and a test's `?` print this form.
impl fmt::Debug for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Failure {}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::new(error.to_string())
    }
}

impl From<CallError> for Failure {
    fn from(error: CallError) -> Self {
        Self::new(error.to_string())
    }
}
