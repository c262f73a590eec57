//! The order of a plan's steps, and those that nobody asked for.
//!
//! A tool that also loads another's files gets no second copy of what is in them. So it is planned
//! after that tool, and when that tool comes or goes, its own files follow in the same plan.
//! A tool that leaves may also have kept the others from a file such as `AGENTS.md`. So it goes
//! first, and any of the others may follow.

use std::path::PathBuf;

use memhtml_base::Environment;

use super::{TargetPlan, plan_step};
use crate::computer::disk::Disk;
use crate::computer::lists::extend_unique;
use crate::connection::inspection::Inspection;
use crate::connection::resolved::{self, Connection};
use crate::connection::status::State;
use crate::pieces::artifact::Role;
use crate::request::{Consent, Request, Target};

type Parts = Vec<(Role, PathBuf)>;

pub(crate) enum Queued<'a> {
    Asked(&'a Request),
    /// With the parts that it had before the plan.
    Follower(Box<Request>, Parts),
}

pub(crate) fn queue<'a>(env: &Environment, requests: &'a [Request]) -> Vec<Queued<'a>> {
    let disk = Disk::default();
    let mut scopes = Vec::new();
    let projects = requests.iter().map(|request| &request.target.project);
    extend_unique(&mut scopes, projects);
    let one_leaves = requests.iter().any(|request| request.choices.is_none());
    let followers = scopes
        .into_iter()
        .flat_map(|project| resolved::recorded_targets(env, &disk, project.as_deref()))
        .filter(|target| requests.iter().all(|request| request.target != *target))
        .filter(|target| one_leaves || rank(env, &disk, target) != Rank::First)
        .filter_map(|target| follower(env, &disk, target));
    let asked = requests.iter().map(Queued::Asked);
    let mut queue: Vec<_> = asked.chain(followers).collect();
    queue.sort_by_cached_key(|queued| {
        let Request {
            target, choices, ..
        } = queued.request();
        (choices.is_some(), rank(env, &disk, target))
    });
    queue
}

impl Queued<'_> {
    fn request(&self) -> &Request {
        match self {
            Queued::Asked(request) => request,
            Queued::Follower(request, _) => request,
        }
    }

    /// `None` for a follower with nothing to do, or with an obstacle, which must not fail the rest.
    pub fn plan(&self, env: &Environment, disk: &Disk) -> Option<TargetPlan> {
        let Queued::Follower(request, had) = self else {
            return Some(plan_step(env, disk, self.request()));
        };
        if parts(&Connection::open(env, disk, &request.target).ok()?)? == *had {
            return None;
        }
        let mut step = plan_step(env, disk, request);
        let outcome = &mut step.outcome;
        let why = format!(
            "{} changes too, because its files depend on another tool's.",
            outcome.name
        );
        outcome.notes.insert(0, why);
        outcome.problems.is_empty().then_some(step)
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    First,
    ReadsAnothersFile,
    /// Which those of the rank before may write.
    ReadsTheCommonFile,
}

fn rank(env: &Environment, disk: &Disk, target: &Target) -> Rank {
    // Its step reports a target that cannot be opened.
    let Ok(connection) = Connection::open(env, disk, target) else {
        return Rank::First;
    };
    let files = connection.at_recorded_site(connection.host.also_loads);
    if files.iter().any(|file| file.ends_with("AGENTS.md")) {
        Rank::ReadsTheCommonFile
    } else if files.is_empty() {
        Rank::First
    } else {
        Rank::ReadsAnothersFile
    }
}

/// Only a connection that is whole and current, so that following mends and updates nothing else.
fn follower(env: &Environment, disk: &Disk, target: Target) -> Option<Queued<'static>> {
    let connection = Connection::open(env, disk, &target).ok()?;
    let status = Inspection::of(&connection).status(&connection);
    if status.state != State::Installed || status.outdated || !connection.is_vouched() {
        return None;
    }
    let request = Request {
        target,
        choices: Some(connection.choices()),
        consent: Consent::default(),
    };
    Some(Queued::Follower(request.into(), parts(&connection)?))
}

fn parts(connection: &Connection) -> Option<Parts> {
    let artifacts = connection.artifacts_today().ok()?;
    Some(artifacts.into_iter().map(|it| (it.role, it.path)).collect())
}
