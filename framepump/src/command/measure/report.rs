//! The figures as text and as JSON.

use std::path::{Path, PathBuf};

use serde_json::{Map, Value, json};

use super::{Name, Names, Subject};
use crate::{
    analyses::measure::{
        Measurement,
        figure::{Bound, Figure, Other, Remark, Source, Unmet, Width},
    },
    command::{Exit, Report, count},
    files::quote,
    units::{Frames, Region},
};

pub(super) struct Findings<'a> {
    pub(super) measurement: &'a Measurement,
    pub(super) names: &'a Names,
    pub(super) region: Region,
    /// One for each subject.
    pub(super) pictures: &'a [PathBuf],
    /// With the command that runs it.
    pub(super) test: Option<(&'a Path, String)>,
}

struct Verdict {
    word: &'static str,
    rule: String,
}

impl Findings<'_> {
    pub(super) fn report(&self) -> Report {
        let (mut lines, mut json, mut details) = (self.guesses(), Map::new(), Map::new());
        for (subject, picture) in Subject::ALL.into_iter().zip(self.pictures) {
            let figure = subject.figure(self.measurement);
            let (text, detail) = match figure {
                Ok(figure) => self.met(subject, figure, picture),
                Err(unmet) => self.unmet(subject, *unmet),
            };
            let frames = figure.as_ref().ok().map(|it| it.width().frames.0);
            lines.push(format!("{}: {text}", subject.title()));
            json.insert(subject.key().into(), json!(frames));
            details.insert(subject.key().into(), detail);
        }
        let played = self.measurement.frames_played;
        lines.push(format!("\nplayed {}", count(played as usize, "frame")));
        lines.extend(self.test.iter().map(|(_, line)| format!("test: {line}")));
        let name = |name: &Option<Name>| {
            (name.as_ref()).map(|name| json!({ "place": name.text, "guessed": name.is_guessed }))
        };
        let test = self.test.as_ref().map(|(path, _)| path.to_string_lossy());
        json.extend([
            ("details".into(), details.into()),
            ("health".into(), json!(name(&self.names.health))),
            ("y".into(), json!(name(&self.names.y))),
            ("frames".into(), json!(played)),
            ("test".into(), json!(test)),
        ]);
        Report {
            text: lines.join("\n"),
            json: json.into(),
            exit: Exit::AllIsWell,
        }
    }

    fn guesses(&self) -> Vec<String> {
        let names = [("health", &self.names.health), ("y", &self.names.y)];
        let guess = |(flag, name): (&str, &Option<Name>)| {
            let name = name.as_ref().filter(|name| name.is_guessed)?;
            Some(format!("guessed --{flag} {}", name.text))
        };
        names.into_iter().filter_map(guess).collect()
    }

    fn met(&self, subject: Subject, figure: &Figure, picture: &Path) -> (String, Value) {
        let width = figure.width();
        let milliseconds = f64::from(width.frames.0) * 1000.0 / self.region.frames_per_second();
        let size = format!("{} ({milliseconds:.1} ms)", bounded(width));
        let has_none = subject.has_none(width);
        let mut lines = vec![match width.bound {
            _ if has_none => format!("has none: {size}"),
            Bound::AtLeast => format!("never shuts in the longest fall: {size}"),
            _ => size,
        }];
        let events = count(figure.events, subject.event());
        lines.push(format!("events:  {} of {events}", figure.agreeing));
        let verdict = self.verdict(subject, width);
        lines.extend(
            (verdict.iter()).map(|it| format!("verdict: {}; it must be {}", it.word, it.rule)),
        );
        let others = figure.others.iter().map(|it| subject.describe(it));
        lines.extend(others.map(|text| format!("differs by source: {text}")));
        let notes = notes(subject, figure);
        lines.extend(notes.iter().map(|note| format!("note:    {note}")));
        lines.push(format!("strip:   {}", picture.display()));

        let other = |other: &Other| {
            json!({
                "frames": other.width.frames.0,
                "bound": bound_key(other.width.bound),
                "events": other.events,
                "message": subject.describe(other),
            })
        };
        let json = json!({
            "events": figure.events,
            "agreeing": figure.agreeing,
            "milliseconds": (milliseconds * 10.0).round() / 10.0,
            "bound": bound_key(width.bound),
            "has_none": has_none,
            "never_shuts": width.bound == Bound::AtLeast,
            "verdict": verdict.as_ref().map(|it| it.word),
            "rule": verdict.map(|it| it.rule),
            "differs": Vec::from_iter(figure.others.iter().map(other)),
            "notes": notes,
            "strip": picture.to_string_lossy(),
        });
        (lines.join("\n  "), json)
    }

    /// A bound gets a verdict only if any size that it allows would get the same.
    fn verdict(&self, subject: Subject, width: Width) -> Option<Verdict> {
        let (grace, rate) = (subject.grace()?, self.region.frames_per_second());
        let judge = |size: u32| grace.judge(size.into(), rate, None);
        let (rule, holds) = judge(width.frames.0);
        let is_sure = match width.bound {
            Bound::Exact => true,
            Bound::AtLeast => holds,
            Bound::AtMost => (0..=width.frames.0).all(|size| !judge(size).1),
        };
        let word = match (is_sure, holds) {
            (false, _) => "not known",
            (true, true) => "fair",
            (true, false) => "unfair",
        };
        Some(Verdict { word, rule })
    }

    fn unmet(&self, subject: Subject, unmet: Unmet) -> (String, Value) {
        let (flag, name, kind) = match subject {
            Subject::Protection => ("--health", &self.names.health, "health"),
            _ => ("--y", &self.names.y, "the Y of a player who jumps"),
        };
        let name = name
            .as_ref()
            .map_or(String::new(), |name| quote(&name.text));
        let (event, jump) = (subject.event(), self.names.jump);
        let reason = match unmet {
            Unmet::NoGuess if subject != Subject::Protection => format!(
                "skipped: no byte behaves like {kind} at a press of {jump}; name one with {flag}, or the button with --jump"
            ),
            Unmet::NoGuess => format!("skipped: no byte behaves like {kind}; name one with {flag}"),
            Unmet::Still(value) => format!(
                "met no {event}: {name} never changes from {value}; check {flag}, or give a --movie in which it does"
            ),
            Unmet::NoJump => format!(
                "met no {event}: {name} never rose and fell after a press of {jump}; check --y, --y-high and --jump"
            ),
            Unmet::NoEvent if subject == Subject::InputLag => {
                "met no press that changes the picture".to_owned()
            }
            Unmet::NoEvent => format!("met no {event}; give a --movie that has one"),
            Unmet::OnlyFatalHits(hits) => format!(
                "met no second hit: {} left {name} at 0; name the lives with {flag}, if there are any",
                count(hits, event)
            ),
            Unmet::NoSecondHit { hits, waited } => format!(
                "never shuts, or nothing was left to do harm: after {}, no other came within {waited}",
                count(hits, event)
            ),
        };
        let events = match unmet {
            Unmet::OnlyFatalHits(hits) | Unmet::NoSecondHit { hits, .. } => hits,
            _ => 0,
        };
        let never_shuts = matches!(unmet, Unmet::NoSecondHit { .. });
        let json = json!({ "events": events, "never_shuts": never_shuts, "reason": reason });
        (reason, json)
    }
}

impl Subject {
    fn event(self) -> &'static str {
        match self {
            Self::Protection => "hit",
            Self::Coyote => "ledge",
            Self::JumpBuffer => "landing",
            Self::InputLag => "trial",
        }
    }

    /// A window includes the frame that opens it, which any game gives, but for coyote time's.
    fn has_none(self, width: Width) -> bool {
        let least = match self {
            Self::Protection | Self::JumpBuffer => Frames(1),
            Self::Coyote | Self::InputLag => Frames(0),
        };
        width.frames == least && width.bound != Bound::AtLeast
    }

    fn describe(self, other: &Other) -> String {
        let (size, events) = (bounded(other.width), count(other.events, self.event()));
        match (other.source, other.width.bound) {
            (Source::Respawn, _) => format!("{size} after {events} that took the last health"),
            (Source::Piercing, _) => {
                format!("{size} after {events}, by a fall or a hit that takes all health")
            }
            (Source::Unknown, Bound::AtLeast) => format!("never shuts at {events}: {size}"),
            (Source::Unknown, _) => format!("{size} at {events}"),
        }
    }
}

fn notes(subject: Subject, figure: &Figure) -> Vec<String> {
    let basis = match (subject, figure.width().bound) {
        (Subject::Protection, Bound::Exact) => {
            Some("pinned: the player stood in harm until it ended")
        }
        (Subject::Protection, _) => Some("only an upper bound: no input kept the player in harm"),
        (_, Bound::AtLeast) => {
            Some("the window is longer than any fall, or the player can jump in the air")
        }
        _ => None,
    };
    let remarks = figure.remarks.iter().map(|remark| match remark {
        Remark::Drains(frames) => format!("health drains over {frames}, which counts as one hit"),
        Remark::ShorterIfReleased(frames) => {
            format!("the button must still be held; for a tap it is {frames}")
        }
        Remark::HeldButtonJumps => {
            "this is for a tap; for a button that is held it never shuts".to_owned()
        }
    });
    basis
        .map(str::to_owned)
        .into_iter()
        .chain(remarks)
        .collect()
}

pub(super) fn bounded(Width { frames, bound }: Width) -> String {
    match bound {
        Bound::Exact => frames.to_string(),
        Bound::AtLeast => format!("at least {frames}"),
        Bound::AtMost => format!("at most {frames}"),
    }
}

fn bound_key(bound: Bound) -> &'static str {
    match bound {
        Bound::Exact => "exact",
        Bound::AtLeast => "at_least",
        Bound::AtMost => "at_most",
    }
}
