//! Whole chats and single turns, for handing over to another tool and for the list of saved chats.

use std::collections::{BTreeSet, HashMap};

use jiff::Timestamp;
use rusqlite::{Connection, Row, params};

use super::{Chats, turns};
use crate::error::Result;
use crate::terms;

/// How many of the latest chats, or of the best turns, are looked through for one in reach.
const LOOKED_AT: i64 = 500;

#[derive(Debug, Clone)]
pub struct PastChat {
    pub session_id: String,
    pub tool: String,
    pub cwd: Option<String>,
    pub title: Option<String>,
    pub prompt_count: u32,
    /// Oldest first. Not all of them.
    pub turns: Vec<PastTurn>,
}

#[derive(Debug, Clone)]
pub struct PastTurn {
    pub at: Timestamp,
    pub prompt: String,
    pub answer: String,
    pub failed: bool,
}

/// Says whether a chat held in that folder may be shown.
pub type Admits<'a> = &'a dyn Fn(Option<&str>) -> bool;

const TURN: &str = "SELECT at, prompt, answer, failed FROM turns";
const LATEST: &str =
    "SELECT id, cwd, (SELECT max(at) FROM turns WHERE session = sessions.id AND NOT aside) AS last
    FROM sessions WHERE last AND tool != ? ORDER BY last DESC, id DESC LIMIT ?";

impl Chats<'_> {
    /// The latest first, each with its first turn and its last.
    pub fn list(&self, limit: usize) -> Result<Vec<PastChat>> {
        self.read_history(|db| {
            let mut latest = db.prepare(LATEST)?;
            let ids = latest.query_map(
                params!["", i64::try_from(limit).unwrap_or(i64::MAX)],
                |row| row.get(0),
            )?;
            ids.map(|id| with_ends(db, id?, 1)).collect()
        })
    }

    /// With its first turn and its `last` ones.
    pub fn latest(&self, not_of_tool: &str, last: u32, admits: Admits) -> Result<Option<PastChat>> {
        self.glance(|db| {
            let mut latest = db.prepare(LATEST)?;
            let (mut rows, mut verdicts) = (
                latest.query(params![not_of_tool, LOOKED_AT])?,
                HashMap::new(),
            );
            while let Some(row) = rows.next()? {
                if *verdicts
                    .entry(row.get::<_, Option<String>>(1)?)
                    .or_insert_with_key(|cwd| admits(cwd.as_deref()))
                {
                    return with_ends(db, row.get(0)?, last).map(Some);
                }
            }
            Ok(None)
        })
    }

    /// The answered turn that fits `topic` best, if it has more than half of the topic's words.
    pub fn best_turn(
        &self,
        topic: &str,
        not_in_session: &str,
        admits: Admits,
    ) -> Result<Option<PastChat>> {
        let wanted: BTreeSet<_> = terms::terms_of(topic).into_iter().take(32).collect();
        let any: Vec<_> = wanted.iter().map(|term| format!("\"{term}\"")).collect();
        if any.is_empty() {
            return Ok(None);
        }
        let sql = "SELECT turns.id, session, cwd, terms FROM words JOIN turns ON turns.id = words.rowid
            JOIN sessions ON sessions.id = session
            WHERE words MATCH ? AND session_id != ? AND answer != '' AND NOT aside ORDER BY rank, at DESC LIMIT ?";
        self.glance(|db| {
            let mut best = db.prepare(sql)?;
            let (mut rows, mut verdicts) = (
                best.query(params![any.join(" OR "), not_in_session, LOOKED_AT])?,
                HashMap::new(),
            );
            while let Some(row) = rows.next()? {
                let own: String = row.get(3)?;
                let shared = wanted
                    .iter()
                    .filter(|term| own.split(' ').any(|word| word == *term))
                    .count();
                if 2 * shared > wanted.len().min(5)
                    && *verdicts
                        .entry(row.get::<_, Option<String>>(2)?)
                        .or_insert_with_key(|cwd| admits(cwd.as_deref()))
                {
                    let turn = db.query_row(
                        &format!("{TURN} WHERE id = ?"),
                        [row.get::<_, i64>(0)?],
                        turn,
                    )?;
                    return chat(db, row.get(1)?, vec![turn]).map(Some);
                }
            }
            Ok(None)
        })
    }

    /// Says whether there was one. What was said in it so far is never read again.
    pub fn delete(&self, session_id: &str) -> Result<bool> {
        self.read_history(|db| {
            let mut find = db.prepare("SELECT id FROM sessions WHERE session_id = ?")?;
            let Some(id) = find.query_map([session_id], |row| row.get(0))?.next().transpose()? else {
                return Ok(false);
            };
            db.execute(
                "INSERT OR REPLACE INTO deleted SELECT ?, max(?, ifnull(max(at), 0)) FROM turns WHERE session = ?",
                params![session_id, self.now.as_second(), id],
            )?;
            db.execute("DELETE FROM links WHERE session_id = ?", [session_id])?;
            turns::remove(db, "session = ?", id)?;
            Ok(true)
        })
    }
}

fn turn(row: &Row) -> rusqlite::Result<PastTurn> {
    Ok(PastTurn {
        at: Timestamp::from_second(row.get(0)?).unwrap_or_default(),
        prompt: row.get(1)?,
        answer: row.get(2)?,
        failed: row.get(3)?,
    })
}

fn with_ends(db: &Connection, session: i64, last: u32) -> Result<PastChat> {
    let own = "SELECT id FROM turns WHERE session = ?1 AND NOT aside";
    let sql = format!(
        "{TURN} WHERE id = ({own} ORDER BY at, id LIMIT 1) OR id IN ({own} ORDER BY at DESC, id DESC LIMIT ?2) ORDER BY at, id"
    );
    let turns = db
        .prepare_cached(&sql)?
        .query_map(params![session, last], turn)?
        .collect::<Result<_, _>>()?;
    chat(db, session, turns)
}

fn chat(db: &Connection, session: i64, turns: Vec<PastTurn>) -> Result<PastChat> {
    let sql = "SELECT session_id, tool, cwd, ai_title, (SELECT count(*) FROM turns WHERE session = ?1 AND NOT aside)
        FROM sessions WHERE id = ?1";
    Ok(db.prepare_cached(sql)?.query_row([session], |row| {
        Ok(PastChat {
            session_id: row.get(0)?,
            tool: row.get(1)?,
            cwd: row.get(2)?,
            title: row.get(3)?,
            prompt_count: row.get(4)?,
            turns,
        })
    })?)
}
