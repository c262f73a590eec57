//! Chat history, and which chat touched which memory.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use crate::chats::{Excerpt, MAX_LINKS, PastChat, Session, SessionLink, SessionQuery, Turn};
use crate::index::Label;
use crate::projects::{Caller, Reach, View};
use crate::text::given;
use crate::{Error, Provenance, Result, Store, paths};

impl Store {
    pub fn capture_turn(&self, turn: &Turn) -> Result<()> {
        self.chats().capture(turn)
    }

    /// How far each source of `add_excerpt` has been read.
    pub fn chat_bookmarks(&self) -> Result<HashMap<String, (u64, String)>> {
        self.chats().bookmarks()
    }

    /// Says how many prompts were new. `expire_chats` follows the last one.
    pub fn add_excerpt(&self, excerpt: Excerpt) -> Result<u64> {
        self.chats().take(excerpt)
    }

    pub fn expire_chats(&self) -> Result<()> {
        self.chats().expire()
    }

    /// Those of every project, the latest first.
    pub fn saved_chats(&self, limit: usize) -> Result<Vec<PastChat>> {
        self.chats().list(limit)
    }

    pub fn delete_chat(&self, session_id: &str) -> Result<bool> {
        self.chats().delete(session_id)
    }

    /// The ids of the saved chats of the project that has this workspace.
    pub(crate) fn chats_of_project(&self, workspace: &str) -> Result<BTreeSet<String>> {
        let view = self.view()?;
        self.chats().held_in(&|cwd| view.is_chat_of(cwd, workspace))
    }

    /// The latest chat in the caller's project that another tool held.
    pub fn latest_chat(&self, own_tool: &str, last_turns: u32) -> Result<Option<PastChat>> {
        let caller = self.confined();
        let view = View::new(&self.folder, &caller, None)?;
        self.chats().latest(own_tool, last_turns, &|cwd| {
            cwd.is_some() && self.is_chat_of_here(&view, cwd)
        })
    }

    /// The turn of an earlier chat in the caller's project that says most about `topic`.
    pub fn best_turn(&self, topic: &str, own_session: &str) -> Result<Option<PastChat>> {
        let caller = self.confined();
        let view = View::new(&self.folder, &caller, None)?;
        self.chats()
            .best_turn(topic, own_session, &|cwd| self.is_chat_of_here(&view, cwd))
    }

    /// What is given unasked keeps to the project, whatever the caller could ask for.
    fn confined(&self) -> Caller {
        Caller {
            reach: Reach::Project,
            ..self.caller.clone()
        }
    }

    /// Two folders that are no projects may still be two clients', so unasked each keeps its own.
    fn is_chat_of_here(&self, view: &View, cwd: Option<&str>) -> bool {
        let cwd = cwd.map(Path::new);
        view.shows_chat(cwd)
            && (cwd.is_none()
                || cwd == self.caller.folder.as_deref()
                || self.caller.checkout().is_some())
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
