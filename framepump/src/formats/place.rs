//! Places in memory as users write them, and places in code as they are shown.

use std::ops::Add;

#[cfg(feature = "command")]
use crate::{
    error::{Error, Result},
    files::quote,
    formats::symbols::Symbols,
};
use crate::{
    formats::rom::PRG_BANK_SIZE,
    memory_map::RAM_MIRRORS_END,
    registers::{REGISTERS_END, unmirrored},
    units::{Address, PrgOffset, Site},
};

/// An address, and which bank is meant there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub(crate) address: Address,
    pub(crate) bank: Bank,
}

/// As much as the symbols tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bank {
    /// Whichever is switched in, if the address has banks at all.
    Any,
    Known(PrgOffset),
    /// The same, but the board could put it at other addresses too.
    Floating(PrgOffset),
    /// Somewhere in the 16 KiB around this byte, on a board whose banks are smaller.
    Near(PrgOffset),
}

impl Place {
    /// The byte of PRG that it is, if that is known.
    pub(crate) fn offset(self) -> Option<PrgOffset> {
        match self.bank {
            Bank::Known(offset) | Bank::Floating(offset) => Some(offset),
            Bank::Any | Bank::Near(_) => None,
        }
    }

    /// How many bytes past this place a site lies, if it is in the same bank and not before it.
    #[inline]
    pub(crate) fn distance_to(self, site: Site) -> Option<usize> {
        let by_address = || {
            let [start, end] = [self.address, site.address].map(|address| unmirrored(address.0).0);
            end.checked_sub(start).map(usize::from)
        };
        match self.bank {
            Bank::Any => by_address(),
            Bank::Known(start) | Bank::Floating(start) => site.offset?.0.checked_sub(start.0),
            Bank::Near(near) if site.offset?.0 / PRG_BANK_SIZE == near.0 / PRG_BANK_SIZE => {
                by_address()
            }
            Bank::Near(_) => None,
        }
    }
}

impl From<Address> for Place {
    fn from(address: Address) -> Self {
        Self {
            address,
            bank: Bank::Any,
        }
    }
}

impl Add<u16> for Place {
    type Output = Self;

    fn add(self, bytes: u16) -> Self {
        let later = |offset: PrgOffset| PrgOffset(offset.0 + usize::from(bytes));
        let bank = match self.bank {
            Bank::Known(offset) => Bank::Known(later(offset)),
            Bank::Floating(offset) => Bank::Floating(later(offset)),
            bank => bank,
        };
        Self {
            address: self.address + bytes,
            bank,
        }
    }
}

/// A decimal number, or one after `$`, `0x` or `%`.
pub(crate) fn number(text: &str) -> Option<i64> {
    let prefixed = [("$", 16), ("0x", 16), ("0X", 16), ("%", 2)].into_iter();
    let (digits, radix) = (prefixed
        .filter_map(|(mark, radix)| Some((text.strip_prefix(mark)?, radix))))
    .next()
    .unwrap_or((text, 10));
    u32::from_str_radix(digits, radix).ok().map(i64::from)
}

/// The same, but it refuses one such as `0300`, which may be meant as hexadecimal.
#[cfg(feature = "command")]
pub(crate) fn plain_number(text: &str) -> Result<Option<i64>> {
    let is_padded = text.starts_with('0') && text.bytes().all(|byte| byte.is_ascii_digit());
    match number(text) {
        Some(decimal @ 10..) if is_padded => Err(Error::input(format!(
            "{} is ambiguous: write 0x{text} if it is hexadecimal, or else {decimal}",
            quote(text)
        ))),
        number => Ok(number),
    }
}

/// A number or a label, and perhaps `+` and another.
#[cfg(feature = "command")]
pub(crate) fn parse(text: &str, symbols: &Symbols) -> Result<Place> {
    let (mut sum, mut in_a_bank) = (0_i64, None);
    for term in text.split('+').map(str::trim) {
        let is_a_name =
            term.starts_with(|first: char| !first.is_ascii_digit() && !"$%".contains(first));
        sum = sum.saturating_add(match plain_number(term)? {
            Some(number) => number,
            None if is_a_name => {
                let (value, bank) = symbols.on_the_cpu_bus(term)?;
                if bank != Bank::Any {
                    in_a_bank = Some(Place {
                        address: Address(value as u16),
                        bank,
                    });
                }
                value
            }
            None => {
                let text = quote(text);
                let forms = "write `label`, `label+1`, `$0300` or `0x0300`";
                return Err(Error::input(format!("{text} is not an address; {forms}")));
            }
        });
    }
    let outside = |_| Error::input(format!("{} is {sum}, not an address", quote(text)));
    let address = u16::try_from(sum).map(Address).map_err(outside)?;
    let past_label = |label: Place| Some(label + address.0.checked_sub(label.address.0)?);
    Ok(in_a_bank.and_then(past_label).unwrap_or(address.into()))
}

pub(crate) fn is_a_register(address: Address) -> bool {
    (RAM_MIRRORS_END..REGISTERS_END.0).contains(&address.0)
}

/// Refuses a hardware register, which holds no byte to look at.
#[cfg(feature = "command")]
pub(crate) fn in_memory(place: Place) -> Result<Place> {
    if is_a_register(place.address) {
        let address = place.address;
        return Err(Error::input(format!(
            "{address} is a hardware register, not memory"
        )));
    }
    Ok(place)
}

/// Refuses a mirror of the PPU's registers, which is most likely meant as an address in video memory.
#[cfg(feature = "command")]
pub(crate) fn not_a_mirror(place: Place) -> Result<Place> {
    let (address, register) = (place.address, unmirrored(place.address.0));
    if is_a_register(address) && address != register {
        return Err(Error::input(format!(
            "to the CPU, {address} is the register {register}; to follow what goes to video memory, name $2007"
        )));
    }
    Ok(place)
}

/// An instruction, by all the names that the symbols give it.
#[cfg(feature = "command")]
pub(crate) struct CodePlace {
    pub(crate) site: Site,
    pub(crate) label: Option<String>,
    pub(crate) source: Option<(String, usize)>,
}

#[cfg(feature = "command")]
impl CodePlace {
    pub(crate) fn new(site: Site, symbols: &Symbols) -> Self {
        let line = site.offset.and_then(|at| symbols.source_map().line_at(at));
        Self {
            site,
            label: symbols
                .labels()
                .at_site(site)
                .map(|nearest| nearest.to_string()),
            source: line.map(|line| (line.file.to_string(), line.number)),
        }
    }
}

/// `label+3 ($8003), main.s:12`.
#[cfg(feature = "command")]
impl std::fmt::Display for CodePlace {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match &self.label {
            Some(label) => write!(f, "{label} ({})", self.site.address)?,
            None => write!(f, "{}", self.site)?,
        }
        match &self.source {
            Some((file, line)) => write!(f, ", {file}:{line}"),
            None => Ok(()),
        }
    }
}
