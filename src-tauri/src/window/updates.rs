//! The page's commands for updates of the app, over Tauri's updater.

use std::cell::Cell;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use memhtml_app::updates::{self, NewVersion, UpdateOutcome};
use memhtml_base::{Environment, Error, ErrorKind, Progress, Result, Stage, Watch, release};
use serde::Serialize;
use serde_json::json;
use tauri::async_runtime::block_on;
use tauri::ipc::Channel;
use tauri::utils::platform::bundle_type;
use tauri::{AppHandle, Builder, Context, Url, Wry};
use tauri_plugin_updater::{Error as Failure, Update, UpdaterExt};
use ts_rs::TS;

use super::instance;
use super::progress::watch;
use super::state::WindowState;
use super::work::{Reply, Shared, work};

/// For a whole look, and for each silence in a download.
const PATIENCE: Duration = Duration::from_secs(30);
const TICK: Duration = Duration::from_millis(80);
const MAX_OFFER_BYTES: usize = 1 << 20;
const MAX_PACKAGE_BYTES: usize = 500 << 20;

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct UpdateStatus {
    version: &'static str,
    /// The host that is asked. `None` when this build cannot update itself.
    source: Option<String>,
    looks_daily: Option<bool>,
    offer: Option<NewVersion>,
    is_put_off: bool,
    outcome: Option<UpdateOutcome>,
}

/// A program that came in no package has no installer to run.
fn source() -> Option<(Url, &'static str)> {
    let source = bundle_type().and(release::update_source())?;
    Some((source.address.parse().ok()?, source.public_key))
}

/// Gives the updater this build's version, address and key.
pub fn add_to(builder: Builder<Wry>, context: &mut Context) -> Builder<Wry> {
    let (Some((address, key)), Ok(version)) = (source(), release::version().parse()) else {
        return builder;
    };
    let is_loopback = address.host_str() == Some("127.0.0.1");
    let settings = json!({
        "endpoints": [address.as_str()],
        "pubkey": key,
        "requireSignedVersion": true,
        "dangerousInsecureTransportProtocol": is_loopback,
    });
    context.package_info_mut().version = version;
    let plugins = &mut context.config_mut().plugins.0;
    plugins.insert("updater".into(), settings);
    builder.plugin(tauri_plugin_updater::Builder::new().build())
}

#[tauri::command]
pub async fn update_status(app: AppHandle, state: Shared<'_>) -> Reply<UpdateStatus> {
    work(state, move |s| {
        let record = updates::load(&s.env)?;
        let offer = offered(&app, record.offer).as_ref().map(described);
        Ok(UpdateStatus {
            version: release::version(),
            source: source().map(|_| host()),
            looks_daily: record.looks_daily,
            is_put_off: record.put_off.as_ref() == offer.as_ref().map(|new| &new.version),
            offer,
            outcome: record.outcome,
        })
    })
    .await
}

#[tauri::command]
pub async fn set_daily_look(state: Shared<'_>, is_on: bool) -> Reply<()> {
    work(state, move |s| {
        updates::change(&s.env, |record| record.looks_daily = Some(is_on))
    })
    .await
}

/// Takes Home's notice away: the last install's outcome, and with `offered` that version's offer.
#[tauri::command]
pub async fn dismiss_update(state: Shared<'_>, offered: Option<String>) -> Reply<()> {
    work(state, move |s| {
        updates::change(&s.env, |record| {
            (record.outcome, record.put_off) = (None, offered);
        })
    })
    .await
}

/// Returns the latest release's version, or `None` if no look was due.
#[tauri::command]
pub async fn look_for_update(
    app: AppHandle,
    state: Shared<'_>,
    was_asked: bool,
) -> Reply<Option<String>> {
    work(state, move |s| {
        if source().is_none() || !(was_asked || updates::take_daily_look(&s.env)?) {
            return Ok(None);
        }
        look(&app, &s.env)
    })
    .await
}

/// Ends by starting the new version.
#[tauri::command]
pub async fn install_update(
    app: AppHandle,
    state: Shared<'_>,
    progress: Channel<Progress>,
) -> Reply<()> {
    work(state, move |s| {
        let update = offered(&app, updates::load(&s.env)?.offer).ok_or_else(|| {
            Error::new(ErrorKind::NotFound, "That update is no longer on offer.")
                .hint("Look for updates again.")
        })?;
        let watch = watch(s, progress);
        let package = block_on(download(&update, &watch))?;
        watch(Progress {
            stage: Stage::Saving,
            done: 0,
            total: 0,
        });
        install(s, &update, &package)?;
        instance::stop_answering();
        app.request_restart();
        Ok(())
    })
    .await
}

fn look(app: &AppHandle, env: &Environment) -> Result<Option<String>> {
    let latest = Arc::new(OnceLock::new());
    let seen = Arc::clone(&latest);
    let updater = app.updater_builder().timeout(PATIENCE);
    let updater = updater.version_comparator(move |ours, release| {
        seen.get_or_init(|| release.version.to_string());
        release.version > ours
    });
    let found = block_on(async { updater.build()?.check().await }).map_err(cannot_look)?;
    let offer = found.map(|update| update.raw_json);
    if (offer.as_ref()).is_some_and(|offer| offer.to_string().len() > MAX_OFFER_BYTES) {
        return Err(cannot_look(Failure::ReleaseNotFound));
    }
    updates::change(env, |record| {
        (record.offer, record.looked_at) = (offer, Some(env.now()));
    })?;
    Ok(latest.get().cloned())
}

/// `None` once this version is no older. The offer says only where to fetch: the signature decides.
fn offered(app: &AppHandle, offer: Option<serde_json::Value>) -> Option<Update> {
    let offer = source().and(offer)?;
    let updater = app.updater_builder();
    let updater = updater.configure_client(|client| client.read_timeout(PATIENCE));
    updater.build().ok()?.restore_update(offer).ok()?
}

fn described(update: &Update) -> NewVersion {
    NewVersion {
        version: update.version.clone(),
        notes: update.body.clone().unwrap_or_default(),
    }
}

/// The package, with its signature checked.
async fn download(update: &Update, watch: Watch<'_>) -> Result<Vec<u8>> {
    let (done, total) = (Cell::new(0), Cell::new(0));
    let count = |bytes: usize, length: Option<u64>| {
        done.set(done.get() + bytes);
        total.set(usize::try_from(length.unwrap_or(0)).unwrap_or(usize::MAX));
    };
    // On a clock, so that a download which has stalled can be cancelled too.
    let reason_to_stop = async {
        loop {
            let (stage, done, total) = (Stage::Downloading, done.get(), total.get());
            if done.max(total) > MAX_PACKAGE_BYTES {
                let limit = MAX_PACKAGE_BYTES >> 20;
                return not_installed(format!("The update is larger than {limit} MB."));
            }
            if !watch(Progress { stage, done, total }) {
                return Error::new(ErrorKind::Cancelled, "The update was cancelled.");
            }
            tokio::time::sleep(TICK).await;
        }
    };
    tokio::select! {
        package = update.download(count, || {}) => package.map_err(cannot_download),
        error = reason_to_stop => Err(error),
    }
}

fn install(state: &WindowState, update: &Update, package: &[u8]) -> Result<()> {
    // On Windows the installer ends this process, which must not happen during an apply.
    let _no_apply = state.reviews();
    let note = |installing| {
        updates::change(&state.env, |record| {
            (record.installing, record.outcome) = (installing, None);
        })
    };
    note(Some(described(update)))?;
    update.install(package).or_else(|failure| {
        note(None)?;
        Err(cannot_install(failure))
    })
}

fn host() -> String {
    let host = source().and_then(|(address, _)| address.host_str().map(String::from));
    host.unwrap_or_default()
}

fn cannot_look(failure: Failure) -> Error {
    let host = host();
    let (message, hint) = match failure {
        Failure::Reqwest(cause) if !cause.is_decode() => (
            format!("memhtml could not reach {host} to look for updates."),
            "Check your internet connection, then try again.",
        ),
        Failure::TargetNotFound(_) | Failure::TargetsNotFound(_) => (
            "There is a newer version, but not for this kind of computer.".into(),
            "Try again another day.",
        ),
        _ => (
            format!("{host} did not answer with a list of memhtml’s releases."),
            "If this network has a sign-in page, sign in. Otherwise try again later.",
        ),
    };
    Error::new(ErrorKind::NotFound, message).hint(hint)
}

fn not_installed(cause: String) -> Error {
    let message = format!("{cause} Nothing was installed.");
    Error::new(ErrorKind::Invalid, message)
}

fn cannot_download(failure: Failure) -> Error {
    let (cause, hint) = match failure {
        Failure::Reqwest(cause) if cause.is_connect() => (
            format!("memhtml could not reach {} for the update.", host()),
            "Check your internet connection, then try again.",
        ),
        Failure::Reqwest(_) => (
            "The download stopped before its end.".into(),
            "Check your internet connection, then try again.",
        ),
        Failure::Network(_) => (
            format!("{} did not send the update.", host()),
            "Look for updates again later.",
        ),
        Failure::SignedVersionMismatch { signed, announced } => (
            format!("The download is version {signed}, though it was offered as {announced}."),
            "Look for updates again later.",
        ),
        _ => (
            "The download does not carry memhtml’s signature.".into(),
            "It was damaged, or is not from memhtml’s makers. Look for updates again later.",
        ),
    };
    not_installed(cause).hint(hint)
}

fn cannot_install(failure: Failure) -> Error {
    let message = format!("The update could not be installed: {failure}.");
    let hint = match cfg!(windows) {
        true => "Try again.",
        false => "Try again, and give an administrator’s password if you are asked for one.",
    };
    Error::new(ErrorKind::Storage, message).hint(hint)
}
