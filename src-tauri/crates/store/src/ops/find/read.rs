//! Reading one memory, from the work tree or from a commit, and counting its use.

use serde::Serialize;

use crate::error::ErrorKind;
use crate::folder::Loaded;
use crate::format::Memory;
use crate::index::{self, Index};
use crate::projects::View;
use crate::usage::{self, Reinforced};
use crate::{Error, Link, Metas, Provenance, Result, Signal, Store, git, paths};

#[derive(Debug, Clone, Serialize)]
pub struct Detail {
    pub path: String,
    pub title: String,
    pub metas: Metas,
    pub entities: Vec<String>,
    pub tags: Vec<String>,
    pub links: Vec<Link>,
    pub gist: String,
    /// Plain text, with its line breaks, and a blank line between paragraphs.
    pub body: String,
    pub html: String,
    pub archived: bool,
    /// In words, with its end if it has one.
    pub age: String,
    pub warnings: Vec<String>,
}

impl Store {
    /// Counts as a use of the memory.
    pub fn read(&self, path: &str, from: &Provenance) -> Result<Detail> {
        let detail = self.peek(path)?;
        let path = std::slice::from_ref(&detail.path);
        // The memory is what was asked for, whether or not its use can be counted.
        _ = usage::record(&self.folder, self.now(), path, Signal::Neutral);
        self.link_session(path, "read", from);
        Ok(detail)
    }

    pub fn reinforce(
        &self,
        typed: &[String],
        signal: Signal,
        from: &Provenance,
    ) -> Result<Reinforced> {
        let (view, mut paths) = (self.view()?, Vec::new());
        for typed in typed {
            let path = self.folder.memory_path(typed)?;
            if view.hides(&path) || !paths::on_disk(self.root(), &path)?.is_file() {
                return Err(Error::not_found(&path));
            }
            if !paths.contains(&path) {
                paths.push(path);
            }
        }
        let report = usage::record(&self.folder, self.now(), &paths, signal)?;
        if signal == Signal::Negative {
            self.mark_last_not_relevant(&paths)?;
        }
        self.link_session(&report.bumped, "reinforced", from);
        Ok(report)
    }

    /// Does not count as a use.
    pub fn peek(&self, path: &str) -> Result<Detail> {
        // Reading still works where tidying cannot.
        _ = self.tidy();
        let Loaded { path, memory, .. } = self.load_readable(path)?;
        Ok(Detail::new(path, memory, &self.view()?, self.now()))
    }

    /// `load_known`, which opens the index only if it must.
    pub(crate) fn load_readable(&self, typed: &str) -> Result<Loaded> {
        let view = self.view()?;
        // Even the reason why a file cannot be read would show that it is there.
        view.check_read(&self.folder.memory_path(typed)?)?;
        match self.folder.load_typed(typed) {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                self.with_index(|index| self.load_known(index, &view, typed))
            }
            found => found.and_then(|file| view.check_read(&file.path).map(|()| file)),
        }
    }

    /// The memory that a caller knows by this path, also if it has been moved since.
    pub(crate) fn load_known(&self, index: &Index, view: &View, typed: &str) -> Result<Loaded> {
        let path = self.folder.memory_path(typed)?;
        view.check_read(&path)?;
        let missing = match self.folder.load(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => error,
            found => return found,
        };
        let all = index.known_as(&path)?;
        let shown = all.iter().filter(|one| view.check_read(&one.path).is_ok());
        let shown = Vec::from_iter(shown.map(|one| one.path.as_str()));
        match (all.as_slice(), shown.as_slice()) {
            ([_], [now]) if !paths::is_archived(now) && !paths::is_archived(&path) => {
                self.folder.load(now)
            }
            ([_, _, ..], [_, ..]) => {
                let message = format!("Several memories have been at {path}, so it names none.");
                let hint = format!("Use the path of the one you mean: {}.", shown.join(", "));
                Err(Error::new(ErrorKind::NotFound, message).hint(hint))
            }
            _ => Err(missing),
        }
    }

    /// `commit` is 7 or more hex digits. A name such as `HEAD` could move, so it is refused.
    pub fn read_at(&self, commit: &str, path: &str) -> Result<Detail> {
        let mut path = paths::argument(self.root(), path)?;
        let missing = |path: &str| {
            Error::new(
                ErrorKind::NotFound,
                format!("There is no {path} in a commit {commit}."),
            )
        };
        if commit.len() < 7
            || !commit
                .bytes()
                .all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f'))
        {
            return Err(missing(&path).hint("Name the commit by at least 7 lowercase hex digits."));
        }

        self.view()?.check_read(&self.folder.spelled(&path)?)?;
        let mut source = git::file_at(self.root(), commit, &path)?;
        if source.is_none() {
            path = self.folder.spelled(&path)?;
            source = git::file_at(self.root(), commit, &path)?;
        }
        let memory = Memory::parse_file(&path, &source.ok_or_else(|| missing(&path))?)?;
        Ok(Detail::new(path, memory, &self.view()?, self.now()))
    }
}

impl Detail {
    fn new(path: String, mut memory: Memory, view: &View, now: jiff::Timestamp) -> Self {
        let is_hidden = |href: &str| view.hides(href.trim_start_matches('/'));
        memory.links.retain(|link| !is_hidden(&link.href));
        memory
            .metas
            .superseded_by
            .take_if(|successor| is_hidden(successor));
        let body = memory.article.laid_out();
        Self {
            age: index::age(
                &memory.metas.updated_at,
                memory.metas.valid_until.as_deref(),
                now,
            ),
            archived: paths::is_archived(&path),
            path,
            title: memory.title,
            metas: memory.metas,
            entities: memory.entities,
            tags: memory.tags,
            links: memory.links,
            gist: memory.article.gist,
            body,
            html: memory.article.html,
            warnings: memory.article.warnings,
        }
    }
}
