//! Finding, writing and removing one piece. Pieces are compared by meaning, never by bytes.

use memhtml_base::text::without_mark;
use memhtml_edit::block::{self, Markers};
use memhtml_edit::{Document, EditError, Step, Syntax, same_meaning};
use serde_json::Value;

use crate::computer::problem::Problem;
use crate::pieces::artifact::Piece;
use crate::pieces::hook_command;
use crate::pieces::hook_list::{self, Found};
use crate::pieces::members::{below, holds, update};
use crate::pieces::open_file::OpenFile;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Presence {
    Absent,
    Same,
    /// Only a hook: an earlier install's, which no receipt covers any more.
    Stray,
    Different,
}

impl Piece {
    /// Whether two pieces of one file compete for the same place in it.
    pub(crate) fn same_slot(&self, other: &Piece) -> bool {
        match (self, other) {
            (Piece::File { .. }, Piece::File { .. })
            | (Piece::Block { .. }, Piece::Block { .. }) => true,
            (Piece::Member { keys, .. }, Piece::Member { keys: others, .. }) => keys == others,
            (Piece::ListItem { .. }, Piece::ListItem { .. })
            | (Piece::Hook { .. }, Piece::Hook { .. }) => {
                self.holder() == other.holder() && self.name() == other.name()
            }
            _ => false,
        }
    }

    /// What tells it from our other pieces in one list.
    fn name(&self) -> Option<Value> {
        match self {
            Piece::ListItem {
                value, identity, ..
            } => Some(name_of(value, identity.as_deref()).clone()),
            Piece::Hook { event, .. } => Some(event.as_str().into()),
            _ => None,
        }
    }

    pub(crate) fn syntax(&self) -> Option<Syntax> {
        match self {
            Piece::File { .. } | Piece::Block { .. } => None,
            Piece::Member { syntax, .. }
            | Piece::ListItem { syntax, .. }
            | Piece::Hook { syntax, .. } => Some(*syntax),
        }
    }

    /// The keys of the map or list that holds the piece.
    pub(crate) fn holder(&self) -> Vec<String> {
        match self {
            Piece::File { .. } | Piece::Block { .. } => Vec::new(),
            Piece::Member { keys, .. } => keys[..keys.len().saturating_sub(1)].to_vec(),
            Piece::Hook { event, keys, .. } if keys.is_empty() => hook_list::usual_keys(event),
            Piece::ListItem { keys, .. } | Piece::Hook { keys, .. } => keys.clone(),
        }
    }

    /// The maps and lists that hold the piece, outermost first.
    pub(crate) fn containers(&self) -> Vec<Vec<String>> {
        let innermost = self.holder();
        (1..=innermost.len())
            .map(|depth| innermost[..depth].to_vec())
            .collect()
    }

    /// For a hook: the handlers that are this one, or an earlier install's in its place.
    pub(crate) fn copies(&self, open: &mut OpenFile) -> Result<Vec<Found>, Problem> {
        self.handlers(open, Found::is_copy)
    }

    fn handlers(
        &self,
        open: &mut OpenFile,
        is_meant: fn(&Found, &Value) -> bool,
    ) -> Result<Vec<Found>, Problem> {
        let Piece::Hook {
            syntax, handler, ..
        } = self
        else {
            return Ok(Vec::new());
        };
        let list = steps(&self.holder());
        let mut found = open.read(*syntax, |document| hook_list::find(document, &list))?;
        found.retain(|found| is_meant(found, handler));
        Ok(found)
    }

    pub(crate) fn presence(&self, open: &mut OpenFile) -> Result<Presence, Problem> {
        if let Piece::Hook { handler, .. } = self {
            let copies = self.copies(open)?;
            if copies.iter().any(|found| holds(&found.handler, handler)) {
                return Ok(Presence::Same);
            } else if !copies.is_empty() {
                return Ok(Presence::Stray);
            }
        }
        let same = match (self, self.current(open)?) {
            (_, None) => return Ok(Presence::Absent),
            (Piece::File { text: ours }, Some(Piece::File { text })) => same_prose(&text, ours),
            (Piece::Block { body: ours }, Some(Piece::Block { body })) => same_prose(&body, ours),
            (Piece::Hook { .. }, _) => false,
            (_, Some(current)) => {
                let values = current.value().zip(self.value());
                values.is_some_and(|(value, ours)| holds(value, ours))
            }
        };
        Ok(if same {
            Presence::Same
        } else {
            Presence::Different
        })
    }

    /// What the file has in this piece's place.
    pub(crate) fn current(&self, open: &mut OpenFile) -> Result<Option<Piece>, Problem> {
        Ok(match self {
            Piece::File { .. } => open.exists().then(|| Piece::File {
                text: open.text().into(),
            }),
            Piece::Block { .. } => block::read(open.text(), Markers::Markdown)
                .map_err(|error| open.broken(error))?
                .map(|body| Piece::Block { body }),
            Piece::Member { syntax, keys, .. } => open
                .read(*syntax, |document| document.get(&steps(keys)))?
                .map(|value| Piece::Member {
                    syntax: *syntax,
                    keys: keys.clone(),
                    value,
                }),
            Piece::ListItem {
                syntax,
                keys,
                value,
                identity,
            } => open
                .read(*syntax, |document| {
                    positions(document, keys, value, identity.as_deref())
                })?
                .into_iter()
                .next()
                .map(|(_, item)| self.holding(item)),
            Piece::Hook { .. } => {
                let edits = self.handlers(open, |found, ours| {
                    hook_command::is_edit(&found.handler, ours)
                })?;
                let first = self.copies(open)?.into_iter().chain(edits).next();
                first.map(|found| self.holding(found.handler))
            }
        })
    }

    /// The same place, with another value in it.
    pub(crate) fn holding(&self, other: Value) -> Piece {
        let mut piece = self.clone();
        if let Piece::Member { value, .. }
        | Piece::ListItem { value, .. }
        | Piece::Hook { handler: value, .. } = &mut piece
        {
            *value = other;
        }
        piece
    }

    /// Writes the piece where `intact` stands, keeping the members that a host added to it.
    /// With no `intact`, whatever is in its place is replaced whole, except a hook that a person wrote.
    pub(crate) fn put(&self, open: &mut OpenFile, intact: Option<&Piece>) -> Result<(), Problem> {
        let earlier = intact.and_then(Piece::value);
        match self {
            Piece::Member {
                syntax,
                keys,
                value,
            } => {
                open.edit(*syntax, |document| match earlier {
                    Some(earlier) => update(document, &steps(keys), earlier, value),
                    None => document.set_fenced(&steps(keys), value),
                })?;
            }
            Piece::Hook {
                syntax,
                grouped,
                handler,
                ..
            } => {
                open.edit(*syntax, |document| {
                    hook_list::put(document, &steps(&self.holder()), *grouped, handler, earlier)
                })?;
            }
            Piece::ListItem {
                syntax,
                keys,
                value,
                identity,
            } => open.edit(*syntax, |document| {
                let found = positions(document, keys, value, identity.as_deref())?;
                let path = found.first().map(|(index, _)| below(&steps(keys), *index));
                match (path, earlier) {
                    (None, _) => document.push(&steps(keys), value),
                    (Some(path), Some(earlier)) => update(document, &path, earlier, value),
                    (Some(path), None) => document.set(&path, value),
                }
            })?,
            _ if self.presence(open)? == Presence::Same => {}
            Piece::File { text } => open.replace(Some(text.clone())),
            Piece::Block { body } => {
                let text = block::upsert(open.text(), Markers::Markdown, body)
                    .map_err(|error| open.broken(error))?;
                open.replace(Some(text));
            }
        }
        Ok(())
    }

    pub(crate) fn take(&self, open: &mut OpenFile) -> Result<(), Problem> {
        match self {
            _ if !open.exists() => {}
            Piece::File { .. } => open.replace(None),
            Piece::Block { .. } => {
                let text = block::remove(open.text(), Markers::Markdown)
                    .map_err(|error| open.broken(error))?;
                open.replace(Some(text));
            }
            Piece::Member { syntax, keys, .. } => {
                open.edit(*syntax, |document| document.remove_fenced(&steps(keys)))?
            }
            Piece::ListItem {
                syntax,
                keys,
                value,
                identity,
            } => open.edit(*syntax, |document| {
                let found = positions(document, keys, value, identity.as_deref())?;
                found
                    .into_iter()
                    .rev()
                    .try_for_each(|(index, _)| document.remove(&below(&steps(keys), index)))
            })?,
            Piece::Hook {
                syntax, handler, ..
            } => open.edit(*syntax, |document| {
                hook_list::take(document, &steps(&self.holder()), handler)
            })?,
        }
        Ok(())
    }

    /// The piece alone, as text to paste or to compare.
    pub(crate) fn sample(&self) -> String {
        let mut open = OpenFile::new("".as_ref(), None);
        _ = self.put(&mut open, None);
        open.into_text().unwrap_or_default()
    }

    fn value(&self) -> Option<&Value> {
        match self {
            Piece::Member { value, .. }
            | Piece::ListItem { value, .. }
            | Piece::Hook { handler: value, .. } => Some(value),
            _ => None,
        }
    }
}

pub(crate) fn steps(keys: &[String]) -> Vec<Step> {
    keys.iter().map(|key| key.as_str().into()).collect()
}

/// Line ends, a byte order mark, trailing spaces and blank lines around it do not change prose.
fn same_prose(one: &str, other: &str) -> bool {
    fn lines(text: &str) -> impl Iterator<Item = &str> {
        without_mark(text).trim().lines().map(str::trim_end)
    }
    lines(one).eq(lines(other))
}

/// Where our item stands in the list at `keys`, and what it holds there.
fn positions(
    document: &Document,
    keys: &[String],
    value: &Value,
    identity: Option<&str>,
) -> Result<Vec<(usize, Value)>, EditError> {
    let Some(Value::Array(items)) = document.get(&steps(keys))? else {
        return Ok(Vec::new());
    };
    let is_ours = |item: &Value| same_meaning(name_of(item, identity), name_of(value, identity));
    let items = items.into_iter().enumerate();
    Ok(items.filter(|(_, item)| is_ours(item)).collect())
}

/// What a list item is known by.
fn name_of<'a>(item: &'a Value, identity: Option<&str>) -> &'a Value {
    identity.map_or(item, |key| &item[key])
}
