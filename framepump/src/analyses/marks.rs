//! The moments of a run that deserve a look: lint's findings, and each stretch of lag frames.

use super::{
    game::Game,
    lint::{
        self,
        findings::Findings,
        rules::{Rule, Severity},
    },
    work::WorkMeter,
};
use crate::{error::Result, formats::movie::Movie, units::Frames};

pub(crate) struct Mark {
    pub(crate) frame: Frames,
    pub(crate) length: Frames,
    /// A stretch of lag has none.
    pub(crate) severity: Option<Severity>,
    pub(crate) text: String,
}

/// In the order of their frames.
pub(crate) fn marks(game: &Game, run: &Movie) -> Result<Vec<Mark>> {
    if run.inputs().is_empty() {
        return Ok(Vec::new());
    }
    let mut findings = Findings::new(Some(game.rom.clone()));
    lint::play(game, Some(run), None, &mut findings)?;
    let mut marks = lag(game, run)?;
    for finding in findings.into_sorted() {
        let Some((frame, place)) = finding.frame.zip(finding.place) else {
            continue;
        };
        if finding.rule != Rule::LagFrame {
            marks.push(Mark {
                frame,
                length: Frames(1),
                severity: Some(finding.severity),
                text: format!("{}: {}, at {place}", finding.rule, finding.cause),
            });
        }
    }
    marks.sort_by_key(|mark| mark.frame);
    Ok(marks)
}

fn lag(game: &Game, run: &Movie) -> Result<Vec<Mark>> {
    let mut console = game.power_on(Some(run))?;
    let (mut meter, mut late) = (WorkMeter::new(&console), Vec::new());
    for input in run.frames() {
        let Ok(workload) = meter.play(&mut console, input) else {
            // Lint marks a jam.
            break;
        };
        late.extend(workload.is_lag.then_some(workload.frame));
    }
    let mark = |stretch: &[Frames]| {
        let length = Frames(stretch.len() as u32);
        Mark {
            frame: stretch[0],
            length,
            severity: None,
            text: format!("the game is still at work at vblank, for {length}"),
        }
    };
    Ok(late
        .chunk_by(|one, next| one.0 + 1 == next.0)
        .map(mark)
        .collect())
}
