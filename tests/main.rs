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

/// Makes a test of each planted fault. An entry is a name, its edits, the check, and a part of that check's complaint.
macro_rules! faults {
    ($($name:ident: $($file:literal $from:literal => $to:literal)and+, $check:path, $complaint:literal;)+) => {
        $(
            #[test]
            fn $name() {
                crate::faults::expect_caught(&[$(($file, $from, $to)),+], $check, $complaint);
            }
        )+
    };
}

mod a_whole_run;
mod assists;
mod boss;
mod cascade;
mod checkpoints;
mod chords;
mod command;
mod damage_rules;
mod dash;
mod demo;
mod devices;
mod edge_guard;
mod eight_checks;
mod faults;
mod fights;
mod flicker;
mod frames;
mod gate;
mod gates;
mod hazards;
mod kept_presses;
mod knockback;
mod library;
mod meetings;
mod movement;
mod passwords;
mod pause;
mod promises;
mod protection;
mod purity;
mod rare_paths;
mod reading;
mod records;
mod rooms;
mod routes;
mod scenery;
mod screens;
mod sound;
mod sprites;
mod support;
mod takeback;
mod time;
mod undo;
mod undo_footing;
mod walls;
mod windows;

use std::{path::Path, sync::LazyLock, thread};

use dash_checks::{Cart, Check};
use dash_rom::Build;

fn shipped() -> &'static Cart {
    static SHIPPED: LazyLock<Result<Cart, dash_rom::Error>> =
        LazyLock::new(|| Cart::build(&Build::new()));
    SHIPPED.as_ref().expect("the cartridge builds")
}

fn run(check: fn(&Cart) -> Check) {
    if let Err(mut failure) = check(shipped()) {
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
