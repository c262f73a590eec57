//! Choices checked against what the tool can take, and the files that they call for.

use std::path::PathBuf;

use crate::computer::problem::{Problem, ProblemKind};
use crate::computer::program;
use crate::connection::resolved::{self, Connection};
use crate::pieces::artifact::Artifact;
use crate::request::Choices;

/// A connection as it is wanted.
pub(super) struct Wanted {
    pub choices: Choices,
    pub program: PathBuf,
    pub artifacts: Vec<Artifact>,
}

pub(super) fn want(connection: &Connection, choices: &Choices) -> Result<Wanted, Problem> {
    let host = connection.host;
    let unsupported =
        |message: String, hint: &str| Err(Problem::new(ProblemKind::Unsupported, message, hint));
    if let (Some(reason), Some(_)) = (host.project.err(), &connection.target.project) {
        return unsupported(
            format!(
                "{} cannot be connected for one project. {reason}",
                host.name
            ),
            "Connect it everywhere instead.",
        );
    }
    if connection.target.profile.is_some()
        && (host.profile_variable.is_none() || connection.target.project.is_some())
    {
        return unsupported(
            format!("{} has no profile folders here.", host.name),
            "Connect it without a profile.",
        );
    }
    if choices.http_port.is_some() && !host.can_use_http {
        return unsupported(
            format!("{} cannot send its prompts over HTTP.", host.name),
            "Connect it the usual way.",
        );
    }
    if !connection.root.is_dir() {
        return Err(Problem::with_file(
            ProblemKind::Io,
            &connection.root,
            "is not a folder.",
            "Choose the folder again.",
        ));
    }
    let choices = Choices {
        store: connection.env.absolute(&choices.store),
        mode: choices.mode.min(host.widest_mode()),
        capture: choices.capture && host.can_capture(),
        ..choices.clone()
    };
    let program = program::lasting_path(connection.env)?;
    if let Some(path) = [&choices.store, &program, &connection.root]
        .into_iter()
        .find(|path| path.to_str().is_none())
    {
        let what = "has a name that is not valid Unicode, so it cannot be written into a config.";
        return Err(Problem::with_file(
            ProblemKind::Broken,
            path,
            what,
            "Rename the folder.",
        ));
    }
    let artifacts = connection.at_site(&choices, &program, resolved::artifacts)?;
    Ok(Wanted {
        choices,
        program,
        artifacts,
    })
}
