//! Keeping every result small enough for a model. Claude Code refuses one of over 25,000 tokens,
//! and a client may count both the text and the structured copy.

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Value, json};

/// Sizes are estimates, in tenths of a token.
const TOKEN: usize = 10;
/// For one copy of a result.
const RESULT: usize = 10_000 * TOKEN;
/// For a result's main list.
const LIST: usize = 9_000 * TOKEN;
/// For one part of a long text.
const PAGE: usize = 2_500 * TOKEN;
/// For one value in a result that is too large.
const VALUE: usize = 500 * TOKEN;
/// More members than any result has of its own, so only maps of tags and the like are cut.
const MEMBERS: usize = 32;

/// On the high side: tokenizers join lowercase English well, and little else.
fn weight(letter: char) -> usize {
    match letter.len_utf8() {
        1 if letter.is_ascii_lowercase() || letter == ' ' => 3,
        1 | 2 => 8,
        3 => 20,
        _ => 30,
    }
}

fn size(value: &Value) -> usize {
    value.to_string().chars().map(weight).sum()
}

/// As much of `text` as fits in `room`, once escaped for JSON.
fn start(text: &str, room: usize) -> &str {
    let mut used = 0;
    let end = text.find(|letter: char| {
        used += match letter {
            '"' | '\\' => 16,
            '\n' | '\r' | '\t' => 11,
            ..' ' => 43,
            _ => weight(letter),
        };
        used > room
    });
    &text[..end.unwrap_or(text.len())]
}

/// The part of `text` from character `offset`, and the next part's offset if there is more.
pub fn page(text: &str, offset: usize) -> (&str, Option<usize>) {
    let from = text.char_indices().nth(offset);
    let rest = from.map_or("", |(at, _)| &text[at..]);
    let part = start(rest, PAGE);
    let next = (part.len() < rest.len()).then(|| offset + part.chars().count());
    (part, next)
}

/// A message, which may quote an argument of any length.
pub fn brief(text: &str) -> String {
    match start(text, VALUE) {
        part if part.len() < text.len() => format!("{part}…"),
        whole => whole.into(),
    }
}

/// What is left of a result for its lists.
pub struct Room(usize);

impl Room {
    pub fn new() -> Self {
        Self(LIST)
    }

    /// Takes the room for `item`, if there is enough.
    pub fn admits(&mut self, item: &impl Serialize) -> bool {
        let mut item = json!(item);
        shorten(&mut item, VALUE, usize::MAX);
        let left = self.0.checked_sub(size(&item) + weight(','));
        self.0 = left.unwrap_or(self.0);
        left.is_some()
    }
}

/// Cuts `items` to those that fit, but never to none, and says how many went.
pub fn keep_first<T: Serialize>(items: &mut Vec<T>) -> usize {
    let mut room = Room::new();
    let fitting = items.iter().take_while(|item| room.admits(item)).count();
    let left_out = items.len().saturating_sub(fitting.max(1));
    items.truncate(items.len() - left_out);
    left_out
}

#[derive(Serialize, JsonSchema)]
pub struct Bounded<T> {
    #[serde(flatten)]
    result: T,
    /// Present when the result was cut: what is missing, and how to get it.
    #[serde(skip_serializing_if = "Option::is_none")]
    truncation: Option<String>,
}

impl<T: Serialize> Bounded<T> {
    pub fn whole(result: T) -> Self {
        Self::new(result, None)
    }

    pub fn new(result: T, truncation: Option<String>) -> Self {
        Self { result, truncation }
    }

    /// A result whose list lost `left_out` items.
    pub fn without(result: T, left_out: usize, advice: &str) -> Self {
        let note = || format!("Truncated: {left_out} more did not fit. {advice}");
        Self::new(result, (left_out > 0).then(note))
    }

    /// The result as it is sent. One that is still too large has outsize values, such as a title of
    /// a megabyte or thousands of tags, and those are shortened until it fits.
    pub fn into_json(self) -> Value {
        let mut json = json!(self);
        let steps = [(1, usize::MAX), (1, 200), (2, 50), (5, 10), (10, 1)];
        for (share, items) in steps {
            if size(&json) <= RESULT {
                break;
            }
            shorten(&mut json, VALUE / share, items);
            let earlier = self.truncation.as_deref().unwrap_or("Truncated.");
            json["truncation"] = format!(
                "{earlier} Long values and lists were shortened; the memory's file has them whole."
            )
            .into();
        }
        json
    }
}

fn shorten(value: &mut Value, room: usize, count: usize) {
    match value {
        Value::String(text) => {
            let end = start(text, room).len();
            if end < text.len() {
                text.replace_range(end.., "…");
            }
        }
        Value::Array(items) => {
            items.truncate(count);
            items.iter_mut().for_each(|item| shorten(item, room, count));
        }
        Value::Object(members) => {
            let mut seen = 0;
            members.retain(|name, member| {
                seen += 1;
                // A body was measured by its tool, which says where the next part starts.
                if name != "body" {
                    shorten(member, room, count);
                }
                seen <= count.max(MEMBERS) && start(name, room) == name
            });
        }
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pages_join_up_to_the_text_in_any_script() {
        for unit in ["plain words ", "кириллица ", "記憶", "🦩", "\"\u{1}\n"] {
            let text = unit.repeat(9000);
            let (mut joined, mut offset) = (String::new(), Some(0));
            while let Some(from) = offset {
                let (part, next) = page(&text, from);
                assert!(size(&part.into()) < LIST, "{unit}");
                joined += part;
                offset = next;
            }
            assert_eq!(joined, text);
        }
        assert_eq!(page("short", 9), ("", None));
    }

    #[test]
    fn outsize_values_are_shortened_and_a_page_is_not() {
        let long = "記".repeat(20_000);
        let tags = (0..3000).map(|n| (format!("tag:{n}{}", "記".repeat(n % 90)), json!("true")));
        let body = page(&long, 0).0;
        let result = json!({
            "path": "areas/a.html", "title": long, "gist": long, "body": body,
            "meta": tags.collect::<Value>(), "links": vec![json!({ "href": "記".repeat(300) }); 400],
        });
        let sent = Bounded::whole(result).into_json();
        assert!(size(&sent) <= RESULT);
        assert_eq!([&sent["path"], &sent["body"]], ["areas/a.html", body]);
        assert!(sent["truncation"].is_string());
    }

    #[test]
    fn one_outsize_item_does_not_push_out_the_rest() {
        let mut items = vec!["a".repeat(200_000), "b".into()];
        assert_eq!(keep_first(&mut items), 0);
    }
}
