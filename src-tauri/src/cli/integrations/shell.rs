//! `memhtml integrations shell`.

use std::path::PathBuf;

use clap::Args;
use memhtml_install::{ProblemKind, startup_file};
use serde_json::json;

use crate::cli::{Context, Failure, Reply};

#[derive(Args)]
pub struct Shell {
    /// Write the lines into the start-up file, between markers
    #[arg(long)]
    write: bool,
    /// Take them out again
    #[arg(long, conflicts_with = "write")]
    remove: bool,
    /// The shell to write for [default: the one that --rc is for, else your own]
    #[arg(long, value_parser = ["bash", "zsh", "fish", "powershell"])]
    shell: Option<String>,
    /// The start-up file [default: the shell's own, such as ~/.bashrc]
    #[arg(long, value_name = "FILE")]
    rc: Option<PathBuf>,
    /// Edit the target of a linked start-up file, and keep the link
    #[arg(long)]
    follow_symlinks: bool,
}

impl Shell {
    pub fn run(self, context: &Context) -> Result<Reply, Failure> {
        let env = &context.env;
        let named = self.shell.as_deref().and_then(startup_file::Shell::named);
        let language = named
            .or_else(|| self.rc.as_deref().map(startup_file::Shell::reading))
            .unwrap_or_else(|| startup_file::Shell::of(env));
        let file = self
            .rc
            .map_or_else(|| language.startup_file(env), |typed| env.absolute(typed));
        let snippet = startup_file::snippet(language, env, &context.store)?;
        let changed = (self.write || self.remove)
            && startup_file::write(
                env,
                &file,
                self.write.then_some(&snippet),
                self.follow_symlinks,
            )
            .map_err(|problem| match problem.kind {
                ProblemKind::Symlink => Failure::from(problem).suggest("Add --follow-symlinks."),
                _ => problem.into(),
            })?;
        let shown = env.shorten(&file);
        let text = match (self.write || self.remove, changed) {
            (false, _) => format!("{snippet}\n\n# Add --write to put this into {shown}."),
            (true, true) => format!("Changed {shown}. Open a new terminal to see the effect."),
            (true, false) => format!("{shown} needed no change."),
        };
        let data = json!({ "rc": env.text(&file), "snippet": format!("{snippet}\n"), "written": self.write, "changed": changed });
        Ok(Reply::new("integrations.shell", data).with_text(text))
    }
}
