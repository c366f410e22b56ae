//! Generated 6502 source.

use std::fmt::Display;

/// Constants, which the code needs first, and data.
#[derive(Default)]
pub(crate) struct Source {
    pub(super) constants: String,
    pub(super) data: String,
}

impl Source {
    pub(crate) fn constant(&mut self, name: &str, value: impl Display) {
        self.constants += &format!("{name} = {value}\n");
    }

    /// Each byte may be an expression for the assembler.
    pub(crate) fn data(&mut self, label: &str, bytes: impl IntoIterator<Item = impl Display>) {
        self.data += &format!("{label}:\n");
        self.bytes(bytes);
    }

    /// The same with no label.
    pub(crate) fn bytes(&mut self, bytes: impl IntoIterator<Item = impl Display>) {
        let bytes = Vec::from_iter(bytes.into_iter().map(|byte| byte.to_string()));
        for line in bytes.chunks(16) {
            self.data += &format!("  .byte {}\n", line.join(", "));
        }
    }

    /// `TABLE_lo` and `TABLE_hi`.
    pub(crate) fn words(&mut self, table: &str, words: impl Iterator<Item = u16> + Clone) {
        for (index, half) in ["lo", "hi"].into_iter().enumerate() {
            let bytes = words.clone().map(|word| word.to_le_bytes()[index]);
            self.data(&format!("{table}_{half}"), bytes);
        }
    }

    /// `TABLE_lo` and `TABLE_hi`: the addresses of the labels from `TABLE_0` on.
    pub(crate) fn addresses(&mut self, table: &str, count: usize) {
        for (half, operator) in [("lo", '<'), ("hi", '>')] {
            let entries = (0..count).map(|index| format!("{operator}{table}_{index}"));
            self.data(&format!("{table}_{half}"), entries);
        }
    }
}
