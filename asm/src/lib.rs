//! A 6502 assembler and linker for ca65 source. It gives the same bytes as ca65 and ld65 2.19.
//!
//! ```
//! let output = dash_asm::Build::new("game.cfg")
//!     .file("game.cfg", "MEMORY { ROM: start = $8000, size = $100; } SEGMENTS { CODE: load = ROM; }")
//!     .file("game.s", "reset: lda #LIVES\n jmp reset")
//!     .source("game.s")
//!     .define("LIVES", 3)
//!     .run()?;
//! assert_eq!(output.bytes(), [0xA9, 3, 0x4C, 0x00, 0x80]);
//! # Ok::<(), dash_asm::Error>(())
//! ```

// Data goes one way: `syntax` makes tokens, `assembler` turns them into a `program`, `link` gives
// that addresses, `lint` looks for mistakes in the result, and `writers` make the listing, the
// map and the symbol files.
mod assembler;
mod builder;
mod command;
mod diagnostics;
mod disk;
mod error;
mod header;
mod limits;
mod link;
mod lint;
mod object;
mod output;
mod program;
mod save;
mod settings;
mod sources;
mod syntax;
mod unused;
mod writers;

pub use builder::Build;
#[doc(hidden)]
pub use command::run_command;
pub use error::Error;
pub use output::{Area, Output, Piece};
pub use settings::{Cpu, Feature, Warning};
