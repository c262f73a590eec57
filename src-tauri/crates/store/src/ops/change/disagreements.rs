//! Active memories that contradict each other, as a sync leaves two versions of one.

use serde::Serialize;

use super::link::KEPT_APART;
use super::route::Message;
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
        let ((), commit) = self.change(|change| {
            // This fails if either has gone meanwhile, so the last version is never the one archived.
            let (kept, other) = (change.load(kept)?, change.load(other)?);
            if kept.path == other.path || paths::is_archived(&kept.path) {
                let message = "Those are not two active memories.";
                return Err(Error::new(ErrorKind::Conflict, message));
            }
            let [mut first, mut second] = [&kept, &other].map(|file| HeadEdit::new(&file.source));
            if !both {
                // The links stay, so that the question comes back if the other one does.
                change.archive(&other, second, Some(&kept.path))?;
                return Ok(((), Message::new("archive", other.path)));
            }
            first.unlink("contradicts", &other.path);
            second
                .unlink("contradicts", &kept.path)
                .unlink(KEPT_APART, &kept.path)
                .link(KEPT_APART, &kept.path);
            change.files.replace(&kept, &mut first)?;
            change.files.replace(&other, &mut second)?;
            Ok(((), Message::new("link", other.path)))
        })?;
        Ok(commit)
    }
}
