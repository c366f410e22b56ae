//! The recent history of memory, of which a failure shows a few bytes.

use std::{collections::VecDeque, iter, sync::Arc};

use crate::{
    buttons::Buttons,
    formats::movie::Input,
    machines::machine::View,
    memory_map::{RAM_MIRRORS_END, RAM_SIZE},
    units::{Address, Frames},
};

const FRAMES_KEPT: usize = 16;
/// What [`Watch::add`] keeps, so that the table fits a terminal.
#[cfg(feature = "command")]
const MOST_ADDED: usize = 8;

#[derive(Clone, Default)]
pub(crate) struct Watch {
    columns: Vec<(Arc<str>, Address)>,
    rows: VecDeque<Arc<Row>>,
}

struct Row {
    frame: Frames,
    input: Input,
    /// All of it, so that a column added later has a past.
    ram: [u8; RAM_SIZE],
    on_cartridge: Vec<(Address, u8)>,
}

impl Watch {
    pub(crate) fn new(columns: Vec<(String, Address)>) -> Self {
        let columns = columns.into_iter();
        Self {
            columns: columns.map(|(name, at)| (name.into(), at)).collect(),
            rows: VecDeque::new(),
        }
    }

    /// Adds a column if it is new, and drops the oldest to make room.
    #[cfg(feature = "command")]
    pub(crate) fn add(&mut self, name: &str, address: Address) {
        if self.columns.iter().all(|column| column.1 != address) {
            if self.columns.len() >= MOST_ADDED {
                self.columns.remove(0);
            }
            self.columns.push((name.into(), address));
        }
    }

    pub(crate) fn record(&mut self, frame: Frames, input: Input, view: View) {
        if self.rows.len() == FRAMES_KEPT {
            self.rows.pop_front();
        }
        let on_cartridge = (self.columns.iter())
            .filter(|(_, address)| address.0 >= RAM_MIRRORS_END)
            .map(|&(_, address)| (address, view.peek(address)))
            .collect();
        self.rows.push_back(Arc::new(Row {
            frame,
            input,
            ram: *view.ram(),
            on_cartridge,
        }));
    }

    /// A heading and a line for each frame, or nothing if no frame has been seen.
    pub(crate) fn table(&self) -> Vec<String> {
        if self.rows.is_empty() {
            return Vec::new();
        }
        let labels = self.columns.iter().map(|(label, _)| label.to_string());
        let heading = self.line("frame", labels, "buttons");
        let rows = self.rows.iter().map(|row| {
            let values = self.columns.iter().map(|&(_, address)| row.value(address));
            self.line(&row.frame.0.to_string(), values, &row.buttons())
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

impl Row {
    fn value(&self, address: Address) -> String {
        if address.0 < RAM_MIRRORS_END {
            return self.ram[usize::from(address.0) % RAM_SIZE].to_string();
        }
        let known = self.on_cartridge.iter().find(|byte| byte.0 == address);
        known.map_or("?".to_owned(), |byte| byte.1.to_string())
    }

    fn buttons(&self) -> String {
        let reset = self.input.restart.map_or("", |_| ", after a reset");
        match self.input.pads {
            [first, Buttons::NONE] => format!("{first}{reset}"),
            [first, second] => format!("{first}, second pad {second}{reset}"),
        }
    }
}
