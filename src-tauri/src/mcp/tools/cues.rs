//! Adding cues to the memories that have none, a batch at a time.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::call::{Outcome, Run};
use crate::mcp::bounds::Bounded;
use crate::mcp::view::View;

const BATCH: usize = 20;

#[derive(Deserialize, JsonSchema)]
pub struct Cues {
    #[serde(default)]
    memories: Vec<Cued>,
}

#[derive(Deserialize, JsonSchema)]
struct Cued {
    path: String,
    cues: Vec<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct Next {
    without_cues: Vec<Uncued>,
    /// These included.
    left: usize,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    warnings: Vec<String>,
}

#[derive(Serialize, JsonSchema)]
struct Uncued {
    path: String,
    title: String,
    gist: String,
}

impl Run for Cues {
    type Result = Next;

    fn run(self, view: &View) -> Outcome<Next> {
        let wanted = Vec::from_iter(self.memories.into_iter().map(|it| (it.path, it.cues)));
        let warnings = match wanted.is_empty() {
            true => Vec::new(),
            false => view.store.set_cues(&wanted)?.warnings,
        };
        let (next, left) = view.store.without_cues(BATCH)?;
        let next = next.into_iter().map(|memory| Uncued {
            path: memory.path,
            title: memory.title,
            gist: memory.gist,
        });
        Ok(Bounded::whole(Next {
            without_cues: next.collect(),
            left,
            warnings,
        }))
    }
}
