//! Memories that open with nearly the same meaning, found without comparing every two.
//!
//! Close vectors share long runs of signs. So the memories are sorted by their signs, again and again
//! from another byte, and each is compared with the few that follow it.

use std::collections::BTreeSet;
use std::path::Path;

use super::table::{self, Near, Table};
use crate::error::{At, Result};
use crate::index::Id;
use crate::meaning::cosine;

const FOLLOWERS: usize = 12;
/// At a cosine of 0.7, 97 signs differ, give or take 9.
const MOST_DIFFERING: u32 = 120;

/// For each memory, the closest other one, if their cosine is at least `least`. Each pair stands once.
pub fn pairs(table: &Table, least: f32, admits: &dyn Fn(Id) -> bool) -> Result<Vec<[Near; 2]>> {
    let mut rows = Vec::new();
    let listed = table.each(|row, signs| {
        if let Some(first) = signs.first().filter(|_| admits(row.id)) {
            let words = first.as_chunks::<8>().0;
            rows.push((
                row,
                *first,
                std::array::from_fn::<_, 6, _>(|at| u64::from_le_bytes(words[at])),
            ));
        }
    });
    listed.at(Path::new(table::FILE))?;
    let mut closest = vec![(MOST_DIFFERING, None); rows.len()];
    let mut order: Vec<usize> = (0..rows.len()).collect();
    for from in 0..48 {
        order.sort_by_cached_key(|at| [0, 1, 2].map(|step| rows[*at].1[(from + step) % 48]));
        for (place, &one) in order.iter().enumerate() {
            for &other in order[place + 1..].iter().take(FOLLOWERS) {
                let words = rows[one].2.iter().zip(rows[other].2);
                let differing = words.map(|(a, b)| (a ^ b).count_ones()).sum();
                for (at, partner) in [(one, other), (other, one)] {
                    if differing < closest[at].0 {
                        closest[at] = (differing, Some(partner));
                    }
                }
            }
        }
    }
    let paired = closest.iter().enumerate();
    let paired = paired.filter_map(|(one, (_, other))| other.map(|it| (one.min(it), one.max(it))));
    let mut found = Vec::new();
    for (one, other) in paired.collect::<BTreeSet<_>>() {
        let (one, other) = (&rows[one].0, &rows[other].0);
        if let ([a], [b]) = (&*table.read(one, 0, 1)?, &*table.read(other, 0, 1)?) {
            let cosine = cosine(&a.vector(), &b.vector());
            if cosine >= least {
                found.push([Near::new(one.id, cosine, a), Near::new(other.id, cosine, b)]);
            }
        }
    }
    found.sort_by(|a, b| b[0].cosine.total_cmp(&a[0].cosine));
    Ok(found)
}
