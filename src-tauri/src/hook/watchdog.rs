//! Ends the process at its deadline, wherever the work is stuck.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use std::{process, thread};

use memhtml_app::activity::HookOutcome;
use memhtml_app::chat::{self, Options};
use memhtml_base::Environment;

const INPUT_LIMIT: Duration = Duration::from_secs(1);
/// Long enough to finish a write that has begun.
const GRACE: Duration = Duration::from_millis(200);

#[derive(Default)]
pub struct Watchdog {
    has_input: AtomicBool,
    /// Taken by whichever comes first, the answer or the deadline.
    is_settled: AtomicBool,
}

impl Watchdog {
    /// `give_up` is called if the deadline comes before the answer.
    pub fn start(
        env: &Environment,
        options: &Options,
        give_up: impl FnOnce(&Environment, &Options, HookOutcome) + Send + 'static,
    ) -> Arc<Self> {
        let watchdog = Arc::new(Self::default());
        let (shared, env, options) = (watchdog.clone(), env.clone(), options.clone());
        let started = Instant::now();
        // Without the thread, the host's own time limit still holds.
        _ = thread::Builder::new().spawn(move || {
            thread::sleep(INPUT_LIMIT + chat::patience(&env));
            let mut outcome = HookOutcome::NoPrompt;
            if shared.has_input.load(Ordering::SeqCst) {
                thread::sleep(
                    chat::time_limit(&env, options.event).saturating_sub(started.elapsed()),
                );
                outcome = HookOutcome::TimedOut;
            }
            match shared.may_answer() {
                true => give_up(&env, &options, outcome),
                false => thread::sleep(GRACE),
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
