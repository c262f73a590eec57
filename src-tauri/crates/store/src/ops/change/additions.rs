//! New memories on their way into one commit: each filed under its project, and none stored twice.

use std::collections::BTreeSet;

use super::route::Change;
use crate::credentials::{Credentials, DISPUTED};
use crate::error::{Error, Result};
use crate::format::{Draft, HeadEdit, Memory};
use crate::index::{IndexedMemory, Label, claim_key};
use crate::paths;
use crate::projects::set_apart;
use crate::store::Store;

/// A draft that renders to a valid file, with its credentials taken out.
#[derive(Clone)]
pub struct Ready {
    pub draft: Draft,
    pub source: String,
    pub memory: Memory,
    pub warnings: Vec<String>,
}

impl Ready {
    pub fn new(store: &Store, draft: Draft) -> Result<Self> {
        let mut ready = Self::screened(
            store,
            draft,
            Credentials::sparing_guesses(store.keeps_guesses),
        )?;
        if store.keeps_guesses && Credentials::has_guess(&ready.draft) {
            let mut head = HeadEdit::new(&ready.source);
            head.note(DISPUTED, "yes");
            ready.source = head.into_text();
        }
        Ok(ready)
    }

    pub fn screened(store: &Store, mut draft: Draft, mut credentials: Credentials) -> Result<Self> {
        if !store.keeps_secrets {
            credentials.clean_draft(&mut draft);
        }
        let (source, memory) = draft.render(store.now(), &(store.new_id)()?)?;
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

pub(super) type Holder = (String, BTreeSet<String>);

/// Whether a text is stored already for the same chats.
pub enum Unique {
    HeldBy {
        path: String,
        hash: String,
    },
    /// If another project or title has the same text, `source` ends in a line that sets it apart.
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
                self.by_hash
                    .insert(hash.clone(), (path.clone(), ready.memory.own_title()));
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
        let reach = self.store.caller.reach;
        let wanted = self.files.place(filed, &ready.memory, folder, reach);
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
        let own_title = memory.own_title();
        let mut free = None;
        // As it is, set apart from another project's, and set apart from another title's.
        for apart in [None, Some(None), Some(Some(memory.title.as_str()))] {
            let (source, hash) = match apart {
                None => (source.to_owned(), memory.article.hash()),
                Some(title) => set_apart(source, workspace, title)
                    .map(|(source, memory)| (source, memory.article.hash()))?,
            };
            match self.holder(&hash)?.filter(|_| !memory.is_task()) {
                Some((path, title))
                    if apart == Some(Some(&memory.title))
                        || title == own_title && self.filing.reaches(&path, workspace) =>
                {
                    return Ok(Unique::HeldBy { path, hash });
                }
                Some(_) => {}
                None => _ = free.get_or_insert(Unique::New { source, hash }),
            }
            // A copy that was set apart may have outlived the one that it was set apart from.
            if free.is_some() && (memory.is_task() || !self.index.has_set_apart()?) {
                break;
            }
        }
        free.ok_or_else(|| Error::invalid("Other memories say exactly this already."))
    }

    /// The path of the active fact with this content, and what its title adds to that.
    fn holder(&self, hash: &str) -> Result<Option<Holder>> {
        let stored = self.store.holding(self.index, hash)?.into_iter();
        let stored = stored.filter(|file| !self.gone.contains(&file.path));
        let stored = stored.map(|file| (file.path, file.memory.own_title()));
        let mut all = stored.chain(self.by_hash.get(hash).cloned());
        Ok(all.find(|(path, _)| Some(path) != self.leaving.as_ref()))
    }

    /// The stored memories of the same project as `path` whose claims have this key, the newest first.
    pub fn with_claim_key(&self, key: &str, path: &str) -> Result<Vec<IndexedMemory>> {
        let mut all = self.index.labelled(Label::ClaimKey, key)?;
        all.retain(|entry| {
            entry.path != path && self.filing.is_beside(&entry.path, paths::workspace(path))
        });
        Ok(all)
    }
}
