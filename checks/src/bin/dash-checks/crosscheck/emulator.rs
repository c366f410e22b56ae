//! Nestopia must reach the same game state as framepump on every frame.

use std::{panic, path::Path, thread};

use anyhow::{Result, bail, ensure};
use framepump::{Address, Region, Rom};
use xtask::say;

use super::{
    override_flag,
    player::{self, Recording},
};
use crate::{CheckFailed, libretro::Core};

pub(super) fn check(core: &Path, folder: &Path, shipped: &Rom, variant: &Rom) -> Result<()> {
    let recordings = thread::scope(|scope| {
        let threads =
            Region::ALL.map(|region| scope.spawn(move || player::record(shipped, region)));
        threads.map(|thread| {
            thread
                .join()
                .unwrap_or_else(|cause| panic::resume_unwind(cause))
        })
    });
    let recordings = recordings.into_iter().collect::<Result<Vec<_>>>()?;
    for recording in &recordings {
        let Recording {
            region, coverage, ..
        } = recording;
        if let Some(difference) = first_difference(core, folder, shipped, recording)? {
            bail!(CheckFailed(format!(
                "{region}: the emulators part on {difference}"
            )));
        }
        say!(
            "Nestopia, {region}: the same state on all {} ({coverage})",
            recording.length()
        );
    }

    let flag = override_flag();
    let Some(difference) = first_difference(core, folder, variant, &recordings[0])? else {
        bail!(CheckFailed(format!(
            "control: the comparison cannot tell {flag} from the shipped ROM"
        )));
    };
    say!("Nestopia, control: {flag} on one side alone is caught on {difference}");
    Ok(())
}

/// Repeats a recording on Nestopia.
fn first_difference(
    core: &Path,
    folder: &Path,
    rom: &Rom,
    recording: &Recording,
) -> Result<Option<String>> {
    let symbols = rom.symbols();
    let index_of = |label| symbols.address(label).map(|address| usize::from(address.0));
    let (game_state, region) = (index_of("game_state")?, index_of("region")?);
    let compared: Vec<_> = (index_of("sim_start")?..index_of("sim_end")?)
        .chain([game_state, region])
        .collect();
    let region_code = match recording.region {
        Region::Ntsc => 0,
        Region::Pal => 1,
        Region::Dendy => 2,
    };

    let mut nestopia = Core::for_region(core, folder, rom, recording.region)?;
    player::tap_start_until_playing("Nestopia", |buttons| {
        nestopia.step(buttons);
        Ok(nestopia.ram()[game_state])
    })?;
    let detected = nestopia.ram()[region];
    ensure!(
        detected == region_code,
        CheckFailed(format!(
            "on Nestopia set to {}, `region` is {detected}, not {region_code}",
            recording.region
        ))
    );

    for (frame, (buttons, expected)) in (1..).zip(&recording.frames) {
        nestopia.step(*buttons);
        let found = nestopia.ram();
        let differing = compared
            .iter()
            .filter(|&&index| expected[index] != found[index]);
        let lines: String = differing
            .map(|&index| {
                let address = Address(index as u16);
                let name = symbols
                    .name_of(address)
                    .unwrap_or_else(|| address.to_string());
                format!(
                    "\n  {name}: {} on framepump, {} on Nestopia",
                    expected[index], found[index]
                )
            })
            .collect();
        if !lines.is_empty() {
            return Ok(Some(format!(
                "frame {frame} of play (pad {buttons}):{lines}"
            )));
        }
    }
    Ok(None)
}
