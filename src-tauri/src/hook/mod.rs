//! `memhtml hook`: what a host runs at the start of a chat, on each prompt and after each turn.
//!
//! It exits 0 whatever happens, since other statuses block the user's prompt, and it keeps stderr
//! quiet, since a host may show that to the user. Causes go to the activity log instead.

pub mod activity;
mod arguments;
mod background;
mod call;
mod caller;
mod capture;
mod chat;
mod input;
mod recall;
mod transcript;
mod watchdog;

use std::ffi::OsString;
use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe};
use std::time::Instant;

use memhtml_install::Environment;
use memhtml_install::hosts::Host;

use activity::{Activity, HookOutcome};
pub use arguments::{Arguments, Usage, is_requested};
pub use call::{Answer, Call};
pub use recall::{Trial, try_prompt};
use watchdog::Watchdog;

/// Set by the doctor: recall with no side effects, and answer with this word if that worked.
const PROBE: &str = "MEMHTML_PROBE";

pub fn run(env: &Environment, words: &[OsString]) {
    let started = Instant::now();
    panic::set_hook(Box::new(|_| {}));
    let arguments = match Arguments::parse(words) {
        Ok(arguments) => arguments,
        Err(mistake) => return complain(&mistake),
    };
    let blank = Activity::begin(env, arguments.host, arguments.event);
    let watchdog = Watchdog::start(env, &blank, env.var(PROBE).is_some());
    let work = AssertUnwindSafe(|| serve(env, &arguments, started, &watchdog));
    if panic::catch_unwind(work).is_err() {
        let answer = Answer::failed("memhtml met a fault of its own.");
        match env.var(PROBE) {
            Some(_) => complain(answer.detail.as_deref().unwrap_or_default()),
            None => activity::record(env, &blank.finish(&answer, started)),
        }
    }
}

fn serve(env: &Environment, arguments: &Arguments, started: Instant, watchdog: &Watchdog) {
    let value = input::first_value(io::stdin().lock()).unwrap_or_default();
    watchdog.input_arrived();

    if let Some(word) = env.var(PROBE) {
        let call = Call::new(env, arguments, arguments.host, &value, started);
        return match call.or_working_folder().probe() {
            Ok(()) => print(env, arguments.host, arguments, word),
            Err(cause) => complain(&cause),
        };
    }

    let caller = caller::identify(env, arguments, &value);
    let call = Call::new(env, arguments, caller.host, &value, started).or_working_folder();
    let deliver = |text: &str| {
        if watchdog.may_answer() {
            print(env, caller.host, arguments, text);
        }
    };
    let answer = match caller.defers {
        true => Answer::none(HookOutcome::Duplicate),
        false => call.answer(deliver),
    };
    if let Some(store) = &answer.stale_store {
        background::update_index(env, store.root());
    }
    call.log(&answer);
}

fn print(env: &Environment, host: &Host, arguments: &Arguments, text: &str) {
    let output = host.dialect.output(env.os, arguments.event, text) + "\n";
    // A host that has stopped listening is no fault of ours.
    _ = io::stdout().write_all(output.as_bytes());
}

fn complain(cause: &str) {
    _ = writeln!(io::stderr(), "memhtml hook: {cause}");
}
