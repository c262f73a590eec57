//! Edits that the user chose to keep, so that they are not asked twice about the same one.

use memhtml_base::digest::sha256;
use memhtml_edit::same_meaning;
use serde_json::{Map, Value};

use crate::computer::problem::Problem;
use crate::connection::receipt::Kept;
use crate::connection::slot::Slot;
use crate::pieces::artifact::Piece;
use crate::pieces::open_file::OpenFile;

impl Kept {
    /// Whether `slot` still has the very edit that was kept.
    pub fn stands(&self, slot: &Slot, open: &mut OpenFile) -> Result<bool, Problem> {
        Ok(digest(slot.occupant(open)?) == self.digest)
    }
}

/// Stands for an edit, whatever its layout. A digest and not a copy, because it may hold a token.
pub(crate) fn digest(edit: Option<Piece>) -> String {
    let mut value = edit.as_ref().map_or(Value::Null, plain);
    value.sort_all_objects();
    sha256(value.to_string().replace("\\r\\n", "\\n"))
}

/// `edited` with our change from `earlier` to `wanted` made to it. `None` where the user changed
/// the same value that we would.
pub(crate) fn carry_over(earlier: &Piece, wanted: &Piece, edited: &Piece) -> Option<Piece> {
    let [earlier, wanted, edited] = [earlier, wanted, edited].map(plain);
    serde_json::from_value(merge(&earlier, &wanted, &edited)?).ok()
}

fn plain(piece: &Piece) -> Value {
    serde_json::json!(piece)
}

/// `null` stands for an absent member.
fn merge(earlier: &Value, wanted: &Value, edited: &Value) -> Option<Value> {
    if same_meaning(earlier, wanted) || same_meaning(edited, wanted) {
        return Some(edited.clone());
    }
    if same_meaning(earlier, edited) {
        return Some(wanted.clone());
    }
    let mut merged: Map<_, _> = edited.as_object()?.clone();
    for key in earlier
        .as_object()?
        .keys()
        .chain(wanted.as_object()?.keys())
    {
        match merge(&earlier[key], &wanted[key], &edited[key])? {
            Value::Null if edited[key].is_null() => {}
            Value::Null => _ = merged.shift_remove(key),
            value => _ = merged.insert(key.clone(), value),
        }
    }
    Some(merged.into())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn our_change_joins_an_edit_of_another_value() {
        let earlier = json!({ "timeout": 5, "gone": 1, "env": { "ROOT": "/old" } });
        let wanted = json!({ "timeout": 5, "env": { "ROOT": "/new" } });
        let edited = json!({ "timeout": 30, "gone": 1, "env": { "ROOT": "/old", "MINE": "1" } });
        let merged = json!({ "timeout": 30, "env": { "ROOT": "/new", "MINE": "1" } });
        assert_eq!(merge(&earlier, &wanted, &edited), Some(merged));
    }

    #[test]
    fn our_change_never_overwrites_an_edit_of_the_same_value() {
        let [earlier, wanted, edited] = ["--repo /old", "--repo /new", "--repo /old --limit 2"]
            .map(|text| json!({ "command": text }));
        assert_eq!(merge(&earlier, &wanted, &edited), None);
    }
}
