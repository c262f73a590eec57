//! Plans one request. Connecting, updating, repairing and disconnecting differ only in what is wanted.

use std::path::{Path, PathBuf};

use super::file::{self, FileJob, FilePlan};
use super::{
    Action, Change, EntryAction, EntryReport, FileKind, Step, Vouch, record, review, warnings,
};
use crate::artifact::Artifact;
use crate::digest::sha256;
use crate::disk::Disk;
use crate::environment::Environment;
use crate::place::{self, Place};
use crate::problem::{Problem, ProblemKind};
use crate::receipt::{Claim, Origin, extend_unique};
use crate::request::{Choices, Request};
use crate::{is_store, paths, program};

/// A connection as it is wanted.
pub(super) struct Wanted {
    pub choices: Choices,
    pub program: PathBuf,
    pub artifacts: Vec<Artifact>,
}

pub(crate) fn plan_step(env: &Environment, disk: &Disk, request: &Request) -> Step {
    let place = match Place::open(env, disk, &request.target) {
        Ok(place) => place,
        Err(problem) => return Step::refused(&request.target, Action::Nothing, vec![problem]),
    };
    let action = match (&request.choices, &place.receipt) {
        (None, _) => Action::Disconnect,
        (Some(_), None) => Action::Connect,
        (Some(_), Some(_)) => Action::Update,
    };
    let mut step = Step::new(&request.target);
    if let Err(problem) = fill(&mut step, &place, request) {
        step.outcome.problems.push(problem);
    }
    if step.outcome.problems.is_empty() {
        step.finish(disk, action)
    } else {
        Step::refused(&request.target, action, step.outcome.problems)
    }
}

fn fill(step: &mut Step, place: &Place, request: &Request) -> Result<(), Problem> {
    let mut consent = request.consent.clone();
    consent.follow_symlinks |= place
        .receipt
        .as_ref()
        .and_then(|receipt| receipt.native.as_ref())
        .is_some_and(|native| native.follow_symlinks);
    let wanted = request
        .choices
        .as_ref()
        .map(|choices| want(place, choices))
        .transpose()?;
    if let Some(problem) = &place.receipt_problem {
        if !(wanted.is_some()
            && problem.kind == ProblemKind::BadReceipt
            && consent.replaces(&place.receipt_path))
        {
            return Err(problem.clone());
        }
        back_up_beside(step, place, &place.receipt_path)?;
    }
    if wanted.is_none() && place.receipt.is_none() {
        return Ok(());
    }
    let neighbours = place.neighbours();
    let unreadable = neighbours
        .iter()
        .find_map(|neighbour| Some((neighbour.receipt_problem.as_ref()?, &neighbour.receipt_path)));
    if let Some((problem, path)) = unreadable.filter(|_| wanted.is_none())
        && !consent.keeps(path)
    {
        let hint =
            "That tool may share files with this one. Connect it again first, or go on without it.";
        return Err(Problem {
            kind: ProblemKind::Broken,
            hint: hint.into(),
            ..problem.clone()
        });
    }

    let receipt = wanted
        .as_ref()
        .map(|wanted| record::blank_receipt(place, wanted, &consent));
    let mut files = Vec::new();
    for job in jobs(place, &neighbours, wanted.as_ref()) {
        match job.plan(place, &consent, receipt.as_ref()) {
            Ok(file) => {
                add_file(step, place, &job, &file, wanted.as_ref())?;
                files.push(file);
            }
            Err(problem)
                if wanted.is_none()
                    && file::can_be_skipped(&problem)
                    && consent.keeps(&job.path) =>
            {
                step.outcome.kept.push(job.path);
            }
            Err(problem) => step.outcome.problems.push(problem),
        }
    }
    let reports: Vec<_> = files
        .iter()
        .flat_map(|file| &file.edits.reports)
        .cloned()
        .collect();
    step.sentences = review::sentences(&reports, wanted.as_ref().map(|wanted| &wanted.choices));
    step.outcome.entries.sort_by_key(|entry| entry.role);
    if let (Some(wanted), Some(receipt)) = (&wanted, &receipt) {
        prepare(step, place, wanted, receipt.reach());
        if request
            .choices
            .as_ref()
            .is_some_and(|asked| asked.capture && !wanted.choices.capture)
        {
            step.outcome.notes.push(format!(
                "{} does not report its turns, so none are kept.",
                place.host.name
            ));
        }
    }
    record::add_receipts(step, place, &neighbours, receipt, &files)
}

fn want(place: &Place, choices: &Choices) -> Result<Wanted, Problem> {
    let host = place.host;
    let unsupported =
        |message: String, hint: &str| Err(Problem::new(ProblemKind::Unsupported, message, hint));
    if let (Some(reason), Some(_)) = (host.no_project, &place.target.project) {
        return unsupported(
            format!(
                "{} cannot be connected for one project. {reason}",
                host.name
            ),
            "Connect it everywhere instead.",
        );
    }
    if place.target.profile.is_some()
        && (host.profile_variable.is_none() || place.target.project.is_some())
    {
        return unsupported(
            format!("{} has no profile folders here.", host.name),
            "Connect it without a profile.",
        );
    }
    if choices.http_port.is_some() && !host.can_use_http {
        return unsupported(
            format!("{} cannot send its prompts over HTTP.", host.name),
            "Connect it the usual way.",
        );
    }
    if !place.root.is_dir() {
        return Err(Problem::with_file(
            ProblemKind::Io,
            &place.root,
            "is not a folder.",
            "Choose the folder again.",
        ));
    }
    let choices = Choices {
        store: place.env.absolute(&choices.store),
        mode: choices.mode.min(host.widest_mode),
        capture: choices.capture && host.can_capture,
        ..choices.clone()
    };
    let program = program::lasting_path(place.env)?;
    if let Some(path) = [&choices.store, &program, &place.root]
        .into_iter()
        .find(|path| path.to_str().is_none())
    {
        let what = "has a name that is not valid Unicode, so it cannot be written into a config.";
        return Err(Problem::with_file(
            ProblemKind::Broken,
            path,
            what,
            "Rename the folder.",
        ));
    }
    let artifacts = place.at_site(&choices, &program, place::artifacts)?;
    Ok(Wanted {
        choices,
        program,
        artifacts,
    })
}

/// One job for each real file: first the wanted ones in order, then the unwanted ones backwards.
fn jobs(place: &Place, neighbours: &[Place], wanted: Option<&Wanted>) -> Vec<FileJob> {
    let artifacts = wanted.map_or(&[][..], |wanted| &wanted.artifacts);
    let claims = place.claims(|_| true);
    let earlier = place
        .receipt
        .as_ref()
        .and_then(|_| place.artifacts_today().ok())
        .unwrap_or_default();
    let mut jobs: Vec<FileJob> = Vec::new();
    for path in artifacts
        .iter()
        .map(|artifact| &artifact.path)
        .chain(claims.iter().rev().map(|claim| &claim.path))
    {
        let real_path = paths::real(path);
        if jobs.iter().any(|job| job.real_path == real_path) {
            continue;
        }
        let is_here = |other: &Path| paths::real(other) == real_path;
        let described = || {
            artifacts
                .iter()
                .chain(&earlier)
                .filter(|artifact| is_here(&artifact.path))
        };
        let own: Vec<Claim> = claims
            .iter()
            .filter(|claim| is_here(&claim.path))
            .cloned()
            .collect();
        let mut origin = origin_of(place, &own, is_here);
        let mut shared = Vec::new();
        for neighbour in neighbours {
            let theirs = neighbour.claims(is_here);
            origin.absorb(&origin_of(neighbour, &theirs, is_here));
            shared.extend(theirs);
        }
        if place
            .receipt
            .as_ref()
            .is_some_and(|receipt| receipt.native.is_none())
            && !own.is_empty()
        {
            let required = described().flat_map(|artifact| &artifact.requires);
            origin
                .added_members
                .extend(required.map(|(key, value)| ((*key).into(), value.clone())));
        }
        jobs.push(FileJob {
            path: path.clone(),
            wanted: artifacts
                .iter()
                .filter(|artifact| is_here(&artifact.path))
                .cloned()
                .collect(),
            locked_by_host: described().any(|artifact| artifact.locked_by_host),
            approved_by_position: described().any(|artifact| artifact.approved_by_position),
            own,
            shared,
            origin,
            real_path,
        });
    }
    jobs
}

fn origin_of(place: &Place, claims: &[Claim], is_here: impl Fn(&Path) -> bool) -> Origin {
    let mut origin = Origin::default();
    match place
        .receipt
        .as_ref()
        .and_then(|receipt| receipt.native.as_ref())
    {
        Some(native) => native
            .origins
            .iter()
            .filter(|recorded| is_here(&recorded.path))
            .for_each(|recorded| origin.absorb(recorded)),
        // The Node tool records none, and itself removes whatever its leaving empties.
        None => {
            origin.created_file = !claims.is_empty();
            extend_unique(
                &mut origin.created_keys,
                claims.iter().flat_map(|claim| claim.piece.containers()),
            );
        }
    }
    origin
}

fn add_file(
    step: &mut Step,
    place: &Place,
    job: &FileJob,
    file: &FilePlan,
    wanted: Option<&Wanted>,
) -> Result<(), Problem> {
    let FilePlan {
        change,
        baseline,
        edits,
        ..
    } = file;
    if change.before != change.after {
        let is_native = place
            .receipt
            .as_ref()
            .is_none_or(|receipt| receipt.native.is_some());
        if !(is_native && job.origin.created_file) {
            keep_first_backup(step, place.env, place.disk, change)?;
        }
        if wanted.is_some_and(|wanted| !wanted.choices.bare) {
            step.outcome.warnings.extend(warnings::home_path_in_git(
                place,
                &job.wanted,
                &job.real_path,
            ));
        }
    }
    if edits.replaced {
        back_up_beside(step, place, &job.path)?;
    }
    if !edits.kept.is_empty() {
        step.outcome.kept.push(job.path.clone());
    }
    step.changes
        .extend(baseline.iter().chain([change]).cloned());
    for report in &edits.reports {
        // In a report, as in the Node tool's, "created" is said of the file and not of our part.
        let joins_a_file = report.action == EntryAction::Created && change.before.is_some();
        let action = if joins_a_file {
            EntryAction::Updated
        } else {
            report.action
        };
        step.outcome.entries.push(EntryReport {
            action,
            ..report.clone()
        });
    }
    step.outcome.warnings.extend(edits.warnings.iter().cloned());
    Ok(())
}

/// One private copy of a file from before we ever changed it. It is never replaced or removed.
pub(crate) fn keep_first_backup(
    step: &mut Step,
    env: &Environment,
    disk: &Disk,
    change: &Change,
) -> Result<(), Problem> {
    let path = &change.file.path;
    let name = format!(
        "{}-{}",
        &sha256(&*path.to_string_lossy())[..8],
        path.file_name().unwrap_or_default().display()
    );
    let backup = env.state_folder().join("backups").join(name);
    if change.before.is_some() && !disk.has_file(&backup) {
        step.changes.push(Change::new(
            disk,
            FileKind::Backup,
            &backup,
            change.before.clone(),
        )?);
    }
    Ok(())
}

fn back_up_beside(step: &mut Step, place: &Place, path: &Path) -> Result<(), Problem> {
    let first = paths::with_suffix(
        path,
        &format!(
            ".memhtml-backup-{}",
            record::timestamp(place.env).replace(':', "-")
        ),
    );
    let mut backup = first.clone();
    for attempt in 2.. {
        if backup.symlink_metadata().is_err() && !place.disk.has_file(&backup) {
            break;
        }
        backup = paths::with_suffix(&first, &format!("-{attempt}"));
    }
    place.stay_inside(&backup)?;
    step.changes.push(Change::new(
        place.disk,
        FileKind::Backup,
        &backup,
        place.disk.read(path)?,
    )?);
    if place.target.project.is_some() && path != place.receipt_path {
        step.outcome.warnings.push(format!(
            "The backup of {} is inside the project. Do not commit it.",
            place.env.shorten(path)
        ));
    }
    step.outcome.backups.push(backup);
    Ok(())
}

/// What has to exist before the files can work, and what the user is told.
fn prepare(step: &mut Step, place: &Place, wanted: &Wanted, reach: String) {
    let Wanted {
        choices, program, ..
    } = wanted;
    step.create_store = (!is_store(&choices.store)).then(|| choices.store.clone());
    step.copy_program =
        *program == place.env.program_copy() && !program::copy_is_current(place.env);
    step.vouch = place.target.project.as_ref().map(|_| Vouch {
        reach,
        portable_store: choices.bare.then(|| choices.store.clone()),
    });
    if choices.capture && choices.bare && place.target.project.is_some() {
        let warning = "Shared like this, prompts are also kept for each teammate who has memhtml, on their own computer.";
        step.outcome.warnings.push(warning.into());
    }
    step.outcome.notes = place.at_site(choices, program, place.host.notes);
    step.outcome.next_steps = place.at_site(choices, program, place.host.next_steps);
}
