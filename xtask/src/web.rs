//! `cargo xtask web`: a folder of static files that plays a game in a browser.

mod manual;
mod wasm;

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};
use dash_rom::{Build, workspace};
use serde_json::{Value, json};

use crate::{cargo, output, say};

const PAGE: &str = "framepump/page";
/// The page's other folder holds the tools, which need a server.
const PAGE_FOLDERS: [&str; 2] = ["player", "web"];
const INDEX: &str = "index.html";

/// What to publish.
#[derive(clap::Args, Default)]
pub struct Arguments {
    /// Publish this .nes file in place of Dash. Its name becomes the page's title
    #[arg(long, value_name = "FILE")]
    pub rom: Option<PathBuf>,
}

struct Game {
    rom: Vec<u8>,
    /// What the page shows of it.
    description: Value,
}

/// Returns the folder.
pub fn run(arguments: &Arguments) -> Result<PathBuf> {
    let compiler = wasm::Compiler::find()?;
    let game = match &arguments.rom {
        Some(path) => other_game(path)?,
        None => dash()?,
    };
    let mut files = page_files()?;
    files.extend([
        ("console.wasm".into(), read(&compiler.build_console()?)?),
        ("game.nes".into(), game.rom),
        ("game.json".into(), game.description.to_string().into()),
        (
            "LICENSE-player.txt".into(),
            read(&workspace().join("LICENSE-MIT"))?,
        ),
    ]);

    let folder = output::target_folder("web")?;
    for name in PAGE_FOLDERS {
        // A module that the page no longer has must not be published with it.
        let inner = output::target_folder(&format!("web/{name}"))?;
        fs::remove_dir_all(&inner)
            .and_then(|()| fs::create_dir(&inner))
            .with_context(|| format!("cannot empty {}", inner.display()))?;
    }
    for (path, bytes) in &files {
        output::write(&folder.join(path), bytes)?;
    }
    let size: usize = files.iter().map(|(_, bytes)| bytes.len()).sum();
    let count = files.len();
    say!("wrote {}: {size} bytes in {count} files", folder.display());
    Ok(folder)
}

fn dash() -> Result<Game> {
    let manual = String::from_utf8(read(&workspace().join("docs/dash/manual.txt"))?)?;
    Ok(Game {
        rom: Build::new().run()?.output().bytes().to_vec(),
        description: json!({ "title": "Dash", "manual": manual::essentials(&manual)? }),
    })
}

fn other_game(path: &Path) -> Result<Game> {
    let rom = read(path)?;
    let checker = cargo::build_unoptimised(wasm::PACKAGE, "check-rom")?;
    let verdict = Command::new(&checker).arg(path).output();
    let verdict = verdict.with_context(|| format!("cannot start {}", checker.display()))?;
    ensure!(
        verdict.status.success(),
        "cannot publish {}: {}",
        path.display(),
        String::from_utf8_lossy(&verdict.stderr).trim()
    );
    let title = path.file_stem().unwrap_or_default().to_string_lossy();
    Ok(Game {
        rom,
        description: json!({ "title": title, "manual": [] }),
    })
}

/// Each file's path in the published folder, and its bytes.
fn page_files() -> Result<Vec<(PathBuf, Vec<u8>)>> {
    let mut files = Vec::new();
    for name in PAGE_FOLDERS {
        let folder = workspace().join(PAGE).join(name);
        let entries = fs::read_dir(&folder);
        for entry in entries.with_context(|| format!("cannot read {}", folder.display()))? {
            let file_name = entry?.file_name();
            if file_name.to_string_lossy().starts_with('.') {
                continue;
            }
            let published = match file_name == INDEX {
                true => PathBuf::from(INDEX),
                false => Path::new(name).join(&file_name),
            };
            files.push((published, read(&folder.join(file_name))?));
        }
    }
    Ok(files)
}

fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}
