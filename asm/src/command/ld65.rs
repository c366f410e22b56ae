//! The shim for ld65: links the objects of the shim for ca65.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::Parser;

use super::Outcome;
use super::flags::{self, ReportFlags, Target, parse_define, parse_number};
use super::linking::{LinkFlags, WITH_LIBRARIES, link};
use super::terminal::Style;
use crate::Build;
use crate::diagnostics::Diagnostic;
use crate::settings::{Denied, Takes};

const IGNORED: &str = "-v -vm -( -) --start-group --end-group --lib-path= --large-alignment \
    --color= --no-utf8 --warn-align-waste";

/// Stands in for ld65. It links the objects of dash-asm's ca65.
#[derive(Parser)]
#[command(name = "ld65", no_binary_name = true, args_override_self = true)]
struct Flags {
    /// The objects, in link order
    #[arg(required = true, value_name = "OBJECT")]
    objects: Vec<PathBuf>,
    /// The linker config
    #[arg(
        short = 'C',
        long,
        value_name = "CONFIG",
        required_unless_present = "target"
    )]
    config: Option<PathBuf>,
    /// Link as ld65's own config for this system does
    #[arg(short = 't', long, value_name = "SYSTEM", ignore_case = true)]
    target: Option<Target>,
    /// The file to write
    #[arg(short = 'o', value_name = "OUT", default_value = "a.out")]
    output: PathBuf,
    /// Define a symbol for the config and for .import
    #[arg(short = 'D', long = "define", value_name = "NAME=VALUE", value_parser = parse_define)]
    defines: Vec<(String, i64)>,
    /// What %S stands for in the config
    #[arg(short = 'S', long, value_name = "ADDRESS", value_parser = parse_number)]
    start_addr: Option<i64>,
    /// Search this folder for the config
    #[arg(long, value_name = "DIR")]
    cfg_path: Vec<PathBuf>,
    /// Search this folder for objects
    #[arg(long, value_name = "DIR")]
    obj_path: Vec<PathBuf>,
    /// No library is linked, so its folder does not matter.
    #[arg(short = 'L', hide = true)]
    _library_folders: Vec<PathBuf>,
    #[command(flatten)]
    link: LinkFlags,
    #[command(flatten)]
    reports: ReportFlags,
}

pub(super) fn run(mut words: Vec<OsString>) -> Outcome {
    if flags::shows_version("ld65", &words) {
        return Ok(());
    }
    // It only says that the next word is an object.
    words.retain(|word| word != "--obj");
    let flags: Flags = flags::parse(words, IGNORED, &[WITH_LIBRARIES]);
    let config = match (&flags.config, flags.target) {
        (Some(config), _) => find(config, &flags.cfg_path),
        (None, Some(Target::Nes)) => "nes.cfg".into(),
        (None, Some(Target::None)) => "none.cfg".into(),
        (None, _) => {
            let refusal = Diagnostic::cannot_run("there is no config for the Commodore 64");
            return Err(refusal.help("give `-t nes`, or a config with `-C`").into());
        }
    };
    let mut build = Build::new(config);
    build.modules = flags
        .objects
        .iter()
        .map(|object| find(object, &flags.obj_path))
        .collect();
    build.settings.takes = Takes::Objects;
    build.settings.linker_defines = flags.defines.into_iter().collect();
    build.settings.start_address = flags.start_addr;
    flags.reports.apply(&mut build.settings, Denied::AsByCc65);
    let style = flags.reports.style_or(Style::AsCc65);
    link(build, &flags.output, &flags.link, style, |_| Ok(Vec::new()))
}

/// The working folder comes first.
fn find(name: &Path, folders: &[PathBuf]) -> PathBuf {
    let mut elsewhere = folders.iter().map(|folder| folder.join(name));
    let found = elsewhere.find(|path| !name.is_file() && path.is_file());
    found.unwrap_or(name.to_owned())
}
