//! A ROM, and the console that the user wants it on.

use crate::{
    error::Result,
    formats::{
        movie::Movie,
        power_on_ram::{Battery, PowerOnRam},
        rom::Rom,
    },
    machines::{console::Console, machine::Emulator},
    units::Region,
};

#[derive(Clone)]
pub(crate) struct Game {
    pub(crate) rom: Rom,
    pub(crate) emulator: Emulator,
    pub(crate) region: Option<Region>,
    pub(crate) seed: Option<u64>,
    pub(crate) battery: Option<Battery>,
}

impl Game {
    /// The console that the user asks for. Where the user is silent, the movie decides.
    /// It makes the movie's pokes and calls as it plays.
    pub(crate) fn power_on(&self, movie: Option<&Movie>) -> Result<Console> {
        let region = self.region.or(movie.and_then(|movie| movie.region));
        let ram = (self.seed.map(PowerOnRam::Seeded)).or(movie.map(|movie| movie.ram));
        let mut console = Console::on(
            self.emulator,
            &self.rom,
            region.unwrap_or(self.rom.header().region()),
            ram.unwrap_or(PowerOnRam::Zeros),
        )?;
        if let Some(movie) = movie {
            console = console.set_up_as(movie)?.following(movie);
        }
        match &self.battery {
            Some(battery) => console.with_battery(battery),
            None => Ok(console),
        }
    }

    pub(crate) fn random(&self) -> fastrand::Rng {
        fastrand::Rng::with_seed(self.seed.unwrap_or(0))
    }
}
