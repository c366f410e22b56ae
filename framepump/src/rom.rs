//! A cartridge image and its symbols.

use std::{fmt, path::Path, sync::Arc};

use crate::{Error, Result, Symbols, files};

const HEADER_SIZE: usize = 16;
const PRG_BANK_SIZE: usize = 0x4000;
const CHR_BANK_SIZE: usize = 0x2000;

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
        let header =
            Header::parse(&bytes).map_err(|cause| Error::input(format!("{name}: {cause}")))?;
        let checksum = md5::compute(&bytes[HEADER_SIZE..header.file_size()]).0;
        Ok(Self(Arc::new(Contents {
            name,
            bytes,
            header,
            checksum,
            symbols,
        })))
    }

    /// Reads a ROM, and the symbols in `NAME.dbg` or `NAME.nes.dbg` beside it if there are any.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let bytes = files::read(path)?;
        let mut appended = path.as_os_str().to_owned();
        appended.push(".dbg");
        let candidates = [path.with_extension("dbg"), appended.into()];
        let symbols = match candidates
            .iter()
            .find(|file| *file != path && file.is_file())
        {
            Some(file) => {
                Symbols::from_debug_info(&file.to_string_lossy(), &files::read_text(file)?)?
            }
            None => Symbols::default(),
        };
        Self::new(path.to_string_lossy(), bytes, symbols)
    }

    /// The ROM's labels and constants.
    #[inline]
    pub fn symbols(&self) -> &Symbols {
        &self.0.symbols
    }

    /// The whole file, header included.
    pub fn bytes(&self) -> &[u8] {
        &self.0.bytes
    }

    pub(crate) fn name(&self) -> &str {
        &self.0.name
    }

    pub(crate) fn mapper(&self) -> u16 {
        self.0.header.mapper
    }

    pub(crate) fn prg(&self) -> &[u8] {
        &self.0.bytes[HEADER_SIZE..][..self.0.header.prg_size]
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

struct Header {
    mapper: u16,
    prg_size: usize,
    chr_size: usize,
}

impl Header {
    fn parse(file: &[u8]) -> Result<Self, String> {
        let size = file.len();
        let bytes = match file {
            [] => return Err("the file is empty".into()),
            [b'P', b'K', 3, 4, ..] => return Err("this is a zip archive; unpack the ROM".into()),
            [b'N', b'E', b'S', 0x1A, ..] => file.first_chunk::<HEADER_SIZE>().ok_or_else(|| {
                format!("cut off after {size} bytes, inside the {HEADER_SIZE}-byte header")
            })?,
            _ => return Err("not a NES ROM: it lacks the iNES header, `NES` and $1A".into()),
        };
        if bytes[6] & 0x04 != 0 {
            return Err("header byte 6 asks for a trainer, which is not supported".into());
        }
        let is_nes_2 = bytes[7] & 0x0C == 0x08;
        let (mapper_high, sizes_high) = if is_nes_2 {
            (bytes[8], bytes[9])
        } else {
            (0, 0)
        };
        if sizes_high & 0x0F == 0x0F || sizes_high >> 4 == 0x0F {
            return Err("header byte 9 gives a size as an exponent, which is not supported".into());
        }
        let banks = |low, high| usize::from(u16::from_le_bytes([low, high]));
        let header = Self {
            mapper: u16::from_le_bytes([bytes[7] & 0xF0 | bytes[6] >> 4, mapper_high & 0x0F]),
            prg_size: banks(bytes[4], sizes_high & 0x0F) * PRG_BANK_SIZE,
            chr_size: banks(bytes[5], sizes_high >> 4) * CHR_BANK_SIZE,
        };
        if header.prg_size == 0 {
            return Err("header byte 4 says that there is no PRG ROM".into());
        }
        if size < header.file_size() {
            return Err(format!(
                "cut off after {size} bytes; its header promises {} ({} KiB of PRG, {} KiB of CHR)",
                header.file_size(),
                header.prg_size / 1024,
                header.chr_size / 1024,
            ));
        }
        Ok(header)
    }

    fn file_size(&self) -> usize {
        HEADER_SIZE + self.prg_size + self.chr_size
    }
}
