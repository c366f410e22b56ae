//! A game's tick routine on a bare CPU, held to the memory that it declares.

use std::{ops::Range, sync::Arc};

use crate::{
    buttons::Buttons,
    error::{Error, Result},
    formats::symbols::Symbols,
    machines::{
        bare_cpu::{BareCpu, CallError, Registers},
        memory::{Location, Memory},
    },
    memory_map::RAM_SIZE,
    units::{Address, Cycles},
};

const STACK: Range<usize> = 0x100..0x200;

/// Plays a game a tick at a time, with no console. A clone is an exact snapshot.
///
/// The rest of RAM stays as it was given, and may be read. Scratch is put back before every tick,
/// so a tick depends on the state and the pad alone, and a poke to scratch is lost.
#[derive(Clone, Debug)]
pub struct Stepper {
    cpu: BareCpu,
    layout: Arc<Layout>,
}

#[derive(Debug)]
struct Layout {
    tick: Address,
    pad: Address,
    state: Vec<Range<usize>>,
    scratch: Vec<Range<usize>>,
    first_ram: [u8; RAM_SIZE],
}

impl Stepper {
    /// Starts from the RAM of `cpu`. `tick` is the routine, and `pad` the byte that it reads, with
    /// A in bit 7 and Right in bit 0. It may write to `state`, to `scratch` and to its own stack.
    /// A range is of labels or of addresses, and leaves out its end.
    pub fn new<L: Location + Copy>(
        cpu: &BareCpu,
        tick: L,
        pad: L,
        state: &[Range<L>],
        scratch: &[Range<L>],
    ) -> Result<Self> {
        let symbols = cpu.symbols();
        let blocks = |ranges: &[Range<L>]| {
            let block = |range: &Range<L>| {
                in_ram(range.start.resolve(symbols)?..range.end.resolve(symbols)?)
            };
            ranges.iter().map(block).collect::<Result<Vec<_>>>()
        };
        let pad = pad.resolve(symbols)?;
        let layout = Layout {
            tick: tick.resolve(symbols)?,
            pad,
            state: blocks(state)?,
            scratch: blocks(scratch)?,
            first_ram: *cpu.ram(),
        };

        let mut writable = [false; RAM_SIZE];
        layout
            .state
            .iter()
            .for_each(|block| writable[block.clone()].fill(true));
        if let Some(both) = layout
            .scratch
            .iter()
            .cloned()
            .flatten()
            .find(|&at| writable[at])
        {
            let place = symbols.describe(Address(both as u16));
            return Err(Error::input(format!(
                "{place} is declared as both state and scratch"
            )));
        }
        for block in layout
            .scratch
            .iter()
            .cloned()
            .chain([in_ram(pad..pad + 1)?])
        {
            writable[block].fill(true);
        }
        let mut cpu = cpu.clone();
        cpu.restrict_writes(writable);
        Ok(Self {
            cpu,
            layout: Arc::new(layout),
        })
    }

    /// Plays one tick, and returns how long the routine took. It fails as [`BareCpu::call`] does,
    /// and on a write to RAM that was not declared.
    pub fn tick(&mut self, buttons: Buttons) -> Result<Cycles, CallError> {
        let (layout, ram) = (&*self.layout, self.cpu.ram_mut());
        for block in &layout.scratch {
            ram[block.clone()].copy_from_slice(&layout.first_ram[block.clone()]);
        }
        ram[usize::from(layout.pad.0)] = buttons.bits();
        Ok(self.cpu.call(layout.tick, Registers::default())?.cycles)
    }

    pub(crate) fn state_size(&self) -> usize {
        self.layout.state.iter().map(ExactSizeIterator::len).sum()
    }

    pub(crate) fn save(&self, bytes: &mut Vec<u8>) {
        for block in &self.layout.state {
            bytes.extend_from_slice(&self.cpu.ram()[block.clone()]);
        }
    }

    /// Also resets the stack's page, so that nothing depends on what this copy ran before.
    pub(crate) fn load(&mut self, mut bytes: &[u8]) {
        let (layout, ram) = (&*self.layout, self.cpu.ram_mut());
        ram[STACK].copy_from_slice(&layout.first_ram[STACK]);
        for block in &layout.state {
            let (these, rest) = bytes.split_at(block.len());
            ram[block.clone()].copy_from_slice(these);
            bytes = rest;
        }
    }
}

fn in_ram(range: Range<Address>) -> Result<Range<usize>> {
    let Range { start, end } = range;
    if start >= end || usize::from(end.0) > RAM_SIZE {
        return Err(Error::input(format!(
            "{start} to {end} is not a block of the console's RAM"
        )));
    }
    Ok(start.0.into()..end.0.into())
}

impl Memory for Stepper {
    #[inline]
    fn ram(&self) -> &[u8; RAM_SIZE] {
        self.cpu.ram()
    }

    #[inline]
    fn ram_mut(&mut self) -> &mut [u8; RAM_SIZE] {
        self.cpu.ram_mut()
    }

    #[inline]
    fn symbols(&self) -> &Symbols {
        self.cpu.symbols()
    }

    fn cartridge_byte(&self, address: Address) -> Option<u8> {
        self.cpu.cartridge_byte(address)
    }
}
