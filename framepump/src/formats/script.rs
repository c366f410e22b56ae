//! Pad input written as short text.

use std::{fmt, iter, path::Path, str::FromStr};

use crate::{
    buttons::Buttons,
    error::{Error, Result},
    files::{self, numbered_lines, quote},
    units::Frames,
};

pub(crate) const MAX_FRAMES: u32 = 1_000_000;
const SECOND_PAD: &str = "p2.";

/// Steps of input, such as `30 2:start 40:right 12:right+a`. A step is a number of frames and,
/// after a colon, the buttons held through them. `p2.a` is A on the second pad, and `#` starts a
/// comment.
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
    steps: Vec<(Frames, [Buttons; 2])>,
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

    /// The buttons held on the first pad, on each frame.
    pub fn inputs(&self) -> impl Iterator<Item = Buttons> {
        self.pads().map(|[first, _]| first)
    }

    /// The same for both pads.
    pub fn pads(&self) -> impl Iterator<Item = [Buttons; 2]> {
        self.steps
            .iter()
            .flat_map(|&(frames, pads)| iter::repeat_n(pads, frames.0 as usize))
    }

    pub(crate) fn of_pads(inputs: impl IntoIterator<Item = [Buttons; 2]>) -> Self {
        let mut steps: Vec<(Frames, [Buttons; 2])> = Vec::new();
        for pads in inputs {
            match steps.last_mut() {
                Some((frames, last)) if *last == pads => frames.0 += 1,
                _ => steps.push((Frames(1), pads)),
            }
        }
        Self { steps }
    }
}

/// One frame for each item.
impl FromIterator<Buttons> for Script {
    fn from_iter<I: IntoIterator<Item = Buttons>>(inputs: I) -> Self {
        Self::of_pads(inputs.into_iter().map(|first| [first, Buttons::NONE]))
    }
}

/// The steps on one line, as they are parsed.
impl fmt::Display for Script {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = self.steps.iter().map(|&(Frames(count), [first, second])| {
            let on_second = format!("{SECOND_PAD}{second}").replace('+', &format!("+{SECOND_PAD}"));
            match (first, second) {
                (Buttons::NONE, Buttons::NONE) => count.to_string(),
                (_, Buttons::NONE) => format!("{count}:{first}"),
                (Buttons::NONE, _) => format!("{count}:{on_second}"),
                _ => format!("{count}:{first}+{on_second}"),
            }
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

fn parse_step(word: &str) -> Result<(Frames, [Buttons; 2]), String> {
    let (count, buttons) = word.split_once(':').unwrap_or((word, "none"));
    if count.is_empty() || !count.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(format!(
            "{} does not start with a whole number of frames; {EXAMPLE}",
            quote(word)
        ));
    }
    let buttons = parse_pads(buttons).map_err(|cause| format!("in {}, {cause}", quote(word)))?;
    // Digits fail to parse only by overflow, which the limit on frames then reports.
    Ok((Frames(count.parse().unwrap_or(u32::MAX)), buttons))
}

/// Buttons joined by `+`, of which those after `p2.` are on the second pad.
pub(crate) fn parse_pads(text: &str) -> Result<[Buttons; 2]> {
    let text = text.to_lowercase();
    let (second, first): (Vec<_>, Vec<_>) = text
        .split('+')
        .map(str::trim)
        .partition(|word| word.starts_with(SECOND_PAD));
    let second = Vec::from_iter(second.iter().map(|word| &word[SECOND_PAD.len()..]));
    let parse = |words: Vec<&str>| match words[..] {
        [] => Ok(Buttons::NONE),
        _ => words.join("+").parse(),
    };
    Ok([parse(first)?, parse(second)?])
}
