//! Storing turns, each once, however many hooks and transcripts report it.

use std::path::Path;

use rusqlite::{Connection, OptionalExtension, params};

use super::Chats;
use super::redact::redact;
use crate::injected::strip_injected;
use crate::text::{cut, one_line};
use crate::{Result, terms, time};

const PROMPT_CHARACTERS: usize = 2000;
/// Of a longer answer, its start and its end are kept. The end says what was next.
const ANSWER_END_CHARACTERS: usize = 500;
const KEPT_SECONDS: i64 = 90 * time::DAY;
const KEPT_TURNS: i64 = 50_000;
/// Two reports of one turn come within this many seconds of each other.
const SAME_TURN_SECONDS: i64 = 600;

/// What a hook knows of a turn. The prompt and the answer may come in separate calls.
#[derive(Debug, Clone, Copy, Default)]
pub struct Turn<'a> {
    pub host: &'a str,
    pub session_id: Option<&'a str>,
    pub cwd: Option<&'a Path>,
    pub prompt: Option<&'a str>,
    pub answer: Option<&'a str>,
}

pub(super) struct NewTurn<'a> {
    pub session: i64,
    pub at: i64,
    pub prompt: &'a str,
    pub host: Option<&'a str>,
    pub line: Option<&'a str>,
    pub aside: bool,
}

impl Chats<'_> {
    pub fn capture(&self, turn: &Turn) -> Result<()> {
        let prompt = prompt_excerpt(turn.prompt.unwrap_or_default());
        let answer = answer_excerpt(turn.answer.unwrap_or_default());
        if prompt.is_empty() && answer.is_empty() {
            return Ok(());
        }
        let now = self.now.as_second();
        let unnamed = format!("{}-{}", turn.host, &time::format(self.now)[..10]);
        let session_id = turn
            .session_id
            .filter(|id| !id.is_empty())
            .unwrap_or(&unnamed);
        let cwd = turn.cwd.map(Path::to_string_lossy);
        self.change_history(|db| {
            let session = session(db, session_id, cwd.as_deref(), turn.host)?;
            let latest = "SELECT id, prompt, answer, at FROM turns WHERE session = ? AND NOT aside ORDER BY at DESC, id DESC";
            let latest = db.query_row(latest, [session], |row| {
                Ok((row.get::<_, i64>(0)?, row.get::<_, String>(1)?, row.get::<_, String>(2)?, row.get::<_, i64>(3)?))
            });
            // The answer to the open turn, or the same report again from a second hook.
            let same = latest.optional()?.filter(|(_, asked, answered, at)| {
                let is_repeat = *answered == answer && now - at < SAME_TURN_SECONDS;
                (prompt.is_empty() || prompt == *asked) && (answered.is_empty() || is_repeat)
            });
            let id = match same {
                Some((id, ..)) => id,
                None => insert(db, &NewTurn { session, at: now, prompt: &prompt, host: Some(turn.host), line: None, aside: false }, now)?,
            };
            db.execute("UPDATE turns SET host = coalesce(host, ?) WHERE id = ?", params![turn.host, id])?;
            if !answer.is_empty() {
                set_answer(db, id, &answer)?;
                index(db, id)?;
                return expire(db, now);
            }
            index(db, id)?;
            // A prompt waits for this, so counting the turns is left to its answer.
            remove(db, "stored < ?", now - KEPT_SECONDS)
        })
    }
}

pub(super) fn prompt_excerpt(prompt: &str) -> String {
    excerpt(&strip_injected(prompt), PROMPT_CHARACTERS)
}

pub(super) fn answer_excerpt(answer: &str) -> String {
    let both = excerpt(answer, 2 * ANSWER_END_CHARACTERS + 1);
    let reach = answer.len().saturating_sub(16 * ANSWER_END_CHARACTERS);
    if reach == 0 && both.chars().count() <= 2 * ANSWER_END_CHARACTERS {
        return both;
    }
    let tail = one_line(&redact(&answer[answer.ceil_char_boundary(reach)..]));
    let from = tail
        .char_indices()
        .nth_back(ANSWER_END_CHARACTERS)
        .map_or(0, |(at, _)| at);
    format!("{} … {}", cut(&both, ANSWER_END_CHARACTERS), &tail[from..])
}

/// Redacts well past the cut, so that no credential is kept for having lost its end.
fn excerpt(text: &str, characters: usize) -> String {
    if text.is_empty() {
        return String::new();
    }
    cut(
        &one_line(&redact(&text[..text.floor_char_boundary(16 * characters)])),
        characters,
    )
}

/// The row of the session, made if need be. Its slug is the one that Claude Code would give.
pub(super) fn session(
    db: &Connection,
    session_id: &str,
    cwd: Option<&str>,
    tool: &str,
) -> Result<i64> {
    let derived = cwd
        .unwrap_or_default()
        .replace(|c: char| !c.is_ascii_alphanumeric(), "-");
    let upsert = "INSERT INTO sessions (session_id, slug, cwd, tool) VALUES (?1, ?2, ?3, ?4)
        ON CONFLICT DO UPDATE SET cwd = coalesce(cwd, ?3), slug = iif(slug = '', ?2, slug) RETURNING id";
    Ok(db
        .prepare_cached(upsert)?
        .query_row(params![session_id, derived, cwd, tool], |row| row.get(0))?)
}

pub(super) fn insert(db: &Connection, turn: &NewTurn, now: i64) -> Result<i64> {
    let NewTurn {
        session,
        at,
        prompt,
        host,
        line,
        aside,
    } = turn;
    let insert = "INSERT INTO turns VALUES (NULL, ?, ?, ?, ?, '', ?, ?, ?, 0)";
    let values = params![session, at, now, prompt, host, line, aside];
    Ok(db.prepare_cached(insert)?.insert(values)?)
}

/// Completes a turn, and drops it if another tool has reported the same one: one tool may drive
/// another, passing the prompt on inside its own.
pub(super) fn set_answer(db: &Connection, id: i64, answer: &str) -> Result<()> {
    let update = "UPDATE turns SET answer = ?, failed = 0 WHERE id = ? RETURNING host IS NOT NULL";
    let is_reported = db
        .prepare_cached(update)?
        .query_row(params![answer, id], |row| row.get(0));
    if let Some(twin) = is_reported.optional()?.map(twin_query)
        && db.prepare_cached(&twin)?.exists([id, SAME_TURN_SECONDS])?
    {
        return remove(db, "id = ?", id);
    }
    Ok(())
}

pub(super) fn twin_query(is_reported: bool) -> String {
    // Spelled out, it lets an index pass over the many turns that only a transcript has.
    let own_host = if is_reported { "this.host" } else { "NULL" };
    format!(
        "SELECT 1 FROM turns AS this JOIN turns AS other
        ON other.at BETWEEN this.at - ?2 AND this.at + ?2 AND other.session != this.session
        WHERE this.id = ?1 AND other.host IS NOT {own_host} AND other.answer = this.answer
          AND (instr(this.prompt, other.prompt) OR instr(other.prompt, this.prompt)) AND other.prompt != ''"
    )
}

/// Makes a turn searchable as it now stands. Replacing a turn's words costs more the more turns
/// there are, so this comes once, after its prompt and its answer.
pub(super) fn index(db: &Connection, id: i64) -> Result<()> {
    let text = "SELECT prompt || char(10) || answer FROM turns WHERE id = ?";
    let text = db
        .prepare_cached(text)?
        .query_row([id], |row| row.get::<_, String>(0));
    text.optional()?
        .map_or(Ok(()), |text| set_words(db, id, &text))
}

pub(super) fn set_words(db: &Connection, row: i64, text: &str) -> Result<()> {
    let replace = "INSERT OR REPLACE INTO words (rowid, terms) VALUES (?, ?)";
    db.prepare_cached(replace)?
        .execute(params![row, terms::terms_of(text).join(" ")])?;
    Ok(())
}

pub(super) fn expire(db: &Connection, now: i64) -> Result<()> {
    remove(db, "stored < ?", now - KEPT_SECONDS)?;
    remove(
        db,
        "id IN (SELECT id FROM turns ORDER BY at DESC, id DESC LIMIT -1 OFFSET ?)",
        KEPT_TURNS,
    )
}

/// Removes the turns that meet `condition`, and any session that is left without one.
pub(super) fn remove(db: &Connection, condition: &str, value: i64) -> Result<()> {
    db.execute(
        &format!("DELETE FROM words WHERE rowid IN (SELECT id FROM turns WHERE {condition})"),
        [value],
    )?;
    if db.execute(&format!("DELETE FROM turns WHERE {condition}"), [value])? > 0 {
        let empty =
            "FROM sessions WHERE NOT EXISTS (SELECT 1 FROM turns WHERE session = sessions.id)";
        db.execute_batch(&format!(
            "DELETE FROM words WHERE rowid IN (SELECT -id {empty}); DELETE {empty}"
        ))?;
    }
    Ok(())
}
