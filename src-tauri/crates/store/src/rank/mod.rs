//! Relevance: a question to weighted terms and a vector, and those to ranked memories.

mod closeness;
mod evidence;
mod floor;
mod follow_up;
mod query;
mod reorder;
mod retrieve;
#[allow(clippy::approx_constant, reason = "fitted numbers may look like any")]
mod weights;
mod words;

pub use evidence::Evidence;
pub use floor::Case;
pub use follow_up::{Topic, is_follow_up};
pub use retrieve::{Matching, Purpose, Weighed, plain_number, retrieve, weigh};
pub use words::is_about;
