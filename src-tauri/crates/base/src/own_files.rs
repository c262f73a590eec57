//! The one list of the files and folders that we keep in the state folder. Leaving and purging
//! both read it, so a new file needs only its line here.

use std::path::PathBuf;

use serde::Serialize;
use ts_rs::TS;

use crate::Environment;

/// Something of ours that no tool needs once all are disconnected.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum LeftoverKind {
    ConfigCopies,
    ChatHistory,
    Activity,
    Drafts,
    HttpKey,
    Model,
    Program,
}

macro_rules! own_files {
    ($($(#[$doc:meta])* $file:ident = $name:literal, $leftover:expr, $quotes:literal;)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum OwnFile {
            $($(#[$doc])* $file,)*
        }

        impl OwnFile {
            pub const ALL: &[Self] = &[$(Self::$file,)*];

            fn row(self) -> (&'static str, Option<LeftoverKind>, bool) {
                use LeftoverKind::*;
                match self {
                    $(Self::$file => ($name, $leftover, $quotes),)*
                }
            }
        }
    };
}

// Each line: its name, the leftover that it goes with, and whether it can quote a memory.
own_files! {
    FirstBackups = "backups", Some(ConfigCopies), false;
    LastGood = "last-good", Some(ConfigCopies), false;
    Baselines = "baselines", Some(ConfigCopies), false;
    LastRun = "last-run", Some(ConfigCopies), false;
    ActivityLog = "activity.jsonl", Some(Activity), true;
    OlderActivityLog = "activity.1.jsonl", Some(Activity), true;
    ChatRecords = "chats", Some(Activity), false;
    Calls = "calls.json", Some(Activity), false;
    Failures = "failures", Some(Activity), true;
    Log = "diagnostics.log", Some(Activity), false;
    OlderLog = "diagnostics.1.log", Some(Activity), false;
    Drafts = "drafts.json", Some(Drafts), true;
    HttpKey = "http-key.json", Some(HttpKey), false;
    // The rest are choices, or records that the memory folder needs, and outlast leaving.
    SettingsCopy = "settings-copy.json", None, false;
    Moves = "moves.json", None, false;
    Sync = "sync.json", None, false;
    SyncKeys = "sync-keys.json", None, false;
    Updates = "updates.json", None, false;
    PathAddition = "path.json", None, false;
    PathApplied = "path-applied.json", None, false;
    ProgramLent = "program-lent", None, false;
    Journal = "journal", None, false;
    TransactionLock = "lock", None, false;
    SettingsLock = "settings.lock", None, false;
    JobLocks = "jobs", None, false;
    WindowLock = "window.lock", None, false;
    WindowKnock = "window.knock", None, false;
    WebView = "webview", None, false;
}

impl OwnFile {
    pub fn path(self, env: &Environment) -> PathBuf {
        env.state_folder().join(self.row().0)
    }

    /// Those that "Remove the leftovers" offers under `kind`.
    pub fn left_over_as(kind: LeftoverKind) -> impl Iterator<Item = Self> {
        let all = Self::ALL.iter().copied();
        all.filter(move |file| file.row().1 == Some(kind))
    }

    /// Those that a purge must clean.
    pub fn quoting_memories() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(|file| file.row().2)
    }
}
