//! A cartridge image and its symbols.

mod header;

use std::{
    fmt,
    path::{Path, PathBuf},
    sync::Arc,
};

#[cfg(feature = "command")]
pub(crate) use self::header::CHR_BANK_SIZE;
pub use self::header::{Board, Mirroring};
pub(crate) use self::header::{HEADER_SIZE, Header, PRG_BANK_SIZE};
use crate::{
    error::{Error, Result},
    files,
    formats::{archive::Archive, symbols::Symbols},
};

/// An iNES or NES 2.0 image with its symbols. Clones share one copy.
#[derive(Clone)]
pub struct Rom(Arc<Contents>);

struct Contents {
    name: String,
    bytes: Vec<u8>,
    header: Header,
    checksum: [u8; 16],
    symbols: Symbols,
}

impl Rom {
    /// Checks an image that is already in memory. Errors and movies call it `name`.
    pub fn new(name: impl Into<String>, bytes: Vec<u8>, symbols: Symbols) -> Result<Self> {
        let name = name.into();
        let header = playable_header(&name, &bytes)?;
        let checksum = md5::compute(&bytes[HEADER_SIZE..header.file_size()]).0;
        let symbols = symbols.fitted_to(&bytes[HEADER_SIZE..][..header.prg_size()]);
        Ok(Self(Arc::new(Contents {
            name,
            bytes,
            header,
            checksum,
            symbols,
        })))
    }

    /// Reads a ROM or a zip file that holds one, and the symbols beside it if there are any: from
    /// ld65's .dbg, or failing that from Mesen's .mlb, FCEUX's .nl, NESASM's .fns or the labels of
    /// `ld65 -Ln`. A file that is of another build is left out.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::open_with(path.as_ref(), &[])
    }

    /// The ROM's labels and constants.
    #[inline]
    pub fn symbols(&self) -> &Symbols {
        &self.0.symbols
    }

    /// What the header says of the cartridge.
    pub fn board(&self) -> Board {
        self.0.header.board()
    }

    /// The whole file, header included.
    pub fn bytes(&self) -> &[u8] {
        &self.0.bytes
    }

    /// With no `symbol_files`, it looks beside the ROM.
    pub(crate) fn open_with(path: &Path, symbol_files: &[PathBuf]) -> Result<Self> {
        let (name, bytes) = (path.to_string_lossy(), read_image(path)?);
        let header = playable_header(&name, &bytes)?;
        let prg = &bytes[HEADER_SIZE..][..header.prg_size()];
        let symbols = Symbols::open(symbol_files, path, header.mapper(), prg)?;
        Self::new(name, bytes, symbols)
    }

    pub(crate) fn name(&self) -> &str {
        &self.0.name
    }

    pub(crate) fn header(&self) -> &Header {
        &self.0.header
    }

    pub(crate) fn prg(&self) -> &[u8] {
        &self.0.bytes[HEADER_SIZE..][..self.0.header.prg_size()]
    }

    /// Empty for a board with CHR RAM.
    pub(crate) fn chr(&self) -> &[u8] {
        &self.0.bytes[HEADER_SIZE + self.0.header.prg_size()..self.0.header.file_size()]
    }

    /// The MD5 of PRG then CHR, by which a movie knows its ROM.
    pub(crate) fn checksum(&self) -> [u8; 16] {
        self.0.checksum
    }
}

impl fmt::Debug for Rom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Rom").field(&self.name()).finish()
    }
}

/// The bytes of a file, or of the one ROM in a zip file.
pub(crate) fn read_image(path: &Path) -> Result<Vec<u8>> {
    let bytes = files::read(path)?;
    let Some(mut archive) = Archive::new(path, &bytes)? else {
        return Ok(bytes);
    };
    let mut roms = archive.names();
    // macOS adds a twin of each file, in a folder of its own.
    roms.retain(|name| name.to_lowercase().ends_with(".nes") && !name.starts_with("__MACOSX/"));
    match roms.as_slice() {
        [rom] => Ok(archive.read(rom)?.unwrap_or_default()),
        [] => Err(archive.error("this is a zip archive with no .nes file in it")),
        [first, second, ..] => Err(archive.error(format!(
            "this is a zip archive with {} ROMs in it, among them {} and {}; unpack the one you want",
            roms.len(),
            files::quote(first),
            files::quote(second),
        ))),
    }
}

fn playable_header(name: &str, file: &[u8]) -> Result<Header> {
    let refuse = |cause| Error::input(format!("{name}: {cause}"));
    let header = Header::parse(file).map_err(refuse)?;
    let unsupported = header.unsupported().map(str::to_owned);
    match unsupported.or_else(|| header.shortfall(file.len())) {
        Some(cause) => Err(refuse(cause)),
        None => Ok(header),
    }
}
