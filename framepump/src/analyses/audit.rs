//! Judges the sizes of a game's forgiveness windows, from its symbols alone.

use std::fmt;

use crate::{error::Result, formats::symbols::Symbols};

const LEAST_INPUT_SECONDS: f64 = 0.05;
const PROTECTION_SECONDS: std::ops::RangeInclusive<f64> = 0.25..=3.0;
const MOST_HIT_STOP_TICKS: i64 = 12;

/// A kind of forgiveness. Its size is in ticks, but for the corner nudge's, which is in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Grace {
    /// A jump still works after the ground has ended. At least 0.05 s.
    Coyote,
    /// A jump pressed before the landing waits for it. At least 0.05 s.
    JumpBuffer,
    /// A head slips past the corner of a ceiling. Above 0.
    CornerNudge,
    /// No hit lands after a hit. From 0.25 to 3 s.
    Protection,
    /// A hit pushes the player. No longer than the protection, which is 0 unless it is named too.
    Knockback,
    /// A hit freezes the world. At most 12 ticks.
    HitStop,
}

/// One size, and the rule that it was held to. It displays as one line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AuditLine {
    text: String,
    holds: bool,
}

/// Reads each size from the constant that is named for it, and gives a line for each, in order.
///
/// `ticks_per_second` is the real rate, such as 60.0988 for a tick in every NTSC frame. Coyote
/// time and the jump buffer are held to it, so three such frames fall just short. The bounds on
/// protection take it as the nearest whole number.
pub fn audit(
    symbols: &Symbols,
    ticks_per_second: f64,
    constants: &[(Grace, &str)],
) -> Result<Vec<AuditLine>> {
    let protection = (constants.iter())
        .find(|(grace, _)| *grace == Grace::Protection)
        .map(|(_, name)| symbols.value(name))
        .transpose()?;
    let judge = |&(grace, name): &(Grace, &str)| {
        let size = symbols.value(name)?;
        let seconds = size as f64 / ticks_per_second;
        let (rule, holds) = grace.judge(size, ticks_per_second, protection);
        let amount = match grace {
            Grace::CornerNudge => "px".to_owned(),
            _ => format!("({:.1} ms)", seconds * 1000.0),
        };
        let text = format!("{grace} must be {rule}: {name} is {size} {amount}");
        Ok(AuditLine { text, holds })
    };
    constants.iter().map(judge).collect()
}

impl Grace {
    /// The rule in words, and whether `size` keeps it.
    pub(crate) fn judge(
        self,
        size: i64,
        ticks_per_second: f64,
        protection: Option<i64>,
    ) -> (String, bool) {
        let seconds = size as f64 / ticks_per_second;
        match self {
            Self::Coyote | Self::JumpBuffer => (
                format!("at least {LEAST_INPUT_SECONDS} s"),
                seconds >= LEAST_INPUT_SECONDS,
            ),
            Self::CornerNudge => ("above 0".to_owned(), size > 0),
            Self::Protection => (
                format!(
                    "from {} to {} s",
                    PROTECTION_SECONDS.start(),
                    PROTECTION_SECONDS.end()
                ),
                PROTECTION_SECONDS.contains(&(size as f64 / ticks_per_second.round())),
            ),
            Self::Knockback => (
                "no longer than the protection".to_owned(),
                size <= protection.unwrap_or(0),
            ),
            Self::HitStop => (
                format!("at most {MOST_HIT_STOP_TICKS} ticks"),
                size <= MOST_HIT_STOP_TICKS,
            ),
        }
    }
}

impl AuditLine {
    /// Whether the size keeps its rule.
    pub fn holds(&self) -> bool {
        self.holds
    }
}

impl fmt::Display for AuditLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

impl fmt::Display for Grace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Coyote => "coyote time",
            Self::JumpBuffer => "the jump buffer",
            Self::CornerNudge => "the corner nudge",
            Self::Protection => "protection",
            Self::Knockback => "knockback",
            Self::HitStop => "hit-stop",
        })
    }
}
