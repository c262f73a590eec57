//! Only UTF-8 is edited. Anything else is refused by name, because appending to it would mangle it.

use crate::{EditError, ErrorKind};

/// Reads a file's bytes as UTF-8. A byte order mark stays in the text.
pub fn decode(bytes: &[u8]) -> Result<&str, EditError> {
    EditError::check_size(bytes.len())?;
    if let Some(name) = wide_encoding(bytes) {
        return Err(refusal(&format!("the file is saved as {name}, not UTF-8")).at("", 0));
    }
    let Some(chunk) = bytes.utf8_chunks().next() else {
        return Ok("");
    };
    let text = chunk.valid();
    if let Some(offset) = text.find('\0') {
        return Err(EditError::new(
            ErrorKind::Encoding,
            "the file holds a NUL byte, so it is damaged or is not text",
            "Restore the file from a backup, or delete the NUL bytes in a text editor.",
        )
        .at(text, offset));
    }
    if chunk.invalid().is_empty() {
        return Ok(text);
    }
    let message = "the file is not valid UTF-8; it may be saved as Latin-1 or Windows-1252";
    Err(refusal(message).at(text, text.len()))
}

fn refusal(message: &str) -> EditError {
    let hint = "Open the file in a text editor, save it with the encoding UTF-8, then try again.";
    EditError::new(ErrorKind::Encoding, message, hint)
}

fn wide_encoding(bytes: &[u8]) -> Option<&'static str> {
    match bytes {
        [0xff, 0xfe, 0, 0, ..] | [1..=255, _, 0, 0, 1..=255, _, 0, 0, ..] | [1..=255, 0, 0, 0] => {
            Some("UTF-32 LE")
        }
        [0, 0, 0xfe, 0xff, ..] | [0, 0, _, 1..=255, 0, 0, _, 1..=255, ..] | [0, 0, 0, 1..=255] => {
            Some("UTF-32 BE")
        }
        [0xff, 0xfe, ..] => Some("UTF-16 LE"),
        [0xfe, 0xff, ..] => Some("UTF-16 BE"),
        _ => {
            // With no mark, UTF-16 shows as a zero in one half of every ASCII character.
            let (pairs, _) = bytes[..bytes.len().min(512)].as_chunks::<2>();
            let little = pairs
                .iter()
                .filter(|pair| matches!(pair, [1..=255, 0]))
                .count();
            let big = pairs
                .iter()
                .filter(|pair| matches!(pair, [0, 1..=255]))
                .count();
            if little.max(big) * 4 <= pairs.len() {
                None
            } else if little > big {
                Some("UTF-16 LE")
            } else {
                Some("UTF-16 BE")
            }
        }
    }
}
