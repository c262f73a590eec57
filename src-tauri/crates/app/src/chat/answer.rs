//! What became of one call of a hook.

use memhtml_store::Delivery;

use crate::activity::{GivenMemory, HookOutcome, Told};

pub struct Answer {
    pub outcome: HookOutcome,
    pub(super) text: String,
    pub(super) memories: Vec<GivenMemory>,
    pub(super) told: Vec<Told>,
    pub(super) deliveries: Vec<Delivery>,
    pub(super) detail: Option<String>,
    /// The store's index should be updated, where nobody waits for it.
    pub(super) index_behind: bool,
}

impl Answer {
    pub fn none(outcome: HookOutcome) -> Self {
        Self {
            outcome,
            text: String::new(),
            memories: Vec::new(),
            told: Vec::new(),
            deliveries: Vec::new(),
            detail: None,
            index_behind: false,
        }
    }

    pub fn failed(cause: impl ToString) -> Self {
        Self {
            detail: Some(cause.to_string()),
            ..Self::none(HookOutcome::Failed)
        }
    }
}
