//! What an entry that we installed lists: a few tools with their main arguments, since the list is
//! sent with every request. `memory_more` reaches the rest, and each can still be called by name.
//!
//! Some hosts show a model nothing but these descriptions, so they also teach when to use each.

use memhtml_base::{Error, ErrorKind};
use serde_json::{Map, Value, json};

use super::schema::Schema;
use super::tools::{TOOLS, Tool};

pub const MORE: &str = "memory_more";
pub const MORE_ABOUT: &str = "Run another memory tool, such as memory_archive to forget, or one of these with further arguments. Give only tool to see how it is called.";
pub const SEARCH: &str = "memory_search";

pub struct InView {
    pub name: &'static str,
    pub about: &'static str,
    /// Each with what is said of it.
    arguments: &'static [(&'static str, &'static str)],
}

pub const IN_VIEW: &[InView] = &[
    InView {
        name: SEARCH,
        about: "Search the user's long-term memory, which all their AI tools share. Do so first whenever their preferences, people, decisions or past problems could matter.",
        arguments: &[
            ("query", ""),
            (
                "all_projects",
                "Only if the user asks about other projects.",
            ),
        ],
    },
    InView {
        name: "memory_read",
        about: "Read one memory in full, before you rely on it.",
        arguments: &[("path", ""), ("offset", "")],
    },
    InView {
        name: "memory_write",
        about: "Save one lasting fact, for this project if there is one. Do so when asked to remember, and unasked when you learn a preference, decision or fix that will matter later. Never save credentials.",
        arguments: &[
            ("title", ""),
            (
                "memory_type",
                "semantic is a fact. A user_preference opens chats here, and elsewhere once the user agrees.",
            ),
            (
                "body",
                "The first sentence must stand alone. Write dates in full, never as \"tomorrow\".",
            ),
            (
                "cues",
                "3 to 5 short requests in which it will matter, in other words. For a nut allergy: \"cake recipe\".",
            ),
            ("valid_until", "Its last day, if any: YYYY-MM-DD."),
            ("everywhere", "Only if it holds in every project."),
        ],
    },
    InView {
        name: "memory_correct",
        about: "Replace a memory that is wrong or out of date.",
        arguments: &[
            ("target_path", ""),
            ("title", ""),
            ("body", ""),
            ("reason", ""),
            ("not_secret", "Only if a harmless value was redacted."),
            ("cues", ""),
        ],
    },
    InView {
        name: "trace_search",
        about: "Search the user's past chats, in any tool.",
        arguments: &[("query", "")],
    },
];

/// Small enough for a local model's context, unless the call asks for more.
const USUAL_LIMITS: &[(&str, u64)] = &[(SEARCH, 5), ("trace_search", 3), ("memory_list", 15)];

impl InView {
    pub fn schema(&self, tool: &Tool) -> Schema {
        let mut schema = (tool.call.arguments)();
        let all = schema.get("properties").cloned().unwrap_or_default();
        let shown = self.arguments.iter().filter_map(|(name, about)| {
            let mut member = all.get(name)?.as_object()?.clone();
            member.shift_remove("description");
            member.extend((!about.is_empty()).then(|| ("description".into(), Value::from(*about))));
            Some(((*name).to_owned(), Value::from(member)))
        });
        schema.insert("properties".into(), shown.collect::<Map<_, _>>().into());
        schema
    }
}

/// `arguments` is text, since some model vendors refuse an object with no listed members.
pub fn more_schema() -> Schema {
    let names: Vec<_> = TOOLS.iter().map(|tool| tool.name).collect();
    let members = json!({
        "tool": { "type": "string", "enum": names },
        "arguments": { "type": "string", "description": "A JSON object." },
    });
    [
        ("type", json!("object")),
        ("properties", members),
        ("required", json!(["tool"])),
    ]
    .into_iter()
    .map(|(key, value)| (key.into(), value))
    .collect()
}

pub enum More {
    Manual(Value),
    Call(&'static Tool, Map<String, Value>),
}

/// What a call of `memory_more` asks for.
pub fn more(mut given: Map<String, Value>) -> Result<More, Error> {
    let invalid = |why: String| Error::new(ErrorKind::InvalidFlag, why);
    let named = given
        .get("tool")
        .and_then(Value::as_str)
        .unwrap_or_default()
        .trim();
    // A host may put its own prefix before a name.
    let Some(tool) = TOOLS.iter().find(|tool| named.ends_with(tool.name)) else {
        let names: Vec<_> = TOOLS.iter().map(|tool| tool.name).collect();
        return Err(invalid(format!(
            "tool must be one of {}.",
            names.join(", ")
        )));
    };
    let arguments = match given.remove("arguments").unwrap_or_default() {
        Value::String(text) if text.trim().is_empty() => Value::Null,
        Value::String(text) => serde_json::from_str(&text).unwrap_or(Value::String(text)),
        other => other,
    };
    match arguments {
        Value::Object(arguments) => Ok(More::Call(tool, arguments)),
        Value::Null => Ok(More::Manual(json!({
            "tool": tool.name,
            "about": tool.about,
            "arguments": (tool.call.arguments)(),
            "next": "Call memory_more again with arguments, or with {} for none.",
        }))),
        _ => Err(invalid("arguments must be a JSON object.".into())),
    }
}

pub fn with_usual_limit(tool: &Tool, mut arguments: Map<String, Value>) -> Map<String, Value> {
    let usual = USUAL_LIMITS.iter().find(|(name, _)| *name == tool.name);
    if let Some((_, limit)) = usual.filter(|_| arguments.get("limit").is_none_or(Value::is_null)) {
        arguments.insert("limit".into(), (*limit).into());
    }
    arguments
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_tool_in_view_has_the_arguments_listed_and_lists_those_that_it_needs() {
        for short in IN_VIEW {
            let schema = Value::from(
                short.schema(TOOLS.iter().find(|tool| tool.name == short.name).unwrap()),
            );
            let needed = schema["required"]
                .as_array()
                .unwrap()
                .iter()
                .filter_map(Value::as_str);
            for name in short.arguments.iter().map(|(name, _)| *name).chain(needed) {
                assert!(
                    schema["properties"][name].is_object(),
                    "{}: {name}",
                    short.name
                );
            }
        }
    }
}
