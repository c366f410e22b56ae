//! `power-on-bank`, which starts the game again with other banks switched in.

use rayon::prelude::*;

use super::{
    findings::{Findings, Occurrence},
    rules::Rule,
};
use crate::{
    cpu_registers::CpuRegisters,
    formats::{
        movie::Input,
        picture::Picture,
        rom::{CHR_BANK_SIZE, Header, PRG_BANK_SIZE},
    },
    machines::console::Console,
    machines::memory::Memory,
    memory_map::RESET_VECTOR,
    registers::{MMC1, MMC3},
    units::{Address, Frames},
};

const BANK_RUN: usize = 60;
/// Another bank's reset stub may take a little longer.
const FRAMES_OF_SLACK: usize = 3;
const MMC3_CHR_REGISTERS: u8 = 6;
/// Boards on which any write to ROM sets all the banks.
const LATCHES: [u16; 10] = [2, 3, 7, 11, 30, 34, 66, 71, 94, 180];

/// `fresh` has just been switched on.
pub(super) fn check(fresh: &Console, findings: &mut Findings) {
    if let Some(cause) = bank_fault(fresh) {
        findings.add_past(
            Rule::PowerOnBank,
            Occurrence {
                frame: Frames(1),
                site: fresh.view().next_site(),
            },
            cause,
        );
    }
}

/// Boots with other banks switched in, as a mapper may come up, and compares the pictures.
fn bank_fault(fresh: &Console) -> Option<String> {
    let starts = other_starts(fresh.rom().header());
    if starts.is_empty() {
        return None;
    }
    let usual = boot(fresh.clone(), BANK_RUN + FRAMES_OF_SLACK)?;
    starts.into_par_iter().find_map_first(|(name, writes)| {
        let mut console = fresh.clone();
        for (address, value) in writes {
            console
                .write_mapper(address, value)
                .expect("a mapper's registers are on the cartridge");
        }
        let pc = Address(console.peek_word(RESET_VECTOR));
        console.set_cpu(CpuRegisters {
            pc,
            ..console.cpu()
        });
        let effect = match boot(console, BANK_RUN).and_then(|mut pictures| pictures.pop()) {
            None => "the CPU jams",
            Some(last) if !usual[BANK_RUN - 1 - FRAMES_OF_SLACK..].contains(&last) => {
                "the game shows another picture"
            }
            Some(_) => return None,
        };
        Some(format!("if the mapper comes up with {name}, {effect}"))
    })
}

/// Each frame's picture, unless the CPU jams.
fn boot(mut console: Console, frames: usize) -> Option<Vec<Picture>> {
    (0..frames)
        .map(|_| {
            console
                .play(Input::default())
                .ok()
                .map(|()| console.picture())
        })
        .collect()
}

/// What each is called, and the writes that lead to it.
fn other_starts(header: &Header) -> Vec<(String, Vec<(Address, u8)>)> {
    let last = (header.prg_size() / PRG_BANK_SIZE - 1).min(15) as u8;
    let mut banks = vec![0, 1, last / 2, last];
    banks.sort();
    banks.dedup();
    let serial = |address, value: u8| (0..5).map(move |bit| (Address(address), value >> bit & 1));
    let start = |bank: u8| match header.mapper() {
        MMC1 => {
            let writes = serial(0x8000, 0).chain(serial(0xE000, bank)).collect();
            Some((
                format!("32 KiB of PRG from bank {} switched in", bank & !1),
                writes,
            ))
        }
        MMC3 => {
            let writes = [(0, 6), (1, bank), (0, 7), (1, bank), (0, bank << 6 & 0x40)];
            let writes = writes.map(|(register, value)| (Address(0x8000 + register), value));
            Some((
                format!("PRG bank {bank} in both of its windows"),
                writes.to_vec(),
            ))
        }
        mapper if LATCHES.contains(&mapper) => {
            // GxROM has its PRG bank in the upper four bits.
            let value = if mapper == 66 { bank * 0x11 } else { bank };
            Some((
                format!("${value:02X} in its register"),
                vec![(Address(0xC000), value)],
            ))
        }
        _ => None,
    };
    let mut starts = Vec::from_iter(banks.into_iter().filter_map(start));
    // MMC1's spare CHR lines choose PRG or RAM on a board with little CHR.
    let other_chr = match header.mapper() {
        MMC1 if header.chr_size() > CHR_BANK_SIZE => {
            Vec::from_iter(serial(0xA000, 3).chain(serial(0xC000, 2)))
        }
        MMC3 => (0..MMC3_CHR_REGISTERS)
            .flat_map(|register| [(Address(0x8000), register), (Address(0x8001), 7 - register)])
            .collect(),
        _ => return starts,
    };
    starts.push(("other CHR banks switched in".to_owned(), other_chr));
    starts
}
