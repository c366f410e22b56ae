//! The label files of Mesen (.mlb) and FCEUX (.nl). Both allow one name for an address.

use std::collections::BTreeMap;
use std::ops::Range;

use rustc_hash::FxHashSet;

use super::{base_location, named_symbols};
use crate::link::Linked;
use crate::program::{Program, SymbolId};

pub(crate) struct Labels {
    by_position: BTreeMap<Position, Label>,
    bank_count: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Position {
    /// A CPU address below the ROM.
    Ram(usize),
    /// An offset into PRG ROM.
    Prg(usize),
}

struct Label {
    name: String,
    address: usize,
    /// Counts for variables only: a routine shown as an array would hide the labels inside it.
    size: usize,
    other_names: Vec<String>,
}

const BANK_SIZE: usize = 0x4000;
const INTERNAL_RAM_END: usize = 0x800;
const WORK_RAM_START: usize = 0x6000;
const ROM_START: usize = 0x8000;

impl Labels {
    pub(crate) fn new(program: &Program, linked: &Linked) -> Self {
        let prg = prg_range(&linked.image);
        let is_shown = |&(id, _): &(SymbolId, i64)| {
            program[id].is_label
                && program[id]
                    .name
                    .is_some_and(|name| !program.names.is_macro_local(name))
        };
        let mut symbols: Vec<_> = named_symbols(program, linked).filter(is_shown).collect();
        // The first to claim an address or a name keeps it.
        symbols.sort_by_key(|&(id, _)| {
            let symbol = &program[id];
            (
                symbol.owner.is_some(),
                program[symbol.scope].parent.is_some(),
                symbol.size == 0,
            )
        });

        let mut by_position = BTreeMap::<Position, Label>::new();
        let mut taken = FxHashSet::default();
        for (id, value) in symbols {
            let Ok(address) = u16::try_from(value).map(usize::from) else {
                continue;
            };
            let Some(position) = position(program, linked, id, address, &prg) else {
                continue;
            };
            let mut name = joined_name(program, id);
            if !taken.insert(name.clone()) {
                name += &format!("@{}", id.index());
            }
            match by_position.get_mut(&position) {
                Some(label) => label.other_names.push(name),
                None => {
                    let size = if matches!(position, Position::Ram(_)) {
                        program[id].size as usize
                    } else {
                        0
                    };
                    by_position.insert(
                        position,
                        Label {
                            name,
                            address,
                            size,
                            other_names: Vec::new(),
                        },
                    );
                }
            }
        }
        Self {
            by_position,
            bank_count: prg.len().div_ceil(BANK_SIZE),
        }
    }

    pub(crate) fn mesen(&self) -> String {
        let line = |(&position, label): (&Position, &Label)| {
            let (memory, start) = match position {
                Position::Prg(offset) => ("NesPrgRom", offset),
                Position::Ram(address @ ..INTERNAL_RAM_END) => ("NesInternalRam", address),
                Position::Ram(address @ WORK_RAM_START..) => {
                    ("NesWorkRam", address - WORK_RAM_START)
                }
                Position::Ram(address) => ("NesMemory", address),
            };
            let end = if label.size > 1 {
                format!("-{:04X}", start + label.size - 1)
            } else {
                String::new()
            };
            let separator = if label.other_names.is_empty() {
                ""
            } else {
                ":"
            };
            format!(
                "{memory}:{start:04X}{end}:{}{separator}{}\n",
                label.name,
                label.comment()
            )
        };
        self.by_position.iter().map(line).collect()
    }

    /// The part that goes between the ROM's file name and `.nl`, and the text, of each file.
    pub(crate) fn fceux(&self) -> impl Iterator<Item = (String, String)> {
        let text = |positions: Range<Position>| -> String {
            let line = |(_, label): (_, &Label)| {
                let size = if label.size > 1 {
                    format!("/{:X}", label.size)
                } else {
                    String::new()
                };
                format!(
                    "${:04X}{size}#{}#{}\n",
                    label.address,
                    label.name,
                    label.comment()
                )
            };
            self.by_position.range(positions).map(line).collect()
        };
        let banks = (0..self.bank_count).map(move |bank| {
            (
                format!("{bank:X}"),
                text(Position::Prg(bank * BANK_SIZE)..Position::Prg((bank + 1) * BANK_SIZE)),
            )
        });
        std::iter::once(("ram".into(), text(Position::Ram(0)..Position::Prg(0)))).chain(banks)
    }
}

impl Label {
    fn comment(&self) -> String {
        if self.other_names.is_empty() {
            String::new()
        } else {
            format!("also {}", self.other_names.join(", "))
        }
    }
}

/// Where PRG ROM lies in the output. Without an iNES header, that is all of it.
fn prg_range(image: &[u8]) -> Range<usize> {
    const HEADER_SIZE: usize = 16;
    const TRAINER_SIZE: usize = 512;
    const HAS_TRAINER: u8 = 0b100;
    let &[b'N', b'E', b'S', 0x1A, banks, _, flags, ..] = image else {
        return 0..image.len();
    };
    let start = HEADER_SIZE
        + if flags & HAS_TRAINER == 0 {
            0
        } else {
            TRAINER_SIZE
        };
    start..start + usize::from(banks) * BANK_SIZE
}

/// Labels in the header or in CHR ROM have no position that the CPU can see.
fn position(
    program: &Program,
    linked: &Linked,
    symbol: SymbolId,
    address: usize,
    prg: &Range<usize>,
) -> Option<Position> {
    let placed =
        base_location(program, symbol).and_then(|base| linked.layout.sections.get(&base.section));
    let segment = placed.map(|&(index, _)| &linked.layout.segments[index]);
    match segment.and_then(|segment| Some((segment.file_offset?, segment.start))) {
        Some((file_offset, start)) => {
            let offset = (file_offset + address).checked_sub(start)?;
            prg.contains(&offset)
                .then(|| Position::Prg(offset - prg.start))
        }
        None => (address < ROM_START).then_some(Position::Ram(address)),
    }
}

/// `outer::inner::name` becomes `outer_inner_name`, and a cheap label `owner@name`.
fn joined_name(program: &Program, id: SymbolId) -> String {
    let name = program.symbol_name(id).into_owned();
    if let Some(owner) = program[id]
        .owner
        .filter(|&owner| program[owner].name.is_some())
    {
        return joined_name(program, owner) + &name;
    }
    let scopes = program
        .scopes_outwards(program[id].scope)
        .filter_map(|scope| program[scope].name);
    scopes.fold(name, |inner, scope| {
        format!("{}_{inner}", program.names.text(scope))
    })
}
