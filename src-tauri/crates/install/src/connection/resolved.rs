//! A target worked out against the disk: its host, root, variables and receipt.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use memhtml_base::digest::sha256;
use memhtml_base::{Environment, paths};

use crate::computer::disk::Disk;
use crate::computer::lists::extend_unique;
use crate::computer::problem::{Problem, ProblemKind};
use crate::computer::settings::Settings;
use crate::computer::{program, project};
use crate::connection::receipt::{Claim, Kept, Receipt, node_install};
pub(crate) use crate::host::presence::receipts_folder;
use crate::hosts::{self, Host, Site};
use crate::pieces::artifact::{Artifact, Piece};
use crate::pieces::open_file::OpenFile;
use crate::request::{Choices, Mode, Target};

pub(crate) struct Connection<'a> {
    pub env: &'a Environment,
    pub disk: &'a Disk,
    pub target: Target,
    pub host: &'static Host,
    pub root: PathBuf,
    pub receipt_path: PathBuf,
    pub receipt: Option<Receipt>,
    /// Why a receipt that is there could not be used.
    pub receipt_problem: Option<Problem>,
    pub variables: BTreeMap<String, String>,
}

impl<'a> Connection<'a> {
    pub fn open(env: &'a Environment, disk: &'a Disk, target: &Target) -> Result<Self, Problem> {
        let host = hosts::find(&target.host).ok_or_else(|| {
            Problem::new(
                ProblemKind::Unsupported,
                format!("There is no tool called {}.", target.host),
                "Update memhtml.",
            )
        })?;
        let mut connection = Self {
            env,
            disk,
            target: target.clone(),
            host,
            root: target.project.clone().unwrap_or_else(|| env.home.clone()),
            receipt_path: receipt_path(env, target),
            receipt: None,
            receipt_problem: None,
            variables: BTreeMap::new(),
        };
        match connection.read_receipt() {
            Ok(receipt) => connection.receipt = receipt,
            Err(problem) => connection.receipt_problem = Some(problem),
        }
        connection.variables = connection.settle_variables();
        connection.follow_moved_files();
        Ok(connection)
    }

    fn follow_moved_files(&mut self) {
        let has_left = self.host.has_left;
        let has_moved = |path: &&mut PathBuf| path.parent().is_some_and(has_left);
        let mut listed = self.receipt.iter_mut().flat_map(Receipt::paths_mut);
        if self.target.project.is_some() || !listed.any(|path| has_moved(&path)) {
            return;
        }
        drop(listed);
        let folder = self.at_recorded_site(|site| site.folder());
        let listed = self.receipt.iter_mut().flat_map(Receipt::paths_mut);
        for path in listed.filter(has_moved) {
            *path = folder.join(path.file_name().unwrap_or_default());
        }
    }

    fn read_receipt(&self) -> Result<Option<Receipt>, Problem> {
        let path = &self.receipt_path;
        self.stay_inside(path)?;
        let bytes = self.disk.read(path)?;
        bytes
            .map(|bytes| Receipt::read(path, &bytes, &self.target, &self.root))
            .transpose()
    }

    fn settle_variables(&self) -> BTreeMap<String, String> {
        // A project's receipt may have come with a clone, so it gets no say.
        let recorded = self
            .receipt
            .as_ref()
            .and_then(|receipt| receipt.native.as_ref())
            .filter(|_| self.target.project.is_none());
        let value = |name: &str| {
            let current = self.env.var(name).map(String::from);
            let earlier = recorded.and_then(|native| native.variables.get(name).cloned());
            if self.host.profile_variable != Some(name) {
                return current.or(earlier);
            }
            // A connection stays with its profile; another value of the variable is another target.
            match (&self.target.profile, recorded) {
                (Some(folder), _) => Some(self.env.text(folder)),
                (None, Some(_)) => earlier,
                (None, None) => current.map(|typed| self.env.text(&self.env.absolute(typed))),
            }
        };
        self.host
            .all_variables()
            .iter()
            .filter_map(|&name| Some((name.into(), value(name)?)))
            .collect()
    }

    /// In a project, refuses a path that a link takes elsewhere.
    pub fn stay_inside(&self, path: &Path) -> Result<(), Problem> {
        if self.target.project.is_none() || paths::is_in_work_tree(&self.root, &paths::real(path)) {
            return Ok(());
        }
        let what = "is a link that leads out of the project's own files.";
        Err(Problem::with_file(
            ProblemKind::LeavesProject,
            path,
            what,
            "Replace the link with an ordinary file or folder.",
        ))
    }

    pub fn open_file(&self, path: &Path) -> Result<OpenFile, Problem> {
        self.stay_inside(path)?;
        OpenFile::open(self.disk, path)
    }

    /// Whether this user made the receipt. One that came with a clone may name any program or folder.
    pub fn is_vouched(&self) -> bool {
        let Some(receipt) = &self.receipt else {
            return false;
        };
        self.target.project.is_none()
            || Settings::load(self.env).is_ok_and(|settings| {
                let reach = receipt.reach();
                settings
                    .projects
                    .iter()
                    .any(|project| project.vouched.contains(&reach))
            })
    }

    /// The edits that this user chose to keep.
    pub fn kept(&self) -> &[Kept] {
        let native = self
            .receipt
            .as_ref()
            .and_then(|receipt| receipt.native.as_ref());
        match native {
            Some(native) if !native.kept.is_empty() && self.is_vouched() => &native.kept,
            _ => &[],
        }
    }

    /// The receipt's choices, with this user's own paths in place of any that are not vouched for.
    pub fn choices(&self) -> Choices {
        match &self.receipt {
            Some(receipt) if self.is_vouched() => receipt.choices(),
            receipt => {
                // The doctor and the window report settings that cannot be read.
                let (settings, _) = Settings::load_or_salvage(self.env);
                let store = settings.store_for(self.env, self.target.project.as_deref());
                let (mode, bare) = receipt.as_ref().map_or((Mode::All, false), |receipt| {
                    (receipt.hooks, receipt.bare_command)
                });
                Choices {
                    mode,
                    bare,
                    ..Choices::new(store)
                }
            }
        }
    }

    /// The program that the connection was made with, or else the one that it would be made with.
    pub fn program(&self) -> PathBuf {
        match &self.receipt {
            Some(receipt) if !receipt.is_node_tools() && self.is_vouched() => {
                receipt.binary.cli.clone()
            }
            _ => program::lasting_path(self.env).unwrap_or_else(|_| self.env.executable.clone()),
        }
    }

    pub fn at_site<T>(&self, choices: &Choices, program: &Path, ask: impl FnOnce(&Site) -> T) -> T {
        let claims = self
            .receipt
            .as_ref()
            .map_or(&[][..], Receipt::native_claims);
        let claimed: Vec<_> = claims
            .iter()
            .map(|claim| (claim.path.clone(), claim.piece.clone()))
            .collect();
        ask(&Site {
            env: self.env,
            host: self.host,
            peers: hosts::HOSTS,
            project: self.target.project.as_deref(),
            variables: &self.variables,
            choices: &Choices {
                mode: choices.mode.min(self.host.widest_mode()),
                ..choices.clone()
            },
            program,
            disk: self.disk,
            claimed: &claimed,
        })
    }

    pub fn at_recorded_site<T>(&self, ask: impl FnOnce(&Site) -> T) -> T {
        self.at_site(&self.choices(), &self.program(), ask)
    }

    /// What this version would write for the recorded choices.
    pub fn artifacts_today(&self) -> Result<Vec<Artifact>, Problem> {
        self.at_recorded_site(artifacts)
    }

    /// The receipt's claims on the files that `wanted` picks.
    pub fn claims(&self, wanted: impl Fn(&Path) -> bool) -> Vec<Claim> {
        let Some(receipt) = &self.receipt else {
            return Vec::new();
        };
        if receipt.native.is_some() {
            return receipt
                .native_claims()
                .iter()
                .filter(|claim| wanted(&claim.path))
                .cloned()
                .collect();
        }
        // These only say where to look. A refusal is reported by the status, and stops a plan.
        let today = self
            .at_site(&Choices::new(&self.env.home), &self.program(), artifacts)
            .unwrap_or_default();
        let entries = receipt.entries.iter().filter(|entry| wanted(&entry.path));
        entries
            .flat_map(|entry| {
                let mut open = self
                    .open_file(&entry.path)
                    .unwrap_or_else(|_| OpenFile::new(&entry.path, None));
                node_install::claims(receipt, entry, &mut open, &today)
            })
            .collect()
    }

    /// The other connections of this scope, which may share files with this one.
    pub fn neighbours(&self) -> Vec<Connection<'a>> {
        let others = recorded_targets(self.env, self.disk, self.target.project.as_deref());
        others
            .iter()
            .filter(|other| **other != self.target)
            .filter_map(|other| Self::open(self.env, self.disk, other).ok())
            .collect()
    }
}

pub(crate) fn artifacts(site: &Site) -> Result<Vec<Artifact>, Problem> {
    let mut artifacts = all_artifacts(site)?;
    artifacts.retain(|artifact| !is_withheld(site, artifact));
    Ok(artifacts)
}

/// Connected for one person, a project's tracked instructions get no note: git would pick it up,
/// and the server and the skill say the same. Nor is such a file made, since it would have to be
/// hidden, and a pull overwrites what someone writes in a hidden file. A note that is there stays.
pub(crate) fn is_withheld(site: &Site, artifact: &Artifact) -> bool {
    let Some(root) = site.project.filter(|_| !site.choices.bare) else {
        return false;
    };
    let path = &artifact.path;
    matches!(artifact.piece, Piece::Block { .. })
        && !site.claimed.iter().any(|(claimed, _)| claimed == path)
        && (project::is_tracked(root, &paths::real(path))
            || (!site.disk.has_file(path)
                && !path.is_symlink()
                && project::would_be_committed(root, path)))
        && OpenFile::open(site.disk, path)
            .and_then(|mut open| artifact.piece.current(&mut open))
            .is_ok_and(|block| block.is_none())
}

pub(crate) fn all_artifacts(site: &Site) -> Result<Vec<Artifact>, Problem> {
    let mut artifacts = site.host.artifacts(site)?;
    for artifact in &mut artifacts {
        artifact.path = paths::normalize(&artifact.path);
    }
    Ok(artifacts)
}

pub fn receipt_path(env: &Environment, target: &Target) -> PathBuf {
    let profile = target
        .profile
        .as_ref()
        .map(|folder| format!("@{}", &sha256(&*folder.to_string_lossy())[..12]));
    receipts_folder(env, target.project.as_deref()).join(format!(
        "{}{}.json",
        target.host,
        profile.unwrap_or_default()
    ))
}

/// Every target of one scope that has a receipt file, readable or not.
pub(crate) fn recorded_targets(
    env: &Environment,
    disk: &Disk,
    project: Option<&Path>,
) -> Vec<Target> {
    let plain = hosts::HOSTS
        .iter()
        .map(|host| Target::new(host.id, project));
    let mut targets: Vec<_> = plain
        .filter(|target| disk.has_file(&receipt_path(env, target)))
        .collect();
    if project.is_none() {
        let of_profile = |path: &PathBuf| {
            let receipt = Receipt::decode(path, &disk.read(path).ok()??).ok()?;
            let target = Target {
                host: receipt.host,
                project: None,
                profile: Some(receipt.native?.profile?),
            };
            (receipt_path(env, &target) == *path).then_some(target)
        };
        targets.extend(
            disk.files_in(&receipts_folder(env, None))
                .iter()
                .filter_map(of_profile),
        );
    }
    targets
}

/// The user-scope target that this environment means by `host`. Once a host is connected, its
/// variable naming another folder adds a profile rather than moving the connection there.
pub fn current_target(env: &Environment, host: &Host) -> Target {
    let main = Target::new(host.id, None);
    let Some(typed) = host.profile_variable.and_then(|name| env.var(name)) else {
        return main;
    };
    let profile = Target {
        profile: Some(paths::real(&env.absolute(typed))),
        ..main.clone()
    };
    let disk = Disk::default();
    let (Ok(of_main), Ok(of_profile)) = (
        Connection::open(env, &disk, &main),
        Connection::open(env, &disk, &profile),
    ) else {
        return main;
    };
    let folder =
        |connection: &Connection| paths::real(&connection.at_recorded_site(|site| site.folder()));
    if of_profile.receipt.is_some() || folder(&of_main) != folder(&of_profile) {
        profile
    } else {
        main
    }
}

/// Every host in order, each followed by its extra profiles.
pub(crate) fn known_targets(env: &Environment, disk: &Disk, project: Option<&Path>) -> Vec<Target> {
    let mut targets: Vec<_> = hosts::HOSTS
        .iter()
        .map(|host| Target::new(host.id, project))
        .collect();
    if project.is_none() {
        let added = Settings::load_or_salvage(env).0.profiles.into_iter();
        extend_unique(
            &mut targets,
            added.map(|added| Target {
                host: added.host,
                project: None,
                profile: Some(added.folder),
            }),
        );
        extend_unique(&mut targets, recorded_targets(env, disk, None));
        extend_unique(
            &mut targets,
            hosts::HOSTS.iter().map(|host| current_target(env, host)),
        );
        targets.sort_by_key(|target| hosts::HOSTS.iter().position(|host| host.id == target.host));
    }
    targets
}
