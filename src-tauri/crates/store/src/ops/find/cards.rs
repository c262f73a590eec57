//! Every memory in brief, for a list that is searched where it is shown.

use std::collections::HashMap;

use crate::credentials::Credentials;
use crate::error::Result;
use crate::folder::Folder;
use crate::format::Steering;
use crate::format::{
    Editable, MemoryType, SAVED_IN, SAVED_IN_WORKSPACE, Spread, TaskStatus, repeats,
    saved_in_workspace,
};
use crate::index::Index;
use crate::paths;
use crate::store::Store;
use crate::text::{cut, one_line};

/// Of each memory's text. `search` reaches the rest.
const MAX_TEXT: usize = 10_000;

#[derive(Debug, Clone, serde::Serialize, ts_rs::TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "MemoryRow")]
pub struct Card {
    pub path: String,
    pub title: String,
    /// On one line, and without an opening that only repeats the title.
    pub text: String,
    pub tags: Vec<String>,
    #[serde(rename = "kind")]
    #[ts(as = "String")]
    pub memory_type: MemoryType,
    pub workspace: Option<String>,
    pub author: Option<String>,
    /// The name that the project in whose chat it was saved had then, and that project's workspace.
    pub saved_in: Option<String>,
    pub saved_in_workspace: Option<String>,
    /// A preference or task of no project that opens only the chats which are in none.
    pub is_held: bool,
    pub created_at: String,
    pub updated_at: String,
    pub archived: bool,
    pub superseded: bool,
    #[ts(as = "Option<String>")]
    pub task_status: Option<TaskStatus>,
    pub due_at: Option<String>,
    pub valid_until: Option<String>,
    pub steering: Steering,
}

/// Remembers which files it has given, so that only the first look reads them all.
#[derive(Debug, Default)]
pub struct Shelf {
    stamps: HashMap<String, i64>,
}

#[derive(Debug, Default)]
pub struct ShelfChanges {
    pub changed: Vec<Card>,
    /// To be dropped before the changed ones are added.
    pub removed: Vec<String>,
}

impl Store {
    /// Of those paths that are memories, with any credential masked.
    pub fn cards(&self, paths: &[String]) -> Result<Vec<Card>> {
        let (view, mut all) = (self.view()?, cards(&self.folder, paths)?);
        all.retain(|card| !view.hides(&card.path));
        for card in &mut all {
            if let Some(file) = self.folder.load_if_valid(&card.path)? {
                let mut found = Credentials::in_memory(&file.path, &file.memory);
                found.clean(&mut card.title);
                found.clean(&mut card.text);
            }
        }
        Ok(all)
    }

    /// What differs since `shelf` was last passed, the archive and hand edits included.
    pub fn shelf_changes(&self, shelf: &mut Shelf) -> Result<ShelfChanges> {
        self.refresh_index()?;
        let view = self.view()?;
        let mut stamps = self.with_index(Index::stamps)?;
        stamps.retain(|path, _| view.shows(path));
        let differing = |ours: &HashMap<String, i64>, theirs: &HashMap<String, i64>| {
            let differs = |(path, stamp): &(&String, &i64)| theirs.get(*path) != Some(*stamp);
            let paths = ours.iter().filter(differs).map(|(path, _)| path.clone());
            paths.collect::<Vec<_>>()
        };
        let stale = differing(&stamps, &shelf.stamps);
        let threads = std::thread::available_parallelism().map_or(1, usize::from);
        let changed = std::thread::scope(|scope| {
            let shares = stale.chunks(stale.len().div_ceil(threads).max(64));
            let readers = shares.map(|share| scope.spawn(|| cards(&self.folder, share)));
            let readers: Vec<_> = readers.collect();
            let read = readers.into_iter().map(|reader| {
                (reader.join()).unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            });
            read.collect::<Result<Vec<_>>>()
        })?;
        let removed = differing(&shelf.stamps, &stamps);
        shelf.stamps = stamps;
        Ok(ShelfChanges {
            changed: changed.into_iter().flatten().collect(),
            removed,
        })
    }
}

fn cards(folder: &Folder, paths: &[String]) -> Result<Vec<Card>> {
    let mut cards = Vec::new();
    for path in paths {
        let Some(file) = folder.load_if_valid(path)? else {
            continue;
        };
        let saved_in = file.memory.note(SAVED_IN).map(String::from);
        let noted = file
            .memory
            .note(SAVED_IN_WORKSPACE)
            .and_then(saved_in_workspace);
        let saved_in_workspace = noted.map(String::from);
        let is_held = Spread::of(&file.memory).is_some_and(Spread::is_held);
        let steering = Steering::of(&file.memory);
        let (metas, title) = (file.memory.metas, file.memory.title);
        let text = Editable::of(&file.memory.article).text();
        let mut sentences = crate::format::sentences(&text[..text.floor_char_boundary(MAX_TEXT)]);
        sentences.retain(|sentence| !sentence.starts_with("```"));
        let is_title = sentences
            .first()
            .is_some_and(|first| repeats(first, &title));
        cards.push(Card {
            text: one_line(&sentences[usize::from(is_title)..].join(" ")),
            title: cut(&title, 500),
            tags: file.memory.tags,
            memory_type: metas.memory_type,
            workspace: paths::workspace(path).map(String::from),
            author: metas.author,
            saved_in,
            saved_in_workspace,
            is_held,
            created_at: metas.created_at,
            updated_at: metas.updated_at,
            archived: paths::is_archived(path),
            superseded: metas.superseded_by.is_some(),
            task_status: metas.task_status,
            due_at: metas.due_at,
            valid_until: metas.valid_until,
            steering,
            path: file.path,
        });
    }
    Ok(cards)
}
