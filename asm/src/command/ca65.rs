//! The shim for ca65: checks one module, and writes an object for the shim for ld65.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::Parser;

use super::flags::{self, ReportFlags, SourceFlags, Target};
use super::make_rule::make_rule;
use super::terminal::{self, Style};
use super::{Failed, Outcome, asked_files};
use crate::builder::assemble_alone;
use crate::diagnostics::Rendered;
use crate::settings::{Denied, ListingStyle, Takes};
use crate::{Error, object, save, writers};

/// Every object can give debug info, so `-g` is among these.
const IGNORED: &str = "-g --debug-info -v --verbose -s --smart -d --debug -mm= -mmnear --memory-model= --large-alignment \
    --color= --no-utf8 --warn-align-waste -x --expand-macros -S --segment-list";

/// Stands in for ca65. The object can be linked only by dash-asm's ld65.
#[derive(Parser)]
#[command(name = "ca65", no_binary_name = true, args_override_self = true)]
struct Flags {
    /// The module
    source: PathBuf,
    /// The object to write; by default the source's name, ending in .o
    #[arg(short = 'o', value_name = "OBJECT")]
    output: Option<PathBuf>,
    /// `nes` defines __NES__
    #[arg(short = 't', long, value_name = "SYSTEM", ignore_case = true)]
    target: Option<Target>,
    #[command(flatten)]
    reading: SourceFlags,

    /// Write a listing in ca65's format
    #[arg(short = 'l', long, value_name = "FILE", help_heading = "More output")]
    listing: Option<PathBuf>,
    /// The most bytes to list for a line; 0 is all
    #[arg(long, value_name = "N", help_heading = "More output")]
    list_bytes: Option<u8>,
    /// The lines on a page of the listing, 32 to 127; -1 is no pages
    #[arg(long, value_name = "N", value_parser = parse_page_length, allow_negative_numbers = true, help_heading = "More output")]
    pagelength: Option<PageLength>,
    /// Write a rule for make, with every file that was read
    #[arg(long, value_name = "FILE", help_heading = "More output")]
    create_dep: Option<PathBuf>,
    /// The same
    #[arg(long, value_name = "FILE", help_heading = "More output")]
    create_full_dep: Option<PathBuf>,
    #[command(flatten)]
    reports: ReportFlags,
}

pub(super) fn run(words: Vec<OsString>) -> Outcome {
    if flags::shows_version("ca65", &words) {
        return Ok(());
    }
    let flags: Flags = flags::parse(words, IGNORED, &[]);
    let mut settings = flags.reading.settings(flags.target);
    flags.reports.apply(&mut settings, Denied::AsByCc65);
    settings.takes = Takes::Sources;
    settings.listing = flags.listing.is_some().then(|| flags.listing_style());
    let style = flags.reports.style_or(Style::AsCc65);

    let (program, diagnostics) = assemble_alone(&flags.source, &settings);
    let sources = &program.sources;
    if diagnostics.has_errors() {
        return Err(Failed::report(&Error::new(&diagnostics, sources), style));
    }
    terminal::print(&Rendered::new(&diagnostics, sources), style);

    let output = flags.output.unwrap_or(flags.source.with_extension("o"));
    let inputs = || {
        sources
            .copies
            .iter()
            .flatten()
            .map(|(path, _)| path.as_path())
    };
    let rule = || (make_rule([output.as_path()], inputs()) + "\n").into();
    let mut files = asked_files([
        (&flags.listing, &|| writers::ca65_listing(&program)),
        (&flags.create_dep, &rule),
        (&flags.create_full_dep, &rule),
    ]);
    files.push((output, object::pack(&flags.source, &settings, &program)));
    let files = Vec::from_iter(files.iter().map(|(path, bytes)| (path.clone(), &bytes[..])));
    let saved = save::write_all(&files, sources);
    // Freeing the program piece by piece would only delay the exit.
    std::mem::forget(program);
    Ok(saved?)
}

impl Flags {
    fn listing_style(&self) -> ListingStyle {
        let bytes = self.list_bytes.or(ListingStyle::default().bytes);
        ListingStyle {
            bytes: bytes.filter(|&count| count > 0),
            page_length: self.pagelength.and_then(|PageLength(lines)| lines),
        }
    }
}

#[derive(Clone, Copy)]
struct PageLength(Option<u8>);

fn parse_page_length(text: &str) -> Result<PageLength, &'static str> {
    match text.parse() {
        Ok(lines @ 32..=127) => Ok(PageLength(Some(lines))),
        _ if text == "-1" => Ok(PageLength(None)),
        _ => Err("a page has 32 to 127 lines, and -1 is no pages"),
    }
}
