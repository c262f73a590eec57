//! `memhtml folder`: the memory folder as a whole.

use std::path::PathBuf;

use clap::Subcommand;
use memhtml_app::backup::{self, Saved};
use memhtml_app::moving;
use memhtml_install::typed_command;

use super::{Context, Failure, Reply};

pub const MOVED: &str = "folder.moved";
pub const SAVED: &str = "folder.saved";

#[derive(Subcommand)]
pub enum FolderCommand {
    /// Move it, to another disk too
    Move {
        /// A new or empty folder. Any other gets `memhtml` inside it
        to: PathBuf,
    },
    /// Write the memories and their history to one zip file
    Backup {
        /// A new file, or a folder to put one in
        to: PathBuf,
    },
    /// Make a memory folder from a backup. Nothing is overwritten
    Restore {
        file: PathBuf,
        /// A new or empty folder [default: the memory folder if there is none, else ~/memhtml-restored]
        #[arg(long, value_name = "DIR")]
        to: Option<PathBuf>,
    },
    /// Write each active memory as a Markdown note, which `import --file` reads back
    Export {
        /// A new or empty folder, or a folder to put one in
        to: PathBuf,
    },
}

impl FolderCommand {
    pub fn run(self, context: &Context) -> Result<Reply, Failure> {
        let (env, root) = (&context.env, super::memory::root(context)?);
        let repoint = |store: &PathBuf| {
            let store = env.text(store);
            let words = [
                "memhtml",
                "integrations",
                "repair",
                "--everything",
                "--repo",
                &store,
            ];
            format!(
                "\nTo point your tools there: {}",
                typed_command(env.os, &words.map(String::from))
            )
        };
        Ok(match self {
            Self::Move { to } => {
                let moved = moving::move_store(env, root, &env.absolute(&to))?;
                let mut text = format!("Moved the memory folder to {}.", moved.to.display());
                if let Some(old) = &moved.left_behind {
                    text += &format!("\nSome files are still in {}.", old.display());
                }
                Reply::new(MOVED, &moved).with_text(text + &repoint(&moved.to))
            }
            Self::Backup { to } => reply(&backup::back_up(env, root, &env.absolute(&to))?, ""),
            Self::Export { to } => reply(&backup::export(env, root, &env.absolute(&to))?, ""),
            Self::Restore { file, to } => {
                let to = to.map(|to| env.absolute(&to));
                let saved = backup::restore(env, root, &env.absolute(&file), to.as_deref())?;
                reply(&saved, &repoint(&saved.path))
            }
        })
    }
}

fn reply(saved: &Saved, next: &str) -> Reply {
    let mut text = format!(
        "Wrote {}. Memories: {}.",
        saved.path.display(),
        saved.memories
    );
    for file in &saved.left_out {
        text.extend(["\nLeft out: ", file]);
    }
    if let Some(note) = &saved.sync {
        text.extend(["\n", note, " `memhtml sync --resume` does that."]);
    }
    Reply::new(SAVED, saved).with_text(text + next)
}
