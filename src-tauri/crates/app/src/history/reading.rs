//! Reading the tools' own records of their chats into history.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use jiff::Timestamp;
use memhtml_base::{Environment, Error, Progress, Result, Stage, Watch};
use memhtml_import::Fence;
use memhtml_import::chats::{self, Bookmarks, Line, Part};
use memhtml_install::Settings;
use memhtml_install::hosts::{self, Form, HOSTS, Host, Message, Transcript};
use memhtml_store::{Excerpt, Prompt, Said, Store};
use serde::Serialize;

use crate::projects::Here;

/// A tool, and a folder of its own.
pub(crate) type Place = (&'static Host, PathBuf);

#[derive(Debug, Clone, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct TraceReport {
    pub trace_root: PathBuf,
    pub files_seen: u64,
    pub skipped: u64,
    pub tailed: u64,
    pub rescanned: u64,
    pub files_failed: u64,
    pub bytes_read: u64,
    pub sessions_written: u64,
    pub prompts_written: u64,
    pub tails_merged: u64,
    /// For each of the first files that failed, its name and the cause.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
}

const MAX_WARNINGS: usize = 10;

/// Each tool's usual folder, and those of its connected profiles.
pub(crate) fn all_places(env: &Environment) -> Vec<Place> {
    let mut places: Vec<Place> = HOSTS
        .iter()
        .map(|host| (host, host.usual_folder(env)))
        .collect();
    for status in memhtml_install::connections(env) {
        if let Some(host) =
            hosts::find(&status.target.host).filter(|_| status.target.project.is_none())
        {
            places.push((host, status.folder));
        }
    }
    places
}

pub(crate) struct Found {
    pub host: &'static Host,
    pub transcript: Transcript,
    size: usize,
    changed: SystemTime,
}

/// The latest first.
pub(crate) fn find(env: &Environment, places: &[Place]) -> Vec<Found> {
    let (mut seen, mut all) = (HashSet::new(), Vec::new());
    for (host, folder) in places {
        for transcript in (host.dialect.chats.find)(env, folder) {
            let Some(about) = transcript
                .file
                .metadata()
                .ok()
                .filter(|_| seen.insert(transcript.file.clone()))
            else {
                continue;
            };
            let changed = about.modified().unwrap_or(SystemTime::UNIX_EPOCH);
            all.push(Found {
                host,
                transcript,
                size: about.len() as usize,
                changed,
            });
        }
    }
    all.sort_by_key(|found| std::cmp::Reverse(found.changed));
    all
}

/// Passes over, for good, whatever was said during a pause or while history was off. What was read
/// before `watch` said no stays, and the next run goes on from there.
pub(crate) fn read(
    env: &Environment,
    settings: &Settings,
    store: &Store,
    places: &[Place],
    fence: &Fence,
    watch: Watch,
) -> Result<TraceReport> {
    let all = find(env, places);
    let known = store.chat_bookmarks()?;
    let mut intake = Intake::new(
        env,
        settings,
        store,
        watch,
        all.iter().map(|found| found.size).sum(),
    );
    intake.report.trace_root = places
        .first()
        .map(|(_, folder)| folder.clone())
        .unwrap_or_default();
    intake.report.files_seen = all.len() as u64;
    for found in &all {
        let (before, mut is_tail) = (intake.done, None);
        if !intake.goes_on() {
            break;
        }
        let changed = Timestamp::try_from(found.changed).ok();
        let mut is_put_off = false;
        let read = chats::read(found.host, &found.transcript, &known, &mut |part| {
            // A part of no chat would mark the whole file as read.
            if must_wait(&part, settings, fence) || is_put_off && part.session.is_empty() {
                is_put_off = true;
                return matches!(found.transcript.form, Form::Database(_)) && intake.goes_on();
            }
            is_tail.get_or_insert(part.carries_on);
            intake.take(part, changed)
        });
        intake.done = before + found.size;
        let report = &mut intake.report;
        match (read, is_tail) {
            (Err(cause), _) => {
                report.files_failed += 1;
                report.warnings.push(format!(
                    "{} was not read: {cause}.",
                    env.shorten(&found.transcript.file)
                ));
                report.warnings.truncate(MAX_WARNINGS);
            }
            (Ok(()), None) => report.skipped += 1,
            (Ok(()), Some(true)) => {
                (report.tailed, report.tails_merged) = (report.tailed + 1, report.tails_merged + 1)
            }
            (Ok(()), Some(false)) => report.rescanned += 1,
        }
    }
    intake.finish()
}

/// Only its folder tells whether a chat was held in a paused project, and `fence` may bar that.
fn must_wait(part: &Part, settings: &Settings, fence: &Fence) -> bool {
    let mut pauses = settings.privacy.unsaved.iter();
    let folders = part.lines.iter().filter_map(|line| line.folder.as_deref());
    (!settings.paused_projects.is_empty() || pauses.any(|pause| pause.project.is_some()))
        && HashSet::<_>::from_iter(folders)
            .into_iter()
            .any(|folder| fence.bars(folder.as_ref()))
}

/// The user chose these files, so no earlier pause keeps their chats out.
pub(crate) fn read_exports(
    env: &Environment,
    store: &Store,
    files: &[PathBuf],
    watch: Watch,
) -> Result<TraceReport> {
    let (known, settings): (Bookmarks, _) = (store.chat_bookmarks()?, Settings::default());
    let mut intake = Intake::new(env, &settings, store, watch, 0);
    intake.report.files_seen = files.len() as u64;
    for file in files {
        let read = chats::read_export(file, &known, &mut |part| intake.take(part, None));
        read.map_err(|cause| {
            Error::invalid(format!(
                "{} was not read to its end: {cause}.",
                env.shorten(file)
            ))
        })?;
    }
    intake.finish()
}

struct Intake<'a> {
    env: &'a Environment,
    settings: &'a Settings,
    store: &'a Store,
    watch: Watch<'a>,
    /// In bytes.
    done: usize,
    total: usize,
    folders: HashMap<Option<String>, Here<'a>>,
    has_closed_project: OnceCell<bool>,
    sessions: HashSet<String>,
    report: TraceReport,
    failure: Option<Error>,
}

impl<'a> Intake<'a> {
    fn new(
        env: &'a Environment,
        settings: &'a Settings,
        store: &'a Store,
        watch: Watch<'a>,
        total: usize,
    ) -> Self {
        Self {
            env,
            settings,
            store,
            watch,
            done: 0,
            total,
            folders: HashMap::new(),
            has_closed_project: OnceCell::new(),
            sessions: HashSet::new(),
            report: TraceReport::default(),
            failure: None,
        }
    }

    fn goes_on(&self) -> bool {
        self.failure.is_none()
            && (self.watch)(Progress {
                stage: Stage::Reading,
                done: self.done,
                total: self.total,
            })
    }

    /// `changed` stands for the time of a line that has none.
    fn take(&mut self, part: Part, changed: Option<Timestamp>) -> bool {
        let is_coding_tool = hosts::find(part.tool).is_some();
        let lines = part
            .lines
            .into_iter()
            .map(|line| self.said(line, is_coding_tool, changed));
        let excerpt = Excerpt {
            lines: lines.collect(),
            source: part.key,
            bookmark: part.bookmark,
            carries_on: part.carries_on,
            tool: part.tool.into(),
            session_id: part.session.clone(),
        };
        match self.store.add_excerpt(excerpt) {
            Ok(0) => {}
            Ok(prompts) => {
                self.report.prompts_written += prompts;
                self.sessions.insert(part.session);
            }
            Err(error) => self.failure = Some(error),
        }
        self.report.bytes_read += part.bytes;
        self.done += part.bytes as usize;
        self.goes_on()
    }

    fn said(&mut self, line: Line, is_coding_tool: bool, changed: Option<Timestamp>) -> Said {
        match line.message {
            // With no folder, it could have been held in any project.
            Message::Prompt(_)
                if is_coding_tool && line.folder.is_none() && self.has_closed_project() =>
            {
                Said::Withheld
            }
            Message::Prompt(text) => {
                let (env, settings) = (self.env, self.settings);
                let here = self.folders.entry(line.folder.clone());
                match here
                    .or_insert_with(|| {
                        Here::new(env, settings, line.folder.as_deref().map(Path::new))
                    })
                    .keeps_unsaved(line.at)
                {
                    true => Said::Withheld,
                    false => Said::Prompt(Prompt {
                        text,
                        id: line.id,
                        at: line.at.or(changed),
                        cwd: line.folder,
                        is_aside: line.is_aside,
                    }),
                }
            }
            Message::Answer(text) => Said::Answer(text),
            Message::Title(text) => Said::Title(text),
            Message::Failure => Said::Failure,
        }
    }

    /// Projects that cannot be listed may be private.
    fn has_closed_project(&self) -> bool {
        *self.has_closed_project.get_or_init(|| {
            !self.settings.paused_projects.is_empty()
                || self
                    .store
                    .projects()
                    .ok()
                    .is_none_or(|all| all.iter().any(|project| project.private))
        })
    }

    fn finish(mut self) -> Result<TraceReport> {
        self.failure.map_or(Ok(()), Err)?;
        if self.report.prompts_written > 0 {
            self.store.expire_chats()?;
        }
        self.report.sessions_written = self.sessions.len() as u64;
        Ok(self.report)
    }
}
