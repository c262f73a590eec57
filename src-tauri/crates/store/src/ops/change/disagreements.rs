//! Active memories that contradict each other, as a sync leaves two versions of one.

use serde::Serialize;

use super::route::Message;
use crate::error::{Error, ErrorKind, Result};
use crate::format::{HeadEdit, KEPT_APART, Steering};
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

    /// Of two that say the same, keeps the one that weighs more, or else the longer.
    pub fn keep_one_of(&self, one: &str, other: &str) -> Result<Option<String>> {
        let mut both = [self.load_readable(one)?, self.load_readable(other)?];
        both.sort_by_key(|file| (file.memory.weight(), file.memory.article.text.len()));
        self.settle_disagreement(&both[1].path, &both[0].path, false)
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
                let steering = Steering::of(&other.memory);
                if steering != Steering::Usual && Steering::of(&kept.memory) == Steering::Usual {
                    steering.write(&mut first);
                    change.files.replace(&kept, &mut first)?;
                }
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
