//! Measures a timing window by trying every delay.

use std::fmt;

use crate::units::Ticks;

const LEAST_OVERRUN: Ticks = Ticks(12);

/// Measures the window that opens at `snapshot`.
///
/// `accepts` gets a fresh copy of the snapshot and a delay, and says whether the window is open
/// after that delay. A window of N ticks must accept 0 to N-1 and nothing else. Delays run past
/// the intended end by half its size, and by at least 12 ticks. The probe's first error ends the
/// proof.
pub fn prove_window<S: Clone, E>(
    label: &str,
    intended: Ticks,
    snapshot: &S,
    mut accepts: impl FnMut(S, Ticks) -> Result<bool, E>,
) -> Result<WindowReport, E> {
    let accepted =
        (0..=last_delay(intended).0).map(|delay| accepts(snapshot.clone(), Ticks(delay)));
    let accepted = accepted.collect::<Result<_, E>>()?;
    Ok(WindowReport::new(label, Some(intended), accepted))
}

/// Measures the window that opens at `snapshot`, with no size in mind, at a cost that is linear
/// in its width.
///
/// `wait` moves a state on by one tick, and `is_open` tries the window on a copy of it. Delays run
/// past the first refusal as far as for [`prove_window`]. A window that is still open after
/// `longest` never shuts. The report's intended size is its width, so its only other fault is to reopen.
pub fn measure_window<S: Clone, E>(
    label: &str,
    longest: Ticks,
    snapshot: &S,
    mut wait: impl FnMut(&mut S) -> Result<(), E>,
    mut is_open: impl FnMut(S) -> Result<bool, E>,
) -> Result<WindowReport, E> {
    let (mut report, mut state) = (WindowReport::new(label, None, Vec::new()), snapshot.clone());
    loop {
        report.accepted.push(is_open(state.clone())?);
        let width = report.width();
        if width > longest || report.accepted.len() > last_delay(width).0 as usize {
            return Ok(report);
        }
        wait(&mut state)?;
    }
}

pub(crate) fn last_delay(intended: Ticks) -> Ticks {
    Ticks((intended.0).saturating_add(LEAST_OVERRUN.0.max(intended.0 / 2)))
}

/// What [`prove_window`] measured. It displays as one line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use = "a faulty window is a report, not an error: look at `fault`"]
pub struct WindowReport {
    label: String,
    /// A window that was only measured has none.
    intended: Option<Ticks>,
    accepted: Vec<bool>,
}

/// How a window differs from the one intended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WindowFault {
    /// It shuts early.
    TooShort,
    /// It shuts late.
    TooLong,
    /// It accepts every delay that was tried.
    NeverShuts,
    /// It refuses a delay, and accepts a later one that is inside the intended size.
    Hole,
    /// It refuses a delay, and next accepts one that is past the intended size.
    Reopens,
}

impl WindowReport {
    /// The window's name.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// The size that it should have.
    pub fn intended(&self) -> Ticks {
        self.intended.unwrap_or(self.width())
    }

    /// The size measured: the delays accepted before the first refusal.
    pub fn width(&self) -> Ticks {
        Ticks(
            self.accepted
                .iter()
                .take_while(|&&is_accepted| is_accepted)
                .count() as u32,
        )
    }

    /// The probe's answer to each delay, from 0.
    pub fn accepted(&self) -> &[bool] {
        &self.accepted
    }

    /// What is wrong, or `None` if the window is exactly as intended.
    pub fn fault(&self) -> Option<WindowFault> {
        let width = self.width();
        match self.reopening() {
            Some(delay) if delay < self.intended() => Some(WindowFault::Hole),
            Some(_) => Some(WindowFault::Reopens),
            None if width.0 as usize == self.accepted.len() => Some(WindowFault::NeverShuts),
            None if width < self.intended() => Some(WindowFault::TooShort),
            None if width > self.intended() => Some(WindowFault::TooLong),
            None => None,
        }
    }

    pub(crate) fn new(label: &str, intended: Option<Ticks>, accepted: Vec<bool>) -> Self {
        Self {
            label: label.to_owned(),
            intended,
            accepted,
        }
    }

    /// The first delay accepted after a refusal.
    fn reopening(&self) -> Option<Ticks> {
        (self.width().0..self.accepted.len() as u32)
            .find(|&delay| self.accepted[delay as usize])
            .map(Ticks)
    }
}

impl fmt::Display for WindowReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.width();
        write!(f, "{}: measured {width}", self.label)?;
        match self.intended {
            Some(intended) => write!(f, ", intended {intended}: ")?,
            None if self.fault().is_none() => return Ok(()),
            None => f.write_str(": ")?,
        }
        match (self.fault(), self.reopening()) {
            (None, _) => f.write_str("exact"),
            (Some(fault), None) => write!(f, "{fault}"),
            (Some(fault), Some(Ticks(delay))) => {
                write!(f, "{fault} (refuses delay {}, accepts {delay})", width.0)
            }
        }
    }
}

impl fmt::Display for WindowFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::TooShort => "too short",
            Self::TooLong => "too long",
            Self::NeverShuts => "never shuts",
            Self::Hole => "has a hole",
            Self::Reopens => "reopens",
        })
    }
}
