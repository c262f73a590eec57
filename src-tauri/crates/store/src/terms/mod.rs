//! Text as terms, which the index, ranking and chat history all match by.

mod document;
mod filler;
pub mod languages;
pub mod lexicon;
mod scan;
pub mod tables;

pub use document::{CUES_FIELD, FIELD_END, document_terms};
pub use filler::filler_in;
pub use scan::{Form, scan, terms_of};
