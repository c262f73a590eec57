//! `memhtml sync`.

use std::path::PathBuf;

use clap::{ArgGroup, Args};
use memhtml_app::sync::{self, Allowed, Cloud, SyncChange, SyncDone, SyncStatus};
use memhtml_base::ErrorKind;
use serde::Serialize;
use serde_json::json;

use super::{Context, Failure, Reply, memory};

pub const TYPE: &str = "sync.report";

#[derive(Args)]
#[command(group(ArgGroup::new("change").args(["folder", "remote", "off", "resume", "show_code", "encrypt", "remove"])))]
pub struct SyncCommand {
    /// Sync through a folder that your computers share, from now on. The first computer is given its code
    #[arg(long, value_name = "DIR")]
    folder: Option<PathBuf>,
    /// The code of a folder that another computer uses already
    #[arg(long, value_name = "CODE", requires = "folder")]
    code: Option<String>,
    /// Sync through a git remote, with your own git program, from now on
    #[arg(long, value_name = "URL")]
    remote: Option<String>,
    /// Stop syncing. What was sent stays where it is
    #[arg(long)]
    off: bool,
    /// Go on syncing as the memory folder did that this one took the place of
    #[arg(long)]
    resume: bool,
    /// Print the shared folder's code, and do not sync
    #[arg(long)]
    show_code: bool,
    /// Encrypt a folder that an earlier version set up, and remove its plain files
    #[arg(long)]
    encrypt: bool,
    /// Remove the computer with this id from the shared folder
    #[arg(long, value_name = "ID")]
    remove: Option<String>,
    /// Give the shared folder a new code
    #[arg(long, conflicts_with_all = ["folder", "remote", "off", "resume", "show_code", "encrypt"])]
    new_code: bool,
    /// Carry out --encrypt, --remove or --new-code, which otherwise only say what they would do
    #[arg(long)]
    yes: bool,
    /// After a purge, replace the remote's history with one that lacks the purged memory
    #[arg(long, conflicts_with_all = ["folder", "off"])]
    overwrite_remote: bool,
    /// Let the remote have this private project, from now on
    #[arg(long, value_name = "WORKSPACE", conflicts_with_all = ["folder", "off"])]
    send_private: Vec<String>,
}

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    status: SyncStatus,
    #[serde(flatten)]
    done: SyncDone,
}

impl SyncCommand {
    pub fn run(self, context: &Context) -> Result<Reply, Failure> {
        let (env, root) = (&context.env, memory::root(context)?);
        let change = self.change();
        let plan = match self.yes {
            true => Vec::new(),
            false => sync::review(env, root, &change)?,
        };
        let allowed = Allowed {
            to_prompt: context.terminal,
            to_overwrite_remote: self.overwrite_remote,
            to_commit_hand_edits: false,
            private_projects: self.send_private,
        };
        let (mut done, mut lines) = (SyncDone::default(), Vec::new());
        if self.show_code {
            done.code = Some(sync::code(env, root)?.ok_or_else(sync::has_no_code)?);
        } else if plan.is_empty() {
            done = sync::change(env, root, change, &allowed)?;
        } else {
            // A failure, so that no script takes it for done.
            return Err(
                Failure::new(ErrorKind::MissingArgument, "Nothing was changed.")
                    .suggest("Add --yes to do it.")
                    .despite(json!({ "plan": plan }), plan.join("\n")),
            );
        }
        let mut status = sync::status(env, root)?;
        let is_plain = status.folder.is_some() && !status.encrypted;
        if self.off {
            lines.push(
                "Syncing is off. What was sent stays there, even if you delete it for good here."
                    .into(),
            );
        } else if !self.show_code {
            lines.push(what_travelled(&done, is_plain));
        }
        if is_plain {
            let warning = format!("{} Run `memhtml sync --encrypt`.", sync::NOT_ENCRYPTED);
            status.pending.warnings.push(warning);
        } else if status.pending.left_over > 0 {
            status.pending.warnings.push(format!(
                "Files in the shared folder that were written without its present code, and are not read: {}. See `memhtml sync --encrypt`.",
                status.pending.left_over
            ));
        }
        lines.extend(self.remote.map(|_| sync::READABLE_REMOTE.into()));
        lines.extend(done.code.iter().map(|code| {
            format!("The code is {code}. Enter it on each of your other computers, and keep it safe: without it nobody can read the shared folder.")
        }));
        lines.extend(describe(&status));
        Ok(Reply::new(TYPE, Report { status, done }).with_text(lines.join("\n")))
    }

    fn change(&self) -> SyncChange {
        let (code, new_code) = (self.code.clone(), self.new_code);
        match (
            self.folder.clone(),
            self.remote.clone(),
            self.remove.clone(),
        ) {
            (Some(folder), ..) => SyncChange::Folder { folder, code },
            (_, Some(url), _) => SyncChange::Remote { url },
            (.., Some(id)) => SyncChange::Remove { id, new_code },
            _ if self.off => SyncChange::Stop,
            _ if self.resume => SyncChange::Resume,
            _ if self.encrypt => SyncChange::Encrypt,
            _ if new_code => SyncChange::NewCode,
            _ => SyncChange::Now,
        }
    }
}

fn what_travelled(done: &SyncDone, is_plain: bool) -> String {
    let sent = match done.sent {
        true => "Sent this computer's changes.",
        false if is_plain => "Nothing was sent.",
        false => "Nothing to send.",
    };
    let purged = match done.purged {
        true => " What was deleted for good elsewhere has been deleted here too.",
        false => "",
    };
    format!("Memory files received: {}. {sent}{purged}", done.received)
}

fn describe(status: &SyncStatus) -> Vec<String> {
    let mut lines = Vec::new();
    if status.pending.waiting > 0 {
        lines.push(format!(
            "Files still on their way: {}.",
            status.pending.waiting
        ));
    }
    for name in &status.pending.yet_to_purge {
        lines.push(format!("The files of {name} still hold something that was deleted for good, until it next syncs."));
    }
    for other in status.computers.iter().filter(|one| !one.is_this_one) {
        let heard = other.last_heard.as_deref().unwrap_or("never");
        lines.push(format!(
            "{} ({}): last heard from {heard}",
            other.name, other.id
        ));
    }
    lines.extend(status.pending.warnings.iter().cloned());
    lines.extend(status.cloud.iter().map(Cloud::warning));
    lines
}
