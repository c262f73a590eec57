//! `memhtml purge`.

use clap::Args;
use memhtml_app::memories::{ChatTurn, PurgeTarget};
use memhtml_app::purge::{self, PurgeReport};
use memhtml_base::ErrorKind;

use super::output::printable;
use super::reply::to_value;
use super::{Context, Failure, Reply, memory};

#[derive(Args)]
pub struct PurgeCommand {
    /// The memories' paths. Each may be archived, or left only in the history
    #[arg(value_name = "PATH", required_unless_present = "workspace")]
    path: Vec<String>,
    /// All the memories of the project with this workspace, as `memhtml projects` lists it
    #[arg(long, conflicts_with = "path")]
    workspace: Option<String>,
    /// Delete only if the plan is still the one that gave this `review`
    #[arg(long, value_name = "REVIEW", requires = "yes")]
    expect: Option<String>,
    /// Delete it. Without this, say what would go and where copies may remain
    #[arg(long)]
    yes: bool,
}

impl PurgeCommand {
    pub fn run(self, context: &Context) -> Result<Reply, Failure> {
        let store = memhtml_app::memories::open(&context.env, memory::root(context)?)?;
        let paths = PurgeTarget::Paths(self.path);
        let target = self.workspace.map_or(paths, PurgeTarget::Project);
        if self.yes {
            let done = purge::run(&context.env, &store, &target, self.expect.as_deref())?;
            return Ok(Reply::new("memory.purged", &done).with_text(text(&done)));
        }
        // A failure, so that no script takes it for a deletion.
        let plan = purge::plan(&context.env, &store, &target)?;
        Err(
            Failure::new(ErrorKind::MissingArgument, "Nothing was deleted.")
                .suggest("Add --yes to delete it for good. That cannot be undone.")
                .despite(to_value(&plan), text(&plan)),
        )
    }
}

fn text(report: &PurgeReport) -> String {
    let found = &report.found;
    let deletes = match report.purged {
        true => "Deleted",
        false => "This would delete",
    };
    let noun = match found.versions {
        1 => "version",
        _ => "versions",
    };
    let wordings = found.wordings.iter();
    let wordings = wordings.map(|one| format!("{} {}: {}", one.at, one.title, one.text));
    let kept = found.wordings_kept.iter();
    let kept = kept.map(|one| format!("{} (in {})", one.text, one.stays_in.join(", ")));
    let turns = |all: &[ChatTurn]| {
        Vec::from_iter(all.iter().map(|one| format!("{} {}", one.at, one.excerpt)))
    };
    let mut lines = vec![format!(
        "{deletes} {} {noun} from the files and the history.",
        found.versions
    )];
    for (heading, items) in [
        ("Files:", &found.files),
        ("What they have said:", &wordings.collect()),
        ("Commit messages:", &found.messages),
        ("Turns of saved chats:", &turns(&found.chats)),
        ("Only their links to it, from:", &found.unlinked),
        (
            "What other memories say too, or once did, and keep:",
            &kept.collect(),
        ),
        (
            "Saved chats that may be about it, and stay:",
            &turns(&found.chats_kept),
        ),
        ("Copies may remain in:", &report.copies),
    ] {
        lines.extend((!items.is_empty()).then(|| heading.to_owned()));
        lines.extend(items.iter().map(|item| format!("  {item}")));
    }
    lines.push(report.node_tool.clone());
    printable(&lines.join("\n"))
}
