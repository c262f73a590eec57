//! Where the instruction block goes.
//!
//! Several hosts read a file only while a preferred one is absent, so creating that one would
//! silently drop the user's own instructions, perhaps in a host that is not being connected.

use std::path::{Path, PathBuf};

use memhtml_base::paths;
use memhtml_base::text::without_mark;
use memhtml_edit::block::{self, Markers};

use super::{Host, Site, presence};
use crate::host::text;
use crate::pieces::artifact::{Artifact, Piece};

/// The file chosen for the block, and what to tell the user if it was not the first choice.
pub(crate) struct Placement {
    pub file: Option<PathBuf>,
    pub note: Option<String>,
}

impl Placement {
    pub fn artifact(&self, site: &Site) -> Option<Artifact> {
        let file = self.file.clone()?;
        Some(Artifact::block(file, text::block(site)))
    }
}

/// Takes the first of `candidates` that exists or can be created without hiding anything.
pub(crate) fn choose(site: &Site, candidates: &[PathBuf]) -> Placement {
    let mut obstacle = None;
    let file = candidates.iter().find(|file| {
        let hidden = would_hide(site, file, None);
        let is_free = hidden.is_none();
        obstacle = obstacle.take().or(hidden.map(|hidden| (*file, hidden)));
        is_free
    });
    let note = obstacle.map(|(avoided, (host, hidden))| {
        let outcome = file.map_or_else(
            || "The instructions are left out".into(),
            |file| format!("The instructions go into {}", site.env.shorten(file)),
        );
        format!(
            "{outcome}, because a new {} would stop {} from reading {}.",
            site.env.shorten(avoided),
            host.name,
            site.env.shorten(&hidden),
        )
    });
    Placement {
        file: file.cloned(),
        note,
    }
}

/// A host, and a file of the user's that it reads today and would not once `new` is created.
/// `imported` is a file that `new` would bring back in, for the host being connected.
pub(crate) fn would_hide(
    site: &Site,
    new: &Path,
    imported: Option<&Path>,
) -> Option<(&'static Host, PathBuf)> {
    if site.disk.has_file(new) {
        return None;
    }
    site.peers.iter().find_map(|host| {
        let is_connecting = host.id == site.host.id;
        let its_variables = host.variables_in(site.env);
        let there = Site {
            host,
            variables: if is_connecting {
                site.variables
            } else {
                &its_variables
            },
            ..*site
        };
        if !is_connecting && !presence::may_be_in_use(&there) {
            return None;
        }
        let is_lost = |file: &PathBuf| {
            !(is_connecting && Some(file.as_path()) == imported) && users_text(site, file).is_some()
        };
        let hidden = host
            .all_hiding(&there)
            .into_iter()
            .filter(|rule| rule.by.iter().any(|file| file == new))
            .filter(|rule| !rule.by.iter().any(|file| site.disk.has_file(file)))
            .flat_map(|rule| rule.hidden)
            .find(is_lost)?;
        Some((host, hidden))
    })
}

/// What the file holds besides our block, if anything. One that cannot be read counts as the user's.
pub(crate) fn users_text(site: &Site, file: &Path) -> Option<String> {
    if !site.disk.has_file(file) {
        return None;
    }
    let Ok(text) = site.disk.text(file) else {
        return Some(String::new());
    };
    let text = text?;
    let rest = block::remove(&text, Markers::Markdown).unwrap_or(text);
    (!without_mark(&rest).trim().is_empty()).then_some(rest)
}

/// The body of our block in this file, or failing that the one that the receipt put there.
pub(crate) fn known_block(site: &Site, file: &Path) -> Option<String> {
    let on_disk = || block::read(&site.disk.text(file).ok()??, Markers::Markdown).ok()?;
    let claimed = || {
        site.claimed.iter().find_map(|(path, piece)| match piece {
            Piece::Block { body } if path == file => Some(body.clone()),
            _ => None,
        })
    };
    on_disk().or_else(claimed)
}

pub(crate) fn is_same_file(one: &Path, other: &Path) -> bool {
    paths::real(one) == paths::real(other)
}
