//! What the store knows of one workspace: `.memhtml/projects/<workspace>.json`, which is committed.

use std::collections::BTreeSet;

use memhtml_base::text::without_mark;
use memhtml_base::versioned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::checkout::FolderMark;
use crate::error::{Error, ErrorKind, Result};

pub const FOLDER: &str = ".memhtml/projects";
const FORMAT: u64 = 1;
pub const MAX_BYTES: u64 = 256 << 10;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Record {
    format: u64,
    pub name: String,
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub remotes: BTreeSet<String>,
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub folders: BTreeSet<FolderMark>,
    /// Remotes that it has left. Another clone of one may be a template's, so it opens nothing.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub former_remotes: BTreeSet<String>,
    /// Its first folder's name, if that was unlike its remote's, as when a template is cloned.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cloned_as: Option<String>,
    /// It was begun beside another project from the same remote, which is therefore a template.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub shares_its_remote: bool,
    /// A repository with the same one may be this project, so the person is asked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub first_commit: Option<String>,
    /// The workspaces of projects that the person has said are not this one.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub apart_from: BTreeSet<String>,
    /// The workspace of the project that it was merged into.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub part_of: Option<String>,
    /// Though part of a project, it still matches folders of its own name.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub also_by_name: bool,
    /// All that is saved in the project stays in it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub private: bool,
    /// Members that a later release added, kept as they are.
    #[serde(flatten)]
    other: Map<String, Value>,
}

pub fn path(workspace: &str) -> String {
    format!("{FOLDER}/{workspace}.json")
}

/// The workspace whose record has this path.
pub fn workspace_of(path: &str) -> Option<&str> {
    path.strip_prefix(FOLDER)?
        .strip_prefix('/')?
        .strip_suffix(".json")
}

pub fn is_record(path: &str) -> bool {
    workspace_of(path).is_some()
}

impl Record {
    pub fn named(name: &str) -> Self {
        Self {
            format: FORMAT,
            name: crate::text::cut(&crate::text::one_line(name), 200),
            ..Self::default()
        }
    }

    pub fn is_tied(&self) -> bool {
        !(self.remotes.is_empty() && self.folders.is_empty())
    }

    /// Whether any of these remotes or folders' marks is one of its ties.
    pub fn has_any(&self, keys: &[String]) -> bool {
        keys.iter().any(|key| self.remotes.contains(key))
            || self.folders.iter().any(|mark| keys.contains(&mark.file))
    }

    pub fn parse(path: &str, text: &str) -> Result<Self> {
        let damaged = |why: String| {
            Error::new(ErrorKind::Invalid, format!("{path} is damaged: {why}."))
                .hint("Assign the project's folder to it again.")
        };
        let value: Value =
            serde_json::from_str(without_mark(text)).map_err(|error| damaged(error.to_string()))?;
        versioned::refuse_newer(path.as_ref(), &value["format"], FORMAT)?;
        match value["format"].as_u64() {
            Some(FORMAT) => Self::deserialize(value).map_err(|error| damaged(error.to_string())),
            _ => Err(damaged("it names no format".into())),
        }
    }

    pub fn text(&self) -> Result<String> {
        let text = serde_json::to_string_pretty(self);
        text.map(|text| text + "\n")
            .map_err(|error| Error::invalid(error.to_string()))
    }
}

#[derive(Debug, PartialEq, Eq)]
pub enum MergedRecord {
    Text(String),
    /// Each computer gave the workspace's name to another project, so one must move to a new name.
    DifferentProjects,
}

/// Joins two computers' versions of the record at `path`. The order of the two does not matter.
pub fn merge_project_records(
    path: &str,
    base: Option<&str>,
    sides: [&str; 2],
) -> Result<MergedRecord> {
    let base = base.map(|text| Record::parse(path, text)).transpose()?;
    let [one, other] = [sides[0].min(sides[1]), sides[0].max(sides[1])];
    let (one, other) = (Record::parse(path, one)?, Record::parse(path, other)?);
    let shares_a_tie =
        !(one.remotes.is_disjoint(&other.remotes) && one.folders.is_disjoint(&other.folders));
    if base.is_none() && (one.is_tied() || other.is_tied()) && !shares_a_tie {
        return Ok(MergedRecord::DifferentProjects);
    }
    let base = base.unwrap_or_default();
    let merged = Record {
        remotes: joined(&base.remotes, &one.remotes, &other.remotes),
        folders: joined(&base.folders, &one.folders, &other.folders),
        former_remotes: joined(
            &base.former_remotes,
            &one.former_remotes,
            &other.former_remotes,
        ),
        apart_from: joined(&base.apart_from, &one.apart_from, &other.apart_from),
        shares_its_remote: changed(
            base.shares_its_remote,
            one.shares_its_remote,
            other.shares_its_remote,
        ),
        cloned_as: changed(base.cloned_as, one.cloned_as, other.cloned_as),
        first_commit: changed(base.first_commit, one.first_commit, other.first_commit),
        name: changed(base.name, one.name, other.name),
        part_of: changed(base.part_of, one.part_of, other.part_of),
        also_by_name: changed(base.also_by_name, one.also_by_name, other.also_by_name),
        private: changed(base.private, one.private, other.private),
        other: changed(base.other, one.other, other.other),
        format: FORMAT,
    };
    merged.text().map(MergedRecord::Text)
}

fn changed<T: PartialEq>(base: T, one: T, other: T) -> T {
    if one == base { other } else { one }
}

/// What either added, less what either removed.
fn joined<T: Ord + Clone>(
    base: &BTreeSet<T>,
    one: &BTreeSet<T>,
    other: &BTreeSet<T>,
) -> BTreeSet<T> {
    let stays = |item: &&T| !base.contains(item) || (one.contains(item) && other.contains(item));
    one.union(other).filter(stays).cloned().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const VERSION_1: &str = r#"{"format":1,"name":"api","remotes":["example.com/a/api"]}"#;

    #[test]
    fn two_computers_changes_are_both_kept() {
        let renamed = VERSION_1.replace(r#""api""#, r#""Shop""#);
        let closed = VERSION_1.replace("]}", r#","example.com/a/new"],"private":true}"#);
        let merge = |sides| merge_project_records("p", Some(VERSION_1), sides).unwrap();
        let MergedRecord::Text(text) = merge([&renamed, &closed]) else {
            panic!("not merged");
        };
        let merged = Record::parse("p", &text).unwrap();
        assert_eq!(
            (&*merged.name, merged.private, merged.remotes.len()),
            ("Shop", true, 2)
        );
        assert_eq!(merge([&closed, &renamed]), MergedRecord::Text(text));
    }

    #[test]
    fn one_name_for_two_repositories_is_not_merged() {
        let other = VERSION_1.replace("/a/", "/b/");
        let merged = merge_project_records("p", None, [VERSION_1, &other]).unwrap();
        assert_eq!(merged, MergedRecord::DifferentProjects);
    }
}
