//! The parts of the cartridge, for saying where its bytes and its time go.

use std::{fmt, path::Path};

use crate::{GENERATED_DIR, sources::CODE_DIR};

/// A subject of the cartridge, with its code and its data.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// The hardware, and whatever belongs to no other part.
    Engine,
    /// The main loop, the menus and undo.
    Flow,
    /// Play, with the grace library.
    Sim,
    /// The rooms' data, and the code that unpacks it.
    Rooms,
    /// The background and the palette.
    Scenery,
    /// All that is drawn with sprites.
    Sprites,
    /// The HUD and other text.
    Words,
    /// The sound driver.
    Sound,
    /// The scores.
    Music,
    /// The title's demo.
    Demo,
}

/// Files and folders in the code's folder. The first match counts.
const CODE: [(&str, Part); 8] = [
    ("flow/room.s", Part::Rooms),
    ("flow", Part::Flow),
    ("grace", Part::Sim),
    ("sim", Part::Sim),
    ("sound", Part::Sound),
    ("view/scenery", Part::Scenery),
    ("view/sprites", Part::Sprites),
    ("view/words", Part::Words),
];
const GENERATED: [(&str, Part); 5] = [
    ("demo.s", Part::Demo),
    ("music.s", Part::Music),
    ("rooms.s", Part::Rooms),
    ("scenery.s", Part::Scenery),
    ("sprites.s", Part::Sprites),
];

impl Part {
    /// Every part, in the order of their declaration.
    pub const ALL: [Self; 10] = [
        Self::Engine,
        Self::Flow,
        Self::Sim,
        Self::Rooms,
        Self::Scenery,
        Self::Sprites,
        Self::Words,
        Self::Sound,
        Self::Music,
        Self::Demo,
    ];

    /// The part that a file of the assembly belongs to.
    pub fn of(file: &Path) -> Self {
        let find = |folder, places: &[(&str, Self)]| {
            let file = file.strip_prefix(folder).ok()?;
            let place = places.iter().find(|(place, _)| file.starts_with(place));
            place.map(|&(_, part)| part)
        };
        (find(CODE_DIR, &CODE).or_else(|| find(GENERATED_DIR, &GENERATED))).unwrap_or(Self::Engine)
    }
}

impl fmt::Display for Part {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Engine => "engine",
            Self::Flow => "flow",
            Self::Sim => "sim",
            Self::Rooms => "rooms",
            Self::Scenery => "scenery",
            Self::Sprites => "sprites",
            Self::Words => "words",
            Self::Sound => "sound driver",
            Self::Music => "music",
            Self::Demo => "demo",
        })
    }
}
