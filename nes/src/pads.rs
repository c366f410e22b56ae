//! Two standard pads. <https://www.nesdev.org/wiki/Standard_controller>

use crate::clock::Cycle;

pub(crate) const FIRST_PORT: u16 = 0x4016;
pub(crate) const SECOND_PORT: u16 = 0x4017;

/// The buttons that are down, in the order that a pad sends them from bit 7: A, B, Select, Start,
/// Up, Down, Left and Right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pad(pub u8);

#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct Pads {
    ports: [Port; 2],
    pub(crate) is_empty: [bool; 2],
    strobe: bool,
    /// The last cycle on which they looked at the strobe.
    now: Cycle,
}

#[derive(Clone, Default, PartialEq, Eq)]
struct Port {
    held: Pad,
    shifter: u8,
    last_read: Cycle,
    last_bit: u8,
}

impl Pads {
    pub(crate) fn hold(&mut self, pads: [Pad; 2]) {
        for (port, pad) in self.ports.iter_mut().zip(pads) {
            port.held = pad;
        }
    }

    #[inline(never)]
    pub(crate) fn write_strobe(&mut self, value: u8, now: Cycle) {
        self.catch_up(now);
        self.strobe = value & 1 != 0;
    }

    /// The strobe reaches the pads only as a put cycle begins, so they can miss a pulse of one cycle.
    pub(crate) fn catch_up(&mut self, now: Cycle) {
        let then = std::mem::replace(&mut self.now, now);
        if self.strobe && then.gets_until(now) < now - then {
            for port in &mut self.ports {
                port.shifter = port.held.0;
            }
        }
    }

    /// The next button is in bit 0, and nothing drives the top three bits.
    #[inline(never)]
    pub(crate) fn read(&mut self, address: u16, open_bus: u8, now: Cycle) -> u8 {
        self.catch_up(now);
        let number = usize::from(address % 2);
        let port = &mut self.ports[number];
        // Reads on consecutive cycles are one long pulse of the pad's clock.
        if now - port.last_read > 1 {
            if self.strobe {
                port.shifter = port.held.0;
            }
            port.last_bit = port.shifter >> 7;
            port.shifter = port.shifter << 1 | u8::from(!self.is_empty[number]);
        }
        port.last_read = now;
        open_bus & 0xE0 | port.last_bit
    }
}
