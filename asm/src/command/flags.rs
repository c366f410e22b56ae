//! The flags that several commands share, spelt as ca65 and ld65 spell them.

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::error::ErrorKind;
use clap::{Args, Parser, ValueEnum};
use strum::VariantNames;

use super::terminal::{self, Style};
use crate::settings::{Cpu, Denied, Feature, Settings, Warning};
use crate::writers::CC65_VERSION;

/// How source is read.
#[derive(Args)]
pub(super) struct SourceFlags {
    /// Define a constant; the value is 0 unless given
    #[arg(short = 'D', value_name = "NAME[=VALUE]", value_parser = parse_define)]
    defines: Vec<(String, i64)>,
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
}

#[derive(Args)]
pub(super) struct ReportFlags {
    #[arg(short = 'W', value_name = "SWITCH", value_parser = parse_warning_switch, help_heading = "Reports",
        help = format!("no-NAME turns a warning off and NAME on again; 0 turns all off. Names: {}", Warning::VARIANTS.join(", ")))]
    warnings: Vec<WarningSwitch>,
    /// Fail on a warning
    #[arg(long, help_heading = "Reports")]
    warnings_as_errors: bool,
    /// Print each report as a line of JSON, on standard output
    #[arg(long, help_heading = "Reports")]
    json: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum Target {
    Nes,
    None,
    /// What cl65 builds for unless it is told otherwise.
    #[value(hide = true)]
    C64,
}

#[derive(Clone, Copy)]
struct WarningSwitch {
    /// Nothing stands for all.
    warning: Option<Warning>,
    is_on: bool,
}

/// Parses the words after a command's name, or prints why it cannot and exits.
///
/// `ignored` are flags that change no byte, with a space between each. One that ends in `=` takes a
/// value. `refused` are lists of such flags, with advice.
pub(super) fn parse<Flags: Parser>(
    words: Vec<OsString>,
    ignored: &str,
    refused: &[(&str, &str)],
) -> Flags {
    let (mut words, mut kept) = (words.into_iter(), Vec::new());
    while let Some(word) = words.next() {
        let flag = word.to_str().unwrap_or_default();
        let is_among = |flags: &str| flags.split(' ').any(|each| each == flag);
        if let Some((_, advice)) = refused.iter().find(|(flags, _)| is_among(flags)) {
            let message = format!("`{flag}` is not supported: {advice}");
            Flags::command()
                .error(ErrorKind::UnknownArgument, message)
                .exit();
        } else if ignored
            .split(' ')
            .any(|each| each.strip_suffix('=') == Some(flag))
        {
            words.next();
        } else if let Some(joined) = flag.strip_prefix("-Ln") {
            // clap would read this as -L and -n.
            kept.push("--labels".into());
            kept.extend((!joined.is_empty()).then(|| joined.into()));
        } else if !is_among(ignored) {
            kept.push(word);
        }
    }
    Flags::parse_from(kept)
}

/// Prints a shim's version, if that is asked for. It goes to standard error, as cc65's does.
pub(super) fn shows_version(name: &str, words: &[OsString]) -> bool {
    let is_asked = words.iter().any(|word| word == "-V" || word == "--version");
    if is_asked {
        terminal::to_errors(&format!("{name} {CC65_VERSION}\n"));
    }
    is_asked
}

impl SourceFlags {
    pub(super) fn settings(&self, target: Option<Target>) -> Settings {
        let of_target: &[&str] = match target {
            Some(Target::Nes) => &["__NES__"],
            Some(Target::C64) => &["__C64__", "__CBM__"],
            Some(Target::None) | None => &[],
        };
        let of_target = of_target.iter().map(|&name| (name.to_owned(), 1));
        let mut settings = Settings {
            defines: of_target.chain(self.defines.iter().cloned()).collect(),
            cpu: self.cpu.unwrap_or_default(),
            ignores_case: self.ignore_case,
            imports_the_undefined: self.auto_import,
            relaxes_checks: self.relax_checks,
            writes_petscii: target == Some(Target::C64),
            ..Settings::default()
        };
        settings.disk.include_dirs = self
            .include_dir
            .iter()
            .cloned()
            .chain(cc65_include_dirs())
            .collect();
        settings.disk.binary_dirs = self.bin_include_dir.clone();
        for &feature in &self.feature {
            settings.features.set(feature, true);
        }
        settings
    }
}

impl ReportFlags {
    /// `denied` is what `--warnings-as-errors` stands for.
    pub(super) fn apply(&self, settings: &mut Settings, denied: Denied) {
        let is_off = |&warning: &Warning| {
            let mut switches = self.warnings.iter();
            let last = switches.rfind(|switch| switch.warning.is_none_or(|named| named == warning));
            last.is_some_and(|switch| !switch.is_on)
        };
        settings.allowed = Warning::all().filter(is_off).collect();
        if self.warnings_as_errors {
            settings.denied = denied;
        }
    }

    pub(super) fn style_or(&self, usual: Style) -> Style {
        if self.json { Style::Json } else { usual }
    }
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

pub(super) fn parse_define(text: &str) -> Result<(String, i64), String> {
    let (name, value) = text.split_once('=').unwrap_or((text, "0"));
    Ok((name.to_owned(), parse_number(value)?))
}

pub(super) fn parse_number(text: &str) -> Result<i64, String> {
    let hexadecimal = ["$", "0x", "0X"]
        .iter()
        .find_map(|prefix| text.strip_prefix(prefix));
    let (digits, radix) = match hexadecimal {
        Some(digits) => (digits, 16),
        // ca65 reads these as C does.
        None if text.trim_start_matches(['-', '+']).starts_with('0') => (text, 8),
        None => (text, 10),
    };
    i64::from_str_radix(digits, radix)
        .map_err(|_| format!("`{text}` is not a number such as 500, -1 or $1F"))
}
