//! What a search scans: for each memory its id, where its records are, and only their signs.
//!
//! Signs take an eighth of the room and give a cosine to within about 0.04, which is enough to
//! choose the few hundred memories whose records are then read.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::Path;

use super::records::{self, Kept, Record, Signs};
use super::{Key, folder_for, key_of};
use crate::error::{At, Result};
use crate::folder::Folder;
use crate::index::{Id, Index, IndexedMemory};
use crate::meaning::Vector;

pub const FILE: &str = "table";
const HEADER: usize = 5 * 8;
/// An id, a slot, the number of signs and the slots for cues, before the signs.
const ROW: usize = 8 + 4 + 2 + 1;
/// How many memories are judged by their records, at the least.
const SHORTLIST: usize = 150;
/// Of a long memory, so many passages around the likeliest.
const WINDOW: usize = 8;

pub struct Table {
    file: File,
    records: File,
    /// Of the index that it was made from, or zero while vectors are still to come.
    revision: i64,
    pub memories: u64,
    pub passages: u64,
    /// These include the memories that the model cannot read.
    covered: u64,
    listed: u64,
}

/// A memory, by its passage that is closest to a question.
pub struct Near {
    pub id: Id,
    pub cosine: f32,
    /// Its place in `passages`.
    pub passage: usize,
    key: Key,
}

/// A memory that is near a question, by its text or by its cues.
pub struct Found {
    pub near: Near,
    /// The cosine of its blend, if it has cues.
    pub blend: Option<f32>,
    /// That of its closest passage or cue.
    pub closest: f32,
}

pub(super) struct Row {
    pub id: Id,
    pub slot: u32,
    passages: usize,
    cue_slots: usize,
}

/// Records to read, and what their signs promise.
struct Likely {
    row: Row,
    /// The first passage to read.
    first: usize,
    count: usize,
    estimate: i32,
}

impl Near {
    /// `None` if the id has since gone, or become another memory's.
    pub fn entry(&self, index: &Index) -> Result<Option<IndexedMemory>> {
        Ok(index
            .entry_if_any(self.id)?
            .filter(|entry| self.is_of(entry)))
    }

    pub fn is_of(&self, entry: &IndexedMemory) -> bool {
        self.key == key_of(entry)
    }

    pub(super) fn new(id: Id, cosine: f32, record: &Record) -> Self {
        Self {
            id,
            cosine,
            passage: 0,
            key: record.key(),
        }
    }
}

impl Table {
    pub(super) fn write(
        path: &Path,
        revision: i64,
        listed: usize,
        rows: &[(Id, &Kept)],
    ) -> io::Result<()> {
        let readable = || rows.iter().filter(|(_, kept)| kept.was_read());
        let passages = readable().map(|(_, kept)| kept.signs.len()).sum();
        let mut file = BufWriter::with_capacity(1 << 16, File::create(path)?);
        file.write_all(&revision.to_le_bytes())?;
        for number in [readable().count(), passages, rows.len(), listed] {
            file.write_all(&(number as u64).to_le_bytes())?;
        }
        for (id, kept) in readable() {
            file.write_all(&id.0.to_le_bytes())?;
            file.write_all(&kept.slot.to_le_bytes())?;
            file.write_all(&(kept.signs.len() as u16).to_le_bytes())?;
            file.write_all(&[kept.cue_slots])?;
            file.write_all(kept.signs.as_flattened())?;
        }
        file.flush()
    }

    /// `None` if there is none, or it is not whole. Filling makes another, or says why it cannot.
    pub fn open(folder: &Folder) -> Option<Self> {
        let place = folder.private(folder_for(folder.meaning.as_deref()?));
        let open = |name| File::open(place.join(name)).ok();
        let mut file = open(FILE)?;
        let mut header = [[0; 8]; HEADER / 8];
        file.read_exact(header.as_flattened_mut()).ok()?;
        let [revision, memories, passages, covered, listed] = header.map(u64::from_le_bytes);
        let size = HEADER as u128
            + u128::from(memories) * ROW as u128
            + u128::from(passages) * size_of::<Signs>() as u128;
        (u128::from(file.metadata().ok()?.len()) == size).then_some(Self {
            file,
            records: open(records::FILE)?,
            revision: revision as i64,
            memories,
            passages,
            covered,
            listed,
        })
    }

    pub fn is_current(&self, index: &Index) -> Result<bool> {
        Ok(self.revision == index.revision()?)
    }

    /// The share of memories that have been given to the model.
    pub fn coverage(&self, index: &Index) -> Result<f64> {
        let all = self.listed.max(index.size()?.0.unsigned_abs());
        let share = if all == 0 {
            1.0
        } else {
            self.covered as f64 / all as f64
        };
        Ok((share.min(1.0) * 1e4).floor() / 1e4)
    }

    /// At least the `count` whose text is nearest among those that `admits` lets in, and those of
    /// `also`. The nearest first.
    pub fn nearest(
        &self,
        question: &Vector,
        count: usize,
        admits: &dyn Fn(Id) -> bool,
        also: &BTreeSet<Id>,
    ) -> Result<Vec<Near>> {
        let found = self.find(question, count, admits, also, false)?;
        Ok(found.into_iter().map(|it| it.near).collect())
    }

    /// The `count` nearest and those of `also`, where a memory is as near as its text or its cues.
    pub fn nearest_with_cues(
        &self,
        question: &Vector,
        count: usize,
        admits: &dyn Fn(Id) -> bool,
        also: &BTreeSet<Id>,
    ) -> Result<Vec<Found>> {
        let found = self.find(question, count, admits, also, true)?.into_iter();
        let kept = (0..)
            .zip(found)
            .filter(|(rank, it)| *rank < count || also.contains(&it.near.id));
        Ok(kept.map(|(_, found)| found).collect())
    }

    fn find(
        &self,
        question: &Vector,
        count: usize,
        admits: &dyn Fn(Id) -> bool,
        also: &BTreeSet<Id>,
        with_cues: bool,
    ) -> Result<Vec<Found>> {
        let likely = self.shortlist(question, SHORTLIST.max(2 * count), admits, also, with_cues);
        let mut found = Vec::new();
        for likely in likely.at(Path::new(FILE))? {
            found.extend(self.judge(question, &likely, with_cues)?);
        }
        let best = |it: &Found| it.blend.map_or(it.closest, |blend| blend.max(it.closest));
        found.sort_by(|a, b| best(b).total_cmp(&best(a)).then(a.near.id.cmp(&b.near.id)));
        Ok(found)
    }

    fn judge(&self, question: &Vector, likely: &Likely, with_cues: bool) -> Result<Option<Found>> {
        let Likely { row, first, .. } = likely;
        let records = self.read(row, *first, likely.count)?;
        let passages = records.iter().zip(*first..).map(|(record, passage)| Near {
            passage,
            ..Near::new(row.id, record.cosine(question), record)
        });
        let Some(near) = passages.max_by(|a, b| a.cosine.total_cmp(&b.cosine)) else {
            return Ok(None);
        };
        let records = match with_cues && row.cue_slots > 0 {
            true => self.read(row, row.passages, row.cue_slots)?,
            false => Vec::new(),
        };
        let own = records.iter().filter(|record| record.key() == near.key);
        let mut cosines = own.map(|record| record.cosine(question));
        Ok(Some(Found {
            blend: cosines.next(),
            closest: cosines.fold(near.cosine, f32::max),
            near,
        }))
    }

    pub(super) fn read(&self, row: &Row, first: usize, count: usize) -> Result<Vec<Record>> {
        let slot = row.slot.saturating_add(first as u32);
        Record::read(&self.records, slot, count).at(Path::new(records::FILE))
    }

    pub(super) fn each(&self, mut visit: impl FnMut(Row, &[Signs])) -> io::Result<()> {
        let mut reader = BufReader::with_capacity(1 << 16, &self.file);
        reader.seek(SeekFrom::Start(HEADER as u64))?;
        let mut signs: Vec<Signs> = Vec::new();
        for _ in 0..self.memories {
            let mut row = [0; ROW];
            reader.read_exact(&mut row)?;
            let [id @ .., a, b, c, d, low, high, cue_slots] = row;
            signs.resize(u16::from_le_bytes([low, high]).into(), [0; _]);
            reader.read_exact(signs.as_flattened_mut())?;
            let (id, slot) = (Id(i64::from_le_bytes(id)), u32::from_le_bytes([a, b, c, d]));
            let row = Row {
                id,
                slot,
                passages: signs.len().saturating_sub(usize::from(cue_slots > 0)),
                cue_slots: cue_slots.into(),
            };
            visit(row, &signs);
        }
        Ok(())
    }

    fn shortlist(
        &self,
        question: &Vector,
        length: usize,
        admits: &dyn Fn(Id) -> bool,
        also: &BTreeSet<Id>,
        with_cues: bool,
    ) -> io::Result<Vec<Likely>> {
        let sums = sums_by_signs(question);
        let estimate = |signs: &Signs| -> i32 {
            let parts = sums.iter().zip(signs);
            parts
                .map(|(sums, byte)| i32::from(sums[usize::from(*byte)]))
                .sum()
        };
        let keep_best = |best: &mut Vec<Likely>| {
            best.sort_by_key(|likely| -likely.estimate);
            best.truncate(length);
            best.last().map_or(i32::MIN, |last| last.estimate)
        };
        let (mut best, mut named, mut bar) = (Vec::new(), Vec::new(), i32::MIN);
        // Rows are in the order of their ids.
        let mut also = also.iter().peekable();
        self.each(|row, signs| {
            while also.next_if(|id| **id < row.id).is_some() {}
            let is_named = also.peek() == Some(&&row.id);
            let (passages, blend) = signs.split_at(row.passages);
            let passages = passages.iter().map(estimate).zip(0_usize..);
            let Some((by_text, at)) = admits(row.id).then(|| passages.max()).flatten() else {
                return;
            };
            let by_cues = blend.first().filter(|_| with_cues).map(estimate);
            let estimate = by_cues.map_or(by_text, |it| it.max(by_text));
            if estimate < bar && !is_named {
                return;
            }
            let count = row.passages.min(WINDOW);
            let first = at.saturating_sub(WINDOW / 2).min(row.passages - count);
            if is_named { &mut named } else { &mut best }.push(Likely {
                row,
                first,
                count,
                estimate,
            });
            if best.len() == 2 * length {
                bar = keep_best(&mut best);
            }
        })?;
        keep_best(&mut best);
        best.append(&mut named);
        Ok(best)
    }
}

/// For each eight dimensions and each byte of signs, the sum of the question's dimensions that it marks.
fn sums_by_signs(question: &Vector) -> Vec<[i16; 256]> {
    let table = |eight: &[f32; 8]| {
        let mut sums = [0; 256];
        for byte in 1..256_usize {
            let dimension = eight[7 - byte.trailing_zeros() as usize];
            sums[byte] = sums[byte & (byte - 1)] + (dimension * 4000.0) as i16;
        }
        sums
    };
    question.as_chunks().0.iter().map(table).collect()
}
