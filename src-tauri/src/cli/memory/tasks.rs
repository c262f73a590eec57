//! `memhtml task`.

use clap::Subcommand;
use memhtml_app::memories::{Draft, MemoryType, Store, TaskQuery, TaskStatus, Text};
use serde_json::json;

use super::flags::{LabelFlags, PageFlags, ProvenanceFlags, SecretFlag, one_of};
use crate::cli::{Failure, Reply};

#[derive(Subcommand)]
pub enum Command {
    /// Add a task
    Add {
        /// What is to be done
        #[arg(long, allow_hyphen_values = true)]
        title: String,
        /// The task in one sentence [default: the title]
        #[arg(long, allow_hyphen_values = true)]
        claim: Option<String>,
        /// A paragraph of detail; repeatable
        #[arg(long, allow_hyphen_values = true)]
        body: Vec<String>,
        /// Where it stands
        #[arg(long, default_value = "todo", value_parser = one_of::<TaskStatus>(TaskStatus::NAMES))]
        status: TaskStatus,
        /// When it is due, such as 2026-01-31
        #[arg(long, value_name = "TIME")]
        due: Option<String>,
        #[command(flatten)]
        labels: LabelFlags,
        #[command(flatten)]
        provenance: ProvenanceFlags,
        #[command(flatten)]
        secrets: SecretFlag,
    },
    /// Set a task's status; done also archives it
    Status {
        /// The task's path
        path: String,
        /// Where it stands now
        #[arg(value_parser = one_of::<TaskStatus>(TaskStatus::NAMES))]
        status: TaskStatus,
        /// Why, for the commit message
        #[arg(long)]
        reason: Option<String>,
        #[command(flatten)]
        secrets: SecretFlag,
    },
    /// List tasks by path
    List {
        /// Only with this status
        #[arg(long, value_parser = one_of::<TaskStatus>(TaskStatus::NAMES))]
        status: Option<TaskStatus>,
        /// Only this project's
        #[arg(long)]
        workspace: Option<String>,
        /// Only those due before this time
        #[arg(long, value_name = "TIME")]
        due_before: Option<String>,
        /// Archived tasks too
        #[arg(long)]
        include_archived: bool,
        /// Only those that the Node tool's sleep found
        #[arg(long)]
        detected: bool,
        #[command(flatten)]
        page: PageFlags,
    },
}

impl Command {
    pub fn run(self, store: &Store) -> Result<Reply, Failure> {
        Ok(match self {
            Self::Add {
                title,
                claim,
                body,
                status,
                due,
                labels,
                provenance,
                secrets,
            } => {
                let text = Text::Claim {
                    claim: claim.unwrap_or_else(|| title.clone()),
                    body,
                };
                let written = secrets.on(store).write(&Draft {
                    workspace: labels.workspace,
                    tags: labels.tag,
                    entities: labels.entity,
                    provenance: provenance.into(),
                    task_status: Some(status),
                    due,
                    ..Draft::new(&title, MemoryType::Task, text)
                })?;
                let mut data = json!({
                    "path": written.path,
                    "created": written.created,
                    "deduped": written.deduped,
                    "existingPath": written.existing_path,
                    "taskStatus": status,
                    "dueAt": store.peek(&written.path)?.metas.due_at,
                    "commitSha": written.commit_sha,
                });
                if !written.warnings.is_empty() {
                    data["warnings"] = json!(written.warnings);
                }
                Reply::new("task.written", data).with_text(super::writing::sentence(&written))
            }
            Self::Status {
                path,
                status,
                reason,
                secrets,
            } => Reply::new(
                "task.updated",
                secrets
                    .on(store)
                    .set_task_status(&path, status, reason.as_deref())?,
            ),
            Self::List {
                status,
                workspace,
                due_before,
                include_archived,
                detected,
                page,
            } => {
                let PageFlags { limit, cursor } = page;
                let query = TaskQuery {
                    status,
                    workspace,
                    due_before,
                    include_archived,
                    detected,
                    limit,
                    cursor,
                };
                Reply::new("task.list", store.tasks(&query)?)
            }
        })
    }
}
