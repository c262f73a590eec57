//! YAML, with the meaning that YAML 1.1 readers such as PyYAML give it.

mod lenient;
mod parse;
mod render;
mod scalar;
mod shared;
mod write;

pub use parse::parse;
pub use shared::{is_shared, obstacle, unshare};
pub use write::{has_comment_below, insert, remove, replace};
