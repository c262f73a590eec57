//! A memory's history: through edits, moves, the archive and the memories that it replaced.

use git2::{Commit, Repository, Sort};
use jiff::Timestamp;
use serde::Serialize;

use crate::error::{Error, ErrorKind, Result};
use crate::format::{Editable, Memory, words};
use crate::git::{self, Snapshot};
use crate::ops::change::rework::TOOL;
use crate::store::Store;
use crate::{paths, time};

const MAX_VERSIONS: usize = 500;

#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Version {
    /// `None` for a change by hand that is not committed.
    pub commit_sha: Option<String>,
    pub at: String,
    /// A tool's id, `user`, `cli`, `hand`, or the name on a commit that was made with git.
    pub author: Option<String>,
    pub change: Change,
    /// Where it was then.
    pub path: String,
    pub title: String,
    pub body: String,
}

words!(
    Change,
    "change",
    Saved = "saved",
    Edited = "edited",
    Replaced = "replaced",
    Moved = "moved",
    Archived = "archived",
    Restored = "restored"
);

/// The memory at one time.
#[derive(Clone)]
struct State {
    path: String,
    memory: Memory,
}

impl Store {
    /// The newest first, and at most 500.
    pub fn versions(&self, path: &str) -> Result<Vec<Version>> {
        let all = self.history(path)?.into_iter();
        Ok(all.map(|(version, _)| version).collect())
    }

    pub(crate) fn version_in(&self, path: &str, commit: &str) -> Result<Memory> {
        let is_it = |sha: &String| commit.len() >= 7 && sha.starts_with(commit);
        let mut all = self.history(path)?.into_iter();
        let found = all.find(|(version, _)| version.commit_sha.as_ref().is_some_and(is_it));
        found.map(|(_, memory)| memory).ok_or_else(|| {
            let message = format!("{path} has no version {commit}.");
            Error::new(ErrorKind::NotFound, message).hint("`memhtml versions` lists them.")
        })
    }

    fn history(&self, typed: &str) -> Result<Vec<(Version, Memory)>> {
        let file = self.folder.load_typed(typed)?;
        let (repository, view) = (git::open(self.root())?, self.view()?);
        view.check_read(&file.path)?;
        let head = git::head_commit(&repository)?;
        let committed = State::at(&mut Snapshot::of(&repository, head.as_ref())?, &file.path)?;
        let now = State {
            path: file.path,
            memory: file.memory,
        };
        let mut versions = Vec::new();
        if let Some(change) = now.change_from(committed.as_ref()) {
            let modified = self.root().join(&now.path).metadata();
            let at = modified.and_then(|file| file.modified()).ok();
            let at = at.and_then(|at| Timestamp::try_from(at).ok());
            let at = time::format(at.unwrap_or_else(|| self.now()));
            versions.push(now.version(change, None, at, Some("hand".into())));
        }
        if let Some(state) = committed {
            walk(&repository, state, &mut versions)?;
        }
        versions.retain(|(version, _)| view.check_read(&version.path).is_ok());
        Ok(versions)
    }
}

/// Adds the versions that commits made, back to the one that first saved the memory.
fn walk(repository: &Repository, newest: State, found: &mut Vec<(Version, Memory)>) -> Result<()> {
    let mut commits = repository.revwalk()?;
    commits.set_sorting(Sort::TOPOLOGICAL | Sort::TIME)?;
    commits.push_head()?;
    let mut oldest = newest;
    for id in commits {
        let commit = repository.find_commit(id?)?;
        if commit.parent_count() > 1 || only_writes_another(&commit, &oldest.memory) {
            continue;
        }
        let parent = commit.parents().next();
        let mut after = Snapshot::of(repository, Some(&commit))?;
        let mut before = Snapshot::of(repository, parent.as_ref())?;
        if after.id(&oldest.path)? == before.id(&oldest.path)? {
            continue;
        }
        let Some(state) = State::at(&mut after, &oldest.path)? else {
            continue;
        };
        let earlier = match (before.id(&state.path)?, &parent) {
            (None, Some(parent)) => {
                let [from, to] = [parent, &commit].map(|one| one.id().to_string());
                let changed = git::changed_paths(repository, &from, &to)?;
                state.predecessor(&changed, &mut before, &mut after)?
            }
            (None, None) => None,
            // Where the file was spoiled for a while, the search goes on past that.
            (Some(_), _) => State::at(&mut before, &state.path)?.or(Some(state.clone())),
        };
        if let Some(change) = state.change_from(earlier.as_ref()) {
            let at = Timestamp::from_second(commit.time().seconds()).unwrap_or_default();
            let (sha, author) = (commit.id().to_string(), author(&commit, &state, change));
            found.push(state.version(change, Some(sha), time::format(at), author));
        }
        match earlier {
            Some(earlier) if found.len() < MAX_VERSIONS => oldest = earlier,
            _ => return Ok(()),
        }
    }
    // It came in with another memory's commit, as the Node tool's files can.
    let metas = &oldest.memory.metas;
    let (at, author) = (metas.created_at.clone(), metas.author.clone());
    found.push(oldest.version(Change::Saved, None, at, author));
    Ok(())
}

/// Most commits add one memory. Their subject tells so, and reading their trees would take minutes.
fn only_writes_another(commit: &Commit, memory: &Memory) -> bool {
    let message = String::from_utf8_lossy(commit.message_bytes());
    let subject = message.lines().next().unwrap_or_default();
    let title = subject.strip_prefix("memhtml(write): ");
    title.is_some_and(|title| !memory.title.starts_with(title.trim_end_matches('…')))
}

fn author(commit: &Commit, state: &State, change: Change) -> Option<String> {
    let message = String::from_utf8_lossy(commit.message_bytes());
    let mut trailers = message.lines().skip(1);
    let tool = trailers.find_map(|line| line.strip_prefix(TOOL)?.strip_prefix(": "));
    if tool.is_none() && !message.starts_with("memhtml(") {
        return Some(String::from_utf8_lossy(commit.author().name_bytes()).into());
    }
    let wrote_it = matches!(change, Change::Saved | Change::Replaced);
    let of_file = state.memory.metas.author.as_deref().filter(|_| wrote_it);
    of_file.or(tool).map(String::from)
}

impl State {
    /// `None` too for a file that is not a valid memory, which is no version to go back to.
    fn at(snapshot: &mut Snapshot, path: &str) -> Result<Option<Self>> {
        let memory = snapshot
            .text(path)?
            .and_then(|text| Memory::parse(&text).ok());
        Ok(memory.map(|memory| Self {
            path: path.into(),
            memory,
        }))
    }

    /// What it was before the commit that made its file: itself elsewhere, or what it replaced.
    fn predecessor(
        &self,
        changed: &[String],
        before: &mut Snapshot,
        after: &mut Snapshot,
    ) -> Result<Option<Self>> {
        let replaced = self
            .memory
            .links
            .iter()
            .filter(|link| link.rel == "supersedes");
        let replaced: Vec<_> = replaced
            .filter_map(|link| paths::before_archiving(&link.href[1..]))
            .collect();
        let mut best: Option<(u8, Self)> = None;
        for path in changed.iter().filter(|path| paths::is_memory(path)) {
            let is_replaced = replaced.contains(&path.as_str());
            let may_be = is_replaced || unnumbered(path) == unnumbered(&self.path);
            if !may_be || after.id(path)?.is_some() {
                continue;
            }
            let Some(old) = Self::at(before, path)? else {
                continue;
            };
            let is_as_old = old.memory.metas.created_at == self.memory.metas.created_at;
            let is_archived_as = |a: &str, b: &str| paths::before_archiving(a) == Some(b);
            let signs = [
                is_replaced || is_archived_as(path, &self.path) || is_archived_as(&self.path, path),
                old.memory.title == self.memory.title,
                old.body() == self.body(),
            ];
            let likeness = signs.into_iter().map(u8::from).sum();
            if (is_as_old || is_replaced) && best.as_ref().is_none_or(|(most, _)| likeness > *most)
            {
                best = Some((likeness, old));
            }
        }
        Ok(best.map(|(_, old)| old))
    }

    /// `None` if a reader would see no difference.
    fn change_from(&self, earlier: Option<&Self>) -> Option<Change> {
        let Some(earlier) = earlier else {
            return Some(Change::Saved);
        };
        let (new, old) = (&self.memory, &earlier.memory);
        let is_reworded = new.title != old.title || self.body() != earlier.body();
        let replaces = |link: &crate::Link| link.rel == "supersedes" && !old.links.contains(link);
        match [earlier, self].map(|state| paths::is_archived(&state.path)) {
            [false, true] => Some(Change::Archived),
            [true, false] => Some(Change::Restored),
            _ if self.path != earlier.path && new.links.iter().any(replaces) => {
                Some(Change::Replaced)
            }
            _ if is_reworded => Some(Change::Edited),
            _ if self.path != earlier.path => Some(Change::Moved),
            _ => (new.metas.memory_type != old.metas.memory_type).then_some(Change::Edited),
        }
    }

    fn body(&self) -> String {
        Editable::of(&self.memory.article).text()
    }

    fn version(
        &self,
        change: Change,
        commit_sha: Option<String>,
        at: String,
        author: Option<String>,
    ) -> (Version, Memory) {
        let version = Version {
            commit_sha,
            at,
            author,
            change,
            path: self.path.clone(),
            title: self.memory.title.clone(),
            body: self.body(),
        };
        (version, self.memory.clone())
    }
}

/// The start of a file's name, without the number that a move may have added.
fn unnumbered(path: &str) -> &str {
    let stem = paths::split(path).1;
    stem[..stem.floor_char_boundary(60)].trim_end_matches(|c: char| c.is_ascii_digit() || c == '-')
}
