//! `memhtml projects`: which workspace belongs to which project, and what holds there.

use std::path::PathBuf;

use clap::{Subcommand, ValueEnum};
use memhtml_app::memories::Project;
use memhtml_app::projects::{self, ProjectChange};
use memhtml_install::{Mode, project_root};
use serde_json::json;

use super::output::printable;
use super::{Context, Failure, Reply};

#[derive(Subcommand)]
pub enum ProjectsCommand {
    /// List the store's projects, and the workspaces that match by name alone
    List,
    /// Give a workspace to the project in a folder
    Assign {
        /// As `projects list` shows it
        workspace: String,
        /// Any folder of the project. Without one, the workspace matches by name again
        folder: Option<PathBuf>,
    },
    /// Change the name that a project is shown and asked for by
    Rename {
        /// As `projects list` shows it
        workspace: String,
        /// The new name
        name: String,
    },
    /// Make a workspace part of another project
    Merge {
        /// As `projects list` shows it
        workspace: String,
        /// The other project's workspace
        into: String,
    },
    /// Choose what holds in the project in a folder
    Set {
        /// Any folder of the project
        folder: PathBuf,
        /// Keep everything that is saved there to that project
        #[arg(long, value_name = "true|false")]
        private: Option<bool>,
        /// Less recall than each tool's own mode gives
        #[arg(long, value_enum)]
        recall: Option<Recall>,
    },
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Recall {
    Inherit,
    Session,
    None,
}

pub fn run(command: ProjectsCommand, context: &Context) -> Result<Reply, Failure> {
    let (env, root) = (&context.env, super::memory::root(context)?);
    let change = match command {
        ProjectsCommand::List => None,
        ProjectsCommand::Assign { workspace, folder } => Some(ProjectChange::Assign {
            workspace,
            folder: folder.map(|typed| env.absolute(typed)),
        }),
        ProjectsCommand::Rename { workspace, name } => {
            Some(ProjectChange::Rename { workspace, name })
        }
        ProjectsCommand::Merge { workspace, into } => {
            Some(ProjectChange::Merge { workspace, into })
        }
        ProjectsCommand::Set {
            folder,
            private,
            recall,
        } => {
            let folder = project_root(env, &folder)?;
            if let Some(recall) = recall {
                projects::set_recall_mode(env, &folder, recall.into())?;
            }
            private.map(|private| ProjectChange::KeepPrivate {
                workspace: None,
                folder: Some(folder),
                private,
            })
        }
    };
    if let Some(change) = change {
        projects::change(env, root, &change)?;
    }
    let rows = projects::list(env, root)?;
    let mut text: String = match rows.as_slice() {
        [] => "No memory belongs to a project.".into(),
        all => all.iter().map(describe).collect::<Vec<_>>().join("\n"),
    };
    let warnings = projects::privacy_warnings(env, root, &rows)?;
    let mut data = json!({ "projects": rows });
    if !warnings.is_empty() {
        text += &format!(
            "\n\n{}\n`memhtml check list` offers to move them.",
            warnings.join("\n")
        );
        data["warnings"] = warnings.into();
    }
    Ok(Reply::new("projects.list", data).with_text(printable(&text)))
}

fn describe(row: &Project) -> String {
    let folders = row
        .folders
        .iter()
        .map(|folder| folder.display().to_string());
    let notes = [
        (!row.owned).then(|| "matches by name".into()),
        row.private.then(|| "private".into()),
        row.problem.clone(),
    ];
    let details: Vec<_> = row
        .remotes
        .iter()
        .cloned()
        .chain(folders)
        .chain(notes.into_iter().flatten())
        .collect();
    format!(
        "{}  [{}]  {} memories\n    {}",
        row.label,
        row.workspace,
        row.memories,
        details.join(", ")
    )
}

impl From<Recall> for Option<Mode> {
    fn from(recall: Recall) -> Self {
        match recall {
            Recall::Inherit => None,
            Recall::Session => Some(Mode::Session),
            Recall::None => Some(Mode::None),
        }
    }
}
