//! Lossless edits of other programs' config files: text in, text out.
//!
//! A parser finds where things are, an editor splices the text there, and a guard parses the
//! result and accepts it only if it means the old document plus the change.

pub mod block;
mod brackets;
mod code_fence;
mod diff;
mod document;
mod edit;
mod encoding;
mod error;
mod guard;
mod json;
mod lines;
mod mask;
mod outline;
mod toml;
mod value;
mod yaml;

pub use diff::{Diff, DiffLine, Hunk, LineChange, diff};
pub use document::{Document, Quirk, Step, Syntax};
pub use encoding::decode;
pub use error::{EditError, ErrorKind, Position};
pub use mask::mask;
pub use value::same_meaning;

/// The largest file that is read or written.
pub const MAX_BYTES: usize = 64 << 20;
/// How deeply maps and lists may nest, the top level included.
pub const MAX_DEPTH: usize = 256;
