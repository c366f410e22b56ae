//! `cargo xtask dist`: what a player downloads. The same source gives the same file, byte for byte.

use std::{
    fs,
    io::{Cursor, Write},
};

use anyhow::{Context, Result};
use dash_rom::{Build, workspace};
use zip::{CompressionMethod, DateTime, System, ZipWriter, write::SimpleFileOptions};

use crate::{build, output, say};

const ZIP_NAME: &str = "dash.zip";
/// Each text's name in the zip, and its path in the workspace.
const TEXTS: [(&str, &str); 3] = [
    ("manual.txt", "docs/dash/manual.txt"),
    ("LICENSE-MIT.txt", "LICENSE-MIT"),
    ("LICENSE-APACHE.txt", "LICENSE-APACHE"),
];

/// Writes the zip.
pub fn run() -> Result<()> {
    let bytes = pack(&Build::new(), read_text)?;
    let path = output::target_folder("dist")?.join(ZIP_NAME);
    output::write(&path, &bytes)?;
    let names = TEXTS.map(|(name, _)| name).join(", ");
    let (path, size) = (path.display(), bytes.len());
    say!(
        "wrote {path}: {size} bytes, with {}, {names}",
        build::ROM_NAME
    );
    Ok(())
}

fn read_text(path: &str) -> Result<String> {
    let text = fs::read_to_string(workspace().join(path));
    text.with_context(|| format!("cannot read {path} as UTF-8"))
}

fn pack(cartridge: &Build, read_text: impl Fn(&str) -> Result<String>) -> Result<Vec<u8>> {
    // Nothing of the day or the host goes into the zip.
    let options = SimpleFileOptions::default()
        .compression_method(CompressionMethod::Deflated)
        .last_modified_time(DateTime::DEFAULT)
        .system(System::Unix)
        .unix_permissions(0o644);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file(build::ROM_NAME, options)?;
    zip.write_all(cartridge.run()?.output().bytes())?;
    for (name, path) in TEXTS {
        zip.start_file(name, options)?;
        // CRLF reads well on every system, however the checkout ends its lines.
        for line in read_text(path)?.trim_start_matches('\u{FEFF}').lines() {
            write!(zip, "{line}\r\n")?;
        }
    }
    Ok(zip.finish()?.into_inner())
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;

    fn with_crlf(text: &str) -> String {
        text.replace("\r\n", "\n").replace('\n', "\r\n")
    }

    /// Returns how many files it changed.
    fn check_out_with_crlf(folder: &Path, cartridge: &mut Build) -> Result<usize> {
        let mut count = 0;
        for entry in fs::read_dir(workspace().join(folder))? {
            let entry = entry?;
            let path = folder.join(entry.file_name());
            if entry.path().is_dir() {
                count += check_out_with_crlf(&path, cartridge)?;
            } else if let Ok(text) = fs::read_to_string(entry.path())
                && !entry.file_name().to_string_lossy().starts_with('.')
            {
                cartridge.file(path, with_crlf(&text));
                count += 1;
            }
        }
        Ok(count)
    }

    #[test]
    fn a_checkout_with_crlf_gives_the_same_zip_and_another_source_does_not() -> Result<()> {
        let shipped = pack(&Build::new(), read_text)?;
        let mut windows = Build::new();
        assert!(check_out_with_crlf(Path::new("rom"), &mut windows)? > 50);
        let saved_on_windows = |path: &str| Ok(format!("\u{FEFF}{}", with_crlf(&read_text(path)?)));
        assert!(pack(&windows, saved_on_windows)? == shipped);
        assert!(pack(windows.define("PROTECT_MS", 983), read_text)? != shipped);
        Ok(())
    }
}
