//! Stock ca65 and ld65 must build Dash's source to the same bytes as dash-asm.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, bail, ensure};
use dash_rom::{Cartridge, GENERATED_DIR, LINKER_CONFIG, MAIN_SOURCE};
use framepump::{Address, Rom};

use super::override_flag;
use crate::{CheckFailed, build, programs::find_program};

const HEADER_SIZE: usize = 16;
const PRG_START: Address = Address(0x8000);
const PRG_SIZE: usize = 0x8000;

pub(super) struct Toolchain {
    ca65: PathBuf,
    ld65: PathBuf,
}

impl Toolchain {
    pub(super) fn find() -> Result<Self> {
        let find = |name| {
            find_program(name).with_context(|| {
                format!(
                    "found no {name}. Install cc65 with `sudo apt install cc65` or \
                     `brew install cc65`, or from https://cc65.github.io"
                )
            })
        };
        Ok(Self {
            ca65: find("ca65")?,
            ld65: find("ld65")?,
        })
    }

    pub(super) fn check(
        &self,
        folder: &Path,
        shipped: &Cartridge,
        variant: &Cartridge,
    ) -> Result<()> {
        self.check_one(&folder.join("shipped"), shipped, &[], "as shipped")?;
        let flag = override_flag();
        let flags: Vec<_> = flag.split(' ').collect();
        let theirs = self.check_one(
            &folder.join("variant"),
            variant,
            &flags,
            &format!("with {flag}"),
        )?;
        let Some(difference) = first_difference(&dash_checks::load(shipped)?, &theirs) else {
            bail!(CheckFailed(format!(
                "control: the comparison cannot tell {flag} from the shipped ROM"
            )));
        };
        say!("ca65, control: {flag} on one side alone is caught at {difference}");
        self.check_example(folder)
    }

    /// The example shows that a ca65 project can include `grace/`, so ca65 must build it.
    fn check_example(&self, folder: &Path) -> Result<()> {
        let workspace = build::workspace()?;
        let (source, config, library) = ("rom/example/hop.s", "rom/example/hop.cfg", "rom/code");
        let [object, rom] =
            ["hop.o", "hop.nes"].map(|name| folder.join(name).display().to_string());
        run(
            &self.ca65,
            workspace,
            &[source, "-I", library, "-o", &object],
        )?;
        run(&self.ld65, workspace, &["-C", config, "-o", &rom, &object])?;
        let theirs = fs::read(&rom).with_context(|| format!("cannot read {rom}"))?;
        let ours = dash_asm::Build::new(workspace.join(config))
            .source(workspace.join(source))
            .include_dir(workspace.join(library))
            .run()?;
        ensure!(
            ours.bytes() == theirs,
            CheckFailed(format!("ca65 built other bytes from the example ({rom})"))
        );
        say!("ca65, the example: the same {} bytes", theirs.len());
        Ok(())
    }

    /// Returns the ROM that ld65 wrote.
    fn check_one(
        &self,
        folder: &Path,
        cartridge: &Cartridge,
        flags: &[&str],
        title: &str,
    ) -> Result<Vec<u8>> {
        write_sources(folder, cartridge)
            .with_context(|| format!("cannot fill {}", folder.display()))?;
        let includes = ["-I", GENERATED_DIR, "--bin-include-dir", GENERATED_DIR];
        run(
            &self.ca65,
            folder,
            &[&[MAIN_SOURCE, "-o", "dash.o"], &includes[..], flags].concat(),
        )?;
        run(
            &self.ld65,
            folder,
            &["-C", LINKER_CONFIG, "-o", "dash.nes", "dash.o"],
        )?;
        let path = folder.join("dash.nes");
        let theirs = fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
        if let Some(difference) = first_difference(&dash_checks::load(cartridge)?, &theirs) {
            let path = path.display();
            bail!(CheckFailed(format!(
                "{title}, ca65 built other bytes ({path}), first at {difference}"
            )));
        }
        say!("ca65, {title}: the same {} bytes", theirs.len());
        Ok(theirs)
    }
}

fn write_sources(folder: &Path, cartridge: &Cartridge) -> std::io::Result<()> {
    // A file left from an earlier run could stand in for one that the build no longer provides.
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    for (name, contents) in cartridge.files() {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(path, contents)?;
    }
    Ok(())
}

fn run(program: &Path, folder: &Path, arguments: &[&str]) -> Result<()> {
    let name = program.display();
    let output = Command::new(program)
        .args(arguments)
        .current_dir(folder)
        .output();
    let output = output.with_context(|| format!("cannot start {name}"))?;
    let report = String::from_utf8_lossy(&output.stderr);
    ensure!(
        output.status.success(),
        CheckFailed(format!(
            "{name} refused the source in {}:\n{}",
            folder.display(),
            report.trim_end()
        ))
    );
    eprint!("{report}");
    Ok(())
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
