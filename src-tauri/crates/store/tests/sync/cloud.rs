//! A cloud service at its worst. Each computer has its own view of the shared folder.
#![allow(clippy::unwrap_used)]

use std::fs;
use std::path::{Path, PathBuf};

use memhtml_base::digest::sha256;
use memhtml_store::{Key, SYNC_FOLDER};

use crate::facts::Dice;
use crate::support::{Computer, files, git};

pub const FORGED: &str = "forgedx";

type File = (String, Vec<u8>);

pub struct Cloud<'a> {
    within: &'a Path,
    all: &'a [Computer],
    /// Written with another key, and with none.
    forged: Vec<File>,
    /// Every file that was ever carried, to replay.
    seen: Vec<File>,
    /// Every name, in the order in which it was met. Encryption makes the names themselves random.
    names: Vec<String>,
    /// A restored computer's own files, each with what stands in for it, if anything does.
    held_up: Vec<(PathBuf, Vec<u8>, Option<PathBuf>)>,
    /// Its later bundles are the only copy of what they hold, so the cloud may not lose them.
    is_restored: [bool; 3],
}

fn placeholder(file: &Path) -> PathBuf {
    file.with_file_name(format!(".{}.icloud", file.file_name().unwrap().display()))
}

impl<'a> Cloud<'a> {
    pub fn new(within: &'a Path, all: &'a [Computer]) -> Self {
        let mut forger = Computer::new(within, 9, "plain");
        forger.save("Port", &format!("It is {FORGED}."), None);
        forger.keys.current = Some(Key::generate().unwrap());
        forger.sync();
        let mut forged = Vec::from_iter(files(&forger.own_folder()));
        forger.git(&["bundle", "create", "-q", "../forged.bundle", "main"]);
        let plain = fs::read(within.join("forged.bundle")).unwrap();
        forged.push((format!("000001-{}.bundle", sha256(&plain)), plain));
        forged.push(("name.txt".into(), b"Forger\n".into()));
        Self {
            within,
            all,
            names: forged.iter().map(|(name, _)| name.clone()).collect(),
            forged,
            seen: Vec::new(),
            held_up: Vec::new(),
            is_restored: [false; 3],
        }
    }

    /// Brings the others' files to the view of computer `to`, along with some that nobody sent.
    pub fn carry_badly(&mut self, to: usize, dice: &mut Dice) {
        for from in [(to + 1) % 3, (to + 2) % 3] {
            self.carry(from, to, &mut || dice.roll(10));
        }
        for source in [&self.forged, &self.seen] {
            if dice.roll(3) == 0 && !source.is_empty() {
                let (name, bytes) = &source[dice.roll(source.len())];
                let folder = self.view(to, dice.roll(3));
                // Writing over a bundle is its loss, which `carry` sees to.
                if !(name.contains(".bundle") && folder.join(name).exists()) {
                    fs::write(folder.join(name), bytes).unwrap();
                }
            }
        }
        if dice.roll(4) == 0 {
            self.release();
        }
    }

    pub fn carry_everything(&mut self) {
        self.release();
        for (from, to) in [(0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1)] {
            self.carry(from, to, &mut || 9);
        }
    }

    /// As while a restored computer downloads its own folder again.
    pub fn hold_up_own_files(&mut self, at: usize, dice: &mut Dice) {
        self.release();
        self.is_restored[at] = true;
        let is_all_late = dice.roll(4) == 0;
        let folder = self.view(at, at);
        let mut bundles = self.files(&folder);
        bundles.retain(|(name, _)| name.contains(".bundle"));
        for (name, whole) in bundles {
            let file = folder.join(name);
            let stand_in = match if is_all_late { 0 } else { dice.roll(6) } {
                0 => None,
                1 => Some(placeholder(&file)),
                2 => Some(file.clone()),
                _ => continue,
            };
            fs::remove_file(&file).unwrap();
            if let Some(stand_in) = &stand_in {
                fs::write(stand_in, &whole[..whole.len() / 2]).unwrap();
            }
            self.held_up.push((file, whole, stand_in));
        }
    }

    /// Deleting what stands in for a file deletes the file.
    fn release(&mut self) {
        for (file, whole, stand_in) in self.held_up.drain(..) {
            if stand_in.is_none_or(|stand_in| fs::remove_file(stand_in).is_ok()) {
                fs::write(file, whole).unwrap();
            }
        }
    }

    fn files(&mut self, folder: &Path) -> Vec<File> {
        let mut all = Vec::from_iter(files(folder));
        let mut place = |name: &str| {
            let own = name.trim_start_matches('.').trim_end_matches(".icloud");
            let known = self.names.iter().position(|known| known == own);
            self.names.extend(known.is_none().then(|| own.into()));
            (known.unwrap_or(self.names.len() - 1), name.len())
        };
        all.sort_by_cached_key(|(name, _)| place(name));
        all
    }

    fn view(&self, viewer: usize, owner: usize) -> PathBuf {
        let folder = self.all[viewer]
            .shared
            .join(SYNC_FOLDER)
            .join(&self.all[owner].id);
        fs::create_dir_all(&folder).unwrap();
        folder
    }

    fn carry(&mut self, from: usize, to: usize, roll: &mut dyn FnMut() -> usize) {
        let (source, target) = (self.view(from, from), self.view(to, from));
        let sent = self.files(&source);
        for (name, _) in self.files(&target) {
            if !sent.iter().any(|(sent, _)| *sent == name) && roll() > 3 {
                fs::remove_file(target.join(name)).unwrap();
            }
        }
        for (name, bytes) in sent {
            let file = target.join(&name);
            match roll() {
                0 => {}
                1 => fs::write(file, &bytes[..bytes.len() / 2]).unwrap(),
                // The loss of a file reaches its writer too.
                2 if roll() < 4 && !self.is_restored[from] => {
                    fs::remove_file(source.join(&name)).unwrap()
                }
                3 => {
                    _ = fs::remove_file(&file);
                    fs::write(placeholder(&file), "").unwrap();
                }
                _ => fs::write(file, &bytes).unwrap(),
            }
            let is_held_up = self
                .held_up
                .iter()
                .any(|one| one.2 == Some(source.join(&name)));
            if !is_held_up && !self.seen.iter().any(|(known, _)| *known == name) {
                self.seen.push((name, bytes));
            }
        }
    }

    /// A repository of all that git can get from one computer's bundles, given the key.
    pub fn unpack(&self, one: &Computer) -> PathBuf {
        let key = serde_json::to_value(&one.keys.current).unwrap();
        let identity: age::pq::Identity = key["identity"].as_str().unwrap().parse().unwrap();
        let (repository, plain) = (self.within.join(&one.id), self.within.join("plain.bundle"));
        git(self.within, &["init", "-q", "--bare", &one.id]);
        for file in one.bundles() {
            let Ok(bundle) = age::decrypt(&identity, &fs::read(file).unwrap()) else {
                continue;
            };
            fs::write(&plain, bundle).unwrap();
            git(
                &repository,
                &["fetch", "-q", plain.to_str().unwrap(), "+main:main"],
            );
        }
        git(&repository, &["fsck", "--no-dangling", "main"]);
        repository
    }
}
