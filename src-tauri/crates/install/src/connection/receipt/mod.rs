//! The record of one connection. Its outer members are the Node tool's format, so each program
//! reads the other's; `native` holds what we need to judge by meaning and to undo exactly.

pub(crate) mod node_hash;
pub(crate) mod node_install;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use memhtml_base::digest::sha256;
use memhtml_base::{paths, versioned};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::computer::lists::extend_unique;
use crate::computer::problem::{Problem, ProblemKind};
use crate::pieces::artifact::{Piece, Role};
use crate::request::{Choices, Mode, Scope, Target};

const FORMAT: u64 = 1;
pub(crate) const PACKAGE: &str = "memhtml";

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Receipt {
    pub package: String,
    pub version: String,
    pub host: String,
    pub scope: Scope,
    pub root: PathBuf,
    pub memhtml_root: PathBuf,
    pub binary: Binary,
    pub bare_command: bool,
    pub hooks: Mode,
    pub installed_at: String,
    pub entries: Vec<Entry>,
    /// Absent when the Node tool wrote the receipt last.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub native: Option<Native>,
}

/// Ours are all the one executable.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Binary {
    pub node: PathBuf,
    pub cli: PathBuf,
    pub mcp: PathBuf,
    pub version: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub path: PathBuf,
    pub role: Role,
    pub kind: EntryKind,
    pub sha256: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum EntryKind {
    File,
    Fragment,
}

impl EntryKind {
    pub(crate) fn of(piece: &Piece) -> Self {
        if matches!(piece, Piece::File { .. }) {
            Self::File
        } else {
            Self::Fragment
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub(crate) struct Native {
    pub capture: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub no_transcripts: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub allow_tools: bool,
    pub http_port: Option<u16>,
    pub trace_root: Option<PathBuf>,
    pub mcp_program: Option<PathBuf>,
    pub follow_symlinks: bool,
    pub profile: Option<PathBuf>,
    pub variables: BTreeMap<String, String>,
    /// After an interrupted update, one slot can have two claims: either may be on disk.
    pub claims: Vec<Claim>,
    pub origins: Vec<Origin>,
    pub created_folders: Vec<PathBuf>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub kept: Vec<Kept>,
}

/// The user's choice to keep something other than our piece in its place.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Kept {
    pub path: PathBuf,
    pub role: Role,
    /// What we would have written, or with `unwanted` removed.
    pub piece: Piece,
    pub unwanted: bool,
    pub digest: String,
    /// The memory folder that the connection has left and this edit has not.
    pub left_behind: Option<PathBuf>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Claim {
    pub path: PathBuf,
    pub role: Role,
    pub piece: Piece,
}

/// What we added to a file around our pieces, which goes with the last of them if left empty.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub(crate) struct Origin {
    pub path: PathBuf,
    pub created_file: bool,
    pub created_keys: Vec<Vec<String>>,
    pub added_members: BTreeMap<String, Value>,
}

impl Origin {
    pub fn absorb(&mut self, other: &Origin) {
        self.created_file |= other.created_file;
        extend_unique(&mut self.created_keys, other.created_keys.iter().cloned());
        self.added_members.extend(other.added_members.clone());
    }
}

impl Receipt {
    /// Reads the receipt of `target`. If its root was moved, its paths move along; `root` stays.
    pub fn read(path: &Path, bytes: &[u8], target: &Target, root: &Path) -> Result<Self, Problem> {
        let mut receipt = Self::decode(path, bytes)?;
        if receipt.package != PACKAGE
            || receipt.host != target.host
            || receipt.scope != target.scope()
        {
            return Err(invalid(path, "describes another connection."));
        }
        let recorded_root = receipt.root.clone();
        for listed in receipt.paths_mut() {
            if !listed.is_absolute() || *listed != paths::normalize(listed) {
                return Err(invalid(path, "lists a path that is not absolute."));
            }
            if let Ok(rest) = listed.strip_prefix(&recorded_root) {
                *listed = root.join(rest);
            }
            if target.project.is_some() && !paths::is_in_work_tree(root, listed) {
                return Err(invalid(
                    path,
                    "lists a path outside the project's own files.",
                ));
            }
        }
        let is_named_for_us = |file: &&PathBuf| {
            file.iter()
                .rev()
                .take(2)
                .any(|name| name.to_string_lossy().contains(PACKAGE))
        };
        let entries = receipt
            .entries
            .iter()
            .filter(|entry| entry.kind == EntryKind::File)
            .map(|entry| &entry.path);
        let claims = receipt
            .native_claims()
            .iter()
            .filter(|claim| EntryKind::of(&claim.piece) == EntryKind::File);
        if !entries
            .chain(claims.map(|claim| &claim.path))
            .all(|file| is_named_for_us(&file))
        {
            return Err(invalid(path, "claims a file that memhtml never writes."));
        }
        Ok(receipt)
    }

    pub fn decode(path: &Path, bytes: &[u8]) -> Result<Self, Problem> {
        versioned::decode(path, FORMAT, bytes)
            .map_err(Problem::from)
            .map_err(|problem| match problem.kind {
                ProblemKind::NewerFormat => problem,
                _ => Problem {
                    kind: ProblemKind::BadReceipt,
                    hint: REPLACE_IT.into(),
                    ..problem
                },
            })
    }

    pub fn encode(&self, path: &Path) -> Result<Vec<u8>, Problem> {
        Ok(versioned::encode(path, FORMAT, self)?)
    }

    pub fn native_claims(&self) -> &[Claim] {
        self.native.as_ref().map_or(&[], |native| &native.claims)
    }

    pub fn is_node_tools(&self) -> bool {
        self.native.is_none() && self.binary.node != self.binary.cli
    }

    pub fn choices(&self) -> Choices {
        let native = self.native.as_ref();
        Choices {
            store: self.memhtml_root.clone(),
            mode: self.hooks,
            bare: self.bare_command,
            capture: native.is_some_and(|native| native.capture),
            allow_tools: native.is_some_and(|native| native.allow_tools),
            transcripts: native.is_none_or(|native| !native.no_transcripts),
            http_port: native.and_then(|native| native.http_port),
            trace_root: native.and_then(|native| native.trace_root.clone()),
            mcp_program: native.and_then(|native| native.mcp_program.clone()),
        }
    }

    /// Stands for everything outside a project that the receipt could make us run or write.
    pub fn reach(&self) -> String {
        let Choices {
            store,
            trace_root,
            mcp_program,
            ..
        } = self.choices();
        let named = [
            Some(store),
            Some(self.binary.cli.clone()),
            trace_root,
            mcp_program,
        ];
        sha256(
            named
                .map(|path| path.unwrap_or_default().to_string_lossy().into_owned())
                .join("\0"),
        )
    }

    /// Also claims what `other` does, for when it is not known which of the two reached the disk.
    pub fn absorb(&mut self, other: &Receipt) {
        let unlisted = |entry: &&Entry| {
            !self
                .entries
                .iter()
                .any(|own| own.path == entry.path && own.role == entry.role)
        };
        let entries: Vec<_> = other.entries.iter().filter(unlisted).cloned().collect();
        self.entries.extend(entries);
        if let (Some(own), Some(other)) = (&mut self.native, &other.native) {
            own.follow_symlinks |= other.follow_symlinks;
            extend_unique(&mut own.claims, other.claims.iter().cloned());
            extend_unique(&mut own.origins, other.origins.iter().cloned());
            extend_unique(
                &mut own.created_folders,
                other.created_folders.iter().cloned(),
            );
        }
    }

    pub fn paths_mut(&mut self) -> impl Iterator<Item = &mut PathBuf> {
        let native = self.native.iter_mut().flat_map(|native| {
            let claims = native.claims.iter_mut().map(|claim| &mut claim.path);
            claims
                .chain(native.origins.iter_mut().map(|origin| &mut origin.path))
                .chain(&mut native.created_folders)
                .chain(native.kept.iter_mut().map(|kept| &mut kept.path))
        });
        self.entries
            .iter_mut()
            .map(|entry| &mut entry.path)
            .chain(native)
    }
}

const REPLACE_IT: &str =
    "This is memhtml's record of the connection. Connect again and let it be replaced.";

fn invalid(path: &Path, what: &str) -> Problem {
    Problem::with_file(ProblemKind::BadReceipt, path, what, REPLACE_IT)
}
