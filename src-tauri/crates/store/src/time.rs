//! The store's times: `YYYY-MM-DD` or `YYYY-MM-DDThh:mm:ssZ`, which sort as text.

use std::time::Instant;

use jiff::Timestamp;

use crate::{Error, Result};

pub const DAY: i64 = 24 * 60 * 60;

pub fn format(at: Timestamp) -> String {
    at.strftime("%Y-%m-%dT%H:%M:%SZ").to_string()
}

/// `None` for anything but the two forms that a memory file may hold.
pub fn parse(text: &str) -> Option<Timestamp> {
    let full = match text.len() {
        10 => format!("{text}T00:00:00Z"),
        _ => text.into(),
    };
    full.parse().ok().filter(|at| format(*at) == full)
}

/// A time that someone passed in, which may also have a fraction or an offset, in its full form.
pub fn argument(name: &str, text: &str) -> Result<String> {
    let at = parse(text).or_else(|| text.parse().ok());
    at.map(format).ok_or_else(|| {
        Error::invalid(format!("{name} is not a time: {text}."))
            .hint("Write 2026-01-31 or 2026-01-31T09:30:00Z.")
    })
}

/// When a memory stops holding. A date means the end of that day.
pub fn end(text: &str) -> Result<String> {
    let at = argument("valid_until", text)?;
    Ok(match text.len() {
        10 => format!("{text}T23:59:59Z"),
        _ => at,
    })
}

pub fn is_past(deadline: Option<Instant>) -> bool {
    deadline.is_some_and(|deadline| Instant::now() >= deadline)
}
