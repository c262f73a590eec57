//! How often each memory was used and whether it helped, in the `state.db` shared with the Node tool.

use std::collections::{BTreeSet, HashMap};
use std::time::Duration;

use jiff::Timestamp;
use rusqlite::{Connection, OpenFlags, OptionalExtension, TransactionBehavior, params};
use serde::Serialize;

use crate::error::{ErrorKind, Result};
use crate::folder::Folder;
use crate::format::words;
use crate::{disk, time};

const FILE: &str = ".memhtml/state.db";
/// A signal repeated within this many seconds counts once.
const COOL_DOWN: i64 = 900;

/// The Node tool crashes on a table that lacks its migration row, so each comes with its tables.
const FIRST_MIGRATION: &str = "S0001_access.sql";
const FIRST_TABLES: &str = "
    CREATE TABLE access (
      path TEXT PRIMARY KEY,
      access_count INTEGER NOT NULL DEFAULT 0 CHECK (access_count >= 0),
      reinforcement_count INTEGER NOT NULL DEFAULT 0 CHECK (reinforcement_count >= 0),
      outcome_score REAL NOT NULL DEFAULT 0.0 CHECK (outcome_score BETWEEN -1 AND 1),
      last_accessed_at TEXT, last_reinforced_at TEXT, updated_at TEXT NOT NULL);
    CREATE INDEX access_last ON access (last_accessed_at);
    CREATE TABLE edge_corroboration (
      src_path TEXT NOT NULL, rel TEXT NOT NULL, dst_path TEXT NOT NULL,
      detections INTEGER NOT NULL DEFAULT 1, confirmed INTEGER NOT NULL DEFAULT 0,
      promoted INTEGER NOT NULL DEFAULT 0, updated_at TEXT NOT NULL,
      PRIMARY KEY (src_path, rel, dst_path));";

words!(
    Signal,
    "signal",
    Positive = "positive",
    Negative = "negative",
    Neutral = "neutral"
);

#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Reinforced {
    pub bumped: Vec<String>,
    pub cooled_down: Vec<String>,
    pub signal: Signal,
}

/// For ranking, which goes on without it if it is missing, busy or damaged.
pub(crate) struct Usage(Option<Connection>);

impl Usage {
    pub fn open(folder: &Folder) -> Self {
        let open = || -> rusqlite::Result<Connection> {
            let db = Connection::open_with_flags(
                folder.root.join(FILE),
                OpenFlags::SQLITE_OPEN_READ_ONLY,
            )?;
            db.busy_timeout(Duration::ZERO)?;
            db.execute_batch("BEGIN; SELECT 1 FROM access LIMIT 0")?;
            Ok(db)
        };
        Self(open().ok())
    }

    /// The paths of the memories that helped or were read again, the latest first.
    pub fn useful(&self) -> Vec<String> {
        let useful = "SELECT path FROM access WHERE outcome_score > 0 OR access_count >= 2
            ORDER BY last_accessed_at DESC LIMIT 200";
        self.rows(useful, |row| row.get(0))
    }

    /// By path, the number of uses and the time of the last.
    pub fn all(&self) -> HashMap<String, (u32, Option<String>)> {
        let all = "SELECT path, access_count, last_accessed_at FROM access";
        self.rows(all, |row| Ok((row.get(0)?, (row.get(1)?, row.get(2)?))))
    }

    fn rows<T, All: FromIterator<T> + Default>(
        &self,
        sql: &str,
        read: fn(&rusqlite::Row) -> rusqlite::Result<T>,
    ) -> All {
        let find = |db: &Connection| {
            db.prepare(sql)?
                .query_map([], read)?
                .collect::<rusqlite::Result<All>>()
        };
        self.0
            .as_ref()
            .and_then(|db| find(db).ok())
            .unwrap_or_default()
    }

    /// The number of uses, and the outcome from -1 to 1.
    pub fn of(&self, path: &str) -> (u32, f64) {
        let find = |db: &Connection| {
            let mut lookup = db
                .prepare_cached("SELECT access_count, outcome_score FROM access WHERE path = ?")
                .ok()?;
            lookup
                .query_row([path], |row| {
                    Ok((row.get(0)?, row.get::<_, f64>(1)?.clamp(-1.0, 1.0)))
                })
                .ok()
        };
        self.0.as_ref().and_then(find).unwrap_or_default()
    }
}

pub fn exists(folder: &Folder) -> bool {
    folder.root.join(FILE).exists()
}

pub fn record(
    folder: &Folder,
    at: Timestamp,
    paths: &[String],
    signal: Signal,
) -> Result<Reinforced> {
    count(folder, at, paths, signal).map_err(|error| {
        error.hint(format!(
            "If {FILE} is damaged, delete it. It holds only counts of use."
        ))
    })
}

fn count(
    folder: &Folder,
    moment: Timestamp,
    paths: &[String],
    signal: Signal,
) -> Result<Reinforced> {
    let now = time::format(moment);
    let (value, verdict_at) = match signal {
        Signal::Positive => (1, Some(&now)),
        Signal::Negative => (-1, Some(&now)),
        Signal::Neutral => (0, None),
    };
    let mut db = open_to_write(folder)?;
    let transaction = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
    migrate(&transaction, &now)?;
    let mut report = Reinforced {
        bumped: Vec::new(),
        cooled_down: Vec::new(),
        signal,
    };
    for path in paths {
        // A verdict cools down only after another verdict: it normally follows a read.
        let last =
            "SELECT iif(?2, last_reinforced_at, last_accessed_at) FROM access WHERE path = ?1";
        let last: Option<String> = transaction
            .query_row(last, params![path, value], |row| row.get(0))
            .optional()?
            .flatten();
        let last = last.and_then(|at| at.parse::<Timestamp>().ok());
        if last.is_some_and(|at| (0..COOL_DOWN).contains(&(moment.as_second() - at.as_second()))) {
            report.cooled_down.push(path.clone());
            continue;
        }
        transaction.execute(
                "INSERT INTO access (path, access_count, reinforcement_count, outcome_score, last_accessed_at, last_reinforced_at, updated_at)
                 VALUES (?1, 1, abs(?2), ?2, ?3, ?4, ?3)
                 ON CONFLICT (path) DO UPDATE SET access_count = access_count + 1,
                   reinforcement_count = reinforcement_count + abs(?2),
                   outcome_score = iif(?2, 0.7 * outcome_score + 0.3 * ?2, outcome_score),
                   last_accessed_at = ?3, last_reinforced_at = coalesce(?4, last_reinforced_at), updated_at = ?3",
                params![path, value, now, verdict_at],
            )?;
        report.bumped.push(path.clone());
    }
    transaction.commit()?;
    Ok(report)
}

/// Lets the counts follow memories from one path to another.
pub fn follow(folder: &Folder, moves: &[[&str; 2]]) -> Result<()> {
    if moves.is_empty() || !exists(folder) {
        return Ok(());
    }
    let mut db = open_to_write(folder)?;
    // A hook may be the first to see a move.
    db.busy_timeout(Duration::from_millis(100))?;
    let transaction = db.transaction()?;
    // In two steps, since one memory may have left the path that another takes.
    let rename = "UPDATE OR REPLACE access SET path = ? WHERE path = ?";
    for [from, to] in moves {
        transaction.execute(rename, [&format!("/{to}"), *from])?;
    }
    for [_, to] in moves {
        transaction.execute(rename, [*to, &format!("/{to}")])?;
    }
    Ok(transaction.commit()?)
}

/// Removes the rows of `paths`, and what deleted rows have left in the file.
pub fn forget(folder: &Folder, paths: &BTreeSet<String>) -> Result<()> {
    let scrub = || -> Result<()> {
        let db = open_to_write(folder)?;
        if db.table_exists(None, "access")? {
            for path in paths {
                db.execute("DELETE FROM access WHERE path = ?", [path])?;
                db.execute(
                    "DELETE FROM edge_corroboration WHERE ? IN (src_path, dst_path)",
                    [path],
                )?;
            }
        }
        Ok(db.execute_batch("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)")?)
    };
    match exists(folder).then(scrub) {
        Some(Err(error)) if error.kind() == ErrorKind::Damaged => {
            disk::remove_if_present(&folder.root.join(FILE))
        }
        done => done.unwrap_or(Ok(())),
    }
}

fn open_to_write(folder: &Folder) -> Result<Connection> {
    folder.private_folder("")?;
    let db = Connection::open(folder.root.join(FILE))?;
    db.busy_timeout(Duration::from_secs(10))?;
    Ok(db)
}

fn migrate(db: &Connection, now: &str) -> Result<()> {
    db.execute_batch("CREATE TABLE IF NOT EXISTS schema_migrations (name TEXT PRIMARY KEY, applied_at TEXT NOT NULL)")?;
    if db.execute(
        "INSERT OR IGNORE INTO schema_migrations VALUES (?, ?)",
        [FIRST_MIGRATION, now],
    )? == 1
    {
        db.execute_batch(FIRST_TABLES)?;
    }
    Ok(())
}
