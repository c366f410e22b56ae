//! Reads a room file: comments, headings and a grid of marks.

use std::{
    ops::{Range, RangeInclusive},
    path::{Path, PathBuf},
};

use super::mark::Mark;
use crate::{Error, text};

pub(crate) const COLUMNS: i32 = 16;
pub(crate) const ROWS: i32 = 12;
/// The row of the screen that the grid starts on, under the HUD.
pub(crate) const TOP_ROW: i32 = 2;
pub(crate) const NAME_LENGTH: usize = 18;
const HEADINGS: [&str; 4] = ["name", "world", "boss", "par"];

/// A position in the grid, or beside it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Cell {
    pub(crate) column: i32,
    pub(crate) row: i32,
}

impl Cell {
    pub(crate) fn offset(self, columns: i32, rows: i32) -> Self {
        Self {
            column: self.column + columns,
            row: self.row + rows,
        }
    }

    /// Its index in the cartridge's `room_cells`.
    pub(crate) fn place(self) -> u8 {
        self.y() | self.x() >> 4
    }

    /// Its left edge on the screen, in pixels.
    pub(crate) fn x(self) -> u8 {
        (self.column * 16) as u8
    }

    /// Its top edge on the screen, in pixels.
    pub(crate) fn y(self) -> u8 {
        ((self.row + TOP_ROW) * 16) as u8
    }
}

pub(crate) struct Grid {
    path: PathBuf,
    text: String,
    /// Each heading's key, and where its value is in the text.
    headings: Vec<(&'static str, Range<usize>)>,
    /// Each row's offset in the text, and its marks.
    rows: Vec<(usize, Vec<Mark>)>,
}

impl Grid {
    pub(crate) fn read(path: &Path, bytes: &[u8]) -> Result<Self, Error> {
        let mut grid = Self {
            path: path.to_owned(),
            text: text::decode(bytes),
            headings: Vec::new(),
            rows: Vec::new(),
        };
        for line in content_lines(&grid.text) {
            match grid.read_heading(line.clone())? {
                Some(heading) => grid.headings.push(heading),
                None => grid.rows.push((line.start, grid.read_row(line)?)),
            }
        }
        if grid.rows.len() != ROWS as usize {
            let cause = format!("the grid has {} rows, but needs {ROWS}", grid.rows.len());
            return Err(grid.error(cause));
        }
        Ok(grid)
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// The name in capitals, padded for the HUD. `has_glyph` says what the font can show.
    pub(crate) fn name(&self, has_glyph: impl Fn(char) -> bool) -> Result<String, Error> {
        let span = self.heading("name").unwrap_or_default();
        let mut name = String::new();
        for (offset, found) in self.text[span.clone()].char_indices() {
            let letter = match found {
                '\u{2019}' => '\'',
                _ if found.is_whitespace() => ' ',
                _ => found.to_ascii_uppercase(),
            };
            if letter != ' ' && !has_glyph(letter) {
                let start = span.start + offset;
                let cause = format!("font.png has no {found:?}");
                return Err(self.error_in(start..start + found.len_utf8(), cause));
            }
            name.push(letter);
        }
        if name.len() > NAME_LENGTH {
            let cause = format!("the name has {} letters; {NAME_LENGTH} fit", name.len());
            return Err(self.error_in(span, cause));
        }
        Ok(format!("{name:NAME_LENGTH$}"))
    }

    /// Which of `choices` a heading gives, if the room has that heading.
    pub(crate) fn choice(&self, key: &str, choices: &[&str]) -> Result<Option<usize>, Error> {
        let Some(span) = self.heading(key) else {
            return Ok(None);
        };
        let value = &self.text[span];
        let found = (choices.iter()).position(|choice| choice.eq_ignore_ascii_case(value));
        let cause = || format!("the {key} must be one of {}", choices.join(", "));
        found.map(Some).ok_or_else(|| self.error_on(key, cause()))
    }

    /// The number that a heading gives, if the room has that heading.
    pub(crate) fn number(&self, key: &str, range: RangeInclusive<u8>) -> Result<Option<u8>, Error> {
        let Some(span) = self.heading(key) else {
            return Ok(None);
        };
        let found = self.text[span].parse().ok();
        let (least, most) = (range.start(), range.end());
        let cause = || format!("the {key} must be a whole number from {least} to {most}");
        (found.filter(|number| range.contains(number)).map(Some))
            .ok_or_else(|| self.error_on(key, cause()))
    }

    /// Above the grid and beside it are walls. Under it, the last row's walls go on.
    pub(crate) fn mark(&self, cell: Cell) -> Mark {
        if cell.row < 0 || !(0..COLUMNS).contains(&cell.column) {
            return Mark::Wall;
        }
        match self.rows[cell.row.min(ROWS - 1) as usize].1[cell.column as usize] {
            mark if cell.row < ROWS || mark == Mark::Wall => mark,
            _ => Mark::Air,
        }
    }

    pub(crate) fn is_wall(&self, cell: Cell) -> bool {
        self.mark(cell) == Mark::Wall
    }

    /// Whether it stops the player, as a wall or a turret does.
    pub(crate) fn is_solid(&self, cell: Cell) -> bool {
        matches!(self.mark(cell), Mark::Wall | Mark::Turret(_))
    }

    /// How many cells in a row pass the test, going left (-1) or right (1) from beside `from`.
    pub(crate) fn run(from: Cell, step: i32, test: impl Fn(Cell) -> bool) -> i32 {
        (1..).take_while(|n| test(from.offset(n * step, 0))).count() as i32
    }

    /// The same, going up (-1) or down (1).
    pub(crate) fn climb(from: Cell, step: i32, test: impl Fn(Cell) -> bool) -> i32 {
        (1..).take_while(|n| test(from.offset(0, n * step))).count() as i32
    }

    /// The cells whose marks pass the test, in reading order.
    pub(crate) fn find(&self, test: impl Fn(Mark) -> bool) -> Vec<Cell> {
        Vec::from_iter(Self::cells(ROWS).filter(|&cell| test(self.mark(cell))))
    }

    /// The cells of the first `rows` rows, in reading order.
    pub(crate) fn cells(rows: i32) -> impl Iterator<Item = Cell> {
        (0..rows).flat_map(|row| (0..COLUMNS).map(move |column| Cell { column, row }))
    }

    pub(crate) fn error(&self, cause: String) -> Error {
        Error::in_file(&self.path, cause)
    }

    pub(crate) fn error_at(&self, cell: Cell, cause: String) -> Error {
        let start = self.rows[cell.row as usize].0 + cell.column as usize;
        self.error_in(start..start + 1, cause)
    }

    /// An error at a heading's value.
    pub(crate) fn error_on(&self, key: &str, cause: String) -> Error {
        self.error_in(self.heading(key).unwrap_or_default(), cause)
    }

    fn heading(&self, key: &str) -> Option<Range<usize>> {
        let found = self.headings.iter().find(|(known, _)| *known == key);
        found.map(|(_, value)| value.clone())
    }

    /// A colon is also a mark, so a word that is no key counts only if a space follows its colon.
    fn read_heading(
        &self,
        line: Range<usize>,
    ) -> Result<Option<(&'static str, Range<usize>)>, Error> {
        let Some((word, value)) = self.text[line.clone()].split_once(':') else {
            return Ok(None);
        };
        let word = word.trim_end();
        let cause = match HEADINGS.iter().find(|key| key.eq_ignore_ascii_case(word)) {
            Some(key) if self.heading(key).is_some() => format!("the room has a {key} already"),
            Some(key) => return Ok(Some((key, line.end - value.trim_start().len()..line.end))),
            None if word.starts_with(char::is_alphabetic) && value.starts_with(' ') => {
                format!(
                    "{word:?} is not a heading; those are {}",
                    HEADINGS.join(", ")
                )
            }
            None => return Ok(None),
        };
        Err(self.error_in(line, cause))
    }

    fn error_in(&self, span: Range<usize>, cause: String) -> Error {
        Error::in_text(&self.path, &self.text, span, cause)
    }

    fn read_row(&self, line: Range<usize>) -> Result<Vec<Mark>, Error> {
        let mut marks = Vec::new();
        for (offset, found) in self.text[line.clone()].char_indices() {
            let start = line.start + offset;
            let refuse = |cause| self.error_in(start..start + found.len_utf8(), cause);
            marks.push(Mark::read(found).map_err(refuse)?);
        }
        if marks.len() != COLUMNS as usize {
            let cause = format!("the row has {} cells, but needs {COLUMNS}", marks.len());
            return Err(self.error_in(line, cause));
        }
        Ok(marks)
    }
}

/// What is left of each line without its comment and the space around it, where anything is.
fn content_lines(text: &str) -> Vec<Range<usize>> {
    let mut lines = Vec::new();
    let mut offset = 0;
    for line in text.split_inclusive('\n') {
        let code = line
            .split_once(';')
            .map_or(line, |(code, _)| code)
            .trim_end();
        if !code.is_empty() {
            lines.push(offset + code.len() - code.trim_start().len()..offset + code.len());
        }
        offset += line.len();
    }
    lines
}
