//! The shortcuts are held to the exact path on generated cartridges. `cargo xtask crosscheck
//! accuracy` does the same on public ROMs.

use framepump_nes::{
    Cartridge, Executed, Lockstep, Nes, Observer, Outputs, Pad, Picture, Region, Speaker,
};

use crate::generated;

const FRAMES: u8 = 12;

fn agree(seeds: impl Iterator<Item = u64>) {
    for seed in seeds {
        let region = [Region::Ntsc, Region::Pal, Region::Dendy, Region::Ntsc][seed as usize % 4];
        let mut consoles =
            Lockstep::new(Cartridge::new(&generated::cartridge(seed)).unwrap(), region);
        for frame in 1..=FRAMES {
            if let Err(what) = consoles.run_frame([Pad(frame.wrapping_mul(37)), Pad(frame)]) {
                panic!("with seed {seed}, {what} in frame {frame}");
            }
            if frame == 8 && seed % 16 == 0 {
                consoles.reset();
            }
        }
    }
}

#[test]
fn generated_cartridges_run_the_same_with_shortcuts() {
    // `SEEDS=20000 cargo test -p framepump-nes generated` looks further.
    agree(0..std::env::var("SEEDS").map_or(60, |count| count.parse().unwrap()));
}

#[test]
fn a_mapper_counts_the_address_that_a_dendy_rests_on_after_its_picture() {
    agree([354, 542].into_iter());
}

/// It wants a stop after so many instructions.
struct Countdown(u32);

impl Observer for Countdown {
    fn wants_a_stop(&self) -> bool {
        self.0 == 0
    }

    fn after_instruction(&mut self, _: &Nes, _: &Executed<'_>) {
        self.0 -= 1;
    }
}

#[test]
fn a_frame_is_the_same_wherever_it_is_stopped() {
    for seed in 0..24 {
        let mut whole = Nes::new(
            Cartridge::new(&generated::cartridge(seed)).unwrap(),
            Region::Ntsc,
        );
        let mut stopped = whole.clone();
        let [mut usual, mut in_parts] = <[(Picture, Speaker); 2]>::default();
        let mut stops = 0;
        for frame in 1..=FRAMES {
            let pads = [Pad(frame.wrapping_mul(37)), Pad(frame)];
            whole.run_frame(pads, outputs(&mut usual, None));
            let mut is_over =
                stopped.run_frame(pads, outputs(&mut in_parts, Some(&mut Countdown(1))));
            while !is_over {
                stops += 1;
                is_over = stopped.resume_frame(
                    pads,
                    outputs(&mut in_parts, Some(&mut Countdown(1 + stops % 97))),
                );
            }
            assert!(
                stopped == whole && in_parts == usual,
                "seed {seed}, frame {frame}"
            );
        }
        assert!(stops >= FRAMES.into());
    }
}

fn outputs<'a>(
    (picture, speaker): &'a mut (Picture, Speaker),
    observer: Option<&'a mut dyn Observer>,
) -> Outputs<'a> {
    Outputs {
        picture: Some(picture),
        speaker: Some(speaker),
        observer,
    }
}
