//! Dash is the same on the console of `nes/` as on tetanes, in its variables and in every pixel.

use dash_checks::{Cart, Check, frames::Run};
use framepump::{Console, Memory, PowerOnRam, RAM_SIZE, Region};
use framepump_nes::{Cartridge, Nes, Pad, Recording};

holds![the_title_and_the_first_room_agree_on_every_frame];

const FRAMES: usize = 330;
/// Left out, since it shows which instruction of the idle loop an NMI came after. At 50 Hz that
/// turns on how the two clocks happened to start up.
const STACK: std::ops::Range<usize> = 0x100..0x200;

fn the_title_and_the_first_room_agree_on_every_frame(cart: &Cart) -> Check {
    for (region, own_region) in [
        (Region::Ntsc, framepump_nes::Region::Ntsc),
        (Region::Pal, framepump_nes::Region::Pal),
        (Region::Dendy, framepump_nes::Region::Dendy),
    ] {
        let movie = Run::record(cart, region)?.movie();
        let mut tetanes = Console::new(cart.rom(), region, PowerOnRam::Zeros)?;
        let mut nes = Nes::new(Cartridge::new(cart.rom().bytes()).unwrap(), own_region);
        let mut recording = Recording::default();
        for &buttons in &movie.inputs()[..FRAMES] {
            tetanes.try_step(buttons)?;
            nes.run_frame([Pad(buttons.bits()), Pad::default()], Some(&mut recording));

            let mut addresses = (0..RAM_SIZE).filter(|address| !STACK.contains(address));
            if let Some(address) =
                addresses.find(|&address| tetanes.ram()[address] != nes.ram()[address])
            {
                return Err(tetanes.fail(format!("the consoles differ at ${address:04X}")));
            }
            let picture = tetanes.picture();
            let differs = |&(index, &pixel): &(usize, &u16)| {
                let (x, y) = (index % Recording::WIDTH, index / Recording::WIDTH);
                pixel != u16::from(picture.color_at(x, y))
            };
            if let Some((index, pixel)) = recording.pixels.iter().enumerate().find(differs) {
                return Err(tetanes.fail(format!(
                    "the consoles differ in pixel {index}: ours is {pixel:#X}"
                )));
            }
        }
        assert_eq!(tetanes.peek("room"), 1, "{region}");
    }
    Ok(())
}
