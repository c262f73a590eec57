//! Lossless edits of other programs' config files: text in, text out.
#![allow(dead_code, unused_variables)]
mod encoding;
mod error;
mod lines;
pub use encoding::decode;
pub use error::{EditError, ErrorKind, Position};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;
pub const MAX_BYTES: usize = 64 << 20;
pub const MAX_DEPTH: usize = 256;
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Syntax {
    Json,
    Json5,
    Toml,
    Yaml,
}
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Step {
    Key(String),
    Index(usize),
}
impl From<&str> for Step {
    fn from(key: &str) -> Self {
        Step::Key(key.into())
    }
}
impl From<String> for Step {
    fn from(key: String) -> Self {
        Step::Key(key)
    }
}
impl From<usize> for Step {
    fn from(index: usize) -> Self {
        Step::Index(index)
    }
}
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Quirk {
    Bom,
    Comment,
    TrailingComma,
}
fn missing<T>() -> Result<T, EditError> {
    Err(EditError::unsupported("the editors are not built yet"))
}
#[derive(Clone, Debug)]
pub struct Document {
    text: String,
}
impl Document {
    pub fn parse(syntax: Syntax, text: String) -> Result<Document, EditError> {
        missing()
    }
    pub fn text(&self) -> &str {
        &self.text
    }
    pub fn into_text(self) -> String {
        self.text
    }
    pub fn get(&self, path: &[Step]) -> Result<Option<Value>, EditError> {
        missing()
    }
    pub fn has(&self, path: &[Step]) -> bool {
        false
    }
    pub fn is_empty_at(&self, path: &[Step]) -> bool {
        false
    }
    pub fn position(&self, path: &[Step]) -> Option<Position> {
        None
    }
    pub fn set(&mut self, path: &[Step], value: &Value) -> Result<(), EditError> {
        missing()
    }
    pub fn push(&mut self, path: &[Step], value: &Value) -> Result<(), EditError> {
        missing()
    }
    pub fn remove(&mut self, path: &[Step]) -> Result<(), EditError> {
        missing()
    }
    pub fn quirks(&self) -> Vec<(Quirk, Position)> {
        Vec::new()
    }
    pub fn set_fenced(&mut self, path: &[Step], value: &Value) -> Result<(), EditError> {
        missing()
    }
    pub fn remove_fenced(&mut self, path: &[Step]) -> Result<(), EditError> {
        missing()
    }
}
pub fn same_meaning(a: &Value, b: &Value) -> bool {
    a == b
}
pub mod block {
    use super::*;
    #[derive(Debug, Clone, Copy, PartialEq, Eq)]
    pub enum Markers {
        Markdown,
        Shell,
    }
    pub fn read(text: &str, markers: Markers) -> Result<Option<String>, EditError> {
        missing()
    }
    pub fn upsert(text: &str, markers: Markers, body: &str) -> Result<String, EditError> {
        missing()
    }
    pub fn remove(text: &str, markers: Markers) -> Result<String, EditError> {
        missing()
    }
    pub fn raw_body(text: &str, markers: Markers) -> Option<String> {
        None
    }
}
pub fn mask(text: &str, syntax: Option<Syntax>) -> String {
    String::new()
}
pub fn diff(before: &str, after: &str, syntax: Option<Syntax>) -> Diff {
    Diff::default()
}
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Diff {
    pub hunks: Vec<Hunk>,
    pub added: u32,
    pub removed: u32,
    pub lines_after_last_hunk: u32,
}
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Hunk {
    pub lines_before: u32,
    pub lines: Vec<DiffLine>,
}
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct DiffLine {
    pub change: LineChange,
    pub old_number: Option<u32>,
    pub new_number: Option<u32>,
    pub text: String,
}
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum LineChange {
    Context,
    Added,
    Removed,
}
