//! A memory as the window's editor holds it.

use memhtml_store::Applies;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[ts(rename = "TypedMemory")]
pub struct Typed {
    /// An empty one is taken from the text.
    pub title: String,
    pub text: String,
    pub kind: String,
    pub applies: Applies,
    /// The last day on which it holds, or empty.
    #[serde(default)]
    pub until: String,
    /// Of the memory when it was opened.
    pub revision: Option<String>,
}
