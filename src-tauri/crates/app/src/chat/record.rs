//! What the hooks remember about one chat, so that each prompt is answered once.
//!
//! A prompt can start several hooks at once: the user's, a project's, another host's. They take
//! turns at one locked file. It holds hashes and no text, and losing it costs one repeated answer,
//! so it is never synced and a failure to use it never stops a hook.

use std::fs::{self, File, OpenOptions};
use std::io::{Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use memhtml_base::{Environment, ErrorKind, OwnFile, durable, versioned};
use memhtml_install::hosts::HookEvent;
use serde::{Deserialize, Serialize};

use super::call::Call;
use super::digest::digest;

const FORMAT: u64 = 1;
const REMEMBERED: usize = 32;
/// How far apart two hooks for one prompt can start: behind other people's slow hooks where the
/// host names the turn, and otherwise sooner than anyone sends the same prompt again.
const NAMED_TURN_MS: i64 = 120_000;
const UNNAMED_TURN_MS: i64 = 3_000;
/// Where a host does not say when it drops old turns, a memory may be given again after this many.
const PROMPTS_IN_VIEW: u32 = 30;
/// About one new chat in this many pays for removing old records.
const CHATS_PER_SWEEP: u64 = 32;
const KEPT_FOR: Duration = Duration::from_secs(3 * 24 * 60 * 60);

#[derive(Default)]
pub struct ChatRecord {
    /// Locked until dropped. `None` when the chat has no id, or its record cannot be kept.
    file: Option<(File, PathBuf)>,
    kept: Kept,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
struct Kept {
    /// Each call that was answered, with its time in milliseconds.
    calls: Vec<(u64, i64)>,
    /// The latest call that marked a compaction or a cleared chat.
    restart: Option<(u64, i64)>,
    prompts_in_view: u32,
    saved: Saved,
    /// The chat was given its opening, where a prompt brings that.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    is_opened: bool,
    has_prompt: bool,
}

/// The last thing that turn capture saved.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Saved {
    #[default]
    Nothing,
    /// A prompt, whose answer is still to come.
    Prompt(u64),
    /// The answer to such a prompt.
    Answer,
    /// A prompt and its answer together.
    Exchange(u64),
}

impl ChatRecord {
    pub fn open(call: &Call, store: &Path) -> Self {
        let Some(session) = call.payload.session else {
            return Self::default();
        };
        let id = digest((call.host.id, session, store));
        let path = folder(call.env).join(format!("{id:016x}.json"));
        if id.is_multiple_of(CHATS_PER_SWEEP) && !path.exists() {
            remove_old(call.env);
        }
        Self::lock(path).unwrap_or_default()
    }

    fn lock(path: PathBuf) -> Option<Self> {
        let open = || OpenOptions::new().read(true).write(true).open(&path).ok();
        let mut file = open().or_else(|| durable::open_private(&path).ok().and_then(|_| open()))?;
        file.lock().ok()?;
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).ok()?;
        let kept = match versioned::decode(&path, FORMAT, &bytes) {
            Err(error) if error.kind() == ErrorKind::NewerFormat => return None,
            decoded => decoded.unwrap_or_default(),
        };
        Some(Self {
            file: Some((file, path)),
            kept,
        })
    }

    /// False if another hook has answered this very call.
    pub fn claim(&mut self, call: &Call) -> bool {
        let (payload, options) = (&call.payload, call.options);
        // Such a host has one hook, and calls it again only when it wants the text again.
        if call.host.dialect.has_one_hook && options.event.recalls() {
            return true;
        }
        let prompt = payload.prompt.as_deref().map(memhtml_store::strip_injected);
        let prompt = prompt.as_deref().map(str::trim);
        // Two hooks that wind a chat up may have different work to do.
        let work = options
            .event
            .winds_up()
            .then_some((options.capture, &options.trace_root));
        let said = (prompt, &payload.answer, payload.starts_afresh);
        let key = digest((options.event.name(), work, payload.turn, said));
        let now = call.env.now().as_millisecond();
        let window = payload.turn.map_or(UNNAMED_TURN_MS, |_| NAMED_TURN_MS);
        let Kept { calls, restart, .. } = &mut self.kept;
        let mut answered = calls.iter().chain(restart.iter());
        if answered.any(|&(known, at)| known == key && (now - at).abs() < window) {
            return false;
        }
        if call.restarts_chat() {
            calls.clear();
            *restart = Some((key, now));
            self.kept.is_opened = false;
            return true;
        }
        // Without a turn id, only the prompt between them tells two compactions apart.
        if options.event == HookEvent::UserPromptSubmit && payload.turn.is_none() {
            *restart = None;
        }
        calls.drain(..calls.len().saturating_sub(REMEMBERED - 1));
        calls.push((key, now));
        true
    }

    /// Whether this call is to give what a chat gets at its start.
    pub fn opens_chat(&mut self, call: &Call) -> bool {
        if call.host.dialect.opens_with_prompt {
            !std::mem::replace(&mut self.kept.is_opened, true)
        } else {
            call.options.event == HookEvent::SessionStart || call.payload.opens_chat
        }
    }

    pub fn is_first_prompt(&mut self, call: &Call) -> bool {
        call.options.event == HookEvent::UserPromptSubmit
            && !std::mem::replace(&mut self.kept.has_prompt, true)
    }

    /// Counts a prompt, and says whether the earlier ones may have left the model's view.
    pub fn is_due_to_forget(&mut self) -> bool {
        self.kept.prompts_in_view += 1;
        let is_due = self.kept.prompts_in_view > PROMPTS_IN_VIEW;
        if is_due {
            self.kept.prompts_in_view = 0;
        }
        is_due
    }

    pub fn saved(&mut self) -> &mut Saved {
        &mut self.kept.saved
    }

    pub fn save(self) {
        if let Some((mut file, path)) = self.file
            && let Ok(bytes) = versioned::encode(&path, FORMAT, &self.kept)
        {
            // Cutting the file to nothing first would make some file systems sync it on close.
            _ = file
                .rewind()
                .and_then(|()| file.write_all(&bytes))
                .and_then(|()| file.set_len(bytes.len() as u64));
        }
    }
}

fn folder(env: &Environment) -> PathBuf {
    OwnFile::ChatRecords.path(env)
}

fn remove_old(env: &Environment) {
    for entry in fs::read_dir(folder(env)).into_iter().flatten().flatten() {
        let modified = entry.metadata().and_then(|metadata| metadata.modified());
        if modified.is_ok_and(|time| time.elapsed().is_ok_and(|age| age > KEPT_FOR)) {
            _ = fs::remove_file(entry.path());
        }
    }
}
