//! Progress as a line on stderr, for a person who has waited a while. Ctrl-C cancels.

use std::cell::Cell;
use std::io::IsTerminal;
use std::time::{Duration, Instant};

use memhtml_base::{Progress, Stage};

const PAUSE: Duration = Duration::from_millis(250);

pub struct Meter {
    due: Cell<Option<Instant>>,
    has_shown: Cell<bool>,
}

impl Meter {
    pub fn new() -> Self {
        let is_seen = std::io::stderr().is_terminal();
        Self {
            due: Cell::new(is_seen.then(|| Instant::now() + PAUSE)),
            has_shown: Cell::new(false),
        }
    }

    /// Serves as a `Watch`.
    pub fn show(&self, Progress { stage, done, total }: Progress) -> bool {
        let is_last = stage == Stage::Saving && self.has_shown.get();
        if is_last || self.due.get().is_some_and(|due| Instant::now() >= due) {
            let count = match (stage, total) {
                (_, 0) => done.to_string(),
                (Stage::Downloading, _) => {
                    format!("{} of {} MB", done / 1_000_000, total / 1_000_000)
                }
                _ => format!("{done} of {total}"),
            };
            eprint!("\r{:<40}", format!("{stage:?} {count}"));
            self.due.set(Some(Instant::now() + PAUSE));
            self.has_shown.set(true);
        }
        true
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        if self.has_shown.get() {
            eprint!("\r{:<40}\r", "");
        }
    }
}
