//! The sentence models that recall by meaning runs, in this process.
//!
//! `kind` names the published files and `source` checks them. `convert` turns them into files that
//! load without parsing, and `folder` keeps those and knows when they are damaged. `model` makes a
//! text into `tokens` and runs the `encoder` on them.

mod commonplace;
mod convert;
mod encoder;
mod error;
mod folder;
mod kind;
mod model;
mod source;
mod tokens;
mod vector;

pub use encoder::processor_is_fast;
pub use error::{Error, Result};
pub use folder::{Condition, ModelFolder};
pub use kind::{Kind, Published};
pub use model::{Model, Sense};
pub use source::Source;
pub use vector::DIMENSIONS;
