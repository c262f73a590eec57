//! One window for each home folder. A second launch leaves a file that the first one watches for:
//! that works alike on every system, and needs neither a state bus nor a port.

use std::fs::{self, File, TryLockError};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use memhtml_base::{Environment, OwnFile, durable};

const WATCH_INTERVAL: Duration = Duration::from_millis(250);
const ANSWER_WAIT: Duration = Duration::from_secs(10);

static IS_LEAVING: AtomicBool = AtomicBool::new(false);

/// Before a restart: the next launch must wait for this window to go, and not be sent away by it.
pub fn stop_answering() {
    IS_LEAVING.store(true, Ordering::SeqCst);
}

pub struct Instance {
    lock: Option<File>,
    knock: PathBuf,
}

impl Instance {
    /// `None` when a window is open already; it has then been asked to come forward.
    pub fn claim(env: &Environment) -> Option<Self> {
        let knock = OwnFile::WindowKnock.path(env);
        // With no state folder to write in, the window still opens, and can say what is wrong.
        let lock = durable::open_private(&OwnFile::WindowLock.path(env)).ok();
        let is_taken = || {
            lock.as_ref()
                .is_some_and(|file| matches!(file.try_lock(), Err(TryLockError::WouldBlock)))
        };
        if is_taken() {
            durable::open_private(&knock).ok()?;
            // The other window may be closing: if it goes without answering, this one opens.
            let give_up = Instant::now() + ANSWER_WAIT;
            while is_taken() {
                if !knock.exists() || Instant::now() > give_up {
                    return None;
                }
                thread::sleep(WATCH_INTERVAL / 5);
            }
        }
        Some(Self { lock, knock })
    }

    /// Holds the claim until the process ends, and calls `answer` for each later launch.
    pub fn watch(self, answer: impl Fn() + Send + 'static) {
        thread::spawn(move || {
            let _held = self.lock;
            loop {
                thread::sleep(WATCH_INTERVAL);
                if !IS_LEAVING.load(Ordering::SeqCst) && fs::remove_file(&self.knock).is_ok() {
                    answer();
                }
            }
        });
    }
}
