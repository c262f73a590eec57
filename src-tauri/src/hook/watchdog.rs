//! Ends the process at its deadline, wherever the work is stuck.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use std::{process, thread};

use memhtml_install::Environment;
use memhtml_install::hosts::HookEvent;

use super::Answer;
use super::activity::{self, Activity, HookOutcome};

const INPUT_LIMIT: Duration = Duration::from_secs(1);
/// Long enough to finish a write that has begun.
const GRACE: Duration = Duration::from_millis(200);

/// How long the work may take. The store is asked to stop a little sooner.
pub fn limit(event: HookEvent) -> Duration {
    Duration::from_secs(match event {
        HookEvent::SessionStart | HookEvent::UserPromptSubmit => 2,
        HookEvent::Stop => 4,
        HookEvent::PreCompact | HookEvent::SessionEnd => 10,
    })
}

#[derive(Default)]
pub struct Watchdog {
    has_input: AtomicBool,
    /// Taken by whichever comes first, the answer or the deadline.
    is_settled: AtomicBool,
}

impl Watchdog {
    pub fn start(env: &Environment, blank: &Activity, is_probe: bool) -> Arc<Self> {
        let watchdog = Arc::new(Self::default());
        let (shared, env, blank) = (watchdog.clone(), env.clone(), blank.clone());
        let started = Instant::now();
        // Without the thread, the host's own time limit still holds.
        _ = thread::Builder::new().spawn(move || {
            thread::sleep(INPUT_LIMIT);
            let mut outcome = HookOutcome::NoPrompt;
            if shared.has_input.load(Ordering::SeqCst) {
                thread::sleep(limit(blank.event).saturating_sub(started.elapsed()));
                outcome = HookOutcome::TimedOut;
            }
            if !shared.may_answer() {
                thread::sleep(GRACE);
            } else if is_probe {
                super::complain(outcome.sentence());
            } else {
                activity::record(&env, &blank.finish(&Answer::none(outcome), started));
            }
            process::exit(0);
        });
        watchdog
    }

    pub fn input_arrived(&self) {
        self.has_input.store(true, Ordering::SeqCst);
    }

    pub fn may_answer(&self) -> bool {
        !self.is_settled.swap(true, Ordering::SeqCst)
    }
}
