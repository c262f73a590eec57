//! Values as TOML 1.0, with LF line ends. TOML has no null, so the guard refuses text that holds one.

use serde_json::{Map, Value};

use crate::value::quote;

pub fn dotted(keys: &[&str]) -> String {
    let is_bare = |key: &str| {
        !key.is_empty()
            && key
                .bytes()
                .all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte))
    };
    keys.iter()
        .map(|key| {
            if is_bare(key) {
                (*key).into()
            } else {
                quote(key)
            }
        })
        .collect::<Vec<_>>()
        .join(".")
}

pub fn pair(keys: &[&str], value: &Value) -> String {
    format!("{} = {}", dotted(keys), inline(value))
}

pub fn inline(value: &Value) -> String {
    match value {
        Value::String(text) => quote(text),
        Value::Array(list) => format!(
            "[{}]",
            list.iter().map(inline).collect::<Vec<_>>().join(", ")
        ),
        Value::Object(map) if !map.is_empty() => {
            let pairs: Vec<_> = map.iter().map(|(key, value)| pair(&[key], value)).collect();
            format!("{{ {} }}", pairs.join(", "))
        }
        _ => value.to_string(),
    }
}

/// A table and then its sub-tables, with a blank line between them. One that holds only
/// sub-tables needs no header, unless it is an element of an array of tables.
pub fn tables(keys: &[&str], map: &Map<String, Value>, is_element: bool) -> String {
    let header = if is_element {
        format!("[[{}]]", dotted(keys))
    } else {
        format!("[{}]", dotted(keys))
    };
    let (mut own, mut sections) = (vec![header], Vec::new());
    for (key, value) in map {
        match value {
            Value::Object(inner) => sections.push(tables(&[keys, &[key]].concat(), inner, false)),
            _ => own.push(pair(&[key], value)),
        }
    }
    if is_element || own.len() > 1 || sections.is_empty() {
        sections.insert(0, own.join("\n"));
    }
    sections.join("\n\n")
}
