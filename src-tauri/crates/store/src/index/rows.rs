//! Adding memories to the index and taking them out.

use std::collections::{BTreeMap, HashMap, HashSet};

use rusqlite::{Connection, OptionalExtension, params};

use super::texts::Kept;
use crate::credentials::Credentials;
use crate::format::{FORMER_PATH, ID, Memory, SET_APART, Steering};
use crate::text::cut;
use crate::{Result, identity, paths, terms};

/// A memory's row number. Its two low bytes hold what the first stage of ranking needs, so that a
/// posting can be filtered and scored without reading the row.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(pub i64);

impl Id {
    const ARCHIVED: i64 = 0x80;
    const TASK: i64 = 0x40;
    const LENGTH: i64 = 0x3f;

    fn new(serial: i64, path: &str, task: bool, length: i64) -> Self {
        let flags =
            i64::from(paths::is_archived(path)) * Self::ARCHIVED + i64::from(task) * Self::TASK;
        let workspace = i64::from(Self::workspace_tag(paths::workspace(path)));
        Self(serial << 16 | workspace << 8 | flags | (4 * length).isqrt().min(Self::LENGTH))
    }

    /// Zero for none. Two workspaces may share a tag.
    pub(super) fn workspace_tag(workspace: Option<&str>) -> u8 {
        let mix = |sum: u32, byte: u8| sum.wrapping_mul(31).wrapping_add(byte.into());
        workspace.map_or(0, |name| 1 + (name.bytes().fold(0, mix) % 255) as u8)
    }

    pub(super) fn workspace(self) -> u8 {
        (self.0 >> 8) as u8
    }

    pub fn is_archived(self) -> bool {
        self.0 & Self::ARCHIVED != 0
    }

    /// Neither archived nor a task.
    pub fn is_active_fact(self) -> bool {
        self.0 & (Self::ARCHIVED | Self::TASK) == 0
    }

    /// Roughly how many terms the memory holds.
    pub fn length(self) -> f64 {
        (self.0 & Self::LENGTH).pow(2) as f64 / 4.0
    }
}

#[derive(Debug, Clone, Copy)]
pub enum Label {
    Tag,
    Entity,
    Facet,
    /// The chat that wrote it.
    Session,
    /// The id that its file states.
    Identity,
    /// A path that it had before it was archived or moved.
    Origin,
    ClaimKey,
    /// A tool that loads the text itself.
    LoadedBy,
    SetApart,
    /// A `memory-` meta, as `name=value`.
    Note,
    /// It holds one, of whatever kind.
    Credential,
}

impl Label {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Tag => "tag",
            Self::Entity => "entity",
            Self::Facet => "facet",
            Self::Session => "session",
            Self::Identity => "id",
            Self::Origin => "origin",
            Self::ClaimKey => "claim",
            Self::LoadedBy => "loaded",
            Self::Note => "note",
            Self::SetApart => "set-apart",
            Self::Credential => "credential",
        }
    }
}

/// What a claim is about, without its value: "the pool size of api is". Two claims with one key conflict.
pub fn claim_key(claim: &str) -> Option<String> {
    let claim = claim.to_lowercase();
    let words: Vec<_> = claim.split_whitespace().collect();
    let length = 1 + words
        .iter()
        .rposition(|word| ["of", "is", "in", "to", "by", "as"].contains(word))?;
    (length >= 3 && (1..=6).contains(&(words.len() - length))).then(|| words[..length].join(" "))
}

/// One transaction's changes. The totals are gathered here and written once.
pub(super) struct Update<'a> {
    db: &'a Connection,
    serial: i64,
    holders: HashMap<String, i64>,
    memories: i64,
    length: i64,
}

impl<'a> Update<'a> {
    pub fn new(db: &'a Connection) -> Result<Self> {
        let serial = db.query_row(
            "SELECT coalesce(max(id), 0) >> 16 FROM memories",
            [],
            |row| row.get(0),
        )?;
        Ok(Self {
            db,
            serial,
            holders: HashMap::new(),
            memories: 0,
            length: 0,
        })
    }

    /// Says whether the path was a memory.
    pub fn remove(&mut self, path: &str) -> Result<bool> {
        self.run("DELETE FROM files WHERE path = ?", [path])?;
        let mut lookup = self
            .db
            .prepare_cached("SELECT id, terms FROM memories WHERE path = ?")?;
        let found = lookup.query_row([path], |row| {
            Ok((row.get::<_, i64>(0)?, row.get::<_, String>(1)?))
        });
        let Some((id, terms)) = found.optional()? else {
            return Ok(false);
        };
        self.run(
            "INSERT INTO postings (postings, rowid, terms) VALUES ('delete', ?, ?)",
            params![id, terms],
        )?;
        self.run("DELETE FROM memories WHERE id = ?", [id])?;
        self.run("DELETE FROM texts WHERE id = ?", [id])?;
        self.run("DELETE FROM labels WHERE memory = ?", [id])?;
        self.run("DELETE FROM links WHERE source = ?", [id])?;
        self.count(&terms, -1);
        Ok(true)
    }

    pub fn add(&mut self, path: &str, stamp: i64, parsed: &Result<Memory, String>) -> Result<()> {
        self.run(
            "INSERT INTO files VALUES (?, ?, ?)",
            params![path, stamp, parsed.as_ref().err()],
        )?;
        let Ok(memory) = parsed else { return Ok(()) };
        let terms = terms::document_terms(path, memory);
        let length = self.count(&terms, 1);
        self.serial += 1;
        let archived = paths::is_archived(path);
        let Id(id) = Id::new(self.serial, path, memory.is_task(), length);
        let metas = &memory.metas;
        self.run(
            "INSERT INTO memories VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            params![
                id,
                path,
                cut(&memory.title, super::MAX_TITLE),
                cut(&memory.article.gist, 2000),
                metas.memory_type.as_str(),
                paths::workspace(path),
                metas.confidence.unwrap_or(1.0),
                metas.importance.unwrap_or(5),
                metas.updated_at,
                memory.article.hash(),
                metas.valid_until,
                metas
                    .superseded_by
                    .as_ref()
                    .map(|path| path.trim_start_matches('/')),
                metas.task_status.map(|status| status.as_str()),
                metas.due_at,
                archived,
                metas.created_at,
                memory.valid_from(),
                terms,
                memory.cues().join("\n"),
                identity::Traits::of(path, memory).id,
                memory.weight(),
                Steering::of(memory) == Steering::OnlyWhenAsked,
            ],
        )?;
        self.run(
            "INSERT INTO postings (rowid, terms) VALUES (?, ?)",
            params![id, terms],
        )?;
        let found = Credentials::in_memory(path, memory);
        let has_credential = !found.kinds().is_empty();
        if let Kept::Text(text) = Kept::of(memory, has_credential.then_some(found)) {
            self.run("INSERT INTO texts VALUES (?, ?)", params![id, text])?;
        }
        let credential = has_credential.then(|| (Label::Credential, String::new()));
        for (kind, value) in labels(path, memory).into_iter().chain(credential) {
            self.run(
                "INSERT OR IGNORE INTO labels VALUES (?, ?, ?)",
                params![kind.as_str(), value, id],
            )?;
        }
        for link in &memory.links {
            let target = link.href.trim_start_matches('/');
            self.run(
                "INSERT OR IGNORE INTO links VALUES (?, ?, ?)",
                params![id, link.rel, target],
            )?;
        }
        Ok(())
    }

    pub fn finish(self) -> Result<()> {
        let changed = self.holders.iter().filter(|(_, change)| **change != 0);
        for (term, change) in changed.collect::<BTreeMap<_, _>>() {
            let upsert = "INSERT INTO vocabulary VALUES (?1, ?2) ON CONFLICT DO UPDATE SET holders = holders + ?2";
            self.run(upsert, params![term, change])?;
            if *change < 0 {
                self.run(
                    "DELETE FROM vocabulary WHERE term = ? AND holders <= 0",
                    [term],
                )?;
            }
        }
        self.run(
            "UPDATE state SET memories = memories + ?, length = length + ?, revision = random()",
            [self.memories, self.length],
        )
    }

    /// Returns the number of terms.
    fn count(&mut self, terms: &str, sign: i64) -> i64 {
        let all = || terms.split([' ', '|']).filter(|term| !term.is_empty());
        for term in all().collect::<HashSet<_>>() {
            *self.holders.entry(term.into()).or_default() += sign;
        }
        let length = all().count() as i64;
        self.memories += sign;
        self.length += sign * length;
        length
    }

    fn run(&self, sql: &str, values: impl rusqlite::Params) -> Result<()> {
        self.db.prepare_cached(sql)?.execute(values)?;
        Ok(())
    }
}

fn labels(path: &str, memory: &Memory) -> Vec<(Label, String)> {
    let mut labels = Vec::new();
    if memory.article.html.contains(SET_APART) {
        labels.push((Label::SetApart, String::new()));
    }
    labels.extend(
        memory
            .tags
            .iter()
            .map(|tag| (Label::Tag, tag.to_lowercase())),
    );
    labels.extend(
        memory
            .typed_entities()
            .iter()
            .map(|entity| (Label::Entity, entity.to_lowercase())),
    );
    labels.extend(
        memory
            .article
            .facets
            .iter()
            .map(|(name, value)| (Label::Facet, format!("{name}={value}"))),
    );
    labels.extend(
        memory
            .metas
            .session_id
            .clone()
            .map(|id| (Label::Session, id)),
    );
    // Once it has been edited here, it is no longer what the tool has.
    if memory.metas.updated_at == memory.metas.created_at {
        let loaders = memory.loaded_by.iter().cloned();
        labels.extend(loaders.map(|loader| (Label::LoadedBy, loader)));
    }
    labels.extend(memory.note(ID).map(|id| (Label::Identity, id.into())));
    let notes = memory
        .notes
        .iter()
        .filter(|(name, _)| name != ID && name != FORMER_PATH);
    labels.extend(notes.map(|(name, value)| (Label::Note, format!("{name}={}", cut(value, 300)))));
    let earlier = identity::earlier_paths(path, memory);
    labels.extend(earlier.map(|path| (Label::Origin, path.into())));
    if !paths::is_archived(path) && !memory.is_task() {
        labels.extend(claim_key(&memory.article.gist).map(|key| (Label::ClaimKey, key)));
    }
    labels
}
