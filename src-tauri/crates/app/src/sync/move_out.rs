//! Moving the memory folder out of a cloud folder, and syncing through that cloud folder instead.

use std::path::{Path, PathBuf};

use memhtml_base::{Environment, Error, ErrorKind, Result, paths};
use memhtml_store::{Shared, Store};
use serde::Serialize;
use ts_rs::TS;

use super::arrangement::Arrangement;
use super::changes::{SyncChange, change};
use super::cloud::cloud_around;
use super::offer::{SyncOffer, offer};
use super::running::Allowed;
use crate::{memories, moving};

#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct MoveOut {
    pub service: String,
    pub from: PathBuf,
    pub to: PathBuf,
    /// False once another computer has moved it out, which takes it off this one too.
    pub is_there: bool,
    /// `None` if it syncs already.
    pub offer: Option<SyncOffer>,
}

/// Changes nothing.
pub fn plan_move_out(env: &Environment, root: &Path) -> Result<MoveOut> {
    let refuse = |why: String| Error::new(ErrorKind::Storage, why);
    let cloud = cloud_around(env, root);
    let cloud =
        cloud.ok_or_else(|| refuse(format!("{} is in no cloud folder.", root.display())))?;
    let (real, to) = (paths::real(root), free_place(env));
    // Its parent is sure to be synced, which the top of a service's folder is not.
    let shared = real
        .parent()
        .filter(|parent| cloud_around(env, parent).is_some());
    let Some(shared) = shared else {
        let why = format!(
            "The memory folder is itself the folder that {} copies.",
            cloud.service
        );
        return Err(refuse(why).hint(format!(
            "Stop sharing it in {}, then choose Use on another computer in Settings.",
            cloud.service
        )));
    };
    if cloud_around(env, &to).is_some() {
        return Err(refuse("Your home folder is in a cloud folder too.".into())
            .hint("Move the memory folder to another place, in Settings."));
    }
    let is_there = Store::exists(root);
    if is_there {
        moving::check(env, root, &to)?;
    }
    let syncs = is_there && Arrangement::of(env, root)?.route.is_some();
    Ok(MoveOut {
        offer: (!syncs).then(|| offer(env, root, shared)).transpose()?,
        service: cloud.service,
        from: root.into(),
        to,
        is_there,
    })
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct MovedOut {
    /// It holds what could not be removed from the old disk.
    pub left_behind: Option<PathBuf>,
    /// Why the sync after the move did not finish.
    pub failure: Option<String>,
}

/// `reviewed` is the plan's `to`. Pointing the connected tools at the new place is a plan of its own.
pub fn move_out(
    env: &Environment,
    root: &Path,
    reviewed: &Path,
    code: Option<String>,
) -> Result<MovedOut> {
    let MoveOut {
        to,
        is_there,
        offer,
        ..
    } = plan_move_out(env, root)?;
    if to != reviewed {
        let message = format!(
            "{} has been taken since you were asked.",
            reviewed.display()
        );
        return Err(Error::new(ErrorKind::Conflict, message).hint("Close this, and start again."));
    }
    let code = code.filter(|_| offer.as_ref().is_some_and(|offer| offer.needs_code));
    if let Some(offer) = offer.as_ref().filter(|offer| offer.needs_code) {
        Shared::list(&offer.folder)?.unlock(code.as_deref().unwrap_or_default())?;
    }
    let left_behind = match is_there {
        true => moving::move_store(env, root, &to)?.left_behind,
        false => memories::open_or_create(env, &to).map(|_| None)?,
    };
    let next = offer.map_or(SyncChange::Now, |SyncOffer { folder, .. }| {
        SyncChange::Folder { folder, code }
    });
    // A cloud client can leave memories out of the history, and they are committed here.
    let failure = change(env, &to, next, &Allowed::in_the_window()).err();
    Ok(MovedOut {
        left_behind,
        failure: failure.map(|error| error.message),
    })
}

/// `~/memhtml` may be a link into the cloud folder, or another store.
fn free_place(env: &Environment) -> PathBuf {
    let numbered = (2..).map(|number: u64| format!("memhtml-{number}"));
    let names = std::iter::once("memhtml".into()).chain(numbered);
    let mut places = names.map(|name: String| paths::real(&env.home).join(name));
    places
        .find(|place| place.symlink_metadata().is_err())
        .unwrap_or_default()
}
