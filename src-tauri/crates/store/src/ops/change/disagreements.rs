//! Active memories that contradict each other, as a sync leaves two versions of one.

use serde::Serialize;

use super::arrange::KEPT_APART;
use super::pending::{PendingCommit, Successor};
use crate::error::{Error, ErrorKind, Result};
use crate::format::HeadEdit;
use crate::paths;
use crate::store::Store;

#[derive(Debug, Clone, Serialize)]
pub struct Stance {
    pub path: String,
    pub title: String,
    pub text: String,
}

impl Store {
    /// The first `limit` pairs in which each is linked to the other.
    pub fn disagreements(&self, limit: usize) -> Result<Vec<[Stance; 2]>> {
        let stance = |path: &str| -> Result<_> {
            Ok(self.folder.load_if_valid(path)?.map(|file| Stance {
                text: file.memory.article.laid_out(),
                path: file.path,
                title: file.memory.title,
            }))
        };
        let mut pairs = Vec::new();
        for (one, other) in self
            .with_index(|index| index.contradictions())?
            .iter()
            .take(limit)
        {
            pairs.extend(stance(one)?.zip(stance(other)?).map(<[Stance; 2]>::from));
        }
        Ok(pairs)
    }

    /// Keeps `kept`, and archives `other` unless `both` hold. `Store::undo` takes the commit.
    pub fn settle_disagreement(
        &self,
        kept: &str,
        other: &str,
        both: bool,
    ) -> Result<Option<String>> {
        let writer = self.writer()?;
        // This fails if either has gone meanwhile, so the last version is never the one archived.
        let (kept, other) = (
            self.folder.load_typed(kept)?,
            self.folder.load_typed(other)?,
        );
        if kept.path == other.path || paths::is_archived(&kept.path) {
            return Err(Error::new(
                ErrorKind::Conflict,
                "Those are not two active memories.",
            ));
        }
        let mut edit = PendingCommit::new(&self.folder, self.now());
        let [mut first, mut second] = [&kept, &other].map(|file| HeadEdit::new(&file.source));
        if both {
            edit.replace(&kept, first.unlink("contradicts", &other.path))?;
            second
                .unlink("contradicts", &kept.path)
                .unlink(KEPT_APART, &kept.path);
            edit.replace(&other, second.link(KEPT_APART, &kept.path))?;
        } else {
            // The links stay, so that the question comes back if the other one does.
            let successor = Successor {
                path: &kept.path,
                valid_from: None,
            };
            edit.archive(&other, second, Some(successor))?;
        }
        let op = if both { "link" } else { "archive" };
        self.commit_reworked(&writer, edit, op, &other.path)
    }
}
