//! What a scan is asked, and what it reports.

use std::fmt;
use std::ops::Range;

pub const REDACTED: &str = "[redacted]";

/// What to do with a value that stands where a credential would, but does not look like one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Doubt {
    /// For memories, which a false alarm would damage: `token = next_token` stays.
    Keep,
    /// For chat history and logs, where hiding too much costs little.
    Hide,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Finding {
    /// In bytes.
    pub span: Range<usize>,
    pub kind: Kind,
}

impl Finding {
    /// Of several readings of one value, the one that hides most.
    pub(crate) fn longest(readings: [Option<Self>; 3]) -> Option<Self> {
        let readings = readings.into_iter().flatten();
        readings.max_by_key(|finding| finding.span.len())
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// Known by its shape, and named as in "GitHub token".
    Issued(&'static str),
    PrivateKey,
    InUrl,
    Password,
    /// A key, token or other secret that is known only by its name.
    Secret,
}

impl Kind {
    /// Only the words near it suggest a credential, so a writer may know better.
    pub fn is_guess(self) -> bool {
        matches!(self, Self::Password | Self::Secret)
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Issued(name) => name,
            Self::PrivateKey => "private key",
            Self::InUrl => "credential in a URL",
            Self::Password => "password",
            Self::Secret => "key or token",
        })
    }
}
