//! Random things that people do to their memories, and what must be true of every store afterwards.
#![allow(clippy::unwrap_used)]

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use memhtml_store::PurgeTarget;

use crate::support::{Computer, assert_same_and_sound, git, stop_clock};

pub struct Dice(pub u64);

impl Dice {
    pub fn roll(&mut self, sides: usize) -> usize {
        self.0 = self
            .0
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % sides
    }
}

/// Each fact is one word, which no other has.
#[derive(Default)]
pub struct Facts {
    all: BTreeSet<String>,
    /// By fact, the one that it was edited from, and the one that it corrected.
    edited_from: BTreeMap<String, String>,
    corrects: BTreeMap<String, String>,
    /// By fact, those that someone archived in its favour.
    won_over: BTreeMap<String, Vec<String>>,
    archived: BTreeSet<String>,
    overwritten: BTreeSet<String>,
    undone: BTreeSet<String>,
    pub purges: Vec<Purge>,
    /// By computer, the commit of its latest edit and the fact that it made.
    to_undo: BTreeMap<String, (String, String)>,
    /// By computer and path, the first fact that a chat there could have seen at that path.
    seen_at: BTreeMap<(String, String), String>,
}

pub struct Purge {
    /// What its plan named.
    shown: BTreeSet<String>,
    /// All that its computer had heard of.
    known: BTreeSet<String>,
}

impl Facts {
    pub fn act(&mut self, dice: &mut Dice, computer: &Computer, step: usize) {
        // Several computers act in one second.
        stop_clock(step % 12 < 8);
        self.check_paths(computer);
        let title = ["Port", "Gate", "Кот"][dice.roll(3)];
        let new = format!("fact{step}x");
        let (active, store) = (Vec::from_iter(computer.active()), &computer.store);
        let action = if active.is_empty() { 0 } else { dice.roll(21) };
        if action < 6 {
            // Every computer may come upon a common fact.
            let fact = match action {
                3 => format!("common{}x", dice.roll(2)),
                _ => new,
            };
            let text = format!("It is {fact}.");
            match action {
                4 | 5 => computer.import(&text),
                // Under another title, the same text would be another fact.
                3 => computer.save("Port", &text, None),
                _ => computer.save(title, &text, (action == 2).then_some("api")),
            };
            self.all.insert(fact);
            return self.check_paths(computer);
        }
        // The first and the last few, so that computers often pick the same one.
        let near_an_end = dice.roll(active.len().min(2));
        let (path, source) = &active[[near_an_end, active.len() - 1 - near_an_end][dice.roll(2)]];
        let old = self.fact_in(source);
        match action {
            6..=8 => {
                let commit = computer.edit(path, &old, &new);
                self.to_undo
                    .insert(computer.id.clone(), (commit, new.clone()));
                self.edited_from.insert(new.clone(), old.clone());
                self.all.insert(new);
                self.overwritten.insert(old);
            }
            9 | 10 => {
                computer.correct(path, title, &format!("It is {new}."));
                self.corrects.insert(new.clone(), old.clone());
                self.all.insert(new);
                self.archived.insert(old);
            }
            11 => {
                store.archive(path, "done").unwrap();
                self.archived.insert(old);
            }
            12 | 13 => self.purge(computer, path, &old),
            14 | 15 => {
                let has_project = active.iter().any(|(path, _)| path.starts_with("projects/"));
                let to = (has_project && !path.starts_with("projects/")).then_some("api");
                computer.shift(path, to);
            }
            16 => {
                let archived = Vec::from_iter(computer.archived().into_keys());
                if !archived.is_empty() {
                    store
                        .restore(&archived[dice.roll(archived.len())..][..1])
                        .unwrap();
                }
            }
            17 => {
                // It is refused if the memory has changed again.
                if let Some((commit, made)) = self.to_undo.remove(&computer.id)
                    && store.undo(&commit).is_ok()
                {
                    self.overwritten.insert(made.clone());
                    self.undone.insert(made);
                }
            }
            18 => {
                for pair in store.disagreements(1).unwrap() {
                    let (at, both) = (dice.roll(2), dice.roll(3) == 0);
                    let [kept, other] = [&pair[at], &pair[1 - at]];
                    store
                        .settle_disagreement(&kept.path, &other.path, both)
                        .unwrap();
                    if !both {
                        let [kept, other] = [kept, other].map(|one| self.fact_in(&one.text));
                        self.archived.insert(other.clone());
                        self.won_over.entry(kept).or_default().push(other);
                    }
                }
            }
            19 => _ = store.pack_repository().unwrap(),
            _ => {
                let last = &active.last().unwrap().0;
                if last != path {
                    store.link(path, "relates_to", last).unwrap();
                }
            }
        }
        self.check_paths(computer);
    }

    pub fn purge_any(&mut self, dice: &mut Dice, computer: &Computer) {
        let active = Vec::from_iter(computer.active());
        if let Some((path, source)) = active.get(dice.roll(active.len().max(1))) {
            self.purge(computer, path, &self.fact_in(source));
        }
    }

    fn purge(&mut self, computer: &Computer, path: &str, chosen: &String) {
        let plan = computer
            .store
            .purge_plan(&PurgeTarget::Paths(vec![path.into()]));
        let found = plan.unwrap().found;
        let [shown, kept] = [&found.wordings, &found.wordings_kept]
            .map(|all| BTreeSet::from_iter(all.iter().map(|one| self.fact_in(&one.text))));
        let named = &shown | &kept;
        // Another computer may save a common fact again, which no purge prevents.
        if named.iter().any(|fact| fact.starts_with("common")) {
            return;
        }
        let kin = self.kin_of(chosen);
        assert!(
            named.contains(chosen) && named.is_subset(&kin),
            "{named:?} for {chosen}"
        );
        let objects = computer.objects();
        let known = self.all.iter().filter(|fact| objects.contains(*fact));
        let known: BTreeSet<_> = known.cloned().collect();
        let mut active = computer.active();
        computer.purge(path);
        active.remove(path);
        assert!(
            active.keys().eq(computer.active().keys()),
            "{chosen} took another"
        );
        let left = computer.objects();
        let gone = known.iter().filter(|fact| !left.contains(*fact));
        assert_eq!(
            BTreeSet::from_iter(gone.cloned()),
            shown,
            "the plan was not exact"
        );
        self.purges.push(Purge { shown, known });
    }

    /// The edits of a fact, and of whatever they replaced.
    fn kin_of(&self, fact: &String) -> BTreeSet<String> {
        let (mut found, mut pending) = (BTreeSet::new(), vec![fact]);
        while let Some(fact) = pending.pop() {
            let edits = self
                .all
                .iter()
                .filter(|one| self.first(one) == self.first(fact));
            for edit in edits.filter(|edit| found.insert((*edit).clone())) {
                pending.extend(self.corrects.get(edit));
                pending.extend(self.won_over.get(edit).into_iter().flatten());
            }
        }
        found
    }

    /// It, and what it was edited from.
    fn line<'a>(&'a self, fact: &'a String) -> impl Iterator<Item = &'a String> {
        std::iter::successors(Some(fact), |fact| self.edited_from.get(*fact))
    }

    fn first<'a>(&'a self, fact: &'a String) -> &'a String {
        self.line(fact).last().unwrap()
    }

    /// A purge takes what it showed, and what other computers made of that unbeknown to it. An edit
    /// of a version that the purge shared with a memory that stays is not known to be either's.
    fn is_purged(&self, fact: &String) -> bool {
        self.purges.iter().any(|Purge { shown, known }| {
            let is_shared = |old: &String| {
                let mut staying = known.difference(shown);
                staying.any(|kept| self.line(kept).any(|one| one == old))
            };
            let last_known = self.line(fact).find(|one| known.contains(*one));
            last_known.is_some_and(|old| shown.contains(old) && (old == fact || !is_shared(old)))
        })
    }

    fn fact_in(&self, text: &str) -> String {
        let mut all = self.all.iter();
        all.find(|fact| text.contains(*fact)).unwrap().clone()
    }

    /// A computer that is put back from an image may give a path that it had used to another memory.
    pub fn forget_what_was_seen(&mut self, computer: &Computer) {
        self.seen_at.retain(|(id, _), _| *id != computer.id);
        self.to_undo.remove(&computer.id);
    }

    /// A path only ever names edits of one memory.
    fn check_paths(&mut self, computer: &Computer) {
        for (path, source) in computer.active() {
            let first = self.first(&self.fact_in(&source)).clone();
            let seen = self.seen_at.entry((computer.id.clone(), path.clone()));
            assert_eq!(*seen.or_insert(first.clone()), first, "at {path}");
        }
    }

    pub fn assert_kept(&mut self, all: &[Computer]) {
        assert_same_and_sound(all);
        let archive: String = all[0].archived().into_values().collect();
        for fact in &self.all {
            let active = all[0].saying(fact);
            // A project and the rest may each hold it.
            let in_project = active.iter().filter(|path| path.starts_with("projects/"));
            let in_project = in_project.count();
            assert!(
                in_project <= 1 && active.len() - in_project <= 1,
                "{fact} is doubled: {active:?}"
            );
            if !self.is_purged(fact) && !self.overwritten.contains(fact) {
                let is_archived = self.archived.contains(fact) && archive.contains(fact);
                assert!(!active.is_empty() || is_archived, "{fact} is lost");
            }
            active
                .iter()
                .for_each(|path| self.assert_versions(&all[0], path, fact));
        }
        for one in all {
            self.assert_purged_from(one.store.root());
            self.check_paths(one);
        }
    }

    /// They are what it was edited from and what that corrected, as far back as no purge took them.
    fn assert_versions(&self, computer: &Computer, path: &str, fact: &String) {
        let earlier = |fact: &&String| self.edited_from.get(*fact).or(self.corrects.get(*fact));
        let past = Vec::from_iter(std::iter::successors(Some(fact), earlier));
        let listed = computer.versions(path).into_iter();
        let listed = BTreeSet::from_iter(listed.map(|text| self.fact_in(&text)));
        for one in &listed {
            let is_undone_edit = || {
                self.line(one).any(|one| self.undone.contains(one))
                    && self.line(one).any(|one| past.contains(&one))
            };
            assert!(
                past.contains(&one) || is_undone_edit(),
                "{one} is no version of {fact}"
            );
        }
        for one in past.into_iter().take_while(|one| !self.is_purged(one)) {
            assert!(listed.contains(one), "{fact} has lost its version {one}");
        }
    }

    pub fn assert_purged_from(&self, repository: &Path) {
        let objects = git(repository, &["cat-file", "--batch-all-objects", "--batch"]);
        for fact in self.all.iter().filter(|fact| self.is_purged(fact)) {
            assert!(
                !objects.contains(fact),
                "{fact} is back in {}",
                repository.display()
            );
        }
    }
}
