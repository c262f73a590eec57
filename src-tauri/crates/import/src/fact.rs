//! One thing that a source remembers.

use std::path::PathBuf;

use jiff::Timestamp;

use crate::pattern::pattern;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Fact {
    /// A `Source::id`.
    pub source: &'static str,
    /// The file that held it, as a person would write its path.
    pub origin: String,
    /// Only where the source gives each fact a title of its own.
    pub title: Option<String>,
    /// What it stands under, outermost first, where that gives it sense.
    pub headings: Vec<String>,
    /// Plain prose, with code in backticks.
    pub body: String,
    pub kind: Kind,
    /// In whole seconds.
    pub date: Option<Timestamp>,
    pub valid_until: Option<Timestamp>,
    /// Its source says that it must not come up unasked.
    pub is_sensitive: bool,
    pub place: Place,
    pub tags: Vec<String>,
    pub importance: Option<u8>,
    /// Why it is offered unticked.
    pub doubt: Option<&'static str>,
    pub loaders: Vec<Loader>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Kind {
    #[default]
    Fact,
    Preference,
    HowTo,
    Pitfall,
    Event,
}

/// The project that a fact belongs to, as exactly as its source says.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Place {
    #[default]
    Everywhere,
    /// It may be gone.
    Folder(PathBuf),
    /// A repository's address, such as `github.com/a/shop`.
    Remote(String),
    Named(String),
}

/// A tool that gives itself the fact.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Loader {
    /// A `Host::id`.
    pub host: &'static str,
    /// For as long as this file is there.
    pub file: PathBuf,
    /// And only in this project.
    pub within: Place,
}

impl Fact {
    /// The fact as it reads on its own.
    pub fn text(&self) -> String {
        if self.headings.is_empty() {
            return self.body.clone();
        }
        let is_block = self.body.starts_with("```") || self.body.starts_with("1. ");
        let gap = if is_block { "\n" } else { " " };
        format!("{}:{gap}{}", self.headings.join(" › "), self.body)
    }
}

impl Kind {
    /// What a heading, a category or a type says of the facts under it.
    pub(crate) fn named(label: &str) -> Option<Self> {
        // "Preferences table" is about a program's feature.
        pattern!(
            OWN = r"\A\W*(?:(?:the|my|user|user's|personal|general|global|working|work|workflow|coding|code|communication|style|tool|tooling|writing|response)\W+)*preferences?\W*\z"
        );
        let label = label.to_lowercase();
        if OWN.is_match(&label) {
            return Some(Self::Preference);
        }
        let mut words = label.split(|c: char| !c.is_alphanumeric());
        words.find_map(|word| match word.strip_suffix('s').unwrap_or(word) {
            "failure" | "pitfall" | "gotcha" | "bugfix" => Some(Self::Pitfall),
            "procedure" | "workflow" | "step" | "technique" => Some(Self::HowTo),
            _ => None,
        })
    }
}
