//! Rooms that are built for measuring. The first lines of each say how it is laid out.

/// Every source of ordinary hits, the boss among them.
pub const ARENA: &str = include_str!("proving/arena.txt");
/// A gap in a ceiling.
pub const CORNER: &str = include_str!("proving/corner.txt");
/// A crusher to stand under.
pub const CRUSHER: &str = include_str!("proving/crusher.txt");
/// A pit, spikes, the pickups and a door, all on one floor.
pub const HARM: &str = include_str!("proving/harm.txt");
/// A high ledge.
pub const LEDGE: &str = include_str!("proving/ledge.txt");
/// Spikes at the end of a long floor.
pub const SPIKES: &str = include_str!("proving/spikes.txt");
/// A turret to stand in front of.
pub const TURRET: &str = include_str!("proving/turret.txt");
