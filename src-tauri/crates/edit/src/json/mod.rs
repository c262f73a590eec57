//! JSON, with or without comments, and JSON5.

mod parse;
mod scalar;
mod write;

pub use parse::{is_json5_space, parse};
pub use scalar::{scalar, string};
pub use write::{insert, remove, replace};
