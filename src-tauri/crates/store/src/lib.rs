//! The memory store: one fact per HTML file in a git repository, with a search index, recall and
//! session history beside it. It knows nothing of any AI tool, and every call blocks.
//!
//! The files in the work tree are the truth. The index is a cache of them that follows `HEAD`.
//!
//! Each part owns its data and calls only those after it: `ops` and `store` (the only `impl Store`),
//! `sync`, `purge`, `recall`, `chats`, `projects`, `rivals`, `rank`, `vectors`, `index`, `identity`, `git`, `usage`,
//! `terms`, `credentials`, `folder`, `format`.

mod chats;
mod conflicted;
mod credentials;
mod folder;
mod format;
mod git;
mod identity;
mod index;
mod injected;
mod ledger;
mod meaning;
mod ops;
mod paths;
mod portable;
mod projects;
mod purge;
mod rank;
mod recall;
mod rivals;
mod store;
mod sync;
mod terms;
mod text;
mod time;
mod usage;
mod vectors;

use memhtml_base::{disk, error};

pub use chats::{
    Excerpt, PastChat, PastTurn, Prompt, Said, Session, SessionLink, SessionQuery, Turn,
};
pub use credentials::{DISPUTED, NO_SECRET};
pub use error::{Error, ErrorKind, Result};
pub use format::Spread;
pub use format::Steering;
pub use format::{
    Draft, Link, MEMORY_RELS, MemoryType, Metas, Provenance, TASK_RELS, TaskStatus, Text, title_for,
};
pub use git::{Obstruction, Remedy, after_each_commit};
pub use index::Noted;
pub use index::{IndexReport, Scope, Skipped};
pub use injected::{marked, strip_injected};
pub use meaning::{Embed, Meaning, Sense};
pub use ops::change::archive::{Archived, TaskUpdated};
pub use ops::change::correct::{Corrected, Correction};
pub use ops::change::disagreements::Stance;
pub use ops::change::edit::{Edit, Edited, OpenText};
pub use ops::change::follow::{Followed, Reading, WITHDRAWN};
pub use ops::change::import::{ImportPreview, Imported, Incoming, Novelty, Proceed};
pub use ops::change::link::Linked;
pub use ops::change::missing::Missing;
pub use ops::change::moves::Applies;
pub use ops::change::projects::Project;
pub use ops::change::route::{Reworked, Whereabouts};
pub use ops::change::write::{Batch, BatchOptions, BatchSummary, Conflict, OpResult, Written};
pub use ops::find::cards::{Card, Shelf, ShelfChanges};
pub use ops::find::graph::{Neighbor, Neighbors, Resolved, Step};
pub use ops::find::list::{ListQuery, Listed, ListedTask, Listing, TaskListing, TaskQuery};
pub use ops::find::near_misses::{LeftOut, NearMiss};
pub use ops::find::read::Detail;
pub use ops::find::rivals::{Rival, RivalPair};
pub use ops::find::search::{ArchivedMatch, Hit, Hits, Pack, PackEntry, PackSection};
pub use ops::find::secrets::{Exposed, mask_credentials};
pub use ops::find::similar::{NearDuplicate, SimilarPair};
pub use ops::find::spread::{Proposal, Stray};
pub use ops::find::uses::Use;
pub use ops::find::versions::{Change, Version};
pub use ops::purge::PurgePlan;
pub use ops::sync::{Carrier, Origin, Synced};
pub use ops::upkeep::backup::Copied;
pub use ops::upkeep::init::InitReport;
pub use ops::upkeep::status::{Status, VectorStatus};
pub use projects::{
    Caller, Checkout, Destination, Located, MergedRecord, Reach, merge_project_records,
};
pub use projects::{Kin, Kinship};
pub use purge::{ChatTurn, Findings, OtherRecords, PurgeTarget, Rewrite, Tombstones};
pub use rank::{Case, Evidence, Matching, Weighed};
pub use recall::EXCERPT;
pub use recall::{
    Delivery, HookOptions, Injected, Injection, LoadedBy, Recalled, Selection, Silence,
};
pub use store::Store;
pub use sync::{Computer, Key, Keys, Membership, Pending, Remote, SYNC_FOLDER, Shared};
pub use usage::{Reinforced, Signal};
