//! A connection's files, held against its receipt.

use std::path::Path;

use memhtml_base::paths;

use crate::computer::lists::extend_unique;
use crate::computer::problem::Problem;
use crate::connection::receipt::{Claim, Kept};
use crate::connection::resolved::Connection;
use crate::connection::slot::{self, Finding, Slot};
use crate::pieces::artifact::{Artifact, Piece};
use crate::pieces::open_file::OpenFile;

/// What became of each claim, and what would be written today.
#[derive(Default)]
pub(crate) struct Inspection {
    pub claims: Vec<(Claim, Condition)>,
    pub today: Vec<Artifact>,
    /// Why nothing could be written today.
    pub refusal: Option<Problem>,
    /// The kept edits that are still as they were kept.
    pub kept: Vec<Kept>,
}

#[derive(Clone)]
pub(crate) enum Condition {
    Intact,
    Doubled,
    /// Edited, and the user chose to keep that.
    Kept,
    Missing,
    Obstructed(Problem),
}

impl Inspection {
    pub fn of(connection: &Connection) -> Self {
        if connection.receipt.is_none() {
            return Self::default();
        }
        let all = connection.claims(|_| true);
        let mut files = Vec::new();
        extend_unique(&mut files, all.iter().map(|claim| &claim.path));
        let mut claims = Vec::new();
        // A file that cannot be read is reported with its claims.
        let stands = |kept: &&Kept| {
            let own = connection.claims(|path| path == kept.path);
            let slot = Slot::new(&kept.piece, &own, &[]);
            let open = connection.open_file(&kept.path);
            matches!(
                open.and_then(|mut open| kept.stands(&slot, &mut open)),
                Ok(true)
            )
        };
        let kept: Vec<Kept> = connection.kept().iter().filter(stands).cloned().collect();
        for path in files {
            let own: Vec<Claim> = all
                .iter()
                .filter(|claim| claim.path == *path)
                .cloned()
                .collect();
            let mut open = connection.open_file(path);
            for piece in slot::distinct(own.iter().map(|claim| &claim.piece)) {
                let slot = Slot::new(piece, &own, &[]);
                let judged = open
                    .as_mut()
                    .map_err(|problem| problem.clone())
                    .and_then(|open| judge(&slot, path, open));
                let (piece, condition) = match judged {
                    _ if kept_at(&kept, path, piece).is_some() => (piece, Condition::Kept),
                    Ok(judged) => judged,
                    Err(problem) => (piece, Condition::Obstructed(problem)),
                };
                claims.extend(
                    own.iter()
                        .find(|claim| claim.piece == *piece)
                        .map(|claim| (claim.clone(), condition)),
                );
            }
        }
        let (today, refusal) = match connection.artifacts_today() {
            Ok(today) => (today, None),
            Err(problem) => (Vec::new(), Some(problem)),
        };
        Self {
            claims,
            today,
            refusal,
            kept,
        }
    }

    pub(super) fn is_as_today(&self, connection: &Connection) -> bool {
        let is_doubled = self
            .claims
            .iter()
            .any(|(_, condition)| matches!(condition, Condition::Doubled));
        let is_claimed =
            |artifact: &Artifact| match kept_at(&self.kept, &artifact.path, &artifact.piece) {
                Some(kept) => kept.piece == artifact.piece && !kept.unwanted,
                None => self.claim_for(artifact).is_some(),
            };
        let differing: Vec<_> = self
            .claims
            .iter()
            .filter(|(_, condition)| !matches!(condition, Condition::Kept))
            .map(|(claim, _)| claim)
            .filter(|claim| !self.is_wanted(claim))
            .collect();
        // Two connections with different stores can share one file, which then suits only one of them.
        let suits_a_neighbour = |claim: &&Claim| {
            let renders_it =
                |artifact: &Artifact| artifact.path == claim.path && artifact.piece == claim.piece;
            connection.neighbours().iter().any(|neighbour| {
                neighbour
                    .artifacts_today()
                    .is_ok_and(|today| today.iter().any(renders_it))
            })
        };
        !is_doubled && self.today.iter().all(is_claimed) && differing.iter().all(suits_a_neighbour)
    }

    fn claim_for(&self, artifact: &Artifact) -> Option<&(Claim, Condition)> {
        self.claims.iter().find(|(claim, _)| {
            claim.piece.same_slot(&artifact.piece)
                && paths::real(&claim.path) == paths::real(&artifact.path)
        })
    }

    pub(super) fn is_wanted(&self, claim: &Claim) -> bool {
        self.today.iter().any(|artifact| {
            artifact.piece == claim.piece && paths::real(&artifact.path) == paths::real(&claim.path)
        })
    }
}

fn kept_at<'a>(kept: &'a [Kept], path: &Path, piece: &Piece) -> Option<&'a Kept> {
    kept.iter()
        .find(|kept| kept.piece.same_slot(piece) && paths::real(&kept.path) == paths::real(path))
}

fn judge<'a>(
    slot: &Slot<'a>,
    path: &Path,
    open: &mut OpenFile,
) -> Result<(&'a Piece, Condition), Problem> {
    Ok(match slot.find(open)? {
        Finding::Absent => (slot.piece, Condition::Missing),
        Finding::Stray | Finding::Conflict => {
            (slot.piece, Condition::Obstructed(slot.conflict(path, open)))
        }
        Finding::Intact(intact) if intact.copies(open)?.len() > 1 => (intact, Condition::Doubled),
        Finding::Intact(intact) => (intact, Condition::Intact),
    })
}
