//! The state of a connection, judged from its receipt and by the paths recorded there.

use std::path::{Path, PathBuf};

use memhtml_base::paths::{self, is_store};
use memhtml_base::{Environment, release};
use serde::Serialize;
use ts_rs::TS;

use crate::computer::disk::Disk;
use crate::computer::lists::extend_unique;
use crate::computer::problem::Problem;
use crate::computer::settings::Settings;
use crate::connection::inspection::{Condition, Inspection};
use crate::connection::receipt::{Claim, Receipt};
use crate::connection::resolved::{self, Connection};
use crate::host::check::Fix;
use crate::host::presence;
use crate::pieces::artifact::{Piece, Role};
use crate::request::{Choices, Target};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum State {
    NotInstalled,
    Installed,
    Modified,
}

/// Ordered from best to worst.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum HookState {
    Current,
    /// Edited, doubled, or not what we would write today.
    Stale,
    Missing,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct HookEventStatus {
    pub event: String,
    pub state: HookState,
}

#[derive(Debug, Clone, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Status {
    pub target: Target,
    pub name: String,
    pub detected: bool,
    pub folder: PathBuf,
    pub root: PathBuf,
    pub receipt_path: PathBuf,
    pub state: State,
    /// Not what we would write today, as after a move or an upgrade.
    pub outdated: bool,
    pub outdated_because: Option<String>,
    pub by_node_tool: bool,
    pub store_missing: bool,
    pub program_missing: bool,
    pub project_moved: bool,
    pub needs_approval: bool,
    /// As recorded. Sending them back in a request repairs the connection.
    pub choices: Option<Choices>,
    pub version: Option<String>,
    pub detail: Option<String>,
    /// Files from which our part was erased. Connecting again puts it back.
    pub missing: Vec<PathBuf>,
    /// Files where the user chose to keep their own version of our part.
    pub kept: Vec<PathBuf>,
    /// Something that was kept does not use the connection's memory folder.
    pub left_behind: bool,
    pub problems: Vec<Problem>,
    pub hook_events: Vec<HookEventStatus>,
}

/// `None` for a host that this version does not know.
pub fn status(env: &Environment, target: &Target) -> Option<Status> {
    of_targets(env, &Disk::default(), std::slice::from_ref(target)).pop()
}

/// Every host in order, each followed by its extra profiles.
pub fn statuses(env: &Environment, project: Option<&Path>) -> Vec<Status> {
    let disk = Disk::default();
    of_targets(env, &disk, &resolved::known_targets(env, &disk, project))
}

/// Everything that has a receipt: for the user, for profiles and in remembered projects. Where the
/// settings cannot be read it may lack projects; `every_connection` refuses instead.
pub fn connections(env: &Environment) -> Vec<Status> {
    connections_in(env, Settings::load_or_salvage(env).0)
}

/// `connections`, for a caller that must not miss one.
pub fn every_connection(env: &Environment) -> Result<Vec<Status>, Problem> {
    let settings = match Settings::last_saved(env) {
        Some(saved) if !Settings::path(env).exists() => saved,
        _ => Settings::load(env)?,
    };
    Ok(connections_in(env, settings))
}

fn connections_in(env: &Environment, settings: Settings) -> Vec<Status> {
    let disk = Disk::default();
    let projects = settings.projects.iter();
    let scopes = [None]
        .into_iter()
        .chain(projects.map(|project| Some(project.path.as_path())));
    let targets = scopes.flat_map(|project| resolved::recorded_targets(env, &disk, project));
    of_targets(env, &disk, &targets.collect::<Vec<_>>())
}

/// The targets of one scope that have a receipt. No host's file is read.
pub fn connected_targets(env: &Environment, project: Option<&Path>) -> Vec<Target> {
    resolved::recorded_targets(env, &Disk::default(), project)
}

/// Whether the tool is on this computer. No host's file is parsed.
pub fn is_detected(env: &Environment, target: &Target) -> bool {
    Connection::open(env, &Disk::default(), target).is_ok_and(|connection| is_found(&connection))
}

fn is_found(connection: &Connection) -> bool {
    if connection.target.project.is_some() {
        // Only the user's receipt knows what we made in the tool's own folder.
        return is_detected(connection.env, &Target::new(connection.host.id, None));
    }
    let mut made = Vec::new();
    for native in connection
        .receipt
        .iter()
        .flat_map(|receipt| &receipt.native)
    {
        let files = native.origins.iter().filter(|origin| origin.created_file);
        made.extend(files.map(|origin| origin.path.clone()));
        made.extend(native.created_folders.iter().cloned());
    }
    connection.at_recorded_site(|site| presence::is_found(site, &made))
}

fn of_targets(env: &Environment, disk: &Disk, targets: &[Target]) -> Vec<Status> {
    let places = targets
        .iter()
        .filter_map(|target| Connection::open(env, disk, target).ok());
    places
        .map(|connection| Inspection::of(&connection).status(&connection))
        .collect()
}

fn folder(connection: &Connection) -> PathBuf {
    connection.at_recorded_site(|site| site.folder())
}

impl Inspection {
    pub fn status(&self, connection: &Connection) -> Status {
        let folder = folder(connection);
        let mut status = Status {
            target: connection.target.clone(),
            name: connection.host.name.into(),
            detected: is_found(connection),
            folder,
            root: connection.root.clone(),
            receipt_path: connection.receipt_path.clone(),
            state: State::NotInstalled,
            outdated: false,
            outdated_because: None,
            by_node_tool: false,
            store_missing: false,
            program_missing: false,
            project_moved: false,
            needs_approval: false,
            choices: None,
            version: None,
            detail: None,
            missing: Vec::new(),
            kept: Vec::new(),
            left_behind: self.kept.iter().any(|kept| kept.left_behind.is_some()),
            problems: connection.receipt_problem.iter().cloned().collect(),
            hook_events: self.hook_events(connection),
        };
        if let Some(receipt) = &connection.receipt {
            self.describe(connection, receipt, &mut status);
        }
        let erased = status
            .missing
            .first()
            .map(|path| format!("memhtml's part of {} is gone.", path.display()));
        let kept = status
            .kept
            .first()
            .map(|path| format!("Your edit of {} is kept.", path.display()));
        if let Some(drift) = status
            .problems
            .first()
            .map(|problem| problem.message.clone())
            .or(erased)
            .or(kept)
        {
            status.state = State::Modified;
            status.detail = Some(drift);
        }
        status
    }

    fn describe(&self, connection: &Connection, receipt: &Receipt, status: &mut Status) {
        for (claim, condition) in &self.claims {
            match condition {
                Condition::Missing => extend_unique(&mut status.missing, [claim.path.clone()]),
                Condition::Obstructed(problem)
                    if !status
                        .problems
                        .iter()
                        .any(|listed| listed.path == problem.path) =>
                {
                    status.problems.push(problem.clone());
                }
                _ => {}
            }
        }
        if status.problems.is_empty() {
            status.problems.extend(self.refusal.clone());
        }
        extend_unique(
            &mut status.kept,
            self.kept.iter().map(|kept| kept.path.clone()),
        );
        status.state = State::Installed;
        status.version = Some(receipt.version.clone());
        status.choices = Some(connection.choices());
        status.by_node_tool = receipt.is_node_tools();
        status.store_missing = !is_store(&receipt.memhtml_root);
        status.program_missing = !receipt.bare_command && !receipt.binary.cli.is_file();
        status.project_moved = paths::real(&receipt.root) != connection.root;
        status.needs_approval = connection
            .at_recorded_site(|site| site.host.all_checks(site))
            .iter()
            .any(|check| check.fix == Some(Fix::Approve));
        status.outdated_because = [
            (
                status.store_missing,
                "The memory folder is no longer where it was.",
            ),
            (
                status.program_missing,
                "The memhtml app is no longer where it was.",
            ),
            (
                status.project_moved,
                "The project was moved or copied since it was connected.",
            ),
            (
                status.by_node_tool,
                "It was connected by the npm version of memhtml.",
            ),
            (
                receipt.version != release::version(),
                "It was connected by another version of memhtml.",
            ),
            (
                self.refusal.is_none() && !self.is_as_today(connection),
                "Its files are not what memhtml would write today.",
            ),
        ]
        .into_iter()
        .find_map(|(applies, reason)| applies.then(|| reason.into()));
        status.outdated = status.outdated_because.is_some();
        status.detail.clone_from(&status.outdated_because);
    }

    fn hook_events(&self, connection: &Connection) -> Vec<HookEventStatus> {
        let Some(receipt) = &connection.receipt else {
            return Vec::new();
        };
        let can_run = receipt.bare_command || receipt.binary.cli.is_file();
        let state_of = |(claim, condition): &(Claim, Condition)| match condition {
            Condition::Missing => HookState::Missing,
            Condition::Intact if can_run && self.is_wanted(claim) => HookState::Current,
            Condition::Kept if can_run => HookState::Current,
            _ => HookState::Stale,
        };
        let mut events: Vec<HookEventStatus> = Vec::new();
        for claimed in &self.claims {
            if let Piece::Hook { event, .. } = &claimed.0.piece {
                events.push(HookEventStatus {
                    event: event.clone(),
                    state: state_of(claimed),
                });
            }
        }
        for kept in &self.kept {
            if let Piece::Hook { event, .. } = &kept.piece
                && !events.iter().any(|listed| listed.event == *event)
            {
                events.push(HookEventStatus {
                    event: event.clone(),
                    state: HookState::Current,
                });
            }
        }
        // A plugin serves every event, so they all stand or fall with it.
        let of_plugin = self
            .claims
            .iter()
            .filter(|(claim, _)| claim.role == Role::Plugin)
            .map(state_of)
            .max()
            .or(self
                .kept
                .iter()
                .any(|kept| kept.role == Role::Plugin)
                .then_some(HookState::Current));
        for (_, event) in connection.at_recorded_site(|site| site.events()) {
            if !events.iter().any(|listed| listed.event == event) {
                events.push(HookEventStatus {
                    event: event.into(),
                    state: of_plugin.unwrap_or(HookState::Missing),
                });
            }
        }
        events
    }
}
