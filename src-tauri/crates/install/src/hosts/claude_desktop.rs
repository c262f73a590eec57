//! Claude Desktop's Chat tab, which takes an MCP server and nothing else.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use memhtml_base::Os;
use memhtml_edit::Syntax;

use crate::computer::problem::{Problem, ProblemKind};
use crate::host::parts::STRICT;
use crate::host::policy::{self, Hive};
use crate::host::spec::{At, Folder, Host, Off, Server, ServerFolder, Switch};
use crate::host::switches::Config;
use crate::host::{Site, places, presence};

pub(super) const HOST: Host = Host {
    id: "claude-desktop",
    name: "Claude Desktop",
    folder: Folder::By(folder),
    has_left,
    profile_variable: Some(FOLDER_VARIABLE),
    project: Err("Claude Desktop has no settings for a single project."),
    server_folder: ServerFolder::NoneUnlessServing("claude"),
    mangles: |_| false,
    server: Server {
        rejects: STRICT,
        ..Server::json(At::Own(CONFIG))
    },
    skills: None,
    amend: |site, _| require_one_copy(site),
    settings: Some(policies),
    switches: &[Switch::server(&["isLocalDevMcpEnabled"], Off::When(false))],
    mode_note: Some(ONLY_WHEN_ASKED),
    notes,
    reload: Some("Quit Claude Desktop fully, then open it again."),
    ..Host::USUAL
};

/// Ours, since the app has none. It lets the user choose between several installed copies.
const FOLDER_VARIABLE: &str = "MEMHTML_CLAUDE_DESKTOP_DIR";
const CONFIG: &str = "claude_desktop_config.json";
const MOVED_TO: &str = "Claude-Data";
/// How its packages' names start. An unfinished move has `~copying.` before that.
const FAMILIES: [&str; 2] = ["claude_", "anthropicpbc.claude_"];
const ONLY_WHEN_ASKED: &str =
    "Claude Desktop recalls only when asked: it cannot be given memories with each prompt.";

fn folder(site: &Site) -> PathBuf {
    site.path_variable(FOLDER_VARIABLE)
        .unwrap_or_else(|| match site.env.os {
            Os::Linux | Os::MacOs => unpackaged_folder(site),
            Os::Windows => windows_folder(site),
        })
}

/// Windows redirects a packaged app's `%APPDATA%` into the package, and ignores the real one.
fn windows_folder(site: &Site) -> PathBuf {
    let unpackaged = unpackaged_folder(site);
    let packaged = packaged_folders(site).into_iter();
    let in_use = packaged.max_by_key(|folder| (last_run(folder), has_config(site, folder)));
    match in_use {
        Some(folder) if is_moved_folder(site, &folder) || has_config(site, &folder) => folder,
        Some(folder) if !has_config(site, &unpackaged) || has_left(&unpackaged) => folder,
        _ => unpackaged,
    }
}

fn unpackaged_folder(site: &Site) -> PathBuf {
    Folder::App("Claude").of(site)
}

/// Since October 2026 each package keeps its settings in `Claude-Data`, and before that inside
/// itself. Empty where the choice is not ours to make.
fn packaged_folders(site: &Site) -> Vec<PathBuf> {
    if site.env.os != Os::Windows || site.variables.contains_key(FOLDER_VARIABLE) {
        return Vec::new();
    }
    let families_in = |parent: &str| {
        let all = presence::entries(&site.env.local_app_data().join(parent));
        all.filter(|folder| folder.is_dir() && FAMILIES.iter().any(|it| is_named(folder, it)))
    };
    let mut folders: Vec<_> = families_in(MOVED_TO).collect();
    if folders.is_empty() {
        let inside = |package: PathBuf| places::below(&package, "LocalCache/Roaming/Claude");
        folders.extend(families_in("Packages").map(inside));
    }
    folders.retain(|folder| !has_left(folder));
    folders.sort();
    folders
}

fn is_moved_folder(site: &Site, folder: &Path) -> bool {
    folder.starts_with(site.env.local_app_data().join(MOVED_TO))
}

fn has_left(folder: &Path) -> bool {
    presence::entries(folder).any(|file| is_named(&file, ".user-data-left."))
}

fn is_named(path: &Path, start: &str) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.to_lowercase().starts_with(start)
}

/// The app rewrites this file whenever it runs.
fn last_run(folder: &Path) -> Option<SystemTime> {
    folder.join("config.json").metadata().ok()?.modified().ok()
}

fn has_config(site: &Site, folder: &Path) -> bool {
    site.disk.has_file(&folder.join(CONFIG))
}

/// Refuses to write a file that the app may not read.
fn require_one_copy(site: &Site) -> Result<(), Problem> {
    let refuse = |message, hint| Err(Problem::new(ProblemKind::Unsupported, message, hint));
    let chosen = folder(site);
    if has_left(&chosen) {
        let old = site.env.shorten(&chosen);
        let message = format!("Claude Desktop has moved its settings out of {old}.");
        return refuse(message, "Open Claude Desktop once, then try again.");
    }
    let copies: Vec<String> = packaged_folders(site)
        .iter()
        .filter(|folder| has_config(site, folder))
        .map(|folder| site.env.shorten(folder))
        .collect();
    if copies.len() > 1 && last_run(&chosen).is_none() {
        return refuse(
            format!(
                "Claude Desktop has settings in {}.",
                copies.join(" and in ")
            ),
            "Add the one that you use as a profile folder, and connect that.",
        );
    }
    Ok(())
}

fn policies(site: &Site) -> Vec<Config> {
    match site.env.os {
        Os::Linux => vec![policy::file(
            site,
            "/etc/claude-desktop/managed-settings.json".into(),
            Syntax::Json,
        )],
        Os::MacOs => policy::profiles(site, "com.anthropic.claudefordesktop"),
        Os::Windows => [Hive::Machine, Hive::User]
            .map(|hive| policy::registry(hive, "Claude"))
            .into(),
    }
}

fn notes(site: &Site) -> Vec<String> {
    let mut notes = vec![
        "Quit Claude Desktop first, from the tray or the menu bar too. While it runs, it can undo this change."
            .to_owned(),
        ONLY_WHEN_ASKED.into(),
    ];
    if !packaged_folders(site).is_empty() && folder(site) == unpackaged_folder(site) {
        notes.push(
            "These settings are from an earlier kind of installation, and the present Claude Desktop may not read them."
                .into(),
        );
    }
    if site.choices.bare {
        notes.push("Claude Desktop may not find memhtml by its name alone.".into());
    }
    notes
}
