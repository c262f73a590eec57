//! Failures as a model reads them: `ERR_CODE: reason. Try: hint; hint`.

use memhtml_base::{Error, ErrorKind, Hint};
use rmcp::ErrorData;

use super::bounds;

pub fn text(error: &Error) -> String {
    let hints: Vec<_> = error.hints().iter().map(Hint::text).collect();
    let hints = match hints.as_slice() {
        [] => String::new(),
        hints => format!(" Try: {}", hints.join("; ")),
    };
    let reason = bounds::brief(&error.message);
    format!("{}: {reason}{}", error.kind().code(), bounds::brief(&hints))
}

/// A resource has no result that can hold a failure.
pub fn protocol_error(error: &Error) -> ErrorData {
    match error.kind() {
        ErrorKind::NotFound => ErrorData::invalid_params(text(error), None),
        _ => ErrorData::internal_error(text(error), None),
    }
}
