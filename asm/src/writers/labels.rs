//! The label files of Mesen (.mlb) and FCEUX (.nl). Both allow one name for an address.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;

use rustc_hash::FxHashSet;

use super::{base_location, is_shown_label, named_symbols};
use crate::header::{BANK_SIZE, Header};
use crate::link::Linked;
use crate::program::{Program, SymbolId};

pub(crate) struct Labels {
    by_position: BTreeMap<Position, Label>,
    bank_count: usize,
    has_battery: bool,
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

const INTERNAL_RAM_END: usize = 0x800;
const WORK_RAM_START: usize = 0x6000;
const ROM_START: usize = 0x8000;

impl Labels {
    pub(crate) fn new(program: &Program, linked: &Linked) -> Self {
        let prg = linked.prg();
        let mut symbols: Vec<_> = named_symbols(program, linked)
            .filter(|&(id, _)| is_shown_label(program, id))
            .collect();
        // The first to claim an address or a name keeps it.
        symbols.sort_by_key(|&(id, _)| {
            let symbol = &program[id];
            (
                symbol.owner.is_some(),
                program[symbol.scope].parent.is_some(),
                symbol.size.unwrap_or(0) == 0,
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
                        program[id].size.unwrap_or(0) as usize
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
        name_the_parts_of_arrays(&mut by_position);
        Self {
            by_position,
            bank_count: prg.len().div_ceil(BANK_SIZE),
            has_battery: Header::read(linked.rom_bytes()).is_some_and(|header| header.has_battery),
        }
    }

    /// The name and text of each file.
    pub(crate) fn files(&self, rom_file_name: &str) -> Vec<(String, String)> {
        let mesen = Path::new(rom_file_name).with_extension("mlb");
        let fceux = self
            .fceux()
            .map(|(part, text)| (format!("{rom_file_name}.{part}.nl"), text));
        std::iter::once((mesen.display().to_string(), self.mesen()))
            .chain(fceux)
            .collect()
    }

    /// In Mesen a label deletes any earlier one that it overlaps, so an array follows the labels
    /// inside it.
    fn mesen(&self) -> String {
        let cartridge_ram = if self.has_battery {
            "NesSaveRam"
        } else {
            "NesWorkRam"
        };
        let line = |(&position, label): (&Position, &Label)| {
            let (memory, start) = match position {
                Position::Prg(offset) => ("NesPrgRom", offset),
                Position::Ram(address @ ..INTERNAL_RAM_END) => ("NesInternalRam", address),
                Position::Ram(address @ WORK_RAM_START..) => {
                    (cartridge_ram, address - WORK_RAM_START)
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
        let mut labels: Vec<_> = self.by_position.iter().collect();
        labels.sort_by_key(|&(&position, label)| {
            (position.after(label.size.max(1)), Reverse(position))
        });
        labels.into_iter().map(line).collect()
    }

    /// The part that goes between the ROM's file name and `.nl`, and the text, of each file.
    fn fceux(&self) -> impl Iterator<Item = (String, String)> {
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

/// Mesen cannot show a label inside an array, so the array's comment names it.
fn name_the_parts_of_arrays(labels: &mut BTreeMap<Position, Label>) {
    let arrays = labels.iter().filter(|(_, label)| label.size > 1);
    let parts = arrays.map(|(&start, array)| {
        let inside = labels.range(start.after(1)..start.after(array.size));
        let names =
            inside.map(|(_, part)| format!("{} at +{}", part.name, part.address - array.address));
        (start, Vec::from_iter(names))
    });
    for (start, names) in Vec::from_iter(parts) {
        labels
            .entry(start)
            .and_modify(|array| array.other_names.extend(names));
    }
}

impl Position {
    fn after(self, count: usize) -> Self {
        match self {
            Self::Ram(address) => Self::Ram(address + count),
            Self::Prg(offset) => Self::Prg(offset + count),
        }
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

/// Labels in the header or in CHR ROM have no position that the CPU can see.
fn position(
    program: &Program,
    linked: &Linked,
    symbol: SymbolId,
    address: usize,
    prg: &Range<usize>,
) -> Option<Position> {
    let placed =
        base_location(program, symbol).and_then(|base| Some((base, linked.layout.find(base)?)));
    let Some((base, (segment, offset))) =
        placed.filter(|(_, (segment, _))| segment.position.is_some())
    else {
        return (address < ROM_START).then_some(Position::Ram(address));
    };
    // Code and data that are copied to RAM are seen there.
    if segment.is_moved && address < ROM_START {
        return Some(Position::Ram(address));
    }
    let (file, start) = segment.position?;
    let is_in_rom = linked
        .rom()
        .is_some_and(|rom| std::ptr::eq(rom, &linked.files[file]));
    let offset = match program[symbol].location {
        Some(_) => start + offset,
        None => (start + offset + address).checked_sub(linked.layout.address(base)?)?,
    };
    (is_in_rom && prg.contains(&offset)).then(|| Position::Prg(offset - prg.start))
}

/// `outer::inner::name` becomes `outer_inner_name`, and a cheap label `owner@name`.
fn joined_name(program: &Program, id: SymbolId) -> String {
    match program[id]
        .owner
        .filter(|&owner| program[owner].name.is_some())
    {
        Some(owner) => program.full_name(owner, "_") + &program.symbol_name(id),
        None => program.full_name(id, "_"),
    }
}
