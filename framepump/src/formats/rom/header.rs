//! The 16 bytes that begin an iNES or NES 2.0 file.

use crate::units::Region;

pub(crate) const HEADER_SIZE: usize = 16;
pub(crate) const PRG_BANK_SIZE: usize = 0x4000;
pub(crate) const CHR_BANK_SIZE: usize = 0x2000;
const SIGNATURE: &[u8] = b"NES\x1A";

/// What else a file may turn out to be, by its first bytes.
const OTHER_FILES: [(&[u8], &str); 7] = [
    (b"PK\x03\x04", "this is a zip archive; unpack the ROM"),
    (b"7z\xBC\xAF", "this is a 7-Zip archive; unpack the ROM"),
    (b"\x1F\x8B\x08", "this is a gzip archive; unpack the ROM"),
    (b"NESM\x1A", "this is an NSF music file, not a cartridge"),
    (b"FDS\x1A", "Famicom Disk System images are not supported"),
    (
        b"UNIF",
        "UNIF files are not supported; convert it to NES 2.0",
    ),
    (
        b"version https://git-lfs",
        "this is a Git LFS pointer; fetch the ROM with `git lfs pull`",
    ),
];

/// What a ROM's header says of its cartridge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Board {
    /// The mapper's number.
    pub mapper: u16,
    /// `None` unless the header is NES 2.0.
    pub submapper: Option<u8>,
    /// In bytes.
    pub prg_size: usize,
    /// In bytes of ROM. It is 0 on a board with CHR RAM.
    pub chr_size: usize,
    /// Whether it keeps a saved game.
    pub has_battery: bool,
    /// How the nametables are wired, unless the mapper decides that.
    pub mirroring: Mirroring,
    /// NTSC, unless it asks for another alone.
    pub region: Region,
}

/// How a board's nametables are wired.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mirroring {
    /// The two on the right repeat those on the left.
    Horizontal,
    /// The two below repeat those above.
    Vertical,
    /// There are four.
    FourScreen,
}

#[derive(Clone, Copy)]
pub(crate) struct Header([u8; HEADER_SIZE]);

impl Header {
    /// Takes any header that has the signature, whatever it goes on to say.
    pub(crate) fn parse(file: &[u8]) -> Result<Self, String> {
        let size = file.len();
        if file.starts_with(SIGNATURE) {
            return file.first_chunk().copied().map(Self).ok_or_else(|| {
                format!("cut off after {size} bytes, inside the {HEADER_SIZE}-byte header")
            });
        }
        let other = (OTHER_FILES.iter()).find(|(start, _)| file.starts_with(start));
        Err(match other {
            Some((_, cause)) => (*cause).to_owned(),
            None if file.is_empty() => "the file is empty".to_owned(),
            None if size.is_multiple_of(CHR_BANK_SIZE) => format!(
                "it lacks the iNES header, `NES` and $1A; at {} KiB it may be a bare dump, \
                 which needs those {HEADER_SIZE} bytes in front",
                size / 1024
            ),
            None => "not a NES ROM: it lacks the iNES header, `NES` and $1A".to_owned(),
        })
    }

    /// Why this header asks for what the console cannot give, if it does.
    pub(crate) fn unsupported(&self) -> Option<&'static str> {
        let bytes = self.cleaned();
        if bytes[6] & 0x04 != 0 {
            Some("header byte 6 asks for a trainer, which is not supported")
        } else if self.is_nes_2() && (bytes[9] & 0x0F == 0x0F || bytes[9] >> 4 == 0x0F) {
            Some("header byte 9 gives a size as an exponent, which is not supported")
        } else {
            None
        }
    }

    /// Why a file of this size cannot hold what the header says, if it cannot.
    pub(crate) fn shortfall(&self, size: usize) -> Option<String> {
        if self.prg_size() == 0 {
            return Some("header byte 4 says that there is no PRG ROM".into());
        }
        (size < self.file_size()).then(|| {
            format!(
                "cut off after {size} bytes; its header promises {} ({} KiB of PRG, {} KiB of CHR)",
                self.file_size(),
                self.prg_size() / 1024,
                self.chr_size() / 1024,
            )
        })
    }

    pub(super) fn board(&self) -> Board {
        Board {
            mapper: self.mapper(),
            submapper: self.is_nes_2().then_some(self.0[8] >> 4),
            prg_size: self.prg_size(),
            chr_size: self.chr_size(),
            has_battery: self.has_battery(),
            mirroring: match self.0[6] & 0x09 {
                0 => Mirroring::Horizontal,
                1 => Mirroring::Vertical,
                _ => Mirroring::FourScreen,
            },
            region: self.region(),
        }
    }

    pub(crate) fn is_nes_2(&self) -> bool {
        self.0[7] & 0x0C == 0x08
    }

    /// Old tools signed their name over the last nine bytes, which iNES once left empty.
    pub(crate) fn has_junk(&self) -> bool {
        !self.is_nes_2() && (self.0[7] & 0x0C != 0 || self.0[12..] != [0; 4])
    }

    /// The bytes, with any junk wiped.
    pub(crate) fn cleaned(&self) -> [u8; HEADER_SIZE] {
        let mut bytes = self.0;
        if self.has_junk() {
            bytes[7..].fill(0);
        }
        bytes
    }

    pub(crate) fn mapper(&self) -> u16 {
        let bytes = self.cleaned();
        u16::from_le_bytes([bytes[7] & 0xF0 | bytes[6] >> 4, self.nes_2_byte(8) & 0x0F])
    }

    pub(crate) fn prg_size(&self) -> usize {
        usize::from(u16::from_le_bytes([self.0[4], self.nes_2_byte(9) & 0x0F])) * PRG_BANK_SIZE
    }

    pub(crate) fn chr_size(&self) -> usize {
        usize::from(u16::from_le_bytes([self.0[5], self.nes_2_byte(9) >> 4])) * CHR_BANK_SIZE
    }

    pub(crate) fn file_size(&self) -> usize {
        HEADER_SIZE + self.prg_size() + self.chr_size()
    }

    /// As NES 2.0 declares it. An iNES 1 header is taken to mean 8 KiB.
    pub(crate) fn cartridge_ram_size(&self) -> usize {
        let size = |shift: u8| if shift == 0 { 0 } else { 64 << shift };
        match self.is_nes_2() {
            true => size(self.0[10] & 0x0F) + size(self.0[10] >> 4),
            false => 0x2000,
        }
    }

    pub(crate) fn has_battery(&self) -> bool {
        self.0[6] & 0x02 != 0
    }

    /// NTSC, unless the header asks for another alone.
    pub(crate) fn region(&self) -> Region {
        match self.nes_2_byte(12) & 0x03 {
            1 => Region::Pal,
            3 => Region::Dendy,
            _ if !self.is_nes_2() && self.cleaned()[9] == 1 => Region::Pal,
            _ => Region::Ntsc,
        }
    }

    /// A byte that only NES 2.0 gives a meaning, and 0 in any other header.
    pub(crate) fn nes_2_byte(&self, index: usize) -> u8 {
        if self.is_nes_2() { self.0[index] } else { 0 }
    }
}
