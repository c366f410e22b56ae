//! Any bytes as a linker config.

#![no_main]

const SOURCE: &str = r#"
.export start, SIZE = $100
.constructor start
.zeropage
pointer: .res 2
.code
start: lda (pointer), y
  sta $8000
  bne start
.data
  .align 4
  .word start
"#;

libfuzzer_sys::fuzz_target!(|config: &[u8]| {
    dash_asm_fuzz::build(config, SOURCE.as_bytes());
});
