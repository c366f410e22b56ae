//! `framepump measure`: how forgiving a game is, in frames.

mod lua;
mod report;
mod strip;

use std::path::PathBuf;

use self::{lua::Test, report::Findings};
use super::{
    Report, Warnings,
    claims::Claims,
    game::{GameArgs, OutFolder, output},
};
use crate::{
    analyses::{
        audit::Grace,
        measure::{
            Hints, Measurement,
            figure::{Figure, Unmet},
            height::Position,
            measure,
        },
    },
    buttons::Buttons,
    error::{Error, Result},
    files::{self, quote},
    formats::{
        movie::Movie,
        picture::write_png,
        place::{self, Place},
        symbols::Symbols,
    },
    memory_map::PRG_START,
};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// The byte that drops when the player is hit [default: a guess]
    #[arg(long, value_name = "PLACE")]
    health: Option<String>,
    /// The player's Y, or its low byte [default: a guess]
    #[arg(long, value_name = "PLACE")]
    y: Option<String>,
    /// The high byte of a 16-bit Y, such as player_y+1
    #[arg(long, value_name = "PLACE", requires = "y")]
    y_high: Option<String>,
    /// The button that jumps
    #[arg(long, value_name = "BUTTON", default_value = "a", value_parser = jump_button)]
    jump: Buttons,
    /// A movie to look for hits, ledges and landings in, and to go on from: .fm2, .mmo or .bk2
    #[arg(long, value_name = "FILE")]
    movie: Option<PathBuf>,
    /// Write a Lua test that pins the figures
    #[arg(long, value_name = "FILE", value_parser = output("lua"))]
    test: Option<PathBuf>,
    #[command(flatten)]
    out: OutFolder,
}

/// One of the four things that are measured.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Subject {
    Protection,
    Coyote,
    JumpBuffer,
    InputLag,
}

/// A place, as the user wrote it or as the symbols name a guess.
struct Name {
    text: String,
    is_guessed: bool,
}

struct Names {
    health: Option<Name>,
    y: Option<Name>,
    y_high: Option<String>,
    jump: Buttons,
}

pub(super) fn run(args: &Args, warnings: &mut Warnings) -> Result<Report> {
    let game = args.game.open(warnings)?;
    let hints = args.hints(game.rom.symbols())?;
    let open = |path| game.open_movie(path, warnings).map(Movie::without_stop);
    let movie = args.movie.as_deref().map(open).transpose()?;
    let mut claims = args.game.claims(&game);
    claims.read(&args.movie);
    claims.write("--test", args.test.as_ref())?;
    args.test.as_deref().map(Test::check_path).transpose()?;
    let pictures = args.claim_pictures(&mut claims)?;

    let console = game.power_on(movie.as_ref())?;
    let opening = movie.iter().flat_map(Movie::frames).collect();
    let measurement = measure(&console, opening, &hints, game.random())?;
    let names = args.names(&measurement, game.rom.symbols());

    for (subject, path) in Subject::ALL.into_iter().zip(&pictures) {
        if let Ok(figure) = subject.figure(&measurement) {
            write_png(path, &strip::draw(&figure.example, args.jump))?;
        }
    }
    if let Some(path) = &args.test {
        let test = Test {
            measurement: &measurement,
            names: &names,
            // Steps of input cannot say how the console was set up.
            needs_movies: movie.is_some() || game.seed.is_some() || game.battery.is_some(),
        };
        test.write(path, console.region(), &mut claims, warnings)?;
    }
    let findings = Findings {
        measurement: &measurement,
        names: &names,
        region: console.region(),
        pictures: &pictures,
        test: (args.test.as_deref()).map(|path| (path, args.game.test_command(path))),
    };
    Ok(findings.report())
}

impl Args {
    fn hints(&self, symbols: &Symbols) -> Result<Hints> {
        let parse = |flag: &str, text: &Option<String>| {
            let place = text.as_deref().map(|text| variable(text, symbols));
            (place.transpose()).map_err(|cause| Error::input(format!("{flag}: {cause}")))
        };
        let (low, high) = (parse("--y", &self.y)?, parse("--y-high", &self.y_high)?);
        if high.is_some() && high == low {
            return Err(Error::input("--y and --y-high name the same byte"));
        }
        Ok(Hints {
            health: parse("--health", &self.health)?,
            y: low.map(|low| Position { low, high }),
            jump: self.jump,
        })
    }

    /// A path for each subject's strip.
    fn claim_pictures(&self, claims: &mut Claims) -> Result<Vec<PathBuf>> {
        let folder = &self.out.path;
        let claim = |subject: Subject| {
            let stem = claims.free_stem(folder, &format!("measure-{}", subject.stem()), &["png"]);
            let path = folder.join(format!("{stem}.png"));
            files::check_writable(&path).map(|()| path)
        };
        Subject::ALL.into_iter().map(claim).collect()
    }

    fn names(&self, measurement: &Measurement, symbols: &Symbols) -> Names {
        let name = |given: &Option<String>, used: Option<Place>| {
            let guessed = used.map(|Place { address, .. }| {
                // A label that two scopes share would not name the byte in a flag or a test.
                let names_it =
                    |name: &String| variable(name, symbols).is_ok_and(|it| it.address == address);
                (symbols.name_of(address).filter(names_it)).unwrap_or(address.to_string())
            });
            Some(Name {
                text: given.clone().or(guessed)?,
                is_guessed: given.is_none(),
            })
        };
        Names {
            health: name(&self.health, measurement.health),
            y: name(&self.y, measurement.height.map(|it| it.position.low)),
            y_high: self.y_high.clone(),
            jump: self.jump,
        }
    }
}

fn variable(text: &str, symbols: &Symbols) -> Result<Place> {
    let place = place::in_memory(place::parse(text, symbols)?)?;
    if place.address >= PRG_START {
        let text = quote(text);
        return Err(Error::input(format!(
            "{text} is in ROM, so it never changes"
        )));
    }
    Ok(place)
}

fn jump_button(text: &str) -> Result<Buttons> {
    let button: Buttons = text.parse()?;
    if button == Buttons::NONE || button - Buttons::LEFT - Buttons::RIGHT != button {
        return Err(Error::input("name a button other than left and right"));
    }
    Ok(button)
}

impl Subject {
    const ALL: [Self; 4] = [
        Self::Protection,
        Self::Coyote,
        Self::JumpBuffer,
        Self::InputLag,
    ];

    fn figure(self, measurement: &Measurement) -> &Result<Figure, Unmet> {
        match self {
            Self::Protection => &measurement.protection,
            Self::Coyote => &measurement.coyote,
            Self::JumpBuffer => &measurement.jump_buffer,
            Self::InputLag => &measurement.input_lag,
        }
    }

    fn title(self) -> &'static str {
        match self {
            Self::Protection => "protection",
            Self::Coyote => "coyote time",
            Self::JumpBuffer => "jump buffer",
            Self::InputLag => "input lag",
        }
    }

    /// In JSON.
    fn key(self) -> &'static str {
        match self {
            Self::Protection => "protection",
            Self::Coyote => "coyote",
            Self::JumpBuffer => "jump_buffer",
            Self::InputLag => "input_lag",
        }
    }

    /// In the name of a file.
    fn stem(self) -> String {
        self.key().replace('_', "-")
    }

    /// The audit has no rule for input lag.
    fn grace(self) -> Option<Grace> {
        match self {
            Self::Protection => Some(Grace::Protection),
            Self::Coyote => Some(Grace::Coyote),
            Self::JumpBuffer => Some(Grace::JumpBuffer),
            Self::InputLag => None,
        }
    }
}
