//! Each behaviour of the hardware, shown by a small cartridge that leaves its findings in zero page.

mod apu;
mod boards;
mod cpu;
mod dma;
mod files;
mod generated;
mod observer;
mod ppu;
mod shortcuts;

use framepump_nes::{Cartridge, Nes, Outputs, Pad, Region};

const CONFIG: &str = "
    MEMORY { ROM: start = $F000, size = $1000, fill = yes; }
    SEGMENTS { CODE: load = ROM; VECTORS: load = ROM, start = $FFFA; }";

/// `keep` appends A to the findings. `poke` and `video` take constants. `wait` takes cycles.
const PRELUDE: &str = "
    kept .set 0
    .macro keep
      sta kept
      kept .set kept + 1
    .endmacro
    .macro poke address, value
      lda #value
      sta address
    .endmacro
    .macro video address
      poke $2006, >(address)
      poke $2006, <(address)
    .endmacro
    .macro vblank
      .local again
      again: bit $2002
      bpl again
    .endmacro
    .macro warm_up
      vblank
      vblank
    .endmacro
    .macro wait cycles
      .repeat (cycles) / 1006
        ldy #201
        dey
        bne * - 1
        .assert >* = >(* - 3), error
      .endrepeat
      .repeat (cycles) .mod 1006 / 2 - (cycles) .mod 1006 .mod 2
        nop
      .endrepeat
      .if (cycles) .mod 1006 .mod 2
        sta $FF
      .endif
    .endmacro";

/// The last 4 KiB of PRG. `code` has `|` between its lines, and may define `nmi` and `irq`.
fn assemble(code: &str) -> Vec<u8> {
    let code = code.replace('|', "\n");
    let source = format!(
        r#".setcpu "6502X"
        {PRELUDE}
        reset:
        {code}
        done: jmp done
        .ifndef nmi
          nmi = done
        .endif
        .ifndef irq
          irq = done
        .endif
        .segment "VECTORS"
        .addr nmi, reset, irq"#
    );
    let mut build = dash_asm::Build::new("test.cfg");
    build
        .file("test.cfg", CONFIG)
        .file("test.s", source)
        .source("test.s");
    build.run().unwrap().bytes().to_vec()
}

/// `header` begins at byte 4. Each 4 KiB of PRG holds the code, with the bank's own number at
/// $xFF0. Each KiB of CHR is full of its number.
fn rom(header: &[u8], code: &str) -> Vec<u8> {
    let mut file = [b"NES\x1A", header].concat();
    file.resize(16, 0);
    let mut bank = assemble(code);
    for number in 0..usize::from(header[0]) * 4 {
        bank[0xFF0] = number as u8;
        file.extend(&bank);
    }
    for number in 0..usize::from(header[1]) * 8 {
        file.extend([number as u8; 0x400]);
    }
    file
}

/// NROM with CHR RAM.
const PLAIN: [u8; 2] = [2, 0];

/// On the exact path, and with shortcuts, which must come to the same.
fn play(file: &[u8], region: Region, frames: u32) -> Nes {
    let mut exact = Nes::new(Cartridge::new(file).unwrap(), region);
    let mut quick = exact.clone();
    // A, Select and Right on the first pad, and B on the second.
    let pads = [Pad(0xA1), Pad(0x40)];
    for frame in 1..=frames {
        exact.run_frame_exactly(pads, Outputs::default());
        quick.run_frame(pads, Outputs::default());
        assert!(quick == exact, "the shortcuts go astray in frame {frame}");
    }
    exact
}

#[track_caller]
fn expect_on(header: &[u8], code: &str, findings: &[u8]) {
    let nes = play(&rom(header, code), Region::Ntsc, 6);
    assert_eq!(&nes.ram()[..findings.len()], findings, "{code}");
}

#[track_caller]
fn expect(code: &str, findings: &[u8]) {
    expect_on(&PLAIN, code, findings);
}
