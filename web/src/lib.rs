//! The console as a WebAssembly module. `framepump/page/web/console.js` is its only caller.
//!
//! Only numbers cross the boundary. The page reads and writes the module's memory at the addresses
//! that it is given, each of which is good until the next frame. All state is in that memory, so a
//! copy of it is a snapshot.

mod machine;

use std::cell::RefCell;

use framepump_nes::{Pad, Region, SAMPLE_RATE};

use crate::machine::Machine;

thread_local! {
    static FILE: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static MACHINE: RefCell<Option<Machine>> = const { RefCell::new(None) };
}

fn with_machine<T>(action: impl FnOnce(&mut Machine) -> T) -> T {
    MACHINE.with_borrow_mut(|machine| action(machine.as_mut().expect("it is switched on first")))
}

/// Returns the address at which the page is to put a ROM file of this size.
#[unsafe(no_mangle)]
pub extern "C" fn make_room_for_file(size: usize) -> *mut u8 {
    FILE.with_borrow_mut(|file| {
        file.resize(size, 0);
        file.as_mut_ptr()
    })
}

/// Switches on with that file, and says whether it is a cartridge that can run.
#[unsafe(no_mangle)]
pub extern "C" fn switch_on() -> bool {
    MACHINE.set(Machine::new(&FILE.take()));
    MACHINE.with_borrow(Option::is_some)
}

/// Whether the cartridge runs at 50 Hz.
#[unsafe(no_mangle)]
pub extern "C" fn is_50_hz() -> bool {
    with_machine(|machine| machine.region != Region::Ntsc)
}

/// The samples in a second of sound.
#[unsafe(no_mangle)]
pub extern "C" fn sample_rate() -> u32 {
    SAMPLE_RATE
}

/// Presses the reset button.
#[unsafe(no_mangle)]
pub extern "C" fn reset() {
    with_machine(|machine| machine.nes.reset());
}

/// Runs a frame with these buttons held.
#[unsafe(no_mangle)]
pub extern "C" fn run_frame(first_pad: u8, second_pad: u8) {
    with_machine(|machine| machine.run_frame([Pad(first_pad), Pad(second_pad)]));
}

/// Whether the CPU has run an opcode that stops it until a reset.
#[unsafe(no_mangle)]
pub extern "C" fn is_jammed() -> bool {
    with_machine(|machine| machine.nes.cpu().is_jammed)
}

/// The last frame's 256 by 240 pixels.
#[unsafe(no_mangle)]
pub extern "C" fn pixels() -> *const u16 {
    with_machine(|machine| machine.picture.pixels.as_ptr())
}

/// The last frame's sound.
#[unsafe(no_mangle)]
pub extern "C" fn samples() -> *const f32 {
    with_machine(|machine| machine.speaker.samples().as_ptr())
}

/// How many samples that is.
#[unsafe(no_mangle)]
pub extern "C" fn sample_count() -> usize {
    with_machine(|machine| machine.speaker.samples().len())
}

/// The console's 2 KiB of RAM.
#[unsafe(no_mangle)]
pub extern "C" fn ram() -> *const u8 {
    with_machine(|machine| machine.nes.ram().as_ptr())
}

/// The cartridge's RAM with a battery, or its flash memory.
#[unsafe(no_mangle)]
pub extern "C" fn saved_game() -> *mut u8 {
    with_machine(|machine| machine.saved_game().as_mut_ptr())
}

/// How many bytes that is, or 0 if the cartridge has neither.
#[unsafe(no_mangle)]
pub extern "C" fn saved_game_size() -> usize {
    with_machine(|machine| machine.saved_game().len())
}
