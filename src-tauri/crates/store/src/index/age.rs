//! How old a memory is, in the few words that a chat is told.

use jiff::Timestamp;

use super::IndexedMemory;
use crate::time::{self, DAY};

impl IndexedMemory {
    /// `is_older` says that a newer memory seems to say otherwise.
    pub fn age(&self, now: Timestamp, is_older: bool) -> String {
        let older = if is_older {
            "older, may be outdated, "
        } else {
            ""
        };
        format!(
            "{older}{}",
            age(&self.updated_at, self.valid_until.as_deref(), now)
        )
    }
}

/// Such as "3 weeks ago", or "2 years ago, expired 2025-01-15".
pub fn age(written: &str, valid_until: Option<&str>, now: Timestamp) -> String {
    let seconds = time::parse(written).map_or(0, |at| now.as_second() - at.as_second());
    let ago = match seconds.max(0) / DAY {
        0 => "today".into(),
        1 => "yesterday".into(),
        days @ 2..14 => format!("{days} days ago"),
        days @ 14..61 => format!("{} weeks ago", days / 7),
        days @ 61..731 => format!("{} months ago", days * 12 / 365),
        days => format!("{} years ago", days / 365),
    };
    match valid_until.and_then(time::parse) {
        None => ago,
        Some(until) if until > now => format!("{ago}, until {}", until.strftime("%F")),
        Some(until) => format!("{ago}, expired {}", until.strftime("%F")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_age_is_short_and_an_end_is_named() {
        let now = "2026-12-31T12:00:00Z".parse().unwrap();
        let ages = [
            "2027-01-05",
            "2026-12-30",
            "2026-12-01",
            "2025-03-20",
            "2024-03-04",
        ];
        assert_eq!(
            ages.map(|written| age(written, None, now)),
            [
                "today",
                "yesterday",
                "4 weeks ago",
                "21 months ago",
                "2 years ago"
            ]
        );
        assert_eq!(
            age("2026-12-31", Some("2027-01-02"), now),
            "today, until 2027-01-02"
        );
        assert_eq!(
            age("2026-12-31", Some("2026-12-31"), now),
            "today, expired 2026-12-31"
        );
    }
}
