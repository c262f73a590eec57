//! Changing a document. Each syntax proposes new texts, and the first that the guard accepts wins.

use serde_json::{Map, Value};

use crate::document::describe;
use crate::guard::Guard;
use crate::outline::Node;
use crate::{Document, EditError, ErrorKind, Step, Syntax, json, toml, yaml};

/// A value with more nodes than this is replaced whole, since each smaller step parses the file.
const MAX_NODES_TO_UPDATE: usize = 200;

impl Document {
    /// Creates missing maps and fills null sections on the way. An existing value is changed in
    /// place, and not at all if it already means the same.
    pub fn set(&mut self, path: &[Step], value: &Value) -> Result<(), EditError> {
        if let Some(changed) = self.with_value(path, value)? {
            *self = changed;
        }
        Ok(())
    }

    /// Appends to a list, which is created if it is absent or null.
    pub fn push(&mut self, path: &[Step], value: &Value) -> Result<(), EditError> {
        let length = self
            .find(path)?
            .map_or(0, |list| list.resolved().children().count());
        self.set(&joined(path, length), value)
    }

    /// Removes an element, or every repeat of a key. The parent and all comments stay, though a
    /// TOML table that was only named by its child's header goes with that header.
    pub fn remove(&mut self, path: &[Step]) -> Result<(), EditError> {
        if let Some(changed) = self.without(path)? {
            *self = changed;
        }
        Ok(())
    }

    /// Like `set`, but a new TOML table goes at the end, between marker comments. A file has one
    /// such pair, so markers left over from before are dropped.
    pub fn set_fenced(&mut self, path: &[Step], value: &Value) -> Result<(), EditError> {
        if self.syntax == Syntax::Toml
            && self.find(path)?.is_none()
            && let Some(text) = toml::append_fenced(self.root(), path, value)
            && let Ok(changed) = self.first_accepted([text], path, Some(value))
        {
            *self = changed;
            return Ok(());
        }
        self.set(path, value)
    }

    /// Like `remove`, and also removes TOML's marker comments. What others put between them stays.
    pub fn remove_fenced(&mut self, path: &[Step]) -> Result<(), EditError> {
        if self.syntax != Syntax::Toml {
            return self.remove(path);
        }
        let removed = self.without(path)?;
        let text = toml::without_markers(removed.as_ref().unwrap_or(self).root());
        if text != self.text() {
            *self = match (self.first_accepted([text], path, None), removed) {
                (Ok(changed), _) => changed,
                // An element's index names its successor once it is gone, and markers never enclose one.
                (Err(_), Some(removed)) => removed,
                (Err(error), None) => return Err(error),
            };
        }
        Ok(())
    }

    /// `None` means that nothing needs to change.
    fn with_value(&self, path: &[Step], value: &Value) -> Result<Option<Document>, EditError> {
        let trail = self.trail(path)?;
        if let Some(old) = trail.get(path.len()) {
            if old.means(value) {
                return Ok(None);
            }
            if let Some(updated) = self.updated(*old, path, value) {
                return Ok(Some(updated));
            }
        }
        let (reached, missing) = path.split_at(trail.len() - 1);
        let last = trail[reached.len()];
        let candidates = match (self.syntax, missing.split_first()) {
            _ if path.is_empty() => Vec::new(),
            (Syntax::Yaml, _) if yaml::is_shared(&trail, path) => {
                yaml::unshare(&trail, path, Some(value))
            }
            (_, Some((step, rest))) if !last.resolved().is_null() => {
                if matches!(step, Step::Index(index) if *index != last.children().count()) {
                    return Err(no_such_element(path));
                }
                let value = nested(rest, value).ok_or_else(|| no_such_element(path))?;
                let key = match step {
                    Step::Key(name) => Some(name.as_str()),
                    Step::Index(_) => None,
                };
                match self.syntax {
                    Syntax::Json | Syntax::Json5 => vec![json::insert(&trail, key, &value)],
                    Syntax::Toml => toml::insert(&trail, reached, key, &value),
                    Syntax::Yaml => yaml::insert(last, key, &value),
                }
            }
            _ => {
                let value = nested(missing, value).ok_or_else(|| no_such_element(path))?;
                match self.syntax {
                    Syntax::Json | Syntax::Json5 => vec![json::replace(&trail, &value)],
                    Syntax::Toml if toml::is_inline(last) => toml::replace(last, &value),
                    Syntax::Toml => self.moved(path, &value).into_iter().collect(),
                    Syntax::Yaml => yaml::replace(&trail, &value),
                }
            }
        };
        self.first_accepted(candidates, path, Some(value)).map(Some)
    }

    /// Changes only the parts of a map or list that differ, so that its layout and comments stay.
    fn updated(&self, old: Node, path: &[Step], value: &Value) -> Option<Document> {
        if old.subtree().len() > MAX_NODES_TO_UPDATE {
            return None;
        }
        let mut steps: Vec<(Step, Option<&Value>)> = Vec::new();
        match value {
            Value::Object(map) if old.is_map() => {
                steps.extend(
                    map.iter()
                        .map(|(name, value)| (name.as_str().into(), Some(value))),
                );
                let surplus = old
                    .pairs()
                    .map(|(key, _)| key.name())
                    .filter(|name| !map.contains_key(&**name));
                steps.extend(surplus.map(|name| (name.into_owned().into(), None)));
            }
            Value::Array(list) if old.is_list() => {
                steps.extend(
                    list.iter()
                        .enumerate()
                        .map(|(index, value)| (index.into(), Some(value))),
                );
                steps.extend(
                    (list.len()..old.children().count())
                        .rev()
                        .map(|index| (index.into(), None)),
                );
            }
            _ => return None,
        }
        let mut latest = None;
        for (step, value) in steps {
            let (current, path) = (latest.as_ref().unwrap_or(self), joined(path, step));
            let changed = match value {
                Some(value) => current.with_value(&path, value),
                None => current.without(&path),
            };
            latest = changed.ok()?.or(latest);
        }
        latest.filter(|changed| self.accepts(changed, path, Some(value)))
    }

    /// The text after removing a value and adding it anew, for one with no single place to replace.
    fn moved(&self, path: &[Step], value: &Value) -> Option<String> {
        let Some(Step::Key(_)) = path.last() else {
            return None;
        };
        Some(
            self.without(path)
                .ok()??
                .with_value(path, value)
                .ok()??
                .into_text(),
        )
    }

    fn without(&self, path: &[Step]) -> Result<Option<Document>, EditError> {
        let mut latest: Option<Document> = None;
        loop {
            let current = latest.as_ref().unwrap_or(self);
            let trail = current.trail(path)?;
            let Some(step) = path.last().filter(|_| trail.len() > path.len()) else {
                break;
            };
            if self.syntax == Syntax::Yaml && yaml::is_shared(&trail, path) {
                return self
                    .first_accepted(yaml::unshare(&trail, path, None), path, None)
                    .map(Some);
            }
            let text = match self.syntax {
                Syntax::Json | Syntax::Json5 => json::remove(&trail),
                Syntax::Toml => toml::remove(&trail),
                Syntax::Yaml => yaml::remove(&trail),
            };
            let smaller = text
                .and_then(|text| Document::parse(self.syntax, text).ok())
                .filter(|changed| changed.root().subtree().len() < current.root().subtree().len());
            latest = Some(smaller.ok_or_else(|| self.refusal(path))?);
            if matches!(step, Step::Index(_)) {
                break;
            }
        }
        match latest {
            Some(changed) if !self.accepts(&changed, path, None) => Err(self.refusal(path)),
            latest => Ok(latest),
        }
    }

    fn accepts(&self, changed: &Document, path: &[Step], wanted: Option<&Value>) -> bool {
        let (old, new) = (self.root(), changed.root());
        Guard {
            syntax: self.syntax,
            wanted,
        }
        .accepts(Some(old), Some(new), path)
            && foreign_comments(old).eq(foreign_comments(new))
    }

    fn first_accepted(
        &self,
        candidates: impl IntoIterator<Item = String>,
        path: &[Step],
        wanted: Option<&Value>,
    ) -> Result<Document, EditError> {
        for text in candidates {
            match Document::parse(self.syntax, text) {
                Ok(changed) if self.accepts(&changed, path, wanted) => return Ok(changed),
                Err(error) if matches!(error.kind, ErrorKind::TooLarge | ErrorKind::TooDeep) => {
                    return Err(EditError {
                        position: None,
                        ..error
                    });
                }
                _ => {}
            }
        }
        Err(self.refusal(path))
    }

    fn refusal(&self, path: &[Step]) -> EditError {
        let trail = self.trail(path).unwrap_or_default();
        let cause = if self.syntax == Syntax::Yaml {
            yaml::obstacle(&trail, path)
        } else {
            None
        };
        let (cause, node) = cause.unwrap_or((
            "the way it is written leaves no safe edit",
            trail.last().copied().unwrap_or(self.root()),
        ));
        EditError::unsupported(format!("{} cannot be changed: {cause}", describe(path)))
            .at(self.text(), node.span().start)
    }
}

fn foreign_comments(root: Node<'_>) -> impl Iterator<Item = &str> {
    let comments = root
        .outline
        .comments
        .iter()
        .map(move |span| root.text[span.clone()].trim_end());
    comments.filter(|comment| !toml::is_marker(comment))
}

fn joined(path: &[Step], step: impl Into<Step>) -> Vec<Step> {
    [path, &[step.into()]].concat()
}

/// `value` inside the maps and lists that `path` needs. A new list has only a first element.
pub(crate) fn nested(path: &[Step], value: &Value) -> Option<Value> {
    path.iter()
        .rev()
        .try_fold(value.clone(), |inner, step| match step {
            Step::Key(name) => Some(Value::Object(Map::from_iter([(name.clone(), inner)]))),
            Step::Index(index) => (*index == 0).then(|| Value::Array(vec![inner])),
        })
}

fn no_such_element(path: &[Step]) -> EditError {
    EditError::unsupported(format!("{} is past the end of its list", describe(path)))
}

/// The end of a trail: its parent, and its place among the parent's items.
pub(crate) fn place<'a>(trail: &[Node<'a>]) -> Option<(Node<'a>, usize)> {
    let [.., parent, node] = trail else {
        return None;
    };
    let position = parent
        .children()
        .position(|child| child.index == node.index)?;
    Some((
        *parent,
        if parent.is_map() {
            position / 2
        } else {
            position
        },
    ))
}
