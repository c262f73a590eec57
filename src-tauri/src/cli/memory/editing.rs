//! The commands that edit a memory in place, show its versions and bring it back from the archive.

use clap::{ArgGroup, Subcommand};
use memhtml_app::memories::{Caller, Edit, Steering, Store, Version};
use serde_json::json;

use super::flags::SecretFlag;
use crate::cli::output::printable;
use crate::cli::{Failure, Reply};

#[derive(Subcommand)]
pub enum Command {
    /// Change a memory's text or title; its path stays
    #[command(
        group = ArgGroup::new("change").required(true).multiple(true),
        after_help = "Example:\n  memhtml edit areas/inbox/database.html --body 'We run Postgres 16.'"
    )]
    Edit {
        /// The memory's path
        path: String,
        /// The whole new text. Blank lines part paragraphs, and backticks fence code
        #[arg(
            long,
            value_name = "TEXT",
            allow_hyphen_values = true,
            group = "change"
        )]
        body: Option<String>,
        /// The new title
        #[arg(long, allow_hyphen_values = true, group = "change")]
        title: Option<String>,
        /// Go back to the title and text of this version
        #[arg(long, value_name = "COMMIT", group = "change", conflicts_with = "body")]
        to: Option<String>,
        /// The last day on which it holds, such as 2026-01-31. An empty one takes its end away
        #[arg(long, value_name = "DATE", group = "change")]
        valid_until: Option<String>,
        /// When it is given: at every chat's start, as usual, or only when a tool searches for it
        #[arg(long, value_name = "WHEN", group = "change", value_parser = ["pinned", "usual", "only-when-asked"])]
        give: Option<String>,
        /// Refuse unless the memory still has this content hash
        #[arg(long, value_name = "HASH")]
        expect: Option<String>,
        #[command(flatten)]
        secrets: SecretFlag,
    },
    /// List a memory's versions, with who made each and when
    Versions {
        /// The memory's path
        path: String,
    },
    /// Bring a memory back from the archive
    Restore {
        /// Its path in the archive
        archive_path: String,
    },
}

impl Command {
    pub fn run(self, store: &Store) -> Result<Reply, Failure> {
        let store = &store.clone().with_caller(Caller {
            tool: Some("cli".into()),
            ..store.caller().clone()
        });
        Ok(match self {
            Self::Edit {
                path,
                body,
                title,
                to,
                valid_until,
                give,
                expect,
                secrets,
            } => {
                let edit = Edit {
                    title,
                    text: body,
                    version: to,
                    valid_until,
                    steering: give.map(|when| match when.as_str() {
                        "pinned" => Steering::Pinned,
                        "only-when-asked" => Steering::OnlyWhenAsked,
                        _ => Steering::Usual,
                    }),
                    expected: expect,
                    ..Edit::default()
                };
                let edited = secrets.on(store).edit(&path, &edit)?;
                let verb = if edited.unchanged {
                    "Unchanged:"
                } else {
                    "Edited"
                };
                let mut lines = vec![printable(&format!("{verb} {}", edited.path))];
                lines.extend(edited.warnings.iter().cloned());
                Reply::new("memory.edited", edited).with_text(lines.join("\n"))
            }
            Self::Versions { path } => {
                let (path, versions) = (store.peek(&path)?.path, store.versions(&path)?);
                let lines: Vec<_> = versions.iter().map(line).collect();
                Reply::new(
                    "memory.versions",
                    json!({ "path": path, "versions": versions }),
                )
                .with_text(lines.join("\n"))
            }
            Self::Restore { archive_path } => {
                let restored = store.restore(&[archive_path])?;
                let memory = &restored.memories[0];
                let verb = if memory.deduped {
                    "Already active as"
                } else {
                    "Restored"
                };
                let data = json!({
                    "path": memory.path,
                    "archivePath": memory.from,
                    "deduped": memory.deduped,
                    "commitSha": restored.commit_sha,
                });
                Reply::new("memory.restored", data)
                    .with_text(printable(&format!("{verb} {}", memory.path)))
            }
        })
    }
}

fn line(version: &Version) -> String {
    let commit = version.commit_sha.as_deref().and_then(|sha| sha.get(..10));
    let opening = version.body.lines().next().unwrap_or_default();
    printable(&format!(
        "{:10}  {}  {:8}  {:8}  {}",
        commit.unwrap_or("-"),
        version.at,
        version.change.as_str(),
        version.author.as_deref().unwrap_or("-"),
        opening.chars().take(80).collect::<String>()
    ))
}
