//! Checks of the assembled cartridge, in folders by subject.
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
                crate::support::faults::expect_caught(&[$(($file, $from, $to)),+], $check, $complaint);
            }
        )+
    };
}

mod cartridge;
mod cascade;
mod commands;
mod controls;
mod damage;
mod grace;
mod menus;
mod picture;
mod search;
mod sound;
mod support;
mod undo;
mod world;

use std::{sync::LazyLock, thread};

use dash_checks::{Cart, Check};
use dash_rom::Build;

fn shipped() -> &'static Cart {
    static SHIPPED: LazyLock<Result<Cart, dash_rom::Error>> =
        LazyLock::new(|| Cart::build(&Build::new()));
    SHIPPED.as_ref().expect("the cartridge builds")
}

fn run(check: fn(&Cart) -> Check) {
    if let Err(mut failure) = check(shipped()) {
        let folder = dash_rom::workspace().join("target/failures");
        let name = thread::current()
            .name()
            .unwrap_or("check")
            .replace("::holds::", "-")
            .replace("::", "-");
        failure
            .save(folder, &name)
            .expect("the evidence can be saved");
        panic!("{failure}");
    }
}
