//! Letting a host use our harmless tools without asking the user each time.

use memhtml_edit::{Quirk, Syntax};

use super::Site;
use super::places::At;
use super::switches::Config;
use crate::pieces::artifact::{Artifact, Piece, Role};

/// None of them takes a memory away.
pub(crate) const HARMLESS: [&str; 4] = [
    "memory_search",
    "memory_read",
    "memory_write",
    "trace_search",
];
const KEYS: [&str; 2] = ["permissions", "allow"];

/// Rules such as `mcp__memhtml__memory_search`, in `permissions.allow`.
pub(crate) fn allow_list(site: &Site, file: At, rejects: &'static [Quirk]) -> Vec<Artifact> {
    let file = file.of(site);
    let config = Config::read(site, file.clone(), Syntax::Json);
    let listed = config.get(&KEYS);
    let rule = |tool| {
        Artifact::list_item(
            Role::Permissions,
            file.clone(),
            Syntax::Json,
            &KEYS,
            format!("mcp__memhtml__{tool}").into(),
        )
    };
    // A rule that the user made stays theirs, and so outlasts leaving.
    let is_ours = |rule: &Artifact| {
        let is_listed = matches!(&rule.piece, Piece::ListItem { value, .. } if listed.as_array().is_some_and(|all| all.contains(value)));
        !is_listed
            || site
                .claimed
                .iter()
                .any(|(path, piece)| *path == file && *piece == rule.piece)
    };
    HARMLESS
        .into_iter()
        .map(rule)
        .filter(is_ours)
        .map(|rule| rule.rejecting(rejects))
        .collect()
}
