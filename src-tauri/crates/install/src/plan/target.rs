//! Plans one request. Connecting, updating, repairing and disconnecting differ only in what is wanted.

use memhtml_base::Environment;
use memhtml_base::paths::is_store;

use super::backup::{back_up_beside, keep_first_backup};
use super::exclude::Exclude;
use super::file::{FileJob, FilePlan};
use super::wanted::{Wanted, want};
use super::ways_out::with_ways;
use super::{
    Action, EntryAction, EntryReport, TargetPlan, Vouch, jobs, on_path, record, review, warnings,
};
use crate::computer::disk::Disk;
use crate::computer::problem::{Problem, ProblemKind};
use crate::computer::program;
use crate::computer::ways::Way;
use crate::connection::resolved::Connection;
use crate::request::Request;

pub(crate) fn plan_step(env: &Environment, disk: &Disk, request: &Request) -> TargetPlan {
    let connection = match Connection::open(env, disk, &request.target) {
        Ok(connection) => connection,
        Err(problem) => {
            return TargetPlan::refused(&request.target, Action::Nothing, vec![problem]);
        }
    };
    let action = match (&request.choices, &connection.receipt) {
        (None, _) => Action::Disconnect,
        (Some(_), None) => Action::Connect,
        (Some(_), Some(_)) => Action::Update,
    };
    let mut step = TargetPlan::new(&request.target);
    let filled = fill(&mut step, &connection, request);
    if let Err(problem) = filled.and_then(|()| on_path::plan(&mut step, &connection, request)) {
        step.outcome.problems.push(problem);
    }
    if step.outcome.problems.is_empty() {
        step.finish(disk, action)
    } else {
        TargetPlan::refused(&request.target, action, step.outcome.problems)
    }
}

fn fill(step: &mut TargetPlan, connection: &Connection, request: &Request) -> Result<(), Problem> {
    let mut consent = request.consent.clone();
    consent.follow_symlinks |= connection
        .receipt
        .as_ref()
        .and_then(|receipt| receipt.native.as_ref())
        .is_some_and(|native| native.follow_symlinks);
    let wanted = request
        .choices
        .as_ref()
        .map(|choices| want(connection, choices))
        .transpose()?;
    if let Some(problem) = &connection.receipt_problem {
        if wanted.is_none() || problem.kind != ProblemKind::BadReceipt {
            return Err(problem.clone());
        }
        if !consent.replaces(&connection.receipt_path) {
            return Err(problem.clone().offering(&[Way::Replace]));
        }
        back_up_beside(step, connection, &connection.receipt_path)?;
    }
    if wanted.is_none() && connection.receipt.is_none() {
        return Ok(());
    }
    let neighbours = connection.neighbours();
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
            ..problem.clone().offering(&[Way::LeaveFile])
        });
    }

    let receipt = wanted
        .as_ref()
        .map(|wanted| record::blank_receipt(connection, wanted, &consent));
    let exclude = Exclude::open(connection);
    let is_personal = wanted.as_ref().is_some_and(|wanted| !wanted.choices.bare);
    let mut files = Vec::new();
    for job in jobs::by_file(connection, &neighbours, wanted.as_ref()) {
        let planned = job.plan(connection, &consent, receipt.as_ref());
        match planned.map_err(|problem| with_ways(problem, wanted.is_some())) {
            Ok(file) => {
                add_file(step, connection, &job, &file)?;
                if file.change.before != file.change.after
                    && !exclude.as_ref().is_some_and(|exclude| exclude.hides(&file))
                {
                    let warning = warnings::paths_in_git(
                        connection,
                        &job.wanted,
                        &job.real_path,
                        is_personal,
                    );
                    step.outcome.warnings.extend(warning);
                }
                files.push(file);
            }
            Err(problem)
                if problem.ways.contains(Way::LeaveFile)
                    && consent.keeps(problem.path.as_ref().unwrap_or(&job.path)) =>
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
    let choices = wanted.as_ref().map(|wanted| &wanted.choices);
    for file in &files {
        let own = review::sentences(&file.edits.reports, &reports, choices);
        let said = sentence_about(connection, file).into_iter().chain(own);
        let path = &file.change.file.named;
        step.explained
            .extend(said.map(|sentence| (path.clone(), sentence)));
    }
    step.sentences = review::sentences(&reports, &reports, choices);
    step.sentences.splice(
        ..0,
        files
            .iter()
            .filter_map(|file| sentence_about(connection, file)),
    );
    step.outcome.entries.sort_by_key(|entry| entry.role);
    if let (Some(wanted), Some(receipt)) = (&wanted, &receipt) {
        prepare(step, connection, wanted, receipt.reach());
        if request
            .choices
            .as_ref()
            .is_some_and(|asked| asked.capture && !wanted.choices.capture)
        {
            step.outcome.notes.push(format!(
                "{} does not report its turns, so none are kept.",
                connection.host.name
            ));
        }
    }
    record::add_receipts(step, connection, &neighbours, receipt, &files)?;
    let hidden = if is_personal { &files[..] } else { &[] };
    exclude.map_or(Ok(()), |exclude| exclude.update(step, hidden))
}

/// What the user's answer to an obstacle does to the file.
fn sentence_about(connection: &Connection, file: &FilePlan) -> Option<String> {
    let shown = connection.env.shorten(&file.change.file.named);
    let is_new = |kept| !connection.kept().contains(kept);
    if file.edits.restored {
        Some(format!(
            "Restore {shown} from memhtml's last good copy. Whatever was changed in it since is only in the backup."
        ))
    } else if file.edits.choices_to_keep.iter().any(is_new) {
        Some(format!(
            "Keep your version of memhtml's part of {shown}, and remember that."
        ))
    } else {
        None
    }
}

fn add_file(
    step: &mut TargetPlan,
    connection: &Connection,
    job: &FileJob,
    file: &FilePlan,
) -> Result<(), Problem> {
    let FilePlan {
        change,
        records,
        edits,
        ..
    } = file;
    if change.before != change.after {
        let is_native = connection
            .receipt
            .as_ref()
            .is_none_or(|receipt| receipt.native.is_some());
        if !(edits.restored || (is_native && job.origin.created_file)) {
            keep_first_backup(step, connection.env, connection.disk, change)?;
        }
    }
    if edits.replaced {
        back_up_beside(step, connection, &job.path)?;
    }
    if !edits.kept.is_empty() {
        step.outcome.kept.push(job.path.clone());
    }
    step.changes.extend(records.iter().chain([change]).cloned());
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

/// What has to exist before the files can work, and what the user is told.
fn prepare(step: &mut TargetPlan, connection: &Connection, wanted: &Wanted, reach: String) {
    let Wanted {
        choices, program, ..
    } = wanted;
    step.create_store = (!is_store(&choices.store)).then(|| choices.store.clone());
    step.copy_program =
        *program == connection.env.program_copy() && !program::copy_is_current(connection.env);
    step.vouch = connection.target.project.as_ref().map(|_| Vouch {
        reach,
        portable_store: choices.bare.then(|| choices.store.clone()),
    });
    if choices.capture && choices.bare && connection.target.project.is_some() {
        let warning = "Shared like this, prompts are also kept for each teammate who has memhtml, on their own computer.";
        step.outcome.warnings.push(warning.into());
    }
    step.outcome
        .warnings
        .extend(connection.at_site(choices, program, warnings::withheld_note));
    step.outcome.notes = connection.at_site(choices, program, |site| site.host.all_notes(site));
    step.outcome.next_steps =
        connection.at_site(choices, program, |site| site.host.next_steps(site));
}
