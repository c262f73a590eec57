//! When each connection last called us, by hook or by MCP: the only proof that it works.
//!
//! It is apart from the activity log, so that clearing that does not take the proof away. It holds
//! no text, and no folder but those of the connections themselves.

use std::fs::{File, OpenOptions};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use jiff::{SignedDuration, Timestamp};
use memhtml_base::{Environment, Error, ErrorKind, OwnFile, Result, durable, versioned};
use memhtml_install::hosts::{self, Host};
use memhtml_install::{Action, DOCTOR_CLIENT, Outcome, Settings, Target};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::projects::{Agent, Here};

const FORMAT: u64 = 1;
const MAX_CONNECTIONS: usize = 200;
const MAX_CLIENTS: usize = 20;
/// The window shows whole minutes, so a burst of calls needs one write.
const CLOSE_ENOUGH: SignedDuration = SignedDuration::from_secs(20);

/// Each list has the latest caller first.
#[derive(Debug, Default, Serialize, Deserialize, TS)]
pub struct Calls {
    pub connections: Vec<Seen<Target>>,
    /// MCP clients whose entry we did not write, by the name that they give.
    pub clients: Vec<Seen<String>>,
}

#[derive(Debug, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Seen<T> {
    pub caller: T,
    #[ts(type = "string")]
    pub at: Timestamp,
    /// When it was last given a memory, or ran one of our tools.
    #[ts(type = "string | null")]
    pub used_at: Option<Timestamp>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Contact {
    Called,
    UsedMemory,
}

fn path(env: &Environment) -> PathBuf {
    OwnFile::Calls.path(env)
}

pub fn read(env: &Environment) -> Result<Calls> {
    let path = path(env);
    match File::open(&path).and_then(|file| file.lock_shared().map(|()| file)) {
        Ok(mut file) => decode(&path, &mut file),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Calls::default()),
        Err(error) => Err(Error::io("read", &path, &error)),
    }
}

/// Notes a call by `host` from a chat in `here`.
pub(crate) fn by_host(env: &Environment, host: &Host, here: &Here, contact: Contact) {
    let projects = here.remembered().into_iter();
    let mut targets = vec![memhtml_install::current_target(env, host)];
    targets.extend(projects.map(|project| Target::new(host.id, Some(project))));
    note(env, |calls| {
        let mut is_new = false;
        for target in targets {
            is_new |= touch(&mut calls.connections, target, contact, env);
        }
        calls.connections.truncate(MAX_CONNECTIONS);
        is_new
    });
}

/// Notes a call to the MCP server. A health check is not the tool itself, and does not count.
pub fn by_agent(env: &Environment, agent: &Agent, contact: Contact) {
    if agent.client.as_deref() == Some(DOCTOR_CLIENT) {
        return;
    }
    if let Some(host) = agent.host_id(env).and_then(hosts::find) {
        let (settings, _) = Settings::load_or_salvage(env);
        let folder = agent.roots.first().unwrap_or(&env.cwd);
        by_host(env, host, &Here::new(env, &settings, Some(folder)), contact);
    } else if let Some(name) = &agent.client {
        note(env, |calls| {
            let is_new = touch(&mut calls.clients, name.clone(), contact, env);
            calls.clients.truncate(MAX_CLIENTS);
            is_new
        });
    }
}

/// A connection that has just been made or removed has nothing proved of it.
pub(crate) fn forget_changed(env: &Environment, outcomes: &[Outcome]) {
    let is_changed = |target: &Target| {
        outcomes.iter().any(|outcome| {
            outcome.target == *target
                && outcome.changed
                && matches!(outcome.action, Action::Connect | Action::Disconnect)
        })
    };
    let path = path(env);
    if let Some(file) = open(&path).filter(|file| file.lock().is_ok()) {
        rewrite(&path, file, |calls| {
            calls.connections.retain(|seen| !is_changed(&seen.caller));
            true
        });
    }
}

/// Says whether there is anything new to write.
fn touch<T: PartialEq>(
    list: &mut Vec<Seen<T>>,
    caller: T,
    contact: Contact,
    env: &Environment,
) -> bool {
    let now = env.now();
    let before = list.extract_if(.., |seen| seen.caller == caller).next();
    let (at, used_at) = before.map_or((None, None), |seen| (Some(seen.at), seen.used_at));
    let (last, used_at) = match contact {
        Contact::Called => (at, used_at),
        Contact::UsedMemory => (used_at, Some(now)),
    };
    let seen = Seen {
        caller,
        at: now,
        used_at,
    };
    list.insert(0, seen);
    last.is_none_or(|last| now.duration_since(last).abs() > CLOSE_ENOUGH)
}

/// A chat never waits for this file or fails by it: its next call is noted instead.
fn note(env: &Environment, change: impl FnOnce(&mut Calls) -> bool) {
    let path = path(env);
    let created = || durable::open_private(&path).ok().and_then(|_| open(&path));
    let file = open(&path).or_else(created);
    if let Some(file) = file.filter(|file| file.try_lock().is_ok()) {
        rewrite(&path, file, change);
    }
}

fn open(path: &Path) -> Option<File> {
    OpenOptions::new().read(true).write(true).open(path).ok()
}

/// In place, since a rename or a sync would cost a prompt more than its recall does.
fn rewrite(path: &Path, mut file: File, change: impl FnOnce(&mut Calls) -> bool) -> Option<()> {
    let mut calls = decode(path, &mut file).ok()?;
    change(&mut calls).then_some(())?;
    let bytes = versioned::encode(path, FORMAT, &calls).ok()?;
    file.rewind().and_then(|()| file.write_all(&bytes)).ok()?;
    file.set_len(bytes.len() as u64).ok()
}

fn decode(path: &Path, file: &mut File) -> Result<Calls> {
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes)
        .map_err(|error| Error::io("read", path, &error))?;
    match versioned::decode(path, FORMAT, &bytes) {
        // New, or torn by a crash. Either way nothing is proved until the next call.
        Err(error) if error.kind() == ErrorKind::Damaged => Ok(Calls::default()),
        decoded => decoded,
    }
}
