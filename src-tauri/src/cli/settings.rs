//! `memhtml settings`: what the window remembers.

use std::path::PathBuf;

use clap::Args;
use memhtml_app::import::following;
use memhtml_app::{history, memories, settings};
use memhtml_base::{Environment, paths};
use memhtml_install::Settings;
use serde_json::json;

use super::{Failure, Reply};

#[derive(Args)]
pub struct SettingsCommand {
    /// Make this the usual memory folder. `integrations repair --everything --repo DIR` points the tools at it
    #[arg(long, value_name = "DIR")]
    memory_folder: Option<PathBuf>,
    /// Stop remembering a project or profile folder. Its files are not touched
    #[arg(long, value_name = "DIR")]
    forget: Option<PathBuf>,
    /// Put damaged settings back as they were last saved, after a backup
    #[arg(long)]
    mend: bool,
    /// Off, no chat is saved, whatever is installed. On, every tool's chats are read, and parts of one vendor's may be shown to another's model
    #[arg(long, value_parser = ["on", "off"])]
    history: Option<String>,
    /// On, a source that was imported once is read again when a chat starts
    #[arg(long, value_parser = ["on", "off"])]
    follow_imports: Option<String>,
}

impl SettingsCommand {
    pub fn run(self, env: &Environment) -> Result<Reply, Failure> {
        if self.mend {
            eprintln!("{}", settings::mend(env)?);
        }
        if let Some(folder) = &self.memory_folder {
            settings::set_store(env, env.absolute(folder))?;
        }
        if let Some(folder) = &self.forget {
            settings::forget_folder(env, &paths::real(&env.absolute(folder)))?;
        }
        match self.history.as_deref() {
            Some("on") => {
                history::accept(env)?;
                eprintln!(
                    "{} earlier chats were found. They are read when the next chat starts, or by `memhtml trace index`. \
                     Parts of a chat with one vendor's model may be shown to another's, in the same project.",
                    history::earlier_chats(env)?.count
                );
            }
            Some(_) => history::switch(env, false)?,
            None => {}
        }
        if let Some(switch) = &self.follow_imports {
            following::switch(env, switch == "on")?;
        }
        let settings = Settings::load(env)?;
        let saved = history::saved_tools(&settings, &memhtml_install::connections(env));
        let data = json!({
            "memoryFolder": env.text(&memories::pick_with(env, &settings, None, None)),
            "projects": settings.projects.iter().map(|project| &project.path).collect::<Vec<_>>(),
            "profiles": settings.profiles,
            "paused": settings.paused,
            "pausedProjects": settings.paused_projects,
            "recallModes": settings.privacy.recall_modes,
            "followImports": following::is_on(&settings),
            "history": !saved.is_empty() || history::is_shared(&settings),
        });
        Ok(Reply::new("settings.report", data))
    }
}
