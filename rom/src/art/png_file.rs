//! Reads a PNG of any colour type and depth. The crate `image` would do it in one call, but it
//! takes a quarter of the builder's time to compile.

use std::{io::Cursor, path::Path};

use png::{ColorType, Decoder, Transformations};

use super::sheet::Size;
use crate::Error;

const MAX_SIDE: usize = 1024;

/// Red, green, blue and alpha.
pub(super) type Rgba = [u8; 4];

/// The picture's size, and its pixels row by row.
pub(super) fn decode(path: &Path, bytes: &[u8]) -> Result<(Size, Vec<Rgba>), Error> {
    let refuse = |cause: &dyn std::fmt::Display| {
        Error::in_file(
            path,
            format!("not a PNG of at most {MAX_SIDE} pixels a side: {cause}"),
        )
    };
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
    let mut reader = decoder.read_info().map_err(|cause| refuse(&cause))?;
    let (width, height) = reader.info().size();
    let size = Size::new(width as usize, height as usize);
    if size.width.max(size.height) > MAX_SIDE {
        return Err(refuse(&format!("it is {size}")));
    }

    let (color_type, _) = reader.output_color_type();
    let mut samples = vec![0; size.width * size.height * color_type.samples()];
    reader
        .next_frame(&mut samples)
        .map_err(|cause| refuse(&cause))?;
    let pixels = match color_type {
        ColorType::GrayscaleAlpha => (samples.as_chunks().0.iter())
            .map(|&[grey, alpha]| [grey, grey, grey, alpha])
            .collect(),
        _ => samples.as_chunks().0.to_vec(),
    };
    Ok((size, pixels))
}
