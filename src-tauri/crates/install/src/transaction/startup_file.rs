//! The lines for a shell's start-up file that give a person at a terminal the `memhtml` command.

use std::path::Path;

use memhtml_base::Environment;
use memhtml_base::durable::Access;
use memhtml_edit::block::{self, Markers};

use crate::computer::disk::Disk;
use crate::computer::problem::Problem;
use crate::computer::program;
use crate::computer::shells::End;
pub use crate::computer::shells::Shell;
use crate::plan::{self, Change, FileKind, guard};
use crate::transaction::Transaction;

pub fn snippet(shell: Shell, env: &Environment, store: &Path) -> Result<String, Problem> {
    let set_store = shell.set_variable("MEMHTML_ROOT", &env.text(store));
    let add_folder = shell.add_to_path(env, &program::folder_for_path(env)?, End::Front);
    Ok(format!(
        "# Where your memories are.\n\
         {set_store}\n\
         # The memhtml command, added only once however deeply shells nest.\n\
         {add_folder}"
    ))
}

/// Puts `snippet` between our markers in `file`, or with `None` removes it. Returns whether the file changed.
pub fn write(
    env: &Environment,
    file: &Path,
    snippet: Option<&str>,
    follow_symlinks: bool,
) -> Result<bool, Problem> {
    let transaction = Transaction::open(env)?;
    let disk = Disk::default();
    let before = disk.text(file)?;
    let after = match (snippet, before.as_deref()) {
        (Some(snippet), text) => block::upsert(text.unwrap_or_default(), Markers::Shell, snippet),
        (None, Some(text)) => block::remove(text, Markers::Shell),
        (None, None) => return Ok(false),
    };
    let after = after.map_err(|error| Problem::broken(file, error))?;
    let change = Change::new(&disk, FileKind::Users, file, plan::content(after))?
        .created_as(Access::Ordinary);
    let changed = change.before != change.after;
    if changed {
        guard::writable(&change)?;
        guard::no_hard_link(&change)?;
        if !follow_symlinks {
            guard::no_link(&env.home, &change)?;
        }
    }
    if snippet.is_some()
        && env
            .program_copy()
            .starts_with(program::folder_for_path(env)?)
        && !program::copy_is_current(env)
    {
        program::write_copy(env)?;
    }
    if changed {
        let backup = plan::first_backup(env, &disk, &change)?;
        transaction.commit_apart(&Vec::from_iter(backup.into_iter().chain([change])))?;
    }
    Ok(changed)
}
