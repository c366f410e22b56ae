//! Names a place from the nearest label.

use std::{cmp::Reverse, fmt};

use super::{Definition, Home};
use crate::units::{Address, PrgOffset, Site};

#[derive(Clone, Default)]
pub(crate) struct Labels {
    /// By address, with the best name for an address last.
    all: Vec<Label>,
    /// Indices of those whose bank is known, by offset and in the same way.
    in_prg: Vec<(PrgOffset, usize)>,
}

#[derive(Clone)]
pub(crate) struct Label {
    pub(crate) name: String,
    pub(crate) address: Address,
    pub(crate) offset: Option<PrgOffset>,
    /// The bytes that it covers, if the assembler knew.
    pub(crate) size: Option<usize>,
    pub(crate) is_proc: bool,
    /// Where the `.proc` around it ends. It names nothing from there on.
    end: Option<PrgOffset>,
}

/// A place, some bytes past a label. It displays as `label` or `label+3`.
#[derive(Clone, Copy)]
pub(crate) struct LabelOffset<'a> {
    pub(crate) label: &'a Label,
    pub(crate) distance: usize,
}

impl Labels {
    pub(super) fn new(definitions: &[Definition]) -> Self {
        let mut definitions = Vec::from_iter(definitions);
        definitions.retain(|label| matches!(label.home, Home::Cpu(_) | Home::Stored(_)));
        // ca65 names a macro's local labels `LOCAL-MACRO_SYMBOL-0001`, which tells nobody anything.
        definitions.retain(|label| label.is_label && !label.name.contains('-'));
        // A variable or routine names its first byte better than a marker or an inner label does.
        definitions.sort_by_key(|label| {
            let depth = label.name.matches([':', '@']).count();
            let is_a_routine = label.is_proc || label.is_jumped_to && depth == 0;
            (
                label.value,
                is_a_routine,
                label.size.is_some(),
                Reverse(depth),
            )
        });
        let label = |definition: &Definition| {
            Some(Label {
                address: Address(definition.value.try_into().ok()?),
                name: definition.name.clone(),
                offset: definition.offset(),
                is_proc: definition.is_proc && definition.offset().is_some(),
                end: None,
                size: definition.size.and_then(|size| size.try_into().ok()),
            })
        };
        let mut all: Vec<_> = definitions.into_iter().filter_map(label).collect();
        let mut in_prg: Vec<_> = (all.iter().enumerate())
            .filter_map(|(index, label)| Some((label.offset?, index)))
            .collect();
        in_prg.sort();
        let mut end = None;
        for here in in_prg.chunk_by(|one, next| one.0 == next.0) {
            let start = here[0].0;
            let sizes = here
                .iter()
                .filter_map(|&(_, index)| all[index].size.filter(|_| all[index].is_proc));
            end = end
                .filter(|&end| end > start)
                .max(sizes.max().map(|size| PrgOffset(start.0 + size)));
            here.iter().for_each(|&(_, index)| all[index].end = end);
        }
        Self { all, in_prg }
    }

    #[cfg(feature = "command")]
    pub(crate) fn iter(&self) -> impl Iterator<Item = &Label> {
        self.all.iter()
    }

    /// The nearest label at or below an address in the same kind of memory, whatever its bank.
    pub(crate) fn at_address(&self, address: Address) -> Option<LabelOffset<'_>> {
        let below = self.all.partition_point(|label| label.address <= address);
        let label = self.all[..below].last()?;
        let distance = usize::from(address.0 - label.address.0);
        (memory_kind(label.address) == memory_kind(address))
            .then_some(LabelOffset { label, distance })
    }

    /// The same for code, in its own bank if the symbols tell the banks apart.
    pub(crate) fn at_site(&self, site: Site) -> Option<LabelOffset<'_>> {
        let (label, distance) = self.below(site).next()?;
        Some(LabelOffset { label, distance })
    }

    /// The smallest `.proc` that holds an instruction.
    pub(crate) fn proc_at(&self, site: Site) -> Option<&Label> {
        let mut below = self.below(site);
        below.find_map(|(label, distance)| {
            (label.is_proc && label.size > Some(distance)).then_some(label)
        })
    }

    /// The nearest label at or below an instruction that is not a cheap one.
    pub(crate) fn heading_at(&self, site: Site) -> Option<&Label> {
        self.below(site)
            .map(|(label, _)| label)
            .find(|label| !label.name.contains('@'))
    }

    /// The labels at or below code in its own memory, and how far below, with the nearest first.
    fn below(&self, site: Site) -> Box<dyn Iterator<Item = (&Label, usize)> + '_> {
        let Some(offset) = site.offset.filter(|_| !self.in_prg.is_empty()) else {
            let end = self
                .all
                .partition_point(|label| label.address <= site.address);
            let labels = self.all[..end].iter().rev();
            let near = labels
                .take_while(move |label| memory_kind(label.address) == memory_kind(site.address));
            return Box::new(
                near.map(move |label| (label, usize::from(site.address.0 - label.address.0))),
            );
        };
        let end = self.in_prg.partition_point(|&(start, _)| start <= offset);
        let labels = self.in_prg[..end].iter().rev();
        let labels = labels
            .take_while(move |&&(_, index)| self.all[index].end.is_none_or(|end| offset < end));
        Box::new(labels.map(move |&(start, index)| (&self.all[index], offset.0 - start.0)))
    }
}

impl fmt::Display for LabelOffset<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.distance {
            0 => f.pad(&self.label.name),
            distance => f.pad(&format!("{}+{distance}", self.label.name)),
        }
    }
}

fn memory_kind(address: Address) -> &'static str {
    match address.0 {
        0x0000..=0x00FF => "zero page",
        0x0100..=0x01FF => "stack",
        0x0200..=0x1FFF => "RAM",
        0x2000..=0x5FFF => "registers",
        0x6000..=0x7FFF => "cartridge RAM",
        0x8000..=0xFFFF => "ROM",
    }
}
