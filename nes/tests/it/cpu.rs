use framepump_nes::Region;

use crate::{PLAIN, expect, play, rom};

/// Raises the APU's IRQ, with the I flag still set.
const IRQ_PENDING: &str = "poke $4017, 0|wait 30180";

#[test]
fn it_powers_on_with_interrupts_off_and_the_stack_at_fd() {
    expect("php|tsx|pla|keep|txa|keep", &[0x34, 0xFC]);
}

#[test]
fn arithmetic_sets_its_flags_and_ignores_decimal_mode() {
    let flags = "php|keep|pla|and #$C3|keep";
    expect(&format!("sed|clc|lda #$79|adc #$09|{flags}"), &[0x82, 0xC0]);
    expect(&format!("sec|lda #$80|sbc #$01|{flags}"), &[0x7F, 0x41]);
    expect(&format!("sec|lda #$01|ror|{flags}"), &[0x80, 0x81]);
    expect(&format!("sec|lda #$FF|arr #$80|{flags}"), &[0xC0, 0xC1]);
    expect(
        &format!("poke $80, 1|lda #0|dcp $80|{flags}"),
        &[0x00, 0x03],
    );
}

#[test]
fn pointers_and_zero_page_indexes_wrap_within_their_page() {
    expect("poke $81, 7|ldx #$82|lda $FF,x|keep", &[7]);
    expect(
        "poke $02FF, <there|poke $0200, >there|jmp ($02FF)|brk|there: lda #1|keep",
        &[1],
    );
}

#[test]
fn an_index_that_crosses_a_page_first_reads_the_wrong_one() {
    // $3F02 is a mirror of $2002, and reading it lowers the vblank flag.
    let flag_after = |read| format!("wait 28168|ldx #$10|{read}|lda $2002|and #$80|keep");
    expect(&flag_after("lda $3FF2,x"), &[0]);
    expect(&flag_after("lda $3FF3,x"), &[0x80]);
}

#[test]
fn a_read_modify_write_writes_twice() {
    // It reads $21 from the PPU's latch, and so sets the address $2122.
    expect(
        "warm_up|poke $2003, $21|inc $2006|poke $2007, 9|video $2122|lda $2007|lda $2007|keep",
        &[9],
    );
}

#[test]
fn nothing_drives_an_empty_address_or_a_pads_high_bits() {
    expect(
        "lda $5432|keep|ldx #$FF|lda $50FF,x|keep|lda $4016|and #$E0|keep",
        &[0x54, 0x50, 0x40],
    );
}

#[test]
fn a_pad_sends_eight_buttons_and_then_ones() {
    let read = |port| format!("ldx #8|: lda {port}|lsr|rol $80|dex|bne :-|lda $80|keep");
    let (first, second) = (read("$4016"), read("$4017"));
    expect(
        &format!("poke $4016, 1|poke $4016, 0|{first}|{second}|{first}"),
        &[0xA1, 0x40, 0xFF],
    );
}

#[test]
fn cli_lets_an_irq_in_only_after_the_next_instruction() {
    expect(
        &format!("{IRQ_PENDING}|ldx #0|cli|inx|inx|irq: txa|keep"),
        &[1],
    );
    expect(
        &format!("{IRQ_PENDING}|cli|sei|jmp done|irq: pla|and #$34|keep"),
        &[0x24],
    );
}

#[test]
fn brk_skips_a_byte_and_pushes_the_b_flag() {
    expect(
        "brk|from: nop|irq: pla|and #$30|keep|pla|sec|sbc #<from|keep",
        &[0x30, 1],
    );
}

#[test]
fn shx_masks_its_value_and_on_a_crossing_its_address() {
    expect("ldx #$FF|ldy #0|shx $0500,y|lda $0500|keep", &[6]);
    expect("ldx #$05|ldy #2|shx $06FF,y|lda $0501|keep", &[5]);
}

#[test]
fn a_jam_lasts_until_reset_which_keeps_ram() {
    let mut nes = play(&rom(&PLAIN, "inc $00|.byte $02"), Region::Ntsc, 2);
    assert!(nes.cpu().is_jammed);
    nes.reset();
    assert!(!nes.cpu().is_jammed);
    nes.run_frame(Default::default(), Default::default());
    assert_eq!(nes.ram()[0], 2);
}
