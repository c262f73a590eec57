//! Plans the reverse of the last run, from the journals that it left.

use memhtml_base::{Environment, paths};

use crate::computer::disk::Disk;
use crate::computer::problem::Problem;
use crate::connection::receipt::Receipt;
use crate::connection::resolved::Connection;
use crate::plan::{Action, Change, FileKind, Plan, TargetPlan, plan_step};
use crate::request::{Consent, Request, Target};
use crate::transaction::journal::{self, Journal};

/// Files that nobody has touched since get their earlier bytes back. Otherwise the earlier
/// choices are asked for again, which leaves other people's edits alone.
pub fn plan_undo(env: &Environment) -> Result<Plan, Problem> {
    let disk = Disk::default();
    let mut steps = Vec::new();
    for journal in journal::last_run(env)?.iter().rev() {
        let Some(target) = &journal.target else {
            continue;
        };
        let connection = Connection::open(env, &disk, target)?;
        let own_receipt = journal
            .records
            .iter()
            .find(|record| record.file.named == connection.receipt_path);
        let earlier = match own_receipt {
            Some(record) => record
                .before
                .as_ref()
                .and_then(|bytes| Receipt::decode(&connection.receipt_path, bytes).ok()),
            None => connection.receipt.clone(),
        };
        steps.push(match reverse(&disk, target, journal) {
            Some(mut step) => {
                // Disconnecting everything also removed the program that the files name.
                let copy = env.program_copy();
                step.copy_program = !copy.exists()
                    && earlier
                        .as_ref()
                        .is_some_and(|receipt| receipt.binary.cli == copy);
                let action = action(earlier.is_some(), connection.receipt.is_some());
                step.outcome.next_steps = next_steps(connection, earlier);
                step.finish(&disk, action)
            }
            None => {
                let choices = earlier.map(|receipt| {
                    Connection {
                        receipt: Some(receipt),
                        ..connection
                    }
                    .choices()
                });
                plan_step(
                    env,
                    &disk,
                    &Request {
                        target: target.clone(),
                        choices,
                        consent: Consent::default(),
                    },
                )
            }
        });
    }
    Ok(Plan { steps })
}

/// A tool notices files that were put back no sooner than new ones.
fn next_steps(connection: Connection, restored: Option<Receipt>) -> Vec<String> {
    let Some(receipt) = restored else {
        return Vec::new();
    };
    let program = receipt.binary.cli.clone();
    let connection = Connection {
        receipt: Some(receipt),
        ..connection
    };
    connection.at_site(&connection.choices(), &program, |site| {
        site.host.next_steps(site)
    })
}

fn action(was_connected: bool, is_connected: bool) -> Action {
    match (was_connected, is_connected) {
        (false, _) => Action::Disconnect,
        (true, false) => Action::Connect,
        (true, true) => Action::Update,
    }
}

fn reverse(disk: &Disk, target: &Target, journal: &Journal) -> Option<TargetPlan> {
    let mut step = TargetPlan::new(target);
    for record in journal
        .records
        .iter()
        .rev()
        .filter(|record| record.file.kind != FileKind::Backup)
    {
        let now = disk.read(&record.file.path).ok()?;
        if !record.was_written_as(now.as_deref().map(Vec::as_slice))
            || paths::real(&record.file.named) != record.file.path
        {
            return None;
        }
        step.changes.push(Change {
            file: record.file.clone(),
            before: now,
            after: record.before.clone(),
        });
    }
    step.remove_folders = journal.new_folders.iter().rev().cloned().collect();
    step.sentences
        .push("Put its files back exactly as they were before.".into());
    Some(step)
}
