//! Asking the user which of two versions holds.

use memhtml_base::Result;
use memhtml_store::Store;
use serde::Serialize;
use ts_rs::TS;

const SHOWN: usize = 100;

/// One of two memories that contradict each other.
#[derive(Serialize, TS)]
pub struct Stance {
    pub path: String,
    pub title: String,
    pub text: String,
}

pub fn disagreements(store: &Store) -> Result<Vec<[Stance; 2]>> {
    let shown = |memhtml_store::Stance { path, title, text }| Stance { path, title, text };
    Ok(store
        .disagreements(SHOWN)?
        .into_iter()
        .map(|pair| pair.map(shown))
        .collect())
}
