//! `framepump hunt`: plays by itself, looking for a state that must not come, or for one that should.

mod diagnosis;
mod evidence;
mod lua;
mod report;

use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

use self::report::Reporter;
use super::{
    Report, Warnings,
    claims::Claims,
    game::{GameArgs, OutFolder, frames_parser, seconds},
    test::set_up,
};
use crate::{
    analyses::{
        game::Game,
        hunt::{Strategy, condition::Expression, detector::Detector, hunt, player::Repertoire},
    },
    error::{Error, Result},
    formats::{
        movie::{Input, Movie},
        place::{self, Place},
        script::Script,
        symbols::Symbols,
    },
    machines::console::Console,
    units::Frames,
};

/// More would not fit in the condition of the test that a finding comes with.
const MOST_STUCK_PLACES: usize = 8;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// Look for this byte dropping twice in a short time
    #[arg(long, value_name = "PLACE")]
    cascade: Vec<String>,
    /// How short that time is
    #[arg(long, value_name = "FRAMES", default_value_t = 15, value_parser = frames_parser(), requires = "cascade")]
    within: u32,
    /// Look for a condition such as "player_x > 230", or "$0300 == 0 and lives > 0"
    #[arg(long, value_name = "EXPR")]
    never: Vec<String>,
    /// Look for a state from which no input changes any of these bytes, parted by commas
    #[arg(long, value_name = "PLACES", value_delimiter = ',')]
    stuck: Vec<String>,
    /// Look for input that makes this condition hold, and exit 1 if there is none
    #[arg(long, value_name = "EXPR", conflicts_with_all = ["cascade", "never", "stuck"])]
    reach: Option<String>,
    /// Favour the states in which this byte or expression is highest
    #[arg(long, value_name = "PLACE")]
    toward: Option<String>,
    /// How long to look
    #[arg(long, value_name = "N", default_value = "30", value_parser = seconds)]
    seconds: Duration,
    /// A movie to play first: .fm2, .mmo or .bk2
    #[arg(long, value_name = "FILE")]
    movie: Option<PathBuf>,
    /// Steps of input to play next, such as "30 2:start"
    #[arg(long, value_name = "STEPS")]
    input: Option<String>,
    /// A Lua script to run after those, with the console in `nes`
    #[arg(long, value_name = "FILE")]
    setup: Option<PathBuf>,
    /// Do not look for this kind of fault
    #[arg(long, value_name = "KIND", value_parser = ["crash", "hang"], value_delimiter = ',')]
    allow: Vec<String>,
    /// Leave the second pad alone
    #[arg(long)]
    one_pad: bool,
    /// Never press Left with Right, or Up with Down
    #[arg(long)]
    no_opposites: bool,
    /// The most memory for snapshots, in MiB
    #[arg(long, value_name = "MIB", default_value_t = Strategy::DEFAULT_MEBIBYTES as u16, value_parser = clap::value_parser!(u16).range(16..))]
    memory: u16,
    #[command(flatten)]
    out: OutFolder,
}

pub(super) fn run(args: &Args, warnings: &mut Warnings) -> Result<Report> {
    let began = Instant::now();
    let game = args.game.open(warnings)?;
    let detectors = args.detectors(game.rom.symbols())?;
    let strategy = args.strategy(game.rom.symbols())?;
    let mut claims = args.game.claims(&game);
    args.out.check()?;
    let (fresh, opening) = args.opening(&game, &mut claims, warnings)?;
    let hunt = hunt(
        fresh.clone(),
        opening,
        &detectors,
        &strategy,
        game.random(),
        args.seconds,
    )?;
    if hunt.catch.is_none() {
        diagnosis::explain(&hunt, fresh.clone(), &detectors, &strategy, warnings)?;
    }
    let reporter = Reporter {
        args,
        detectors: &detectors,
        strategy: &strategy,
        hunt: &hunt,
        fresh,
        claims,
    };
    reporter.report(began, warnings)
}

impl Args {
    fn detectors(&self, symbols: &Symbols) -> Result<Vec<Detector>> {
        let place = |flag: &str, name: &str| -> Result<Place> {
            let place = place::parse(name, symbols).and_then(place::in_memory);
            place.map_err(|cause| Error::input(format!("{flag}: {cause}")))
        };
        let mut detectors = Vec::new();
        for name in &self.cascade {
            detectors.push(Detector::Cascade {
                name: name.clone(),
                place: place("--cascade", name)?,
                within: Frames(self.within),
            });
        }
        for text in &self.never {
            detectors.push(Detector::Never {
                text: text.trim().to_owned(),
                condition: Expression::parse("--never", text, symbols)?,
            });
        }
        if self.stuck.len() > MOST_STUCK_PLACES {
            return Err(Error::input(format!(
                "--stuck takes at most {MOST_STUCK_PLACES} places"
            )));
        } else if !self.stuck.is_empty() {
            let names = self.stuck.iter().map(|name| name.trim());
            let places = names.map(|name| Ok((place("--stuck", name)?, name.to_owned())));
            detectors.push(Detector::Stuck {
                places: places.collect::<Result<_>>()?,
            });
        }
        detectors.extend([Detector::Crash, Detector::Jam]);
        detectors.push(match &self.reach {
            Some(text) => Detector::Reach {
                text: text.trim().to_owned(),
                condition: Expression::parse("--reach", text, symbols)?,
            },
            None => Detector::Hang,
        });
        detectors.retain(|detector| !self.allow.iter().any(|kind| kind == detector.kind()));
        Ok(detectors)
    }

    fn strategy(&self, symbols: &Symbols) -> Result<Strategy> {
        let toward = (self.toward.as_ref())
            .map(|text| Expression::parse_quantity("--toward", text, symbols));
        Ok(Strategy {
            toward: toward.transpose()?,
            repertoire: Repertoire {
                has_second_pad: !self.one_pad,
                has_opposites: !self.no_opposites,
            },
            memory: usize::from(self.memory).saturating_mul(1 << 20),
            is_parallel: true,
        })
    }

    /// A console at power-on, and the input that takes it to where the hunt starts. The console
    /// makes any pokes on the way.
    fn opening(
        &self,
        game: &Game,
        claims: &mut Claims,
        warnings: &mut Warnings,
    ) -> Result<(Console, Vec<Input>)> {
        claims.read(self.movie.iter().chain(&self.setup));
        let movie = (self.movie.as_ref())
            .map(|path| game.open_movie(path, warnings).map(Movie::without_stop))
            .transpose()?;
        let mut inputs = Vec::from_iter(movie.iter().flat_map(|movie| movie.frames()));
        if let Some(steps) = &self.input {
            inputs.extend(Script::from_text("--input", steps)?.pads().map(Input::from));
        }
        let mut console = game.power_on(movie.as_ref())?;
        let Some(script) = &self.setup else {
            return Ok((console, inputs));
        };

        (inputs.iter().try_for_each(|&input| console.play(input)))
            .and_then(|()| console.make_due_edits(|_, _| {}))
            .map_err(|failure| Error::input(format!("before --setup, {failure}")))?;
        let console = set_up(
            script, console, game, &self.game, &self.out, claims, warnings,
        )?;
        let movie = console.movie().without_stop();
        if movie.first_lost_edit.is_some() {
            return Err(Error::input(format!(
                "{}: it makes more pokes and calls than a movie keeps",
                script.display()
            )));
        }
        Ok((game.power_on(Some(&movie))?, movie.frames().collect()))
    }
}
