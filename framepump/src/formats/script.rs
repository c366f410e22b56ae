//! Pad input written as short text.

use std::{fmt, iter, path::Path, str::FromStr};

use crate::{
    buttons::Buttons,
    error::{Error, Result},
    files::{self, numbered_lines, quote},
    units::Frames,
};

pub(crate) const MAX_FRAMES: u32 = 1_000_000;

/// Steps of input, such as `30 2:start 40:right 12:right+a`. A step is a number of frames and,
/// after a colon, the buttons held through them. `#` starts a comment.
///
/// ```
/// use framepump::{Buttons, Script};
///
/// let script: Script = "1 2:right+a  # wait, then jump".parse()?;
/// let jump = Buttons::RIGHT | Buttons::A;
/// assert!(script.inputs().eq([Buttons::NONE, jump, jump]));
/// # Ok::<(), framepump::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Script {
    steps: Vec<(Frames, Buttons)>,
}

impl Script {
    /// Reads a script of up to a million frames. Errors call it `name`.
    pub fn from_text(name: &str, text: &str) -> Result<Self> {
        let mut steps = Vec::new();
        let mut total = 0_u32;
        for (number, line) in numbered_lines(text) {
            let mut column = 1;
            let code = line.split('#').next().unwrap_or_default();
            for word in code.split(char::is_whitespace) {
                let at_word = |cause| Error::input(format!("{name}:{number}:{column}: {cause}"));
                if !word.is_empty() {
                    let (frames, buttons) = parse_step(word).map_err(at_word)?;
                    total = total.saturating_add(frames.0);
                    if total > MAX_FRAMES {
                        let cause = format!("the script passes the limit of {MAX_FRAMES} frames");
                        return Err(at_word(cause));
                    }
                    steps.push((frames, buttons));
                }
                column += word.chars().count() + 1;
            }
        }
        if total == 0 {
            return Err(Error::input(format!(
                "{name}: the script has no frames; {EXAMPLE}"
            )));
        }
        Ok(Self { steps })
    }

    /// Reads a script from a file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Self::from_text(&path.to_string_lossy(), &files::read_text(path)?)
    }

    /// The buttons held on each frame.
    pub fn inputs(&self) -> impl Iterator<Item = Buttons> {
        self.steps
            .iter()
            .flat_map(|&(frames, buttons)| iter::repeat_n(buttons, frames.0 as usize))
    }
}

/// One frame for each item.
impl FromIterator<Buttons> for Script {
    fn from_iter<I: IntoIterator<Item = Buttons>>(inputs: I) -> Self {
        let mut steps: Vec<(Frames, Buttons)> = Vec::new();
        for buttons in inputs {
            match steps.last_mut() {
                Some((frames, last)) if *last == buttons => frames.0 += 1,
                _ => steps.push((Frames(1), buttons)),
            }
        }
        Self { steps }
    }
}

/// The steps on one line, as they are parsed.
impl fmt::Display for Script {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = self
            .steps
            .iter()
            .map(|&(Frames(count), buttons)| match buttons {
                Buttons::NONE => count.to_string(),
                _ => format!("{count}:{buttons}"),
            });
        f.write_str(&Vec::from_iter(words).join(" "))
    }
}

impl FromStr for Script {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::from_text("script", text)
    }
}

const EXAMPLE: &str = "a step reads `30` or `12:right+a`, with no space inside";

fn parse_step(word: &str) -> Result<(Frames, Buttons), String> {
    let (count, buttons) = word.split_once(':').unwrap_or((word, "none"));
    if count.is_empty() || !count.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(format!(
            "{} does not start with a whole number of frames; {EXAMPLE}",
            quote(word)
        ));
    }
    let buttons = buttons
        .parse()
        .map_err(|cause| format!("in {}, {cause}", quote(word)))?;
    // Digits fail to parse only by overflow, which the limit on frames then reports.
    Ok((Frames(count.parse().unwrap_or(u32::MAX)), buttons))
}
