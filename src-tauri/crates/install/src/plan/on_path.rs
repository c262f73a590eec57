//! A connection that calls `memhtml` by name needs it on `PATH`. The first such connection puts it
//! there if it is missing, and the last one to leave takes it away.

use std::path::Path;

use memhtml_base::durable::{self, Access};
use memhtml_base::{Environment, Os, paths, versioned};

use super::backup::keep_first_backup;
use super::{Change, FileKind, TargetPlan, content, guard};
use crate::computer::disk::{Content, Disk};
use crate::computer::problem::{Problem, ProblemKind};
use crate::computer::program;
use crate::computer::registry::has_registry;
use crate::computer::settings::Settings;
use crate::computer::shells::{End, Shell};
use crate::computer::user_path::{self, Addition, Line};
use crate::computer::ways::Way;
use crate::connection::resolved::{self, Connection};
use crate::request::{Consent, Request};

const COMMENT: &str = "# Added by memhtml, which also removes it";

pub(super) fn plan(
    step: &mut TargetPlan,
    connection: &Connection,
    request: &Request,
) -> Result<(), Problem> {
    let (env, disk, choices) = (connection.env, connection.disk, request.choices.as_ref());
    if choices.is_some_and(|choices| choices.bare) {
        return add(step, connection, &request.consent);
    }
    if connection.receipt.is_some()
        && (choices.is_none() || is_bare(connection))
        && disk.has_file(&user_path::record_path(env))
        && !is_needed_elsewhere(connection)
        && let Err(problem) = remove(step, env, disk)
    {
        // A line that only lengthens PATH is no reason to stay connected.
        let warning = format!(
            "memhtml can still be started by its name. {}",
            problem.message
        );
        step.outcome.warnings.push(warning);
    }
    Ok(())
}

fn is_bare(connection: &Connection) -> bool {
    (connection.receipt.as_ref()).is_some_and(|receipt| receipt.bare_command)
}

fn is_needed_elsewhere(connection: &Connection) -> bool {
    let (env, disk) = (connection.env, connection.disk);
    // Without the list of projects, any of them may need it.
    let Ok(Settings { projects, .. }) = Settings::load(env) else {
        return true;
    };
    let known = projects.iter().map(|project| Some(project.path.as_path()));
    [None, connection.target.project.as_deref()]
        .into_iter()
        .chain(known)
        .flat_map(|project| resolved::recorded_targets(env, disk, project))
        .filter(|target| *target != connection.target)
        .any(|target| Connection::open(env, disk, &target).is_ok_and(|other| is_bare(&other)))
}

fn add(step: &mut TargetPlan, connection: &Connection, consent: &Consent) -> Result<(), Problem> {
    let (env, disk) = (connection.env, connection.disk);
    if env.os == Os::Windows && !has_registry(env) {
        return Ok(());
    }
    let folder = program::folder_for_path(env)?;
    let mut searched = user_path::in_new_terminal(env, disk);
    if let Some(project) = &connection.target.project {
        // A program that came with the project is not one to rely on.
        searched.retain(|folder| !paths::real(folder).starts_with(project));
    }
    // The registry changes only as a step runs, so an earlier step's addition is not there yet.
    let record = user_path::record_path(env);
    let is_planned =
        disk.read(&record)? != Disk::default().read(&record)? && disk.has_file(&record);
    let is_listed = searched.contains(&folder) || is_planned;
    if !is_listed && program::find_in(env, &searched, "memhtml").is_some() {
        return Ok(());
    }
    step.copy_program |= env.program_copy().starts_with(&folder) && !program::copy_is_current(env);
    if is_listed {
        return Ok(());
    }
    let shown = env.shorten(&folder);
    let (line, place) = if env.os == Os::Windows {
        (None, format!("adding {shown} to your account's Path"))
    } else {
        let shell = Shell::of(env);
        let file = shell.first_file(env);
        let text = format!("{} {COMMENT}", shell.add_to_path(env, &folder, End::Back));
        match add_line(step, connection, &file, &text, consent) {
            Ok(line) => (
                Some(line),
                format!("adding one line to {}", env.shorten(&file)),
            ),
            Err(problem) if problem.kind == ProblemKind::Symlink && !consent.keeps(&file) => {
                return Err(problem.offering(&[Way::FollowLink, Way::LeaveFile]));
            }
            Err(Problem { message, .. }) => {
                step.outcome.warnings.push(format!(
                    "These settings call memhtml by name, so add {shown} to your PATH. {message}"
                ));
                return Ok(());
            }
        }
    };
    let addition = Addition {
        folder,
        added_at: env.now(),
        line,
    };
    let bytes = versioned::encode(&record, user_path::FORMAT, &addition)?;
    // First, so that a line is never there without its record.
    let change = Change::new(disk, FileKind::Baseline, &record, content(bytes))?;
    step.changes.insert(0, change);
    step.sentences.push(format!(
        "Let your tools find memhtml by its name, by {place}, because shared settings need that."
    ));
    let restart =
        "Quit and reopen the tool, and any terminal that it runs in, so that it finds memhtml.";
    step.outcome.next_steps.insert(0, restart.into());
    Ok(())
}

/// Takes the place of an earlier line of ours, which named a folder that the program has left.
fn add_line(
    step: &mut TargetPlan,
    connection: &Connection,
    file: &Path,
    text: &str,
    consent: &Consent,
) -> Result<Line, Problem> {
    let (env, disk) = (connection.env, connection.disk);
    let earlier = user_path::recorded(env, disk)?.and_then(|addition| addition.line);
    let (here, elsewhere) = match earlier {
        Some(line) if line.file == file => (Some(line), None),
        other => (None, other),
    };
    let theirs = match &here {
        Some(line) => without_line(&disk.read(file)?, line),
        None => disk.read(file)?,
    };
    let mut bytes = theirs.as_deref().cloned().unwrap_or_default();
    // The same line with no record of it came with the user's dotfiles, or outlived our state.
    if let Some(span) = user_path::find_line(&bytes, text) {
        bytes.drain(span);
    }
    let line = Line {
        file: file.into(),
        text: text.into(),
        ended_last_line: bytes.last().is_some_and(|&byte| byte != b'\n'),
        created_file: theirs.is_none(),
        created_folders: here.map_or_else(
            || durable::missing_parents(file),
            |line| line.created_folders,
        ),
    };
    if line.ended_last_line {
        bytes.push(b'\n');
    }
    bytes.extend(format!("{text}\n").bytes());
    let change =
        Change::new(disk, FileKind::Users, file, content(bytes))?.created_as(Access::Ordinary);
    guard::writable(&change)?;
    guard::no_hard_link(&change)?;
    if !consent.follow_symlinks {
        guard::no_link(&env.home, &change)?;
    }
    if let Some(line) = elsewhere {
        step.changes.extend(line_removal(disk, &line)?);
    }
    keep_first_backup(step, env, disk, &change)?;
    step.changes.push(change);
    Ok(line)
}

fn remove(step: &mut TargetPlan, env: &Environment, disk: &Disk) -> Result<(), Problem> {
    let line = user_path::recorded(env, disk)?.and_then(|addition| addition.line);
    step.changes.extend(removal(env, disk)?);
    let folders = line.into_iter().flat_map(|line| line.created_folders);
    step.remove_folders.extend(folders.rev());
    let sentence =
        "Stop letting your tools find memhtml by its name, since none needs to any more.";
    step.sentences.push(sentence.into());
    Ok(())
}

/// What takes our addition away again, if there is one.
pub(crate) fn removal(env: &Environment, disk: &Disk) -> Result<Vec<Change>, Problem> {
    let Some(addition) = user_path::recorded(env, disk)? else {
        return Ok(Vec::new());
    };
    let line = addition
        .line
        .map(|line| line_removal(disk, &line))
        .transpose()?;
    let record = Change::new(disk, FileKind::Baseline, &user_path::record_path(env), None)?;
    Ok(line.flatten().into_iter().chain([record]).collect())
}

fn line_removal(disk: &Disk, line: &Line) -> Result<Option<Change>, Problem> {
    let after = without_line(&disk.read(&line.file)?, line);
    let change = Change::new(disk, FileKind::Users, &line.file, after)?;
    if change.before == change.after {
        return Ok(None);
    }
    guard::writable(&change)?;
    guard::no_hard_link(&change)?;
    Ok(Some(change))
}

/// A line that someone has edited is theirs, and stays.
fn without_line(now: &Content, line: &Line) -> Content {
    let mut bytes = now.as_deref()?.clone();
    let Some(span) = user_path::find_line(&bytes, &line.text) else {
        return now.clone();
    };
    let was_last = span.end == bytes.len();
    bytes.drain(span);
    if was_last && line.ended_last_line {
        bytes.pop_if(|byte| *byte == b'\n');
    }
    content(bytes).filter(|bytes| !(bytes.is_empty() && line.created_file))
}

/// The user's `Path` before and after, if `change` is the one that the registry follows.
pub(super) fn registry_texts(env: &Environment, change: &Change) -> Option<[String; 2]> {
    let path = &change.file.named;
    if !has_registry(env) || *path != user_path::record_path(env) {
        return None;
    }
    let [from, to] = [&change.before, &change.after].map(|content| {
        versioned::decode::<Addition>(path, user_path::FORMAT, content.as_ref()?).ok()
    });
    Some(user_path::preview(from.as_ref(), to.as_ref()))
}
