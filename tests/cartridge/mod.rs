//! The cartridge as a whole: its run to the ending, its frames, and its regions.

mod a_whole_run;
mod lag;
mod own_console;
mod pure_tick;
mod rare_paths;
mod regions;
pub(crate) mod verify_checks;
