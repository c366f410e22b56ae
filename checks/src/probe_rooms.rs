//! Rooms that are built for measuring. The first lines of each say how it is laid out.

/// Every source of ordinary hits, the boss among them.
pub const ARENA: &str = include_str!("probe_rooms/arena.txt");
/// A gap in a ceiling.
pub const CORNER: &str = include_str!("probe_rooms/corner.txt");
/// A crusher to stand under.
pub const CRUSHER: &str = include_str!("probe_rooms/crusher.txt");
/// A pit, spikes, the pickups and a door, all on one floor.
pub const HARM: &str = include_str!("probe_rooms/harm.txt");
/// A high ledge.
pub const LEDGE: &str = include_str!("probe_rooms/ledge.txt");
/// Spikes at the end of a long floor.
pub const SPIKES: &str = include_str!("probe_rooms/spikes.txt");
/// A turret to stand in front of.
pub const TURRET: &str = include_str!("probe_rooms/turret.txt");
