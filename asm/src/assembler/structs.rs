//! `.enum`, `.struct` and `.union`: blocks whose lines name numbers.

use super::Assembler;
use super::symbols::Path;
use crate::diagnostics::{Diagnostic, Result};
use crate::program::{Binary, Expression, Node, ScopeKind};
use crate::sources::Place;
use crate::syntax::{Directive, Keyword, Kind, Name};

/// ca65 keeps offsets and members within 24 bits.
const LARGEST: i64 = 0xFF_FFFF;

impl Assembler<'_> {
    pub(super) fn enumeration(&mut self) -> Result<()> {
        let name = self.optional_name()?;
        // asm6's `.enum $0300` has no `.endenum`, so a block would swallow the rest of the file.
        if matches!(self.token.kind, Kind::Number(_)) {
            return Err(self.expected("a name or the end of the line"));
        }
        let mut next = (self.program.add_node(Node::Number(0)), 0);
        self.block(
            name,
            ScopeKind::Enum,
            (Directive::EndEnum, ".endenum"),
            |this| this.enumerator(&mut next),
        )
    }

    /// Reads a struct or a union, and returns its size. One with no name has its members in the
    /// scope around it, from `offset` on.
    pub(super) fn structure(&mut self, directive: Directive, offset: i64) -> Result<i64> {
        let name = self.optional_name()?;
        let is_union = directive == Directive::Union;
        let end = if is_union {
            (Directive::EndUnion, ".endunion")
        } else {
            (Directive::EndStruct, ".endstruct")
        };
        let (mut offset, mut size) = (if name.is_some() { 0 } else { offset }, 0);
        self.block(name, ScopeKind::Struct, end, |this| {
            let member = this.member(&mut offset)?;
            if is_union {
                size = member.max(size);
            } else {
                offset += member;
                size += member;
            }
            this.check_within(
                "the size of a struct",
                size,
                0..=u32::MAX.into(),
                this.statement_place,
            )
        })?;
        if let Some(scope) =
            name.and_then(|(name, _)| self.find_scope(Path::Qualified(self.scope, name)))
        {
            self.program[scope].size = Some(size as u32);
            self.end_cheap_labels();
        }
        Ok(size)
    }

    /// Reads the name of a struct or union.
    pub(super) fn size_of_struct(&mut self) -> Result<i64> {
        let (path, place) = self.symbol_path()?;
        let scope = self.find_scope(path).map(|scope| &self.program[scope]);
        let name = self.program.names.text(path.name());
        let Some(scope) = scope.filter(|scope| scope.kind == ScopeKind::Struct) else {
            let structs = self
                .program
                .scopes
                .iter()
                .filter(|scope| scope.kind == ScopeKind::Struct);
            let names = structs.filter_map(|scope| Some(self.program.names.text(scope.name?)));
            let error = Diagnostic::error(place, format!("there is no struct `{name}` here"));
            return Err(error.suggest(&name, names.filter(|other| *other != name)));
        };
        let unfinished = || Diagnostic::error(place, format!("`{name}` cannot hold itself"));
        scope.size.map(i64::from).ok_or_else(unfinished)
    }

    /// Hands each line up to `end` to `item`, apart from conditionals and macro calls.
    fn block(
        &mut self,
        name: Option<(Name, Place)>,
        kind: ScopeKind,
        (end, spelling): (Directive, &str),
        mut item: impl FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let start = self.statement_place;
        let heading = self.expect_end_of_line();
        self.recover_from(heading);
        if name.is_some() {
            let opened = self.open_scope(name, kind);
            self.diagnostics.check(opened);
        }
        let end = Kind::Keyword(Keyword::Directive(end));
        while self.token.kind != end && !self.diagnostics.must_stop() {
            let result = self
                .start_line()
                .and_then(|is_taken| match self.token.kind {
                    Kind::EndOfInput => Err(Diagnostic::fatal(
                        start,
                        format!("this has no `{spelling}`"),
                    )),
                    kind if !is_taken || kind == end || kind == Kind::EndOfLine => Ok(()),
                    Kind::Keyword(keyword) if keyword.is_conditional() => self
                        .conditional(keyword)
                        .and_then(|()| self.expect_end_of_line()),
                    Kind::Identifier(name) if self.macros.contains_key(&name) => {
                        self.call_macro(self.macros[&name].clone())
                    }
                    _ => item(self).and_then(|()| self.expect_end_of_line()),
                });
            self.recover_from(result);
        }
        if name.is_some() {
            self.close_scope();
        }
        self.advance()
    }

    /// `next` holds the last value that was written out, and the distance from it.
    fn enumerator(&mut self, next: &mut (Expression, i64)) -> Result<()> {
        let (name, place) = self.identifier()?;
        let symbol = self.find_or_add_symbol(Path::Plain(name), place)?;
        let value = if self.accept(Kind::Operator(Binary::Equal))? {
            *next = (self.expression()?, 0);
            next.0
        } else {
            let distance = self.program.add_node(Node::Number(next.1));
            // ca65 leaves this sum unfolded, which can show in an address size.
            match self.program.plain_number(next.0) {
                Some(0) => distance,
                _ => self
                    .program
                    .add_node(Node::Binary(Binary::Add, next.0, distance)),
            }
        };
        next.1 += 1;
        self.define(symbol, value, Some(place))
    }

    /// Returns the member's size.
    fn member(&mut self, offset: &mut i64) -> Result<i64> {
        let Some((name, place)) = self.optional_name()? else {
            return self.storage(offset);
        };
        let symbol = self.find_or_add_symbol(Path::Plain(name), place)?;
        let value = self.program.add_node(Node::Number(*offset));
        self.define(symbol, value, Some(place))?;
        let size = self.storage(offset)?;
        self.program[symbol].size = Some(size as u32);
        Ok(size)
    }

    fn storage(&mut self, offset: &mut i64) -> Result<i64> {
        use Directive::*;
        let Kind::Keyword(Keyword::Directive(
            directive @ (Byte | Res | Word | Addr | Dbyt | FarAddr | Dword | Tag | Org | Struct
            | Union),
        )) = self.token.kind
        else {
            return Err(self.expected("a size such as `.byte`, `.word`, `.res 4` or `.tag Name`"));
        };
        self.statement_place = self.token.place;
        self.advance()?;
        let unit = match directive {
            Struct | Union => return self.nested(|this| this.structure(directive, *offset)),
            Org => {
                *offset = self.constant_within("an offset", -LARGEST..=LARGEST)?;
                return Ok(0);
            }
            Res => return self.constant_within("a size", 1..=LARGEST),
            Tag => self.size_of_struct()?,
            Word | Addr | Dbyt => 2,
            FarAddr => 3,
            Dword => 4,
            _ => 1,
        };
        if self.token.kind.ends_line() {
            return Ok(unit);
        }
        Ok(unit * self.constant_within("a count", 1..=LARGEST / unit.max(1))?)
    }
}
