//! `game.sav`, which keeps a cartridge's battery or flash memory from one run to the next.

use std::{
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use crate::{
    error::{Error, Result},
    files,
    formats::power_on_ram::Battery,
    machines::console::Console,
};

/// Many games keep their variables in the same RAM, so it may change on every frame.
const BETWEEN_WRITES: Duration = Duration::from_secs(1);

pub(super) struct SaveFile {
    path: PathBuf,
    /// As live play last had it.
    latest: Vec<u8>,
    is_written: bool,
    has_made_its_backup: bool,
    last_write: Instant,
}

impl SaveFile {
    /// Gives a console at power-on the saved game beside its ROM. One with no battery has no file.
    pub(super) fn load(rom: &Path, mut console: Console) -> Result<(Option<Self>, Console)> {
        let path = rom.with_extension("sav");
        if console.battery().is_some() && path.exists() {
            let saved = Battery::Saved(files::read(&path)?);
            console = console.with_battery(&saved).map_err(|cause| {
                Error::input(format!(
                    "{cause}; move {} away to play without it",
                    path.display()
                ))
            })?;
        }
        let file = console.battery().map(|battery| Self {
            path,
            latest: battery.to_vec(),
            is_written: true,
            has_made_its_backup: false,
            last_write: Instant::now(),
        });
        Ok((file, console))
    }

    /// Call after each live frame, and at the end of a branch that is taken back.
    pub(super) fn note(&mut self, console: &Console) {
        if let Some(battery) = console.battery().filter(|&battery| battery != self.latest) {
            (self.latest, self.is_written) = (battery.to_vec(), false);
        }
    }

    pub(super) fn is_due(&self) -> bool {
        !self.is_written && self.last_write.elapsed() >= BETWEEN_WRITES
    }

    pub(super) fn write(&mut self) -> Result<()> {
        if self.is_written {
            return Ok(());
        }
        self.last_write = Instant::now();
        if !self.has_made_its_backup && self.path.exists() {
            files::write(
                &self.path.with_extension("sav.bak"),
                &files::read(&self.path)?,
            )?;
        }
        self.has_made_its_backup = true;
        files::write(&self.path, &self.latest)?;
        self.is_written = true;
        Ok(())
    }
}
