//! One version of one memory, on its way through a merge.

use std::collections::{BTreeSet, HashMap};

use git2::{Oid, Repository};

use crate::error::Result;
use crate::format::{FORMER_PATH, HeadEdit, ID, Memory, without_set_apart};
use crate::identity::{self, Traits};
use crate::paths;
use crate::sync::files::{File, text};

/// A side, and a path on that side.
pub type Origin = (usize, String);
/// Where a merge puts the memories that a side knows by another path.
pub type Renames = HashMap<Origin, String>;

#[derive(Clone)]
pub struct Page {
    /// The one that it asks for, or has been given.
    pub path: String,
    /// As it was read, whatever has been edited since.
    pub file: File,
    pub source: String,
    pub memory: Memory,
    pub traits: Traits,
    /// Each side that has it, and its path there.
    pub origins: Vec<Origin>,
}

impl Page {
    /// `None` for anything but a valid memory.
    pub fn read(repository: &Repository, path: &str, file: File) -> Result<Option<Self>> {
        let source = paths::is_memory(path)
            .then(|| text(repository, file.0))
            .transpose()?
            .flatten();
        Ok(source.and_then(|source| {
            let memory = Memory::parse(&source).ok()?;
            Some(Self {
                path: path.into(),
                file,
                traits: Traits::of(path, &memory),
                source,
                memory,
                origins: Vec::new(),
            })
        }))
    }

    pub fn blob(&self) -> Oid {
        self.file.0
    }

    pub fn is_archived(&self) -> bool {
        paths::is_archived(&self.path)
    }

    /// Its path outside the archive.
    pub fn home(&self) -> &str {
        identity::home(&self.path, &self.memory)
    }

    /// The hash of its text without the closing line that sets it apart from another project's.
    pub fn bare_hash(&self) -> String {
        let html = &self.memory.article.html;
        let bare = Some(without_set_apart(html)).filter(|bare| bare != html);
        let bare = bare
            .and_then(|bare| Memory::parse(HeadEdit::new(&self.source).article(bare).text()).ok());
        bare.map_or_else(|| self.traits.hash.clone(), |memory| memory.article.hash())
    }

    /// The path of what replaced it, if it is archived.
    pub fn successor(&self) -> Option<&str> {
        let stated = self.memory.metas.superseded_by.as_deref();
        Some(
            stated
                .filter(|_| self.is_archived())?
                .trim_start_matches('/'),
        )
    }

    /// As `side` has it, with its links kept on the memories that it meant.
    pub fn on_side(mut self, side: usize, renames: &Renames) -> Self {
        self.origins = vec![(side, self.path.clone())];
        if !renames.is_empty() {
            let (head, body) = head_and_body(&self.source);
            let follow = |value: &str| {
                let path = renames.get(&(side, value.strip_prefix('/')?.into()))?;
                Some(format!("/{path}"))
            };
            let parts = head
                .split('"')
                .map(|part| follow(part).unwrap_or_else(|| part.into()));
            self.rewrite(Vec::from_iter(parts).join("\"") + body);
        }
        self
    }

    /// An edit that would leave it invalid is not made, since no merge may fail on one file.
    pub fn rewrite(&mut self, source: String) {
        if source != self.source
            && let Ok(memory) = Memory::parse(&source)
        {
            self.traits = Traits::of(&self.traits.path, &memory);
            (self.memory, self.source) = (memory, source);
        }
    }

    pub fn edit(&mut self, edit: impl FnOnce(&mut HeadEdit, &str, &Memory)) {
        let mut head = HeadEdit::new(&self.source);
        edit(&mut head, &self.traits.path, &self.memory);
        self.rewrite(head.into_text());
    }

    pub fn link(&mut self, rel: &str, path: &str) {
        let href = format!("/{path}");
        if !self
            .memory
            .links
            .iter()
            .any(|link| link.rel == rel && link.href == href)
        {
            self.edit(|head, _, _| _ = head.link(rel, path));
        }
    }

    /// Takes the changes that `other` made to the head of `base`, where it made none of its own.
    pub fn absorb(&mut self, other: Self, base: Option<&Self>) {
        let (theirs, base) = (&other.memory, base.map(|base| &base.memory));
        let mut head = HeadEdit::new(&self.source);
        type List = fn(&Memory) -> &Vec<String>;
        let lists: [(&str, List); 3] = [
            ("entity", |one| &one.entities),
            ("tag", |one| &one.tags),
            ("alias", |one| &one.aliases),
        ];
        for (name, list) in lists {
            let is_known = |value| {
                base.into_iter()
                    .chain([&self.memory])
                    .any(|one| list(one).contains(value))
            };
            list(theirs)
                .iter()
                .filter(|value| !is_known(value))
                .for_each(|value| _ = head.set(name, value));
        }
        let single = |one: &Memory| {
            let metas = &one.metas;
            [
                ("type", Some(metas.memory_type.as_str().to_owned())),
                (
                    "confidence",
                    metas.confidence.map(|value| format!("{value:.2}")),
                ),
                (
                    "importance",
                    metas.importance.map(|value| value.to_string()),
                ),
                (
                    "task-status",
                    metas.task_status.map(|value| value.as_str().to_owned()),
                ),
                ("due", metas.due_at.clone()),
                (
                    "valid-until",
                    metas
                        .valid_until
                        .clone()
                        .filter(|_| metas.archived_at.is_none()),
                ),
            ]
        };
        for (at, ((name, ours), (_, new))) in single(&self.memory)
            .into_iter()
            .zip(single(theirs))
            .enumerate()
        {
            let old = base.and_then(|base| single(base)[at].1.clone());
            if let Some(new) = new.filter(|new| ours == old && Some(new) != old.as_ref()) {
                head.set(name, &new);
            }
        }
        absorb_notes(&mut head, &self.memory, theirs, base);
        let had = base.map_or(&[][..], |base| &base.links);
        for link in theirs
            .links
            .iter()
            .filter(|link| !had.contains(link) && !self.memory.links.contains(link))
        {
            head.link(&link.rel, link.href.trim_start_matches('/'));
        }
        for link in had.iter().filter(|link| !theirs.links.contains(link)) {
            head.unlink(&link.rel, link.href.trim_start_matches('/'));
        }
        self.rewrite(head.into_text());
        self.origins.extend(other.origins);
    }
}

/// Our own metas. Without a `base` the two are equal memories, and each keeps its id and its paths.
fn absorb_notes(head: &mut HeadEdit, ours: &Memory, theirs: &Memory, base: Option<&Memory>) {
    let all = base.into_iter().chain([theirs]).flat_map(|one| &one.notes);
    for name in BTreeSet::from_iter(all.map(|(name, _)| name.as_str())) {
        let old = Vec::from_iter(base.into_iter().flat_map(|base| base.notes(name)));
        let [own, new] = [ours, theirs].map(|one| Vec::from_iter(one.notes(name)));
        if new == old || new == own || base.is_none() && [ID, FORMER_PATH].contains(&name) {
            continue;
        }
        if own == old {
            head.unset(name);
        } else if name != FORMER_PATH {
            continue;
        }
        let added = new.iter().filter(|one| own == old || !own.contains(one));
        added.for_each(|value| _ = head.note(name, value));
    }
}

/// The links are in the first, and the writer's words in the second.
pub fn head_and_body(source: &str) -> (&str, &str) {
    source.split_at(source.to_ascii_lowercase().find("<article").unwrap_or(0))
}
