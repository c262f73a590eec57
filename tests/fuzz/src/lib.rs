//! What must hold for any bytes. Each function panics when it does not.

use memhtml_edit::block::{self, Markers};
use memhtml_edit::{Document, ErrorKind, Step, Syntax, decode, diff, mask, same_meaning};
use serde_json::{Value, json};

pub fn check_document(bytes: &[u8], syntax: Syntax) {
    let Ok(text) = decode(bytes) else { return };
    let Ok(original) = Document::parse(syntax, text.into()) else {
        return check_preview(
            text,
            &text[..text.floor_char_boundary(text.len() / 2)],
            Some(syntax),
        );
    };
    let value = original
        .get(&[])
        .expect("the top level is a map")
        .unwrap_or_default();
    original.quirks();
    check_preview(text, install(&original, syntax).text(), Some(syntax));
    let mut paths = Vec::new();
    collect_paths(&value, &[], &mut paths);
    if let Some(path) = paths.get(bytes.len() % paths.len().max(1)) {
        change_anything(&original, path);
    }
}

/// Adds an entry and a list element, and takes the entry away again.
fn install(original: &Document, syntax: Syntax) -> Document {
    let entry =
        json!({"command": "/a b/é", "args": ["serve", "on"], "env": {"MEMHTML_ROOT": "C:\\m"}});
    let path: [Step; 2] = ["servers".into(), "memhtml".into()];
    let mut document = original.clone();
    if let Err(error) = document.set_fenced(&path, &entry) {
        assert_eq!(document.text(), original.text());
        let is_json = matches!(syntax, Syntax::Json | Syntax::Json5);
        assert!(
            !is_json || error.kind != ErrorKind::Unsupported,
            "JSON can always be edited"
        );
        return document;
    }
    assert!(same_meaning(&read(&document, &path), &entry));
    let mut again = document.clone();
    again
        .set_fenced(&path, &entry)
        .expect("a second install succeeds");
    assert_eq!(again.text(), document.text());

    let had_section = original.has(&path[..1]);
    let is_new = !original.has(&path) && had_section != read(original, &path[..1]).is_null();
    if is_new && syntax != Syntax::Yaml {
        again
            .remove_fenced(&path[..if had_section { 2 } else { 1 }])
            .expect("what was added can be removed");
        assert!(same_meaning(&read(&again, &[]), &read(original, &[])));
        if syntax == Syntax::Toml && !original.text().contains("MEMHTML") {
            assert_eq!(again.text(), original.text());
        }
    }
    if document.push(&["list".into()], &json!("memhtml")).is_ok() {
        let list = read(&document, &["list".into()]);
        assert_eq!(
            list.as_array().and_then(|list| list.last()),
            Some(&json!("memhtml"))
        );
    }
    document
}

/// Replaces and removes a value that the input itself holds.
fn change_anything(original: &Document, path: &[Step]) {
    assert!(original.has(path) && original.position(path).is_some());
    original.is_empty_at(path);
    for value in [json!("x"), json!({"a": [1.5]}), json!([{"a": true}])] {
        let mut document = original.clone();
        match document.set(path, &value) {
            Ok(()) => assert!(same_meaning(&read(&document, path), &value)),
            Err(_) => assert_eq!(document.text(), original.text()),
        }
    }
    let mut document = original.clone();
    match document.remove(path) {
        Ok(()) => assert!(matches!(path.last(), Some(Step::Index(_))) || !document.has(path)),
        Err(_) => assert_eq!(document.text(), original.text()),
    }
}

fn read(document: &Document, path: &[Step]) -> Value {
    document
        .get(path)
        .expect("the path was just used")
        .unwrap_or_default()
}

fn collect_paths(value: &Value, path: &[Step], paths: &mut Vec<Vec<Step>>) {
    let children: Vec<(Step, &Value)> = match value {
        Value::Object(map) => map
            .iter()
            .map(|(key, value)| (key.as_str().into(), value))
            .collect(),
        Value::Array(list) => list
            .iter()
            .enumerate()
            .map(|(index, value)| (index.into(), value))
            .collect(),
        _ => return,
    };
    for (step, child) in children {
        if paths.len() < 100 {
            let path = [path, &[step]].concat();
            collect_paths(child, &path, paths);
            paths.push(path);
        }
    }
}

pub fn check_block(bytes: &[u8], markers: Markers) {
    const BODY: &str = "## Memory\n\n```sh\nmemhtml search\n```";
    let Ok(text) = decode(bytes) else { return };
    block::raw_body(text, markers);
    let Ok(old) = block::read(text, markers) else {
        return assert!(
            block::upsert(text, markers, BODY).is_err() && block::remove(text, markers).is_err()
        );
    };
    let new = match block::upsert(text, markers, BODY) {
        Ok(new) => new,
        Err(error) => return assert!(old.is_some(), "a new block was refused: {error}"),
    };
    assert_eq!(block::read(&new, markers), Ok(Some(BODY.into())));
    assert_eq!(block::upsert(&new, markers, BODY).as_ref(), Ok(&new));
    let removed = block::remove(&new, markers).expect("the block was just read");
    assert!(old.is_some() || removed == text);
    check_preview(text, &new, None);
}

fn check_preview(before: &str, after: &str, syntax: Option<Syntax>) {
    assert_eq!(
        mask(before, syntax).matches('\n').count(),
        before.matches('\n').count()
    );
    let diff = diff(before, after, syntax);
    assert_eq!(diff.hunks.is_empty(), before == after);
    let count = |text: &str| text.split_inclusive('\n').count() as u32;
    assert_eq!(count(before) + diff.added, count(after) + diff.removed);
}
