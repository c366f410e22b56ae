//! `.if` and its kin.

use super::Assembler;
use crate::diagnostic::{Diagnostic, Result};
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
            Keyword::ElseIf if was_seeking => self.decide(Condition::NonZero),
            Keyword::ElseIf => self.skip_rest_of_line().map(drop),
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
        self.is_storing = false;
        let holds = match condition {
            Condition::Unsupported => return Err(self.expected("a condition")),
            Condition::Blank => self.skip_rest_of_line()?,
            Condition::NotBlank => !self.skip_rest_of_line()?,
            Condition::NonZero => {
                self.advance()?;
                self.constant()? != 0
            }
            Condition::Defined | Condition::NotDefined => {
                self.advance()?;
                self.is_defined()? == (condition == Condition::Defined)
            }
        };
        self.expect_end_of_line()?;
        if let Some(innermost) = self.conditionals.last_mut() {
            innermost.state = if holds { State::Taking } else { State::Seeking };
        }
        Ok(())
    }

    /// Returns whether the current token was the last of its line.
    fn skip_rest_of_line(&mut self) -> Result<bool> {
        self.is_storing = true;
        self.advance()?;
        let was_blank = self.token.kind.ends_line();
        while !self.token.kind.ends_line() {
            self.advance()?;
        }
        Ok(was_blank)
    }
}
