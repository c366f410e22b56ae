//! The heavy commands' arguments. They are here so that help and mistakes need no emulator.

// A doc comment here is a line of the help, and not every item has one.
#![allow(missing_docs)]

use std::path::PathBuf;

use crate::build;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("script").args(["input", "input_file"]).requires("output"))]
pub struct Shot {
    /// The file to write, ending in .png or .gif. Without it, a contact sheet of all rooms and screens is written
    #[arg(value_name = "OUT", requires = "script")]
    pub output: Option<PathBuf>,
    /// Where the contact sheet goes, in place of target/shots/sheet.png
    #[arg(long, value_name = "FILE", conflicts_with = "output")]
    pub sheet: Option<PathBuf>,
    /// Steps from power-on, each FRAMES or FRAMES:BUTTONS, as in "30 2:start 40:right 12:right+a"
    #[arg(long, value_name = "SCRIPT")]
    pub input: Option<String>,
    /// Read the script from a file, in which # starts a comment
    #[arg(long, value_name = "FILE")]
    pub input_file: Option<PathBuf>,
    /// ntsc, pal or dendy
    #[arg(long, default_value = "ntsc")]
    pub region: String,
    /// Enlarge the picture this many times, up to 16, or a contact sheet up to 4
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=16))]
    pub scale: u32,
    /// Leave this many frames out of the start of a GIF
    #[arg(long, value_name = "FRAMES", default_value_t = 0, requires = "output")]
    pub skip: u32,
    #[command(flatten)]
    pub settings: build::Arguments,
}

#[derive(clap::Args)]
pub struct Verify {
    /// Stop after the first check that finds a breach
    #[arg(long)]
    pub fail_fast: bool,
    #[command(flatten)]
    pub settings: build::Arguments,
}

#[derive(clap::Args)]
pub struct Solve {
    #[command(flatten)]
    pub rooms: RoomChoice,
    /// Solve only the rooms whose routes are missing or stale, and join all into an FCEUX movie
    ///
    /// It plays from power-on to the ending, without a hit, on NTSC.
    #[arg(long, value_name = "FILE", conflicts_with = "room", value_parser = parse_movie)]
    pub movie: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct RoomChoice {
    /// A room's number, from 1, or its name or file in rom/rooms; every room if there is none
    pub room: Option<String>,
}

#[derive(clap::Args)]
pub struct Prove {
    #[command(flatten)]
    pub rooms: RoomChoice,
    /// Give only the figures of each room's design, and prove nothing
    #[arg(long)]
    pub figures: bool,
    #[command(flatten)]
    pub settings: build::Arguments,
}

#[derive(clap::Args)]
pub struct Bench {
    /// What to measure; all but browser if there is none
    pub subject: Option<BenchSubject>,
    /// Start a burst of random play from every Nth frame of a route; less is slower, and may find worse
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..))]
    pub every: u32,
    /// Another libretro core to measure, or Nestopia's if it is not in a usual place; may be repeated
    #[arg(long = "core", value_name = "PATH")]
    pub cores: Vec<PathBuf>,
    /// The states of the search that measures memory, in millions
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u64).range(2..=100))]
    pub millions: u64,
    /// Another game for console and hunt to play; may be repeated
    #[arg(long = "rom", value_name = "PATH")]
    pub roms: Vec<PathBuf>,
    /// Another game for hunt, with its --reach and its --toward, which may be ""; may be repeated
    #[arg(long = "goal", num_args = 3, value_names = ["PATH", "EXPR", "PLACE"])]
    pub goals: Vec<String>,
    /// How many seeds hunt tries each goal with
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u64).range(1..))]
    pub seeds: u64,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum BenchSubject {
    /// The cycles of the worst frame and of vblank, in each region
    Frames,
    /// The speed of `framepump test`, of picture and sound, and of lint; needs Nestopia's libretro core
    Console,
    /// The search's speed and memory; needs Nestopia's libretro core
    Search,
    /// The speed of `framepump hunt`, and its time to reach goals; needs Nestopia's libretro core
    Hunt,
    /// dash-asm's time and memory beside those of ca65 and ld65; needs cc65
    Asm,
    /// The page's frame rate, gaps in its sound and delay from key to picture; needs what `crosscheck browser` does
    Browser,
}

#[derive(clap::Args)]
pub struct Crosscheck {
    /// What to compare; asm and emulators if there is none
    pub subject: Option<CrosscheckSubject>,
    /// For accuracy: a folder that holds the public test ROMs, and any games, at any depth
    #[arg(value_name = "DIR", required_if_eq("subject", "accuracy"))]
    pub roms: Option<PathBuf>,
    /// How many generated programs to build with both assemblers
    #[arg(long, value_name = "N", default_value_t = 150, value_parser = clap::value_parser!(u64).range(1..))]
    pub programs: u64,
    /// The seed of the first of them
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// Nestopia's libretro core, if it is not in one of the usual places
    #[arg(long, value_name = "PATH")]
    pub core: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum CrosscheckSubject {
    /// dash-asm with ca65 and ld65
    Asm,
    /// framepump with Nestopia and FCEUX
    Emulators,
    /// framepump's console with the hardware, by public test ROMs, and its shortcuts with its exact path
    Accuracy,
    /// Both forms of the page, in Chromium; needs Node.js, `npm ci` and Rust's WebAssembly target
    Browser,
}

fn parse_movie(text: &str) -> Result<PathBuf, &'static str> {
    let path = PathBuf::from(text);
    let is_fm2 = (path.extension()).is_some_and(|ending| ending.eq_ignore_ascii_case("fm2"));
    is_fm2
        .then_some(path)
        .ok_or("a movie's name must end in .fm2")
}
