//! The store's health.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::Serialize;

use crate::folder::{Folder, PRIVATE};
use crate::index::Index;
use crate::rank::Matching;
use crate::vectors::Table;
use crate::{Result, Skipped, Store, chats, git, usage};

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
    /// Files that are not valid memories, and a history that cannot be read.
    pub skipped: Vec<Skipped>,
    #[serde(flatten)]
    pub vectors: VectorStatus,
}

/// What there is for matching by meaning, in the Node tool's terms.
#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct VectorStatus {
    pub derived_edges: u64,
    pub chunks: u64,
    pub embeddings: u64,
    pub embed_model: Option<String>,
    pub embedder_up: bool,
    #[serde(serialize_with = "crate::rank::plain_number")]
    pub vector_coverage: f64,
    /// Below this coverage, results count as degraded.
    pub vector_coverage_floor: f64,
    pub last_sleep: Option<String>,
}

impl VectorStatus {
    fn of(folder: &Folder, index: &Index) -> Result<Self> {
        let model = folder.meaning().and_then(|meaning| meaning.model());
        let table = model.and_then(|_| Table::open(folder));
        let passages = table.as_ref().map_or(0, |table| table.passages);
        Ok(Self {
            derived_edges: 0,
            chunks: passages,
            embeddings: passages,
            embed_model: model.map(String::from),
            embedder_up: model.is_some(),
            vector_coverage: table.map_or(Ok(0.0), |table| table.coverage(index))?,
            vector_coverage_floor: Matching::COVERAGE_FLOOR,
            last_sleep: None,
        })
    }
}

impl Store {
    pub fn status(&self) -> Result<Status> {
        self.tidy()?;
        self.follow_with_vectors()?;
        let (view, mut dirty_paths) = (self.view()?, git::uncommitted(self.root())?);
        dirty_paths.retain(|path| !view.hides(path));
        // A history that cannot be read is named, and hides nothing else.
        let traces = self.chats().count_sessions().map_err(|error| Skipped {
            path: format!("{PRIVATE}/{}", chats::FILE),
            reason: error.to_string(),
        });
        self.with_index(|index| {
            let head_sha = git::head(self.root());
            let index_head_sha = index.head()?.filter(|commit| !commit.is_empty());
            let mut skipped = index.skipped()?;
            skipped.retain(|file| !view.hides(&file.path));
            skipped.extend(traces.clone().err());
            Ok(Status {
                root: self.root().into(),
                dirty: !dirty_paths.is_empty(),
                dirty_paths: dirty_paths.clone(),
                counts_by_type: index.active_by_type()?,
                archived_count: index.count_archived()?,
                edges: index.count_links()?,
                traces: *traces.as_ref().unwrap_or(&0),
                index_fresh: head_sha == index_head_sha,
                head_sha,
                index_head_sha,
                has_state: usage::exists(&self.folder),
                skipped,
                vectors: VectorStatus::of(&self.folder, index)?,
            })
        })
    }
}
