//! What becomes of an edit of our part that the user keeps.

use std::path::{Path, PathBuf};

use memhtml_base::paths;

use crate::computer::problem::Problem;
use crate::connection::kept;
use crate::connection::receipt::{Claim, Kept, Receipt};
use crate::connection::resolved::Connection;
use crate::connection::slot::Slot;
use crate::pieces::artifact::{Piece, Role};
use crate::pieces::open_file::OpenFile;

/// One slot in which something other than our piece stands, while connecting.
pub(super) struct Edit<'a> {
    pub connection: &'a Connection<'a>,
    /// The receipt that the connection will have.
    pub receipt: &'a Receipt,
    pub path: &'a Path,
    pub role: Role,
    pub slot: &'a Slot<'a>,
    pub wanted: Option<&'a Piece>,
}

pub(super) struct Keeping {
    pub kept: Kept,
    pub claims: Vec<Claim>,
    pub warning: Option<String>,
    pub changed: bool,
}

impl Edit<'_> {
    /// Whether the user's earlier choice covers this edit, and all that we now want of the slot.
    pub fn is_settled(&self, open: &mut OpenFile) -> Result<bool, Problem> {
        let Some(earlier) = self.earlier_choice(open)? else {
            return Ok(false);
        };
        let asks_the_same = (!earlier.unwanted).then_some(&earlier.piece) == self.wanted;
        Ok(self.merged(open)?.is_some() || (asks_the_same && self.left_behind(open)?.is_none()))
    }

    /// Makes our own changes around the edit where they do not collide with it.
    pub fn keep(&self, open: &mut OpenFile) -> Result<Keeping, Problem> {
        let (mut claims, mut behind, mut warning) = (Vec::new(), None, None);
        let mut changed = false;
        let standing;
        if let (Some((edited, merged)), Some(wanted)) = (self.merged(open)?, self.wanted) {
            changed = merged != edited;
            if changed {
                merged.put(open, Some(&edited))?;
            }
            standing = wanted.current(open)?;
            claims.push(Claim {
                path: self.path.into(),
                role: self.role,
                piece: wanted.clone(),
            });
        } else {
            claims.extend(self.slot.own.iter().map(|&claim| claim.clone()));
            standing = self.slot.occupant(open)?;
            behind = self.left_behind(open)?;
            warning = self.warning(behind.is_some());
        }
        let kept = Kept {
            path: self.path.into(),
            role: self.role,
            piece: self.slot.piece.clone(),
            unwanted: self.wanted.is_none(),
            digest: kept::digest(standing),
            left_behind: behind,
        };
        Ok(Keeping {
            kept,
            claims,
            warning,
            changed,
        })
    }

    fn earlier_choice(&self, open: &mut OpenFile) -> Result<Option<&Kept>, Problem> {
        let earlier = self.connection.kept().iter().find(|kept| {
            kept.piece.same_slot(self.slot.piece)
                && paths::real(&kept.path) == paths::real(self.path)
        });
        Ok(match earlier {
            Some(kept) if kept.stands(self.slot, open)? => Some(kept),
            _ => None,
        })
    }

    /// The edit as it is, and with what we want made to it.
    fn merged(&self, open: &mut OpenFile) -> Result<Option<(Piece, Piece)>, Problem> {
        let (Some(claim), Some(wanted)) = (self.slot.own.first(), self.wanted) else {
            return Ok(None);
        };
        Ok(self.slot.occupant(open)?.and_then(|edited| {
            let merged = kept::carry_over(&claim.piece, wanted, &edited)?;
            Some((edited, merged))
        }))
    }

    /// The memory folder that the edit stays with, when the rest of the connection has another.
    fn left_behind(&self, open: &mut OpenFile) -> Result<Option<PathBuf>, Problem> {
        let earlier = self.earlier_choice(open)?;
        let recorded = self.connection.receipt.as_ref();
        let store = earlier
            .and_then(|kept| kept.left_behind.clone())
            .or(recorded.map(|receipt| receipt.memhtml_root.clone()));
        Ok(store.filter(|store| *store != self.receipt.memhtml_root))
    }

    fn warning(&self, is_left_behind: bool) -> Option<String> {
        let env = self.connection.env;
        let (file, name) = (env.shorten(self.path), self.connection.host.name);
        if is_left_behind {
            Some(format!(
                "What you kept in {file} will not use the memory folder {}, so {name} may get no memories from there.",
                env.shorten(&self.receipt.memhtml_root)
            ))
        } else if self.wanted.is_none() {
            Some(format!(
                "What you kept in {file} stays in use, though your choices for {name} no longer call for it."
            ))
        } else {
            self.slot.is_claimed().then(|| {
                format!(
                    "What you kept in {file} does not get this update, which changes the same text."
                )
            })
        }
    }
}
