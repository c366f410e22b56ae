//! The stream of tokens: the open files, and the expansions that are stacked on them.

use rustc_hash::FxHashSet;

use super::Assembler;
use super::expansion::Expansion;
use crate::diagnostics::{Diagnostic, Result};
use crate::limits;
use crate::program::SourceChunk;
use crate::sources::{FileId, OriginId, Place};
use crate::syntax::{Keyword, Kind, Lexer, Token};

/// As in ca65, every expansion is finished before any more of a file is read. So a file that a
/// macro includes comes after the rest of that macro.
#[derive(Default)]
pub(super) struct Input {
    pub(super) files: Vec<Lexer>,
    pub(super) token_sources: Vec<TokenSource>,
    /// Tokens are being kept for later or thrown away, so functions such as `.ident` do not run.
    pub(super) is_storing: bool,
    /// An `.exitmacro` waits for a macro to be read from, which a `.repeat` inside that delays.
    pub(super) is_exiting: bool,
    are_defines_off: bool,
    opened: FxHashSet<FileId>,
}

/// Tokens that come from memory, and not from the lexer.
pub(super) enum TokenSource {
    Body(Expansion),
    /// What `.left` or its kin gave.
    Tokens(std::vec::IntoIter<Token>),
    /// A token that was read ahead.
    Lookahead(Token),
}

impl Input {
    pub(super) fn position(&self) -> u32 {
        self.files.last().map_or(0, |lexer| lexer.position as u32)
    }
}

impl Assembler<'_> {
    /// Moves to the next token, expanding `.define`s and the functions that give tokens.
    pub(super) fn advance(&mut self) -> Result<()> {
        let previous_place = self.token.place;
        self.previous_place = previous_place;
        loop {
            self.read_token()?;
            let is_final = match self.token.kind {
                Kind::Identifier(name) if !self.input.are_defines_off => {
                    match self.defines.get(&name) {
                        Some(define) => self.expand_define(define.clone()).map(|()| false)?,
                        None => true,
                    }
                }
                Kind::Keyword(Keyword::TokenFunction(function)) if !self.input.is_storing => {
                    self.nested(|this| this.token_function(function))?
                }
                _ => true,
            };
            if is_final {
                self.previous_place = previous_place;
                return Ok(());
            }
        }
    }

    /// Moves to a token that may name a `.define`, without expanding it.
    pub(super) fn advance_to_define(&mut self) -> Result<()> {
        self.input.are_defines_off = true;
        let result = self.advance();
        self.input.are_defines_off = false;
        result
    }

    pub(super) fn spend_tokens(&mut self, count: usize) -> Result<()> {
        self.program
            .budget
            .spend_tokens(count)
            .map_err(|error| error.at(self.statement_place))
    }

    pub(super) fn push_token_source(&mut self, source: TokenSource, place: Place) -> Result<()> {
        if self.input.token_sources.len() >= limits::EXPANSIONS {
            let message = format!(
                "macros are nested deeper than the limit of {}",
                limits::EXPANSIONS
            );
            return Err(
                Diagnostic::fatal(place, message).help("does a macro call itself without end?")
            );
        }
        self.input.token_sources.push(source);
        Ok(())
    }

    pub(super) fn open_file(&mut self, file: FileId, origin: OriginId) {
        let is_new = self.input.opened.insert(file);
        self.change_files(|files| files.push(Lexer::new(file, origin, is_new)));
    }

    /// `.end`
    pub(super) fn end_input(&mut self) {
        self.change_files(Vec::clear);
        self.input.token_sources.clear();
        self.conditionals.clear();
        self.token.kind = Kind::EndOfInput;
    }

    fn read_token(&mut self) -> Result<()> {
        // If the next token is bad, the line is not over, whatever came before.
        self.token.kind = Kind::Bad;
        self.spend_tokens(1)?;
        if let Some(token) = self.expanded_token() {
            self.token = token;
            return Ok(());
        }
        while let Some(lexer) = self.input.files.last_mut() {
            let text = &self.program.sources.file(lexer.file).text;
            if let Some(token) =
                lexer.next(text, &mut self.program.names, &self.switches.dialect)?
            {
                if lexer.is_first_inclusion && token.kind == Kind::EndOfLine {
                    self.program.budget.start_line();
                }
                self.token = token;
                return Ok(());
            }
            self.change_files(|files| files.truncate(files.len() - 1));
        }
        self.token.kind = Kind::EndOfInput;
        Ok(())
    }

    fn expanded_token(&mut self) -> Option<Token> {
        loop {
            let next = match self.input.token_sources.last_mut()? {
                TokenSource::Body(expansion) if self.input.is_exiting && !expansion.is_repeat() => {
                    self.conditionals.truncate(expansion.conditionals_at_start);
                    self.input.is_exiting = false;
                    None
                }
                TokenSource::Body(expansion) => expansion.next(),
                TokenSource::Tokens(tokens) => tokens.next(),
                &mut TokenSource::Lookahead(token) => {
                    self.input.token_sources.pop();
                    Some(token)
                }
            };
            if next.is_some() {
                return next;
            }
            self.input.token_sources.pop();
        }
    }

    fn change_files(&mut self, change: impl FnOnce(&mut Vec<Lexer>)) {
        let (source_chunks, statements_end) = (
            &mut self.program.source_chunks,
            self.program.statements.len(),
        );
        if let Some((chunk, lexer)) = source_chunks.last_mut().zip(self.input.files.last()) {
            chunk.end = lexer.position as u32;
            chunk.statements_end = statements_end;
        }
        change(&mut self.input.files);
        let start = self.input.position();
        let file = self.input.files.last().map(|lexer| lexer.file);
        source_chunks.extend(file.map(|file| SourceChunk {
            file,
            depth: self.input.files.len(),
            start,
            end: start,
            statements_end,
        }));
    }
}
