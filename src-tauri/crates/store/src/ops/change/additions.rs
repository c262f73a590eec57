//! New memories on their way into one commit: each filed under its project, and none stored twice.

use super::route::Change;
use crate::credentials::Credentials;
use crate::error::Result;
use crate::format::{Draft, HeadEdit, Memory};
use crate::index::{IndexedMemory, Label, claim_key};
use crate::projects::set_apart;
use crate::store::Store;
use crate::{identity, paths};

/// A draft that renders to a valid file, with its credentials taken out.
#[derive(Clone)]
pub struct Ready {
    pub draft: Draft,
    pub source: String,
    pub memory: Memory,
    pub warnings: Vec<String>,
}

impl Ready {
    pub fn new(store: &Store, mut draft: Draft) -> Result<Self> {
        let mut credentials = Credentials::default();
        if !store.keeps_secrets {
            credentials.clean_draft(&mut draft);
        }
        let (source, memory) = draft.render(store.now(), &identity::random()?)?;
        Ok(Self {
            draft,
            source,
            memory,
            warnings: credentials.warnings(),
        })
    }

    pub fn claim_key(&self) -> Option<String> {
        claim_key(&self.memory.article.gist).filter(|_| !self.memory.is_task())
    }
}

/// Where a memory's text is, or will be.
pub struct Placed {
    pub path: String,
    pub hash: String,
    /// The file to create. `None` if a memory that reaches the same chats says this already.
    pub source: Option<String>,
}

/// Whether a text is stored already for the same chats.
pub enum Unique {
    HeldBy {
        path: String,
        hash: String,
    },
    /// Set apart, if another project holds the same.
    New {
        source: String,
        hash: String,
    },
}

impl Change<'_> {
    /// The inner error is the draft's own fault.
    pub fn add(&mut self, ready: &Ready) -> Result<Result<Placed>> {
        let placed = match self.filing.file(&ready.draft) {
            Ok((draft, folder)) => self.place(ready, &draft, folder.as_deref())?,
            Err(refusal) => Err(refusal),
        };
        if let Ok(Placed {
            path,
            hash,
            source: Some(source),
        }) = &placed
        {
            self.files.create(path, source.clone());
            if !ready.memory.is_task() && !paths::is_archived(path) {
                self.by_hash.insert(hash.clone(), path.clone());
            }
        }
        Ok(placed)
    }

    /// Finds the memory's place without creating it. `filed` is its draft as its project has it.
    pub fn place(
        &self,
        ready: &Ready,
        filed: &Draft,
        folder: Option<&str>,
    ) -> Result<Result<Placed>> {
        let wanted = self.files.place(filed, &ready.memory, folder);
        let asked_for = wanted.as_deref().ok().or(filed.path.as_deref());
        let workspace = asked_for.and_then(|path| paths::workspace(path.trim_start_matches('/')));
        let (source, hash) = match self.unique(&ready.source, &ready.memory, workspace)? {
            Unique::New { source, hash } => (source, hash),
            Unique::HeldBy { path, hash } => {
                let source = None;
                return Ok(Ok(Placed { path, hash, source }));
            }
        };
        let mut head = HeadEdit::new(&source);
        self.filing.stamp(&mut head, filed, workspace);
        Ok(wanted.map(|path| Placed {
            path,
            hash,
            source: Some(head.into_text()),
        }))
    }

    /// What `source` must be to stand in `workspace` beside all that is active.
    pub fn unique(&self, source: &str, memory: &Memory, workspace: Option<&str>) -> Result<Unique> {
        let (mut source, mut hash) = (source.to_owned(), memory.article.hash());
        if memory.is_task() {
            return Ok(Unique::New { source, hash });
        }
        let holder = self.holder(&hash)?;
        if let Some(path) = holder
            .clone()
            .filter(|path| self.filing.reaches(path, workspace))
        {
            return Ok(Unique::HeldBy { path, hash });
        }
        // The copy that was set apart may have outlived the one that it was set apart from.
        if holder.is_some() || self.index.has_set_apart()? {
            let (apart, memory) = set_apart(&source, workspace)?;
            let apart_hash = memory.article.hash();
            if let Some(path) = self.holder(&apart_hash)? {
                let hash = apart_hash;
                return Ok(Unique::HeldBy { path, hash });
            } else if holder.is_some() {
                (source, hash) = (apart, apart_hash);
            }
        }
        Ok(Unique::New { source, hash })
    }

    fn holder(&self, hash: &str) -> Result<Option<String>> {
        let stored = self
            .store
            .holding(self.index, hash)?
            .into_iter()
            .map(|file| file.path)
            .filter(|path| !self.gone.contains(path));
        let mut all = stored.chain(self.by_hash.get(hash).cloned());
        Ok(all.find(|path| Some(path) != self.leaving.as_ref()))
    }

    /// The stored memories of the same project as `path` whose claims have this key, the newest first.
    pub fn rivals(&self, key: &str, path: &str) -> Result<Vec<IndexedMemory>> {
        let mut all = self.index.labelled(Label::ClaimKey, key)?;
        all.retain(|entry| {
            entry.path != path && self.filing.is_beside(&entry.path, paths::workspace(path))
        });
        Ok(all)
    }
}
