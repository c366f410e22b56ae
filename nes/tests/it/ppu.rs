use framepump_nes::{Outputs, Picture, Region};

use crate::{PLAIN, expect, play, rom};

/// Tile 0 is solid, in white for the background and red for sprites. All sprites are hidden.
const SCENE: &str = "warm_up|video $0000|lda #$FF|.repeat 8|sta $2007|.endrepeat\
    |video $3F00|poke $2007, $0F|poke $2007, $30|video $3F11|poke $2007, $16|video $0000\
    |ldx #0|lda #$F0|: sta $2004|dex|bne :-";

pub(crate) fn sprite(y: u8, attributes: u8, x: u8) -> String {
    format!("poke $2004, {y}|poke $2004, 0|poke $2004, {attributes}|poke $2004, {x}")
}

pub(crate) fn showing(sprites: &[String], mask: u8) -> String {
    format!(
        "{SCENE}|{}|poke $2003, 0|vblank|poke $2001, {mask}",
        sprites.join("|")
    )
}

fn picture_of(file: &[u8], region: Region) -> Picture {
    let mut picture = Picture::default();
    play(file, region, 5).run_frame(
        Default::default(),
        Outputs {
            picture: Some(&mut picture),
            ..Outputs::default()
        },
    );
    picture
}

/// The sprites' two flags, after a whole picture.
#[track_caller]
fn expect_flags(sprites: &[String], mask: u8, flags: u8) {
    expect(
        &format!("{}|vblank|lda $2002|and #$60|keep", showing(sprites, mask)),
        &[flags],
    );
}

#[test]
fn a_frame_has_its_regions_cycles() {
    for (region, mask, two_frames) in [
        (Region::Ntsc, 0, 59_561),
        (Region::Pal, 0x18, 66_495),
        (Region::Dendy, 0x18, 70_928),
    ] {
        let mut nes = play(
            &rom(&PLAIN, &format!("warm_up|poke $2001, {mask}")),
            region,
            3,
        );
        let start = nes.now();
        for _ in 0..2 {
            nes.run_frame(Default::default(), Outputs::default());
        }
        let cycles = nes.now() - start;
        // A frame ends with an instruction, and here those take three cycles.
        assert!(cycles.abs_diff(two_frames) < 3, "{region:?} {cycles}");
    }
}

#[test]
fn writes_are_ignored_until_it_has_warmed_up() {
    let counting = "jmp done|nmi: inc $00|rti";
    expect(&format!("poke $2000, $80|{counting}"), &[0]);
    expect(&format!("warm_up|poke $2000, $80|{counting}"), &[3]);
}

#[test]
fn enabling_nmi_in_vblank_raises_one_each_time() {
    let toggle = "poke $2000, $80|poke $2000, 0";
    expect(
        &format!(
            "warm_up|wait 30180|{toggle}|{toggle}|bit $2002|{toggle}|jmp done|nmi: inc $00|rti"
        ),
        &[2],
    );
}

#[test]
fn video_reads_are_buffered_but_for_the_palette() {
    expect(
        "warm_up|video $2000|poke $2007, 5|video $2000|lda $2007|keep|lda $2007|keep",
        &[0, 5],
    );
    expect(
        "warm_up|video $3F10|poke $2007, $FF|video $3F00|lda $2007|keep",
        &[0x3F],
    );
}

#[test]
fn a_write_only_register_reads_as_the_last_byte_until_that_decays() {
    let file = rom(&PLAIN, "poke $2003, $5A|: lda $2000|sta $00|jmp :-");
    assert_eq!(
        [5, 60].map(|frames| play(&file, Region::Ntsc, frames).ram()[0]),
        [0x5A, 0]
    );
}

#[test]
pub(crate) fn sprite_zero_hits_only_where_both_are_drawn() {
    for (x, mask, flag) in [
        (100, 0x1E, 0x40),
        (100, 0x16, 0),
        (0, 0x18, 0),
        (1, 0x18, 0x40),
        (254, 0x1E, 0x40),
        (255, 0x1E, 0),
    ] {
        expect_flags(&[sprite(50, 0, x)], mask, flag);
    }
}

#[test]
fn the_overflow_flag_has_its_bug() {
    let eight = vec![sprite(50, 0, 0); 8];
    let with = |more: &[String]| [&eight, more].concat();
    expect_flags(&eight, 0x08, 0);
    expect_flags(&with(&[sprite(50, 0, 0)]), 0x08, 0x20);
    // After a miss it takes the next sprite's tile for its Y.
    expect_flags(&with(&[sprite(200, 0, 0), sprite(50, 0, 0)]), 0x08, 0);
}

#[test]
fn a_sprite_behind_the_background_hides_later_ones_too() {
    let sprites = [sprite(9, 0x20, 20), sprite(9, 0, 24)];
    let picture = picture_of(&rom(&PLAIN, &showing(&sprites, 0x1E)), Region::Ntsc);
    let pixel = |x, y: usize| picture.pixels[y * Picture::WIDTH + x];
    assert_eq!(
        [
            pixel(27, 10),
            pixel(28, 10),
            pixel(31, 17),
            pixel(32, 10),
            pixel(28, 9)
        ],
        [0x30, 0x16, 0x16, 0x30, 0x30]
    );
}

#[test]
fn emphasis_swaps_red_and_green_at_50_hz() {
    let file = rom(&PLAIN, &showing(&[], 0x2A));
    assert_eq!(
        [Region::Ntsc, Region::Pal].map(|region| picture_of(&file, region).pixels[0]),
        [0x70, 0xB0]
    );
}

#[test]
fn a_sprite_reaches_the_last_column_and_does_not_wrap_to_the_top_line() {
    let sprites = [sprite(50, 0, 250), sprite(239, 0, 100)];
    let picture = picture_of(&rom(&PLAIN, &showing(&sprites, 0x14)), Region::Ntsc);
    let pixel = |x, y: usize| picture.pixels[y * Picture::WIDTH + x];
    assert_eq!(
        [pixel(255, 51), pixel(0, 51), pixel(100, 0)],
        [0x16, 0x0F, 0x0F]
    );
}

#[test]
fn the_palette_keeps_six_bits_of_a_colour() {
    let picture = picture_of(
        &rom(&PLAIN, "warm_up|video $3F00|poke $2007, $E1|video $0000"),
        Region::Ntsc,
    );
    assert_eq!(picture.pixels[0], 0x21);
}
