//! Writing this computer's files.

use std::collections::HashMap;

use git2::{Oid, Repository};

use super::{Bundle, Exchange};
use crate::disk;
use crate::error::{Error, Result};
use crate::sync::bundle::{self, Header};
use crate::sync::computers::Card;
use crate::sync::key::Key;
use crate::sync::quarantine::{Quarantine, holds};
use crate::sync::record::Known;
use crate::sync::shared::{Role, SharedFile};

/// A longer chain is replaced by one full bundle.
const MAX_CHAIN: usize = 200;

impl Exchange<'_> {
    /// Makes our bundles hold `head`, and deletes those of them that are then not needed. Says
    /// whether it wrote one.
    pub fn send(&mut self, quarantine: &Quarantine, head: Oid, others: &[Oid]) -> Result<bool> {
        self.compare_with(&quarantine.repository, head)?;
        let Some(key) = self.key() else {
            // Nothing is written in plain. What holds a purged memory still goes.
            return self.delete_own(&|one| !one.is_held).map(|()| false);
        };
        self.put_key(key)?;
        let mut chain = self.own_chain();
        let sent = chain.last().and_then(|at| self.bundles[*at].header());
        let sent = sent.map(|header| header.tip);
        let news = |sent| has_news(&quarantine.repository, head, sent, others);
        let has_news = sent.map_or(Ok(true), news)?;
        if has_news {
            let after = sent.filter(|_| chain.len() < MAX_CHAIN);
            chain.retain(|_| after.is_some());
            chain.push(self.bundles.len());
            self.write(quarantine, key, Header { tip: head, after })?;
        }
        let kept: Vec<_> = chain
            .iter()
            .map(|at| self.bundles[*at].path.clone())
            .collect();
        self.delete_own(&|one| !kept.contains(&one.path))?;
        Ok(has_news)
    }

    fn delete_own(&mut self, is_unwanted: &dyn Fn(&Bundle) -> bool) -> Result<()> {
        let id = self.member.id;
        // A plain bundle cannot be grafted, so an unread one needs those that it builds on.
        let own = self.bundles.iter().filter(|one| one.computer == id);
        let unread = own.filter(|one| !one.is_sealed && (one.is_waiting || one.is_unasked));
        let unread = unread.map(|one| one.counter).max().unwrap_or(0);
        self.delete_taken(&|one| {
            one.computer == id && (one.is_sealed || one.counter >= unread) && is_unwanted(one)
        })
    }

    /// Writes our card, on which the other computers read what stopped this one.
    pub fn tell(&self, trouble: Option<&Error>) -> Result<()> {
        let Some(key) = self.key() else { return Ok(()) };
        let (id, shared) = (self.member.id, &self.shared);
        let old = shared.card(id, self.member.keys);
        let name = old.as_ref().map(|card| card.name.clone());
        let name = name.filter(|name| !name.is_empty());
        let mut card = Card::new(id, name.unwrap_or_else(self.member.name));
        card.trouble = trouble.map(Error::to_string);
        if old.as_ref() != Some(&card) {
            shared.put_card(&card, key)?;
        }
        self.clear_older_labels(id)
    }

    /// Every computer keeps a copy, so the code works while any one's files are there.
    fn put_key(&self, key: &Key) -> Result<()> {
        let file = self
            .shared
            .find(self.member.id, &Role::Key(self.label.clone()));
        if file.is_some_and(|file| file.is_placeholder || file.about.len() == Key::FILE_BYTES) {
            return Ok(());
        }
        let name = format!("key-{}.age", self.label);
        self.shared.put(self.member.id, &name, key.wrapped())
    }

    /// The places of the bundles that lead without a gap from a full one to our newest that `HEAD` holds.
    fn own_chain(&self) -> Vec<usize> {
        let (mut chains, mut newest) = (HashMap::<Oid, Vec<usize>>::new(), Vec::new());
        for (at, one) in self.bundles.iter().enumerate() {
            // A placeholder's file is still in the cloud.
            let is_there = one.is_whole() || one.is_placeholder;
            let is_ours = one.computer == self.member.id && !one.is_older_than(&self.label);
            if let Some(Header { tip, after }) = one.header().filter(|_| is_ours && is_there)
                && one.is_held
                && let Some(before) = after
                    .map_or(Some(&Vec::new()), |id| chains.get(&id))
                    .cloned()
            {
                newest = [before, vec![at]].concat();
                chains.insert(tip, newest.clone());
            }
        }
        newest
    }

    fn write(&mut self, quarantine: &Quarantine, key: &Key, header: Header) -> Result<()> {
        let id = self.member.id;
        let own = self.bundles.iter().filter(|one| one.computer == id);
        let counter = own.map(|one| one.counter).max().unwrap_or(0);
        let folder = self.shared.root.join(id);
        let file = bundle::write(quarantine, header, key, &folder, counter.saturating_add(1))?;
        let listed = SharedFile::at(id, file.clone());
        let listed = listed.and_then(|file| Bundle::of(&file, self.record));
        let gone = || Error::invalid(format!("{} vanished as it was written.", file.display()));
        let mut new = listed.ok_or_else(gone)?;
        new.known = Some(Known {
            stamp: new.stamp.clone(),
            key: self.label.clone(),
            header,
            was_taken: true,
        });
        self.bundles.push(new);
        Ok(())
    }

    /// The one place where a bundle is deleted.
    pub(super) fn delete_taken(&mut self, is_unwanted: &dyn Fn(&Bundle) -> bool) -> Result<()> {
        let goes = |one: &Bundle| one.was_taken() && is_unwanted(one);
        for one in self.bundles.iter().filter(|one| goes(one)) {
            disk::remove_if_present(&one.path)?;
        }
        self.bundles.retain(|one| !goes(one));
        Ok(())
    }
}

/// A merge that changes nobody's files is no news, or computers would answer each other's for ever.
fn has_news(repository: &Repository, head: Oid, sent: Oid, others: &[Oid]) -> Result<bool> {
    let mut walk = repository.revwalk()?;
    walk.push(head)?;
    walk.hide(sent)?;
    for id in walk {
        if repository.find_commit(id?)?.parent_count() < 2 {
            return Ok(true);
        }
    }
    let tree = |id| repository.find_commit(id).map(|commit| commit.tree_id());
    for &tip in others.iter().chain([&sent]) {
        if head != sent
            && tree(tip)? != tree(head)?
            && (tip == sent || !holds(repository, sent, tip)?)
        {
            return Ok(true);
        }
    }
    Ok(false)
}
