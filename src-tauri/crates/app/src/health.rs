//! Whether a connection works: the installer's checks, and those of the store behind it.

use std::path::Path;

use memhtml_base::{Environment, Error, ErrorKind, Result};
use memhtml_install::{Check, Fix, Target};
use memhtml_store::{Obstruction, Store};

use crate::jobs::Job;

/// Hands each row to `each` as it finishes, and returns them all.
pub fn check(env: &Environment, target: &Target, each: &mut dyn FnMut(&Check)) -> Vec<Check> {
    let mut checks = memhtml_install::doctor(env, target, each);
    // The rows above have said why, if there is no receipt or no store.
    if let Ok(Some(choices)) = memhtml_install::recorded_choices(env, target)
        && Store::exists(&choices.store)
    {
        let write = write_row(&choices.store);
        // Work that failed for the same cause is run again by the same button.
        let has_button = write.fix == Some(Fix::MendStore);
        let background = (!has_button).then(|| background_rows(env, &choices.store));
        let rows = [write, crate::model::health_row(env)]
            .into_iter()
            .chain(silence_row(env, target))
            .chain(cloud_row(env, &choices.store))
            .chain(background.into_iter().flatten());
        checks.extend(rows.inspect(|check| each(check)));
    }
    checks
}

/// Does what `Fix::MendStore` promises for the store behind `target`.
pub fn mend(env: &Environment, target: &Target) -> Result<Vec<&'static str>> {
    let choices = memhtml_install::recorded_choices(env, target)?;
    let absent = || Error::new(ErrorKind::NotFound, "That tool is not connected.");
    mend_store(env, &choices.ok_or_else(absent)?.store)
}

/// Whether something that `mend_store` clears stops every write.
pub fn needs_mending(root: &Path) -> bool {
    Store::check_writable(root).is_err_and(|found| found.remedy.is_some())
}

/// Clears what stops a write, and runs the failed background work again. Says what it cleared.
pub fn mend_store(env: &Environment, root: &Path) -> Result<Vec<&'static str>> {
    let remedies = Store::mend(root)?;
    for job in Job::ALL {
        if !matches!(job.failure(env, root), Ok(None)) {
            job.run(env, root)?;
        }
    }
    Ok(remedies.iter().map(|remedy| remedy.describe()).collect())
}

fn write_row(root: &Path) -> Check {
    const NAME: &str = "store-write";
    let Err(Obstruction { error, remedy }) = Store::check_writable(root) else {
        return Check::pass(NAME, "The memory folder takes new memories.");
    };
    let row = Check::fail(NAME, format!("Nothing can be saved. {error}"));
    match remedy {
        Some(remedy) => row.suggest(remedy.describe()).fixed_by(Fix::MendStore),
        None => error
            .plain_hints()
            .fold(row, Check::suggest)
            .fixed_by(Fix::ShowFile { path: root.into() }),
    }
}

/// Files can be right and still go unread, as when a tool has moved its settings.
fn silence_row(env: &Environment, target: &Target) -> Option<Check> {
    let calls = crate::calls::read(env).ok()?;
    let has_called = calls.connections.iter().any(|seen| seen.caller == *target);
    (!has_called && memhtml_install::was_used_since_connecting(env, target)).then(|| {
        let detail = "The tool has been in use since it was connected, and has never called memhtml.";
        Check::fail("seen-working", detail)
            .suggest("Quit the tool fully, open it again and start a new chat.")
            .suggest("If that does not help, see that memhtml is switched on in the tool's list of MCP servers.")
    })
}

fn cloud_row(env: &Environment, root: &Path) -> Option<Check> {
    let service = crate::sync::cloud_around(env, root)?.service;
    let detail =
        format!("The memory folder is inside {service}, where two computers can damage it.");
    Some(Check::warn("store-place", detail).suggest("In the app's Settings, choose Move it out."))
}

fn background_rows(env: &Environment, root: &Path) -> impl Iterator<Item = Check> {
    Job::ALL.into_iter().filter_map(move |job| {
        let cause = match job.failure(env, root) {
            Ok(cause) => cause?,
            Err(error) => error.message,
        };
        let detail = format!("{} failed: {cause}", job.subject());
        Some(Check::warn(format!("background:{}", job.name()), detail).fixed_by(Fix::MendStore))
    })
}
