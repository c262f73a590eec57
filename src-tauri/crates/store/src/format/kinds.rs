//! The format's closed sets of words.

pub const MEMORY_RELS: &[&str] = &[
    "supersedes",
    "contradicts",
    "caused_by",
    "leads_to",
    "part_of",
    "relates_to",
    "example_of",
    "supports",
    "laterally_related",
];
pub const TASK_RELS: &[&str] = &["blocks", "subtask_of"];
/// Valid in a file, but no command writes them.
pub(super) const OTHER_RELS: &[&str] = &["about_person", "authored_by", "from_session"];

/// An enum whose variants have one spelling in files, flags, JSON and the index.
macro_rules! words {
    ($name:ident, $what:literal, $($variant:ident = $word:literal),+) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
        pub enum $name {
            $(#[serde(rename = $word)] $variant),+
        }

        impl $name {
            pub const NAMES: &[&str] = &[$($word),+];

            pub fn as_str(self) -> &'static str {
                match self {
                    $(Self::$variant => $word),+
                }
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::Error;

            fn from_str(word: &str) -> $crate::Result<Self> {
                match word {
                    $($word => Ok(Self::$variant),)+
                    _ => Err($crate::Error::invalid(format!(
                        "{word:?} is not a {}; use one of {}.",
                        $what,
                        Self::NAMES.join(", ")
                    ))),
                }
            }
        }

        impl rusqlite::types::FromSql for $name {
            fn column_result(
                value: rusqlite::types::ValueRef<'_>,
            ) -> rusqlite::types::FromSqlResult<Self> {
                value.as_str()?.parse().map_err(rusqlite::types::FromSqlError::other)
            }
        }
    };
}
pub(crate) use words;

words!(
    MemoryType,
    "memory type",
    Episodic = "episodic",
    Semantic = "semantic",
    Procedural = "procedural",
    AgentInsight = "agent_insight",
    UserPreference = "user_preference",
    ErrorPattern = "error_pattern",
    Verdict = "verdict",
    Precedent = "precedent",
    Task = "task",
    Arc = "arc"
);

words!(
    TaskStatus,
    "task status",
    Todo = "todo",
    Doing = "doing",
    Blocked = "blocked",
    Done = "done"
);
