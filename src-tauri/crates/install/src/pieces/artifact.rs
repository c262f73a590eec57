//! The things that a host wants written, described by format and never by the host's name.

use std::path::PathBuf;

use memhtml_edit::{Quirk, Syntax};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    McpEntry,
    Hooks,
    Plugin,
    InstructionBlock,
    Rules,
    Skill,
    Permissions,
}

impl Role {
    pub fn name(self) -> &'static str {
        match self {
            Role::McpEntry => "mcp-entry",
            Role::Hooks => "hooks",
            Role::InstructionBlock => "instruction-block",
            Role::Skill => "skill",
            Role::Plugin => "plugin",
            Role::Rules => "rules",
            Role::Permissions => "permissions",
        }
    }
}

/// Our part of one file. A receipt stores it as written, so its serialized form is a file format.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "form", rename_all = "kebab-case")]
pub enum Piece {
    /// The whole file. Its path must contain `memhtml`.
    File { text: String },
    /// The lines between our markers in a Markdown file.
    Block { body: String },
    /// The map at `keys`. The host may add members beside ours.
    Member {
        syntax: Syntax,
        keys: Vec<String>,
        value: Value,
    },
    /// One value in the list at `keys`.
    ListItem {
        syntax: Syntax,
        keys: Vec<String>,
        value: Value,
        /// The member by which the item is known, so that a host may add others. Else its whole value.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        identity: Option<String>,
    },
    /// One handler in a list of hooks; if `grouped`, as `{"hooks": [handler]}`.
    Hook {
        event: String,
        grouped: bool,
        handler: Value,
        #[serde(default = "json", skip_serializing_if = "is_json")]
        syntax: Syntax,
        /// Where the list is. Empty stands for `hooks.<event>`.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        keys: Vec<String>,
    },
}

impl Piece {
    pub(crate) fn hook(event: &str, grouped: bool, handler: Value) -> Self {
        Self::Hook {
            event: event.into(),
            grouped,
            handler,
            syntax: Syntax::Json,
            keys: Vec::new(),
        }
    }
}

fn json() -> Syntax {
    Syntax::Json
}

fn is_json(syntax: &Syntax) -> bool {
    *syntax == Syntax::Json
}

#[derive(Debug, Clone)]
pub struct Artifact {
    pub role: Role,
    pub path: PathBuf,
    pub piece: Piece,
    /// Syntax that we can edit but that makes the host ignore the file.
    pub rejects: &'static [Quirk],
    /// Top-level members that the file needs beside ours. Added if absent, never claimed.
    pub requires: Vec<(&'static str, Value)>,
    /// The host writes this file while holding the directory `<path>.lock`.
    pub locked_by_host: bool,
    /// The host's approval of a hook is tied to its position in the list.
    pub approved_by_position: bool,
}

impl Artifact {
    fn new(role: Role, path: PathBuf, piece: Piece) -> Self {
        Self {
            role,
            path,
            piece,
            rejects: &[],
            requires: Vec::new(),
            locked_by_host: false,
            approved_by_position: false,
        }
    }

    pub fn file(role: Role, path: PathBuf, text: String) -> Self {
        Self::new(role, path, Piece::File { text })
    }

    pub fn block(path: PathBuf, body: String) -> Self {
        Self::new(Role::InstructionBlock, path, Piece::Block { body })
    }

    pub fn member(role: Role, path: PathBuf, syntax: Syntax, keys: &[&str], value: Value) -> Self {
        Self::new(
            role,
            path,
            Piece::Member {
                syntax,
                keys: owned(keys),
                value,
            },
        )
    }

    pub fn list_item(
        role: Role,
        path: PathBuf,
        syntax: Syntax,
        keys: &[&str],
        value: Value,
    ) -> Self {
        Self::new(
            role,
            path,
            Piece::ListItem {
                syntax,
                keys: owned(keys),
                value,
                identity: None,
            },
        )
    }

    /// For an item of a list: it is ours while its member `key` is, whatever else is added to it.
    pub fn known_by(mut self, key: &str) -> Self {
        if let Piece::ListItem { identity, .. } = &mut self.piece {
            *identity = Some(key.into());
        }
        self
    }

    pub fn hook(path: PathBuf, event: &str, handler: Value) -> Self {
        Self::new(Role::Hooks, path, Piece::hook(event, false, handler))
    }

    pub fn grouped_hook(path: PathBuf, event: &str, handler: Value) -> Self {
        Self::new(Role::Hooks, path, Piece::hook(event, true, handler))
    }

    /// For a hook whose list may be anywhere but the JSON `hooks.<event>`.
    pub fn listed_at(mut self, in_syntax: Syntax, list: &[&str]) -> Self {
        if let Piece::Hook {
            event,
            syntax,
            keys,
            ..
        } = &mut self.piece
        {
            *syntax = in_syntax;
            // The usual place is left unsaid, as in every receipt of the first version.
            if list != ["hooks", event.as_str()] {
                *keys = owned(list);
            }
        }
        self
    }

    pub fn rejecting(self, rejects: &'static [Quirk]) -> Self {
        Self { rejects, ..self }
    }

    pub fn locked_by_host(self) -> Self {
        Self {
            locked_by_host: true,
            ..self
        }
    }

    pub fn approved_by_position(self) -> Self {
        Self {
            approved_by_position: true,
            ..self
        }
    }
}

fn owned(keys: &[&str]) -> Vec<String> {
    keys.iter().map(|&key| key.into()).collect()
}
