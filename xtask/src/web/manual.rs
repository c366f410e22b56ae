//! Takes what a new player needs from the manual, in a form that can be laid out at any width.

use anyhow::{Context, Result};
use serde_json::{Value, json};

const ESSENTIALS: [&str; 4] = ["CONTROLS", "THINGS", "MODES", "MEDALS AND PASSWORDS"];
/// The rows of a table are indented by this, and it sets a term apart from its meaning.
const GAP: &str = "  ";

/// A row of a table, or with no term, a paragraph.
#[derive(Debug, PartialEq)]
struct Entry<'a> {
    term: Option<&'a str>,
    text: String,
}

/// The story, and then the essential sections.
pub(super) fn essentials(manual: &str) -> Result<Vec<Value>> {
    let lines = Vec::from_iter(manual.lines());
    let mut paragraphs = lines.split(|line| line.is_empty());
    let story = paragraphs.nth(1).context("the manual has no story")?;
    let mut sections = vec![section("STORY", story)];
    for heading in ESSENTIALS {
        let start = lines.iter().position(|line| line.starts_with(heading));
        let start = start.with_context(|| format!("the manual has no section {heading}"))?;
        let mut bodies = lines[start + 1..].split(|line| is_heading(line));
        sections.push(section(heading, bodies.next().unwrap_or_default()));
    }
    Ok(sections)
}

fn is_heading(line: &str) -> bool {
    let word = line.split(' ').next().unwrap_or_default();
    word.len() > 1 && word.bytes().all(|letter| letter.is_ascii_uppercase())
}

fn section(heading: &str, lines: &[&str]) -> Value {
    let entries = entries(lines).into_iter();
    let entries = entries.map(|Entry { term, text }| json!({ "term": term, "text": text }));
    json!({ "heading": heading, "entries": Vec::from_iter(entries) })
}

fn entries<'a>(lines: &[&'a str]) -> Vec<Entry<'a>> {
    let mut entries: Vec<Entry> = Vec::new();
    for block in lines.split(|line| line.is_empty()) {
        let first = entries.len();
        for line in block {
            let text = line.trim();
            let is_under_a_meaning = line.starts_with(&GAP.repeat(2));
            match (text.split_once(GAP), entries[first..].last_mut()) {
                (Some((term, meaning)), _) => entries.push(Entry {
                    term: Some(term),
                    text: meaning.trim().to_owned(),
                }),
                (None, Some(last)) if is_under_a_meaning || last.term.is_none() => {
                    last.text = format!("{} {text}", last.text);
                }
                (None, _) => entries.push(Entry {
                    term: None,
                    text: text.to_owned(),
                }),
            }
        }
    }
    entries
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrapped_rows_and_paragraphs_are_joined() {
        let text = "  Left, Right   Run\n  B             Dash, safe\n                from all.\n  \
                    Spikes cost\n  one health.\n\nA jump counts.";
        let entry = |term, text: &str| Entry {
            term,
            text: text.to_owned(),
        };
        assert_eq!(
            entries(&Vec::from_iter(text.lines())),
            [
                entry(Some("Left, Right"), "Run"),
                entry(Some("B"), "Dash, safe from all."),
                entry(None, "Spikes cost one health."),
                entry(None, "A jump counts."),
            ]
        );
    }
}
