//! Memories whose files were deleted by hand. The last commit still has them.

use std::collections::HashSet;

use super::route::Message;
use crate::credentials::Credentials;
use crate::error::Result;
use crate::format::{Editable, Memory};
use crate::git::{self, FileChange, Snapshot};
use crate::identity::{Traits, follow};
use crate::paths;
use crate::store::Store;

#[derive(Debug, Clone)]
pub struct Missing {
    pub path: String,
    /// With any credential masked, as the text is.
    pub title: String,
    pub text: String,
    pub author: Option<String>,
    pub updated_at: String,
}

impl Store {
    /// A file that was only moved is not missing, and neither is one from the archive.
    pub fn missing_files(&self) -> Result<Vec<Missing>> {
        let all = self.missing()?.into_iter().map(|(path, _, memory)| {
            let mut credentials = Credentials::in_memory(&path, &memory);
            let (mut text, mut title) = (Editable::of(&memory.article).text(), memory.title);
            credentials.clean(&mut title);
            credentials.clean(&mut text);
            let (author, updated_at) = (memory.metas.author, memory.metas.updated_at);
            Missing {
                path,
                title,
                text,
                author,
                updated_at,
            }
        });
        Ok(all.collect())
    }

    /// Writes those of `paths` that are missing again, as the last commit has them.
    pub fn bring_back(&self, paths: &[String]) -> Result<()> {
        let wanted: HashSet<_> = paths.iter().collect();
        self.change(|change| {
            for (path, source, _) in self.missing()? {
                if wanted.contains(&path) {
                    change.view()?.check_change(&path)?;
                    change
                        .files
                        .include(vec![FileChange::create(&path, source)]);
                }
            }
            Ok((
                (),
                Message::new("restore", format!("{} memories", paths.len())),
            ))
        })?;
        // The commit changes no file, so it tells the index nothing.
        self.refresh_index().map(drop)
    }

    fn missing(&self) -> Result<Vec<(String, String, Memory)>> {
        let repository = git::open(self.root())?;
        let mut committed = Snapshot::of(&repository, git::head_commit(&repository)?.as_ref())?;
        let (mut gone, mut added) = (Vec::new(), Vec::new());
        for path in git::uncommitted(self.root())?
            .into_iter()
            .filter(|path| paths::is_memory(path))
        {
            let is_there = self.root().join(&path).symlink_metadata().is_ok();
            match committed.text(&path)? {
                Some(source) if !is_there && !paths::is_archived(&path) => {
                    gone.extend(
                        Memory::parse(&source)
                            .ok()
                            .map(|memory| (path, source, memory)),
                    );
                }
                None if is_there => {
                    added.extend(
                        self.folder
                            .load_if_valid(&path)?
                            .map(|file| Traits::of(&path, &file.memory)),
                    );
                }
                _ => {}
            }
        }
        let traits = Vec::from_iter(
            gone.iter()
                .map(|(path, _, memory)| Traits::of(path, memory)),
        );
        let moved = follow(&Vec::from_iter(&traits), &Vec::from_iter(&added)).into_iter();
        let moved: HashSet<_> = moved.map(|(old, _)| &traits[old].path).collect();
        gone.retain(|(path, ..)| !moved.contains(path));
        Ok(gone)
    }
}
