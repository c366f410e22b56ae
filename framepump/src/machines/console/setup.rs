//! What a console starts with: a saved game, or all that a movie says.

use super::Console;
use crate::{
    error::{Error, Result},
    formats::{
        movie::Movie,
        power_on_ram::{Battery, fill_with_noise},
        rom::Rom,
    },
    machines::{failure::Failure, machine::Emulator},
    units::{Frames, Region},
};

impl Console {
    /// Gives a new console's cartridge what it has kept. Refuses a cartridge that keeps nothing, a
    /// save of another size, and a console that has already run.
    pub fn with_battery(mut self, battery: &Battery) -> Result<Self> {
        let refuse = |cause: &str| Err(Error::input(format!("{}: {cause}", self.rom.name())));
        let Some(mut save) = self.battery().map(<[u8]>::to_vec) else {
            return refuse(
                "there is no saved game to load: its header gives it no battery, or no RAM for one",
            );
        };
        match battery {
            _ if self.frame() > Frames(0) => {
                return refuse("a saved game can be loaded only at power-on");
            }
            Battery::Seeded(_) if self.view().has_flash() => {
                return refuse(
                    "it saves to flash memory, which starts as the ROM has it and not as noise",
                );
            }
            Battery::Seeded(seed) => fill_with_noise(&mut save, *seed),
            Battery::Saved(bytes) if bytes.len() == save.len() => save.clone_from(bytes),
            Battery::Saved(bytes) => {
                return refuse(&format!(
                    "it saves {} bytes, and the saved game has {}",
                    save.len(),
                    bytes.len()
                ));
            }
        }
        self.machine.saved_memory_mut()[..save.len()].copy_from_slice(&save);
        self.tape.setup_mut().save = Some(save.into());
        Ok(self)
    }

    /// What the cartridge would keep with the power off, if it keeps anything.
    pub fn battery(&self) -> Option<&[u8]> {
        let (header, memory) = (self.rom.header(), self.view().saved_memory());
        let size = match self.view().has_flash() {
            true => memory.len(),
            // tetanes gives some boards the most that they can have.
            false if header.has_battery() => header.cartridge_ram_size().min(memory.len()),
            false => 0,
        };
        (size > 0).then_some(&memory[..size])
    }

    /// Gives a new console a movie's saved game and its empty ports.
    pub(crate) fn set_up_as(mut self, movie: &Movie) -> Result<Self> {
        for port in (0..2).filter(|&port| movie.is_port_empty[port]) {
            self.machine.unplug(port);
        }
        self.tape.setup_mut().is_port_empty = movie.is_port_empty;
        match &movie.save {
            Some(save) => (self.with_battery(&Battery::Saved(save.to_vec()))).map_err(|cause| {
                Error::input(format!("{cause}; the movie starts from a saved game"))
            }),
            None => Ok(self),
        }
    }

    /// A new console with noise in its video memory, if the emulator allows it. No movie holds that.
    #[cfg(feature = "command")]
    pub(crate) fn with_video_noise(mut self) -> Option<Self> {
        fastrand::Rng::with_seed(0).fill(self.machine.video_ram_mut()?);
        Some(self)
    }

    /// The run so far, and a console at power-on that is ready to play it again.
    pub(crate) fn rewound(&self) -> Result<(Movie, Self)> {
        let movie = self.movie();
        let fresh = movie.power_on(self.view().emulator(), &self.rom, self.region())?;
        Ok((movie, fresh))
    }
}

impl Movie {
    /// Plays the movie on a fresh console of its own region, power-on RAM and saved game, and
    /// returns that console. Fails if the movie was recorded on another ROM, or the CPU jams.
    pub fn play(&self, rom: &Rom) -> Result<Console, Failure> {
        self.play_on(Emulator::best_for(rom), rom)
    }

    /// The same, with a choice of emulator.
    pub fn play_on(&self, emulator: Emulator, rom: &Rom) -> Result<Console, Failure> {
        if !self.is_for(rom) {
            return Err(Failure::new(format!(
                "the movie was recorded on `{}`, whose checksum is not that of {}; \
                 delete its romChecksum line to play it anyway",
                self.rom_name(),
                rom.name(),
            )));
        }
        let mut console =
            self.power_on(emulator, rom, self.region.unwrap_or(rom.header().region()))?;
        console.make_due_edits(|_, _| {})?;
        for input in self.frames() {
            console.play(input)?;
        }
        Ok(console)
    }

    fn power_on(&self, emulator: Emulator, rom: &Rom, region: Region) -> Result<Console> {
        Ok(Console::on(emulator, rom, region, self.ram)?
            .set_up_as(self)?
            .following(self))
    }
}
