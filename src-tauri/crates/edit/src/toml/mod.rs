//! TOML. `toml_edit` checks and locates; printing its document would change other people's lines.

mod parse;
mod render;
mod write;

pub use parse::parse;
pub use write::{
    append_fenced, has_comment_in, insert, is_inline, is_marker, remove, replace, without_markers,
};
