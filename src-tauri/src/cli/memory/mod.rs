//! The commands that work on the memory store.

mod apply;
mod editing;
mod flags;
mod lookup;
mod tasks;
mod upkeep;
mod writing;

use std::ffi::OsString;
use std::path::Path;

use clap::{Args, Subcommand};
use memhtml_app::memories::Store;
use memhtml_app::{health, projects};
use memhtml_base::ErrorKind;
use serde_json::json;

use super::{Context, Failure, Reply};

#[derive(Subcommand)]
pub enum MemoryCommand {
    /// Create the memory folder; safe to repeat
    Init,
    #[command(flatten)]
    Writing(writing::Command),
    #[command(flatten)]
    Editing(editing::Command),
    #[command(flatten)]
    Lookup(lookup::Command),
    /// Add, update and list tasks
    #[command(subcommand)]
    Task(tasks::Command),
    /// Update or rebuild the search index
    #[command(subcommand)]
    Index(upkeep::IndexCommand),
    /// Index, search or clear session history
    #[command(subcommand)]
    Trace(upkeep::TraceCommand),
    /// Count the memories and check the store's health
    Status,
    /// Clear what stops the store from taking a write. No commit or file is lost
    Mend,
    #[command(hide = true, aliases = ["exec", "eval", "publish", "state", "entity", "doctor"])]
    Sleep(NodeOnly),
}

#[derive(Args)]
pub struct NodeOnly {
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    ignored: Vec<OsString>,
}

pub fn run(command: MemoryCommand, context: &Context, is_for_chat: bool) -> Result<Reply, Failure> {
    let open = |root| projects::as_command(&context.env, root, is_for_chat);
    let store = || Ok::<_, Failure>(open(root(context)?)?);
    match command {
        MemoryCommand::Init => {
            let report = Store::init(root(context)?)?;
            let verb = if report.created { "Created" } else { "Found" };
            let text = format!("{verb} the memory folder {}.", report.root.display());
            if let Some(cloud) = memhtml_app::sync::cloud_around(&context.env, &report.root) {
                eprintln!("{}", cloud.warning());
            }
            Ok(Reply::new("repo.init", report).with_text(text))
        }
        MemoryCommand::Writing(command) => command.run(&store()?),
        MemoryCommand::Editing(command) => command.run(&store()?),
        MemoryCommand::Lookup(command) => command.run(&store()?),
        MemoryCommand::Task(command) => command.run(&store()?),
        MemoryCommand::Index(command) => command.run(&store()?),
        MemoryCommand::Trace(command) => command.run(&store()?, &context.env),
        MemoryCommand::Status => upkeep::status(&store()?),
        MemoryCommand::Mend => {
            let mended = health::mend_store(&context.env, root(context)?)?;
            let text = [&mended[..], &["The memory folder takes writes."]].concat();
            Ok(Reply::new("repo.mended", json!({ "mended": mended })).with_text(text.join("\n")))
        }
        MemoryCommand::Sleep(_) => Err(left_to_node(ErrorKind::UnknownCommand, "This command")),
    }
}

pub fn root(context: &Context) -> Result<&Path, Failure> {
    let is_on = |value: &str| !["0", "false", "no", "off"].contains(&value.to_lowercase().as_str());
    if context
        .env
        .var("MEMHTML_REFUSE_ENV_ROOT")
        .is_some_and(is_on)
        && !context.repo_was_given
    {
        let message = "MEMHTML_REFUSE_ENV_ROOT is set, so the memory folder must be named.";
        return Err(Failure::new(ErrorKind::RepoRequired, message).suggest("Add --repo DIR."));
    }
    Ok(&context.store)
}

fn left_to_node(kind: ErrorKind, what: &str) -> Failure {
    let message = format!("{what} is only in the Node tool, as are sleep, exec, eval and publish.");
    Failure::new(kind, message)
        .suggest("Run it with `npx memhtml`; both programs can share one store.")
}
