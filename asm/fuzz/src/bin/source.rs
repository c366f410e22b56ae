//! Any bytes as source.

#![no_main]

libfuzzer_sys::fuzz_target!(|source: &[u8]| {
    dash_asm_fuzz::build(include_bytes!("../../../tests/cases/plain.cfg"), source);
});
