//! Reading what the computers have written, this one's later self included.

use std::collections::{BTreeSet, HashSet};
use std::io;

use git2::Oid;

use super::{Bundle, Exchange};
use crate::error::{Error, ErrorKind, Result};
use crate::sync::bundle::{self, Header, MAX_BYTES, Opened};
use crate::sync::graft::Graft;
use crate::sync::key::{Key, Keys};
use crate::sync::quarantine::{Arrival, Quarantine, holds};
use crate::sync::record::Known;

impl Exchange<'_> {
    /// Unpacks what is new, and returns each computer's tips. A file's fault goes to `problems`,
    /// and stops only the files that build on it.
    pub fn collect(
        &mut self,
        quarantine: &Quarantine,
        head: Oid,
        problems: &mut Vec<Error>,
    ) -> Result<Vec<Arrival>> {
        for one in self.bundles.iter_mut().filter(|one| !one.is_unasked) {
            if one.path.metadata().is_ok_and(|file| file.len() > MAX_BYTES) {
                let what = format!("is larger than {} GB.", MAX_BYTES >> 30);
                problems.push(Error::in_file(ErrorKind::Invalid, &one.path, &what));
                continue;
            }
            // A file that cannot be read now, as when it is not downloaded, waits like a cut one.
            one.is_waiting = !one.is_whole() && !one.inspect(self.member.keys).unwrap_or(false);
        }
        // A restored computer uses a counter twice, and such files' names are in no useful order.
        let place = |one: &Bundle| (one.counter, one.header().map(|it| (it.tip, it.after)));
        self.bundles.sort_by_key(place);
        self.compare_with(&quarantine.repository, head)?;
        let (mut arrivals, mut unpacked) = (Vec::new(), HashSet::new());
        let mut graft = Graft::onto(&quarantine.repository, head)?;
        let computers = self.bundles.iter().map(|one| one.computer.clone());
        for computer in BTreeSet::from_iter(computers) {
            let tips = self.collect_from(
                &computer,
                quarantine,
                head,
                &mut unpacked,
                &mut graft,
                problems,
            )?;
            let from = self.name_of(&computer);
            arrivals.extend(tips.into_iter().map(|tip| Arrival {
                from: from.clone(),
                sent: tip,
                tip,
            }));
        }
        arrivals.retain_mut(|one| match graft.whole(one.sent) {
            Ok(tip) => {
                one.tip = tip;
                true
            }
            Err(cause) => {
                problems.push(one.refusal(&cause));
                false
            }
        });
        for one in &mut self.bundles {
            one.is_waiting &= !one.was_taken();
        }
        Ok(arrivals)
    }

    fn collect_from(
        &mut self,
        computer: &str,
        quarantine: &Quarantine,
        head: Oid,
        unpacked: &mut HashSet<Oid>,
        graft: &mut Graft,
        problems: &mut Vec<Error>,
    ) -> Result<BTreeSet<Oid>> {
        let is_trusted =
            |one: &Bundle| self.member.replaces_older_files || !one.is_older_than(&self.label);
        let chain: Vec<(usize, Header)> = (self.bundles.iter().enumerate())
            .filter(|(_, one)| one.computer == computer && is_trusted(one))
            .filter_map(|(at, one)| Some((at, one.header()?)))
            .collect();
        let built_on: HashSet<_> = chain.iter().filter_map(|(_, one)| one.after).collect();
        let mut tips = BTreeSet::new();
        let mut ends = chain.iter().filter(|(_, one)| !built_on.contains(&one.tip));
        if ends.all(|(_, one)| self.is_absorbed(one.tip)) {
            return Ok(tips);
        }
        for (at, Header { tip, after }) in chain {
            let one = &mut self.bundles[at];
            if !one.is_held && !unpacked.contains(&tip) {
                let key = one.key_among(self.member.keys);
                // Its writer may have replaced it meanwhile.
                let opened = one.is_whole().then(|| bundle::open(&one.path, key).ok());
                let Some(Opened { bases, pack, .. }) = opened.flatten().flatten() else {
                    one.is_waiting = true;
                    continue;
                };
                for base in &bases {
                    let is_here = match Some(base.id) == after {
                        true => {
                            unpacked.contains(&base.id)
                                || holds(&quarantine.repository, head, base.id)?
                        }
                        false => quarantine.has(base.id)?,
                    };
                    one.is_waiting = one.is_waiting || !is_here && !graft.finds(base)?;
                }
                if one.is_waiting {
                    continue;
                } else if let Err(error) = quarantine.unpack(pack, &one.path) {
                    problems.push(error);
                    continue;
                }
                unpacked.insert(tip);
            }
            tips.retain(|earlier| Some(*earlier) != after);
            tips.insert(tip);
        }
        Ok(tips)
    }
}

impl Bundle {
    /// Finds its key and its header. False if it is not whole.
    fn inspect(&mut self, keys: &Keys) -> io::Result<bool> {
        if self.is_placeholder || bundle::digest(&self.path)? != self.digest {
            return Ok(false);
        }
        let candidates = match self.is_sealed {
            true => keys.all().map(Some).collect(),
            false => vec![None],
        };
        for key in candidates {
            if let Some(Opened {
                header, mut pack, ..
            }) = bundle::open(&self.path, key)?
            {
                // Only reading to the end shows that nobody changed it.
                match io::copy(&mut pack, &mut io::sink()) {
                    Err(error) if error.raw_os_error().is_none() => break,
                    other => other?,
                };
                self.known = Some(Known {
                    stamp: self.stamp.clone(),
                    key: key.map(Key::label).unwrap_or_default(),
                    was_taken: self.was_taken(),
                    header,
                });
                return Ok(true);
            }
        }
        self.is_foreign = true;
        Ok(true)
    }

    fn key_among<'k>(&self, keys: &'k Keys) -> Option<&'k Key> {
        let label = &self.known.as_ref()?.key;
        // Only a file that was known as plain is read without a key.
        let same = keys.all().find(|key| key.label() == *label);
        same.or(keys.current.as_ref()).filter(|_| !label.is_empty())
    }
}
