//! `.include`, `.macpack` and `.incbin`.

use std::path::Path;

use super::Assembler;
use super::input::TokenSource;
use crate::diagnostics::{Diagnostic, Result};
use crate::limits;
use crate::settings::Warning;
use crate::sources::{OriginKind, Place};
use crate::syntax::Kind;

/// Asking the disk for a file takes about as long as reading this many tokens.
const TOKENS_PER_FOLDER: usize = 100;

impl Assembler<'_> {
    pub(super) fn include(&mut self) -> Result<()> {
        let Kind::String(name) = self.token.kind else {
            return Err(self.expected("a string"));
        };
        let name = self.program.names.text(name).into_owned();
        self.open_included(&name)
    }

    pub(super) fn macro_pack(&mut self) -> Result<()> {
        let Kind::Identifier(name) = self.token.kind else {
            return Err(self.expected("a name"));
        };
        let name = self.program.names.text(name).to_lowercase();
        if ["apple2", "atari", "cbm", "module"].contains(&name.as_str()) {
            let what = format!("the macro pack `{name}`");
            return Err(Diagnostic::out_of_scope(what).at(self.token.place));
        }
        self.open_included(&format!("{name}.mac"))
    }

    pub(super) fn include_binary(&mut self) -> Result<()> {
        let name = self.string()?;
        let place = self.previous_place;
        let disk = &self.settings.disk;
        self.pay_for_search()?;
        let path = disk.find_binary(&self.program.names.text(name), &self.open_folders());
        let contents = path.and_then(|path| self.program.sources.read(disk, &path));
        let (contents, _) = contents.map_err(|error| error.at(place))?;
        // Reading is work, even where little of the file is kept.
        self.spend_tokens(contents.len() / 256)?;
        let mut bytes = &contents[..];
        if self.accept(Kind::Comma)? {
            let offset =
                self.constant_within("an offset into this file", 0..=bytes.len() as i64)?;
            bytes = &bytes[offset as usize..];
        }
        if self.accept(Kind::Comma)? {
            let start = self.token.place;
            // A negative length stands for the rest of the file.
            if let length @ 0.. = self.constant()? {
                self.check_within(
                    "a length from this offset",
                    length,
                    0..=bytes.len() as i64,
                    start,
                )?;
                bytes = &bytes[..length as usize];
            }
        }
        self.emit(bytes)
    }

    /// The name is the current token. As in ca65, the rest of its line is read after the file.
    fn open_included(&mut self, name: &str) -> Result<()> {
        let place = self.statement_place.to(self.token.place);
        let disk = &self.settings.disk;
        self.pay_for_search()?;
        let path = disk.find_source(name, &self.open_folders());
        let file = path.and_then(|path| self.program.sources.load(disk, &path));
        let file = file.map_err(|error| error.at(self.token.place).into_fatal())?;
        if self.input.files.len() >= limits::NESTING {
            let message = format!(
                "includes are nested deeper than the limit of {}",
                limits::NESTING
            );
            return Err(
                Diagnostic::fatal(place, message).help(format!("does `{name}` include itself?"))
            );
        }
        // Passing over comments is work that yields no token.
        self.spend_tokens(self.program.sources.file(file).text.len() / 16)?;
        self.warn_of_late_include(place);
        let origin = self.program.sources.add_origin(OriginKind::Include, place);
        self.open_file(file, origin);
        self.token.kind = Kind::EndOfLine;
        Ok(())
    }

    fn warn_of_late_include(&mut self, place: Place) {
        let has_more = |source: &TokenSource| matches!(source, TokenSource::Body(body) if body.has_more_statements());
        if self.input.token_sources.iter().any(has_more) {
            let message =
                "this file is read only after the rest of the macro or `.repeat`, as in ca65";
            let warning = Diagnostic::warning(Warning::LateInclude, place, message);
            let warning = warning.help("make the `.include` the last line");
            self.diagnostics.warn(warning, &self.program.sources);
        }
    }

    fn pay_for_search(&mut self) -> Result<()> {
        let folders = self.open_folders().len();
        self.spend_tokens(
            TOKENS_PER_FOLDER * (folders + 1)
                + self.input.files.len()
                + self.input.token_sources.len(),
        )
    }

    /// The folders of the files that are being read, innermost first.
    fn open_folders(&self) -> Vec<&Path> {
        let files = self.input.files.iter().rev();
        let mut folders: Vec<_> = files
            .filter_map(|lexer| self.program.sources.file(lexer.file).path.parent())
            .collect();
        folders.dedup();
        folders
    }
}
