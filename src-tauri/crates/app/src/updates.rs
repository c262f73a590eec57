//! What is remembered about updates of the app, and the step that follows one. Only the window
//! looks for them and installs them.

use jiff::{SignedDuration, Timestamp};
use memhtml_base::{Environment, ErrorKind, OwnFile, Result, durable, log, release, versioned};
use memhtml_install::{Consent, Request, State, Status};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::connections::Reviews;

const FORMAT: u64 = 1;
const BETWEEN_LOOKS: SignedDuration = SignedDuration::from_hours(24);

#[derive(Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Record {
    /// Whether the window may look unasked. `None` until the user has said.
    pub looks_daily: Option<bool>,
    pub looked_at: Option<Timestamp>,
    /// The `latest.json` that named a newer version, so that the offer outlasts the window.
    pub offer: Option<Value>,
    /// The version whose offer the user put off.
    pub put_off: Option<String>,
    /// Set before an installer starts, for the next launch.
    pub installing: Option<NewVersion>,
    /// Kept until the user has seen it.
    pub outcome: Option<UpdateOutcome>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct NewVersion {
    pub version: String,
    /// What is new, as plain text.
    pub notes: String,
}

/// What the first launch after an install found.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct UpdateOutcome {
    pub release: NewVersion,
    /// Otherwise the installer was stopped, or another copy of the app was opened.
    pub is_running: bool,
    /// Why something was not brought up to date.
    pub left_undone: Option<String>,
}

/// A damaged record is dropped, or it would end all updates. The user is then asked again.
pub fn load(env: &Environment) -> Result<Record> {
    let file = OwnFile::Updates.path(env);
    match versioned::load(&file, FORMAT) {
        Err(error) if error.kind() == ErrorKind::Damaged => {
            log::failed(env, "update", &error);
            durable::remove(&file).map(|()| Record::default())
        }
        loaded => Ok(loaded?.unwrap_or_default()),
    }
}

pub fn change<T>(env: &Environment, change: impl FnOnce(&mut Record) -> T) -> Result<T> {
    versioned::update(&OwnFile::Updates.path(env), FORMAT, change)
}

/// Whether the day's look is allowed and due. It then counts as made, even if it fails.
pub fn take_daily_look(env: &Environment) -> Result<bool> {
    let now = env.now();
    // Either way round, so that a clock which was once set far ahead does not end the looks.
    let is_recent = |then: Timestamp| now.duration_since(then).abs() < BETWEEN_LOOKS;
    let is_due = |record: &Record| {
        record.looks_daily == Some(true) && !record.looked_at.is_some_and(is_recent)
    };
    let take = |record: &mut Record| {
        let is_mine = is_due(record);
        if is_mine {
            record.looked_at = Some(now);
        }
        is_mine
    };
    // Until there is a yes, not even a lock is written.
    Ok(is_due(&load(env)?) && change(env, take)?)
}

/// At the first launch after an install, brings our copy of the program and each connection up to
/// date. A launch that is cut short leaves this for the next.
pub fn finish(env: &Environment, reviews: &mut Reviews) -> Result<()> {
    let Some(installed) = load(env)?.installing else {
        return Ok(());
    };
    let is_running = installed.version == release::version();
    let left_undone = match is_running {
        true => bring_up_to_date(env, reviews).err(),
        false => None,
    };
    change(env, |record| {
        record.installing = None;
        record.offer.take_if(|_| is_running);
        record.outcome = Some(UpdateOutcome {
            release: installed,
            is_running,
            left_undone: left_undone.map(|error| error.message),
        });
    })
}

fn bring_up_to_date(env: &Environment, reviews: &mut Reviews) -> Result<()> {
    memhtml_install::refresh_program_copy(env)?;
    let connections = memhtml_install::every_connection(env)?.into_iter();
    let requests: Vec<_> = connections
        .filter(needs_no_decision)
        .map(|status| Request {
            target: status.target,
            choices: status.choices,
            consent: Consent::default(),
        })
        .collect();
    if requests.is_empty() {
        return Ok(());
    }
    let number = reviews.review(env, &requests, None)?.number;
    let outcomes = reviews.apply(env, number, &mut |_| {})?.into_iter();
    match outcomes.flat_map(|outcome| outcome.problems).next() {
        Some(problem) => Err(problem.into()),
        None => Ok(()),
    }
}

/// The others are left for a review: they were edited, moved or made by the npm package, or their
/// files are committed for a team.
fn needs_no_decision(status: &Status) -> bool {
    let Some(choices) = &status.choices else {
        return false;
    };
    let is_shared = choices.bare && status.target.project.is_some();
    status.outdated
        && status.state == State::Installed
        && !(status.by_node_tool || status.store_missing || status.project_moved || is_shared)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use memhtml_install::{Choices, Target};

    use super::*;
    use crate::testing::Home;

    #[test]
    fn a_look_needs_a_yes_and_a_day() {
        let home = Home::new();
        let env = &home.env;
        assert!(!take_daily_look(env).unwrap());
        assert!(!OwnFile::Updates.path(env).exists());
        change(env, |record| record.looks_daily = Some(true)).unwrap();
        assert!(take_daily_look(env).unwrap());
        assert!(!take_daily_look(env).unwrap());
        for (hours, is_due) in [(-23, false), (-25, true), (2, false), (9000, true)] {
            let then = env.now() + SignedDuration::from_hours(hours);
            change(env, |record| record.looked_at = Some(then)).unwrap();
            assert_eq!(take_daily_look(env).unwrap(), is_due, "{hours}");
        }
    }

    #[test]
    fn a_damaged_record_is_a_question_not_yet_asked() {
        let home = Home::new();
        home.write(OwnFile::Updates.path(&home.env), "{\"looksDaily\": tr");
        assert_eq!(load(&home.env).unwrap().looks_daily, None);
        change(&home.env, |record| record.looks_daily = Some(true)).unwrap();
        assert!(take_daily_look(&home.env).unwrap());
    }

    /// Cursor, and Gemini CLI with an edit of the user's, both connected by an earlier version.
    fn before_an_update(to: &str) -> Home {
        let home = Home::new();
        for host in ["cursor", "gemini"] {
            home.connect(host, None, Choices::new(home.at("memhtml")));
            let receipt = status(&home, host).receipt_path;
            let text = fs::read_to_string(&receipt).unwrap();
            let now = format!("\"{}\"", release::version());
            fs::write(receipt, text.replace(&now, "\"0.0.1\"")).unwrap();
        }
        home.write(".gemini/settings.json", "{}");
        let (version, notes) = (to.into(), String::new());
        change(&home.env, |record| {
            record.installing = Some(NewVersion { version, notes });
        })
        .unwrap();
        finish(&home.env, &mut Reviews::default()).unwrap();
        home
    }

    fn status(home: &Home, host: &str) -> Status {
        memhtml_install::status(&home.env, &Target::new(host, None)).unwrap()
    }

    #[test]
    fn an_update_renews_each_connection_that_nobody_edited() {
        let home = before_an_update(release::version());
        assert!(!status(&home, "cursor").outdated);
        assert!(status(&home, "gemini").outdated);
        let edited = fs::read_to_string(home.at(".gemini/settings.json")).unwrap();
        assert_eq!(edited, "{}");
        let record = load(&home.env).unwrap();
        assert_eq!(record.installing, None);
        assert!(record.outcome.unwrap().is_running);
    }

    #[test]
    fn an_install_that_did_not_happen_changes_no_connection() {
        let home = before_an_update("99.0.0");
        assert!(status(&home, "cursor").outdated);
        assert!(!load(&home.env).unwrap().outcome.unwrap().is_running);
    }
}
