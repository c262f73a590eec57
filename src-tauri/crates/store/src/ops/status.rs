//! The store's health.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::Serialize;

use crate::{Result, Skipped, Store, git};

#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Status {
    pub root: PathBuf,
    pub head_sha: Option<String>,
    pub dirty: bool,
    pub dirty_paths: Vec<String>,
    pub counts_by_type: BTreeMap<String, u32>,
    pub archived_count: u64,
    pub edges: u64,
    /// Sessions in the history.
    pub traces: u64,
    pub index_fresh: bool,
    pub index_head_sha: Option<String>,
    pub has_state: bool,
    /// Files that are not valid memories.
    pub skipped: Vec<Skipped>,
}

impl Store {
    pub fn status(&self) -> Result<Status> {
        self.tidy()?;
        let repository = git::open(&self.root)?;
        let mut options = git2::StatusOptions::new();
        let changed = repository.statuses(Some(
            options.include_untracked(true).recurse_untracked_dirs(true),
        ))?;
        let dirty_paths: Vec<String> = changed
            .iter()
            .map(|file| String::from_utf8_lossy(file.path_bytes()).into())
            .collect();
        self.with_index(|index| {
            let counts = "SELECT type, count(*) FROM memories WHERE NOT archived GROUP BY type";
            let head_sha = git::head(&self.root);
            let index_head_sha = index.head()?.filter(|commit| !commit.is_empty());
            Ok(Status {
                root: self.root.clone(),
                dirty: !dirty_paths.is_empty(),
                dirty_paths: dirty_paths.clone(),
                counts_by_type: index
                    .rows(counts, [], |row| Ok((row.get(0)?, row.get(1)?)))?
                    .into_iter()
                    .collect(),
                archived_count: index.number("SELECT count(*) FROM memories WHERE archived")?,
                edges: index.number("SELECT count(*) FROM links")?,
                traces: self.count_sessions().unwrap_or_default(),
                index_fresh: head_sha == index_head_sha,
                head_sha,
                index_head_sha,
                has_state: self.has_usage(),
                skipped: index.skipped()?,
            })
        })
    }
}
