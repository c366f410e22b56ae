//! framepump's public interface, tried on a small cartridge.

mod bare_console;
mod bare_cpu;
#[cfg(feature = "command")]
mod command;
mod console;
mod cpu_agreement;
mod failure;
mod formats;
mod grace_audit;
mod library_examples;
mod listing_cycles;
mod movies;
mod on_request;
mod pictures;
mod search;
mod steering;
mod symbols;
mod window;

use std::{
    fmt::Display,
    io::{Cursor, Write},
    sync::LazyLock,
};

use framepump::{Buttons, Console, Frames, PowerOnRam, Region, Rom, Symbols};

/// The test cartridge's bytes and debug info.
static ASSEMBLED: LazyLock<(Vec<u8>, String)> = LazyLock::new(|| {
    let output = dash_asm::Build::new("cartridge.cfg")
        .file("cartridge.cfg", include_str!("cartridge.cfg"))
        .file("cartridge.s", include_str!("cartridge.s"))
        .source("cartridge.s")
        .run()
        .unwrap_or_else(|error| panic!("{error}"));
    (output.bytes().to_vec(), output.debug_info("cartridge.nes"))
});

fn rom() -> Rom {
    let (bytes, debug_info) = &*ASSEMBLED;
    let symbols = Symbols::from_debug_info("cartridge.dbg", debug_info).unwrap();
    Rom::new("cartridge.nes", bytes.clone(), symbols).unwrap()
}

fn rom_with_byte(offset: usize, value: u8) -> framepump::Result<Rom> {
    let mut bytes = ASSEMBLED.0.clone();
    bytes[offset] = value;
    Rom::new("edited.nes", bytes, Symbols::default())
}

/// A console ten frames after power-on, when the cartridge is drawing and reading its pad.
fn boot(region: Region, ram: PowerOnRam) -> Console {
    let mut console = Console::new(&rom(), region, ram).unwrap();
    console.run(Frames(10), Buttons::NONE);
    console
}

fn console() -> Console {
    boot(Region::Ntsc, PowerOnRam::Zeros)
}

#[track_caller]
fn assert_error<T>(result: Result<T, impl Display>, expected: &str) {
    let Err(error) = result else {
        panic!("no error, expected {expected:?}")
    };
    assert!(
        error.to_string().contains(expected),
        "expected {expected:?} in: {error}"
    );
}

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name, zip::write::SimpleFileOptions::default())
            .unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Property tests take the same cases on every run, and leave no file behind.
fn seeded() -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}
