//! `memhtml integrations uninstall`.

use std::path::PathBuf;

use clap::Args;
use memhtml_app::connections::leaving::{self, Leftover};
use memhtml_base::{ErrorKind, LeftoverKind};
use serde_json::json;

use super::Selection;
use super::change::Flags;
use super::run::Run;
use crate::cli::output::printable;
use crate::cli::reply::to_value;
use crate::cli::{Context, Failure, Reply};

#[derive(Args)]
pub struct Uninstall {
    #[command(flatten)]
    selection: Selection,
    /// Every connection: the user's, each profile's and each remembered project's
    #[arg(long, conflicts_with_all = ["host", "project"])]
    everything: bool,
    #[command(flatten)]
    flags: Flags,
    /// Remove edited memhtml entries too, after a backup beside each file
    #[arg(long, conflicts_with = "keep_modified")]
    remove_modified: bool,
    /// Also delete the copies of configs, chat history and activity log. This cannot be undone
    #[arg(long, requires = "everything", conflicts_with_all = ["host", "project"])]
    remove_leftovers: bool,
}

impl Uninstall {
    pub fn run(self, context: &Context) -> Result<Reply, Failure> {
        let env = &context.env;
        let selected = self.selection.resolve(env)?;
        if selected.host.is_none() && !self.everything {
            return Err(Failure::new(
                ErrorKind::MissingArgument,
                "Name the tool to disconnect, or give --everything.",
            )
            .suggest("memhtml integrations list"));
        }
        let before = selected.statuses(env, self.everything)?;
        let run = Run {
            verb: "uninstall",
            context,
            selected: &selected,
            dry_run: self.flags.dry_run,
        };
        let consent = self.flags.consent(self.remove_modified);
        let (plan, outcomes) = run.execute(&leaving::requests(&before, &consent))?;
        let (mut data, mut text) = run.describe(&plan, &outcomes, |target| {
            let status = before.iter().find(|status| status.target == *target);
            json!({ "state": status.map(|status| status.state) })
        });
        let has_left = outcomes.iter().all(|outcome| outcome.problems.is_empty());
        if self.everything && has_left && !run.dry_run {
            let used = before.iter().filter_map(|status| status.choices.as_ref());
            let stores = used.map(|choices| &choices.store).chain([&context.store]);
            let stores: Vec<PathBuf> = stores.cloned().collect();
            memhtml_install::remove_program_copy(env);
            if self.remove_leftovers {
                leaving::remove_leftovers(env, &stores)
                    .map_err(|error| Failure::from(error).despite(data.clone(), text.clone()))?;
            }
            let leftovers = leaving::leftovers(env, &stores);
            let kept = leaving::kept(env, &stores)
                .map_err(|error| Failure::from(error).despite(data.clone(), text.clone()))?;
            text += &describe(context, &leftovers);
            for one in &kept {
                let places = printable(&one.places.join(", ")).to_string();
                text += &format!("\nNever removed: {} {places}", one.description);
            }
            data["kept"] = to_value(&kept);
            data["leftovers"] = to_value(&leftovers);
        }
        run.reply(&outcomes, data, text)
    }
}

fn describe(context: &Context, leftovers: &[Leftover]) -> String {
    let env = &context.env;
    let mut text = String::from("\n\nYour memories and memhtml's own settings stay.");
    if leftovers.is_empty() {
        return text;
    }
    text += " So do:\n";
    let mut stores = vec![&context.store];
    for leftover in leftovers {
        text += &format!("  {}\n", leftover.description);
        for path in &leftover.paths {
            text += &format!("    {}\n", printable(&env.shorten(path)));
        }
        if leftover.kind == LeftoverKind::ChatHistory {
            stores = leftover.paths.iter().collect();
        }
    }
    text += "To delete these:";
    for store in stores {
        let repo = memhtml_install::typed_command(env.os, &["--repo".into(), env.text(store)]);
        text += &format!(
            "\n  memhtml integrations uninstall --everything --remove-leftovers {}",
            printable(&repo)
        );
    }
    text
}
