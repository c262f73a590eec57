//! One state of one memory file, reduced to what a purge asks of it.

use super::tombstone::Mark;
use crate::conflicted::before_setting_aside;
use crate::format::{MAX_BYTES, Memory};
use crate::identity::{self, Traits};
use crate::paths;

#[derive(Default)]
pub struct Version {
    pub path: String,
    /// If the file was set aside, these hold the path that it came from.
    pub traits: Traits,
    pub is_task: bool,
    pub superseded_by: Option<String>,
    pub supersedes: Vec<String>,
    /// Every path that its head names.
    pub names: Vec<String>,
}

impl Version {
    /// Whether a file at `path` could be a memory.
    pub fn may_be_at(path: &str) -> bool {
        paths::is_memory(placed(path))
    }

    pub fn read(path: &str, bytes: &[u8]) -> Self {
        // Of a file that is too large, the work tree gives no more than this.
        let bytes = &bytes[..bytes.len().min(MAX_BYTES + 1)];
        let Ok(memory) = Memory::parse(&String::from_utf8_lossy(bytes)) else {
            return Self {
                path: path.into(),
                traits: Traits::of_spoiled(placed(path), bytes),
                ..Self::default()
            };
        };
        let unrooted = |path: &str| path.trim_start_matches('/').to_owned();
        let superseded_by = memory.metas.superseded_by.as_deref();
        let replaced = memory.links.iter().filter(|link| link.rel == "supersedes");
        let linked = memory.links.iter().map(|link| link.href.as_str());
        let names = linked.chain(superseded_by);
        let names = names.chain(identity::earlier_paths(placed(path), &memory));
        Self {
            path: path.into(),
            traits: Traits::of(placed(path), &memory),
            is_task: memory.is_task(),
            superseded_by: superseded_by.map(unrooted),
            supersedes: replaced.map(|link| unrooted(&link.href)).collect(),
            names: names.map(unrooted).collect(),
        }
    }

    pub fn workspace(&self) -> Option<&str> {
        paths::workspace(&self.traits.path)
    }

    pub fn is_set_aside(&self) -> bool {
        before_setting_aside(&self.path).is_some()
    }

    /// The parts of `Mark::Exact`. A tombstone cannot tell apart versions in which they are equal.
    pub fn wording(&self) -> (Option<&str>, [&str; 3]) {
        let Traits {
            created,
            title,
            hash,
            ..
        } = &self.traits;
        (self.workspace(), [created, title, hash])
    }

    pub fn exact(&self) -> Mark<'_> {
        Mark::Exact {
            workspace: self.workspace(),
            of: &self.traits,
        }
    }
}

fn placed(path: &str) -> &str {
    before_setting_aside(path).unwrap_or(path)
}
