//! Two standard pads. <https://www.nesdev.org/wiki/Standard_controller>

use crate::region::Cycle;

/// The buttons that are down, in the order that a pad sends them from bit 7: A, B, Select, Start,
/// Up, Down, Left and Right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pad(pub u8);

#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct Pads {
    ports: [Port; 2],
    strobe: bool,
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

    pub(crate) fn write_strobe(&mut self, value: u8) {
        self.strobe = value & 1 != 0;
    }

    /// The strobe reaches the pads only as a put cycle begins, so they can miss a pulse of one cycle.
    pub(crate) fn tick(&mut self, now: Cycle) {
        if self.strobe && !now.is_get() {
            for port in &mut self.ports {
                port.shifter = port.held.0;
            }
        }
    }

    /// The next button, in bit 0.
    pub(crate) fn read(&mut self, port: usize, now: Cycle) -> u8 {
        let port = &mut self.ports[port];
        // Reads on consecutive cycles are one long pulse of the pad's clock.
        if now.since(port.last_read) > 1 {
            if self.strobe {
                port.shifter = port.held.0;
            }
            port.last_bit = port.shifter >> 7;
            port.shifter = port.shifter << 1 | 1;
        }
        port.last_read = now;
        port.last_bit
    }
}
