//! Editing a memory in place.

use serde::Serialize;

use super::additions::Ready;
use super::moves::Applies;
use crate::credentials::Credentials;
use crate::error::{Error, ErrorKind, Result};
use crate::folder::Loaded;
use crate::format::{Draft, Editable, HeadEdit, MemoryType, Steering, Text, repeats, title_for};
use crate::store::Store;
use crate::text::sha256;
use crate::{paths, time};

/// What is left out stays as it is.
#[derive(Debug, Clone, Default)]
pub struct Edit {
    /// An empty one is taken from the text.
    pub title: Option<String>,
    /// As `Store::open_text` gives it.
    pub text: Option<String>,
    /// A commit among its versions, whose title and text it is to have again.
    pub version: Option<String>,
    pub memory_type: Option<MemoryType>,
    pub applies: Option<Applies>,
    /// An empty text removes the end date.
    pub valid_until: Option<String>,
    pub steering: Option<Steering>,
    /// The revision or the content hash that was read. The edit is refused if it has changed since.
    pub expected: Option<String>,
}

#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Edited {
    /// It changes only if the memory moved to another project.
    pub path: String,
    pub commit_sha: Option<String>,
    pub content_hash: String,
    pub unchanged: bool,
    pub warnings: Vec<String>,
}

/// A memory as text to edit.
#[derive(Debug, Clone)]
pub struct OpenText {
    pub path: String,
    /// `None` if it is only the start of the text.
    pub title: Option<String>,
    pub text: String,
    pub tags: Vec<String>,
    /// Changes whenever the file does.
    pub revision: String,
    /// The kinds of markup that become plain text once their words are changed, such as "table".
    pub fragile: Vec<&'static str>,
}

impl Store {
    pub fn open_text(&self, path: &str) -> Result<OpenText> {
        let file = self.load_readable(path)?;
        let editable = Editable::of(&file.memory.article);
        let text = editable.text();
        Ok(OpenText {
            title: own_title(&file.memory.title, &text).map(String::from),
            revision: sha256(&file.source),
            fragile: editable.fragile(),
            tags: file.memory.tags,
            path: file.path,
            text,
        })
    }

    pub fn edit(&self, path: &str, edit: &Edit) -> Result<Edited> {
        let mut warnings = Vec::new();
        let done = self.change_each("edit", &[path.into()], |change, old| {
            check_editable(old, edit)?;
            let mut head = HeadEdit::new(&old.source);
            warnings = self.reword(old, edit, &mut head)?;
            // A chat is told how old the words are.
            if head.text() != old.source {
                head.set("updated", &change.files.now);
            }
            let wanted = change.arrange(old, &mut head, edit.memory_type, edit.applies.as_ref())?;
            self.steer(old, edit, &mut head)?;
            let put = change.put(old, head, &wanted)?;
            if put.deduped {
                let message = format!("Another memory says exactly this already: {}.", put.path);
                return Err(Error::new(ErrorKind::Conflict, message)
                    .hint("Word this one differently, or forget it."));
            }
            Ok(put)
        })?;
        let path = done.memories.first().map_or(path, |memory| &memory.path);
        Ok(Edited {
            content_hash: self.folder.load(path)?.memory.article.hash(),
            path: path.into(),
            unchanged: done.commit_sha.is_none(),
            commit_sha: done.commit_sha,
            warnings,
        })
    }

    /// Sets when it is given, and until when.
    fn steer(&self, old: &Loaded, edit: &Edit, head: &mut HeadEdit) -> Result<()> {
        let stated = old.memory.metas.valid_until.as_deref();
        match edit.valid_until.as_deref().map(str::trim) {
            Some("") => _ = head.unset("memhtml-valid-until"),
            Some(until)
                if !stated.is_some_and(|stated| stated.starts_with(until) && until.len() >= 10) =>
            {
                head.set("valid-until", &time::end(until)?);
            }
            _ => {}
        }
        if let Some(new) = edit
            .steering
            .filter(|new| *new != Steering::of(&old.memory))
        {
            if !self.caller.reach.is_person() {
                return Err(Error::invalid("Only the user says when a memory is given.")
                    .hint("Ask the user to choose that in memhtml's window."));
            }
            new.write(head);
        }
        Ok(())
    }

    /// Puts the new title and text into `head`, and returns what the caller should know of them.
    fn reword(&self, old: &Loaded, edit: &Edit, head: &mut HeadEdit) -> Result<Vec<String>> {
        let (mut memory, mut warnings) = (old.memory.clone(), Vec::new());
        if let Some(commit) = &edit.version {
            memory = self.version_in(&old.path, commit)?;
        }
        let editable = Editable::of(&memory.article);
        let before = editable.text();
        let text = edit.text.as_deref().unwrap_or(&before);
        if text.trim().is_empty() {
            return Err(Error::invalid("A memory needs some text.")
                .hint("To be rid of it, forget it instead."));
        }
        let is_reworded = text.trim() != before.trim();
        let own = own_title(&memory.title, &before);
        let title = match edit.title.as_deref().map(str::trim).or(own) {
            Some(title) if !title.is_empty() => title.into(),
            _ if own.is_none() && !is_reworded => memory.title.clone(),
            _ => title_for(text),
        };
        let mut markup = memory.article.html.clone();
        if is_reworded {
            let rewritten = editable.rewrite(text, &title);
            markup = rewritten.markup;
            warnings.extend(rewritten.lost.iter().map(|kind| {
                format!("Its {kind} did not survive as markup. The earlier version still has it.")
            }));
        }
        if (&title, &markup) == (&old.memory.title, &old.memory.article.html) {
            return Ok(warnings);
        }
        let draft = Draft::new(&title, MemoryType::Semantic, Text::Html(markup));
        let ready = Ready::screened(self, draft, Credentials::sparing(&old.memory))?;
        warnings.extend(ready.warnings);
        if ready.memory.title != old.memory.title {
            head.title(&ready.memory.title);
        }
        if ready.memory.article.html != old.memory.article.html {
            head.article(&ready.memory.article.html);
        }
        Ok(warnings)
    }
}

/// A title that merely says the first sentence again follows that sentence when it changes.
fn own_title<'a>(title: &'a str, text: &str) -> Option<&'a str> {
    let derived = title_for(text);
    Some(title).filter(|title| !(repeats(title, &derived) && repeats(&derived, title)))
}

fn check_editable(old: &Loaded, edit: &Edit) -> Result<()> {
    if paths::is_archived(&old.path) {
        let message = format!("{} is in the archive, so it was not changed.", old.path);
        return Err(Error::invalid(message).hint("Restore it first."));
    }
    let now = [sha256(&old.source), old.memory.article.hash()];
    if edit
        .expected
        .as_ref()
        .is_some_and(|read| !now.contains(read))
    {
        let message = format!("{} was changed after it was read.", old.path);
        return Err(Error::new(ErrorKind::Conflict, message)
            .hint("Nothing was written. Read it again, and make the edit to what it says now."));
    }
    Ok(())
}
