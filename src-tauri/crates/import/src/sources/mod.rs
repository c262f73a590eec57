//! Every source, and where it keeps its notes.

pub(crate) mod basic_memory;
pub(crate) mod claude;
mod claude_key;
pub(crate) mod codex;
mod copilot;
mod gemini;
pub(crate) mod hermes;
mod instructions;
mod memory_server;
mod openclaw;
mod serena;

use crate::computer::{self, Computer};
use crate::formats::database;
use crate::reader::Reader;

#[derive(Debug)]
pub struct Source {
    /// For an AI tool, its `Host::id`.
    pub id: &'static str,
    pub name: &'static str,
    /// Why it is offered unticked.
    pub doubt: Option<&'static str>,
    pub(crate) find: Option<fn(&Computer, &mut Reader)>,
}

const fn found(id: &'static str, name: &'static str, find: fn(&Computer, &mut Reader)) -> Source {
    Source {
        id,
        name,
        doubt: None,
        find: Some(find),
    }
}

const fn chosen(id: &'static str, name: &'static str) -> Source {
    Source {
        id,
        name,
        doubt: None,
        find: None,
    }
}

pub(crate) const FILES: Source = chosen("file", "Chosen files");
pub(crate) const PASTED: Source = chosen("paste", "Pasted text");

pub static SOURCES: &[Source] = &[
    found("claude", "Claude Code", claude::find),
    found("codex", "Codex", codex::find),
    found("gemini", "Gemini CLI", gemini::find),
    found("hermes", "Hermes Agent", hermes::find),
    found("openclaw", "OpenClaw", openclaw::find),
    found("copilot", "Copilot in VS Code", copilot::find),
    found("mcp-memory", "MCP memory server", memory_server::find),
    found("basic-memory", "basic-memory", basic_memory::find),
    found("serena", "Serena", serena::find),
    found("claude-mem", "claude-mem", |computer, reader| {
        const MOVED: &str = "CLAUDE_MEM_DATA_DIR";
        let settings = computer::glance(&computer.env.home.join(".claude-mem/settings.json"));
        let set = settings
            .as_ref()
            .and_then(|all| all[MOVED].as_str().or(all["env"][MOVED].as_str()));
        let set = set.filter(|typed| !typed.is_empty() && computer.env.var(MOVED).is_none());
        let folder = set.map_or_else(
            || computer.folder(MOVED, ".claude-mem"),
            |typed| computer.env.absolute(typed),
        );
        database::read(reader, &folder.join("claude-mem.db"));
    }),
    found("engram", "engram", |computer, reader| {
        let folder = computer.folder("ENGRAM_DATA_DIR", ".engram");
        database::read(reader, &folder.join("engram.db"));
    }),
    Source {
        doubt: Some("Instructions that your tools already read by themselves"),
        ..found("instructions", "Instruction files", instructions::find)
    },
    Source {
        doubt: Some("Raw notes of each day"),
        ..found(
            "openclaw-logs",
            "OpenClaw's daily logs",
            openclaw::find_logs,
        )
    },
    FILES,
    PASTED,
    chosen("markdown", "Markdown notes"),
    chosen("chatgpt", "ChatGPT"),
    chosen("mem0", "mem0"),
];

impl Source {
    pub fn named(id: &str) -> Option<&'static Self> {
        SOURCES.iter().find(|source| source.id == id)
    }

    /// Whether it has a usual place. The others are read from what the user hands over.
    pub fn is_found(&self) -> bool {
        self.find.is_some()
    }
}
