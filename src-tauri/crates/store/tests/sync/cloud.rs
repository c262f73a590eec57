//! A cloud service at its worst. Each computer has its own view of the shared folder.
#![allow(clippy::unwrap_used)]

use std::fs;
use std::path::{Path, PathBuf};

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
    /// Where a forged or replayed file was put.
    planted: Vec<PathBuf>,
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
        let mut forged = Vec::new();
        for key in [None, Some(Key::generate().unwrap())] {
            forger.keys.current = key;
            forger.sync();
            forged.extend(files(&forger.own_folder()));
        }
        Self {
            within,
            all,
            forged,
            seen: Vec::new(),
            planted: Vec::new(),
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
                    self.planted.push(folder.join(name));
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

    /// A replayed bundle that builds on nothing waits for ever, and keeps older ones from going.
    pub fn withdraw_what_was_planted(&mut self) {
        self.planted
            .drain(..)
            .for_each(|file| _ = fs::remove_file(file));
    }

    /// As while a restored computer downloads its own folder again.
    pub fn hold_up_own_files(&mut self, at: usize, dice: &mut Dice) {
        self.release();
        self.is_restored[at] = true;
        // Of a bundle that has left no trace, nor any later one, a computer cannot know.
        let counter = |file: &Path| {
            file.file_name()
                .unwrap()
                .to_str()
                .unwrap()
                .get(..6)
                .map(String::from)
        };
        let (bundles, mut newest) = (self.all[at].bundles(), None);
        for file in &bundles {
            let is_own =
                !self.planted.contains(file) && !file.to_string_lossy().ends_with(".icloud");
            newest = newest.max(counter(file).filter(|_| is_own));
        }
        for file in bundles {
            let whole = fs::read(&file).unwrap();
            let stand_in = match dice.roll(6) {
                0 if counter(&file) < newest => None,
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
        let sent = files(&source);
        for name in files(&target).keys() {
            if !sent.contains_key(name) && roll() > 3 {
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
        let mut trees = Vec::new();
        for file in one.bundles() {
            let Ok(bundle) = age::decrypt(&identity, &fs::read(file).unwrap()) else {
                continue;
            };
            fs::write(&plain, bundle).unwrap();
            let mut fetch = std::process::Command::new("git");
            fetch
                .current_dir(&repository)
                .arg("fetch")
                .arg(&plain)
                .arg("+main:main");
            // A replayed bundle may build on one that is gone.
            if fetch.output().unwrap().status.success() {
                trees.push(git(&repository, &["rev-parse", "main^{tree}"]));
            }
        }
        assert!(
            !trees.is_empty(),
            "nothing can be recovered from {}",
            one.id
        );
        repository
    }
}
