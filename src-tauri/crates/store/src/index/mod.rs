//! The search index: a SQLite cache of the work tree, which rebuilds itself when it cannot be used.

mod age;
mod lookups;
mod moves;
mod notes;
mod opening;
mod refresh;
mod rows;
mod scan;
mod scope;
mod texts;
mod wall;

use std::time::{Duration, Instant};

use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags, OptionalExtension, Params, Row};

pub use age::age;
pub use notes::Noted;
pub use opening::Opening;
pub use refresh::{
    Freshness, IndexReport, LookAt, SCAN_LOCK, consult, distrust, follow_commit, is_being_scanned,
    peek, rebuild, scrub,
};
pub use rows::{Id, Label, claim_key};
pub use scope::{Condition, Filter, Scope};
pub use wall::Wall;

use crate::error::{Error, ErrorKind, Result};
use crate::folder::Folder;
use crate::format::{MemoryType, TaskStatus};

const FILE: &str = "search.db";
/// Raise it with any change to the schema, to how text becomes terms, or to what a credential is.
const VERSION: i64 = 9;
pub const MAX_TITLE: usize = 2000;
const ENTRY: &str =
    "SELECT id, path, title, gist, type, workspace, confidence, importance, updated, hash,
    valid_until, superseded_by, task_status, due, terms, cues, memory_id, weight, only_when_asked FROM memories";

pub struct Index {
    db: Connection,
}

/// A file that was passed over, and why.
#[derive(Debug, Clone, serde::Serialize)]
pub struct Skipped {
    pub path: String,
    pub reason: String,
}

/// A memory as the index knows it.
#[derive(Debug, Clone)]
pub struct IndexedMemory {
    pub id: Id,
    pub path: String,
    pub title: String,
    pub gist: String,
    pub memory_type: MemoryType,
    pub workspace: Option<String>,
    pub confidence: f64,
    pub importance: u8,
    pub updated_at: String,
    pub hash: String,
    pub valid_until: Option<String>,
    pub superseded_by: Option<String>,
    pub task_status: Option<TaskStatus>,
    pub due: Option<String>,
    pub terms: String,
    pub memory_id: String,
    pub weight: i64,
    pub is_only_when_asked: bool,
    /// One on each line.
    pub cues: String,
}

impl Index {
    /// `None` if there is no index of this version. It shows one state until `stop_reading`.
    fn open(folder: &Folder, deadline: Option<Instant>) -> Result<Option<Self>> {
        let file = folder.private(FILE);
        if !file.exists() {
            return Ok(None);
        }
        let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        let index = Self::configure(Connection::open_with_flags(&file, flags)?, deadline)?;
        index.start_reading()?;
        match index
            .db
            .pragma_query_value(None, "user_version", |row| row.get(0))?
        {
            VERSION => Ok(Some(index)),
            newer if newer > VERSION => Err(Error::newer_format(&file, newer, VERSION)),
            _ => Ok(None),
        }
    }

    /// Fails on an index that a write could neither use nor make again.
    pub fn check(folder: &Folder) -> Result<()> {
        match Self::open(folder, None) {
            Ok(Some(index)) if index.db.is_readonly(rusqlite::MAIN_DB)? => {
                let message = format!("{} is read-only.", folder.private(FILE).display());
                Err(Error::new(ErrorKind::Storage, message).hint("Delete it; it is made again."))
            }
            Err(error) if !error.spoils_a_cache() => Err(error),
            _ => Ok(()),
        }
    }

    /// Empties whatever is there, damaged or not. The file stays, since readers may have it open:
    /// they see it before or after. The caller holds the index lock.
    fn create(folder: &Folder, deadline: Option<Instant>) -> Result<Self> {
        let file = folder.private(FILE);
        if file.exists() {
            let old = Connection::open(&file)?;
            old.set_db_config(DbConfig::SQLITE_DBCONFIG_RESET_DATABASE, true)?;
            Self::configure(old, deadline)?.db.execute_batch("VACUUM")?;
        }
        Self::with_schema(Connection::open(&file)?, deadline)
    }

    /// For a store in which nothing can be written.
    fn in_memory() -> Result<Self> {
        Self::with_schema(Connection::open_in_memory()?, None)
    }

    fn with_schema(db: Connection, deadline: Option<Instant>) -> Result<Self> {
        let index = Self::configure(db, deadline)?;
        let schema = include_str!("schema.sql");
        index.db.execute_batch(&format!(
            "BEGIN IMMEDIATE; {schema} PRAGMA user_version = {VERSION}; COMMIT;"
        ))?;
        Ok(index)
    }

    fn start_reading(&self) -> Result<()> {
        Ok(self.db.execute_batch("BEGIN")?)
    }

    fn stop_reading(&self) -> Result<()> {
        Ok(self.db.execute_batch("COMMIT")?)
    }

    /// A rollback journal, because WAL would have each reader create and delete two files. It is
    /// never synced: it survives a kill, and what a power cut damages is rebuilt. The small cache
    /// reuses its pages, which is cheaper for a short process than touching new memory.
    fn configure(db: Connection, deadline: Option<Instant>) -> Result<Self> {
        let left = |deadline: Instant| deadline.saturating_duration_since(Instant::now()) / 2;
        db.busy_timeout(deadline.map_or(Duration::from_secs(60), left))?;
        db.execute_batch("PRAGMA synchronous = OFF; PRAGMA cache_size = 24")?;
        db.set_prepared_statement_cache_capacity(32);
        Ok(Self { db })
    }

    /// The commit that the index was last complete for. Empty on a branch with no commits.
    pub fn head(&self) -> Result<Option<String>> {
        Ok(self
            .db
            .query_row("SELECT head FROM state", [], |row| row.get(0))?)
    }

    /// The stamp that git's own index had at that time.
    fn git_index(&self) -> Result<Option<i64>> {
        Ok(self
            .db
            .query_row("SELECT git_index FROM state", [], |row| row.get(0))?)
    }

    /// How many memories there are, and how many terms they hold in all.
    pub fn size(&self) -> Result<(i64, i64)> {
        Ok(self
            .db
            .query_row("SELECT memories, length FROM state", [], |row| {
                Ok((row.get(0)?, row.get(1)?))
            })?)
    }

    pub fn revision(&self) -> Result<i64> {
        Ok(self
            .db
            .query_row("SELECT revision FROM state", [], |row| row.get(0))?)
    }

    pub fn holders(&self, term: &str) -> Result<u32> {
        let mut lookup = self
            .db
            .prepare_cached("SELECT holders FROM vocabulary WHERE term = ?")?;
        Ok(lookup
            .query_row([term], |row| row.get(0))
            .optional()?
            .unwrap_or(0))
    }

    /// The memories that hold all of `terms`, or only the `latest` indexed of them.
    pub fn postings(
        &self,
        terms: &[&str],
        latest: Option<u32>,
        each: &mut dyn FnMut(Id),
    ) -> Result<()> {
        let sql = match latest {
            Some(_) => "SELECT rowid FROM postings WHERE postings MATCH ? ORDER BY rowid DESC",
            None => "SELECT rowid FROM postings WHERE postings MATCH ?",
        };
        let mut statement = self.db.prepare_cached(sql)?;
        let mut rows = statement.query([format!("\"{}\"", terms.join("\" AND \""))])?;
        for _ in 0..latest.unwrap_or(u32::MAX) {
            let Some(row) = rows.next()? else { break };
            each(Id(row.get(0)?));
        }
        Ok(())
    }

    pub fn entry(&self, id: Id) -> Result<IndexedMemory> {
        Ok(self
            .db
            .prepare_cached(&format!("{ENTRY} WHERE id = ?"))?
            .query_row([id.0], IndexedMemory::read)?)
    }

    pub fn entry_if_any(&self, id: Id) -> Result<Option<IndexedMemory>> {
        Ok(self.entries("WHERE id = ?", [id.0])?.pop())
    }

    /// The title, content hash and path of the next memories by id.
    pub fn contents_after(&self, id: Id, limit: i64) -> Result<Vec<(Id, [String; 4])>> {
        let next =
            "SELECT id, title, hash, cues, path FROM memories WHERE id > ? ORDER BY id LIMIT ?";
        self.rows(next, [id.0, limit], |row| {
            Ok((
                Id(row.get(0)?),
                [row.get(1)?, row.get(2)?, row.get(3)?, row.get(4)?],
            ))
        })
    }

    pub fn entry_at(&self, path: &str) -> Result<Option<IndexedMemory>> {
        Ok(self.entries("WHERE path = ?", [path])?.pop())
    }

    /// `clause` is the SQL that follows `FROM memories`.
    fn entries(&self, clause: &str, values: impl Params) -> Result<Vec<IndexedMemory>> {
        self.rows(&format!("{ENTRY} {clause}"), values, IndexedMemory::read)
    }

    /// The memories with this label, the newest first.
    pub fn labelled(&self, kind: Label, value: &str) -> Result<Vec<IndexedMemory>> {
        // Within one second, the later file is the one whose name got a number.
        let clause = "WHERE id IN (SELECT memory FROM labels WHERE kind = ? AND value = ?) ORDER BY updated DESC, length(path) DESC, path DESC";
        self.entries(clause, [kind.as_str(), value])
    }

    pub fn skipped(&self) -> Result<Vec<Skipped>> {
        let problems = "SELECT path, problem FROM files WHERE problem IS NOT NULL ORDER BY path";
        self.rows(problems, [], |row| {
            Ok(Skipped {
                path: row.get(0)?,
                reason: row.get(1)?,
            })
        })
    }

    fn rows<T>(
        &self,
        sql: &str,
        values: impl Params,
        read: impl FnMut(&Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        Ok(self
            .db
            .prepare_cached(sql)?
            .query_map(values, read)?
            .collect::<Result<_, _>>()?)
    }

    fn number(&self, sql: &str) -> Result<u64> {
        Ok(self
            .db
            .query_row(sql, [], |row| row.get::<_, i64>(0))?
            .unsigned_abs())
    }
}

impl IndexedMemory {
    pub fn holds_at(&self, now: jiff::Timestamp) -> bool {
        let until = self.valid_until.as_deref().and_then(crate::time::parse);
        until.is_none_or(|until| until > now)
    }

    fn read(row: &Row) -> rusqlite::Result<Self> {
        Ok(Self {
            id: Id(row.get(0)?),
            path: row.get(1)?,
            title: row.get(2)?,
            gist: row.get(3)?,
            memory_type: row.get(4)?,
            workspace: row.get(5)?,
            confidence: row.get(6)?,
            importance: row.get(7)?,
            updated_at: row.get(8)?,
            hash: row.get(9)?,
            valid_until: row.get(10)?,
            superseded_by: row.get(11)?,
            task_status: row.get(12)?,
            due: row.get(13)?,
            memory_id: row.get(16)?,
            weight: row.get(17)?,
            is_only_when_asked: row.get(18)?,
            terms: row.get(14)?,
            cues: row.get(15)?,
        })
    }
}
