//! The characters of a room's grid.

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mark {
    Air,
    FarWall,
    Ornament,
    JumpSign,
    DashSign,
    Wall,
    Ledge,
    CrumblingLedge,
    FirstBlock,
    SecondBlock,
    CrackedBlock,
    Switch,
    Gem,
    Key,
    Spring,
    Lift,
    LevelTrack,
    UprightTrack,
    Start,
    Door,
    Flag,
    Coin,
    Heart,
    Spikes,
    HangingSpikes,
    Patrol(Side),
    Crusher(Beat),
    Turret(Side),
    Bat,
    Wisp,
    Shade,
    Spinner(Side),
    Leaper(Beat),
    Boss,
}

/// The way that a thing faces, or sets off.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Side {
    Left,
    Right,
}

/// Hazards of the two beats take turns.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Beat {
    On,
    Off,
}

const LEGEND: &[(char, Mark, &str)] = &[
    ('.', Mark::Air, "air"),
    (':', Mark::FarWall, "far wall"),
    ('n', Mark::Ornament, "ornament"),
    ('a', Mark::JumpSign, "sign"),
    ('b', Mark::DashSign, "sign"),
    ('#', Mark::Wall, "wall"),
    ('=', Mark::Ledge, "ledge"),
    ('%', Mark::CrumblingLedge, "crumbling ledge"),
    ('1', Mark::FirstBlock, "block"),
    ('2', Mark::SecondBlock, "block"),
    ('x', Mark::CrackedBlock, "cracked block"),
    ('g', Mark::Gem, "gem"),
    ('k', Mark::Key, "key"),
    ('*', Mark::Switch, "switch"),
    ('J', Mark::Spring, "spring"),
    ('L', Mark::Lift, "lift"),
    ('-', Mark::LevelTrack, "track"),
    ('|', Mark::UprightTrack, "track"),
    ('S', Mark::Start, "start"),
    ('D', Mark::Door, "door"),
    ('F', Mark::Flag, "checkpoint"),
    ('o', Mark::Coin, "coin"),
    ('h', Mark::Heart, "heart"),
    ('^', Mark::Spikes, "spikes"),
    ('v', Mark::HangingSpikes, "spikes"),
    ('<', Mark::Patrol(Side::Left), "patrol"),
    ('>', Mark::Patrol(Side::Right), "patrol"),
    ('C', Mark::Crusher(Beat::On), "crusher"),
    ('c', Mark::Crusher(Beat::Off), "crusher"),
    ('{', Mark::Turret(Side::Left), "turret"),
    ('}', Mark::Turret(Side::Right), "turret"),
    ('w', Mark::Bat, "bat"),
    ('e', Mark::Wisp, "wisp"),
    ('G', Mark::Shade, "shade"),
    ('(', Mark::Spinner(Side::Left), "spinner"),
    (')', Mark::Spinner(Side::Right), "spinner"),
    ('!', Mark::Leaper(Beat::On), "leaper"),
    ('i', Mark::Leaper(Beat::Off), "leaper"),
    ('B', Mark::Boss, "boss"),
];

impl Mark {
    /// The error is the cause, for a message.
    pub(crate) fn read(found: char) -> Result<Self, String> {
        if let Some(&(_, mark, _)) = LEGEND.iter().find(|(known, ..)| *known == found) {
            return Ok(mark);
        }
        let legend = LEGEND.chunk_by(|a, b| a.2 == b.2).map(|alike| {
            let marks = String::from_iter(alike.iter().map(|entry| entry.0));
            format!("{marks} {}", alike[0].2)
        });
        let legend = Vec::from_iter(legend).join(", ");
        Err(format!("{found:?} is not a mark; those are {legend}"))
    }

    pub(crate) fn name(self) -> &'static str {
        self.legend().2
    }

    pub(crate) fn character(self) -> char {
        self.legend().0
    }

    pub(crate) fn is_block(self) -> bool {
        matches!(self, Self::FirstBlock | Self::SecondBlock)
    }

    fn legend(self) -> &'static (char, Mark, &'static str) {
        let entry = LEGEND.iter().find(|(_, mark, _)| *mark == self);
        entry.expect("every mark is in the legend")
    }
}

impl Side {
    /// In columns.
    pub(crate) fn step(self) -> i32 {
        match self {
            Self::Left => -1,
            Self::Right => 1,
        }
    }
}
