//! Stock ca65 and ld65 must build Dash, its example and dash-asm's cases to the same bytes as
//! dash-asm.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use dash_rom::Cartridge;
use dash_rom::workspace;
use framepump::{Address, Rom};
use xtask::{build, say};

use super::{installed::Installed, override_flag};
use crate::{
    CheckFailed,
    cc65::{self, Project, Toolchain},
};

const HEADER_SIZE: usize = 16;
const PRG_START: Address = Address(0x8000);
const PRG_SIZE: usize = 0x8000;

pub(super) fn check(
    toolchain: &Toolchain,
    installed: &Installed,
    folder: &Path,
    shipped: &Cartridge,
    variant: &Cartridge,
) -> Result<()> {
    check_dash(toolchain, installed, &folder.join("shipped"), shipped, "")?;
    let flag = override_flag();
    let theirs = check_dash(
        toolchain,
        installed,
        &folder.join("variant"),
        variant,
        &flag,
    )?;
    let Some(difference) = first_difference(&dash_checks::load(shipped)?, &theirs) else {
        bail!(CheckFailed(format!(
            "control: the comparison cannot tell {flag} from the shipped ROM"
        )));
    };
    say!("ca65, control: {flag} on one side alone is caught at {difference}");
    check_listing(toolchain, installed, &folder.join("listing"), shipped)?;
    check_example(toolchain, installed, folder)?;
    check_cases(toolchain, installed, folder)
}

/// Returns the ROM that ld65 wrote.
fn check_dash(
    toolchain: &Toolchain,
    installed: &Installed,
    folder: &Path,
    cartridge: &Cartridge,
    flags: &str,
) -> Result<Vec<u8>> {
    let title = if flags.is_empty() {
        "as shipped".into()
    } else {
        format!("with {flags}")
    };
    let mut project = cc65::dash_project(folder, cartridge)?;
    project
        .flags
        .extend(flags.split_whitespace().map(Into::into));
    let path = folder.join(build::ROM_NAME);
    let theirs = toolchain.build(&project, &path)?;
    if let Some(difference) = first_difference(&dash_checks::load(cartridge)?, &theirs) {
        let path = path.display();
        bail!(CheckFailed(format!(
            "{title}, ca65 built other bytes ({path}), first at {difference}"
        )));
    }
    installed.check(&project, &path, &[&path])?;
    say!("ca65, {title}: the same {} bytes", theirs.len());
    Ok(theirs)
}

/// Build scripts parse ca65's listing, so the shim's must be the same.
fn check_listing(
    toolchain: &Toolchain,
    installed: &Installed,
    folder: &Path,
    cartridge: &Cartridge,
) -> Result<()> {
    let mut project = cc65::dash_project(folder, cartridge)?;
    let flags = project.flags.clone();
    let mut rows_of = |toolchain: &Toolchain, name: &str| -> Result<Vec<String>> {
        project.flags = [&flags[..], &["-l".into(), name.into()]].concat();
        toolchain.build(&project, &folder.join(build::ROM_NAME))?;
        let listing = fs::read_to_string(folder.join(name))?;
        // The first row gives the version. The last is empty, and ca65 gives it a stale address.
        let mut rows = Vec::from_iter(listing.lines().skip(1).map(String::from));
        rows.pop();
        Ok(rows)
    };
    let theirs = rows_of(toolchain, "ca65.lst")?;
    ensure!(
        rows_of(&installed.shims, "shim.lst")? == theirs,
        CheckFailed(format!("the two listings in {} differ", folder.display()))
    );
    say!(
        "ca65, Dash's listing: the same {} rows from the shim",
        theirs.len()
    );
    Ok(())
}

/// The example shows that a ca65 project can include `grace/`, so ca65 must build it.
fn check_example(toolchain: &Toolchain, installed: &Installed, folder: &Path) -> Result<()> {
    let workspace = workspace();
    let (source, config, library) = ("rom/example/hop.s", "rom/example/hop.cfg", "rom/code");
    let project = Project {
        folder: workspace,
        config: config.into(),
        modules: vec![source.into()],
        flags: vec!["-I".into(), library.into()],
    };
    let rom = folder.join("hop.nes");
    let theirs = toolchain.build(&project, &rom)?;
    let ours = dash_asm::Build::new(workspace.join(config))
        .source(workspace.join(source))
        .include_dir(workspace.join(library))
        .run()?;
    ensure!(
        ours.bytes() == theirs,
        CheckFailed(format!(
            "ca65 built other bytes from the example ({})",
            rom.display()
        ))
    );
    installed.check(&project, &rom, &[&rom])?;
    say!("ca65, the example: the same {} bytes", theirs.len());
    Ok(())
}

/// dash-asm's tests hold it to the bytes that each case states, so this holds those to ca65.
fn check_cases(toolchain: &Toolchain, installed: &Installed, folder: &Path) -> Result<()> {
    let cases = workspace().join("asm/tests/cases");
    let mut count = 0;
    for case in sorted_entries(&cases)? {
        let (config, mut modules) = match case.is_dir() {
            true => (case.join("link.cfg"), sorted_entries(&case)?),
            false => (cases.join("plain.cfg"), vec![case.clone()]),
        };
        modules.retain(|path| path.extension().is_some_and(|extension| extension == "s"));
        if modules.is_empty() {
            continue;
        }
        let mut ours = dash_asm::Build::new(&config);
        for module in &modules {
            ours.source(module);
        }
        let project = Project {
            folder,
            config,
            modules,
            flags: Vec::new(),
        };
        let output = folder.join("case.bin");
        let theirs = toolchain.build(&project, &output)?;
        ensure!(
            ours.run()?.bytes() == theirs,
            CheckFailed(format!("ca65 built other bytes from {}", case.display()))
        );
        installed.check(&project, &output, &[&output])?;
        count += 1;
    }
    say!("ca65, dash-asm's cases: the same bytes for all {count}");
    Ok(())
}

fn sorted_entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let paths =
        fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<_> = paths.with_context(|| format!("cannot read {}", folder.display()))?;
    paths.sort();
    Ok(paths)
}

fn first_difference(rom: &Rom, theirs: &[u8]) -> Option<String> {
    let ours = rom.bytes();
    let offset = (0..ours.len().max(theirs.len())).find(|&at| ours.get(at) != theirs.get(at))?;
    let place = match offset.checked_sub(HEADER_SIZE) {
        None => "the header".to_owned(),
        Some(PRG_SIZE..) => "CHR".to_owned(),
        Some(prg_offset) => {
            let address = PRG_START + prg_offset as u16;
            rom.symbols()
                .name_of(address)
                .unwrap_or_else(|| address.to_string())
        }
    };
    let [ours, theirs] = [ours, theirs].map(|bytes| match bytes.get(offset) {
        Some(byte) => format!("${byte:02X}"),
        None => "the end of the file".to_owned(),
    });
    Some(format!(
        "offset {offset:#X} ({place}): {ours} from dash-asm, {theirs} from ca65"
    ))
}
