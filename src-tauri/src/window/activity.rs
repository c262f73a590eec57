//! The hook's log, with each outcome put into words and each folder traced to its project.

use std::collections::HashMap;
use std::path::PathBuf;

use memhtml_app::activity::{self, Activity};
use memhtml_app::memories::Checkout;
use memhtml_app::projects;
use memhtml_base::{Environment, Result};
use memhtml_install::{Settings, hosts};
use serde::Serialize;
use ts_rs::TS;

#[derive(Serialize, TS)]
pub struct Run {
    #[serde(flatten)]
    activity: Activity,
    sentence: &'static str,
    /// The top folder of the chat's project, if it is in one.
    root: Option<PathBuf>,
}

/// Newest first.
pub fn read(env: &Environment) -> Result<Vec<Run>> {
    let (settings, _) = Settings::load_or_salvage(env);
    let mut roots = HashMap::new();
    let in_words = |activity: Activity| Run {
        sentence: activity.outcome.sentence(),
        root: roots
            .entry((activity.host.clone(), activity.project.clone()))
            .or_insert_with(|| root_of(env, &settings, &activity))
            .clone(),
        activity,
    };
    Ok(activity::read(env)?.into_iter().map(in_words).collect())
}

fn root_of(env: &Environment, settings: &Settings, activity: &Activity) -> Option<PathBuf> {
    let host = hosts::find(&activity.host);
    let caller = projects::caller(env, settings, host, activity.project.as_deref());
    let checkout = Checkout::find(&caller.folder?, Some(&env.home), &caller.plain_projects)?;
    Some(checkout.main_work_tree().unwrap_or(&checkout.root).into())
}
