//! `memhtml sync`.

use std::path::PathBuf;

use clap::Args;
use memhtml_app::memories::Synced;
use memhtml_app::sync::{self, Cloud, Leave, Route, SyncStatus};
use serde::Serialize;

use super::{Context, Failure, Reply, memory};

pub const TYPE: &str = "sync.report";

#[derive(Args)]
pub struct SyncCommand {
    /// Sync through a folder that your computers share, from now on
    #[arg(long, value_name = "DIR", conflicts_with_all = ["remote", "off"])]
    folder: Option<PathBuf>,
    /// Sync through a git remote, with your own git program, from now on
    #[arg(long, value_name = "URL", conflicts_with = "off")]
    remote: Option<String>,
    /// Stop syncing. What was sent stays where it is
    #[arg(long)]
    off: bool,
    /// After a purge, replace the remote's history with one that lacks the purged memory
    #[arg(long, conflicts_with_all = ["folder", "off"])]
    overwrite_remote: bool,
}

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    status: SyncStatus,
    #[serde(flatten)]
    synced: Synced,
}

impl SyncCommand {
    pub fn run(self, context: &Context) -> Result<Reply, Failure> {
        let (env, root) = (&context.env, memory::root(context)?);
        let leave = Leave {
            to_prompt: context.terminal,
            to_overwrite_remote: self.overwrite_remote,
            to_commit_hand_edits: false,
        };
        let route = self
            .folder
            .map(Route::Folder)
            .or(self.remote.map(Route::Remote));
        let mut lines = Vec::from_iter(route.is_some().then(|| sync::READABLE.to_owned()));
        let synced = match route {
            Some(route) => sync::start(env, root, route, leave)?,
            None if self.off => sync::stop(env, root).map(|()| Synced::default())?,
            None => sync::now(env, root, leave)?,
        };
        let report = Report {
            status: sync::status(env, root)?,
            synced,
        };
        match self.off {
            true => lines.push(
                "Syncing is off. What was sent stays there, even if you delete it for good here."
                    .into(),
            ),
            false => lines.extend(describe(&report)),
        }
        Ok(Reply::new(TYPE, report).with_text(lines.join("\n")))
    }
}

fn describe(Report { status, synced }: &Report) -> Vec<String> {
    let sent = if synced.sent {
        "Sent this computer's changes"
    } else {
        "Nothing to send"
    };
    let mut lines = vec![format!(
        "Memory files received: {}. {sent}.",
        synced.received
    )];
    if synced.waiting > 0 {
        lines.push(format!("Files still on their way: {}.", synced.waiting));
    }
    for name in &synced.yet_to_purge {
        lines.push(format!("The files of {name} still hold something that was deleted for good, until it next syncs."));
    }
    for other in status.computers.iter().filter(|one| !one.is_this_one) {
        lines.push(format!(
            "{}: last heard from {}",
            other.name,
            other.last_heard.as_deref().unwrap_or("never")
        ));
    }
    lines.extend(status.cloud.iter().map(Cloud::warning));
    lines
}
