//! framepump's own console is not its own only witness: Dash is the same on tetanes, and the same
//! on the exact path as with shortcuts.

use dash_checks::{Cart, Check, frames::Run};
use framepump::{Console, Emulator, Memory, Picture, PowerOnRam, RAM_SIZE, Region};
use framepump_nes::{Cartridge, Lockstep, Pad};

holds![
    every_rooms_route_is_the_same_on_tetanes,
    the_title_and_the_first_room_are_the_same_on_tetanes_at_50_hz,
    the_shortcuts_change_nothing,
];

/// Into the second room.
const FIRST_FRAMES: usize = 330;

fn every_rooms_route_is_the_same_on_tetanes(cart: &Cart) -> Check {
    let last = compare_with_tetanes(cart, Region::Ntsc, usize::MAX)?;
    assert_eq!(last.peek("game_state"), 3);
    Ok(())
}

fn the_title_and_the_first_room_are_the_same_on_tetanes_at_50_hz(cart: &Cart) -> Check {
    for region in [Region::Pal, Region::Dendy] {
        assert_eq!(
            compare_with_tetanes(cart, region, FIRST_FRAMES)?.peek("room"),
            1
        );
    }
    Ok(())
}

/// In every byte and every pixel, after every frame. The stack shows which instruction an NMI came after.
fn compare_with_tetanes(cart: &Cart, region: Region, frames: usize) -> Check<Console> {
    let power_on = |emulator| Console::on(emulator, cart.rom(), region, PowerOnRam::Zeros);
    let (mut own, mut tetanes) = (power_on(Emulator::Framepump)?, power_on(Emulator::Tetanes)?);
    for &buttons in Run::record(cart, region)?
        .movie()
        .inputs()
        .iter()
        .take(frames)
    {
        own.try_step(buttons)?;
        tetanes.try_step(buttons)?;
        if let Some(address) =
            (0..RAM_SIZE).find(|&address| own.ram()[address] != tetanes.ram()[address])
        {
            return Err(own.fail(format!("tetanes differs at ${address:04X}")));
        }
        if !look_alike(&own.picture(), &tetanes.picture()) {
            return Err(own.fail("tetanes shows another picture"));
        }
    }
    Ok(own)
}

/// tetanes draws no sprite in the last column of pixels, as docs/framepump/console.md says.
fn look_alike(own: &Picture, tetanes: &Picture) -> bool {
    let mut pixels =
        (0..Picture::HEIGHT).flat_map(|y| (0..Picture::WIDTH - 1).map(move |x| (x, y)));
    own == tetanes || pixels.all(|(x, y)| own.rgb_at(x, y) == tetanes.rgb_at(x, y))
}

fn the_shortcuts_change_nothing(cart: &Cart) -> Check {
    use framepump_nes::Region::{Dendy, Ntsc, Pal};
    for (region, own_region) in Region::ALL.into_iter().zip([Ntsc, Pal, Dendy]) {
        let mut consoles = Lockstep::new(Cartridge::new(cart.rom().bytes()).unwrap(), own_region);
        for (frame, buttons) in
            (1..).zip(&Run::record(cart, region)?.movie().inputs()[..FIRST_FRAMES])
        {
            let outcome = consoles.run_frame([Pad(buttons.bits()), Pad::default()]);
            assert_eq!(outcome, Ok(()), "on {region}, in frame {frame}");
        }
    }
    Ok(())
}
