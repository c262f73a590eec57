//! Links between memories.

use serde::Serialize;

use super::route::{Change, Message};
use crate::error::{Error, Result};
use crate::folder::Loaded;
use crate::format::{HeadEdit, MEMORY_RELS, TASK_RELS};
use crate::store::Store;

#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Linked {
    /// `None` when the link was there already.
    pub commit_sha: Option<String>,
    pub src_path: String,
    pub dst_path: String,
    pub rel: String,
}

impl Store {
    pub fn link(&self, source: &str, rel: &str, target: &str) -> Result<Linked> {
        if !TASK_RELS.contains(&rel) && !MEMORY_RELS.contains(&rel) {
            let known = [MEMORY_RELS, TASK_RELS].concat().join(", ");
            return Err(Error::invalid(format!(
                "{rel:?} is not a kind of link; use one of {known}."
            )));
        }
        let ([src_path, dst_path], commit_sha) = self.change(|change| {
            let source = change.load(source)?;
            let target = self.load_known(change.index, change.view()?, target)?;
            change.link(&source, rel, &target)?;
            let text = format!("{rel} {} -> {}", source.path, target.path);
            Ok(([source.path, target.path], Message::new("link", text)))
        })?;
        Ok(Linked {
            commit_sha,
            src_path,
            dst_path,
            rel: rel.into(),
        })
    }
}

impl Change<'_> {
    fn link(&mut self, source: &Loaded, rel: &str, target: &Loaded) -> Result<()> {
        if source.path == target.path {
            return Err(Error::invalid("A memory cannot be linked to itself."));
        }
        let joins_tasks = TASK_RELS.contains(&rel);
        let mut ends = [source, target].into_iter();
        if let Some(odd) = ends.find(|end| end.memory.is_task() != joins_tasks) {
            let (joins, is) = match joins_tasks {
                true => ("tasks", "is not"),
                false => ("memories", "is"),
            };
            let message = format!("{rel} joins two {joins}, and {} {is} a task.", odd.path);
            return Err(Error::invalid(message));
        }
        let mut links = source.memory.links.iter();
        if links.any(|link| link.rel == rel && link.href[1..] == target.path) {
            return Ok(());
        }
        let mut head = HeadEdit::new(&source.source);
        self.files.replace(source, head.link(rel, &target.path))
    }
}
