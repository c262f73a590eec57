//! Only UTF-8 is edited. Anything else is refused by name, because appending to it would mangle it.

use encoding_rs::{Encoding, UTF_8};

use crate::{EditError, ErrorKind};

/// Reads a file's bytes as UTF-8. A byte order mark stays in the text.
pub fn decode(bytes: &[u8]) -> Result<&str, EditError> {
    EditError::check_size(bytes.len())?;
    if let Some((marked, _)) = Encoding::for_bom(bytes).filter(|(marked, _)| *marked != UTF_8) {
        let message = format!("the file is saved as {}, not UTF-8", marked.name());
        return Err(refusal(&message).at("", 0));
    }
    let Some(chunk) = bytes.utf8_chunks().next() else {
        return Ok("");
    };
    let text = chunk.valid();
    if let Some(offset) = text.find('\0') {
        return Err(EditError::new(
            ErrorKind::Encoding,
            "the file holds a NUL byte, so it is damaged or is not text in UTF-8",
            "Open it in a text editor and save it as UTF-8 with no NUL bytes, or restore it from a backup.",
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
