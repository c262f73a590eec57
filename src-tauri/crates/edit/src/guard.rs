//! The check behind every edit: the new document means the old one plus the change.

use serde_json::Value;

use crate::outline::{Kind, Node};
use crate::{Step, Syntax, same_meaning};

pub struct Guard<'a> {
    pub syntax: Syntax,
    /// What must now be at the path, or `None` after a removal.
    pub wanted: Option<&'a Value>,
}

impl Guard<'_> {
    /// Absent and null sections count as empty: an edit fills them, and a removal may leave them.
    pub fn accepts(&self, old: Option<Node>, new: Option<Node>, path: &[Step]) -> bool {
        let Some((step, rest)) = path.split_first() else {
            return match self.wanted {
                Some(value) => new.is_some_and(|node| node.means(value)),
                None => new.is_none(),
            };
        };
        let [old, new] =
            [old, new].map(|node| node.map(Node::resolved).filter(|node| !node.is_null()));
        match step {
            Step::Key(name) => {
                if !new.is_none_or(Node::is_map) {
                    return false;
                }
                let [mut old, mut new] =
                    [old, new].map(|map| map.map(Node::members).unwrap_or_default());
                self.accepts(old.remove(name.as_str()), new.remove(name.as_str()), rest)
                    && old.len() == new.len()
                    && old
                        .iter()
                        .all(|(name, old)| new.get(name).is_some_and(|new| self.same(*old, *new)))
            }
            Step::Index(index) => {
                let removed = rest.is_empty() && self.wanted.is_none();
                let element =
                    |list: Option<_>| list.and_then(|list| Node::children(list).nth(*index));
                new.is_none_or(Node::is_list)
                    && (removed || self.accepts(element(old), element(new), rest))
                    && self.all_same(
                        elements_but(old, Some(*index)),
                        elements_but(new, (!removed).then_some(*index)),
                    )
            }
        }
    }

    fn same(&self, old: Node, new: Node) -> bool {
        let (old, new) = (old.resolved(), new.resolved());
        // A JSON value's meaning is all in its own text, huge numbers included.
        if matches!(self.syntax, Syntax::Json | Syntax::Json5) {
            return old.written() == new.written();
        }
        match (old.kind(), new.kind()) {
            (Kind::Map(..), Kind::Map(..)) => {
                let (old, new) = (old.members(), new.members());
                old.len() == new.len()
                    && old
                        .iter()
                        .all(|(name, old)| new.get(name).is_some_and(|new| self.same(*old, *new)))
            }
            (Kind::List(..), Kind::List(..)) => self.all_same(old.children(), new.children()),
            (Kind::Opaque(_), Kind::Opaque(_)) => old.name() == new.name(),
            (Kind::Map(..) | Kind::List(..) | Kind::Opaque(_), _)
            | (_, Kind::Map(..) | Kind::List(..) | Kind::Opaque(_)) => false,
            _ => same_meaning(&old.value(), &new.value()),
        }
    }

    fn all_same<'a, 'b>(
        &self,
        mut old: impl Iterator<Item = Node<'a>>,
        mut new: impl Iterator<Item = Node<'b>>,
    ) -> bool {
        old.all(|old| new.next().is_some_and(|new| self.same(old, new))) && new.next().is_none()
    }
}

fn elements_but(list: Option<Node>, skipped: Option<usize>) -> impl Iterator<Item = Node> {
    let elements = list.into_iter().flat_map(Node::children).enumerate();
    elements
        .filter(move |(index, _)| Some(*index) != skipped)
        .map(|(_, node)| node)
}
