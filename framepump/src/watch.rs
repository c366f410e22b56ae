//! The recent history of a few bytes, for a failure to show.

use std::{collections::VecDeque, iter, sync::Arc};

use crate::{Address, Buttons, Frames};

const FRAMES_KEPT: usize = 16;

#[derive(Clone, Default)]
pub(crate) struct Watch {
    columns: Arc<[(String, Address)]>,
    rows: VecDeque<Row>,
}

#[derive(Clone)]
struct Row {
    frame: Frames,
    buttons: Buttons,
    values: Vec<u8>,
}

impl Watch {
    pub(crate) fn new(columns: Vec<(String, Address)>) -> Self {
        Self {
            columns: columns.into(),
            rows: VecDeque::new(),
        }
    }

    pub(crate) fn record(&mut self, frame: Frames, buttons: Buttons, peek: impl Fn(Address) -> u8) {
        if self.rows.len() == FRAMES_KEPT {
            self.rows.pop_front();
        }
        let values = self
            .columns
            .iter()
            .map(|(_, address)| peek(*address))
            .collect();
        self.rows.push_back(Row {
            frame,
            buttons,
            values,
        });
    }

    /// A heading and a line for each frame, or nothing if no frame has been seen.
    pub(crate) fn table(&self) -> Vec<String> {
        if self.rows.is_empty() {
            return Vec::new();
        }
        let labels = self.columns.iter().map(|(label, _)| label.clone());
        let heading = self.line("frame", labels, "buttons");
        let rows = self.rows.iter().map(|row| {
            let values = row.values.iter().map(u8::to_string);
            self.line(&row.frame.0.to_string(), values, &row.buttons.to_string())
        });
        iter::once(heading).chain(rows).collect()
    }

    fn line(&self, frame: &str, cells: impl Iterator<Item = String>, buttons: &str) -> String {
        let widths = self
            .columns
            .iter()
            .map(|(label, _)| label.len().max("255".len()));
        let cells: String = cells
            .zip(widths)
            .map(|(cell, width)| format!("  {cell:>width$}"))
            .collect();
        format!("{frame:>7}{cells}  {buttons}")
    }
}
