//! Reading and writing a machine's memory by label.

use crate::{
    error::{Error, Result},
    formats::{place::Place, symbols::Symbols},
    memory_map::{RAM_MIRRORS_END, RAM_SIZE},
    units::Address,
};

/// A place in memory: a label, or an [`Address`], which saves the look-up in a hot loop.
pub trait Location: sealed::Sealed {
    /// The address that this stands for.
    fn resolve(self, symbols: &Symbols) -> Result<Address>;
}

mod sealed {
    pub trait Sealed {
        fn label(&self) -> Option<&str> {
            None
        }
    }

    impl Sealed for crate::Address {}

    impl Sealed for &str {
        fn label(&self) -> Option<&str> {
            Some(self)
        }
    }
}

impl Location for Address {
    #[inline]
    fn resolve(self, _: &Symbols) -> Result<Address> {
        Ok(self)
    }
}

impl Location for &str {
    #[inline]
    fn resolve(self, symbols: &Symbols) -> Result<Address> {
        symbols.address(self)
    }
}

/// The memory of a [`Console`](crate::Console) or a [`BareCpu`](crate::BareCpu).
///
/// # Panics
///
/// An unknown label, or an address that holds no memory, is a mistake in the calling test: these
/// methods panic and say which. [`Symbols::address`] is the fallible way.
pub trait Memory {
    /// All of RAM.
    fn ram(&self) -> &[u8; RAM_SIZE];

    /// All of RAM, to change.
    fn ram_mut(&mut self) -> &mut [u8; RAM_SIZE];

    /// The ROM's labels and constants.
    fn symbols(&self) -> &Symbols;

    /// The byte of cartridge memory at `address`, if there is one.
    fn cartridge_byte(&self, address: Address) -> Option<u8>;

    /// A byte of RAM or ROM. A label is read in its own bank.
    #[inline]
    #[track_caller]
    fn peek(&self, location: impl Location) -> u8 {
        let address = expect_address(location, self.symbols());
        if address.0 < RAM_MIRRORS_END {
            return self.ram()[usize::from(address.0) % RAM_SIZE];
        }
        match self.cartridge_byte(address) {
            Some(byte) => byte,
            None => refuse("peek", address, self.symbols(), "neither RAM nor ROM"),
        }
    }

    /// Two bytes, the low one first.
    #[inline]
    #[track_caller]
    fn peek_word(&self, location: impl Location) -> u16 {
        let address = expect_address(location, self.symbols());
        u16::from_le_bytes([self.peek(address), self.peek(address + 1)])
    }

    /// Changes a byte of RAM.
    #[inline]
    #[track_caller]
    fn poke(&mut self, location: impl Location, value: u8) {
        let address = expect_address(location, self.symbols());
        if address.0 >= RAM_MIRRORS_END {
            refuse("poke", address, self.symbols(), "not in the console's RAM");
        }
        self.ram_mut()[usize::from(address.0) % RAM_SIZE] = value;
    }

    /// The RAM from `start` up to, but without, `end`.
    #[inline]
    #[track_caller]
    fn block(&self, start: impl Location, end: impl Location) -> &[u8] {
        let start = expect_address(start, self.symbols());
        let end = expect_address(end, self.symbols());
        match self.ram().get(usize::from(start.0)..usize::from(end.0)) {
            Some(block) => block,
            None => panic!("{start} to {end} is not a block of RAM"),
        }
    }
}

#[inline]
#[track_caller]
pub(crate) fn expect_address(location: impl Location, symbols: &Symbols) -> Address {
    match location.resolve(symbols) {
        Ok(address) => address,
        Err(error) => panic!("{error}"),
    }
}

/// With the label's bank.
#[inline]
pub(crate) fn place_of(location: impl Location, symbols: &Symbols) -> Result<Place> {
    let Some(label) = location.label() else {
        return location.resolve(symbols).map(Place::from);
    };
    let (value, bank) = symbols.on_the_cpu_bus(label)?;
    let not_an_address = |_| Error::input(format!("`{label}` is {value}, not an address"));
    let address = Address(value.try_into().map_err(not_an_address)?);
    Ok(Place { address, bank })
}

#[inline]
#[track_caller]
pub(crate) fn expect_place(location: impl Location, symbols: &Symbols) -> Place {
    match place_of(location, symbols) {
        Ok(place) => place,
        Err(error) => panic!("{error}"),
    }
}

#[cold]
#[track_caller]
pub(super) fn refuse(verb: &str, address: Address, symbols: &Symbols, reason: &str) -> ! {
    panic!(
        "cannot {verb} {}: it is {reason}",
        symbols.describe(address)
    )
}
