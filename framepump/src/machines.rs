//! What runs a game: a whole console, or its CPU with less around it.

pub(crate) mod bare_cpu;
pub(crate) mod console;
pub(crate) mod failure;
pub(crate) mod machine;
pub(crate) mod memory;
pub(crate) mod stepper;
pub(crate) mod watch;
