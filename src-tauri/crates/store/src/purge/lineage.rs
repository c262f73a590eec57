//! Which versions a purge takes.
//!
//! Versions that share an id, or were made of one another, are a family. Most families are one
//! memory. One with several files has been copied, or edited on two computers: each file then has
//! its own line, and a purge takes only the line that was asked for and the past that they share.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::hash::Hash;

use super::survey::Survey;
use super::version::Version;
use crate::error::{Error, ErrorKind, Result};
use crate::{conflicted, paths};

pub type Versions = BTreeSet<usize>;

pub struct Lineage<'s> {
    survey: &'s Survey<'s>,
    /// For each version, its direct predecessors and its direct successors.
    before: Vec<Vec<usize>>,
    after: Vec<Vec<usize>>,
    by_id: HashMap<&'s str, Vec<usize>>,
    /// Conflicted copies, and files that were set aside. Each belongs to the memory that it came from.
    strays: HashSet<usize>,
}

impl<'s> Lineage<'s> {
    pub fn trace(survey: &'s Survey<'s>) -> Self {
        let versions = &survey.versions;
        let mut lineage = Self {
            survey,
            before: vec![Vec::new(); versions.len()],
            after: vec![Vec::new(); versions.len()],
            by_id: grouped(versions, |one| Some(&*one.traits.id)),
            strays: HashSet::new(),
        };
        for &(old, new) in &survey.edits {
            lineage.connect(old, new);
        }
        lineage.claim_strays();
        lineage
    }

    /// The memory that `path` names, given the versions that have been `there`. That is the file at
    /// `path`, or a deleted memory that was there, or the one file that has moved away from there.
    pub fn at(&self, path: &str, there: &[usize]) -> Result<Vec<usize>> {
        if let Some(file) = there.iter().find(|at| self.survey.on_disk.contains(at)) {
            return Ok(vec![*file]);
        }
        let is_history = |at: &usize| self.files_in(&self.family([*at])).is_empty();
        let history = Vec::from_iter(there.iter().copied().filter(is_history));
        let mut files = self.files_in(&self.made_of(there.iter().copied(), &|_| true));
        if files.is_empty() {
            files = self.files_in(&self.family(there.iter().copied()));
        }
        let message = match files.as_slice() {
            _ if !history.is_empty() => return Ok(history),
            [_] => return Ok(files),
            [] => format!("There is no memory at {path}, now or in the history."),
            several => {
                let paths = several.iter().map(|at| &*self.survey.versions[*at].path);
                let paths = Vec::from_iter(paths).join(", ");
                format!("Several memories have been at {path}. Name one of them: {paths}.")
            }
        };
        Err(Error::new(ErrorKind::NotFound, message))
    }

    /// The present and the deleted memories of these workspaces, without those that were moved out.
    pub fn within(&self, workspaces: &[String]) -> Vec<usize> {
        let is_within = |at: &usize| {
            let workspace = self.survey.versions[*at].workspace();
            workspaces.iter().any(|one| Some(&**one) == workspace)
        };
        let all = (0..self.survey.versions.len()).filter(is_within);
        let with_files = self.family(self.files_in(&self.survey.on_disk));
        Vec::from_iter(all.filter(|at| self.is_file(*at) || !with_files.contains(at)))
    }

    /// Every version of the memories that `chosen` stand for, and of those that they replaced.
    pub fn doomed(&self, chosen: &[usize]) -> Result<Versions> {
        let versions = &self.survey.versions;
        let by_successor = grouped(versions, |one| one.superseded_by.as_deref());
        let by_text = grouped(versions, |one| {
            (one.traits.is_valid() && !one.is_task).then(|| (one.workspace(), &one.traits.hash))
        });
        let (mut chosen, mut seen) = (Versions::from_iter(chosen.iter().copied()), Versions::new());
        loop {
            let doomed = self.lines_of(&chosen);
            let known = chosen.len();
            for &at in doomed.iter().filter(|at| seen.insert(**at)) {
                let later = &versions[at];
                let mut replaced = Vec::new();
                for path in &later.supersedes {
                    replaced.extend(self.survey.beside(at, path)?);
                }
                for &old in by_successor.get(&*later.path).into_iter().flatten() {
                    let successor = self.survey.beside(old, &later.path)?;
                    replaced.extend((successor == Some(at)).then_some(old));
                }
                replaced.retain(|old| !is_another_projects(&versions[*old], later));
                let equal = by_text.get(&(later.workspace(), &later.traits.hash));
                let equal = equal.into_iter().flatten().map(|old| (*old, true));
                for (old, must_say_it) in replaced.into_iter().map(|old| (old, false)).chain(equal)
                {
                    if !doomed.contains(&old) {
                        chosen.extend(self.unless_in_use(old, must_say_it, &chosen));
                    }
                }
            }
            if chosen.len() == known {
                return Ok(doomed);
            }
        }
    }

    /// `from` and their successors. A line ends before the first version that `may_pass` refuses.
    pub fn made_of(
        &self,
        from: impl IntoIterator<Item = usize>,
        may_pass: &dyn Fn(usize) -> bool,
    ) -> Versions {
        reach(from, |at| {
            self.after[at]
                .iter()
                .copied()
                .filter(|next| may_pass(*next))
                .collect()
        })
    }

    /// The versions that stay in the families of `doomed`, and all their predecessors, even doomed ones.
    pub fn spared(&self, doomed: &Versions) -> Versions {
        let staying = self.family(doomed.iter().copied());
        self.past_of(staying.difference(doomed).copied())
    }

    /// The versions to choose so that the memory of version `old` goes too. There are none if that
    /// memory is active again, or if it `must_say_it` still and its text has changed since.
    fn unless_in_use(&self, old: usize, must_say_it: bool, chosen: &Versions) -> Vec<usize> {
        let versions = &self.survey.versions;
        let mut files = self.files_in(&self.made_of([old], &|_| true));
        if files.is_empty() {
            // No file descends from it. If its family has a file, that may be another memory.
            let is_history = self.files_in(&self.family([old])).is_empty();
            return Vec::from_iter(is_history.then_some(old));
        }
        files.retain(|at| !chosen.contains(at));
        let is_in_use = |at: &usize| {
            let says_more = versions[*at].traits.hash != versions[old].traits.hash;
            !paths::is_archived(&versions[*at].path) || must_say_it && says_more
        };
        if files.iter().any(is_in_use) {
            files.clear();
        }
        files
    }

    /// The families of `chosen`, without the lines that lead only to files which say something else.
    fn lines_of(&self, chosen: &Versions) -> Versions {
        let wording = |at: &usize| self.survey.versions[*at].wording();
        let family = self.family(chosen.iter().copied());
        let chosen_words: HashSet<_> = chosen.iter().map(wording).collect();
        let files = self.files_in(&family).into_iter();
        let (going, staying): (Vec<_>, Vec<_>) =
            files.partition(|at| chosen_words.contains(&wording(at)));
        let own = self.past_of(going.into_iter().chain(chosen.iter().copied()));
        let is_theirs = |at: &usize| !own.contains(at) && !chosen_words.contains(&wording(at));
        let past = self.past_of(staying.iter().copied());
        let mut theirs = self.made_of(past.into_iter().filter(is_theirs), &|at| is_theirs(&at));
        theirs.extend(staying);
        &family - &theirs
    }

    fn past_of(&self, from: impl IntoIterator<Item = usize>) -> Versions {
        reach(from, |at| self.before[at].clone())
    }

    fn family(&self, of: impl IntoIterator<Item = usize>) -> Versions {
        let mut ids = HashSet::new();
        reach(of, |at| {
            let id = &*self.survey.versions[at].traits.id;
            let namesakes = self.by_id.get(id).filter(|_| ids.insert(id));
            let kin = self.before[at].iter().chain(&self.after[at]);
            kin.chain(namesakes.into_iter().flatten())
                .copied()
                .collect()
        })
    }

    fn is_file(&self, at: usize) -> bool {
        self.survey.on_disk.contains(&at) && !self.strays.contains(&at)
    }

    fn files_in<'a>(&self, versions: impl IntoIterator<Item = &'a usize>) -> Vec<usize> {
        Vec::from_iter(versions.into_iter().copied().filter(|at| self.is_file(*at)))
    }

    fn connect(&mut self, old: usize, new: usize) {
        self.before[new].push(old);
        self.after[old].push(new);
    }

    /// Ties each conflicted copy, and each file that was set aside, to the memory that it came from.
    fn claim_strays(&mut self) {
        let versions = &self.survey.versions;
        let by_home = grouped(versions, |one| Some(&*one.traits.home));
        for (at, stray) in versions.iter().enumerate() {
            let own = &stray.traits;
            let is_original = |other: &usize| {
                let (is_aside, other) = (versions[*other].is_set_aside(), &versions[*other].traits);
                let is_alike = conflicted::is_marked(&own.home)
                    || stray.is_set_aside()
                    || !own.is_valid()
                    || other.title == own.title
                    || other.hash == own.hash;
                let is_another = own.states_id && other.states_id && own.id != other.id;
                let is_as_old =
                    own.created == other.created || own.created.is_empty() && stray.is_set_aside();
                is_as_old && is_alike && !is_another && !is_aside
            };
            let own_home = stray.is_set_aside().then(|| own.home.clone());
            let mut homes = own_home.into_iter().chain(conflicted::originals(&own.home));
            let original =
                homes.find_map(|home| by_home.get(&*home)?.iter().copied().rfind(is_original));
            if let Some(original) = original {
                self.connect(original, at);
            }
            if original.is_some() || stray.is_set_aside() {
                self.strays.insert(at);
            }
        }
    }
}

fn reach(
    from: impl IntoIterator<Item = usize>,
    mut next: impl FnMut(usize) -> Vec<usize>,
) -> Versions {
    let (mut found, mut pending) = (Versions::new(), Vec::from_iter(from));
    while let Some(at) = pending.pop() {
        if found.insert(at) {
            pending.extend(next(at));
        }
    }
    found
}

/// The npm package saves a correction outside any project, so a memory that leaves its project with
/// new words is still the same one.
fn is_another_projects(old: &Version, later: &Version) -> bool {
    let (there, here) = (old.workspace(), later.workspace());
    there != here && (old.traits.hash == later.traits.hash || there.is_some() && here.is_some())
}

pub fn grouped<'v, K: Eq + Hash>(
    versions: &'v [Version],
    key: impl Fn(&'v Version) -> Option<K>,
) -> HashMap<K, Vec<usize>> {
    let mut groups: HashMap<K, Vec<usize>> = HashMap::new();
    for (at, version) in versions.iter().enumerate() {
        if let Some(key) = key(version) {
            groups.entry(key).or_default().push(at);
        }
    }
    groups
}
