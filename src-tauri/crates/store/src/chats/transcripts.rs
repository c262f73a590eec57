//! Taking in what was read of a tool's own record of a chat, and keeping the place.

use std::collections::{BTreeSet, HashMap};

use jiff::Timestamp;
use rusqlite::{Connection, OptionalExtension, params};

use super::Chats;
use super::turns::{self, NewTurn};
use crate::error::Result;

const EXISTING: &str = "SELECT id FROM turns WHERE line = ?1
    UNION ALL SELECT min(id) FROM turns WHERE session = ?2 AND line IS NULL AND prompt = ?3";

/// The next lines of one chat.
#[derive(Debug, Clone, Default)]
pub struct Excerpt {
    /// What it was read from, and how far. Both are the reader's to choose.
    pub source: String,
    pub bookmark: (u64, String),
    /// Its first answer belongs to the last prompt of the excerpt before.
    pub carries_on: bool,
    pub tool: String,
    pub session_id: String,
    pub lines: Vec<Said>,
}

#[derive(Debug, Clone)]
pub enum Said {
    Prompt(Prompt),
    /// A prompt that must stay out of history, and its answer with it.
    Withheld,
    Answer(String),
    /// The turn ended in an error, such as a usage limit.
    Failure,
    Title(String),
}

#[derive(Debug, Clone, Default)]
pub struct Prompt {
    pub text: String,
    /// Tells it from the chat's other prompts.
    pub id: String,
    pub at: Option<Timestamp>,
    pub cwd: Option<String>,
    /// Said to a subagent.
    pub is_aside: bool,
}

impl Chats<'_> {
    pub fn bookmarks(&self) -> Result<HashMap<String, (u64, String)>> {
        self.read_history(|db| {
            let mut all = db.prepare("SELECT path, offset, opening FROM transcripts")?;
            let rows = all.query_map([], |row| {
                Ok((
                    row.get(0)?,
                    (row.get::<_, i64>(1)?.unsigned_abs(), row.get(2)?),
                ))
            })?;
            Ok(rows.collect::<Result<_, _>>()?)
        })
    }

    /// Says how many prompts were new.
    pub fn take(&self, mut excerpt: Excerpt) -> Result<u64> {
        // Before the database is locked, so that a hook which saves a turn hardly waits.
        excerpt.lines.dedup_by(|later, earlier| {
            let are_answers = matches!((&later, &earlier), (Said::Answer(_), Said::Answer(_)));
            if are_answers {
                std::mem::swap(later, earlier);
            }
            are_answers
        });
        for line in &mut excerpt.lines {
            match line {
                Said::Prompt(Prompt { text, .. }) => *text = turns::prompt_excerpt(text),
                Said::Answer(text) | Said::Title(text) => *text = turns::answer_excerpt(text),
                Said::Withheld | Said::Failure => {}
            }
        }
        self.change_history(|db| excerpt.write(db, self.now.as_second()))
    }

    /// Removes what is past the limits of age and number.
    pub fn expire(&self) -> Result<()> {
        self.read_history(|db| turns::expire(db, self.now.as_second()))
    }
}

impl Excerpt {
    fn write(&self, db: &Connection, now: i64) -> Result<u64> {
        let open = db.query_row(
            "SELECT turn FROM transcripts WHERE path = ?",
            [&self.source],
            |row| row.get(0),
        );
        let mut turn: Option<i64> = open.optional()?.flatten().filter(|_| self.carries_on);
        let cleared: Option<i64> = db.query_row("SELECT max(at) FROM (SELECT at FROM cleared UNION ALL SELECT at FROM deleted WHERE session_id = ?)", [&self.session_id], |row| row.get(0))?;
        let (mut added, mut changed) = (0, BTreeSet::new());
        for line in &self.lines {
            match (line, turn) {
                (Said::Prompt(prompt), _) => {
                    let at = prompt.at.map_or(now, |at| at.as_second());
                    turn = None;
                    if !prompt.text.is_empty() && cleared.is_none_or(|cleared| at > cleared) {
                        let (id, is_new) = self.add_prompt(db, prompt, at, now)?;
                        (turn, added) = (Some(id), added + u64::from(is_new));
                        changed.extend(is_new.then_some(id));
                    }
                }
                (Said::Withheld, _) => turn = None,
                (Said::Answer(text), Some(turn)) => {
                    turns::set_answer(db, turn, text)?;
                    changed.insert(turn);
                }
                (Said::Failure, Some(turn)) => {
                    _ = db.execute("UPDATE turns SET failed = 1 WHERE id = ?", [turn])?
                }
                (Said::Title(title), _) => self.set_title(db, title)?,
                (Said::Answer(_) | Said::Failure, None) => {}
            }
        }
        changed
            .into_iter()
            .try_for_each(|id| turns::index(db, id))?;
        let (offset, opening) = &self.bookmark;
        db.execute(
            "INSERT OR REPLACE INTO transcripts VALUES (?, ?, ?, ?)",
            params![self.source, offset.cast_signed(), opening, turn],
        )?;
        Ok(added)
    }

    /// The turn for this prompt: one read before, one that a hook captured, or a new one.
    fn add_prompt(
        &self,
        db: &Connection,
        prompt: &Prompt,
        at: i64,
        now: i64,
    ) -> Result<(i64, bool)> {
        let session = turns::session(db, &self.session_id, prompt.cwd.as_deref(), &self.tool)?;
        let line = format!("{}/{}", self.session_id, prompt.id);
        let existing: Option<i64> = db
            .prepare_cached(EXISTING)?
            .query_row(params![line, session, prompt.text], |row| row.get(0))?;
        if let Some(id) = existing {
            db.execute("UPDATE turns SET line = ? WHERE id = ?", params![line, id])?;
            return Ok((id, false));
        }
        let turn = NewTurn {
            session,
            at,
            prompt: &prompt.text,
            host: None,
            line: Some(&line),
            aside: prompt.is_aside,
        };
        Ok((turns::insert(db, &turn, now)?, true))
    }

    fn set_title(&self, db: &Connection, title: &str) -> Result<()> {
        let update = "UPDATE sessions SET ai_title = ? WHERE session_id = ? RETURNING id";
        let session = db.query_row(update, [title, &self.session_id], |row| {
            row.get::<_, i64>(0)
        });
        session
            .optional()?
            .map_or(Ok(()), |session| turns::set_words(db, -session, title))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_turn_costs_no_more_to_read_for_the_turns_that_are_there() {
        let db = Connection::open_in_memory().unwrap();
        let schema = [include_str!("schema.sql"), crate::chats::FROM_VERSION_1];
        db.execute_batch(&schema.concat()).unwrap();
        let read = |chat: usize| {
            let turn = |at: usize| {
                let prompt = Prompt {
                    text: format!("ask {at}"),
                    id: at.to_string(),
                    ..Prompt::default()
                };
                [Said::Prompt(prompt), Said::Answer("Done.".into())]
            };
            let excerpt = Excerpt {
                source: chat.to_string(),
                session_id: chat.to_string(),
                lines: (0..50).flat_map(turn).collect(),
                ..Excerpt::default()
            };
            assert_eq!(excerpt.write(&db, 1_000_000).unwrap(), 50);
            // SQLite's own count of its steps, which no load on the computer changes.
            [EXISTING, &turns::twin_query(false)].map(|query| {
                let query = db.prepare_cached(query).unwrap();
                query.reset_status(rusqlite::StatementStatus::VmStep)
            })
        };
        let first = read(0);
        // Turns that hooks reported long ago, and then transcripts of the same minute.
        let reported = "INSERT INTO turns SELECT NULL, 99, 0, 0, prompt, answer, 'codex', NULL, 0, 0 FROM turns";
        (0..4).for_each(|_| db.execute_batch(reported).unwrap());
        let later = Vec::from_iter((1..10).map(read));
        let is_level = (0..2).all(|at| later[8][at] < 2 * first[at]);
        assert!(is_level, "{first:?}, then {later:?}");
    }
}
