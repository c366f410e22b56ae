//! Checks of the assembled cartridge, one file for each behaviour.
//!
//! A check takes the cartridge as an argument, so that the same check can be shown to fail on one
//! with a planted fault.

/// Makes a test of each check, on the cartridge as it ships.
macro_rules! holds {
    ($($check:ident),+ $(,)?) => {
        mod holds {
            $(
                #[test]
                fn $check() {
                    crate::run(super::$check);
                }
            )+
        }
    };
}

mod cascade;
mod damage_rules;
mod eight_checks;
mod flicker;
mod gate;
mod hazards;
mod movement;
mod protection;
mod screens;
mod sound;
mod time;
mod walls;

use std::{path::Path, sync::LazyLock, thread};

use dash_checks::{Cart, Check};
use dash_rom::Build;

fn run(check: fn(&Cart) -> Check) {
    static SHIPPED: LazyLock<Result<Cart, dash_rom::Error>> =
        LazyLock::new(|| Cart::build(&Build::new()));

    if let Err(mut failure) = check(SHIPPED.as_ref().expect("the cartridge builds")) {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("target/failures");
        let name = thread::current()
            .name()
            .unwrap_or("check")
            .replace("::holds::", "-");
        failure
            .save(folder, &name)
            .expect("the evidence can be saved");
        panic!("{failure}");
    }
}
