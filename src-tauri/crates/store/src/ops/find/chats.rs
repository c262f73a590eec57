//! Chat history, and which chat touched which memory.

use std::path::Path;
use std::time::Instant;

use crate::chats::{
    LineParser, MAX_LINKS, Session, SessionLink, SessionQuery, SkipLine, TraceReport,
    TranscriptLine, Turn, claude_line,
};
use crate::index::Label;
use crate::projects::{Reach, View};
use crate::text::given;
use crate::{Error, Provenance, Result, Store, paths};

impl Store {
    pub fn capture_turn(&self, turn: &Turn) -> Result<()> {
        self.chats().capture(turn)
    }

    /// `index_transcripts_with`, for Claude Code's lines.
    pub fn index_transcripts(
        &self,
        trace_root: &Path,
        deadline: Option<Instant>,
        skip: &dyn Fn(&Path) -> bool,
    ) -> Result<TraceReport> {
        let in_folder =
            |line: &TranscriptLine| line.cwd.as_ref().is_some_and(|cwd| skip(Path::new(cwd)));
        self.index_transcripts_with(trace_root, deadline, &in_folder, &claude_line)
    }

    /// Reads `<trace_root>/projects`, newest first, until `deadline`. The next run goes on from there.
    /// What `skip` names is passed over for good.
    pub fn index_transcripts_with(
        &self,
        trace_root: &Path,
        deadline: Option<Instant>,
        skip: SkipLine,
        parse: LineParser,
    ) -> Result<TraceReport> {
        self.chats()
            .index_transcripts(trace_root, deadline, skip, parse)
    }

    /// Sessions with a turn that holds every term, or failing that any term.
    pub fn search_sessions(&self, query: &SessionQuery) -> Result<Vec<Session>> {
        Ok(self.search_own_sessions(query)?.0)
    }

    /// `search_sessions`, and how many it left out as other projects'. Naming a folder asks for its chats.
    pub fn search_own_sessions(&self, query: &SessionQuery) -> Result<(Vec<Session>, usize)> {
        let mut caller = self.caller.clone();
        if caller.reach == Reach::Project && given(&query.cwd).is_some() {
            caller.reach = Reach::AllProjects;
        }
        let view = View::new(&self.folder, &caller, None)?;
        self.chats()
            .search(query, &|cwd| view.shows_chat(cwd.map(Path::new)))
    }

    /// Removes all history, and returns how many sessions it held.
    pub fn clear_history(&self) -> Result<u64> {
        self.chats().clear()
    }

    /// Newest first. At least one of the two must be given.
    pub fn session_links(
        &self,
        session_id: &Option<String>,
        path: &Option<String>,
    ) -> Result<Vec<SessionLink>> {
        let session_id = given(session_id);
        let path = given(path)
            .map(|path| self.folder.memory_path(path))
            .transpose()?;
        let candidates = match (&path, session_id) {
            (Some(path), _) => vec![path.clone()],
            (None, Some(id)) => {
                let written = self.with_index(|index| index.labelled(Label::Session, id))?;
                written
                    .into_iter()
                    .take(MAX_LINKS)
                    .map(|entry| entry.path)
                    .collect()
            }
            (None, None) => return Err(Error::invalid("Give a session id, a path, or both.")),
        };
        let mut links = self.chats().links(session_id, path.as_deref())?;
        // A file names the chat that wrote it, which also covers the Node tool and other computers.
        for path in &candidates {
            let Some(file) = self.folder.load_if_valid(path)? else {
                continue;
            };
            let metas = file.memory.metas;
            let Some(writer) = metas
                .session_id
                .filter(|id| session_id.is_none_or(|wanted| wanted == id))
            else {
                continue;
            };
            let names = [
                Some(file.path.as_str()),
                paths::before_archiving(&file.path),
            ];
            let is_known = |link: &SessionLink| {
                names.contains(&Some(&link.path))
                    && matches!(&*link.link_kind, "wrote" | "corrected")
            };
            if !links.iter().any(is_known) {
                let (prompt_id, turn_uuid) = (metas.prompt_id, metas.turn_uuid);
                links.push(SessionLink {
                    path: file.path,
                    session_id: writer,
                    prompt_id,
                    turn_uuid,
                    link_kind: "wrote".into(),
                    at: metas.created_at,
                });
            }
        }
        let view = self.view()?;
        links.retain(|link| view.shows(&link.path));
        links.sort_by(|a, b| b.at.cmp(&a.at));
        Ok(links)
    }

    pub(crate) fn link_session(&self, paths: &[String], kind: &str, from: &Provenance) {
        self.link_sessions(paths.iter().map(|path| (path.as_str(), from)), kind);
    }

    /// The operation itself has succeeded, so a failure to note it must not fail it.
    /// `status` names a history that cannot be used.
    pub(crate) fn link_sessions<'a>(
        &self,
        links: impl Iterator<Item = (&'a str, &'a Provenance)>,
        kind: &str,
    ) {
        _ = self.chats().link(links, kind);
    }
}
