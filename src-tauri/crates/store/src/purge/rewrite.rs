//! History without what was purged.
//!
//! The new id of a commit depends only on that commit's history and on the tombstones, in whatever
//! order and however often they are applied, so two computers arrive at the same ids. Every commit
//! stays, with its author and dates. A tombstone applies only to commits that do not hold it yet, so
//! the same fact can be saved again after the purge.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use git2::{ObjectType, Oid, Repository};

use super::filter::{Filter, Verdict};
use super::tombstone::{self, Mark, Tombstones};
use crate::error::Result;
use crate::git::{Entry, Listings, Objects, Record};

pub const NEUTRAL_MESSAGE: &str = "memhtml(purge): a memory was deleted for good\n";

pub struct Rewrite<'a> {
    objects: Objects<'a>,
    tombstones: &'a Tombstones,
    /// Commits and tags.
    new_ids: HashMap<Oid, Oid>,
    /// The subjects that were replaced, by old id.
    old_subjects: HashMap<Oid, String>,
    /// One for each set of tombstones that was applied, by their positions in the list of all.
    passes: HashMap<Vec<usize>, Pass<'a>>,
}

/// Rewrites trees by one set of tombstones. Each distinct file and folder is judged once.
struct Pass<'a> {
    filter: Filter<'a>,
    roots: HashMap<Oid, Outcome>,
    listings: Listings,
    by_folder: HashMap<String, Judged>,
}

/// The entries of one folder, by their bytes.
#[derive(Default)]
struct Judged {
    ever: HashMap<Vec<u8>, Outcome>,
    /// The entries that changed or went when this folder was last rewritten.
    altered: HashMap<Vec<u8>, Outcome>,
}

#[derive(Clone, Copy)]
struct Outcome {
    /// `None` if nothing is left.
    id: Option<Oid>,
    /// The sum of the digests of all that was taken out. A commit whose sum differs from its
    /// parent's changed something that is purged.
    taken: u64,
}

impl<'a> Rewrite<'a> {
    pub fn new(repository: &'a Repository, tombstones: &'a Tombstones) -> Result<Self> {
        Ok(Self {
            objects: Objects::new(repository)?,
            tombstones,
            new_ids: HashMap::new(),
            old_subjects: HashMap::new(),
            passes: HashMap::new(),
        })
    }

    /// The id that takes the place of a commit, a tag or a tree. No ref is moved, and the new
    /// objects are on the disk.
    pub fn object(&mut self, id: Oid) -> Result<Oid> {
        self.all(&[id])?;
        let new = self.named(id)?;
        self.objects.sync()?;
        Ok(new)
    }

    /// Rewrites the commits and tags that `roots` lead to, in one pass.
    pub(crate) fn all(&mut self, roots: &[Oid]) -> Result<()> {
        let is_known = |id| self.new_ids.contains_key(&id);
        let history = self.objects.history(roots, is_known)?;
        // Folders are quickest to read, and smallest to store, from the newest back.
        for tree in history
            .iter()
            .rev()
            .filter_map(|(_, _, record)| record.tree())
        {
            let say = self.with_a_say(Some(tree))?;
            self.root(&say, tree)?;
        }
        for (old, kind, record) in history {
            let new = self.record(old, kind, &record)?;
            self.new_ids.insert(old, new);
        }
        self.objects.sync()
    }

    /// The blob that takes the place of a staged one.
    pub(crate) fn file(&mut self, path: &str, id: Oid) -> Result<Option<Oid>> {
        let filter = Filter(self.tombstones.0.values().collect());
        let outcome = file(&self.objects, &filter, path, id)?;
        self.objects.sync()?;
        Ok(outcome.id)
    }

    /// The subject that a rewritten commit lost.
    pub(crate) fn lost_subject(&self, old: Oid) -> Option<&str> {
        self.old_subjects.get(&old).map(String::as_str)
    }

    /// The commits and tags that `id` points to must have been rewritten already.
    fn named(&mut self, id: Oid) -> Result<Oid> {
        if let Some(new) = self.new_ids.get(&id) {
            return Ok(*new);
        }
        if !self
            .objects
            .read(id)?
            .is_some_and(|object| object.kind() == ObjectType::Tree)
        {
            return Ok(id);
        }
        let say = self.with_a_say(Some(id))?;
        Ok(self.root(&say, id)?.0)
    }

    fn record(&mut self, id: Oid, kind: ObjectType, old: &Record) -> Result<Oid> {
        let say = self.with_a_say(old.tree())?;
        let mut new = old.clone();
        let mut is_about_it = self.filter(&say).has(Mark::Statement(&old.statement()));
        let mut named = Vec::new();
        if let Some(tree) = old.tree() {
            let (new_tree, taken) = self.root(&say, tree)?;
            let before = self.objects.tree_of(old.ids("parent").next())?;
            let before = before.map(|tree| self.root(&say, tree)).transpose()?;
            is_about_it |= taken != before.map_or(0, |(_, taken)| taken) && !only_counts(old);
            named.push(("tree", new_tree));
        }
        for name in ["parent", "object"] {
            for other in old.ids(name) {
                named.push((name, self.named(other)?));
            }
        }
        // These headers come first, and in this order.
        for (header, (name, id)) in new.headers.iter_mut().zip(named) {
            *header = format!("{name} {id}\n").into();
        }
        if is_about_it {
            new.message = NEUTRAL_MESSAGE.into();
            self.old_subjects.insert(id, old.subject());
        }
        if (&new.headers, &new.message) == (&old.headers, &old.message) {
            return Ok(id);
        }
        new.drop_signature();
        self.objects.write(kind, &new.to_bytes())
    }

    /// The positions of the tombstones that apply to `tree`, which are those that it does not hold.
    fn with_a_say(&self, mut tree: Option<Oid>) -> Result<Vec<usize>> {
        for name in tombstone::FOLDER.split('/') {
            let bytes = self.objects.bytes(tree)?;
            let entry = Entry::all(&bytes).find(|entry| entry.is_tree() && entry.name() == name);
            tree = entry.map(Entry::id).transpose()?;
        }
        let held: Vec<_> = Entry::all(&self.objects.bytes(tree)?)
            .map(Entry::name)
            .collect();
        let all = self.tombstones.0.keys().enumerate();
        Ok(all
            .filter(|(_, name)| held.binary_search(name).is_err())
            .map(|(at, _)| at)
            .collect())
    }

    fn filter(&self, say: &[usize]) -> Filter<'a> {
        let all: Vec<_> = self.tombstones.0.values().collect();
        Filter(say.iter().map(|at| all[*at]).collect())
    }

    /// The new tree, and the sum of what was taken out.
    fn root(&mut self, say: &[usize], tree: Oid) -> Result<(Oid, u64)> {
        if say.is_empty() {
            return Ok((tree, 0));
        }
        let filter = self.filter(say);
        let pass = self.passes.entry(say.into()).or_insert_with(|| Pass {
            filter,
            roots: HashMap::new(),
            listings: Listings::default(),
            by_folder: HashMap::new(),
        });
        let outcome = match pass.roots.get(&tree) {
            Some(known) => *known,
            None => pass.tree(&self.objects, "", tree)?,
        };
        pass.roots.insert(tree, outcome);
        let empty = || self.objects.write(ObjectType::Tree, b"");
        Ok((outcome.id.map_or_else(empty, Ok)?, outcome.taken))
    }
}

impl Pass<'_> {
    fn tree(&mut self, objects: &Objects, folder: &str, id: Oid) -> Result<Outcome> {
        let difference = self.listings.next(objects, folder, Some(id))?;
        let mut judged = self.by_folder.remove(folder).unwrap_or_default();
        for entry in difference.gone() {
            judged.altered.remove(entry.0);
        }
        for entry in difference.come() {
            let outcome = match judged.ever.get(entry.0) {
                Some(outcome) => *outcome,
                None => {
                    let outcome = self.entry(objects, folder, entry)?;
                    *judged.ever.entry(entry.0.into()).or_insert(outcome)
                }
            };
            if outcome.id != Some(entry.id()?) || outcome.taken != 0 {
                judged.altered.insert(entry.0.into(), outcome);
            }
        }
        let altered = || judged.altered.iter();
        let taken = altered().fold(0, |sum, (_, one)| one.taken.wrapping_add(sum));
        let id = match self.listings.latest(folder) {
            Some(old) if !judged.altered.is_empty() => {
                let new = old.with(altered().map(|(entry, one)| (Entry(entry), one.id)));
                let write = || objects.write_at(folder, ObjectType::Tree, &new);
                (!new.is_empty()).then(write).transpose()?
            }
            _ => Some(id),
        };
        self.by_folder.insert(folder.into(), judged);
        Ok(Outcome { id, taken })
    }

    fn entry(&mut self, objects: &Objects, folder: &str, entry: Entry) -> Result<Outcome> {
        let (path, id) = (format!("{folder}{}", entry.name()), entry.id()?);
        if entry.is_tree() && path.len() < super::survey::DEEPEST_PATH {
            self.tree(objects, &(path + "/"), id)
        } else if entry.is_file() {
            file(objects, &self.filter, &path, id)
        } else {
            Ok(Outcome {
                id: Some(id),
                taken: 0,
            })
        }
    }
}

fn file(objects: &Objects, filter: &Filter, path: &str, id: Oid) -> Result<Outcome> {
    let verdict = match Filter::concerns(path) {
        true => filter.judge(path, &objects.bytes(Some(id))?),
        false => Verdict::Keep,
    };
    Ok(match verdict {
        Verdict::Keep => Outcome {
            id: Some(id),
            taken: 0,
        },
        // A listing changes with other memories too, so it adds nothing to the sum.
        Verdict::Remove if !crate::paths::is_memory(path) => Outcome { id: None, taken: 0 },
        Verdict::Remove => Outcome {
            id: None,
            taken: digest((path, id)),
        },
        Verdict::Edit { text, cuts } => Outcome {
            id: Some(objects.write(ObjectType::Blob, text.as_bytes())?),
            taken: cuts.iter().map(digest).fold(0, u64::wrapping_add),
        },
    })
}

/// These digests are never stored, so the hash may differ between releases.
fn digest(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// As in "memhtml(batch): 12 memories", which tells nothing of any of them.
pub fn only_counts(commit: &Record) -> bool {
    let subject = commit.subject();
    let text = subject
        .strip_prefix("memhtml(")
        .and_then(|rest| rest.split_once("): "));
    let count =
        text.and_then(|(_, text)| text.trim_start_matches("undo ").strip_suffix(" memories"));
    count.is_some_and(|count| count.parse::<u64>().is_ok())
}
