//! Reads a text file the same however it was saved.

use std::io::Read;

use encoding_rs_io::DecodeReaderBytes;

/// Decodes UTF-8, or UTF-16 with a byte order mark, and ends every line with `\n`. A byte of any
/// other encoding becomes U+FFFD, which does no harm in a comment and is refused elsewhere.
pub(crate) fn decode(saved: &[u8]) -> String {
    let mut bytes = Vec::new();
    (DecodeReaderBytes::new(saved).read_to_end(&mut bytes)).expect("memory can be read");
    let text = String::from_utf8_lossy(&bytes);
    text.replace("\r\n", "\n").replace('\r', "\n")
}
