//! `dash-asm` itself, which assembles and links in one step.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::Parser;

use super::flags::{self, ReportFlags, SourceFlags, Target, parse_define};
use super::linking::{LinkFlags, WITH_LIBRARIES, link};
use super::make_rule::make_rule;
use super::terminal::Style;
use super::{Outcome, asked_files};
use crate::settings::Denied;
use crate::{Build, Error, Output};

const IGNORED: &str = "-v --verbose -vm -s --smart";
const REFUSED: [(&str, &str); 4] = [
    (
        "-S --start-addr",
        "put `FEATURES { STARTADDRESS: default = ADDRESS; }` in the config",
    ),
    ("--cfg-path", "give -C the config's whole path"),
    (
        "-L --lib-path --obj --obj-path",
        "libraries are out of scope, so give every module's source",
    ),
    WITH_LIBRARIES,
];

/// Assembles and links ca65 source for the 6502, in one step.
#[derive(Parser)]
#[command(
    name = "dash-asm",
    no_binary_name = true,
    version,
    args_override_self = true,
    after_help = "`dash-asm shims DIR` puts stand-ins for ca65, ld65 and cl65 in a folder, for an unedited Makefile.\n\n\
        Exit codes: 0 built, 1 the source or config is at fault, 2 could not run."
)]
struct Flags {
    /// The source modules, in link order
    #[arg(required = true, value_name = "SOURCE")]
    sources: Vec<PathBuf>,
    /// The ld65 linker config
    #[arg(
        short = 'C',
        long,
        value_name = "CONFIG",
        required_unless_present = "target",
        required_if_eq_any([("target", "none"), ("target", "c64")])
    )]
    config: Option<PathBuf>,
    /// `nes` defines __NES__ and, without -C, links as ld65's nes.cfg does
    #[arg(short = 't', long, value_name = "SYSTEM", ignore_case = true)]
    target: Option<Target>,
    /// The file to write
    #[arg(short = 'o', value_name = "OUT", default_value = "a.out")]
    output: PathBuf,
    /// Define a symbol for the config and for .import, as ld65 does
    #[arg(long = "define", value_name = "NAME=VALUE", value_parser = parse_define)]
    linker_defines: Vec<(String, i64)>,
    #[command(flatten)]
    source: SourceFlags,

    /// Also write symbol files beside OUT: .dbg (ld65), .mlb (Mesen) and .nl (FCEUX)
    #[arg(short = 'g', long, help_heading = "More output")]
    debug_info: bool,
    /// Write a listing, with cycles and page crossings
    #[arg(short = 'l', long, value_name = "FILE", help_heading = "More output")]
    listing: Option<PathBuf>,
    /// Write a rule for make, with every file that was read
    #[arg(
        long,
        alias = "create-full-dep",
        value_name = "FILE",
        help_heading = "More output"
    )]
    create_dep: Option<PathBuf>,
    #[command(flatten)]
    link: LinkFlags,
    #[command(flatten)]
    reports: ReportFlags,
}

pub(super) fn run(words: Vec<OsString>) -> Outcome {
    let flags: Flags = flags::parse(words, IGNORED, &REFUSED);
    let mut build = Build::new(flags.config.clone().unwrap_or("nes.cfg".into()));
    build.modules = flags.sources.clone();
    build.settings = flags.source.settings(flags.target);
    build.settings.linker_defines = flags.linker_defines.iter().cloned().collect();
    flags.reports.apply(&mut build.settings, Denied::All);
    let style = flags.reports.style_or(Style::Text);
    link(build, &flags.output, &flags.link, style, |output| {
        flags.files(output)
    })
}

impl Flags {
    /// The files that ld65 has no flag for.
    fn files(&self, output: &Output) -> Result<Vec<(PathBuf, Vec<u8>)>, Error> {
        let targets = output.files(&self.output);
        let targets = || targets.iter().map(|(path, _)| path.as_path());
        let mut files = asked_files([
            (&self.listing, &|| output.listing().into()),
            (&self.create_dep, &|| {
                make_rule(targets(), output.inputs()).into()
            }),
        ]);
        if self.debug_info {
            files.extend(output.symbol_files_beside(&self.output)?);
        }
        Ok(files)
    }
}
