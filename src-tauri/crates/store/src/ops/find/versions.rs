//! A memory's history: through edits, moves, the archive and the memories that it replaced.

use git2::Commit;
use jiff::Timestamp;
use serde::Serialize;

use crate::error::{Error, ErrorKind, Result};
use crate::format::{Editable, Memory, words};
use crate::identity::{Moment, Past};
use crate::ops::change::route::TOOL;
use crate::store::Store;
use crate::{git, paths, time};

const MAX_VERSIONS: usize = 500;

#[derive(Debug, Clone, Serialize, ts_rs::TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "MemoryVersion")]
pub struct Version {
    /// `None` for a change by hand that is not committed.
    pub commit_sha: Option<String>,
    pub at: String,
    /// A tool's id, `user`, `cli`, `hand`, or the name on a commit that was made with git.
    pub author: Option<String>,
    #[ts(as = "String")]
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
            Error::new(ErrorKind::NotFound, message).terminal_hint("`memhtml versions` lists them.")
        })
    }

    fn history(&self, typed: &str) -> Result<Vec<(Version, Memory)>> {
        let file = self.load_readable(typed)?;
        let (repository, view) = (git::open(self.root())?, self.view()?);
        let mut past = Past::of(&repository, &file.path, &file.memory)?;
        let (path, memory) = (file.path, file.memory);
        // With the commit that made it, unless that is yet to come.
        let mut later = (None, State { path, memory });
        let mut versions = Vec::new();
        while versions.len() < MAX_VERSIONS {
            let earlier = match past.step()? {
                Some((
                    commit,
                    Moment {
                        traits,
                        memory: Some(memory),
                        ..
                    },
                )) => Some((
                    Some(commit),
                    State {
                        path: traits.path,
                        memory,
                    },
                )),
                // A spoiled file is no version to go back to.
                Some(_) => continue,
                None => None,
            };
            let (commit, state) = &later;
            if let Some(change) = state.change_from(earlier.as_ref().map(|(_, state)| state)) {
                versions.push(self.version(state, change, commit.as_ref()));
            }
            let Some(earlier) = earlier else { break };
            later = earlier;
        }
        versions.retain(|(version, _)| view.check_read(&version.path).is_ok());
        Ok(versions)
    }

    fn version(&self, state: &State, change: Change, commit: Option<&Commit>) -> (Version, Memory) {
        let at = match commit {
            Some(commit) => Timestamp::from_second(commit.time().seconds()).ok(),
            None => {
                let file = self.root().join(&state.path).metadata();
                let modified = file.and_then(|file| file.modified()).ok();
                modified.and_then(|at| Timestamp::try_from(at).ok())
            }
        };
        let version = Version {
            commit_sha: commit.map(|commit| commit.id().to_string()),
            at: time::format(at.unwrap_or_else(|| self.now())),
            author: commit.map_or(Some("hand".into()), |commit| author(commit, state, change)),
            change,
            path: state.path.clone(),
            title: state.memory.title.clone(),
            body: state.body(),
        };
        (version, state.memory.clone())
    }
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
    /// `None` if a reader would see no difference.
    fn change_from(&self, earlier: Option<&Self>) -> Option<Change> {
        let Some(earlier) = earlier else {
            return Some(Change::Saved);
        };
        let (new, old) = (&self.memory, &earlier.memory);
        let is_reworded = new.title != old.title || self.body() != earlier.body();
        let replaces = |link: &crate::Link| link.rel == "supersedes" && !old.links.contains(link);
        let is_retyped = new.metas.memory_type != old.metas.memory_type;
        let is_correction = (is_reworded || is_retyped) && new.links.iter().any(replaces);
        match [earlier, self].map(|state| paths::is_archived(&state.path)) {
            [false, true] => Some(Change::Archived),
            [true, false] => Some(Change::Restored),
            _ if self.path != earlier.path && is_correction => Some(Change::Replaced),
            _ if is_reworded => Some(Change::Edited),
            _ if self.path != earlier.path => Some(Change::Moved),
            _ => is_retyped.then_some(Change::Edited),
        }
    }

    fn body(&self) -> String {
        Editable::of(&self.memory.article).text()
    }
}
