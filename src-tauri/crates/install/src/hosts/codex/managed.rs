//! Codex's layers of settings, and what an administrator requires of them.

use std::path::PathBuf;

use base64::prelude::{BASE64_STANDARD, Engine};
use memhtml_base::Os;
use memhtml_edit::Syntax;

use crate::host::check::Check;
use crate::host::switches::{self, Config, HOOKS_ENABLED, MCP_ENABLED, Row};
use crate::host::{Site, policy};

fn folder(site: &Site) -> PathBuf {
    policy::folder(
        site,
        "/etc/codex",
        "/etc/codex",
        r"%PROGRAMDATA%\OpenAI\Codex",
    )
}

/// What a device profile holds under `key`, then `file`.
fn managed(site: &Site, key: &str, file: PathBuf) -> Vec<Config> {
    let decode = |text: &str| String::from_utf8(BASE64_STANDARD.decode(text.trim()).ok()?).ok();
    let profiles = policy::profiles(site, "com.openai.codex").into_iter();
    profiles
        .map(|profile| policy::embedded(profile, key, Syntax::Toml, decode))
        .chain([policy::file(site, file, Syntax::Toml)])
        .collect()
}

fn requirements(site: &Site) -> Vec<Config> {
    managed(
        site,
        "requirements_toml_base64",
        folder(site).join("requirements.toml"),
    )
}

pub fn users(site: &Site) -> Config {
    Config::read(site, site.folder().join("config.toml"), Syntax::Toml)
}

/// From the strongest.
pub fn layers(site: &Site) -> Vec<Config> {
    let overriding = match site.env.os {
        Os::Windows => site.folder(),
        Os::Linux | Os::MacOs => folder(site),
    };
    let mut layers = requirements(site);
    layers.extend(managed(
        site,
        "config_toml_base64",
        overriding.join("managed_config.toml"),
    ));
    layers.extend(
        site.project
            .map(|_| Config::read(site, site.folder_here().join("config.toml"), Syntax::Toml)),
    );
    layers.extend([
        users(site),
        policy::file(site, folder(site).join("config.toml"), Syntax::Toml),
    ]);
    layers
}

/// The settings that mean something only among the requirements.
pub fn findings(site: &Site) -> [Check; 2] {
    let required = requirements(site);
    let mut hooks = Row::new(site, HOOKS_ENABLED, &required);
    if let Some(layer) = switches::layer_with(&required, &["allow_managed_hooks_only"], true) {
        hooks.off(layer, "allow_managed_hooks_only");
    }
    let mut server = Row::new(site, MCP_ENABLED, &required);
    if let Some(layer) = required
        .iter()
        .find(|layer| layer.get(&["mcp_servers"]).is_object())
    {
        let allowed = layer.get(&["mcp_servers", "memhtml", "identity", "command"]);
        let words = site.server_arguments();
        let program = words.first().map_or("", String::as_str);
        if allowed["executable"] == program {
            let detail = "Your organisation allows memhtml in Codex with some arguments only, which were not compared.";
            server.add(Check::unknown(MCP_ENABLED, detail));
        } else if allowed != program {
            server.off(layer, "mcp_servers");
        }
    }
    [hooks.finish(), server.finish()]
}
