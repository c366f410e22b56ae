//! How PRG is shared out among the parts, and which of them has grown when it is full.

use std::path::Path;

use crate::{Error, LINKER_CONFIG, Part};

const PRG_BYTES: usize = 0x8000;
const PRG_AREA: &str = "start = $8000, size = $8000";
/// It ends where PRG does, since the vectors must.
const ROOMY_PRG_AREA: &str = "start = $1000, size = $F000";

impl Part {
    /// Its share of PRG, in bytes. A part may pass it while the others leave room, but the shares
    /// add up to the whole, so when PRG is full at least one part is past its own.
    pub fn share(self) -> usize {
        match self {
            Self::Engine => 400,
            Self::Flow => 4_100,
            Self::Sim => 6_500,
            Self::Rooms => 2_300,
            Self::Scenery => 4_000,
            Self::Sprites => 3_700,
            Self::Words => 3_800,
            Self::Sound => 1_168,
            Self::Music => 6_500,
            Self::Demo => 300,
        }
    }
}

pub(crate) fn used(output: &dash_asm::Output, part: Part, area: &str) -> usize {
    let ours = (output.pieces()).filter(|piece| piece.area == area && Part::of(piece.file) == part);
    ours.map(|piece| piece.size).sum()
}

/// A failed link says nothing of sizes, so this links again with more room. `None` unless that
/// shows that PRG is full.
pub(crate) fn explain_overflow(mut assembly: dash_asm::Build, config: &str) -> Option<Error> {
    assembly.file(LINKER_CONFIG, config.replace(PRG_AREA, ROOMY_PRG_AREA));
    let output = assembly.run().ok()?;
    let sizes = Part::ALL.map(|part| (part, used(&output, part, "PRG")));
    let total: usize = sizes.iter().map(|(_, size)| size).sum();
    let excess = total.checked_sub(PRG_BYTES)?;
    let mut grown = Vec::from_iter(
        sizes
            .into_iter()
            .filter(|(part, size)| *size > part.share()),
    );
    grown.sort_by_key(|(part, size)| std::cmp::Reverse(size - part.share()));
    let mut report =
        format!("the cartridge is full: PRG needs {excess} bytes more than its {PRG_BYTES}");
    for (part, size) in grown {
        let (share, past) = (part.share(), size - part.share());
        report += &format!(
            "\n`{part}` has grown to {size} bytes, which is {past} past its share of {share}"
        );
    }
    Some(Error::in_file(Path::new(LINKER_CONFIG), report))
}

#[test]
fn the_shares_add_up_to_prg() {
    assert_eq!(Part::ALL.map(Part::share).iter().sum::<usize>(), PRG_BYTES);
}
