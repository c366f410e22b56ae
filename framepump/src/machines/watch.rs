//! The recent history of memory, of which a failure shows a few bytes.

use std::{collections::VecDeque, iter, sync::Arc};

use crate::{
    buttons::Buttons,
    formats::{movie::Input, place::Place},
    machines::machine::View,
    memory_map::{RAM_MIRRORS_END, RAM_SIZE},
    units::Frames,
};

const FRAMES_KEPT: usize = 16;
/// What [`Watch::add`] keeps, so that the table fits a terminal.
#[cfg(feature = "command")]
const MOST_ADDED: usize = 8;

#[derive(Clone, Default)]
pub(crate) struct Watch {
    columns: Vec<Variable>,
    rows: VecDeque<Arc<Row>>,
}

/// A number in memory, and what the test calls it.
#[derive(Clone)]
pub(crate) struct Variable {
    pub(crate) name: Arc<str>,
    pub(crate) place: Place,
    pub(crate) form: Form,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Form {
    /// In bytes, the low one first.
    pub(crate) size: u16,
    pub(crate) is_signed: bool,
}

struct Row {
    frame: Frames,
    input: Input,
    /// All of it, so that a column added later has a past.
    ram: [u8; RAM_SIZE],
    on_cartridge: Vec<(Place, u8)>,
}

impl Form {
    pub(crate) const BYTE: Self = Self {
        size: 1,
        is_signed: false,
    };

    pub(crate) fn value(self, bytes: impl DoubleEndedIterator<Item = u8>) -> i64 {
        let value = bytes.rfold(0, |value, byte| value << 8 | i64::from(byte));
        let values = 1 << (8 * self.size);
        if self.is_signed && value >= values / 2 {
            value - values
        } else {
            value
        }
    }
}

impl Variable {
    pub(crate) fn byte(name: &str, place: Place) -> Self {
        Self {
            name: name.into(),
            place,
            form: Form::BYTE,
        }
    }

    fn places(&self) -> impl DoubleEndedIterator<Item = Place> {
        (0..self.form.size).map(|index| self.place + index)
    }
}

impl Watch {
    pub(crate) fn new(columns: Vec<Variable>) -> Self {
        Self {
            columns,
            rows: VecDeque::new(),
        }
    }

    /// Adds a column if it is new, and drops the oldest to make room.
    #[cfg(feature = "command")]
    pub(crate) fn add(&mut self, variable: &Variable) {
        let is_known =
            |column: &Variable| (column.place, column.form) == (variable.place, variable.form);
        if !self.columns.iter().any(is_known) {
            if self.columns.len() >= MOST_ADDED {
                self.columns.remove(0);
            }
            self.columns.push(variable.clone());
        }
    }

    pub(crate) fn record(&mut self, frame: Frames, input: Input, view: View) {
        if self.rows.len() == FRAMES_KEPT {
            self.rows.pop_front();
        }
        let on_cartridge = (self.columns.iter().flat_map(Variable::places))
            .filter(|place| place.address.0 >= RAM_MIRRORS_END)
            .map(|place| (place, view.byte_at(place)))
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
        let labels = self.columns.iter().map(|column| column.name.to_string());
        let heading = self.line("frame", labels, "buttons");
        let rows = self.rows.iter().map(|row| {
            let values = self.columns.iter().map(|column| row.value(column));
            self.line(&row.frame.0.to_string(), values, &row.buttons())
        });
        iter::once(heading).chain(rows).collect()
    }

    fn line(&self, frame: &str, cells: impl Iterator<Item = String>, buttons: &str) -> String {
        let widths = self.columns.iter().map(|column| {
            let digits = if column.form.size == 1 {
                "255"
            } else {
                "65535"
            }
            .len();
            column
                .name
                .len()
                .max(digits + usize::from(column.form.is_signed))
        });
        let cells: String = cells
            .zip(widths)
            .map(|(cell, width)| format!("  {cell:>width$}"))
            .collect();
        format!("{frame:>7}{cells}  {buttons}")
    }
}

impl Row {
    fn value(&self, column: &Variable) -> String {
        let bytes: Option<Vec<u8>> = column.places().map(|place| self.byte(place)).collect();
        bytes.map_or("?".to_owned(), |bytes| {
            column.form.value(bytes.into_iter()).to_string()
        })
    }

    fn byte(&self, place: Place) -> Option<u8> {
        if place.address.0 < RAM_MIRRORS_END {
            return Some(self.ram[usize::from(place.address.0) % RAM_SIZE]);
        }
        self.on_cartridge
            .iter()
            .find(|byte| byte.0 == place)
            .map(|byte| byte.1)
    }

    fn buttons(&self) -> String {
        let reset = self.input.restart.map_or("", |_| ", after a reset");
        match self.input.pads {
            [first, Buttons::NONE] => format!("{first}{reset}"),
            [first, second] => format!("{first}, second pad {second}{reset}"),
        }
    }
}
