//! What a purge leaves in the store, so that a sync or an import cannot bring the memory back.
//!
//! A tombstone is committed and never changed. It holds salted digests, and nothing readable.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use git2::{ErrorCode, Oid, Repository};
use memhtml_base::versioned;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::folder::Folder;
use crate::identity::Traits;
use crate::text::sha256;
use crate::{git, paths};

pub const FOLDER: &str = ".memhtml/purged";
/// Format 2 names ids. Format 1 is read as it always was.
const FORMAT: u64 = 2;
const DIGITS: usize = 32;

/// One way to recognise a purged memory.
#[derive(Clone, Copy)]
pub enum Mark<'a> {
    /// An id that no other memory has had. It matches later edits too.
    Id(&'a str),
    /// One version, wherever in its project it has been moved to.
    Exact {
        workspace: Option<&'a str>,
        of: &'a Traits,
    },
    /// Format 1: its path outside the archive, and when it was created.
    Place(&'a Traits),
    /// Format 1: one version, wherever it has been moved to.
    Version(&'a Traits),
    /// Its text and project, so that an import skips it.
    Text {
        workspace: Option<&'a str>,
        hash: &'a str,
    },
    /// A path that no other memory had.
    Path(&'a str),
    /// A path that another memory may have had too.
    SharedPath(&'a str),
    /// A commit or a tag that quotes it.
    Statement(&'a str),
    /// A version of another memory with the same past. Its successors are never purged.
    Spared(&'a Traits),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Tombstone {
    format: u64,
    salt: String,
    marks: BTreeSet<String>,
}

/// The purges that one commit, or several, know of.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Tombstones(pub(crate) BTreeMap<String, Tombstone>);

impl Tombstone {
    pub(crate) fn blank(salt: String) -> Self {
        Self {
            format: FORMAT,
            salt,
            marks: BTreeSet::new(),
        }
    }

    pub(crate) fn add(&mut self, mark: Mark) {
        self.marks.insert(self.digest(mark));
    }

    /// The same marks under another name, which is the same on every computer.
    pub(crate) fn renewed(&self) -> Self {
        let mut renewed = self.clone();
        renewed.add(Mark::Statement(&self.name()));
        renewed
    }

    pub(crate) fn has(&self, mark: Mark) -> bool {
        self.marks.contains(&self.digest(mark))
    }

    fn digest(&self, mark: Mark) -> String {
        let parts: &[&str] = match mark {
            Mark::Id(id) => &["id", id],
            Mark::Exact { workspace, of } => &[
                "exact",
                workspace.unwrap_or_default(),
                &of.created,
                &of.title,
                &of.hash,
            ],
            Mark::Place(of) => &["place", &of.home, &of.created, ""],
            Mark::Version(of) => &["version", &of.created, &of.title, &of.hash],
            Mark::Text { workspace, hash } => &["text", workspace.unwrap_or_default(), hash, ""],
            Mark::Path(path) => &["path", path, "", ""],
            Mark::SharedPath(path) => &["shared path", path],
            Mark::Statement(text) => &["statement", text, "", ""],
            Mark::Spared(of) => &["rival", &of.created, &of.hash, ""],
        };
        sha256(format!("{}\0{}", self.salt, parts.join("\0")))[..DIGITS].into()
    }

    pub(crate) fn text(&self) -> String {
        format!(
            "{:#}\n",
            serde_json::json!({ "format": self.format, "salt": self.salt, "marks": self.marks })
        )
    }

    pub(crate) fn name(&self) -> String {
        sha256(self.text())[..DIGITS].into()
    }

    pub(crate) fn path(&self) -> String {
        format!("{FOLDER}/{}", self.name())
    }

    fn parse(path: &str, bytes: &[u8]) -> Result<Self> {
        let damaged = |error| Error::invalid(format!("{path} is damaged: {error}."));
        let value: serde_json::Value = serde_json::from_slice(bytes).map_err(damaged)?;
        versioned::refuse_newer(path.as_ref(), &value["format"], FORMAT)?;
        Self::deserialize(value).map_err(damaged)
    }
}

impl Tombstones {
    pub fn at(repository: &Repository, commit: Oid) -> Result<Self> {
        let folder = match repository
            .find_commit(commit)?
            .tree()?
            .get_path(Path::new(FOLDER))
        {
            Err(error) if error.code() == ErrorCode::NotFound => return Ok(Self::default()),
            entry => repository.find_tree(entry?.id())?,
        };
        let mut all = Vec::new();
        for entry in &folder {
            let name = String::from_utf8_lossy(entry.name_bytes());
            // Anything else, such as `.DS_Store`, is someone's accident.
            if name.len() == DIGITS && name.bytes().all(|byte| byte.is_ascii_hexdigit()) {
                let blob = repository.find_blob(entry.id())?;
                all.push(Tombstone::parse(
                    &format!("{FOLDER}/{name}"),
                    blob.content(),
                )?);
            }
        }
        Ok(Self::of(all))
    }

    /// Those of `HEAD`.
    pub(crate) fn of_store(folder: &Folder) -> Result<Self> {
        let repository = git::open(&folder.root)?;
        let head = git::head_commit(&repository)?;
        head.map_or(Ok(Self::default()), |head| Self::at(&repository, head.id()))
    }

    pub(crate) fn of(all: impl IntoIterator<Item = Tombstone>) -> Self {
        Self(all.into_iter().map(|one| (one.name(), one)).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn merge(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    /// Those that `known` lacks.
    pub fn beyond(&self, known: &Self) -> Self {
        let new = self
            .0
            .iter()
            .filter(|(name, _)| !known.0.contains_key(*name));
        Self::of(new.map(|(_, one)| one.clone()))
    }

    /// Whether a memory of `workspace` with this content hash was purged.
    pub fn covers(&self, workspace: Option<&str>, content_hash: &str) -> bool {
        let mark = Mark::Text {
            workspace,
            hash: content_hash,
        };
        self.0.values().any(|one| one.has(mark))
    }

    /// Whether a purged memory had this path, and never said what has this content hash.
    pub(crate) fn had_another_at(&self, path: &str, hash: &str) -> bool {
        let workspace = paths::workspace(path);
        let mut all = self.0.values();
        all.any(|one| one.has(Mark::Path(path)) || one.has(Mark::SharedPath(path)))
            && !self.covers(workspace, hash)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn version_1_is_read_and_a_newer_one_is_refused() {
        let text = r#"{"format":1,"salt":"00","marks":["dee40d851ff037e287167dba41f26abb"]}"#;
        let all = Tombstones::of([Tombstone::parse("t", text.as_bytes()).unwrap()]);
        assert!(all.had_another_at("areas/a.html", "") && !all.had_another_at("areas/b.html", ""));
        let newer = Tombstone::parse("t", br#"{"format":3}"#).unwrap_err();
        assert_eq!(newer.kind(), crate::ErrorKind::NewerFormat);
    }
}
