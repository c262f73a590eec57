//! The vectors themselves: records of one size, only ever appended, or copied to a new file.
//!
//! A record is a memory's key, how many of its records follow, a byte for each dimension, and a CRC.
//! A memory has one for each passage. If it has cues, their blend with its opening follows, and then
//! one for each cue. One that is damaged or half written is passed over, and so is made again.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::Path;

use super::Key;
use crate::meaning::{DIMENSIONS, Vector, cosine, unit};

pub const FILE: &str = "records";
const VECTOR_AT: usize = size_of::<Key>() + 2;
const CHECK_AT: usize = VECTOR_AT + DIMENSIONS;
const SIZE: usize = CHECK_AT + 4;
/// Added to the count of following records in a memory's first.
const FIRST: u16 = 0x8000;
/// Added in those of its blend and its cues.
const CUE: u16 = 0x4000;

/// Which of a vector's dimensions are positive.
pub type Signs = [u8; DIMENSIONS / 8];

pub struct Record([u8; SIZE]);

/// Where a memory's records are. A passage that the model could not read has no positive dimension.
pub struct Kept {
    pub slot: u32,
    /// Of its passages, and then of its blend if it has cues.
    pub signs: Vec<Signs>,
    /// The records of its blend and its cues.
    pub cue_slots: u8,
}

/// What the model made of one memory.
#[derive(Default)]
pub struct Vectors {
    pub passages: Vec<Vector>,
    pub cues: Vec<Vector>,
}

impl Vectors {
    /// Halfway between the opening and the cues' mean. It is close to what either is close to.
    fn blend(&self, opening: &Vector) -> Option<Vector> {
        let share = (self.cues.len() as f32).recip();
        let mean = |at: usize| self.cues.iter().map(|cue| cue[at] * share).sum::<f32>();
        (!self.cues.is_empty()).then(|| unit(std::array::from_fn(|at| opening[at] + mean(at))))
    }
}

impl Record {
    fn new(key: &Key, place: u16, vector: &Vector) -> Self {
        let largest = vector
            .iter()
            .fold(f32::MIN_POSITIVE, |most, x| x.abs().max(most));
        let numbers = vector.map(|x| (x / largest * 127.0).round() as i8 as u8);
        let mut bytes = [0; SIZE];
        bytes[..CHECK_AT].copy_from_slice(&[key, &place.to_le_bytes()[..], &numbers].concat());
        let check = crc32fast::hash(&bytes[..CHECK_AT]);
        bytes[CHECK_AT..].copy_from_slice(&check.to_le_bytes());
        Self(bytes)
    }

    /// The intact ones among `count` from `slot`.
    pub fn read(mut file: &File, slot: u32, count: usize) -> io::Result<Vec<Self>> {
        let mut bytes = vec![0; count * SIZE];
        file.seek(SeekFrom::Start(u64::from(slot) * SIZE as u64))?;
        file.read_exact(&mut bytes)?;
        let records = bytes.as_chunks().0.iter().copied().map(Self);
        Ok(records.filter(Self::is_intact).collect())
    }

    pub fn key(&self) -> Key {
        std::array::from_fn(|at| self.0[at])
    }

    pub fn vector(&self) -> Vector {
        unit(std::array::from_fn(|at| {
            (self.0[VECTOR_AT + at] as i8).into()
        }))
    }

    /// With a vector of length one.
    pub fn cosine(&self, other: &Vector) -> f32 {
        let mut own = [0.0; DIMENSIONS];
        for (x, byte) in own.iter_mut().zip(&self.0[VECTOR_AT..]) {
            *x = byte.cast_signed().into();
        }
        cosine(&own, other) / cosine(&own, &own).sqrt().max(1.0)
    }

    fn following(&self) -> u16 {
        self.place() & !(FIRST | CUE)
    }

    fn is_first(&self) -> bool {
        self.place() & FIRST != 0
    }

    fn place(&self) -> u16 {
        u16::from_le_bytes([self.0[VECTOR_AT - 2], self.0[VECTOR_AT - 1]])
    }

    fn is_intact(&self) -> bool {
        crc32fast::hash(&self.0[..CHECK_AT]).to_le_bytes() == self.0[CHECK_AT..]
    }

    fn signs(&self) -> Signs {
        let (eights, _) = self.0[VECTOR_AT..CHECK_AT].as_chunks::<8>();
        let bit = |bits: u8, number: &u8| bits << 1 | u8::from(*number as i8 > 0);
        std::array::from_fn(|at| eights[at].iter().fold(0, bit))
    }
}

/// The file and what it holds, for whoever has the lock.
pub struct Records {
    file: File,
    pub slots: u32,
    pub kept: HashMap<Key, Kept>,
}

impl Records {
    pub fn open(path: &Path) -> io::Result<Self> {
        let mut options = File::options();
        let file = options
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(path)?;
        let slots = (file.metadata()?.len() / SIZE as u64) as u32;
        let mut kept = HashMap::new();
        let mut reader = BufReader::with_capacity(1 << 16, &file);
        // The memory being read, and how many more records it promised.
        let mut run: Option<(Key, u16, Kept)> = None;
        for slot in 0..slots {
            let mut record = Record([0; SIZE]);
            reader.read_exact(&mut record.0)?;
            let (key, following) = (record.key(), record.following());
            let before = run.take();
            if !record.is_intact() {
                continue;
            }
            let mut found = match before {
                Some((of, left, found)) if of == key && left - 1 == following => found,
                _ if record.is_first() => Kept::at(slot),
                _ => continue,
            };
            found.add(&record);
            match following {
                0 => _ = kept.insert(key, found),
                left => run = Some((key, left, found)),
            }
        }
        Ok(Self { file, slots, kept })
    }

    /// With no passages, one record of zeros says that the memory was looked at.
    pub fn append(&mut self, key: Key, vectors: &Vectors) -> io::Result<()> {
        let passages = match vectors.passages.as_slice() {
            [] => &[[0.0; DIMENSIONS]],
            passages => passages,
        };
        let blend = vectors.blend(&passages[0]);
        let all = Vec::from_iter(passages.iter().chain(&blend).chain(&vectors.cues));
        let record = |(at, vector): (usize, &&Vector)| {
            let mark = match at {
                0 => FIRST,
                _ if at >= passages.len() => CUE,
                _ => 0,
            };
            Record::new(&key, (all.len() - 1 - at) as u16 | mark, vector)
        };
        let records: Vec<_> = all.iter().enumerate().map(record).collect();
        let bytes: Vec<u8> = records.iter().flat_map(|record| record.0).collect();
        self.file
            .seek(SeekFrom::Start(u64::from(self.slots) * SIZE as u64))?;
        self.file.write_all(&bytes)?;
        let mut kept = Kept::at(self.slots);
        records.iter().for_each(|record| kept.add(record));
        self.kept.insert(key, kept);
        self.slots += records.len() as u32;
        Ok(())
    }

    /// Writes only what `kept` still names.
    pub fn copy_to(&self, path: &Path) -> io::Result<()> {
        let mut kept: Vec<_> = self.kept.values().collect();
        kept.sort_by_key(|kept| kept.slot);
        let mut copy = BufWriter::new(File::create(path)?);
        for kept in kept {
            for record in Record::read(&self.file, kept.slot, kept.slots())? {
                copy.write_all(&record.0)?;
            }
        }
        copy.flush()
    }
}

impl Kept {
    fn at(slot: u32) -> Self {
        Self {
            slot,
            signs: Vec::new(),
            cue_slots: 0,
        }
    }

    fn add(&mut self, record: &Record) {
        if self.cue_slots == 0 {
            self.signs.push(record.signs());
        }
        self.cue_slots = (self.cue_slots).saturating_add(u8::from(record.place() & CUE != 0));
    }

    pub fn slots(&self) -> usize {
        self.signs.len() + usize::from(self.cue_slots.saturating_sub(1))
    }

    pub fn was_read(&self) -> bool {
        self.signs.as_flattened().iter().any(|byte| *byte != 0)
    }
}
