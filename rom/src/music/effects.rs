//! The sound of each event of the game.

use std::path::Path;

use super::{
    Voice, envelope,
    steps::Steps,
    syntax::{Fault, Statement, one_of},
};
use crate::{Error, assets::Source, sources::Sources, text};

const EVENTS_FILE: &str = "rom/code/sim/events.inc";
/// Events that the file may give no effect, and the event whose effect they then have.
const STAND_INS: [(&str, &str); 5] = [
    ("medal", "door"),
    ("gem", "heal"),
    ("break", "crumble"),
    ("pop", "spring"),
    ("key", "checkpoint"),
];

/// The names of the events, in the order of their numbers.
pub(super) fn events(sources: &Sources) -> Result<Vec<String>, Error> {
    let text = text::decode(sources.get(Path::new(EVENTS_FILE))?);
    let first_words = (text.lines()).filter_map(|line| line.trim().split([' ', '\t', ';']).next());
    let names = first_words.filter_map(|word| word.strip_prefix("EVENT_"));
    let names = names.take_while(|&name| name != "COUNT");
    Ok(names.map(str::to_lowercase).collect())
}

pub(super) fn write(
    statements: &[Statement],
    events: &[String],
    source: &mut Source,
) -> Result<(), Fault> {
    let mut steps = Steps::new();
    let mut starts = Voice::ALL.map(|_| vec![None; events.len()]);
    for block in envelope::blocks(statements, &["effect"])? {
        let [name, channel] = block.heading.heading("effect EVENT VOICE:")?;
        let Some(event) = events.iter().position(|event| name.is(event)) else {
            return Err(name.fault(format!("{name} is no event; use {}", one_of(events))));
        };
        let Some(voice) = Voice::named(channel) else {
            let voices = one_of(Voice::ALL.map(Voice::name));
            return Err(channel.fault(format!("{channel} is no voice; use {voices}")));
        };
        let first = steps.add(&block.one_shot(voice)?, "effects", name.span())?;
        if starts[voice as usize][event].replace(first).is_some() {
            return Err(name.fault(format!("{name} has an effect on {channel} already")));
        }
    }
    let number = |name| events.iter().position(|event| event == name);
    for (event, stand_in) in STAND_INS {
        if let Some((event, stand_in)) = number(event).zip(number(stand_in))
            && starts.iter().all(|voice| voice[event].is_none())
        {
            (starts.iter_mut()).for_each(|voice| voice[event] = voice[stand_in]);
        }
    }
    source.constant("EFFECT_COUNT", events.len());
    let starts = starts.iter().flatten().map(|first| first.unwrap_or(0));
    source.data("effect_starts", starts);
    steps.write("effect", source);
    Ok(())
}
