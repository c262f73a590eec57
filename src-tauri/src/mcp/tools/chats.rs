//! The history of chats.

use memhtml_app::memories::SessionQuery;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::call::{Outcome, Run, count};
use crate::mcp::bounds::{self, Bounded};
use crate::mcp::view::{Breadth, OtherProjects, View};

#[derive(Deserialize, JsonSchema)]
pub struct Search {
    /// A question or keywords. Words are matched, not meaning.
    query: String,
    /// Only chats in this folder.
    cwd: Option<String>,
    #[serde(flatten)]
    breadth: Breadth,
    /// A time, such as 2026-01-31.
    since: Option<String>,
    /// 20 if left out.
    limit: Option<i64>,
}

#[derive(Serialize, JsonSchema)]
pub struct Sessions {
    sessions: Vec<Session>,
    #[serde(skip_serializing_if = "Option::is_none")]
    other_projects: Option<OtherProjects>,
}

#[derive(Serialize, JsonSchema)]
struct Session {
    session_id: String,
    slug: String,
    cwd: Option<String>,
    started_at: Option<String>,
    prompt_count: u32,
    first_prompt: String,
    ai_title: Option<String>,
    matched_prompt: Option<String>,
    matched_answer: Option<String>,
}

impl Run for Search {
    type Result = Sessions;

    fn run(self, view: &View) -> Outcome<Sessions> {
        let (found, elsewhere) =
            view.store_within(&self.breadth)
                .search_own_sessions(&SessionQuery {
                    text: self.query,
                    since: self.since,
                    limit: count(self.limit),
                    cwd: self.cwd,
                })?;
        let sessions = found.into_iter().map(|chat| Session {
            session_id: chat.session_id,
            slug: chat.slug,
            cwd: chat.cwd,
            started_at: chat.started_at,
            prompt_count: chat.prompt_count,
            first_prompt: chat.first_prompt,
            ai_title: chat.ai_title,
            matched_prompt: chat.matched_prompt,
            matched_answer: chat.matched_answer,
        });
        let mut sessions: Vec<_> = sessions.collect();
        let left_out = bounds::keep_first(&mut sessions);
        Ok(Bounded::without(
            Sessions {
                sessions,
                other_projects: OtherProjects::of(elsewhere),
            },
            left_out,
            "Narrow the search by words, cwd or since.",
        ))
    }
}

#[derive(Deserialize, JsonSchema)]
pub struct Links {
    session_id: Option<String>,
    path: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct Touches {
    links: Vec<Touch>,
}

#[derive(Serialize, JsonSchema)]
struct Touch {
    path: String,
    session_id: String,
    prompt_id: Option<String>,
    turn_uuid: Option<String>,
    link_kind: String,
    at: String,
}

impl Run for Links {
    type Result = Touches;

    fn run(self, view: &View) -> Outcome<Touches> {
        let found = view.store.session_links(&self.session_id, &self.path)?;
        let links = found.into_iter().map(|link| Touch {
            path: link.path,
            session_id: link.session_id,
            prompt_id: link.prompt_id,
            turn_uuid: link.turn_uuid,
            link_kind: link.link_kind,
            at: link.at,
        });
        let mut links: Vec<_> = links.collect();
        let left_out = bounds::keep_first(&mut links);
        Ok(Bounded::without(
            Touches { links },
            left_out,
            "Give both session_id and path.",
        ))
    }
}
