//! Facts from other programs: which of them are new, one commit for those, and its undoing.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::{fs, mem};

use jiff::Timestamp;

use super::additions::Ready;
use super::route::{Change, Message};
use crate::error::Result;
use crate::format::{
    Draft, HeadEdit, IMPORTED_FROM, LOADED_BY, Memory, MemoryType, Spread, Text, claim_length,
};
use crate::git::FileChange;
use crate::index::Index;
use crate::ledger::{Entry, Ledger};
use crate::projects::{Caller, Catalog, Destination, Filing, Located, locate, set_apart};
use crate::purge::Tombstones;
use crate::recall::LoadedBy;
use crate::store::Store;
use crate::text::{one_line, sha256};
use crate::{disk, paths, time};

const MAX_TITLE: usize = 120;
/// Finding a free number for a name costs more with each one that is taken.
const MAX_NUMBERED: usize = 20;

#[derive(Debug, Clone)]
pub struct Incoming {
    /// An empty title becomes its first sentence. `destination` decides the workspace.
    pub draft: Draft,
    pub destination: Destination,
    pub date: Option<Timestamp>,
    pub author: String,
    pub origin: String,
    /// Texts by any of which the same fact is known again. Only their digests are kept.
    pub marks: Vec<String>,
    pub loaded_by: Vec<LoadedBy>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Novelty {
    New,
    /// It was left unticked in an earlier import.
    Declined,
    /// It is in the store, or was once.
    Known,
}

/// Told how many facts are done. Nothing is written once it says no.
pub type Proceed<'a> = &'a dyn Fn(usize) -> bool;

/// The store that an import would go to, which need not exist yet.
pub struct ImportPreview(Store);

/// What an import wrote, which is all that undoing it needs.
#[derive(Debug, Clone, Default)]
pub struct Imported {
    /// For each fact, its new memory. `None` for one that was known.
    pub paths: Vec<Option<String>>,
    pub commit_sha: Option<String>,
    memories: Vec<(FileChange, Vec<String>)>,
    new_projects: Vec<FileChange>,
    entry: Option<FileChange>,
}

impl ImportPreview {
    pub fn new(root: &Path, caller: Caller) -> Self {
        Self(Store::at(root).with_caller(caller).importing())
    }

    /// Where each would be filed. One that is missing from the answer is in no project.
    pub fn locate(&self, all: &[Destination]) -> Result<HashMap<Destination, Located>> {
        let Self(store) = self;
        locate(
            &mut Filing::new(&store.folder, &store.caller)?,
            &store.caller,
            all.iter(),
        )
    }

    /// `None` if it was stopped.
    pub fn novelty(&self, facts: &[Incoming], proceed: Proceed) -> Result<Option<Vec<Novelty>>> {
        let Self(store) = self;
        let past = match Store::exists(store.root()) {
            true => store.with_index(|index| Past::load(store, index))?,
            false => Past::default(),
        };
        let mut filing = Filing::new(&store.folder, &store.caller)?;
        let located = locate(
            &mut filing,
            &store.caller,
            facts.iter().map(|fact| &fact.destination),
        )?;
        let mut all = Vec::new();
        for fact in facts {
            if !proceed(all.len()) {
                return Ok(None);
            }
            let workspace = located
                .get(&fact.destination)
                .map(|at| at.workspace.as_str());
            let is_stored = || match past.holders.is_empty() && past.purged.is_empty() {
                true => Ok(false),
                false => past.holds(&filing, &fact.ready(store, workspace)?, workspace),
            };
            all.push(match past.ledger.has_taken(&fact.marks) || is_stored()? {
                true => Novelty::Known,
                false if past.ledger.has_declined(&fact.marks) => Novelty::Declined,
                false => Novelty::New,
            });
        }
        Ok(Some(all))
    }
}

impl Store {
    /// One commit, which also notes the marks of what was `declined` and of what was `known` already.
    /// `None` if it was stopped.
    pub fn import(
        &self,
        facts: &[Incoming],
        declined: &[String],
        known: &[String],
        proceed: Proceed,
    ) -> Result<Option<Imported>> {
        let (imported, commit_sha) = self.importing().add(|change| {
            let Some(mut imported) = change.gather(facts, proceed)? else {
                change.files.discard();
                return Ok((None, Message::new("import", "")));
            };
            if !imported.memories.is_empty() || !declined.is_empty() {
                let mut entry = Entry::new();
                facts.iter().for_each(|fact| entry.take(&fact.marks));
                entry.take(known);
                entry.decline(declined);
                imported.entry = entry.file(&self.folder)?;
                change.files.include(Vec::from_iter(imported.entry.clone()));
                let fresh = Catalog::load(&self.folder)?;
                imported.new_projects = mem::replace(&mut change.filing.catalog, fresh).finish()?;
                change.files.include(imported.new_projects.clone());
                imported.new_projects.retain(|new| new.before.is_none());
            }
            let count = format!("{} memories", imported.memories.len());
            Ok((Some(imported), Message::new("import", count)))
        })?;
        Ok(imported.map(|imported| Imported {
            commit_sha,
            ..imported
        }))
    }

    /// Removes what an import added, as if it had not been. A memory that has been changed, moved or
    /// forgotten since stays as it is. Says how many were removed.
    pub fn undo_import(&self, imported: &Imported) -> Result<usize> {
        let ((removed, emptied), _) = self.change(|change| {
            let (removed, emptied) = self.take_back(change, imported)?;
            let message = Message::new("import", format!("undo {removed} memories"));
            Ok(((removed, emptied), message))
        })?;
        // An empty folder would be listed as a project. One that is not empty is not removed.
        emptied.iter().for_each(|folder| _ = fs::remove_dir(folder));
        Ok(removed)
    }

    /// Gives the number of memories that go, and the folders of the projects that go with them.
    fn take_back(&self, change: &mut Change, imported: &Imported) -> Result<(usize, Vec<PathBuf>)> {
        let removal = |created: &FileChange| -> Result<Option<FileChange>> {
            let now = disk::read_if_present(&paths::on_disk(self.root(), &created.path)?)?;
            let is_as_made = now.as_deref() == created.after.as_deref().map(str::as_bytes);
            Ok(is_as_made.then(|| FileChange {
                path: created.path.clone(),
                before: created.after.clone(),
                after: None,
            }))
        };
        let (mut changes, mut kept) = (Vec::new(), Entry::new());
        for (created, marks) in &imported.memories {
            match removal(created)? {
                Some(change) => changes.push(change),
                None => kept.take(marks),
            }
        }
        let removed: HashSet<_> = changes.iter().map(|change| change.path.clone()).collect();
        let in_use: HashSet<_> = change
            .index
            .contents()?
            .into_iter()
            .filter(|(_, path)| !removed.contains(path))
            .filter_map(|(_, path)| paths::workspace(&path).map(String::from))
            .collect();
        let mut emptied = Vec::new();
        for record in &imported.new_projects {
            let workspace = paths::split(&record.path).1.trim_end_matches(".json");
            if !in_use.contains(workspace) {
                changes.extend(removal(record)?);
                emptied.push(self.root().join("projects").join(workspace));
            }
        }
        if let Some(entry) = imported
            .entry
            .as_ref()
            .filter(|_| !removed.is_empty() || imported.memories.is_empty())
        {
            changes.extend(kept.file(&self.folder)?);
            changes.extend(removal(entry)?);
        }
        change.files.include(changes);
        Ok((removed.len(), emptied))
    }

    /// For each fact, the content hash of the active memory that an import made of it, if unchanged.
    pub(super) fn imported_as(&self, facts: Vec<&Incoming>) -> Result<Vec<Option<String>>> {
        let store = self.importing();
        let mut filing = Filing::new(&store.folder, &store.caller)?;
        let located = locate(
            &mut filing,
            &store.caller,
            facts.iter().map(|fact| &fact.destination),
        )?;
        store.with_index(|index| {
            let held = |fact: &&Incoming| {
                let workspace = located
                    .get(&fact.destination)
                    .map(|at| at.workspace.as_str());
                let ready = fact.ready(&store, workspace)?;
                for hash in [
                    ready.memory.article.hash(),
                    set_apart(&ready.source, workspace, None)?.1.article.hash(),
                ] {
                    let holders = store.holding(index, &hash)?;
                    if holders.iter().any(|file| {
                        file.memory.metas.author.as_ref() == Some(&fact.author)
                            && file.source.contains(IMPORTED_FROM)
                    }) {
                        return Ok(Some(hash));
                    }
                }
                Ok(None)
            };
            facts.iter().map(held).collect()
        })
    }

    /// Each fact says whose it is and where it belongs, wherever the import is run from.
    pub(super) fn importing(&self) -> Self {
        self.clone().with_caller(Caller {
            home: self.caller.home.clone(),
            plain_projects: self.caller.plain_projects.clone(),
            ..Caller::default()
        })
    }
}

impl Change<'_> {
    fn gather(&mut self, facts: &[Incoming], proceed: Proceed) -> Result<Option<Imported>> {
        let past = Past::load(self.store, self.index)?;
        let destinations = facts.iter().map(|fact| &fact.destination);
        let located = locate(&mut self.filing, &self.store.caller, destinations)?;
        let (mut imported, mut names) = (Imported::default(), HashMap::new());
        for (done, fact) in facts.iter().enumerate() {
            if !proceed(done) {
                return Ok(None);
            }
            let workspace = located
                .get(&fact.destination)
                .map(|at| at.workspace.as_str());
            let mut ready = fact.ready(self.store, workspace)?;
            if past.ledger.has_taken(&fact.marks) || past.holds(&self.filing, &ready, workspace)? {
                imported.paths.push(None);
                continue;
            }
            let name = format!(
                "{}/{}",
                paths::folder_for(&ready.draft),
                paths::slug(&ready.draft.title)
            );
            let namesakes: &mut usize = names.entry(name.clone()).or_default();
            *namesakes += 1;
            if *namesakes > MAX_NUMBERED {
                let own = sha256(format!("{} {done}", self.files.now));
                ready.draft.path = Some(format!("{name}-{}.html", &own[..12]));
            }
            let placed = self.add(&ready)??;
            imported
                .paths
                .push(placed.source.as_ref().map(|_| placed.path.clone()));
            let created = placed
                .source
                .map(|source| FileChange::create(&placed.path, source));
            imported
                .memories
                .extend(created.map(|file| (file, fact.marks.clone())));
        }
        Ok(proceed(facts.len()).then_some(imported))
    }
}

impl Incoming {
    fn ready(&self, store: &Store, workspace: Option<&str>) -> Result<Ready> {
        let mut draft = self.draft.clone();
        draft.workspace = workspace.map(String::from);
        draft.title = title(&draft);
        let mut ready = Ready::new(store, draft)?;
        let now = &ready.memory.metas.created_at;
        let date = self.date.map(time::format).filter(|date| date < now);
        let mut head = HeadEdit::new(&ready.source);
        if let Some(date) = date {
            head.set("created", &date).set("updated", &date);
        }
        for loader in &self.loaded_by {
            head.note(LOADED_BY, &loader.to_string());
        }
        // No person has seen it, so opening every chat is only proposed.
        if self.draft.everywhere
            && workspace.is_none()
            && ready.draft.memory_type == MemoryType::UserPreference
        {
            Spread::Proposed.note(&mut head);
        }
        head.note(IMPORTED_FROM, &one_line(&self.origin))
            .set("author", &self.author);
        ready.source = head.into_text();
        Ok(ready)
    }
}

fn title(draft: &Draft) -> String {
    let title = match (one_line(&draft.title), &draft.text) {
        (none, Text::Prose(text)) if none.is_empty() => {
            let is_prose = |part: &&str| part.contains(char::is_alphanumeric);
            let first = text
                .split("\n\n")
                .flat_map(|part| part.split("```"))
                .find(is_prose)
                .unwrap_or(text);
            one_line(first[..claim_length(first)].trim_end_matches(['.', ':', '\n']))
        }
        (given, _) => given,
    };
    let Some((end, _)) = title.char_indices().nth(MAX_TITLE) else {
        return if title.is_empty() {
            "Imported".into()
        } else {
            title
        };
    };
    format!("{}…", &title[..title[..end].rfind(' ').unwrap_or(end)])
}

/// What the store holds or has held.
#[derive(Default)]
struct Past {
    ledger: Ledger,
    purged: Tombstones,
    /// The paths of the memories with each content hash, archived ones too.
    holders: HashMap<String, Vec<String>>,
}

impl Past {
    fn load(store: &Store, index: &Index) -> Result<Self> {
        let mut holders: HashMap<_, Vec<_>> = HashMap::new();
        for (hash, path) in index.contents()? {
            holders.entry(hash).or_default().push(path);
        }
        Ok(Self {
            ledger: Ledger::load(&store.folder)?,
            purged: store.tombstones()?,
            holders,
        })
    }

    fn holds(&self, filing: &Filing, ready: &Ready, workspace: Option<&str>) -> Result<bool> {
        let holders = |memory: &Memory| self.holders.get(&memory.article.hash());
        Ok(match holders(&ready.memory) {
            _ if self.purged.covers(workspace, &ready.memory.article.hash()) => true,
            None => false,
            Some(paths) if paths.iter().any(|path| filing.reaches(path, workspace)) => true,
            Some(_) => holders(&set_apart(&ready.source, workspace, None)?.1).is_some(),
        })
    }
}
