//! Scores the console of `nes/` on the test ROMs of christopherpow/nes-test-roms and
//! 100thCoin/AccuracyCoin, which their authors checked on real consoles. On those, and on any other
//! ROM in the folder, it holds the shortcuts to the exact path after every frame.

mod verdicts;

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use framepump_nes::{Cartridge, Lockstep, Region};
use rayon::prelude::*;
use walkdir::WalkDir;
use xtask::say;

use self::verdicts::Verdict;
use crate::CheckFailed;

/// The folders of blargg's suites, and of those in their style.
const SUITES: [&str; 27] = [
    "apu_reset",
    "apu_test/rom_singles",
    "blargg_apu_2005.07.30",
    "blargg_ppu_tests_2005.09.15b",
    "branch_timing_tests",
    "cpu_dummy_reads",
    "cpu_dummy_writes",
    "cpu_exec_space",
    "cpu_interrupts_v2/rom_singles",
    "cpu_reset",
    "cpu_timing_test6",
    "dmc_dma_during_read4",
    "instr_misc/rom_singles",
    "instr_test-v5/rom_singles",
    "instr_timing/rom_singles",
    "mmc3_irq_tests",
    "mmc3_test_2/rom_singles",
    "oam_read",
    "oam_stress",
    PAL_SUITE,
    "ppu_open_bus",
    "ppu_read_buffer",
    "ppu_vbl_nmi/rom_singles",
    "sprdma_and_dmc_dma",
    "sprite_hit_tests_2005.10.05",
    "sprite_overflow_tests",
    "vbl_nmi_timing",
];
const PAL_SUITE: &str = "pal_apu_tests";
/// One tests the palette of its author's own console, and two an MMC3 that their headers do not name.
const LEFT_OUT: [&str; 3] = ["power_up_palette.nes", "5.MMC3_rev_A.nes", "6-MMC3_alt.nes"];
const ACCURACY_COIN: &str = "AccuracyCoin.nes";

pub(super) fn check(folder: &Path) -> Result<()> {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter();
    let paths = entries.map(|entry| Ok(entry?.into_path()));
    let paths: Vec<PathBuf> = paths
        .collect::<Result<_>>()
        .with_context(|| format!("cannot read {}", folder.display()))?;
    let roms = paths.iter().filter(|path| {
        path.extension()
            .is_some_and(|ending| ending.eq_ignore_ascii_case("nes"))
    });
    let (coins, roms): (Vec<_>, Vec<_>) = roms.partition(|path| path.ends_with(ACCURACY_COIN));
    let (singles, others): (Vec<_>, Vec<_>) =
        roms.into_iter().partition(|path| is_in_a_suite(path));
    let (games, refused): (Vec<_>, Vec<_>) =
        others.into_iter().partition(|path| switch_on(path).is_ok());
    ensure!(
        coins.len() + singles.len() + games.len() > 0,
        "found no ROM to run in {}; it should hold a copy of christopherpow/nes-test-roms or of 100thCoin/AccuracyCoin",
        folder.display()
    );

    let mut failures = score(
        "blargg's suites",
        &singles,
        folder,
        verdicts::of_a_single_test,
    )?;
    if let Some(path) = coins.first() {
        let (passes, tests) = verdicts::of_accuracy_coin(switch_on(path)?)
            .map_err(|cause| CheckFailed(format!("AccuracyCoin: {cause}")))?;
        say!("AccuracyCoin: {passes} of {tests} pass");
        failures += usize::from(tests.saturating_sub(passes));
    }
    failures += score(
        "Other ROMs, held to the exact path",
        &games,
        folder,
        verdicts::of_a_game,
    )?;
    if !refused.is_empty() {
        say!("  {} more cannot run on this console", refused.len());
    }
    ensure!(
        failures == 0,
        CheckFailed(format!("the console fails {failures} of the tests"))
    );
    Ok(())
}

fn is_in_a_suite(path: &Path) -> bool {
    SUITES.iter().any(|suite| is_in(path, suite))
        && !LEFT_OUT.iter().any(|name| path.ends_with(name))
}

fn is_in(path: &Path, suite: &str) -> bool {
    path.parent().is_some_and(|folder| folder.ends_with(suite))
}

fn switch_on(path: &Path) -> Result<Lockstep> {
    let file = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    let cartridge =
        Cartridge::new(&file).with_context(|| format!("cannot run {}", path.display()))?;
    let region = if is_in(path, PAL_SUITE) {
        Region::Pal
    } else {
        Region::Ntsc
    };
    Ok(Lockstep::new(cartridge, region))
}

/// Returns how many failed.
fn score(
    title: &str,
    roms: &[&PathBuf],
    folder: &Path,
    judge: fn(Lockstep) -> Verdict,
) -> Result<usize> {
    if roms.is_empty() {
        return Ok(0);
    }
    let verdicts = roms.par_iter().with_max_len(1).map(|path| {
        Ok((
            path.strip_prefix(folder)?.display(),
            judge(switch_on(path)?),
        ))
    });
    let verdicts: Vec<_> = verdicts.collect::<Result<_>>()?;
    let passes = verdicts
        .iter()
        .filter(|(_, verdict)| verdict.is_ok())
        .count();
    say!("{title}: {passes} of {} pass", verdicts.len());
    for (name, verdict) in &verdicts {
        if let Err(words) = verdict {
            say!("  FAIL  {name}: {words}");
        }
    }
    Ok(verdicts.len() - passes)
}
