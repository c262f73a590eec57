//! Bundles in a folder that something else carries between computers.
//!
//! A computer's bundles are a full one and a chain of later ones, so no computer's history depends
//! on another's files. A bundle is deleted only after its commits have been in this store.

mod clearing;
mod collecting;
mod sending;

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use git2::{Oid, Repository};
use memhtml_base::digest::sha256;

use super::bundle::Header;
use super::key::{Key, Keys};
use super::quarantine::holds;
use super::record::{Known, Pending, SyncRecord};
use super::shared::{Role, Shared, SharedFile};
use crate::error::{Error, ErrorKind, Result};

/// One computer's use of a shared folder.
#[derive(Clone, Copy)]
pub struct Membership<'a> {
    pub folder: &'a Path,
    /// Sixteen hexadecimal digits that are this computer's alone.
    pub id: &'a str,
    /// Asked once, for what the other computers are to call this one.
    pub name: &'a dyn Fn() -> String,
    pub keys: &'a Keys,
    /// Whether an empty folder is a beginning. Otherwise it is a drive that is away.
    pub may_be_empty: bool,
    /// Takes in what was written before the present code, and then removes it.
    pub replaces_older_files: bool,
    /// The id of a computer whose files go once they are taken in.
    pub removes: Option<&'a str>,
}

struct Bundle {
    computer: String,
    /// Its name in the record.
    name: String,
    counter: u32,
    digest: String,
    is_sealed: bool,
    path: PathBuf,
    stamp: String,
    is_placeholder: bool,
    known: Option<Known>,
    /// Whole, but written with no key of ours.
    is_foreign: bool,
    /// It came to a plain folder after this version did, and anyone may have written it.
    is_unasked: bool,
    /// Its tip is in the history of `HEAD`.
    is_held: bool,
    is_waiting: bool,
}

pub struct Exchange<'a> {
    member: Membership<'a>,
    /// The current key's.
    label: String,
    shared: Shared,
    record: &'a mut SyncRecord,
    /// In the order of their counters, once they have been collected.
    bundles: Vec<Bundle>,
}

impl Bundle {
    fn of(file: &SharedFile, record: &SyncRecord) -> Option<Self> {
        let Role::Bundle {
            counter,
            digest,
            is_sealed,
        } = file.role.clone()
        else {
            return None;
        };
        let name = format!("{}/{}", file.computer, file.name);
        Some(Self {
            computer: file.computer.clone(),
            known: record.bundles.get(&name).cloned(),
            name,
            counter,
            digest,
            is_sealed,
            path: file.path.clone(),
            stamp: file.stamp(),
            is_placeholder: file.is_placeholder,
            is_foreign: false,
            is_unasked: false,
            is_held: false,
            is_waiting: false,
        })
    }

    fn header(&self) -> Option<Header> {
        self.known.as_ref().map(|known| known.header)
    }

    fn is_whole(&self) -> bool {
        (self.known.as_ref()).is_some_and(|known| known.stamp == self.stamp)
    }

    fn was_taken(&self) -> bool {
        self.known.as_ref().is_some_and(|known| known.was_taken)
    }

    /// Whether it is from before the key with this label.
    fn is_older_than(&self, label: &str) -> bool {
        match &self.known {
            Some(known) => known.key != label,
            None => !self.is_sealed && !label.is_empty(),
        }
    }
}

impl<'a> Exchange<'a> {
    /// Lists the files, and opens no bundle.
    pub fn open(member: Membership<'a>, record: &'a mut SyncRecord) -> Result<Self> {
        let shared = Shared::list(member.folder)?;
        if shared.is_empty() && !member.may_be_empty {
            let what =
                "holds none of your computers' files any more, so nothing was written there.";
            return Err(Error::in_file(ErrorKind::Storage, member.folder, what)
                .hint("Connect its drive. If the files are gone for good, stop syncing and choose the folder again."));
        } else if shared.has_outgrown(member.keys) {
            return Err(shared.asks_for_the_code(
                "has a new code from another computer. Nothing is sent or received until it is entered here",
            ));
        }
        let files = shared.files.iter();
        let mut bundles: Vec<_> = files.filter_map(|file| Bundle::of(file, record)).collect();
        if member.keys.current.is_none() {
            // Choosing the folder is asking for what it holds.
            record.plain.take_if(|_| member.may_be_empty);
            let names = || bundles.iter().map(|one| one.name.clone()).collect();
            let found = record.plain.get_or_insert_with(names);
            for one in &mut bundles {
                one.is_unasked = !found.contains(&one.name);
            }
        }
        Ok(Self {
            label: member.keys.label(),
            member,
            shared,
            record,
            bundles,
        })
    }

    fn key(&self) -> Option<&'a Key> {
        self.member.keys.current.as_ref()
    }

    fn name_of(&self, id: &str) -> String {
        self.shared.name_of(id, self.member.keys)
    }

    fn state(&self, head: &str) -> String {
        let stamp = |file: &SharedFile| (file.path.clone(), file.stamp());
        let stamps: BTreeSet<_> = self.shared.files.iter().map(stamp).collect();
        sha256(format!(
            "{head} {} {} {stamps:?}",
            self.member.id, self.label
        ))
    }

    pub fn is_settled(&self, head: &str) -> bool {
        !self.member.replaces_older_files
            && self.member.removes.is_none()
            && self.record.settled == self.state(head)
    }

    /// Notes a tip whose commits are here under other ids.
    pub fn absorb(&mut self, tip: Oid) {
        self.record.absorbed.insert(tip.to_string());
    }

    fn is_absorbed(&self, tip: Oid) -> bool {
        self.record.absorbed.contains(&tip.to_string())
    }

    /// Finds the bundles that `head` holds. One that another builds on needs no walk of its own.
    fn compare_with(&mut self, repository: &Repository, head: Oid) -> Result<()> {
        let (mut held, mut absorbed) = (HashSet::new(), HashSet::new());
        for one in self.bundles.iter_mut().rev() {
            let Some(known) = &mut one.known else {
                continue;
            };
            let Header { tip, after } = known.header;
            one.is_held = held.contains(&tip) || holds(repository, head, tip)?;
            let is_absorbed =
                absorbed.contains(&tip) || self.record.absorbed.contains(&tip.to_string());
            // Anyone may have written an older file, so what it says of another does not count.
            let after =
                after.filter(|_| known.key == self.label || self.member.replaces_older_files);
            held.extend(after.filter(|_| one.is_held));
            absorbed.extend(after.filter(|_| is_absorbed));
            known.was_taken |= one.is_held || is_absorbed;
        }
        Ok(())
    }

    /// `settled_at` is `HEAD`, if all that could be taken in has been.
    pub fn close(mut self, settled_at: Option<Oid>) -> Result<()> {
        let before = std::mem::replace(&mut self.shared, Shared::list(self.member.folder)?);
        let pending = self.pending();
        // What another computer wrote meanwhile has not been looked at.
        let is_seen = |file: &SharedFile| match file.role {
            Role::Bundle { .. } => {
                (self.bundles.iter()).any(|one| one.path == file.path && one.stamp == file.stamp())
            }
            _ => {
                file.computer == self.member.id || before.find(&file.computer, &file.role).is_some()
            }
        };
        let is_done = pending.waiting == 0
            && self.shared.files.iter().all(is_seen)
            && (self.bundles.iter()).all(|one| one.path.exists());
        let settled_at = settled_at.filter(|_| is_done);
        self.record.settled = settled_at
            .map(|head| self.state(&head.to_string()))
            .unwrap_or_default();
        self.record.pending = pending;
        let bundles = self.bundles.into_iter();
        let known: BTreeMap<_, _> = bundles
            .filter_map(|one| Some((one.name, one.known?)))
            .collect();
        let tips = known.values().map(|one| one.header.tip.to_string());
        let tips: BTreeSet<_> = tips.collect();
        self.record.absorbed.retain(|tip| tips.contains(tip));
        self.record.bundles = known;
        Ok(())
    }

    fn pending(&self) -> Pending {
        let computers = |is_it: &dyn Fn(&Bundle) -> bool| {
            let found = self.bundles.iter().filter(|one| is_it(one));
            BTreeSet::from_iter(found.map(|one| one.computer.as_str()))
        };
        let foreign = computers(&|one| one.is_foreign).into_iter().map(|id| {
            let folder = self.shared.root.join(id);
            format!(
                "Files in {} were not written with this computer's code, so nothing was taken from them. If another computer of yours wrote them, enter its code here, or this one's there.",
                folder.display()
            )
        });
        let is_stale = |one: &Bundle| one.header().is_some_and(|it| self.is_absorbed(it.tip));
        let stale = computers(&is_stale).into_iter();
        let older = self.bundles.iter();
        Pending {
            waiting: self.bundles.iter().filter(|one| one.is_waiting).count(),
            left_over: older
                .filter(|one| one.is_unasked || one.is_older_than(&self.label))
                .count(),
            warnings: foreign.collect(),
            yet_to_purge: stale.map(|id| self.name_of(id)).collect(),
            ..Pending::default()
        }
    }
}
