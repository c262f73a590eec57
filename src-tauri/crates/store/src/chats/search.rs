//! Finding past sessions by what was said in them.

use std::collections::{BTreeSet, HashMap};

use rusqlite::{Connection, params};
use serde::Serialize;

use super::Chats;
use crate::text::{cut, given};
use crate::{Result, terms, time};

#[derive(Debug, Clone, Default)]
pub struct SessionQuery {
    /// Empty lists the latest sessions.
    pub text: String,
    /// This folder, or one inside it.
    pub cwd: Option<String>,
    pub since: Option<String>,
    pub limit: Option<usize>,
}

#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Session {
    pub session_id: String,
    /// The id of the tool that it was held in.
    pub tool: String,
    pub slug: String,
    pub cwd: Option<String>,
    pub started_at: Option<String>,
    pub prompt_count: u32,
    pub first_prompt: String,
    pub ai_title: Option<String>,
    /// The turn that matched best.
    pub matched_prompt: Option<String>,
    pub matched_answer: Option<String>,
}

impl Chats<'_> {
    /// The sessions whose folder `admits` lets in, and how many others matched.
    pub fn search(
        &self,
        query: &SessionQuery,
        admits: &dyn Fn(Option<&str>) -> bool,
    ) -> Result<(Vec<Session>, usize)> {
        let since = given(&query.since)
            .map(|since| time::argument("since", since))
            .transpose()?;
        let cwd = given(&query.cwd).map(|cwd| cwd.trim_end_matches(['/', '\\']));
        let limit = query.limit.unwrap_or(20).clamp(1, 200);
        let terms: BTreeSet<_> = terms::terms_of(&query.text)
            .into_iter()
            .map(|term| format!("\"{term}\""))
            .collect();
        let terms: Vec<_> = terms.into_iter().take(64).collect();
        // With one min(), SQLite takes the other columns from the row that has it.
        let select = |matches: &str| {
            format!(
                "WITH matches AS MATERIALIZED ({matches})
                 SELECT sessions.id, turn, cwd, min(score) AS best FROM matches JOIN sessions ON sessions.id = matches.session
                 WHERE (?2 IS NULL OR instr(replace(cwd, '\\', '/') || '/', replace(?2, '\\', '/') || '/') = 1)
                   AND (?3 IS NULL OR EXISTS (SELECT 1 FROM turns WHERE session = sessions.id AND at >= unixepoch(?3)))
                 GROUP BY sessions.id ORDER BY best, sessions.id DESC"
            )
        };
        let by_terms = "SELECT coalesce(turns.session, -words.rowid) AS session, turns.id AS turn, rank AS score
            FROM words LEFT JOIN turns ON turns.id = words.rowid WHERE words MATCH ?1";
        let by_text = "SELECT session, id AS turn, -at AS score FROM turns WHERE instr(lower(prompt), lower(?1))";
        let attempts = match terms.is_empty() {
            true => vec![(by_text, query.text.trim().to_string())],
            false => vec![
                (by_terms, terms.join(" AND ")),
                (by_terms, terms.join(" OR ")),
            ],
        };
        self.read_history(|db| {
            let mut verdicts = HashMap::new();
            let mut left_out = 0;
            for (matches, argument) in &attempts {
                let mut statement = db.prepare(&select(matches))?;
                let found = statement.query_map(params![argument, cwd, since], |row| {
                    Ok((row.get(0)?, row.get(1)?, row.get(2)?))
                })?;
                let mut found: Vec<(i64, Option<i64>, Option<String>)> =
                    found.collect::<Result<_, _>>()?;
                let matched = found.len();
                found.retain(|(.., cwd)| {
                    *verdicts
                        .entry(cwd.clone())
                        .or_insert_with(|| admits(cwd.as_deref()))
                });
                left_out = matched - found.len();
                if !found.is_empty() {
                    let best = found.into_iter().take(limit);
                    let sessions = best.map(|(session, turn, _)| describe(db, session, turn));
                    return Ok((sessions.collect::<Result<_>>()?, left_out));
                }
            }
            Ok((Vec::new(), left_out))
        })
    }
}

fn describe(db: &Connection, session: i64, turn: Option<i64>) -> Result<Session> {
    let sql = "SELECT session_id, slug, cwd, ai_title,
          (SELECT strftime('%Y-%m-%dT%H:%M:%SZ', min(at), 'unixepoch') FROM turns WHERE session = ?1),
          (SELECT count(*) FROM turns WHERE session = ?1 AND NOT aside),
          (SELECT prompt FROM turns WHERE session = ?1 ORDER BY aside, at, id),
          nullif(prompt, ''), nullif(answer, ''), tool
        FROM sessions LEFT JOIN turns ON turns.id = ?2 WHERE sessions.id = ?1";
    Ok(db
        .prepare_cached(sql)?
        .query_row(params![session, turn], |row| {
            let short = |column| {
                Ok::<_, rusqlite::Error>(
                    row.get::<_, Option<String>>(column)?
                        .map(|text| cut(&text, 500)),
                )
            };
            Ok(Session {
                session_id: row.get(0)?,
                tool: row.get(9)?,
                slug: row.get(1)?,
                cwd: row.get(2)?,
                ai_title: row.get(3)?,
                started_at: row.get(4)?,
                prompt_count: row.get(5)?,
                first_prompt: short(6)?.unwrap_or_default(),
                matched_prompt: short(7)?,
                matched_answer: row.get(8)?,
            })
        })?)
}
