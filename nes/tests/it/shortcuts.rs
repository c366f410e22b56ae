//! The shortcuts are held to the exact path on generated cartridges. `cargo xtask crosscheck
//! accuracy` does the same on public ROMs.

use framepump_nes::{Cartridge, Lockstep, Pad, Region};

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
