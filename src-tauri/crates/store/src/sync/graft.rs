//! Taking in commits whose past a purge has rewritten here.
//!
//! A late bundle builds on commits that are gone, and leaves out the files that it did not change.
//! It gives those commits' lasting names, so each is found under its new id. A file or folder that
//! is missing is whatever the purge has left at its path.

use std::collections::{HashMap, HashSet};

use git2::{ObjectType, Oid, Repository};

use super::bundle::Base;
use super::files::entry_at;
use super::merge::Merger;
use crate::error::{Error, Result};
use crate::git::{Entry, LastingNames, Objects, Record, refuse_long};
use crate::purge::{NEUTRAL_MESSAGE, only_counts};

pub struct Graft<'r> {
    repository: &'r Repository,
    objects: Objects<'r>,
    head: Oid,
    names: LastingNames,
    /// The history of `head`, by name and by id. It is read when a base is first missed.
    named: HashMap<String, Oid>,
    held: HashSet<Oid>,
    /// What stands here for a commit that arrived, or that one builds on.
    new_ids: HashMap<Oid, Oid>,
}

/// What one parent has at a path.
#[derive(Clone, Copy)]
struct Side {
    /// As the sender had it. `None` if that is not known.
    sent: Option<Option<Oid>>,
    here: Option<Oid>,
}

impl<'r> Graft<'r> {
    pub fn onto(repository: &'r Repository, head: Oid) -> Result<Self> {
        Ok(Self {
            objects: Objects::new(repository)?,
            repository,
            head,
            names: LastingNames::default(),
            named: HashMap::new(),
            held: HashSet::new(),
            new_ids: HashMap::new(),
        })
    }

    /// Whether the history here has that commit, under whatever id.
    pub fn finds(&mut self, Base { id, name }: &Base) -> Result<bool> {
        if self.held.is_empty() {
            for (id, ..) in self.objects.history(&[self.head], |_| false)? {
                self.named.insert(self.names.of(&self.objects, id)?, id);
                self.held.insert(id);
            }
        }
        let Some(here) = self.named.get(name) else {
            return Ok(false);
        };
        self.names.learn(*id, name);
        self.new_ids.insert(*id, *here);
        Ok(true)
    }

    /// `tip`, with a whole history. What was purged has yet to be taken out of its new files.
    pub fn whole(&mut self, tip: Oid) -> Result<Oid> {
        if self.new_ids.is_empty() {
            return Ok(tip);
        }
        let is_known = |id| self.held.contains(&id) || self.new_ids.contains_key(&id);
        for (id, _, record) in self.objects.history(&[tip], is_known)? {
            if record
                .ids("parent")
                .any(|id| self.new_ids.contains_key(&id))
            {
                let name = self.names.of(&self.objects, id)?;
                let here = self.named.get(&name).copied();
                let here = here.map_or_else(|| self.commit(&record), Ok)?;
                self.new_ids.insert(id, here);
            }
        }
        Ok(self.here(tip))
    }

    fn here(&self, commit: Oid) -> Oid {
        self.new_ids.get(&commit).copied().unwrap_or(commit)
    }

    fn commit(&self, old: &Record) -> Result<Oid> {
        let (mut parents, mut sides) = (Vec::new(), Vec::new());
        for parent in old.ids("parent") {
            parents.push(self.here(parent));
            sides.push(Side {
                sent: self.objects.tree_of(Some(parent))?.map(Some),
                here: self.objects.tree_of(Some(self.here(parent)))?,
            });
        }
        let sent = (old.tree()).ok_or_else(|| Error::invalid("A commit has no files."))?;
        let tree = self.entry("", sent, true, &sides, &parents)?;
        let tree = tree.map_or_else(|| self.write(ObjectType::Tree, b""), Ok)?;
        let mut new = old.clone();
        let named = parents.iter().map(|id| ("parent", *id));
        for (header, (name, id)) in
            (new.headers.iter_mut()).zip([("tree", tree)].into_iter().chain(named))
        {
            *header = format!("{name} {id}\n").into();
        }
        // All that it did was to remove what has been purged, which its message may name.
        if matches!(sides[..], [only] if only.here == Some(tree)) && !only_counts(old) {
            new.message = NEUTRAL_MESSAGE.into();
        }
        new.drop_signature();
        self.write(ObjectType::Commit, &new.to_bytes())
    }

    /// What takes the place of the file or folder `id`. `None` if nothing is left.
    fn entry(
        &self,
        path: &str,
        id: Oid,
        is_tree: bool,
        sides: &[Side],
        parents: &[Oid],
    ) -> Result<Option<Oid>> {
        if let Some(unchanged) = sides.iter().find(|side| side.sent == Some(Some(id))) {
            return Ok(unchanged.here);
        } else if sides.iter().any(|side| side.here == Some(id)) {
            return Ok(Some(id));
        } else if self.objects.kind(id)?.is_some() {
            return match is_tree {
                true => self.folder(path, id, sides, parents),
                false => Ok(Some(id)),
            };
        }
        // The bundle leaves out only what a parent has at this path.
        let unknown = sides.iter().filter(|side| side.sent.is_none());
        let left = HashSet::<_>::from_iter(unknown.map(|side| side.here));
        if left.len() < 2 {
            let missing = || Error::invalid(format!("{path:?} is missing from what was sent."));
            return left.into_iter().next().ok_or_else(missing);
        }
        let merged = Merger::new(self.repository).join(parents)?;
        let tree = self.objects.tree_of(merged)?;
        match path {
            "" => Ok(tree),
            _ => Ok(entry_at(self.repository, tree, &path[1..])?.map(|(id, _)| id)),
        }
    }

    fn folder(&self, path: &str, id: Oid, sides: &[Side], parents: &[Oid]) -> Result<Option<Oid>> {
        refuse_long(path)?;
        let mut listings = Vec::new();
        for side in sides {
            let sent = side.sent.map(|id| self.listing(id)).transpose()?.flatten();
            listings.push((sent, self.listing(side.here)?.unwrap_or_default()));
        }
        let (old, mut new) = (self.objects.bytes(Some(id))?, Vec::new());
        for entry in Entry::all(&old) {
            let sides = Vec::from_iter(listings.iter().map(|(sent, here)| Side {
                sent: sent.as_ref().map(|all| all.get(entry.label()).copied()),
                here: here.get(entry.label()).copied(),
            }));
            let path = format!("{path}/{}", entry.name());
            let id = match entry.is_submodule() {
                true => Some(entry.id()?),
                false => self.entry(&path, entry.id()?, entry.is_tree(), &sides, parents)?,
            };
            new.extend(
                id.iter()
                    .flat_map(|id| [entry.label(), id.as_bytes()])
                    .flatten(),
            );
        }
        let write = || self.write(ObjectType::Tree, &new);
        (!new.is_empty()).then(write).transpose()
    }

    /// Each entry's id, by its mode and name. `None` if the folder's object is missing.
    fn listing(&self, folder: Option<Oid>) -> Result<Option<HashMap<Vec<u8>, Oid>>> {
        let Some(id) = folder else {
            return Ok(Some(HashMap::new()));
        };
        let entries = |bytes: &[u8]| {
            let all = Entry::all(bytes).map(|entry| Ok((entry.label().into(), entry.id()?)));
            all.collect()
        };
        let object = self.objects.read(id)?;
        object.map(|object| entries(object.data())).transpose()
    }

    /// It can be read at once.
    fn write(&self, kind: ObjectType, bytes: &[u8]) -> Result<Oid> {
        Ok(self.repository.odb()?.write(kind, bytes)?)
    }
}
