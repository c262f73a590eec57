//! Seeing and steering automatic recall: `pause`, `resume`, `activity` and `try`.

use std::path::{Path, PathBuf};

use clap::Subcommand;
use memhtml_app::activity::{self, Activity};
use memhtml_app::chat::{self, Trial};
use memhtml_app::{memories, projects};
use memhtml_base::{Environment, ErrorKind, paths};
use memhtml_install::{Settings, hosts};
use serde_json::json;

use super::{Context, Failure, Reply};

#[derive(Subcommand)]
pub enum RecallControlCommand {
    /// Stop automatic recall and turn capture, everywhere or in one project
    Pause {
        /// Any folder of the project
        #[arg(long, value_name = "DIR")]
        project: Option<PathBuf>,
    },
    /// Start them again
    Resume {
        /// Any folder of the project
        #[arg(long, value_name = "DIR")]
        project: Option<PathBuf>,
    },
    /// Show what the tools were lately given, newest first
    Activity {
        /// Empty the log
        #[arg(long)]
        clear: bool,
    },
    /// Show what a tool would be given with this prompt
    Try {
        /// What someone might type
        prompt: String,
        /// The folder that the chat is in
        #[arg(long, value_name = "DIR")]
        project: Option<PathBuf>,
    },
}

pub fn run(command: RecallControlCommand, context: &Context) -> Result<Reply, Failure> {
    let env = &context.env;
    match command {
        RecallControlCommand::Pause { project } => set_paused(env, project.as_deref(), true),
        RecallControlCommand::Resume { project } => set_paused(env, project.as_deref(), false),
        RecallControlCommand::Activity { clear } => show_activity(env, clear),
        RecallControlCommand::Try { prompt, project } => try_prompt(context, &prompt, project),
    }
}

fn set_paused(env: &Environment, typed: Option<&Path>, paused: bool) -> Result<Reply, Failure> {
    let project = typed.map(|typed| project_folder(env, typed)).transpose()?;
    let settings = projects::set_paused(env, project.as_deref(), paused)?;
    let mut lines: Vec<String> = settings
        .paused_projects
        .iter()
        .map(|project| format!("Recall is paused in {}.", env.shorten(project)))
        .collect();
    let everywhere = match (settings.paused, lines.is_empty()) {
        (true, _) => "Recall is paused everywhere.",
        (false, true) => "Recall is on everywhere.",
        (false, false) => "Recall is on everywhere else.",
    };
    lines.push(everywhere.into());
    let data = json!({ "paused": settings.paused, "pausedProjects": settings.paused_projects });
    Ok(Reply::new("recall.pause", data).with_text(lines.join("\n")))
}

/// The git top level, or the folder itself where there is none. One that is gone can be resumed.
fn project_folder(env: &Environment, typed: &Path) -> Result<PathBuf, Failure> {
    let folder = paths::real(&env.absolute(typed));
    if Settings::load(env)?.paused_projects.contains(&folder) {
        return Ok(folder);
    }
    if !folder.is_dir() {
        let message = format!("{} is not a folder.", folder.display());
        return Err(Failure::new(ErrorKind::InvalidFlag, message));
    }
    Ok(memhtml_install::project_root(env, &folder).unwrap_or(folder))
}

fn show_activity(env: &Environment, clear: bool) -> Result<Reply, Failure> {
    if clear {
        activity::clear(env)?;
    }
    let entries = activity::read(env)?;
    let text = match entries.as_slice() {
        [] => "The activity log is empty.".into(),
        all => all
            .iter()
            .map(|entry| describe(env, entry))
            .collect::<Vec<_>>()
            .join("\n"),
    };
    Ok(Reply::new("recall.activity", json!({ "entries": entries })).with_text(text))
}

fn describe(env: &Environment, entry: &Activity) -> String {
    let name = hosts::find(&entry.host).map_or(entry.host.as_str(), |host| host.name);
    let project = entry.project.as_deref().map(|path| env.shorten(path));
    let mut lines = vec![format!(
        "{}  {name}  {}  {} ms  {}",
        entry.at,
        entry.event.name(),
        entry.duration_ms,
        project.unwrap_or_default(),
    )];
    if entry.memories.is_empty() {
        lines.push(entry.outcome.sentence().into());
    }
    lines.extend(
        entry
            .memories
            .iter()
            .map(|memory| format!("{} [{}]", memory.title, memory.path)),
    );
    lines.extend(entry.detail.clone());
    // A folder's name or a title must not reach the terminal as an escape sequence.
    let printable = |line: &String| line.replace(char::is_control, " ");
    lines
        .iter()
        .map(printable)
        .collect::<Vec<_>>()
        .join("\n    ")
}

fn try_prompt(context: &Context, prompt: &str, typed: Option<PathBuf>) -> Result<Reply, Failure> {
    let env = &context.env;
    let folder = typed.map_or_else(|| env.cwd.clone(), |typed| env.absolute(typed));
    let named = context.repo_was_given.then_some(context.store.as_path());
    let store = memories::pick(env, named, Some(&folder))?;
    let trial = chat::try_prompt(env, &store, prompt, Some(&folder), None)?;
    Ok(Reply::new("recall.trial", &trial).with_text(describe_trial(&trial)))
}

fn describe_trial(trial: &Trial) -> String {
    let mut text = match trial.text.as_str() {
        "" => "No memory is relevant, so nothing would be given.".to_owned(),
        given => given.into(),
    };
    if trial.is_unread {
        text += "\nThe prompt is not in English, so only its words were matched. `memhtml model install --multilingual` reads it.";
    }
    if trial.paused {
        text += "\nRecall is paused here, so a real prompt would get nothing.";
    }
    text
}
