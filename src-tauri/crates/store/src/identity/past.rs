//! One memory's way back through the commits that changed it.

use git2::{Commit, Oid, Repository};

use super::{Traits, follow};
use crate::error::Result;
use crate::format::Memory;
use crate::git::{self, Snapshot};
use crate::paths;

/// A file as one commit has it.
#[derive(Clone)]
pub struct Moment {
    pub traits: Traits,
    /// `None` while the file was spoiled.
    pub memory: Option<Memory>,
    blob: Oid,
}

/// Walks back through the commits that changed a memory, with the file as each left it. After the
/// memory's first commit, the walk continues with the memory that it replaced.
pub struct Past<'r> {
    repository: &'r Repository,
    at: Option<(Commit<'r>, Moment)>,
}

impl Moment {
    fn read(snapshot: &mut Snapshot, path: &str) -> Result<Option<Self>> {
        let Some((blob, text)) = snapshot.id(path)?.zip(snapshot.text(path)?) else {
            return Ok(None);
        };
        let memory = Memory::parse(&text).ok();
        let traits = match &memory {
            Some(memory) => Traits::of(path, memory),
            None => Traits::of_spoiled(path, text.as_bytes()),
        };
        Ok(Some(Self {
            traits,
            memory,
            blob,
        }))
    }
}

impl<'r> Past<'r> {
    /// The past of the memory now at `path`. It is empty if that memory was never committed.
    pub fn of(repository: &'r Repository, path: &str, memory: &Memory) -> Result<Self> {
        let head = git::head_commit(repository)?;
        let mut committed = Snapshot::of(repository, head.as_ref())?;
        let mut earlier = Vec::from_iter(Moment::read(&mut committed, path)?);
        let root = repository.workdir().filter(|_| earlier.is_empty());
        // It may have been moved by hand.
        for other in root.map(git::uncommitted).transpose()?.unwrap_or_default() {
            if paths::is_memory(&other) && root.is_some_and(|root| !root.join(&other).exists()) {
                earlier.extend(Moment::read(&mut committed, &other)?);
            }
        }
        let found = pairs(&earlier, &[&Traits::of(path, memory)]).pop();
        Ok(Self {
            repository,
            at: head.zip(found.map(|(old, _)| earlier.swap_remove(old))),
        })
    }

    pub fn step(&mut self) -> Result<Option<(Commit<'r>, Moment)>> {
        let Some((mut commit, moment)) = self.at.take() else {
            return Ok(None);
        };
        while let Some(parent) = self.unchanged_parent(&commit, &moment)? {
            commit = parent;
        }
        let mut earlier = Vec::new();
        for parent in commit.parents() {
            let found = self.before(&parent, &commit, &moment)?;
            earlier.extend(found.map(|old| (parent, old)));
        }
        // At a merge, follow the parent whose text the merge kept.
        let wording = |(_, old): &(_, Moment)| old.traits.hash != moment.traits.hash;
        self.at = earlier.into_iter().min_by_key(wording);
        Ok(Some((commit, moment)))
    }

    fn unchanged_parent(&self, commit: &Commit<'r>, moment: &Moment) -> Result<Option<Commit<'r>>> {
        if commit.parent_count() == 1 && only_writes_another(commit, &moment.traits.title) {
            return Ok(Some(commit.parent(0)?));
        }
        for parent in commit.parents() {
            let mut files = Snapshot::of(self.repository, Some(&parent))?;
            if files.id(&moment.traits.path)? == Some(moment.blob) {
                return Ok(Some(parent));
            }
        }
        Ok(None)
    }

    /// Finds the version in `parent` that `commit` turned into `moment`, by an edit or a
    /// correction.
    fn before(
        &self,
        parent: &Commit<'r>,
        commit: &Commit<'r>,
        moment: &Moment,
    ) -> Result<Option<Moment>> {
        let [from, to] = [parent, commit].map(|one| one.id().to_string());
        let mut changed = git::changed_paths(self.repository, &from, &to)?;
        changed.retain(|path| paths::is_memory(path));
        let read = |commit| -> Result<Vec<Moment>> {
            let mut files = Snapshot::of(self.repository, Some(commit))?;
            let all = changed.iter().map(|path| Moment::read(&mut files, path));
            all.filter_map(Result::transpose).collect()
        };
        let mut gone = read(parent)?;
        if gone.is_empty() {
            return Ok(None);
        }
        let come = read(commit)?;
        let pairs = pairs(&gone, &Vec::from_iter(come.iter().map(|one| &one.traits)));
        let links = moment.memory.iter().flat_map(|memory| &memory.links);
        let replaced = links.filter(|link| link.rel == "supersedes" && commit.parent_count() == 1);
        let mut paths = [&*moment.traits.path]
            .into_iter()
            .chain(replaced.map(|link| &link.href[1..]));
        let found =
            paths.find_map(|path| pairs.iter().find(|(_, new)| come[*new].traits.path == path));
        // A purge cuts a link to any path that its memory had, also on another computer.
        let found = found.or_else(|| {
            let names_it = |(_, new): &&(usize, usize)| {
                let memory = come[*new].memory.as_ref();
                let successor = memory.and_then(|it| it.metas.superseded_by.as_deref());
                successor.is_some_and(|path| path.trim_start_matches('/') == moment.traits.path)
            };
            pairs
                .iter()
                .find(names_it)
                .filter(|_| commit.parent_count() == 1)
        });
        Ok(found.map(|(old, _)| gone.swap_remove(*old)))
    }
}

fn pairs(gone: &[Moment], come: &[&Traits]) -> Vec<(usize, usize)> {
    follow(&Vec::from_iter(gone.iter().map(|one| &one.traits)), come)
}

/// Tells from the subject alone that a commit only adds another memory. Most commits do, and
/// reading all their trees would take minutes.
fn only_writes_another(commit: &Commit, own_title: &str) -> bool {
    let message = String::from_utf8_lossy(commit.message_bytes());
    let subject = message.lines().next().unwrap_or_default();
    let title = subject.strip_prefix("memhtml(write): ");
    title.is_some_and(|title| !own_title.starts_with(title.trim_end_matches('…')))
}
