//! `undeclared-ram`: the game counts on RAM at $6000 that a cartridge would not give it.

use rustc_hash::FxHashSet;

use super::{Check, findings::Findings, header::declares_ram, rules::Rule};
use crate::{
    formats::rom::Rom,
    machines::machine::{View, step::Step},
    registers::{CARTRIDGE_RAM, MMC3, MMC3_DECODED},
    units::Address,
};

const MMC3_RAM_CONTROL: Address = Address(0xA001);
/// A submapper of MMC3, on which that register has other meanings.
const MMC6: u8 = 1;

/// A write alone may be to a mapper or a debugger. Reading it back takes RAM.
pub(super) struct UndeclaredRam {
    lack: Option<Lack>,
    written: FxHashSet<Address>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Lack {
    NotInTheHeader,
    NeverEnabled,
}

impl UndeclaredRam {
    pub(super) fn new(rom: &Rom) -> Self {
        let board = rom.board();
        // An iNES 1 header does not tell MMC3 from MMC6, or from a board whose RAM is always on.
        let must_be_enabled = board.mapper == MMC3 && board.submapper.is_some_and(|it| it != MMC6);
        let lack = match declares_ram(rom.header()) {
            false => Some(Lack::NotInTheHeader),
            true => must_be_enabled.then_some(Lack::NeverEnabled),
        };
        Self {
            lack,
            written: FxHashSet::default(),
        }
    }
}

impl Check for UndeclaredRam {
    fn step(&mut self, step: &Step, view: View, findings: &mut Findings) {
        let Some(lack) = self.lack else {
            return;
        };
        let register = step.written.map(|at| Address(at.0 & MMC3_DECODED));
        if lack == Lack::NeverEnabled && register == Some(MMC3_RAM_CONTROL) {
            self.lack = None;
        }
        self.written.extend(
            step.written
                .filter(|address| CARTRIDGE_RAM.contains(address)),
        );
        let is_called = step.site.offset.is_some() && step.interrupt.is_none();
        let used = [step.read, Some(step.next).filter(|_| is_called)];
        for address in used
            .into_iter()
            .flatten()
            .filter(|address| CARTRIDGE_RAM.contains(address))
        {
            if self.written.contains(&address) && view.site(address).offset.is_none() {
                let finding = findings.add(Rule::UndeclaredRam, step.site, |symbols| {
                    let byte = symbols.describe(address);
                    let lack = match lack {
                        Lack::NotInTheHeader => "the header declares no RAM there",
                        Lack::NeverEnabled => "no write to $A001 has enabled MMC3's RAM",
                    };
                    format!("{byte} is written and read back, and {lack}")
                });
                finding
                    .into_iter()
                    .for_each(|finding| finding.variable = Some(address));
            }
        }
    }
}
