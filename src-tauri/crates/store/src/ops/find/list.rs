//! Listing memories and tasks, a page at a time.

use serde::Serialize;

use crate::index::{Condition, Filter, Index, IndexedMemory, Wall};
use crate::text::given;
use crate::{MemoryType, Result, Scope, Store, TaskStatus, time};

const DEFAULT_PAGE: usize = 50;
const MAX_PAGE: usize = 500;

#[derive(Debug, Clone, Default)]
pub struct ListQuery {
    pub scope: Scope,
    /// One of the four top folders.
    pub para: Option<String>,
    pub limit: Option<usize>,
    pub cursor: Option<String>,
}

#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Listing {
    pub files: Vec<Listed>,
    pub next_cursor: Option<String>,
}

#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Listed {
    pub path: String,
    pub title: String,
    pub memory_type: MemoryType,
    pub gist: String,
    pub workspace: Option<String>,
    pub para: String,
    pub confidence: f64,
    pub importance: u8,
    pub archived: bool,
    pub updated_at: String,
    pub age: String,
}

#[derive(Debug, Clone, Default)]
pub struct TaskQuery {
    pub status: Option<TaskStatus>,
    pub workspace: Option<String>,
    pub due_before: Option<String>,
    pub include_archived: bool,
    /// Only the tasks that the Node tool's `sleep` found.
    pub detected: bool,
    pub limit: Option<usize>,
    pub cursor: Option<String>,
}

#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct TaskListing {
    pub tasks: Vec<ListedTask>,
    pub next_cursor: Option<String>,
}

#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ListedTask {
    pub path: String,
    pub title: String,
    pub task_status: Option<TaskStatus>,
    pub due_at: Option<String>,
    pub workspace: Option<String>,
    pub archived: bool,
    pub updated_at: String,
    /// The open tasks that block it.
    pub blocked_by: Vec<String>,
}

impl Store {
    /// Active memories, tasks included.
    pub fn count(&self) -> Result<u64> {
        self.with_index(Index::count_active)
    }

    /// Active memories, newest first.
    pub fn recent(&self, offset: usize, limit: usize) -> Result<Vec<Listed>> {
        Ok(self
            .with_index(|index| index.recent(offset, limit))?
            .into_iter()
            .map(|entry| Listed::new(entry, self.now()))
            .collect())
    }

    /// By path.
    pub fn list(&self, query: &ListQuery) -> Result<Listing> {
        let mut filter = query.filter(&self.view()?.asked("", given(&query.scope.workspace))?)?;
        filter.after(&query.cursor);
        let (entries, next_cursor) = self.with_index(|index| filter.page(index, query.limit))?;
        Ok(Listing {
            files: entries
                .into_iter()
                .map(|entry| Listed::new(entry, self.now()))
                .collect(),
            next_cursor,
        })
    }

    /// The first active facts that have no cues and that the caller may change, and how many there are.
    pub fn without_cues(&self, limit: usize) -> Result<(Vec<Listed>, usize)> {
        let view = self.view()?;
        let mut filter = Scope::default().filter(&view.asked("", None)?)?;
        filter.require(Condition::NotTask);
        filter.require(Condition::Uncued);
        let mut entries = self.with_index(|index| filter.entries(index, u32::MAX as usize))?;
        entries.retain(|entry| view.check_change(&entry.path).is_ok());
        let count = entries.len();
        Ok((
            entries
                .into_iter()
                .take(limit)
                .map(|entry| Listed::new(entry, self.now()))
                .collect(),
            count,
        ))
    }

    /// How many memories a caller that is kept to its project would gain by asking for all.
    pub fn left_out_of_list(&self, query: &ListQuery) -> Result<usize> {
        let (view, workspace) = (self.view()?, given(&query.scope.workspace));
        match view.beyond(&view.asked("", workspace)?, workspace)? {
            Some(beyond) => self.with_index(|index| query.filter(&beyond)?.count(index)),
            None => Ok(0),
        }
    }

    pub fn tasks(&self, query: &TaskQuery) -> Result<TaskListing> {
        let scope = Scope {
            types: vec![MemoryType::Task],
            workspace: query.workspace.clone(),
            // Finishing a task archives it.
            include_archived: query.include_archived || query.status == Some(TaskStatus::Done),
            ..Scope::default()
        };
        let mut filter = scope.filter(&self.view()?.asked("", given(&scope.workspace))?)?;
        if let Some(status) = query.status {
            filter.require(Condition::TaskStatus(status));
        }
        if let Some(before) = given(&query.due_before) {
            filter.require(Condition::DueBefore(&time::argument("due-before", before)?));
        }
        if query.detected {
            filter.require(Condition::Detected);
        }
        filter.after(&query.cursor);
        self.with_index(|index| {
            let (entries, next_cursor) = filter.page(index, query.limit)?;
            let tasks = entries
                .into_iter()
                .map(|entry| ListedTask::new(index, entry))
                .collect::<Result<_>>()?;
            Ok(TaskListing { tasks, next_cursor })
        })
    }
}

impl ListQuery {
    fn filter(&self, wall: &Wall) -> Result<Filter> {
        let para = given(&self.para);
        let scope = Scope {
            include_archived: self.scope.include_archived || para == Some("archive"),
            ..self.scope.clone()
        };
        let mut filter = scope.filter(wall)?;
        if let Some(para) = para {
            filter.require(Condition::InTopFolder(para));
        }
        Ok(filter)
    }
}

impl Filter {
    fn after(&mut self, cursor: &Option<String>) {
        if let Some(cursor) = given(cursor) {
            self.require(Condition::PathAfter(cursor));
        }
    }

    fn page(
        &self,
        index: &Index,
        limit: Option<usize>,
    ) -> Result<(Vec<IndexedMemory>, Option<String>)> {
        let limit = limit.unwrap_or(DEFAULT_PAGE).clamp(1, MAX_PAGE);
        let mut entries = self.entries(index, limit + 1)?;
        let next_cursor = (entries.len() > limit).then(|| entries[limit - 1].path.clone());
        entries.truncate(limit);
        Ok((entries, next_cursor))
    }
}

impl Listed {
    fn new(entry: IndexedMemory, now: jiff::Timestamp) -> Self {
        Self {
            age: entry.age(now, false),
            para: entry.path.split('/').next().unwrap_or_default().into(),
            archived: entry.id.is_archived(),
            path: entry.path,
            title: entry.title,
            memory_type: entry.memory_type,
            gist: entry.gist,
            workspace: entry.workspace,
            confidence: entry.confidence,
            importance: entry.importance,
            updated_at: entry.updated_at,
        }
    }
}

impl ListedTask {
    fn new(index: &Index, entry: IndexedMemory) -> Result<Self> {
        Ok(Self {
            blocked_by: index.blockers(&entry.path)?,
            archived: entry.id.is_archived(),
            path: entry.path,
            title: entry.title,
            task_status: entry.task_status,
            due_at: entry.due,
            workspace: entry.workspace,
            updated_at: entry.updated_at,
        })
    }
}
