//! The 32 KiB of PRG that the CPU sees, laid flat once for each way in which it is switched.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::{
    bare_cpu::bus::{PRG_SIZE, PRG_START, Prg},
    emulator::Cartridge,
};

/// No mapper switches PRG in smaller pieces.
const SMALLEST_BANK: usize = 0x1000;
const MOST_LAYOUTS: usize = 512;

type Layout = [usize; PRG_SIZE / SMALLEST_BANK];

#[derive(Clone)]
pub(super) struct Banks {
    layout: Option<Layout>,
    prg: Arc<Prg>,
    known: FxHashMap<Layout, Arc<Prg>>,
}

impl Default for Banks {
    fn default() -> Self {
        Self {
            layout: None,
            prg: Arc::new([0; PRG_SIZE + 3]),
            known: FxHashMap::default(),
        }
    }
}

impl Banks {
    pub(super) fn prg(&self) -> &Prg {
        &self.prg
    }

    pub(super) fn update(&mut self, cartridge: &Cartridge) {
        let layout = std::array::from_fn(|bank| {
            cartridge.page_id(PRG_START + (bank * SMALLEST_BANK) as u16)
        });
        if self.layout.replace(layout) == Some(layout) {
            return;
        }
        if self.known.len() == MOST_LAYOUTS {
            self.known.clear();
        }
        let flat = self.known.entry(layout).or_insert_with(|| {
            let mut prg: Prg = [0; PRG_SIZE + 3];
            for (byte, address) in prg.iter_mut().zip(PRG_START..=u16::MAX) {
                *byte = cartridge.peek(address);
            }
            Arc::new(prg)
        });
        self.prg = Arc::clone(flat);
    }
}
