//! A briefing within a budget.

use memhtml_app::memories::{PackEntry, Scope};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::call::{Outcome, Run, count};
use crate::mcp::bounds::{Bounded, Room};
use crate::mcp::view::{Breadth, OtherProjects, View};

#[derive(Deserialize, JsonSchema)]
pub struct Recall {
    /// A question or keywords. Words are matched, not meaning.
    query: String,
    /// 16000 if left out; 3000 is usually enough.
    budget_chars: Option<i64>,
    /// Only the project of this name.
    workspace: Option<String>,
    #[serde(flatten)]
    breadth: Breadth,
}

#[derive(Serialize, JsonSchema)]
pub struct Briefing {
    sections: Sections,
    spent_chars: usize,
    truncated: bool,
    /// Matched by words alone, not by meaning.
    degraded: bool,
    vector_coverage: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    other_projects: Option<OtherProjects>,
}

#[derive(Default, Serialize, JsonSchema)]
struct Sections {
    arcs: Vec<Entry>,
    memories: Vec<Entry>,
    lateral: Vec<Line>,
}

#[derive(Serialize, JsonSchema)]
struct Entry {
    path: String,
    title: String,
    gist: String,
    age: String,
    body: String,
}

#[derive(Serialize, JsonSchema)]
struct Line {
    path: String,
    title: String,
    gist: String,
    age: String,
}

/// An entry is charged for all that it puts before the model, path and title included.
struct Budget {
    chars: usize,
    room: Room,
}

impl Budget {
    /// Pays for `item`, if that leaves `reserve` characters.
    fn affords(&mut self, item: &impl Serialize, reserve: usize) -> bool {
        let cost = json!(item).to_string().chars().count() + 1;
        let fits = cost + reserve <= self.chars && self.room.admits(item);
        if fits {
            self.chars -= cost;
        }
        fits
    }
}

impl Run for Recall {
    type Result = Briefing;

    fn run(self, view: &View) -> Outcome<Briefing> {
        let chars = count(self.budget_chars).unwrap_or(16_000);
        let store = view.store_within(&self.breadth);
        let scope = Scope {
            workspace: self.workspace,
            ..Scope::default()
        };
        let pack = store.recall(&self.query, &scope, chars)?;
        let mut budget = Budget {
            chars,
            room: Room::new(),
        };
        let mut sections = Sections::default();
        let mut lines = Vec::new();
        // After the best match, a quarter is held back to name those that do not fit.
        let mut reserve = 0;
        for (found, section) in [
            (pack.arcs.disclosed, &mut sections.arcs),
            (pack.memories.disclosed, &mut sections.memories),
        ] {
            for PackEntry {
                path,
                title,
                gist,
                age,
                body,
                ..
            } in found
            {
                let entry = Entry {
                    path,
                    title,
                    gist,
                    age,
                    body: body.unwrap_or_default(),
                };
                if budget.affords(&entry, reserve) {
                    section.push(entry);
                    reserve = chars / 4;
                } else {
                    lines.push(Line {
                        path: entry.path,
                        title: entry.title,
                        gist: entry.gist,
                        age: entry.age,
                    });
                }
            }
        }
        let named = pack
            .arcs
            .index_lines
            .into_iter()
            .chain(pack.memories.index_lines);
        lines.extend(named.map(|entry| Line {
            path: entry.path,
            title: entry.title,
            gist: entry.gist,
            age: entry.age,
        }));
        let unopened = lines.len();
        lines.retain(|line| budget.affords(line, 0));
        let left_out = unopened - lines.len();
        sections.lateral = lines;
        // The briefing is what was asked for, whether or not its use can be counted.
        _ = store.count_as_given(
            &self.query,
            sections.memories.iter().map(|entry| entry.path.as_str()),
        );
        let bodies = sections.arcs.iter().chain(&sections.memories);
        let briefing = Briefing {
            spent_chars: bodies.map(|entry| entry.body.encode_utf16().count()).sum(),
            sections,
            truncated: unopened > 0,
            degraded: pack.matching.degraded,
            vector_coverage: pack.matching.vector_coverage,
            other_projects: OtherProjects::of(store.left_out_of_search(&self.query, &scope)?),
        };
        Ok(Bounded::without(
            briefing,
            left_out,
            "Raise budget_chars, or use memory_search.",
        ))
    }
}
