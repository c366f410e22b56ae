//! The bare console, beside the whole one.

use framepump::{
    BareConsole, Buttons, Console, Cycles, Memory, Movie, PowerOnRam, Region, Rom, Symbols,
};

use crate::assert_error;

fn looper() -> Rom {
    let output = dash_asm::Build::new("cartridge.cfg")
        .file("cartridge.cfg", include_str!("cartridge.cfg"))
        .file("looper.s", include_str!("looper.s"))
        .source("looper.s")
        .run()
        .unwrap_or_else(|error| panic!("{error}"));
    let symbols = Symbols::from_debug_info("looper.dbg", &output.debug_info("looper.nes"));
    Rom::new("looper.nes", output.bytes().to_vec(), symbols.unwrap()).unwrap()
}

/// Both machines, after the first frame of the main loop.
fn boot(region: Region) -> (BareConsole, Console) {
    let rom = looper();
    let mut bare = BareConsole::new(&rom, region, PowerOnRam::Zeros).unwrap();
    let mut whole = Console::new(&rom, region, PowerOnRam::Zeros).unwrap();
    for _ in 0..10 {
        if bare.peek("frames") == 0 {
            bare.step(Buttons::NONE).unwrap();
        }
        if whole.peek("frames") == 0 {
            whole.step(Buttons::NONE);
        }
    }
    assert_eq!((bare.peek("frames"), whole.peek("frames")), (1, 1));
    (bare, whole)
}

#[test]
fn it_lags_under_the_same_load_as_the_whole_console() {
    for (region, lightest_to_lag) in Region::ALL.into_iter().zip([23, 26, 28]) {
        let start = boot(region);
        for load in 20..30 {
            let (mut bare, mut whole) = start.clone();
            let lags = bare.step(Buttons::from_bits(load)).unwrap().busy.is_none();
            whole.step(Buttons::from_bits(load));
            assert_eq!(lags, load >= lightest_to_lag, "{region}, {load}");
            bare.step(Buttons::NONE).unwrap();
            whole.step(Buttons::NONE);
            assert_eq!(whole.peek("frames"), if lags { 2 } else { 3 });
            assert_eq!(bare.block("pad", "laps"), whole.block("pad", "laps"));
        }
    }
}

#[test]
fn a_frame_is_as_long_as_on_the_whole_console() {
    for region in Region::ALL {
        let (mut bare, mut whole) = boot(region);
        for buttons in [Buttons::A, Buttons::NONE] {
            bare.step(buttons).unwrap();
            whole.step(buttons);
        }
        let laps = [bare.peek_word("laps"), whole.peek_word("laps")];
        // A lap is 11 cycles, and tetanes' Dendy has 34 too many in a frame with a DMA.
        let slack = if region == Region::Dendy { 4 } else { 1 };
        assert!(
            laps[0] > 2_500 && laps[0].abs_diff(laps[1]) <= slack,
            "{region}: {laps:?}"
        );
    }
}

#[test]
fn work_is_counted_to_the_cycle_from_the_start_of_vblank() {
    let (start, _) = boot(Region::Ntsc);
    let work = |load| start.clone().step(Buttons::from_bits(load)).unwrap();
    assert_eq!(work(9).busy.unwrap().0 - work(2).busy.unwrap().0, 7 * 1_286);
    // The interrupt, five instructions and the DMA, after what is left of a waiting instruction.
    let handler = 7 + 15 + 514;
    assert!(
        (handler..handler + 3).contains(&work(2).video.0),
        "{:?}",
        work(2)
    );

    let (mut first, mut total) = (None, Cycles(0));
    let traced = start
        .clone()
        .step_traced(Buttons::LEFT, &mut |instruction| {
            first.get_or_insert(instruction.pc);
            total.0 += instruction.cycles.0;
        });
    assert_eq!(traced.unwrap(), work(2));
    assert_eq!(Some(total), work(2).busy);
    assert_eq!(first, start.symbols().address("nmi").ok());
}

#[test]
fn its_movie_plays_on_the_whole_console() {
    let (mut bare, _) = boot(Region::Pal);
    for buttons in [Buttons::NONE, Buttons::NONE, Buttons::DOWN] {
        bare.step(buttons).unwrap();
    }
    let movie = Movie::from_fm2("run.fm2", &bare.movie().to_fm2()).unwrap();
    let whole = movie.play(&looper()).unwrap();
    assert_eq!(whole.region(), Region::Pal);
    assert_eq!(whole.peek("pad"), Buttons::DOWN.bits());
}

#[test]
fn hardware_that_it_lacks_is_named() {
    let (mut bare, _) = boot(Region::Ntsc);
    assert_error(
        bare.step(Buttons::SELECT),
        "the program read hardware at $4015; it stopped at $",
    );
}

#[test]
fn it_reads_chr_through_the_ppu_as_the_whole_console_does() {
    let source = r#"
        .byte "NES", $1A, 1, 2, $30, 0
        .res 8
        .org $C000
        reset: ldx #3
        : bit $2002
          bpl :-
          dex
          bne :-
        next_bank: txa
          sta banks,x
          lda #$1F
          sta $2006
          lda #$FD
          sta $2006
          lda $2007
          lda $2007
          sta $10,x
          lda $2007
          sta $12,x
          inx
          cpx #2
          bne next_bank
        : jmp :-
        banks: .byte 0, 1
        .res $FFFC - *
        .addr reset, reset
        .repeat 2, bank
          .res $1FFD
          .byte 10 + bank, 20 + bank, 0
        .endrepeat
    "#;
    let config =
        "MEMORY { ALL: start = 0, size = $10000, file = %O; } SEGMENTS { CODE: load = ALL; }";
    let mut build = dash_asm::Build::new("all.cfg");
    build
        .file("all.cfg", config)
        .file("reader.s", source)
        .source("reader.s");
    let output = build.run().unwrap_or_else(|error| panic!("{error}"));
    let rom = Rom::new("reader.nes", output.bytes().to_vec(), Symbols::default()).unwrap();
    let mut bare = BareConsole::new(&rom, Region::Ntsc, PowerOnRam::Zeros).unwrap();
    let mut whole = Console::new(&rom, Region::Ntsc, PowerOnRam::Zeros).unwrap();
    for _ in 0..8 {
        bare.step(Buttons::NONE).unwrap();
        whole.step(Buttons::NONE);
    }
    assert_eq!(
        [&bare.ram()[0x10..0x14], &whole.ram()[0x10..0x14]],
        [[10, 11, 20, 21]; 2]
    );
}
