use crate::expect;

/// Says whether the APU's frame flag is up a fixed time after `code`, which shows that code's length.
/// The flag rises 29,831 or 29,832 cycles after the write to $4017, as that is on a put or a get.
fn flag_after(code: &str, cycles: u32) -> String {
    format!(
        "poke $4017, 0|{code}|wait 29174 - 1006|wait {}|lda $4015|and #$40|keep",
        1006 + 653 - cycles
    )
}

#[track_caller]
fn expect_length(setup: &str, code: &str, cycles: u32) {
    expect(&format!("{setup}|{}", flag_after(code, cycles)), &[0x40]);
    expect(&format!("{setup}|{}", flag_after(code, cycles + 1)), &[0]);
}

/// After this, the write to $4017 is on a put cycle.
const ALIGN: &str = "wait 3";

#[test]
fn the_frame_flag_is_a_stopwatch() {
    expect_length(ALIGN, "nop", 2);
}

#[test]
fn oam_dma_takes_513_or_514_cycles() {
    expect_length(ALIGN, "sta $4014", 4 + 514);
    expect_length(ALIGN, "wait 3|sta $4014", 3 + 4 + 513);
}

#[test]
fn a_samples_first_fetch_takes_three_cycles() {
    expect_length(ALIGN, "poke $4015, $10", 6 + 3);
}

#[test]
fn oam_dma_copies_a_page_from_oams_own_address() {
    let read = |address| format!("poke $2003, {address}|lda $2004|keep");
    let (first, third, last) = (read(4), read(6), read(3));
    let page = "poke $0200, 1|poke $0202, $FF|poke $02FF, 9";
    expect(
        &format!("{page}|poke $2003, 4|poke $4014, 2|{first}|{third}|{last}"),
        &[1, 0xE3, 9],
    );
}

#[test]
fn a_fetch_in_a_read_of_the_pad_loses_a_button() {
    // The first pad sends 1, 0, 1. The fetch halts the fourth cycle after the write.
    let reads =
        |sample| format!("poke $4016, 1|poke $4016, 0|poke $4015, {sample}|lda $4016|and #1|keep");
    expect(&reads("$00"), &[1]);
    expect(&reads("$10"), &[0]);
}
