//! Relevance: text to terms, a prompt to weighted terms, and those to ranked memories.

mod floor;
mod lexicon;
mod query;
mod score;
mod terms;

pub use floor::relevant;
pub use lexicon::is_everyday;
pub use query::Query;
pub use score::{Effort, document_terms, is_about, rank, reorder};
pub use terms::terms_of;
