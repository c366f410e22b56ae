//! What every music file is made of: `KEY NAME...: VALUE...`, where the values may run on over
//! further lines. Case, spacing and indentation mean nothing, and `;` starts a comment.

use std::{
    fmt::{self, Display},
    ops::{Range, RangeInclusive},
};

const MOST_REPEATS: i32 = 255;

/// A mistake in a file, and the bytes of its text that hold it.
pub(super) struct Fault {
    pub(super) span: Option<Range<usize>>,
    pub(super) cause: String,
}

/// A word or a part of one, which knows its place.
#[derive(Clone, Copy)]
pub(super) struct Word<'a> {
    pub(super) text: &'a str,
    start: usize,
}

pub(super) struct Statement<'a> {
    pub(super) key: Word<'a>,
    names: Vec<Word<'a>>,
    pub(super) values: Vec<Word<'a>>,
}

pub(super) fn statements(text: &str) -> Result<Vec<Statement<'_>>, Fault> {
    let mut statements: Vec<Statement> = Vec::new();
    let mut start = 0;
    for text in text.split_inclusive('\n') {
        let (line, _comment) = Word { text, start }.split(";");
        start += text.len();
        if let (head, Some(values)) = line.split(":") {
            let head = head.words();
            let Some((&key, names)) = head.split_first() else {
                return Err(line.trimmed().fault("a word must come before the colon"));
            };
            statements.push(Statement {
                key,
                names: names.to_vec(),
                values: values.words(),
            });
        } else if let Some(statement) = statements.last_mut() {
            statement.values.extend(line.words());
        } else if let Some(word) = line.words().first() {
            return Err(word.fault("this line needs a colon, or a `;` to make it a comment"));
        }
    }
    Ok(statements)
}

/// `a, b or c`.
pub(super) fn one_of(choices: impl IntoIterator<Item = impl Display>) -> String {
    let choices = Vec::from_iter(choices.into_iter().map(|choice| choice.to_string()));
    match choices.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} or {last}", rest.join(", ")),
        _ => choices.concat(),
    }
}

impl Fault {
    pub(super) fn at(span: Range<usize>, cause: impl Into<String>) -> Self {
        Self {
            span: Some(span),
            cause: cause.into(),
        }
    }

    pub(super) fn in_file(cause: impl Into<String>) -> Self {
        Self {
            span: None,
            cause: cause.into(),
        }
    }
}

impl<'a> Statement<'a> {
    /// The words between the key and the colon. `form` shows what they should be.
    pub(super) fn names<const N: usize>(&self, form: &str) -> Result<[Word<'a>; N], Fault> {
        let place = self.names.get(N).unwrap_or(&self.key);
        (self.names.as_slice().try_into()).map_err(|_| place.fault(format!("write `{form}`")))
    }

    /// The same, for a line that opens a block and has nothing after its colon.
    pub(super) fn heading<const N: usize>(&self, form: &str) -> Result<[Word<'a>; N], Fault> {
        match self.values.first() {
            Some(word) => Err(word.fault(format!(
                "`{form}` stands alone, and each line under it starts with a word and a colon"
            ))),
            None => self.names(form),
        }
    }

    /// The values of a statement that takes no name and at least one value.
    pub(super) fn list(&self) -> Result<&[Word<'a>], Fault> {
        let [] = self.names(&format!("{}:", self.key.text))?;
        if self.values.is_empty() {
            return Err(self.key.fault(format!("{} has no value", self.key)));
        }
        Ok(&self.values)
    }

    pub(super) fn value(&self) -> Result<Word<'a>, Fault> {
        let values = self.list()?;
        match values.get(1) {
            Some(extra) => Err(extra.fault(format!(
                "{} takes one value; a new line starts with a word and a colon",
                self.key
            ))),
            None => Ok(values[0]),
        }
    }
}

impl<'a> Word<'a> {
    pub(super) fn is(self, word: &str) -> bool {
        self.text.eq_ignore_ascii_case(word)
    }

    pub(super) fn span(self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    pub(super) fn fault(self, cause: impl Into<String>) -> Fault {
        Fault::at(self.span(), cause)
    }

    /// What comes before the first `mark`, and what comes after if there is one.
    pub(super) fn split(self, mark: &str) -> (Self, Option<Self>) {
        match self.text.find(mark) {
            Some(at) => {
                let after = self.part(at + mark.len()..self.text.len());
                (self.part(0..at), Some(after))
            }
            None => (self, None),
        }
    }

    /// Splits `WORD*3`.
    pub(super) fn repeats(self) -> Result<(Self, usize), Fault> {
        let (word, count) = self.split("*");
        let count = count.map(|count| count.number("a count of repeats", 1..=MOST_REPEATS));
        Ok((word, count.transpose()?.unwrap_or(1) as usize))
    }

    /// Splits `NAME+5` or `NAME-2`.
    pub(super) fn transposition(self) -> Result<(Self, i32), Fault> {
        let Some(at) = self.text.find(['+', '-']).filter(|&at| at > 0) else {
            return Ok((self, 0));
        };
        let semitones = self.part(at..self.text.len());
        let semitones = semitones.number("a transposition in semitones", -48..=48)?;
        Ok((self.part(0..at), semitones))
    }

    pub(super) fn number(self, what: &str, range: RangeInclusive<i32>) -> Result<i32, Fault> {
        let number = self.text.parse().ok().filter(|n| range.contains(n));
        number.ok_or_else(|| {
            let (least, most) = range.into_inner();
            self.fault(format!(
                "{what} is a whole number from {least} to {most}, not {self}"
            ))
        })
    }

    /// The word as the name of something new, in the one case in which names are kept.
    pub(super) fn new_name(self) -> Result<String, Fault> {
        let is_plain = self.text.chars().all(|c| c.is_alphanumeric() || c == '_');
        if !is_plain || !self.text.starts_with(char::is_alphabetic) {
            return Err(self.fault("a name is a letter, and then letters, digits or `_`"));
        }
        if self.is("r") || self.is("loop") {
            return Err(self.fault(format!("{self} has a meaning, so it cannot be a name")));
        }
        Ok(self.folded())
    }

    pub(super) fn folded(self) -> String {
        self.text.to_lowercase()
    }

    fn part(self, range: Range<usize>) -> Self {
        Self {
            start: self.start + range.start,
            text: &self.text[range],
        }
    }

    fn trimmed(self) -> Self {
        self.part(0..self.text.trim_end().len())
    }

    /// A bar line is a word even with no space around it.
    fn words(self) -> Vec<Self> {
        let mut words = Vec::new();
        let mut start = 0;
        for (at, mark) in (self.text).match_indices(|c: char| c.is_whitespace() || c == '|') {
            words.push(self.part(start..at));
            start = at + mark.len();
            if mark == "|" {
                words.push(self.part(at..start));
            }
        }
        words.push(self.part(start..self.text.len()));
        words.retain(|word| !word.text.is_empty());
        words
    }
}

impl Display for Word<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.text {
            "" => formatter.write_str("nothing"),
            text => write!(formatter, "`{text}`"),
        }
    }
}
