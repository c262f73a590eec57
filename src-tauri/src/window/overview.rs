//! Everything that the first frame shows, read afresh from disk.

use std::path::{Path, PathBuf};

use memhtml_app::calls::{self, Calls};
use memhtml_app::history;
use memhtml_app::projects::Here;
use memhtml_base::{Environment, release};
use memhtml_install::hosts::{HOSTS, Host, ServerFolder};
use memhtml_install::{Choices, Mode, Problem, Recovery, Settings, Status};
use serde::Serialize;
use ts_rs::TS;

use super::state::WindowState;

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Overview {
    version: &'static str,
    home: PathBuf,
    store: PathBuf,
    store_exists: bool,
    /// What a tool is connected with unless the user chooses otherwise.
    defaults: Choices,
    tools: Vec<Tool>,
    everywhere: PlaceOverview,
    projects: Vec<PlaceOverview>,
    /// The names of the tools whose chats are being saved.
    saved_tools: Vec<String>,
    /// Every tool's chats are read, and may be shown to another tool.
    shares_history: bool,
    calls: Calls,
    recovery: Option<Recovery>,
    /// Faults in our own files.
    problems: Vec<Problem>,
}

/// What a tool can take, wherever it is connected.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Tool {
    id: &'static str,
    name: &'static str,
    no_project: Option<&'static str>,
    widest_mode: Mode,
    mode_note: Option<&'static str>,
    can_capture: bool,
    can_allow_tools: bool,
    has_profiles: bool,
    can_be_asked: bool,
    /// With the real program. Otherwise it is set up from its documentation.
    is_tested: bool,
    /// Only its model says which project a chat is in.
    hides_folder: bool,
}

/// The user's scope, or one remembered project.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct PlaceOverview {
    project: Option<PathBuf>,
    /// The project's folder is gone.
    missing: bool,
    paused: bool,
    /// The most recall that the project allows.
    recall_mode: Option<Mode>,
    statuses: Vec<Status>,
}

pub fn read(state: &WindowState) -> Overview {
    let env = &state.env;
    let mut problems = Vec::new();
    let recovery = state.recovery().clone().unwrap_or_else(|problem| {
        problems.push(problem);
        None
    });
    let (settings, damage) = Settings::load_or_salvage(env);
    problems.extend(damage);
    let everywhere = PlaceOverview::read(env, &settings, None);
    let projects: Vec<PlaceOverview> = project_folders(&settings)
        .iter()
        .map(|folder| PlaceOverview::read(env, &settings, Some(folder)))
        .collect();
    let store = memhtml_app::memories::everywhere(env, &settings);

    let calls = calls::read(env).unwrap_or_else(|error| {
        problems.push(error.into());
        Calls::default()
    });

    let places = projects.iter().chain([&everywhere]);
    let statuses = places.flat_map(|place| &place.statuses);
    let saved_tools = history::saved_tools(&settings, statuses.clone());
    let of_tools = statuses.flat_map(|status| &status.problems);
    state.files.allow_those_of(of_tools.chain(&problems));
    state.files.allow([&store]);

    Overview {
        version: release::version(),
        home: env.home.clone(),
        shares_history: history::is_shared(&settings),
        store_exists: memhtml_base::paths::is_store(&store),
        defaults: history::with_history(Choices::new(&store), !saved_tools.is_empty()),
        store,
        tools: HOSTS.iter().map(Tool::from).collect(),
        everywhere,
        projects,
        saved_tools,
        calls,
        recovery,
        problems,
    }
}

/// One that was only paused or limited is listed too, or that could not be undone here.
pub fn project_folders(settings: &Settings) -> Vec<PathBuf> {
    let mut folders: Vec<_> = settings
        .projects
        .iter()
        .map(|known| known.path.clone())
        .collect();
    for folder in settings
        .paused_projects
        .iter()
        .chain(settings.privacy.recall_modes.keys())
    {
        if !folders.contains(folder) {
            folders.push(folder.clone());
        }
    }
    folders
}

impl PlaceOverview {
    fn read(env: &Environment, settings: &Settings, project: Option<&Path>) -> Self {
        let missing = project.is_some_and(|folder| !folder.is_dir());
        Self {
            project: project.map(Into::into),
            missing,
            paused: match project {
                Some(folder) => settings.paused_projects.iter().any(|path| path == folder),
                None => settings.paused,
            },
            recall_mode: Here::new(env, settings, project).recall_mode(),
            statuses: if missing {
                Vec::new()
            } else {
                memhtml_install::statuses(env, project)
            },
        }
    }
}

impl From<&Host> for Tool {
    fn from(host: &Host) -> Self {
        Self {
            id: host.id,
            name: host.name,
            no_project: host.project.err(),
            widest_mode: host.widest_mode(),
            mode_note: host.note_on_modes(),
            can_allow_tools: host.can_allow_tools(),
            can_capture: host.can_capture(),
            is_tested: host.is_tested,
            hides_folder: matches!(
                host.server_folder,
                ServerFolder::Unknown | ServerFolder::NoneUnlessServing(_)
            ),
            has_profiles: host.profile_variable.is_some(),
            can_be_asked: !host.status_command.is_empty(),
        }
    }
}
