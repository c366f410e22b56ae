//! `.if` and its kin.

use super::Assembler;
use crate::diagnostics::{Diagnostic, Result};
use crate::settings::Cpu;
use crate::sources::Place;
use crate::syntax::{Condition, Keyword, Kind};

pub(super) struct Conditional {
    pub(super) place: Place,
    state: State,
    has_else: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    /// No branch has been taken yet.
    Seeking,
    Taking,
    /// A branch was taken, or none may be.
    Done,
}

impl Assembler<'_> {
    pub(super) fn is_skipping(&self) -> bool {
        self.conditionals
            .last()
            .is_some_and(|innermost| innermost.state != State::Taking)
    }

    /// Like ca65, this heeds a conditional anywhere on the line.
    pub(super) fn skipped_line(&mut self) -> Result<()> {
        while !self.token.kind.ends_line() {
            match self.token.kind {
                Kind::Keyword(keyword) if keyword.is_conditional() => {
                    self.statement_place = self.token.place;
                    self.conditional(keyword)?;
                    if !self.is_skipping() {
                        return self.expect_end_of_line();
                    }
                }
                _ => self.advance()?,
            }
        }
        Ok(())
    }

    pub(super) fn conditional(&mut self, keyword: Keyword) -> Result<()> {
        let place = self.token.place;
        if let Keyword::If(condition) = keyword {
            let is_skipping = self.is_skipping();
            self.conditionals.push(Conditional {
                place,
                state: State::Done,
                has_else: false,
            });
            return if is_skipping {
                self.advance()
            } else {
                self.decide(condition)
            };
        }
        let Some(innermost) = self.conditionals.last_mut() else {
            return Err(Diagnostic::error(
                place,
                format!("`{}` has no `.if`", self.text_at(place)),
            ));
        };
        if keyword == Keyword::EndIf {
            self.conditionals.pop();
            return self.advance();
        }
        if innermost.has_else {
            return Err(Diagnostic::error(
                place,
                "this `.if` has already had its `.else`",
            ));
        }
        innermost.has_else = keyword == Keyword::Else;
        let was_seeking = std::mem::replace(&mut innermost.state, State::Done) == State::Seeking;
        match keyword {
            Keyword::ElseIf if was_seeking => self.decide(Condition::If),
            Keyword::ElseIf => {
                self.input.is_storing = true;
                self.skip_rest_of_line()
            }
            _ => {
                innermost.state = if was_seeking {
                    State::Taking
                } else {
                    State::Done
                };
                self.advance()
            }
        }
    }

    /// After an error the state stays `Done`, so that neither branch adds errors of its own.
    fn decide(&mut self, condition: Condition) -> Result<()> {
        self.input.is_storing = false;
        self.advance()?;
        let holds = match condition {
            // ca65 looks at the low 32 bits only.
            Condition::If => self.constant()? as i32 != 0,
            Condition::IfBlank | Condition::IfNBlank => {
                let is_blank = self.token.kind.ends_line();
                self.skip_rest_of_line()?;
                is_blank == (condition == Condition::IfBlank)
            }
            Condition::IfConst => self.is_constant()?,
            Condition::IfNConst => !self.is_constant()?,
            Condition::IfDef => self.is_defined()?,
            Condition::IfNDef => !self.is_defined()?,
            Condition::IfRef => self.is_referenced()?,
            Condition::IfNRef => !self.is_referenced()?,
            Condition::IfP02 => self.switches.cpu == Cpu::Official,
            Condition::IfP02X => self.switches.cpu == Cpu::Unofficial,
            Condition::IfP816 => false,
        };
        // ca65 does not look past the name of an `.ifdef` that fails.
        if condition == Condition::IfDef && !holds {
            self.input.is_storing = true;
            self.skip_rest_of_line()?;
        }
        self.expect_end_of_line()?;
        if let Some(innermost) = self.conditionals.last_mut() {
            innermost.state = if holds { State::Taking } else { State::Seeking };
        }
        Ok(())
    }
}
