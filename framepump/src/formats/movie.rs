//! A run's input from power-on.

mod bk2;
pub(crate) mod edit;
mod fm2;
mod mmo;
pub(crate) mod tape;

use std::{collections::BTreeMap, path::Path, sync::Arc};

use self::edit::{Edit, TimedEdit};
use crate::{
    buttons::Buttons,
    error::Result,
    files,
    formats::{archive::Archive, power_on_ram::PowerOnRam, rom::Rom},
    units::{Frames, Region},
};

/// The input on every frame since power-on, with the console that it was played on, and the pokes
/// and calls that a test made on the way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Movie {
    rom_name: String,
    rom_checksum: Option<[u8; 16]>,
    /// `None` leaves it to the ROM's header.
    pub(crate) region: Option<Region>,
    pub(crate) ram: PowerOnRam,
    /// What the battery or flash memory held at power-on.
    pub(crate) save: Option<Arc<[u8]>>,
    pub(crate) is_port_empty: [bool; 2],
    pub(crate) edits: Arc<[TimedEdit]>,
    /// The frame after which there was an edit that is not kept.
    pub(crate) first_lost_edit: Option<Frames>,
    inputs: Vec<Buttons>,
    /// The frames that have more to them than the first pad, by their index.
    extras: BTreeMap<usize, Input>,
}

/// All that the player does in one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Input {
    pub(crate) pads: [Buttons; 2],
    /// It comes before the frame.
    pub(crate) restart: Option<Restart>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Restart {
    Reset,
    Power,
}

impl From<Buttons> for Input {
    fn from(buttons: Buttons) -> Self {
        [buttons, Buttons::NONE].into()
    }
}

impl From<[Buttons; 2]> for Input {
    fn from(pads: [Buttons; 2]) -> Self {
        Self {
            pads,
            restart: None,
        }
    }
}

impl Movie {
    /// Reads the text of an FCEUX movie. Errors call the file `name`.
    pub fn from_fm2(name: &str, text: &str) -> Result<Self> {
        fm2::parse(name, text)
    }

    /// The text of an FCEUX movie. What that format has no key for goes in its comments.
    pub fn to_fm2(&self) -> String {
        fm2::format(self)
    }

    /// Reads FCEUX's .fm2, Mesen's .mmo or BizHawk's .bk2.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let bytes = files::read(path)?;
        let Some(mut archive) = Archive::new(path, &bytes)? else {
            let text = files::decode(&bytes);
            return Self::from_fm2(&path.to_string_lossy(), &String::from_utf8_lossy(&text));
        };
        if let Some(log) = archive.read_text(mmo::LOG)? {
            mmo::parse(&mut archive, &log)
        } else if let Some(log) = archive.read_text(bk2::LOG)? {
            bk2::parse(&mut archive, &log)
        } else {
            Err(archive.error("this zip archive is neither Mesen's .mmo nor BizHawk's .bk2"))
        }
    }

    /// Writes an .fm2 file, making its folder if need be.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        files::write(path.as_ref(), self.to_fm2().as_bytes())
    }

    /// The buttons held on the first pad, on each frame.
    pub fn inputs(&self) -> &[Buttons] {
        &self.inputs
    }

    pub(crate) fn rom_name(&self) -> &str {
        &self.rom_name
    }

    pub(crate) fn new(rom: &Rom, region: Region, ram: PowerOnRam) -> Self {
        let stem = Path::new(rom.name()).file_stem().unwrap_or_default();
        Self {
            rom_name: stem.to_string_lossy().replace(char::is_control, " "),
            rom_checksum: Some(rom.checksum()),
            region: Some(region),
            ..Self::blank(ram)
        }
    }

    fn blank(ram: PowerOnRam) -> Self {
        Self {
            rom_name: String::new(),
            rom_checksum: None,
            region: None,
            ram,
            save: None,
            is_port_empty: [false; 2],
            edits: Arc::default(),
            first_lost_edit: None,
            inputs: Vec::new(),
            extras: BTreeMap::new(),
        }
    }

    /// Whether it was recorded on this ROM, or does not say.
    pub(crate) fn is_for(&self, rom: &Rom) -> bool {
        (self.rom_checksum).is_none_or(|checksum| checksum == rom.checksum())
    }

    pub(crate) fn frames(&self) -> impl Iterator<Item = Input> {
        (0..self.inputs.len()).filter_map(|index| self.input(index))
    }

    /// Of the frame with this index, which counts from 0.
    pub(crate) fn input(&self, index: usize) -> Option<Input> {
        let first_pad = *self.inputs.get(index)?;
        Some(self.extras.get(&index).copied().unwrap_or(first_pad.into()))
    }

    /// Drops all that comes after so many frames.
    #[cfg(feature = "command")]
    pub(crate) fn truncate(&mut self, length: Frames) {
        self.inputs.truncate(length.0 as usize);
        self.extras.split_off(&(length.0 as usize));
        let kept = self
            .edits
            .partition_point(|timed| timed.moment.frame <= length);
        self.edits = self.edits[..kept].into();
    }

    pub(crate) fn record(&mut self, input: Input) {
        if input != input.pads[0].into() {
            self.extras.insert(self.inputs.len(), input);
        }
        self.inputs.push(input.pads[0]);
    }

    /// The same with its last frame whole, so that more input can follow.
    #[cfg(feature = "command")]
    pub(crate) fn without_stop(self) -> Self {
        let edits = self
            .edits
            .iter()
            .copied()
            .filter(|timed| timed.edit != Edit::Stop)
            .collect();
        Self { edits, ..self }
    }

    /// Each reason why playing the .fm2 file may not give the same run.
    pub(crate) fn caveats(&self) -> Vec<String> {
        let only_here = |what: String| {
            format!("{what}: framepump replays that from the movie, other emulators do not")
        };
        let lost = self.first_lost_edit.map(|Frames(frame)| {
            let limit = tape::MOST_EDITS;
            format!("the movie lacks pokes or calls after frame {frame}, so it does not reproduce this; it keeps up to {limit}")
        });
        let poke = (self.edits.iter())
            .find(|timed| timed.edit != Edit::Stop)
            .map(|timed| match timed.edit {
                Edit::Poke(..) => format!("RAM was poked after frame {}", timed.moment.frame.0),
                _ => format!(
                    "the console was steered after frame {}",
                    timed.moment.frame.0
                ),
            });
        let ram = (fm2::ram_option(self.ram).is_none())
            .then(|| format!("power-on RAM was {}", fm2::format_ram(self.ram)));
        let dendy = (self.region == Some(Region::Dendy)).then(|| "the region was Dendy".into());
        let only_ours = [poke, ram, dendy].into_iter().flatten().map(only_here);
        lost.into_iter().chain(only_ours).collect()
    }
}

/// The value in a file of `key value` lines, as both kinds of archive have.
fn setting<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    files::numbered_lines(text).find_map(|(_, line)| {
        let (name, value) = line.split_once(' ')?;
        name.eq_ignore_ascii_case(key).then_some(value.trim())
    })
}

/// Whether a mark in a log of input stands for a button that is held.
fn is_held(mark: char) -> bool {
    !matches!(mark, '.' | ' ')
}
