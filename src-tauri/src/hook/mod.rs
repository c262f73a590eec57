//! `memhtml hook`: what a host runs at the start of a chat, on each prompt and after each turn.
//!
//! It exits 0 whatever happens, since other statuses block the user's prompt, and it keeps stderr
//! quiet, since a host may show that to the user. Causes go to the activity log instead.

mod arguments;
mod watchdog;

use std::ffi::OsString;
use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe};
use std::time::Instant;

use memhtml_app::chat::{self, Answer, Call, Options, payload};
use memhtml_base::Environment;
use serde_json::Value;

pub use arguments::is_requested;
use watchdog::Watchdog;

/// Set by the doctor: recall with no side effects, and answer with this word if that worked.
const PROBE: &str = "MEMHTML_PROBE";
const OWN_FAULT: &str = "memhtml met a fault of its own.";

pub fn run(env: &Environment, words: &[OsString]) {
    let started = Instant::now();
    panic::set_hook(Box::new(|_| {}));
    crate::process::log_panics(env);
    let options = match arguments::parse(words) {
        Ok(options) => options,
        Err(mistake) => return complain(mistake),
    };
    let watchdog = Watchdog::start(env, &options, move |env, options, outcome| {
        give_up(
            env,
            options,
            started,
            outcome.sentence(),
            &Answer::none(outcome),
        );
    });
    let work = AssertUnwindSafe(|| serve(env, &options, started, &watchdog));
    if panic::catch_unwind(work).is_err() {
        give_up(
            env,
            &options,
            started,
            OWN_FAULT,
            &Answer::failed(OWN_FAULT),
        );
    }
}

fn serve(env: &Environment, options: &Options, started: Instant, watchdog: &Watchdog) {
    let value = payload::first_value(io::stdin().lock()).unwrap_or_default();
    watchdog.input_arrived();

    if let Some(word) = env.var(PROBE) {
        let call = Call::new(env, options, &value, started);
        return match chat::probe(&call) {
            Ok(()) => _ = print(env, &call, options, word),
            Err(error) => complain(&error.message),
        };
    }

    let call = Call::of_process(env, options, &value, started);
    let answer = chat::answer(&call, |text| {
        watchdog.may_answer() && print(env, &call, options, text).is_ok()
    });
    call.log(&answer);
}

/// Tells the doctor or the activity log why there will be no answer.
fn give_up(env: &Environment, options: &Options, started: Instant, cause: &str, answer: &Answer) {
    match env.var(PROBE) {
        Some(_) => complain(cause),
        None => Call::new(env, options, &Value::Null, started).log(answer),
    }
}

fn print(env: &Environment, call: &Call, options: &Options, text: &str) -> io::Result<()> {
    let output = call.host.dialect.output(env.os, options.event, text) + "\n";
    io::stdout().write_all(output.as_bytes())
}

fn complain(cause: &str) {
    _ = writeln!(io::stderr(), "memhtml hook: {cause}");
}
