//! Disconnecting everything, and what stays on the computer afterwards.

use std::collections::BTreeSet;
use std::path::PathBuf;

use memhtml_base::{Environment, Error, ErrorKind, LeftoverKind, OwnFile, Result, disk};
use memhtml_install::{Consent, Request, Settings, Status};
use memhtml_store::{SYNC_FOLDER, SessionQuery, Store};
use serde::Serialize;
use ts_rs::TS;

use crate::{memories, sync};

/// Something of ours that no tool needs once all are disconnected. Memories are never among these.
#[derive(Serialize, TS)]
pub struct Leftover {
    pub kind: LeftoverKind,
    pub description: &'static str,
    pub paths: Vec<PathBuf>,
}

/// Something that removing the leftovers leaves alone, since it may still be needed.
#[derive(Serialize, TS)]
pub struct Kept {
    pub description: &'static str,
    pub places: Vec<String>,
}

/// Every connection, or an error where one might be missed.
pub fn everything(env: &Environment) -> Result<Vec<Status>> {
    Ok(memhtml_install::every_connection(env)?)
}

pub fn requests(connections: &[Status], consent: &Consent) -> Vec<Request> {
    let request = |status: &Status| Request {
        target: status.target.clone(),
        choices: None,
        consent: consent.clone(),
    };
    connections.iter().map(request).collect()
}

/// `stores` are those that the tools used.
pub fn leftovers(env: &Environment, stores: &[PathBuf]) -> Vec<Leftover> {
    let stores: BTreeSet<_> = stores.iter().filter(|root| Store::exists(root)).collect();
    // A history that cannot be read may hold chats, and removing it then says what is wrong.
    let has_chats = |root: &&PathBuf| {
        let latest = |store: Store| store.search_sessions(&SessionQuery::default());
        !memories::open(env, root)
            .and_then(latest)
            .is_ok_and(|chats| chats.is_empty())
    };
    let listed = |kind| {
        OwnFile::left_over_as(kind)
            .map(|file| file.path(env))
            .collect()
    };
    let kinds = [
        (
            LeftoverKind::ConfigCopies,
            "Copies of your tools' settings, kept for Undo and as backups. They can hold the keys of other servers.",
            memhtml_install::config_copies(env),
        ),
        (
            LeftoverKind::ChatHistory,
            "The history of your chats. Only that part of the memory folder would go, never a memory.",
            stores.into_iter().filter(has_chats).cloned().collect(),
        ),
        (
            LeftoverKind::Activity,
            "The log of which memories each chat was given, and of what ran in the background.",
            listed(LeftoverKind::Activity),
        ),
        (
            LeftoverKind::Drafts,
            "Memories that you typed in this app and did not save.",
            listed(LeftoverKind::Drafts),
        ),
        (
            LeftoverKind::HttpKey,
            "The key of memhtml's local server.",
            listed(LeftoverKind::HttpKey),
        ),
        (
            LeftoverKind::Model,
            "The language model, for recall by meaning.",
            vec![env.model_folder()],
        ),
        (
            LeftoverKind::Program,
            "The copy of this app that your tools started.",
            vec![env.program_copy()],
        ),
    ];
    let present = |(kind, description, mut paths): (_, _, Vec<PathBuf>)| {
        paths.retain(|path| path.exists());
        (!paths.is_empty()).then_some(Leftover {
            kind,
            description,
            paths,
        })
    };
    kinds.into_iter().filter_map(present).collect()
}

/// `stores` are those that the tools used.
pub fn kept(env: &Environment, stores: &[PathBuf]) -> Result<Vec<Kept>> {
    let mut synced = BTreeSet::new();
    for root in stores {
        let status = sync::status(env, root)?;
        let folder = status
            .folder
            .map(|folder| folder.join(SYNC_FOLDER).display().to_string());
        synced.extend(
            folder
                .into_iter()
                .chain(status.remote)
                .chain(status.earlier),
        );
    }
    let own = |file: OwnFile| {
        let path = Some(file.path(env)).filter(|path| path.exists());
        Vec::from_iter(path.map(|path| path.display().to_string()))
    };
    let settings = Settings::path(env);
    let beside = disk::listing(settings.parent().unwrap_or(&settings))?.into_iter();
    let mended = beside.map(|file| file.display().to_string());
    let mended =
        mended.filter(|file| file.starts_with(&format!("{}.memhtml-backup-", settings.display())));
    let all = [
        (
            "Copies of your memories, where you synced them. Delete these only when no computer needs them.",
            synced.into_iter().collect(),
        ),
        ("The code that opens those copies.", own(OwnFile::SyncKeys)),
        (
            "The backup of memhtml's own settings.",
            own(OwnFile::SettingsCopy)
                .into_iter()
                .chain(mended)
                .collect(),
        ),
    ];
    let present = all.into_iter().filter(|(_, places)| !places.is_empty());
    Ok(Vec::from_iter(present.map(|(description, places)| Kept {
        description,
        places,
    })))
}

/// Removes them all, which also ends Undo. Refused while any tool is connected.
pub fn remove_leftovers(env: &Environment, stores: &[PathBuf]) -> Result<()> {
    if let Some(status) = everything(env)?.first() {
        let message = format!("{} is still connected, and needs these files.", status.name);
        return Err(Error::new(ErrorKind::Storage, message).hint("Disconnect every tool first."));
    }
    // One that cannot be removed must not keep the others.
    let results: Vec<_> = leftovers(env, stores)
        .iter()
        .map(|leftover| remove(env, leftover))
        .collect();
    results.into_iter().collect()
}

fn remove(env: &Environment, Leftover { kind, paths, .. }: &Leftover) -> Result<()> {
    match kind {
        LeftoverKind::ConfigCopies => memhtml_install::remove_config_copies(env)?,
        LeftoverKind::Program => memhtml_install::remove_program_copy(env),
        LeftoverKind::ChatHistory => {
            for root in paths {
                memories::open(env, root)?.clear_history()?;
            }
        }
        _ => paths.iter().try_for_each(|path| disk::remove_any(path))?,
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use memhtml_install::{Choices, Target};
    use serde_json::json;

    use super::*;
    use crate::jobs::Job;
    use crate::library::drafts;
    use crate::testing::Home;

    #[test]
    fn each_file_that_we_keep_is_listed_and_none_with_the_users_words_outlasts_leaving() {
        let home = Home::new();
        let env = &home.env;
        home.write(".cursor/mcp.json", "{}");
        home.connect("cursor", None, Choices::new(home.at("memhtml")));
        let typed =
            json!({ "title": "", "text": "Unsaved", "kind": "semantic", "applies": "every-chat" });
        drafts::keep(env, "", serde_json::from_value(typed).unwrap()).unwrap();
        assert!(Job::Pack.run(env, &home.at("absent")).is_err());
        for path in disk::listing(&env.state_folder()).unwrap() {
            let is_lock = path.extension().is_some_and(|ending| ending == "lock");
            let is_listed = OwnFile::ALL.iter().any(|file| file.path(env) == path);
            assert!(is_listed || is_lock, "{}", path.display());
        }

        let leave = Request {
            target: Target::new("cursor", None),
            choices: None,
            consent: Consent::default(),
        };
        memhtml_install::run(env, &[leave], &memories::create).unwrap();
        let offered = leftovers(env, &[]);
        assert!(offered.iter().any(|one| one.kind == LeftoverKind::Drafts));
        remove_leftovers(env, &[]).unwrap();
        let left: Vec<_> = OwnFile::quoting_memories()
            .filter(|file| file.path(env).exists())
            .collect();
        assert_eq!(left, []);
    }
}
