//! Runs plans. Each tool is one transaction, so one that fails does not stop the others.

pub(crate) mod copies;
mod host_lock;
pub(crate) mod journal;
pub mod startup_file;
mod turn;
pub(crate) mod undo;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

use memhtml_base::OwnFile;

pub use turn::Recovery;
pub(crate) use turn::Transaction;

use memhtml_base::paths::is_store;
use memhtml_base::{Environment, durable};

use crate::computer::disk::{self, Disk};
use crate::computer::lists::extend_unique;
use crate::computer::problem::{Problem, ProblemKind};
use crate::computer::settings::Settings;
use crate::computer::{program, user_path};
use crate::connection::status::every_connection;
use crate::plan::{Outcome, Plan, TargetPlan, Vouch, on_path, queue};
use crate::request::Request;

/// Creates a store. It is passed in, because this crate knows nothing of memories.
pub type CreateStore<'a> = &'a dyn Fn(&Path) -> Result<(), Problem>;

const ATTEMPTS: u32 = 20;
/// Long enough for a host that writes its file in place to finish.
const SETTLE: Duration = Duration::from_millis(60);

/// Runs exactly the plan that was reviewed. If any file has changed since, nothing is written.
pub fn apply(
    env: &Environment,
    plan: &Plan,
    create_store: CreateStore,
    progress: &mut dyn FnMut(&Outcome),
) -> Result<Vec<Outcome>, Problem> {
    let mut transaction = Transaction::open(env)?;
    let mut seen = BTreeSet::new();
    let mut first_mentions = plan
        .steps
        .iter()
        .flat_map(|step| &step.changes)
        .filter(|change| seen.insert(&change.file.path));
    first_mentions.try_for_each(|change| turn::expect(&change.file, &change.before))?;
    let outcomes = plan
        .steps
        .iter()
        .map(|step| run_step(env, &mut transaction, step, create_store));
    Ok(outcomes.inspect(|outcome| progress(outcome)).collect())
}

/// Plans and applies each request in turn, planning again whenever a host writes meanwhile.
/// Returns the steps as they ran, with their outcomes, in the order of the requests.
pub fn run(
    env: &Environment,
    requests: &[Request],
    create_store: CreateStore,
) -> Result<(Plan, Vec<Outcome>), Problem> {
    let mut transaction = Transaction::open(env)?;
    let mut done = Vec::new();
    for queued in queue::queue(env, requests) {
        for attempt in 1..=ATTEMPTS {
            let disk = Disk::default();
            let Some(step) = queued.plan(env, &disk) else {
                break;
            };
            let outcome = run_step(env, &mut transaction, &step, create_store);
            if attempt == ATTEMPTS
                || !outcome
                    .problems
                    .iter()
                    .any(|problem| is_passing(problem, &disk))
            {
                done.push((step, outcome));
                break;
            }
            transaction.hold_host_locks(&step)?;
        }
        transaction.release_host_locks();
    }
    done.sort_by_cached_key(|(_, outcome)| {
        let mut targets = requests.iter().map(|request| &request.target);
        let asked_at = targets.position(|target| *target == outcome.target);
        asked_at.unwrap_or(requests.len())
    });
    let (steps, outcomes) = done.into_iter().unzip();
    Ok((Plan { steps }, outcomes))
}

/// Whether a host's own write caused the problem, so that planning again may get past it.
fn is_passing(problem: &Problem, disk: &Disk) -> bool {
    match (problem.kind, &problem.path) {
        (ProblemKind::Changed, _) => true,
        (ProblemKind::Broken, Some(path)) => {
            std::thread::sleep(SETTLE);
            matches!((disk.read(path), disk::read(path)), (Ok(then), Ok(now)) if then.as_deref() != now.as_ref())
        }
        _ => false,
    }
}

pub(crate) fn run_step(
    env: &Environment,
    transaction: &mut Transaction,
    step: &TargetPlan,
    create_store: CreateStore,
) -> Outcome {
    if !step.outcome.problems.is_empty() {
        return step.outcome.clone();
    }
    let mut attempt = || {
        if !transaction.is_clear() {
            let what = "holds a change that failed and could not be undone yet.";
            return Err(Problem::with_file(
                ProblemKind::Io,
                &journal::path(env),
                what,
                "Mend the earlier error, then try again.",
            ));
        }
        step.changes
            .iter()
            .try_for_each(|change| turn::expect(&change.file, &change.before))?;
        prepare(env, step, create_store)?;
        transaction.commit(step)
    };
    match attempt() {
        Ok(()) => step.outcome.clone(),
        Err(problem) => {
            TargetPlan::refused(&step.outcome.target, step.outcome.action, vec![problem]).outcome
        }
    }
}

/// These only add things of our own, and are harmless if the step then fails.
fn prepare(env: &Environment, step: &TargetPlan, create_store: CreateStore) -> Result<(), Problem> {
    if let Some(store) = step.create_store.as_ref().filter(|store| !is_store(store)) {
        create_store(store)?;
    }
    if step.copy_program && !program::copy_is_current(env) {
        program::write_copy(env)?;
    }
    if let (
        Some(Vouch {
            reach,
            portable_store,
        }),
        Some(root),
    ) = (&step.vouch, &step.outcome.target.project)
    {
        Settings::update(env, |settings| {
            let project = settings.remember_project(root);
            extend_unique(&mut project.vouched, [reach.clone()]);
            project.store = portable_store.clone().or(project.store.take());
        })?;
    }
    Ok(())
}

/// Undoes an interrupted run, if there is one. Otherwise it writes nothing, not even a lock.
pub fn recover(env: &Environment) -> Result<Option<Recovery>, Problem> {
    let journal = journal::path(env);
    if journal.exists() || durable::sibling(&journal).exists() {
        Ok(Transaction::open(env)?.recovered)
    } else {
        Ok(None)
    }
}

/// Brings our private copy of the program, if there is one, up to the running version.
pub fn refresh_program_copy(env: &Environment) -> Result<(), Problem> {
    if env.program_copy().exists() && !program::copy_is_current(env) {
        let _transaction = Transaction::open(env)?;
        program::write_copy(env)?;
    }
    Ok(())
}

/// Puts the program where an entry that is copied by hand names it. No receipt lists such an entry,
/// so a mark says that our private copy is needed.
pub fn lend_program(env: &Environment) -> Result<(), Problem> {
    if program::lasting_path(env)? == env.program_copy() {
        let _transaction = Transaction::open(env)?;
        program::write_copy(env)?;
        durable::write_private(&lent_mark(env), b"")?;
    }
    Ok(())
}

pub fn is_program_lent(env: &Environment) -> bool {
    lent_mark(env).exists()
}

fn lent_mark(env: &Environment) -> PathBuf {
    OwnFile::ProgramLent.path(env)
}

/// Removes our private copy of the program once nothing is connected, and the place on `PATH` that
/// a project which has since been deleted asked for.
pub fn remove_program_copy(env: &Environment) {
    if (env.program_copy().exists() || user_path::record_path(env).exists())
        && let Ok(transaction) = Transaction::open(env)
        && every_connection(env).is_ok_and(|all| all.is_empty())
    {
        // Whatever stays does no harm, and the next call tries again.
        if let Ok(changes) = on_path::removal(env, &Disk::default())
            && !changes.is_empty()
        {
            _ = transaction.commit_apart(&changes);
        }
        _ = std::fs::remove_file(env.program_copy());
        _ = std::fs::remove_file(lent_mark(env));
    }
}
