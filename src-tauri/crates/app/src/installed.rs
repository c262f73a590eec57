//! What a host was connected with, for a chat in some folder.

use std::path::{Path, PathBuf};

use memhtml_base::{Environment, Result};
use memhtml_install::hosts::Host;
use memhtml_install::{Choices, Settings, Target, recorded_choices};

use crate::projects::Here;

/// The host's connection to the nearest remembered project that holds the chat's folder.
pub fn in_project(env: &Environment, here: &Here, host: &Host) -> Result<Option<Choices>> {
    for root in here.remembered() {
        if let Some(choices) = recorded_choices(env, &Target::new(host.id, Some(root)))? {
            return Ok(Some(choices));
        }
    }
    Ok(None)
}

/// The host's connection at the user's scope, in the profile that this process runs in.
pub fn for_user(env: &Environment, host: &Host) -> Result<Option<Choices>> {
    Ok(recorded_choices(
        env,
        &memhtml_install::current_target(env, host),
    )?)
}

/// The store that `host` was installed with, if its hook for a chat in `folder` calls this port.
pub fn store_behind_port(
    env: &Environment,
    host: &Host,
    folder: Option<&Path>,
    port: u16,
) -> Result<Option<PathBuf>> {
    let in_project = in_project(env, &Here::new(env, &Settings::load(env)?, folder), host)?;
    let mut connections = in_project.into_iter().chain(for_user(env, host)?);
    let calling = connections.find(|choices| choices.http_port == Some(port));
    Ok(calling.map(|choices| choices.store))
}
