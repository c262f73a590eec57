//! Session history: what was asked and answered, from transcripts and from captured turns.
//!
//! It lives in a private database, with credentials removed first. It never enters git.

mod forget;
mod links;
mod past;
mod redact;
mod search;
mod transcripts;
mod turns;

use std::time::Duration;

use jiff::Timestamp;
use rusqlite::{Connection, TransactionBehavior};

pub use forget::SavedTurn;
pub use links::{MAX_LINKS, SessionLink};
pub use past::{PastChat, PastTurn};
pub use search::{Session, SessionQuery};
pub use transcripts::{Excerpt, Prompt, Said};
pub use turns::Turn;

use crate::error::ErrorKind;
use crate::folder::Folder;
use crate::{Error, Result, disk};

pub const FILE: &str = "history.db";
const VERSION: i64 = 2;
const FROM_VERSION_1: &str = include_str!("version-2.sql");

pub struct Chats<'a> {
    folder: &'a Folder,
    now: Timestamp,
}

impl<'a> Chats<'a> {
    pub fn new(folder: &'a Folder, now: Timestamp) -> Self {
        Self { folder, now }
    }

    pub fn clear(&self) -> Result<u64> {
        let sessions = self.count_sessions()?;
        self.change_history(|db| {
            db.execute_batch("DELETE FROM sessions; DELETE FROM turns; DELETE FROM links; DELETE FROM cleared;
                DELETE FROM words; INSERT INTO words (words) VALUES ('rebuild'); UPDATE transcripts SET turn = NULL")?;
            db.execute("INSERT INTO cleared VALUES (?)", [self.now.as_second()])?;
            Ok(())
        })?;
        disk::remove_if_present(&self.folder.private(&format!("{FILE}.damaged")))?;
        Ok(sessions)
    }

    pub fn count_sessions(&self) -> Result<u64> {
        let count = |db: &Connection| {
            Ok(db.query_row("SELECT count(*) FROM sessions", [], |row| {
                row.get::<_, u32>(0)
            })?)
        };
        self.read_history(count).map(u64::from)
    }

    /// Reading creates nothing: with no history the answer is the empty one.
    fn read_history<T: Default>(&self, read: impl FnMut(&Connection) -> Result<T>) -> Result<T> {
        if !self.folder.private(FILE).exists() {
            return Ok(T::default());
        }
        self.change_history(read)
    }

    /// Reads for a prompt, which must not wait for a writer.
    fn glance<T: Default>(&self, mut read: impl FnMut(&Connection) -> Result<T>) -> Result<T> {
        let file = self.folder.private(FILE);
        if !file.exists() {
            return Ok(T::default());
        }
        let db = Connection::open(&file)?;
        db.busy_timeout(Duration::from_millis(200))?;
        match db.pragma_query_value(None, "user_version", |row| row.get(0))? {
            VERSION => read(&db),
            _ => self.change_history(read),
        }
    }

    /// Runs `work` in one transaction. A damaged database is set aside, and a new one started.
    fn change_history<T>(&self, mut work: impl FnMut(&Connection) -> Result<T>) -> Result<T> {
        let file = self.folder.private_folder("")?.join(FILE);
        let mut attempt = || {
            let mut db = Connection::open(&file)?;
            db.busy_timeout(Duration::from_secs(5))?;
            // Deleted text is overwritten, so that clearing and retention really remove it.
            db.execute_batch("PRAGMA secure_delete = ON; PRAGMA synchronous = NORMAL")?;
            let transaction = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
            match transaction.pragma_query_value(None, "user_version", |row| row.get(0))? {
                0 => transaction.execute_batch(&format!(
                    "{} {FROM_VERSION_1} PRAGMA user_version = {VERSION};",
                    include_str!("schema.sql")
                ))?,
                1 => transaction.execute_batch(&format!(
                    "{FROM_VERSION_1} PRAGMA user_version = {VERSION};"
                ))?,
                VERSION => {}
                other => return Err(Error::newer_format(&file, other, VERSION)),
            }
            let value = work(&transaction)?;
            transaction.commit()?;
            Ok(value)
        };
        match attempt() {
            Err(error) if error.kind() == ErrorKind::Damaged => {
                disk::rename(&file, &self.folder.private(&format!("{FILE}.damaged")))?;
                attempt()
            }
            other => other,
        }
    }
}
