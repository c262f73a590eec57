//! `memhtml purge`.

use clap::Args;
use memhtml_app::purge::{self, PurgeReport};
use memhtml_base::ErrorKind;

use super::output::printable;
use super::reply::to_value;
use super::{Context, Failure, Reply, memory};

#[derive(Args)]
pub struct PurgeCommand {
    /// The memory's path. It may be archived, or left only in the history
    path: String,
    /// Delete it. Without this, say what would go and where copies may remain
    #[arg(long)]
    yes: bool,
}

impl PurgeCommand {
    pub fn run(self, context: &Context) -> Result<Reply, Failure> {
        let store = memhtml_app::memories::open(&context.env, memory::root(context)?)?;
        if self.yes {
            let done = purge::run(&context.env, &store, &self.path, None)?;
            return Ok(Reply::new("memory.purged", &done).with_text(text(&done)));
        }
        // A failure, so that no script takes it for a deletion.
        let plan = purge::plan(&context.env, &store, &self.path)?;
        Err(
            Failure::new(ErrorKind::MissingArgument, "Nothing was deleted.")
                .suggest("Add --yes to delete it for good. That cannot be undone.")
                .despite(to_value(&plan), text(&plan)),
        )
    }
}

fn text(report: &PurgeReport) -> String {
    let (deletes, unlinks) = match report.purged {
        true => ("Deleted", "Removed"),
        false => ("This would delete", "It would remove"),
    };
    let noun = if report.versions == 1 {
        "version"
    } else {
        "versions"
    };
    let mut lines = vec![format!(
        "{deletes} {} {noun} of {} from the files and the history.",
        report.versions, report.path
    )];
    let unlinks = format!("{unlinks} the links to it from:");
    for (heading, items) in [
        ("Files:", &report.files),
        (&unlinks, &report.unlinked),
        ("Copies may remain in:", &report.copies),
    ] {
        lines.extend((!items.is_empty()).then(|| heading.to_owned()));
        lines.extend(items.iter().map(|item| format!("  {item}")));
    }
    lines.push(report.node_tool.clone());
    printable(&lines.join("\n"))
}
