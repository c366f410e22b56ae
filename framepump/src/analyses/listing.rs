//! An instruction as its author might have written it.

use rustc_hash::FxHashMap;

use crate::{
    formats::{place::is_a_register, symbols::Symbols},
    machines::machine::step::{Mode, Step},
    units::{Address, PrgOffset, Site},
};

pub(crate) const BRANCH_SIZE: u16 = 2;
/// An address that is further than this past a label of unknown size is not named by it.
const LONGEST_GUESS: usize = 0xFF;

/// Finding a line of source is slow, so it remembers them.
pub(crate) struct Listing<'a> {
    pub(crate) symbols: &'a Symbols,
    lines: FxHashMap<PrgOffset, Option<(String, usize)>>,
}

/// The address that an instruction's operand gives, before any index.
pub(crate) fn operand_address(step: &Step) -> Address {
    match step.mode {
        Mode::Relative => {
            step.site.address + BRANCH_SIZE + i16::from(step.operand as i8).cast_unsigned()
        }
        _ => Address(step.operand),
    }
}

impl<'a> Listing<'a> {
    pub(crate) fn new(symbols: &'a Symbols) -> Self {
        Self {
            symbols,
            lines: FxHashMap::default(),
        }
    }

    /// The file and the line's number.
    pub(crate) fn source(&mut self, site: Site) -> Option<(String, usize)> {
        let offset = site.offset?;
        let find = || {
            self.symbols
                .source_map()
                .line_at(offset)
                .map(|line| (line.file.to_string(), line.number))
        };
        self.lines.entry(offset).or_insert_with(find).clone()
    }

    /// Such as `sta shots,x`. `operand` is the [`operand_address`], in the bank that was switched in.
    pub(crate) fn instruction(&self, step: &Step, operand: Site) -> String {
        let name = self.name(operand, step.mode.size());
        let operand = match step.mode {
            Mode::Implied => String::new(),
            Mode::Accumulator => " a".to_owned(),
            Mode::Immediate => format!(" #${:02X}", step.operand),
            Mode::Zero | Mode::Absolute | Mode::Relative => format!(" {name}"),
            Mode::ZeroX | Mode::AbsoluteX => format!(" {name},x"),
            Mode::ZeroY | Mode::AbsoluteY => format!(" {name},y"),
            Mode::Indirect => format!(" ({name})"),
            Mode::IndirectX => format!(" ({name},x)"),
            Mode::IndirectY => format!(" ({name}),y"),
        };
        format!("{:?}", step.operation).to_lowercase() + &operand
    }

    fn name(&self, site: Site, instruction_size: usize) -> String {
        let variable = self.symbols.variables.get(&site.address);
        let nearest = self.symbols.labels().at_site(site).filter(|nearest| {
            let size = match nearest.label.size {
                _ if is_a_register(site.address) || variable.is_some() => 1,
                Some(size) if site.offset.is_none() => size,
                _ => LONGEST_GUESS,
            };
            nearest.distance < size.max(1)
        });
        let name = nearest.map(|name| name.to_string()).or(variable.cloned());
        match (name, u8::try_from(site.address.0)) {
            (Some(name), _) => name,
            (None, Ok(byte)) if instruction_size == 2 => format!("${byte:02X}"),
            (None, _) => site.address.to_string(),
        }
    }
}
