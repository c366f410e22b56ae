//! Packs a picture as `view/scenery/picture.s` unpacks it.
//!
//! The console keeps one row of cells, and overwrites it from left to right. A token's low nibble
//! is a count of cells less one. Its high nibble is how many columns to the left to copy each from,
//! wrapping round, so that 0 keeps the row above; or it is `LITERAL`, and the cells follow.

use super::background::MetatileId;

pub(super) const COLUMNS: usize = 16;
pub(super) const LITERAL: usize = 15;

type Row = [MetatileId; COLUMNS];

/// The row above the first counts as blank.
pub(super) fn pack(cells: &[MetatileId]) -> Vec<u8> {
    let mut above = [MetatileId::BLANK; COLUMNS];
    let mut bytes = Vec::new();
    for row in cells.chunks_exact(COLUMNS) {
        let row = Row::try_from(row).expect("the chunks are rows");
        bytes.extend(pack_row(&above, &row));
        above = row;
    }
    bytes
}

/// The shortest packing, found from the right-hand end.
fn pack_row(above: &Row, row: &Row) -> Vec<u8> {
    let copies = |column: usize, distance: usize| {
        let from = (column + COLUMNS - distance) % COLUMNS;
        row[column]
            == if from < column {
                row[from]
            } else {
                above[from]
            }
    };
    let mut best_from = vec![Vec::new(); COLUMNS + 1];
    for start in (0..COLUMNS).rev() {
        let ending_at = |end: usize| {
            let distance = (0..LITERAL).find(|&by| (start..end).all(|column| copies(column, by)));
            let mut bytes = vec![(distance.unwrap_or(LITERAL) << 4 | (end - start - 1)) as u8];
            if distance.is_none() {
                bytes.extend(row[start..end].iter().map(|cell| cell.0));
            }
            bytes.extend(&best_from[end]);
            bytes
        };
        let shortest = (start + 1..=COLUMNS).map(ending_at).min_by_key(Vec::len);
        best_from[start] = shortest.expect("a token can always end the row");
    }
    best_from.swap_remove(0)
}
