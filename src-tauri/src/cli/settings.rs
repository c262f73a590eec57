//! `memhtml settings`: what the window remembers.

use std::path::PathBuf;

use clap::Args;
use memhtml_install::{Settings, paths};
use serde_json::json;

use super::{Context, Failure, Reply};

#[derive(Args)]
pub struct SettingsCommand {
    /// Make this the usual memory folder. `integrations repair --everything --repo DIR` points the tools at it
    #[arg(long, value_name = "DIR")]
    memory_folder: Option<PathBuf>,
    /// Stop remembering a project or profile folder. Its files are not touched
    #[arg(long, value_name = "DIR")]
    forget: Option<PathBuf>,
}

impl SettingsCommand {
    pub fn run(self, context: &Context) -> Result<Reply, Failure> {
        let env = &context.env;
        let change = |settings: &mut Settings| {
            if let Some(folder) = &self.memory_folder {
                settings.store = Some(env.absolute(folder));
            }
            if let Some(folder) = self
                .forget
                .as_ref()
                .map(|folder| paths::real(&env.absolute(folder)))
            {
                settings.projects.retain(|project| project.path != folder);
                settings.profiles.retain(|profile| profile.folder != folder);
                settings.set_paused(Some(&folder), false);
            }
        };
        let settings = if self.memory_folder.is_some() || self.forget.is_some() {
            Settings::update(env, change)?
        } else {
            Settings::load(env)?
        };
        let data = json!({
            "memoryFolder": env.text(&settings.store_for(env, None)),
            "projects": settings.projects.iter().map(|project| &project.path).collect::<Vec<_>>(),
            "profiles": settings.profiles,
            "paused": settings.paused,
            "pausedProjects": settings.paused_projects,
        });
        Ok(Reply::new("settings.report", data))
    }
}
