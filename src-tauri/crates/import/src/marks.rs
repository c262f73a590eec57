//! What a source says of a fact besides its text: when it ends, and that it is sensitive.

use serde_json::Value;

use crate::{Fact, dates};

const ENDS: &[&str] = &[
    "expiration_date",
    "expires_at",
    "expires",
    "expiry",
    "valid_until",
    "valid-until",
    "validUntil",
    "invalid_at",
];
const SENSITIVE: &[&str] = &["sensitive", "private", "confidential", "only_when_asked"];
const LABELS: &[&str] = &[
    "type",
    "tags",
    "categories",
    "category",
    "visibility",
    "sensitivity",
];

/// Takes them from a record or a note's front matter, or from its `metadata`.
pub(crate) fn take(fact: &mut Fact, record: &Value) {
    for fields in [record, &record["metadata"]] {
        let end = ENDS
            .iter()
            .map(|key| &fields[key])
            .find(|end| end.is_number() || end.as_str().is_some_and(|text| !text.is_empty()));
        if let Some(end) = end {
            fact.valid_until = dates::end(end);
            if fact.valid_until.is_none() {
                fact.doubt = Some("It expires, on a date that could not be read");
            }
        }
        let labels = LABELS.iter().flat_map(|key| {
            fields[key]
                .as_array()
                .into_iter()
                .flatten()
                .chain([&fields[key]])
        });
        let mut labels = labels
            .filter_map(Value::as_str)
            .flat_map(|text| text.split(','));
        if SENSITIVE
            .iter()
            .any(|key| fields[key] == true || fields[key] == "true")
            || labels
                .any(|label| SENSITIVE.contains(&&*label.trim_matches([' ', '#']).to_lowercase()))
        {
            fact.is_sensitive = true;
            fact.doubt = Some("Marked sensitive. If you tick it, a tool gets it only by searching");
        }
    }
}
