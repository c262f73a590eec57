//! What each side made of each file, and what to keep of that. A memory is followed when it moves.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use git2::{Oid, Repository};

use super::other_files;
use super::page::{Origin, Page, Renames};
use crate::error::Result;
use crate::identity;
use crate::sync::files::{Edits, File, differences};

#[derive(Default)]
pub struct Outcome {
    /// Settles the files that are not memories, and clears the paths of those that either side changed.
    pub edits: Edits,
    /// Each at the path that it asks for.
    pub pages: Vec<Page>,
    pub disagreements: Vec<[Origin; 2]>,
    /// The paths that held a memory before either side changed it.
    pub old_paths: HashSet<String>,
    /// The ids of the memories that only one side has.
    pub new_ids: HashSet<String>,
}

pub fn decide(
    repository: &Repository,
    base: Option<Oid>,
    sides: [Oid; 2],
    renames: &Renames,
) -> Result<Outcome> {
    let changes = [
        differences(repository, base, sides[0])?,
        differences(repository, base, sides[1])?,
    ];
    let mut before = Edits::new();
    for side in sides.into_iter().filter_map(|side| Some((side, base?))) {
        before.extend(differences(repository, Some(side.0), side.1)?);
    }
    let mut outcome = Outcome::default();
    let mut old = Vec::new();
    let mut new = [BTreeMap::new(), BTreeMap::new()];
    for path in changes
        .iter()
        .flat_map(Edits::keys)
        .collect::<BTreeSet<_>>()
    {
        let read =
            |file: Option<File>| file.map_or(Ok(None), |file| Page::read(repository, path, file));
        let was = before.get(path).copied().flatten();
        old.extend(read(was)?);
        let mut others = Vec::new();
        for side in 0..2 {
            let file = changes[side].get(path).copied().flatten();
            match read(file)? {
                Some(page) => _ = new[side].insert(path.clone(), page.on_side(side, renames)),
                None => others.extend(file),
            }
        }
        outcome
            .edits
            .extend(other_files::merge(repository, path, was, others)?);
    }
    outcome.old_paths = old.iter().map(|page| page.path.clone()).collect();
    let mut became = [0, 1].map(|side| follow(&old, &changes[side], &mut new[side]));
    undo_opposite_choices(&old, &mut became);
    for (at, base) in old.iter().enumerate() {
        // A change outlives a removal on the other side.
        let (mut page, still) = match [0, 1].map(|side| became[side].remove(&at)) {
            [Some(one), Some(other)] => {
                outcome.both_changed(base, one, other);
                continue;
            }
            [Some(page), None] => (page, 1),
            [None, Some(page)] => (page, 0),
            [None, None] => continue,
        };
        if !page.is_archived() && !base.is_archived() && !changes[still].contains_key(&base.path) {
            page.origins.push((still, base.path.clone()));
        }
        outcome.pages.push(page);
    }
    for page in new.into_iter().flat_map(BTreeMap::into_values) {
        outcome.new_ids.insert(page.traits.id.clone());
        outcome.pages.push(page);
    }
    Ok(outcome)
}

/// If each side archived one of two memories in favour of the other, neither is archived.
fn undo_opposite_choices(old: &[Page], became: &mut [HashMap<usize, Page>; 2]) {
    let places: HashMap<_, _> = old
        .iter()
        .enumerate()
        .map(|(at, page)| (&*page.path, at))
        .collect();
    let preferred = |side: usize, at: usize| {
        let page = became[side]
            .get(&at)
            .filter(|page| page.traits.hash == old[at].traits.hash)?;
        let is_kept_there = !became[1 - side].get(&at).is_some_and(Page::is_archived);
        places
            .get(page.successor().filter(|_| is_kept_there)?)
            .copied()
    };
    let opposite = |one| {
        Some([
            one,
            preferred(0, one).filter(|other| preferred(1, *other) == Some(one))?,
        ])
    };
    for pair in Vec::from_iter((0..old.len()).filter_map(opposite)) {
        for (side, at) in pair.into_iter().enumerate() {
            became[side].insert(at, old[at].clone().on_side(side, &Renames::new()));
        }
    }
}

/// Takes from `new` what became of each old memory that this side changed, by its place in `old`.
fn follow(old: &[Page], changes: &Edits, new: &mut BTreeMap<String, Page>) -> HashMap<usize, Page> {
    let changed = (0..old.len()).filter(|at| changes.contains_key(&old[*at].path));
    let changed = Vec::from_iter(changed);
    let gone = Vec::from_iter(changed.iter().map(|at| &old[*at].traits));
    let come = Vec::from_iter(new.values().map(|page| &page.traits));
    let pairs = identity::follow(&gone, &come).into_iter();
    let pairs = Vec::from_iter(pairs.map(|(old, new)| (changed[old], come[new].path.clone())));
    let taken = pairs.into_iter();
    taken
        .filter_map(|(at, path)| Some((at, new.remove(&path)?)))
        .collect()
}

impl Outcome {
    fn both_changed(&mut self, base: &Page, one: Page, other: Page) {
        let words = |page: &Page| (page.bare_hash(), page.memory.title.clone());
        let is_reworded = |page: &Page| words(page) != words(base);
        let mut both = [one, other];
        both.sort_by_cached_key(|page| {
            let (metas, stays) = (&page.memory.metas, page.is_archived() == base.is_archived());
            let archived = metas.archived_at.clone().filter(|_| page.is_archived());
            let is_as_before = (
                page.bare_hash() == base.bare_hash(),
                !is_reworded(page),
                stays,
                page.traits.hash == base.traits.hash,
            );
            (
                is_as_before,
                metas.superseded_by.is_none(),
                archived,
                Reverse(metas.updated_at.clone()),
                page.blob(),
            )
        });
        let [mut first, mut second] = both;
        // What a side now says: the memory, or the one that it put in its place.
        let says = |page: &Page| {
            let (side, path) = page.origins.first()?;
            let path = if page.is_archived() {
                page.successor()?
            } else {
                path
            };
            Some((*side, path.to_owned()))
        };
        let is_parted = first.is_archived() != second.is_archived();
        let is_rival = ![base, &first]
            .iter()
            .any(|page| page.bare_hash() == second.bare_hash());
        let keeps_both = is_rival || is_parted && words(&first) != words(&second);
        if keeps_both || first.is_archived() && second.is_archived() {
            self.disagreements
                .extend(says(&first).zip(says(&second)).map(<[Origin; 2]>::from));
        }
        if keeps_both {
            // A merge on one side may have given that edit an id of its own already.
            let is_forked = second.traits.states_id && second.traits.id != first.traits.id;
            match is_forked && first.traits.id == base.traits.id && base.traits.states_id {
                true => first.edit(identity::fork),
                false if is_forked => {}
                false => second.edit(identity::fork),
            }
            self.pages.extend([first, second]);
            return;
        }
        if first.path == base.path && !is_parted {
            first.path.clone_from(&second.path);
        }
        let lost = second.home().to_owned();
        first.absorb(second, Some(base));
        // Both moved it, and a chat may know it by the path that does not hold.
        if ![first.home(), base.home()].contains(&&*lost) {
            first.edit(|head, _, memory| identity::leave(head, memory, &lost, None));
        }
        self.pages.push(first);
    }
}
