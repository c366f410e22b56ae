//! Lines that never run in the cartridge as it ships, on builds that reach them.

use dash_checks::{Cart, Check};
use framepump::{Memory, PowerOnRam, Region};

holds![
    an_overclocked_console_is_taken_for_ntsc,
    undo_works_with_its_copies_across_a_page,
];

faults! {
    an_unknown_frame_length_is_kept:
        "nes/region.s" "    ldy #REGION_NTSC\n" => "",
        an_overclocked_console_is_taken_for_ntsc,
        "was taken for region";

    the_undo_pointer_drops_its_carry:
        "flow/undo.s" "  bcc :+\n    inx\n: jsr sim_restore" => "  jsr sim_restore",
        undo_works_with_its_copies_across_a_page,
        "the state after an undo";
}

/// A count that starts higher is what a longer frame gives.
fn an_overclocked_console_is_taken_for_ntsc(cart: &Cart) -> Check {
    let edit = ("ldy #<-NTSC_LAPS", "ldy #<(9 - NTSC_LAPS)");
    let cart = cart.variant(|build| build.edit("rom/code/nes/region.s", edit.0, edit.1))?;
    let console = cart.boot(Region::Pal, PowerOnRam::Zeros)?;
    match console.peek("region") {
        0 => Ok(()),
        region => Err(console.fail(format!("it was taken for region {region}"))),
    }
}

fn undo_works_with_its_copies_across_a_page(cart: &Cart) -> Check {
    // The room ends under a copy's length before the page does.
    let placed = "UNDO: load = RAM, type = bss;\nBSS:";
    let cart = cart.variant(|build| {
        build.edit("rom/code/flow/undo.s", ".bss", ".segment \"UNDO\"");
        build.edit("rom/code/dash.cfg", "BSS:", placed)
    })?;
    let symbols = cart.rom().symbols();
    let first = symbols.address("undo_copies")?.0;
    assert_ne!(
        first >> 8,
        (first + symbols.value("UNDO_COPY_SIZE")? as u16) >> 8
    );
    crate::undo::takeoffs::the_world_returns_byte_for_byte_to_the_tick_before_takeoff(&cart)
}
