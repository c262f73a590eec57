//! Factory Droid.

use std::path::{Path, PathBuf};

use memhtml_edit::Syntax;

use crate::host::spec::{At, Commands, Folder, Hooks, Host, Instructions, Loads, Off, Switch};
use crate::host::switches::Config;
use crate::host::untyped::Untyped::Between;
use crate::host::{Dialect, HookEvent, Site, dialect, loads, parts};

pub(super) const HOST: Host = Host {
    id: "droid",
    name: "Factory Droid",
    is_tested: true,
    folder: Folder::MovableHome(".factory"),
    profile_variable: Some("FACTORY_HOME_OVERRIDE"),
    project: Ok(".factory"),
    hooks: Hooks::Commands(Commands::for_any_shell(At::By(hooks_file))),
    dialect: Dialect {
        events: &[
            (HookEvent::SessionStart, "SessionStart"),
            (HookEvent::Stop, "Stop"),
            (HookEvent::SessionEnd, "SessionEnd"),
        ],
        render: dialect::pascal_case_json,
        message: |line| dialect::spoken(&line["message"]["role"], &line["message"]["content"]),
        untyped: &[Between("<system-reminder>", "</system-reminder>")],
        ..Dialect::COMMON
    },
    instructions: Instructions::Among(Loads::SHARED_AGENTS, Loads::AGENTS),
    also_loads: |site| loads::each(site, &[], &["CLAUDE.md"]),
    amend: |site, all| {
        let file = hooks_file(site);
        if file == At::Own(HOOKS).of(site) || !has_hooks_key(site, &file) {
            parts::drop_outer_key(all);
        }
        Ok(())
    },
    settings: Some(|site| {
        let names = ["settings.local.json", SETTINGS, "mcp.json"];
        Config::each_in(site, &site.folder_here(), &names)
    }),
    switches: &[
        Switch::hooks(&["hooksDisabled"], Off::When(true)),
        Switch::DISABLED,
    ],
    mode_note: Some(
        "Droid recalls when a chat starts. Recall with each prompt was never seen to work in it.",
    ),
    ..Host::USUAL
};

const HOOKS: &str = "hooks.json";
const SETTINGS: &str = "settings.json";

/// Droid takes hooks from the first of three places, so a new file could switch off the user's.
fn hooks_file(site: &Site) -> PathBuf {
    let [usual, older, settings] =
        [HOOKS, "hooks/hooks.json", SETTINGS].map(|name| At::Own(name).of(site));
    if site.disk.has_file(&usual) {
        usual
    } else if site.disk.has_file(&older) {
        older
    } else if has_hooks_key(site, &settings) {
        settings
    } else {
        usual
    }
}

fn has_hooks_key(site: &Site, file: &Path) -> bool {
    let config = Config::read(site, file.into(), Syntax::Json);
    config.get(&["hooks"]).is_object()
}
