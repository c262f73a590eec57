//! Sorts what is wanted, what is claimed and what others share by the file that it is really in.

use std::path::Path;

use memhtml_base::paths;

use super::file::FileJob;
use super::wanted::Wanted;
use crate::computer::lists::extend_unique;
use crate::connection::receipt::{Claim, Origin};
use crate::connection::resolved::Connection;

/// One job for each real file: first the wanted ones in order, then the unwanted ones backwards.
pub(super) fn by_file(
    connection: &Connection,
    neighbours: &[Connection],
    wanted: Option<&Wanted>,
) -> Vec<FileJob> {
    let artifacts = wanted.map_or(&[][..], |wanted| &wanted.artifacts);
    let claims = connection.claims(|_| true);
    let earlier = connection
        .receipt
        .as_ref()
        .and_then(|_| connection.artifacts_today().ok())
        .unwrap_or_default();
    let mut jobs: Vec<FileJob> = Vec::new();
    for path in artifacts
        .iter()
        .map(|artifact| &artifact.path)
        .chain(claims.iter().rev().map(|claim| &claim.path))
    {
        let real_path = paths::real(path);
        if jobs.iter().any(|job| job.real_path == real_path) {
            continue;
        }
        let is_here = |other: &Path| paths::real(other) == real_path;
        let described = || {
            artifacts
                .iter()
                .chain(&earlier)
                .filter(|artifact| is_here(&artifact.path))
        };
        let own: Vec<Claim> = claims
            .iter()
            .filter(|claim| is_here(&claim.path))
            .cloned()
            .collect();
        let mut origin = origin_of(connection, &own, is_here);
        let mut shared = Vec::new();
        for neighbour in neighbours {
            let theirs = neighbour.claims(is_here);
            origin.absorb(&origin_of(neighbour, &theirs, is_here));
            shared.extend(theirs);
        }
        if connection
            .receipt
            .as_ref()
            .is_some_and(|receipt| receipt.native.is_none())
            && !own.is_empty()
        {
            let required = described().flat_map(|artifact| &artifact.requires);
            origin
                .added_members
                .extend(required.map(|(key, value)| ((*key).into(), value.clone())));
        }
        jobs.push(FileJob {
            path: path.clone(),
            wanted: artifacts
                .iter()
                .filter(|artifact| is_here(&artifact.path))
                .cloned()
                .collect(),
            locked_by_host: described().any(|artifact| artifact.locked_by_host),
            approved_by_position: described().any(|artifact| artifact.approved_by_position),
            own,
            shared,
            origin,
            real_path,
        });
    }
    jobs
}

fn origin_of(connection: &Connection, claims: &[Claim], is_here: impl Fn(&Path) -> bool) -> Origin {
    let mut origin = Origin::default();
    match connection
        .receipt
        .as_ref()
        .and_then(|receipt| receipt.native.as_ref())
    {
        Some(native) => native
            .origins
            .iter()
            .filter(|recorded| is_here(&recorded.path))
            .for_each(|recorded| origin.absorb(recorded)),
        // The Node tool records none, and itself removes whatever its leaving empties.
        None => {
            origin.created_file = !claims.is_empty();
            extend_unique(
                &mut origin.created_keys,
                claims.iter().flat_map(|claim| claim.piece.containers()),
            );
        }
    }
    origin
}
