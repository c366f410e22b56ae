//! Sends each directive to its parser, and holds those that belong nowhere else.

use std::path::{Path, PathBuf};

use super::Assembler;
use super::input::Input;
use super::linkage::Linkage;
use crate::diagnostic::{Diagnostic, Result, Severity};
use crate::program::{AddressSize, Assertion, Encoding, Unary};
use crate::sources::OriginKind;
use crate::syntax::{Directive, Kind, Lexer};

impl Assembler<'_> {
    pub(super) fn directive(&mut self, directive: Directive) -> Result<()> {
        if directive == Directive::Define {
            // A name that is defined twice must be reported, not expanded.
            self.advance_literally()?;
        } else {
            self.advance()?;
        }
        const ZERO_PAGE: Option<AddressSize> = Some(AddressSize::ZeroPage);
        match directive {
            Directive::Bytes => self.values(Encoding::Byte)?,
            Directive::Words => self.values(Encoding::Word)?,
            Directive::BigEndianWords => self.values(Encoding::BigEndianWord)?,
            Directive::DoubleWords => self.values(Encoding::DoubleWord)?,
            Directive::LowBytes => self.bytes_of_values(Unary::LowByte)?,
            Directive::HighBytes => self.bytes_of_values(Unary::HighByte)?,
            Directive::Asciiz => self.zero_ended_string()?,
            Directive::Reserve => self.reserve()?,
            Directive::Align => self.align()?,
            Directive::IncludeBinary => self.include_binary()?,
            Directive::Include => self.include()?,

            Directive::Segment => self.segment()?,
            Directive::Code => self.standard_segment("CODE"),
            Directive::ReadOnlyData => self.standard_segment("RODATA"),
            Directive::Data => self.standard_segment("DATA"),
            Directive::Bss => self.standard_segment("BSS"),
            Directive::ZeroPage => self.standard_segment("ZEROPAGE"),
            Directive::PushSegment => self.pushed_sections.push(self.section),
            Directive::PopSegment => self.pop_segment()?,

            Directive::Proc => self.open_proc()?,
            Directive::Scope => self.open_plain_scope()?,
            Directive::EndProc | Directive::EndScope => self.end_scope(directive)?,
            Directive::Enum => self.enumeration()?,

            Directive::Import => self.declare(Linkage::Import, None)?,
            Directive::ImportZeroPage => self.declare(Linkage::Import, ZERO_PAGE)?,
            Directive::Export => self.declare(Linkage::Export, None)?,
            Directive::ExportZeroPage => self.declare(Linkage::Export, ZERO_PAGE)?,
            Directive::Global => self.declare(Linkage::Global, None)?,
            Directive::GlobalZeroPage => self.declare(Linkage::Global, ZERO_PAGE)?,

            Directive::Macro => self.store_macro()?,
            Directive::Define => self.store_define()?,
            Directive::Repeat => self.repeat()?,
            Directive::ExitMacro => self.exit_macro()?,

            Directive::Assert => self.assertion()?,
            Directive::Error => self.message(Severity::Error)?,
            Directive::Warning => self.message(Severity::Warning)?,
            Directive::Out => self.message(Severity::Note)?,

            Directive::EndMacro | Directive::Local => return Err(self.stray(".macro")),
            Directive::EndRepeat => return Err(self.stray(".repeat")),
            Directive::EndEnum => return Err(self.stray(".enum")),
        }
        Ok(())
    }

    /// The error for a directive that belongs after `opener`.
    pub(super) fn stray(&self, opener: &str) -> Diagnostic {
        let message = format!("`{}` has no `{opener}`", self.text_at(self.statement_place));
        Diagnostic::error(self.statement_place, message)
    }

    /// Reads a file name and finds the file.
    pub(super) fn included_path(&mut self, first_folder: Option<&Path>) -> Result<PathBuf> {
        let name = self.string()?;
        // In a macro, the search starts from the file that is being read, not the macro's own.
        let reading = self.inputs.iter().rev().find_map(|input| match input {
            Input::File(lexer) => Some(lexer.file),
            Input::Expansion(_) => None,
        });
        let beside = &self
            .program
            .sources
            .file(reading.unwrap_or(self.statement_place.file))
            .path;
        self.disk
            .find(&self.program.names.text(name), first_folder, beside)
            .map_err(|error| error.at(self.previous_place))
    }

    fn include(&mut self) -> Result<()> {
        let path = self.included_path(None)?;
        let place = self.since(self.statement_place);
        self.expect_end_of_line()?;
        let file = self
            .program
            .sources
            .load(self.disk, &path)
            .map_err(|error| error.at(place))?;
        // Finding the file and passing over its comments is work that yields no token.
        self.spend_tokens(100 + self.program.sources.file(file).text.len() / 64)?;
        let origin = self.program.sources.add_origin(OriginKind::Include, place);
        self.push_input(Input::File(Lexer::new(file, origin)), place)
    }

    fn assertion(&mut self) -> Result<()> {
        let start = self.token.place;
        let condition = self.expression()?;
        let place = self.since(start);
        self.expect(Kind::Comma, "`, error` or `, warning`")?;
        let (action, action_place) = self.identifier()?;
        let severity = match self
            .program
            .names
            .text(action)
            .to_ascii_lowercase()
            .as_str()
        {
            "error" | "lderror" => Severity::Error,
            "warn" | "warning" | "ldwarn" | "ldwarning" => Severity::Warning,
            _ => {
                return Err(Diagnostic::error(
                    action_place,
                    "expected `error`, `warning`, `lderror` or `ldwarning`",
                ));
            }
        };
        let message = if self.accept(Kind::Comma)? {
            Some(self.string()?)
        } else {
            None
        };
        self.program.assertions.push(Assertion {
            condition,
            severity,
            message,
            place,
        });
        Ok(())
    }

    fn message(&mut self, severity: Severity) -> Result<()> {
        let text = self.string()?;
        self.spend_tokens(self.program.names.bytes(text).len())?;
        let place = self.since(self.statement_place);
        self.diagnostics.push(Diagnostic::new(
            severity,
            Some(place),
            self.program.names.text(text),
        ));
        Ok(())
    }
}
