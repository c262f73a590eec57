//! The store as one client sees it, and what to tell it of the rest.

use memhtml_app::memories::{Caller, Reach, Store};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub struct View {
    pub store: Store,
}

#[derive(Deserialize, JsonSchema)]
pub struct Breadth {
    /// Look in the user's other projects too. Only when they ask for that.
    #[serde(default)]
    all_projects: bool,
}

#[derive(Serialize, JsonSchema)]
pub struct OtherProjects {
    left_out: usize,
    note: &'static str,
}

impl View {
    pub fn store_within(&self, breadth: &Breadth) -> Store {
        let (store, caller) = (self.store.clone(), self.store.caller());
        match breadth.all_projects && caller.reach == Reach::Project {
            true => store.with_caller(Caller {
                reach: Reach::AllProjects,
                ..caller.clone()
            }),
            false => store,
        }
    }
}

impl OtherProjects {
    pub fn of(left_out: usize) -> Option<Self> {
        let note =
            "These belong to other projects. If the user asks about those, set all_projects.";
        (left_out > 0).then_some(Self { left_out, note })
    }
}
