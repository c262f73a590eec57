//! The branch that takes our commits.

use git2::build::CheckoutBuilder;
use git2::{Commit, ErrorCode, Oid, Repository, RepositoryState};

use super::damage::{damaged, has_lost_its_branch};
use crate::error::{Error, ErrorKind, Result};

pub fn head_commit(repository: &Repository) -> Result<Option<Commit<'_>>> {
    match repository.head() {
        // A first commit on top of nothing would hide every memory from the history.
        Err(_) if has_lost_its_branch(repository) => Err(damaged()),
        Err(error) if error.code() == ErrorCode::UnbornBranch => Ok(None),
        // Unlike peeling, this fails in a way that is known for damage.
        head => Ok(Some(
            repository.find_commit(head?.target().unwrap_or(Oid::ZERO_SHA1))?,
        )),
    }
}

/// The branch that `HEAD` names. A commit made on none, or in mid-rebase, would be dropped later.
pub fn branch(repository: &Repository) -> Result<String> {
    if repository.state() != RepositoryState::Clean {
        let message = "A git merge or rebase is unfinished in the store.";
        return Err(
            Error::new(ErrorKind::Unfinished, message).hint("Finish or abort it, then try again.")
        );
    }
    let head = repository.find_reference("HEAD")?;
    head.symbolic_target()?.map(String::from).ok_or_else(|| {
        Error::new(
            ErrorKind::Git,
            "The store's git repository is not on a branch.",
        )
        .terminal_hint("Run `git switch main` in the store.")
    })
}

/// Puts a detached `HEAD` on the main branch if one of the two holds the other's commits, and
/// otherwise on a new branch.
pub fn attach(repository: &Repository) -> Result<()> {
    let here = repository.head()?.peel_to_commit()?;
    let tip = |name| Some((name, repository.refname_to_id(name).ok()?));
    if let Some((name, tip)) = tip("refs/heads/main").or_else(|| tip("refs/heads/master")) {
        if tip == here.id() || repository.graph_descendant_of(here.id(), tip)? {
            repository.reference_matching(name, here.id(), true, tip, "memhtml: fast-forward")?;
            return Ok(repository.set_head(name)?);
        }
        if repository.graph_descendant_of(tip, here.id())? && check_out(repository, tip)? {
            return Ok(repository.set_head(name)?);
        }
    }
    let name = format!("refs/heads/recovered-{:.12}", here.id().to_string());
    if repository.refname_to_id(&name).ok() != Some(here.id()) {
        repository.reference(&name, here.id(), false, "memhtml: keep a detached HEAD")?;
    }
    Ok(repository.set_head(&name)?)
}

/// False, with nothing changed, if that would overwrite something that is not committed.
fn check_out(repository: &Repository, commit: Oid) -> Result<bool> {
    let mut options = CheckoutBuilder::new();
    options.safe().overwrite_ignored(false);
    match repository.checkout_tree(&repository.find_object(commit, None)?, Some(&mut options)) {
        Err(error) if error.code() == ErrorCode::Conflict => Ok(false),
        other => Ok(other.map(|()| true)?),
    }
}
