//! The symbol files that are a label to a line: `ld65 -Ln`, Mesen's, FCEUX's and NESASM's.

use std::path::Path;

use rustc_hash::FxHashMap;

use super::{Definition, Home};
use crate::{
    error::{Error, Result},
    files::{numbered_lines, quote},
    formats::{place::Bank, rom::PRG_BANK_SIZE},
    registers,
    units::PrgOffset,
};

const CARTRIDGE_RAM: i64 = registers::CARTRIDGE_RAM.start.0 as i64;
const CARTRIDGE_RAM_SIZE: i64 = 0x2000;
const PRG_START: usize = super::PRG_START as usize;
/// NESASM pads each name, to put its `=` here.
const NESASM_COLUMN: usize = 33;
const PRG_WINDOW: usize = 0x8000;
/// The boards that switch all 32 KiB at once.
const WHOLE_WINDOW_MAPPERS: [u16; 5] = [7, 11, 34, 66, 79];
/// The boards whose banks are smaller than 16 KiB, and can mostly lie at more than one address.
const SMALL_BANK_MAPPERS: [u16; 21] = [
    4, 5, 9, 18, 19, 21, 22, 23, 24, 25, 26, 31, 33, 48, 69, 76, 88, 95, 154, 206, 210,
];
/// The board that has its first bank fixed, and switches the second.
const REVERSED_MAPPER: u16 = 180;
/// Those boards keep this much at the end of PRG at the end of memory.
const FIXED_END: usize = 0x2000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Format {
    Ld65,
    Mesen,
    Fceux,
    Nesasm,
}

/// The ROM that labels are for. Mesen gives a ROM label's place in the file and not its address.
#[derive(Clone, Copy)]
pub(super) struct Cartridge<'a> {
    pub(super) mapper: u16,
    pub(super) prg: &'a [u8],
}

/// The first line tells the format, so that a file may have any name.
pub(super) fn parse(
    file: &str,
    text: &str,
    cartridge: Cartridge,
) -> Result<Option<(Format, Vec<Definition>)>> {
    let mut lines = numbered_lines(text)
        .map(|(number, line)| (number, line.trim()))
        .filter(|(_, line)| !line.is_empty() && !line.starts_with(';'))
        .peekable();
    let Some(&(number, first)) = lines.peek() else {
        return Ok(None);
    };
    let format = Format::of(first).ok_or_else(|| {
        let cause = format!(
            "{} is not how a symbol file begins; framepump reads ld65's .dbg and -Ln files, \
             Mesen's .mlb, FCEUX's .nl and NESASM's .fns",
            quote(first)
        );
        Error::at_line(file, number, cause)
    })?;
    let mut definitions = Vec::new();
    for (number, line) in lines {
        let definition = match format {
            Format::Ld65 => ld65(line),
            Format::Mesen => mesen(line, cartridge),
            // A comment goes on over lines that begin so.
            Format::Fceux if line.starts_with('\\') => continue,
            Format::Fceux => fceux(line, file, cartridge),
            Format::Nesasm => nesasm(line),
        };
        definitions.push(definition.ok_or_else(|| {
            let (example, found) = (format.example(), quote(line));
            let cause = format!("expected a label such as `{example}`, found {found}");
            Error::at_line(file, number, cause)
        })?);
    }
    // Mesen and FCEUX keep comments as labels with no name, and asm6f writes its `+` and `-`.
    definitions.retain(|label| label.name.starts_with(|first| !"+-".contains(first)));
    if format == Format::Mesen {
        doubt_twins(&mut definitions, cartridge.prg);
    }
    Ok(Some((format, definitions)))
}

/// Where FCEUX's files and Mesen's have the same name, the first gives the address and the second
/// the place in PRG.
pub(super) fn merge(files: Vec<(Format, Vec<Definition>)>) -> Vec<Definition> {
    let (mut in_mesen, mut merged) = (FxHashMap::<String, Vec<Definition>>::default(), Vec::new());
    let (mesen, others): (Vec<_>, Vec<_>) =
        files.into_iter().partition(|file| file.0 == Format::Mesen);
    let mesen = Vec::from_iter(mesen.into_iter().flat_map(|file| file.1));
    for label in &mesen {
        in_mesen
            .entry(label.name.clone())
            .or_default()
            .push(label.clone());
    }
    for (format, labels) in others {
        for mut label in labels {
            let twins = (format == Format::Fceux)
                .then(|| in_mesen.remove(&label.name))
                .flatten();
            if let (Home::Cpu(Bank::Near(_)), Some([twin])) = (label.home, twins.as_deref())
                && let Some(offset) = twin.offset()
            {
                label.home = Home::Cpu(Bank::Known(offset));
            }
            merged.push(label);
        }
    }
    merged.extend(
        mesen
            .into_iter()
            .filter(|label| in_mesen.contains_key(&label.name)),
    );
    merged
}

/// asm6f gives each variable of an `enum` the place in PRG that it had got to, and lists it before
/// the code that is really there. Mesen itself keeps one name for a place. llvm-mos has true twins,
/// and is known by its `__rc0`.
fn doubt_twins(labels: &mut [Definition], prg: &[u8]) {
    if labels.iter().any(|label| label.name == "__rc0") {
        return;
    }
    for twins in
        labels.chunk_by_mut(|one, next| one.offset().is_some() && one.offset() == next.offset())
    {
        if let [earlier @ .., last] = twins
            && !earlier.is_empty()
        {
            let address = (last.value as u16).to_le_bytes();
            if !prg.windows(2).any(|word| word == address) {
                last.home = Home::Doubtful;
            }
            earlier
                .iter_mut()
                .for_each(|label| label.home = Home::Doubtful);
        }
    }
}

impl Format {
    fn of(line: &str) -> Option<Self> {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["al", address, ..] if address != "=" => Some(Self::Ld65),
            _ if line.starts_with('$') => Some(Self::Fceux),
            _ if nesasm(line).is_some() => Some(Self::Nesasm),
            _ if line.split(':').count() >= 3 => Some(Self::Mesen),
            _ => None,
        }
    }

    fn example(self) -> &'static str {
        match self {
            Self::Ld65 => "al 00C000 .name",
            Self::Mesen => "NesInternalRam:001B:name",
            Self::Fceux => "$C000#name#",
            Self::Nesasm => "name = $C000",
        }
    }
}

fn ld65(line: &str) -> Option<Definition> {
    let ["al", address, name] = line.split_whitespace().collect::<Vec<_>>()[..] else {
        return None;
    };
    let name = name.strip_prefix('.')?;
    Some(Definition {
        // The linker's own, such as __BSS_SIZE__, name no code or variable.
        is_label: !(name.starts_with("__") && name.ends_with("__")),
        ..Definition::label(name, hex(address.trim_start_matches("C:"))?)
    })
}

fn mesen(line: &str, cartridge: Cartridge) -> Option<Definition> {
    let [kind, range, name, ..] = line.split(':').collect::<Vec<_>>()[..] else {
        return None;
    };
    let (first, last) = range.split_once('-').unwrap_or((range, range));
    let (start, end) = (hex(first)?, hex(last)?);
    let mut label = Definition::label(name, start);
    label.size = (end > start).then_some(end - start + 1);
    match kind {
        "R" | "G" | "NesInternalRam" | "NesMemory" | "Register" => {}
        // asm6f runs the two kinds together.
        "S" | "W" | "SW" | "NesSaveRam" | "NesWorkRam" | "NesSaveRamNesWorkRam" => {
            label.value = CARTRIDGE_RAM + start % CARTRIDGE_RAM_SIZE;
        }
        "P" | "NesPrgRom" => {
            let offset = PrgOffset(start as usize);
            label.value = cartridge.usual_address(offset) as i64;
            label.home = Home::Cpu(match cartridge.is_in_a_small_bank(offset) {
                true => Bank::Floating(offset),
                false => Bank::Known(offset),
            });
        }
        // The PPU's memories, which the CPU cannot address.
        _ if kind.starts_with("Nes") => label.name.clear(),
        _ => return None,
    }
    Some(label)
}

fn fceux(line: &str, file: &str, cartridge: Cartridge) -> Option<Definition> {
    let [place, name, ..] = line.strip_prefix('$')?.split('#').collect::<Vec<_>>()[..] else {
        return None;
    };
    let (address, size) = match place.split_once('/') {
        Some((address, size)) => (address, Some(hex(size)?)),
        None => (place, None),
    };
    let value = hex(address)?;
    // `game.nes.1.nl` is for the second 16 KiB of PRG.
    let bank = Path::new(Path::new(file).file_stem()?).extension();
    let bank = bank.and_then(|bank| u16::from_str_radix(bank.to_str()?, 16).ok());
    let in_bank = |bank| usize::from(bank) * PRG_BANK_SIZE + value as usize % PRG_BANK_SIZE;
    let bank = match bank
        .filter(|_| value >= super::PRG_START)
        .map(in_bank)
        .map(PrgOffset)
    {
        Some(offset) if cartridge.is_in_a_small_bank(offset) => Bank::Near(offset),
        Some(offset) => Bank::Known(offset),
        None => Bank::Any,
    };
    Some(Definition {
        size,
        home: Home::Cpu(bank),
        ..Definition::label(name, value)
    })
}

fn nesasm(line: &str) -> Option<Definition> {
    let (name, value) = line.split(';').next()?.split_once('=')?;
    let [name] = name.split_whitespace().collect::<Vec<_>>()[..] else {
        return None;
    };
    let value = hex(value.trim().strip_prefix('$')?)?;
    // NESASM lists no variables, so a low address is one in CHR, unless a person added the line.
    let is_low = value < super::PRG_START;
    let is_in_chr = is_low && line.find('=') == Some(NESASM_COLUMN.max(name.len() + 1));
    Some(Definition {
        is_label: !is_low,
        home: if is_in_chr {
            Home::Chr
        } else {
            Home::Cpu(Bank::Any)
        },
        ..Definition::label(name, value)
    })
}

fn hex(digits: &str) -> Option<i64> {
    u32::from_str_radix(digits.trim(), 16).ok().map(i64::from)
}

impl Cartridge<'_> {
    fn is_in_a_small_bank(self, PrgOffset(offset): PrgOffset) -> bool {
        SMALL_BANK_MAPPERS.contains(&self.mapper) && offset + FIXED_END < self.prg.len()
    }

    /// Where a byte of PRG most likely lies when it is switched in.
    fn usual_address(self, PrgOffset(offset): PrgOffset) -> usize {
        let is_in_last_bank = offset + PRG_BANK_SIZE >= self.prg.len();
        let window = match self.prg {
            // A lone bank shows twice, and the reset vector says which the program uses.
            [.., reset_high, _, _] if self.prg.len() == PRG_BANK_SIZE && *reset_high < 0xC0 => {
                PRG_START
            }
            _ if self.prg.len() > PRG_BANK_SIZE && WHOLE_WINDOW_MAPPERS.contains(&self.mapper) => {
                return PRG_START + offset % PRG_WINDOW;
            }
            _ if self.mapper == REVERSED_MAPPER && offset >= PRG_BANK_SIZE => {
                PRG_START + PRG_BANK_SIZE
            }
            _ if is_in_last_bank => PRG_START + PRG_BANK_SIZE,
            _ => PRG_START,
        };
        window + offset % PRG_BANK_SIZE
    }
}
