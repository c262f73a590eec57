//! Keeping the vectors level with the index.
//!
//! The model runs outside the lock, in rounds. Each round is kept, so a kill loses only that one.

use std::collections::HashSet;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::records::{self, Kept, Records, Vectors};
use super::table::{self, Table};
use super::{FOLDERS, Key, folder_for, key, model_failed, passages};
use crate::disk;
use crate::error::{At, Result};
use crate::folder::Folder;
use crate::index::{self, Id};
use crate::meaning::{DIMENSIONS, Embed, Meaning};
use crate::terms::languages::Guess;
use crate::text::cut;

const LOCK: &str = "vectors.lock";
const ROUND: Duration = Duration::from_secs(4);
/// What a write or a search spends on vectors before it leaves them to the background.
const BRIEFLY: Duration = Duration::from_millis(200);
/// Past this many memories, even finding out what is missing is not brief.
const SMALL_STORE: i64 = 5000;
/// Someone's text may be very long, and a brief round must not be stuck in it.
const BRIEF_PASSAGES: usize = 20;
const MAX_THREADS: usize = 4;

#[derive(Clone, Copy, PartialEq)]
pub enum Pace {
    /// Someone waits for all of them.
    Urgent,
    Background,
    Brief,
}

struct Wanted {
    id: Id,
    key: Key,
    path: String,
}

/// `None` for a file that is no longer what the index says.
type Made = (Key, Option<Vectors>);

/// Returns how many vectors it made. Without a model it does nothing.
pub fn fill(folder: &Folder, pace: Pace) -> Result<usize> {
    let Some(meaning) = folder.meaning() else {
        return Ok(0);
    };
    let mut changed_since = HashSet::new();
    let name = folder_for(meaning);
    // A prompt keeps a fault of the model to itself, and leaves it to be found here. It loads the
    // model only once there is a table, so one of an earlier format is converted here too.
    if pace != Pace::Brief || Table::open(folder).is_none() {
        meaning
            .load()
            .and_then(|embed| embed("test"))
            .map_err(model_failed)?;
        remove_the_other_models(folder, name)?;
    }
    let mut missing = settle(folder, name, pace, &[], &changed_since, false)?;
    let mut written = 0;
    // The model may be removed meanwhile.
    while !missing.is_empty() && meaning.model().is_some() {
        // The newest first. Someone who waits starts at the other end, so that no work is done twice.
        missing.sort_by_key(|wanted| (wanted.id.is_archived(), -wanted.id.0));
        if pace == Pace::Urgent {
            missing.reverse();
        }
        let made = round(folder, meaning, &missing, pace)?;
        if folder_for(meaning) != name {
            // The other model took its place, and may have made some of these.
            return fill(folder, pace);
        }
        let vectors = made.iter().flat_map(|(_, vectors)| vectors);
        written += vectors
            .map(|it| it.passages.len() + it.cues.len())
            .sum::<usize>();
        changed_since.extend(
            made.iter()
                .filter(|made| made.1.is_none())
                .map(|made| made.0),
        );
        missing = settle(folder, name, pace, &made, &changed_since, false)?;
        if pace == Pace::Brief {
            break;
        }
    }
    Ok(written)
}

/// After a write or before a search: makes the few vectors that are missing, and leaves more to the
/// background. A failure here is met again there, where it is reported.
pub fn follow(folder: &Folder) {
    let size_if_behind = || {
        let look = |index: &index::Index| {
            let is_current = Table::open(folder).map_or(Ok(false), |it| it.is_current(index))?;
            Ok((!is_current).then_some(index.size()?.0))
        };
        index::peek(folder, look).ok().flatten().flatten()
    };
    let Some(size) = folder.meaning().and_then(|_| size_if_behind()) else {
        return;
    };
    if size > SMALL_STORE || fill(folder, Pace::Brief).is_err() || size_if_behind().is_some() {
        ask_for_filling(folder);
    }
}

pub fn ask_for_filling(folder: &Folder) {
    if let Some(meaning) = folder.meaning() {
        meaning.fill_later(&folder.root);
    }
}

/// Leaves no vector of a memory that the index no longer has. It needs no model.
pub fn prune(folder: &Folder) -> Result<()> {
    for name in FOLDERS.into_iter().filter(|it| folder.private(it).exists()) {
        settle(folder, name, Pace::Urgent, &[], &HashSet::new(), true)?;
    }
    Ok(())
}

fn remove_the_other_models(folder: &Folder, kept: &str) -> Result<()> {
    for name in FOLDERS.into_iter().filter(|name| *name != kept) {
        let place = folder.private(name);
        if place.exists() {
            let _lock = folder.lock(LOCK, None)?;
            // Another process may have removed it while this one waited.
            disk::remove_tree(&place)?;
        }
    }
    Ok(())
}

fn round(
    folder: &Folder,
    meaning: &dyn Meaning,
    missing: &[Wanted],
    pace: Pace,
) -> Result<Vec<Made>> {
    let until = Instant::now() + if pace == Pace::Brief { BRIEFLY } else { ROUND };
    let queue = Mutex::new(missing.iter());
    let is_multilingual = meaning.is_multilingual();
    let work = || {
        let embed = meaning.load().map_err(model_failed)?;
        let mut made = Vec::new();
        while let Some(wanted) = queue.lock().ok().and_then(|mut queue| queue.next()) {
            match texts_of(folder, wanted) {
                Some([passages, _]) if pace == Pace::Brief && passages.len() > BRIEF_PASSAGES => {}
                Some(texts) => {
                    made.push((
                        wanted.key,
                        Some(embed_all(&embed, is_multilingual, &texts)?),
                    ));
                }
                None => made.push((wanted.key, None)),
            }
            if Instant::now() >= until {
                break;
            }
        }
        Ok(made)
    };
    let threads = match pace {
        Pace::Urgent => std::thread::available_parallelism().map_or(1, usize::from),
        Pace::Background | Pace::Brief => 1,
    };
    std::thread::scope(|scope| {
        let count = threads.min(MAX_THREADS).min(missing.len());
        let workers: Vec<_> = (0..count).map(|_| scope.spawn(work)).collect();
        let crashed = |_| Err(model_failed("The model crashed.".into()));
        let shares = workers
            .into_iter()
            .map(|it| it.join().unwrap_or_else(crashed));
        let shares: Vec<Vec<Made>> = shares.collect::<Result<_>>()?;
        Ok(shares.into_iter().flatten().collect())
    })
}

/// Its passages and its cues. The index reports a file that cannot be read.
fn texts_of(folder: &Folder, wanted: &Wanted) -> Option<[Vec<String>; 2]> {
    let memory = folder.load(&wanted.path).ok()?.memory;
    let (title, cues) = (cut(&memory.title, index::MAX_TITLE), memory.cues());
    let is_same = key(&title, &memory.article.hash(), &cues.join("\n")) == wanted.key;
    is_same.then(|| [passages(&memory), cues])
}

/// A passage that the model cannot read gets zeros, unless it can read none. Such a cue is left out.
fn embed_all(
    embed: &Embed,
    is_multilingual: bool,
    [passages, cues]: &[Vec<String>; 2],
) -> Result<Vectors> {
    let read = |text: &String| match !is_multilingual && Guess::of(text).is_sure {
        true => Ok(None),
        false => Ok(embed(text).map_err(model_failed)?.map(|it| it.vector)),
    };
    let read_all = |texts: &[String]| texts.iter().map(read).collect::<Result<Vec<_>>>();
    let mut passages = read_all(passages)?;
    if passages.iter().all(Option::is_none) {
        passages.clear();
    }
    let or_zeros = passages
        .into_iter()
        .map(|it| it.unwrap_or([0.0; DIMENSIONS]));
    Ok(Vectors {
        passages: or_zeros.collect(),
        cues: read_all(cues)?.into_iter().flatten().collect(),
    })
}

/// Keeps what was `made`, drops what is dead once there is much of it, and writes the table.
/// Returns what is still to be made.
fn settle(
    folder: &Folder,
    name: &str,
    pace: Pace,
    made: &[Made],
    changed_since: &HashSet<Key>,
    drop_all_dead: bool,
) -> Result<Vec<Wanted>> {
    let Some(_lock) = folder.lock(
        LOCK,
        (pace == Pace::Brief).then(|| Instant::now() + BRIEFLY),
    )?
    else {
        return Ok(Vec::new());
    };
    // Read under the lock, so that nothing comes back after `prune`.
    let (revision, is_whole, mut wanted) = listing(folder)?;
    let keys: HashSet<Key> = wanted.iter().map(|wanted| wanted.key).collect();
    let place = folder.private_folder(name)?;
    let (path, draft) = (place.join(records::FILE), place.join("draft"));
    let mut records = Records::open(&path).at(&path)?;
    for (key, vectors) in made.iter().filter(|(key, _)| keys.contains(key)) {
        if let Some(vectors) = vectors.as_ref().filter(|_| !records.kept.contains_key(key)) {
            records.append(*key, vectors).at(&path)?;
        }
    }
    records.kept.retain(|key, _| keys.contains(key));
    let live: usize = records.kept.values().map(Kept::slots).sum();
    if drop_all_dead || (is_whole && records.slots as usize > live + live / 4 + 100) {
        records.copy_to(&draft).at(&draft)?;
        drop(records);
        disk::rename(&draft, &path)?;
        records = Records::open(&path).at(&path)?;
    }
    let rows = wanted
        .iter()
        .filter_map(|it| Some((it.id, records.kept.get(&it.key)?)));
    let (rows, listed) = (rows.collect::<Vec<_>>(), wanted.len());
    wanted.retain(|it| !records.kept.contains_key(&it.key) && !changed_since.contains(&it.key));
    let revision = if wanted.is_empty() { revision } else { 0 };
    Table::write(&draft, revision, listed, &rows).at(&draft)?;
    disk::rename(&draft, &place.join(table::FILE))?;
    Ok(wanted)
}

/// The index's revision, whether the list is whole, and its memories by id. They are read in pages,
/// since a reader that is starved of the processor would hold up every writer.
fn listing(folder: &Folder) -> Result<(i64, bool, Vec<Wanted>)> {
    let state = || {
        index::peek(folder, |index| {
            Ok((index.revision()?, index.head()?.is_some()))
        })
    };
    let before = state()?;
    let mut wanted: Vec<Wanted> = Vec::new();
    loop {
        let after = wanted.last().map_or(Id(0), |last| last.id);
        let page = index::peek(folder, |index| index.contents_after(after, 1000))?;
        let Some(page) = page.filter(|page| !page.is_empty()) else {
            break;
        };
        wanted.extend(
            page.into_iter()
                .map(|(id, [title, hash, cues, path])| Wanted {
                    id,
                    key: key(&title, &hash, &cues),
                    path,
                }),
        );
    }
    let (revision, is_built) = before.unwrap_or((0, false));
    Ok((revision, is_built && before == state()?, wanted))
}
