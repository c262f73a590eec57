//! The editors, through their public functions. One binary, to link once.

mod blocks;
mod generate;
mod json;
mod limits;
mod preview;
mod properties;
mod toml;
mod yaml;

use memhtml_edit::{Document, EditError, Step, Syntax};
use serde_json::Value;

/// `a.b.0` as steps.
fn path(dotted: &str) -> Vec<Step> {
    let steps = dotted.split('.').filter(|step| !step.is_empty());
    steps
        .map(|step| step.parse::<usize>().map_or(step.into(), Step::from))
        .collect()
}

fn parse(syntax: Syntax, text: &str) -> Document {
    Document::parse(syntax, text.into()).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

fn refusal(syntax: Syntax, text: &str) -> EditError {
    Document::parse(syntax, text.into()).expect_err(text)
}

fn line_and_column(error: &EditError) -> Option<(u32, u32)> {
    error.position.map(|at| (at.line, at.column))
}

#[track_caller]
fn after_set(syntax: Syntax, text: &str, at: &str, value: Value) -> String {
    let mut document = parse(syntax, text);
    assert_eq!(document.set(&path(at), &value), Ok(()), "{text:?}");
    document.into_text()
}

#[track_caller]
fn after_remove(syntax: Syntax, text: &str, at: &str) -> String {
    let mut document = parse(syntax, text);
    assert_eq!(document.remove(&path(at)), Ok(()), "{text:?}");
    document.into_text()
}

/// Setting `at` turns each first text into the second, and removing it turns that back.
#[track_caller]
fn assert_reversible(syntax: Syntax, at: &str, value: &Value, cases: &[(&str, &str)]) {
    for (before, after) in cases {
        assert_eq!(after_set(syntax, before, at, value.clone()), *after);
        assert_eq!(after_remove(syntax, after, at), *before);
    }
}
