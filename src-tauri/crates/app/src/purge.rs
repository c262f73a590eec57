//! Deleting memories for good, from the store and from our records outside it.

use memhtml_base::{Environment, Error, ErrorKind, Result, digest};
use memhtml_store::{Findings, PurgePlan, PurgeTarget, Store};
use serde::Serialize;
use ts_rs::TS;

use crate::sync::{self, Allowed};

const NODE_TOOL: &str = "If you use the Node tool on this folder, it will need `memhtml index \
    rebuild`. Its index is deleted, with the embeddings and transcripts in it.";

#[derive(Debug, Clone, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct PurgeReport {
    /// The first that was asked for. Empty for a project.
    pub path: String,
    /// False while it is only a plan.
    pub purged: bool,
    #[serde(flatten)]
    pub found: Findings,
    /// Stands for all that the plan shows.
    pub review: String,
    /// A sentence for each place where a copy may remain.
    pub copies: Vec<String>,
    pub node_tool: String,
    pub has_node_index: bool,
}

/// Changes nothing.
pub fn plan(env: &Environment, store: &Store, target: &PurgeTarget) -> Result<PurgeReport> {
    let plan = store.purge_plan(target)?;
    Ok(report(plan, synced_copies(env, store), false))
}

/// Given the `review` of a plan, it stops unless it would take just what that plan showed.
pub fn run(
    env: &Environment,
    store: &Store,
    target: &PurgeTarget,
    review: Option<&str>,
) -> Result<PurgeReport> {
    let plan = store.purge(target, |plan| {
        if review.is_some_and(|review| review != review_of(&plan.found)) {
            let message = "Something has changed since you were asked, so nothing was deleted.";
            return Err(Error::new(ErrorKind::Conflict, message).hint("Look at it again."));
        }
        Ok(())
    })?;
    let mut synced = synced_copies(env, store);
    // Our bundles hold the old history until a sync replaces them.
    let has_bundles = sync::status(env, store.root()).is_ok_and(|status| status.folder.is_some());
    if has_bundles
        && env.var("MEMHTML_SYNC") != Some("manual")
        && let Err(error) = sync::now(env, store.root(), &Allowed::default())
    {
        synced.push(format!(
            "This computer's files there, until a sync succeeds. {error}"
        ));
    }
    Ok(report(plan, synced, true))
}

fn review_of(found: &Findings) -> String {
    let going = (&found.files, &found.wordings, &found.messages, &found.chats);
    digest::sha256(format!("{going:?}"))[..16].into()
}

fn synced_copies(env: &Environment, store: &Store) -> Vec<String> {
    let status = match sync::status(env, store.root()) {
        Ok(status) => status,
        Err(error) => return vec![format!("Any place that it syncs with. {error}")],
    };
    let folder = status.folder.map(|folder| {
        let folder = folder.display();
        format!("Your other computers and their files in {folder}, until each has synced, and that folder's own trash.")
    });
    let remote = status.remote.map(|remote| {
        format!("{remote} and the computers that sync with it, until you let memhtml replace its history.")
    });
    let earlier = status
        .earlier
        .iter()
        .map(|place| format!("{place}, which it used to sync with."));
    folder.into_iter().chain(remote).chain(earlier).collect()
}

fn report(plan: PurgePlan, synced: Vec<String>, purged: bool) -> PurgeReport {
    let made: Vec<_> = plan
        .copies
        .iter()
        .map(|copy| copy.display().to_string())
        .collect();
    let mut copies = vec![
        "Chats that were given it, and what your AI tools keep of those chats.".to_owned(),
        "The notes that it was imported from, if any.".to_owned(),
        match made.join(", ").as_str() {
            "" => "Any copy, backup or export of the memory folder.".to_owned(),
            names => format!("Any copy, backup or export of the memory folder, such as {names}."),
        },
    ];
    copies.extend(synced);
    copies.push(match plan.remotes.join(", ").as_str() {
        "" => "Any server that you ever sent the memory folder to.".into(),
        names => format!("The git remote {names}. Fetching from it brings the memory back, until its history is replaced."),
    });
    copies.extend(
        plan.work_trees
            .iter()
            .map(|folder| format!("The git work tree {folder}.")),
    );
    if !plan.found.also_in.is_empty() {
        copies.push(format!(
            "These files say it too or share its past, and stay: {}.",
            plan.found.also_in.join(", ")
        ));
    }
    PurgeReport {
        path: plan.path,
        purged,
        review: review_of(&plan.found),
        found: plan.found,
        copies,
        node_tool: NODE_TOOL.into(),
        has_node_index: plan.has_node_index,
    }
}
