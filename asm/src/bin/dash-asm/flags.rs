//! The flags, spelt as ca65 and ld65 spell them, and the build that they ask for.

use std::env;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, ValueEnum};
use dash_asm::{Build, Cpu, Feature, Warning};
use strum::VariantNames;

/// Assembles and links ca65 source for the 6502, in one step.
#[derive(Parser)]
#[command(
    name = "dash-asm",
    version,
    args_override_self = true,
    after_help = "Exit codes: 0 built, 1 the source or config is at fault, 2 could not run."
)]
pub(crate) struct Flags {
    /// The source modules, in link order
    #[arg(required = true, value_name = "SOURCE")]
    sources: Vec<PathBuf>,
    /// The ld65 linker config
    #[arg(
        short = 'C',
        long,
        value_name = "CONFIG",
        required_unless_present = "target",
        required_if_eq("target", "none")
    )]
    config: Option<PathBuf>,
    /// `nes` defines __NES__ and, without -C, links as ld65's nes.cfg does
    #[arg(short = 't', long, value_name = "SYSTEM", ignore_case = true)]
    target: Option<Target>,
    /// The file to write
    #[arg(short = 'o', value_name = "OUT", default_value = "a.out")]
    pub(crate) output: PathBuf,
    /// Define a constant in every module; the value is 0 unless given
    #[arg(short = 'D', value_name = "NAME[=VALUE]", value_parser = parse_define)]
    defines: Vec<(String, i64)>,
    /// Define a symbol for the config and for .import, as ld65 does
    #[arg(long = "define", value_name = "NAME=VALUE", value_parser = parse_define)]
    linker_defines: Vec<(String, i64)>,
    /// Search this folder for .include and .incbin files
    #[arg(short = 'I', long, value_name = "DIR")]
    include_dir: Vec<PathBuf>,
    /// Search this folder for .incbin files
    #[arg(long, value_name = "DIR")]
    bin_include_dir: Vec<PathBuf>,
    /// Turn on a .feature
    #[arg(long, value_name = "NAME", hide_possible_values = true,
        value_parser = PossibleValuesParser::new(Feature::VARIANTS).try_map(|name| name.parse::<Feature>()))]
    feature: Vec<Feature>,
    /// 6502, or 6502X for the unofficial opcodes too
    #[arg(long, value_parser = parse_cpu)]
    cpu: Option<Cpu>,
    /// Ignore the case of names
    #[arg(short = 'i', long)]
    ignore_case: bool,
    /// Import every name that a module leaves undefined
    #[arg(short = 'U', long)]
    auto_import: bool,
    /// Allow a branch to another segment, and an address where a byte is wanted, if the value fits
    #[arg(long)]
    relax_checks: bool,

    /// Also write symbol files beside OUT: .dbg (ld65), .mlb (Mesen) and .nl (FCEUX)
    #[arg(short = 'g', long, help_heading = "More output")]
    pub(crate) debug_info: bool,
    /// Write debug info, as for Mesen's source view
    #[arg(long, value_name = "FILE", help_heading = "More output")]
    pub(crate) dbgfile: Option<PathBuf>,
    /// Write a listing, with cycles and page crossings
    #[arg(short = 'l', long, value_name = "FILE", help_heading = "More output")]
    pub(crate) listing: Option<PathBuf>,
    /// Write a map of modules, segments, exports and free space
    #[arg(short = 'm', long, value_name = "FILE", help_heading = "More output")]
    pub(crate) mapfile: Option<PathBuf>,
    /// Write VICE labels; also spelt -Ln
    #[arg(long, value_name = "FILE", help_heading = "More output")]
    pub(crate) labels: Option<PathBuf>,
    /// Write a rule for make, with every file that was read
    #[arg(
        long,
        alias = "create-full-dep",
        value_name = "FILE",
        help_heading = "More output"
    )]
    pub(crate) create_dep: Option<PathBuf>,

    #[arg(short = 'W', value_name = "SWITCH", value_parser = parse_warning_switch, help_heading = "Reports",
        help = format!("no-NAME turns a warning off and NAME on again; 0 turns all off. Names: {}", Warning::VARIANTS.join(", ")))]
    warnings: Vec<WarningSwitch>,
    /// Fail on any warning
    #[arg(long, help_heading = "Reports")]
    warnings_as_errors: bool,
    /// Print each report as a line of JSON, on standard output
    #[arg(long, help_heading = "Reports")]
    pub(crate) json: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Target {
    Nes,
    None,
}

#[derive(Clone, Copy)]
struct WarningSwitch {
    /// Nothing stands for all.
    warning: Option<Warning>,
    is_on: bool,
}

impl Flags {
    pub(crate) fn from_command_line() -> Self {
        let words = env::args_os().filter_map(|word| match word.to_str().unwrap_or_default() {
            // clap would read this as -L and -n.
            "-Ln" => Some("--labels".into()),
            // These change no byte.
            "-v" | "--verbose" | "-vm" | "-s" | "--smart" => None,
            flag => match instead_of(flag) {
                Some(advice) => {
                    let message = format!("`{flag}` is not supported: {advice}");
                    Self::command()
                        .error(ErrorKind::UnknownArgument, message)
                        .exit()
                }
                None => Some(word),
            },
        });
        Self::parse_from(words)
    }

    pub(crate) fn build(&self) -> Build {
        let mut build = Build::new(self.config.clone().unwrap_or("nes.cfg".into()));
        build
            .output_name(&self.output)
            .cpu(self.cpu.unwrap_or_default());
        for source in &self.sources {
            build.source(source);
        }
        if self.target == Some(Target::Nes) {
            build.define("__NES__", 1);
        }
        for (name, value) in &self.defines {
            build.define(name, *value);
        }
        for (name, value) in &self.linker_defines {
            build.linker_define(name, *value);
        }
        for folder in self.include_dir.iter().cloned().chain(cc65_include_dirs()) {
            build.include_dir(folder);
        }
        for folder in &self.bin_include_dir {
            build.binary_include_dir(folder);
        }
        for &feature in &self.feature {
            build.feature(feature);
        }
        for warning in Warning::VARIANTS
            .iter()
            .filter_map(|name| name.parse().ok())
        {
            let last = self
                .warnings
                .iter()
                .rfind(|switch| switch.warning.is_none_or(|named| named == warning));
            if last.is_some_and(|switch| !switch.is_on) {
                build.allow(warning);
            }
        }
        if self.ignore_case {
            build.ignore_case();
        }
        if self.auto_import {
            build.auto_import();
        }
        if self.relax_checks {
            build.relax_checks();
        }
        if self.warnings_as_errors {
            build.deny_warnings();
        }
        build
    }
}

/// Advice for a flag that cc65 has and dash-asm lacks.
fn instead_of(flag: &str) -> Option<&'static str> {
    Some(match flag {
        "-S" | "--start-addr" => {
            "put `FEATURES { STARTADDRESS: default = ADDRESS; }` in the config"
        }
        "--cfg-path" => "give -C the config's whole path",
        "-L" | "--lib" | "--lib-path" | "--obj" | "--obj-path" | "-u" | "--force-import" => {
            "object files and C libraries are out of scope, so give every module's source"
        }
        _ => return None,
    })
}

/// The folders that ca65 takes from the environment.
fn cc65_include_dirs() -> impl Iterator<Item = PathBuf> {
    let folder = |variable| env::var_os(variable).map(PathBuf::from);
    folder("CA65_INC")
        .into_iter()
        .chain(folder("CC65_HOME").map(|home| home.join("asminc")))
}

fn parse_cpu(text: &str) -> Result<Cpu, &'static str> {
    text.parse()
        .map_err(|_| "the CPUs are 6502 and 6502X; others are out of scope")
}

fn parse_warning_switch(text: &str) -> Result<WarningSwitch, String> {
    if let Ok(level) = text.parse::<u8>() {
        return Ok(WarningSwitch {
            warning: None,
            is_on: level > 0,
        });
    }
    let name = text.strip_prefix("no-").unwrap_or(text);
    let warning = name
        .parse()
        .map_err(|_| format!("the warnings are {}", Warning::VARIANTS.join(", ")))?;
    Ok(WarningSwitch {
        warning: Some(warning),
        is_on: name == text,
    })
}

fn parse_define(text: &str) -> Result<(String, i64), String> {
    let (name, value) = text.split_once('=').unwrap_or((text, "0"));
    let (digits, radix) = match value
        .strip_prefix('$')
        .or(value.strip_prefix("0x"))
        .or(value.strip_prefix("0X"))
    {
        Some(digits) => (digits, 16),
        // ca65 reads these as C does.
        None if value.trim_start_matches(['-', '+']).starts_with('0') => (value, 8),
        None => (value, 10),
    };
    let value = i64::from_str_radix(digits, radix)
        .map_err(|_| format!("`{value}` is not a number such as 500, -1 or $1F"))?;
    Ok((name.to_owned(), value))
}
