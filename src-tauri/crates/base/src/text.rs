//! Bytes as text: UTF-8, or the UTF-16 with a byte order mark that Windows PowerShell writes. The
//! mark is dropped.

use std::borrow::Cow;
use std::io;

/// The error continues a sentence that names the file.
pub fn decode(bytes: &[u8]) -> io::Result<Cow<'_, str>> {
    match encoding_rs::UTF_8.decode(bytes) {
        (text, _, false) => Ok(text),
        _ => Err(io::Error::new(
            io::ErrorKind::InvalidData,
            "it is neither UTF-8 nor UTF-16 text, so save it as UTF-8",
        )),
    }
}

/// Each damaged sequence becomes U+FFFD.
pub fn decode_lossy(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// For text that was read with its mark, so that it could be written back unchanged.
pub fn without_mark(text: &str) -> &str {
    text.trim_start_matches('\u{feff}')
}
