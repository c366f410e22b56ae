//! The ways in which test ROMs say how they did.

use framepump::{Buttons, Frames};
use framepump_nes::{Lockstep, Nes, Pad};

/// A failure holds what the ROM said.
pub(super) type Verdict = Result<(), String>;

/// The longest of them takes about a minute.
const TIME_LIMIT: Frames = Frames(6_000);
const BETWEEN_LOOKS: Frames = Frames(10);

const STATUS: u16 = 0x6000;
const SIGNATURE: [u8; 3] = [0xDE, 0xB0, 0x61];
const RUNNING: u8 = 0x80;
const WANTS_RESET: u8 = 0x81;

/// The last words of a pass. Two ROMs end on a checksum, which varies with how a console's clocks
/// start up; their sources list these.
const PASSES: [&str; 8] = [
    "PASSED", "$01", "159A7A8F", "5E3DF9C4", "85CFD627", "F018C287", "440EF923", "E52F41A5",
];

/// The newer ones report in the cartridge's RAM, and the older ones only on the screen.
pub(super) fn of_a_single_test(mut nes: Lockstep) -> Verdict {
    for _ in 0..TIME_LIMIT.0 / BETWEEN_LOOKS.0 {
        run(&mut nes, BETWEEN_LOOKS, Buttons::NONE)?;
        match status(nes.exact()) {
            Some(0) => return Ok(()),
            Some(RUNNING) => {}
            Some(WANTS_RESET) => {
                run(&mut nes, BETWEEN_LOOKS, Buttons::NONE)?;
                nes.reset();
            }
            Some(code) => return Err(format!("code {code}: {}", screen(nes.exact()))),
            None => {
                let words = screen(nes.exact());
                if PASSES.iter().any(|pass| words.ends_with(pass)) {
                    return Ok(());
                } else if words.contains("FAILED") {
                    run(&mut nes, BETWEEN_LOOKS, Buttons::NONE)?;
                    break;
                }
            }
        }
    }
    Err(screen(nes.exact()))
}

/// How many of its tests passed, and how many there are.
pub(super) fn of_accuracy_coin(mut nes: Lockstep) -> Result<(u8, u8), String> {
    const IS_RUNNING: usize = 0x35;
    const TESTS: usize = 0x37;
    const PASSED: usize = 0x38;

    run(&mut nes, Frames(120), Buttons::NONE)?;
    run(&mut nes, BETWEEN_LOOKS, Buttons::START)?;
    for _ in 0..TIME_LIMIT.0 {
        run(&mut nes, Frames(1), Buttons::NONE)?;
        if nes.exact().ram()[IS_RUNNING] != 1 {
            // It counts the results as it draws them.
            run(&mut nes, Frames(30), Buttons::NONE)?;
            let ram = nes.exact().ram();
            return Some((ram[PASSED], ram[TESTS]))
                .filter(|&(_, tests)| tests > 0)
                .ok_or("it ran no test".into());
        }
    }
    Err("it did not finish".into())
}

/// Any other ROM is only played, with a tap of Start now and then.
pub(super) fn of_a_game(mut nes: Lockstep) -> Verdict {
    for buttons in [
        Buttons::NONE,
        Buttons::RIGHT | Buttons::A,
        Buttons::LEFT | Buttons::B,
    ]
    .repeat(3)
    {
        run(&mut nes, Frames(90), buttons)?;
        run(&mut nes, BETWEEN_LOOKS, Buttons::START)?;
    }
    Ok(())
}

/// It fails if a shortcut leaves the exact path.
fn run(nes: &mut Lockstep, frames: Frames, buttons: Buttons) -> Verdict {
    Ok((0..frames.0).try_for_each(|_| nes.run_frame([Pad(buttons.bits()), Pad::default()]))?)
}

fn status(nes: &Nes) -> Option<u8> {
    let is_signed = (STATUS + 1..)
        .zip(SIGNATURE)
        .all(|(address, byte)| nes.peek(address) == Some(byte));
    nes.peek(STATUS).filter(|_| is_signed)
}

/// The first nametable's words, in capitals. These ROMs number their tiles as ASCII does.
fn screen(nes: &Nes) -> String {
    let tiles = Vec::from_iter((0x2000..0x23C0).map(|address| nes.cartridge().read_video(address)));
    let words = tiles
        .split(|tile| !tile.is_ascii_graphic())
        .filter(|word| !word.is_empty());
    Vec::from_iter(words.map(String::from_utf8_lossy))
        .join(" ")
        .to_uppercase()
}
