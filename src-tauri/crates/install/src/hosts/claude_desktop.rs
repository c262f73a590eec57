//! Claude Desktop's Chat tab, which takes an MCP server and nothing else.

use std::fs;
use std::path::PathBuf;

use memhtml_base::Os;
use memhtml_edit::Syntax;

use crate::computer::problem::{Problem, ProblemKind};
use crate::host::Site;
use crate::host::parts::STRICT;
use crate::host::policy::{self, Hive};
use crate::host::spec::{At, Folder, Off, Server, Spec, Switch};
use crate::host::switches::Config;

pub(super) const SPEC: Spec = Spec {
    id: "claude-desktop",
    name: "Claude Desktop",
    folder: Folder::By(folder),
    profile_variable: Some(FOLDER_VARIABLE),
    project: Err("Claude Desktop has no settings for a single project."),
    is_chat_app: true,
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
    ..Spec::USUAL
};

/// Ours, since the app has none. It lets the user choose between several installed copies.
const FOLDER_VARIABLE: &str = "MEMHTML_CLAUDE_DESKTOP_DIR";
const CONFIG: &str = "claude_desktop_config.json";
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
    let packaged = packaged_folders(site);
    let unpackaged = unpackaged_folder(site);
    let mut all = packaged.iter().chain([&unpackaged]);
    let configured = all.find(|folder| has_config(site, folder));
    configured
        .or(packaged.first())
        .unwrap_or(&unpackaged)
        .clone()
}

fn unpackaged_folder(site: &Site) -> PathBuf {
    Folder::App("Claude").of(site)
}

/// Empty where the choice is not ours to make.
fn packaged_folders(site: &Site) -> Vec<PathBuf> {
    if site.env.os != Os::Windows || site.variables.contains_key(FOLDER_VARIABLE) {
        return Vec::new();
    }
    let packages = fs::read_dir(site.env.local_app_data().join("Packages"));
    let mut folders: Vec<PathBuf> = packages
        .into_iter()
        .flatten()
        .flatten()
        .filter(|package| package.file_name().to_string_lossy().starts_with("Claude_"))
        .map(|package| {
            package
                .path()
                .join("LocalCache")
                .join("Roaming")
                .join("Claude")
        })
        .collect();
    folders.sort();
    folders
}

fn has_config(site: &Site, folder: &std::path::Path) -> bool {
    site.disk.has_file(&folder.join(CONFIG))
}

fn require_one_copy(site: &Site) -> Result<(), Problem> {
    let copies: Vec<String> = packaged_folders(site)
        .iter()
        .filter(|folder| has_config(site, folder))
        .map(|folder| site.env.shorten(folder))
        .collect();
    if copies.len() > 1 {
        return Err(Problem::new(
            ProblemKind::Unsupported,
            format!(
                "Claude Desktop has settings in {}.",
                copies.join(" and in ")
            ),
            "Add the one that you use as a profile folder, and connect that.",
        ));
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
