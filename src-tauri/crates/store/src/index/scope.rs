//! Which memories a search or a list may return.

use std::collections::HashSet;

use rusqlite::params_from_iter;

use super::{Id, Index, IndexedMemory, Label, Wall};
use crate::text::given;
use crate::{Error, MemoryType, Result, TaskStatus, time};

/// The filters combine with AND. By default archived memories and tasks are left out.
#[derive(Debug, Clone, Default)]
pub struct Scope {
    /// Any of these.
    pub types: Vec<MemoryType>,
    pub workspace: Option<String>,
    /// Any of these.
    pub tags: Vec<String>,
    pub entity: Option<String>,
    /// Each is `name=value`. Every name must match, with any of the values given for it.
    pub facets: Vec<String>,
    pub include_archived: bool,
    /// Keeps what held at that time, archived or not.
    pub as_of: Option<String>,
}

/// A `WHERE` clause in the making.
#[derive(Default)]
pub struct Filter {
    conditions: Vec<String>,
    values: Vec<String>,
}

/// What a list or a search may ask for besides its scope.
pub enum Condition<'a> {
    Archived,
    NotTask,
    Uncued,
    InTopFolder(&'a str),
    PathAfter(&'a str),
    TaskStatus(TaskStatus),
    DueBefore(&'a str),
    /// A task that the Node tool's `sleep` found.
    Detected,
    /// The title or the claim holds these words as they stand.
    Says(&'a str),
}

impl Scope {
    pub(crate) fn narrows(&self) -> bool {
        !(self.types.is_empty() && self.tags.is_empty() && self.facets.is_empty())
            || given(&self.workspace).or(given(&self.entity)).is_some()
    }

    /// Tasks are not ruled out here, since lists include them. `wall` stands for `workspace`.
    pub(crate) fn filter(&self, wall: &Wall) -> Result<Filter> {
        let mut filter = Filter::default();
        if let Some(at) = given(&self.as_of) {
            let at = time::argument("as_of", at)?;
            filter.and("valid_from <= ?", [&at]);
            filter.and(
                "(valid_until IS NULL OR datetime(valid_until) > datetime(?))",
                [&at],
            );
        } else if !self.include_archived {
            filter.and("NOT archived", [""; 0]);
        }
        if !self.types.is_empty() {
            let names = self.types.iter().map(|kind| kind.as_str());
            filter.and(&format!("type IN ({})", marks(self.types.len())), names);
        }
        let (within, workspaces) = wall.condition();
        filter.and(&within, [workspaces]);
        filter.labelled(
            Label::Tag,
            self.tags
                .iter()
                .map(|tag| tag.trim().to_lowercase())
                .collect(),
        );
        if let Some(entity) = given(&self.entity).map(str::to_lowercase) {
            // A bare name finds the entity whatever its type.
            let sql = "id IN (SELECT memory FROM labels WHERE kind = ? AND ? IN (value, substr(value, instr(value, ':') + 1)))";
            filter.and(sql, [Label::Entity.as_str(), &entity]);
        }
        let mut facets = Vec::new();
        for facet in &self.facets {
            let (name, value) = facet.split_once('=').ok_or_else(|| {
                Error::invalid(format!(
                    "The facet {facet:?} is not of the form name=value."
                ))
            })?;
            facets.push((name.trim(), value.trim()));
        }
        facets.sort_unstable();
        for group in facets.chunk_by(|a, b| a.0 == b.0) {
            filter.labelled(
                Label::Facet,
                group
                    .iter()
                    .map(|(name, value)| format!("{name}={value}"))
                    .collect(),
            );
        }
        Ok(filter)
    }
}

impl Filter {
    pub fn require(&mut self, condition: Condition) {
        match condition {
            Condition::Archived => self.and("archived", [""; 0]),
            Condition::NotTask => self.and("type != 'task'", [""; 0]),
            Condition::Uncued => self.and("cues = ''", [""; 0]),
            Condition::InTopFolder(name) => self.and("instr(path, ?) = 1", [format!("{name}/")]),
            Condition::PathAfter(path) => self.and("path > ?", [path]),
            Condition::TaskStatus(status) => self.and("task_status = ?", [status.as_str()]),
            Condition::DueBefore(at) => self.and("datetime(due) < datetime(?)", [at]),
            Condition::Detected => self.and("path GLOB ?", ["*/det-*.html"]),
            Condition::Says(words) => self.and(
                "instr(lower(' ' || title || ' ' || rtrim(gist, '.') || ' '), lower(?))",
                [format!(" {words} ")],
            ),
        }
    }

    fn and(&mut self, condition: &str, values: impl IntoIterator<Item = impl ToString>) {
        self.conditions.push(condition.into());
        self.values
            .extend(values.into_iter().map(|value| value.to_string()));
    }

    fn labelled(&mut self, kind: Label, any_of: Vec<String>) {
        if !any_of.is_empty() {
            let (kind, marks) = (kind.as_str(), marks(any_of.len()));
            self.and(
                &format!(
                    "id IN (SELECT memory FROM labels WHERE kind = '{kind}' AND value IN ({marks}))"
                ),
                any_of,
            );
        }
    }

    fn clause(&self) -> String {
        self.conditions
            .iter()
            .fold("WHERE true".into(), |clause, condition| {
                clause + " AND " + condition
            })
    }

    /// The first `limit` by path.
    pub fn entries(&self, index: &Index, limit: usize) -> Result<Vec<IndexedMemory>> {
        let clause = format!("{} ORDER BY path LIMIT {limit}", self.clause());
        index.entries(&clause, params_from_iter(&self.values))
    }

    pub fn count(&self, index: &Index) -> Result<usize> {
        Ok(self.ids(index)?.len())
    }

    pub fn ids(&self, index: &Index) -> Result<HashSet<Id>> {
        let sql = format!("SELECT id FROM memories {}", self.clause());
        Ok(index
            .rows(&sql, params_from_iter(&self.values), |row| {
                row.get(0).map(Id)
            })?
            .into_iter()
            .collect())
    }
}

fn marks(count: usize) -> String {
    vec!["?"; count].join(", ")
}
