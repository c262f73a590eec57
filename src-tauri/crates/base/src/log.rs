//! The diagnostic log: what ran, for how long, and where it failed.
//!
//! Its functions take only words from our own source, so no path, prompt or memory can get in.

use std::fs;
use std::io::Write;
use std::panic::Location;
use std::path::PathBuf;
use std::time::Duration;

use crate::{Environment, Error, OwnFile, durable};

const MAX_FILE_BYTES: u64 = 256 << 10;
const FILES: [OwnFile; 2] = [OwnFile::Log, OwnFile::OlderLog];

pub fn finished(env: &Environment, work: &'static str, took: Duration) {
    write(env, &format!("{work} took {} ms", took.as_millis()));
}

pub fn failed(env: &Environment, work: &'static str, error: &Error) {
    let (kind, origin) = (error.kind(), error.origin());
    write(env, &format!("{work} failed: {kind:?} at {origin}"));
}

/// A panic's message can quote anything, so only its place is kept.
pub fn panicked(env: &Environment, place: Option<&Location>) {
    if let Some(place) = place {
        write(env, &format!("panic at {place}"));
    }
}

/// The last `count` lines, oldest first.
pub fn latest(env: &Environment, count: usize) -> Vec<String> {
    let read = |file: OwnFile| fs::read_to_string(file.path(env)).unwrap_or_default();
    let [current, older] = FILES.map(read);
    let lines: Vec<_> = older.lines().chain(current.lines()).collect();
    let last = &lines[lines.len().saturating_sub(count)..];
    last.iter().map(|&line| line.into()).collect()
}

fn write(env: &Environment, event: &str) {
    // Someone who has connected nothing gets no folder just for a log.
    if env.state_folder().is_dir() {
        let line = format!("{:.0} {} {event}", env.now(), crate::release::version());
        append(FILES.map(|file| file.path(env)), &line);
    }
}

/// Adds a line in one write, so that writers need no lock. A full file becomes the older of two.
/// A log that cannot be written is no reason to disturb the work.
pub fn append([current, older]: [PathBuf; 2], line: &str) {
    let Ok(mut file) = durable::open_private(&current) else {
        return;
    };
    _ = file.write_all(format!("{line}\n").as_bytes());
    // By name, since another process may have just moved the file that is open here.
    if fs::metadata(&current).is_ok_and(|metadata| metadata.len() > MAX_FILE_BYTES) {
        _ = fs::rename(current, older);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Os;

    #[test]
    fn the_log_is_bounded_and_quotes_no_message() {
        let home = tempfile::tempdir().unwrap();
        let env = Environment::new(Os::CURRENT, home.path());
        fs::create_dir_all(env.state_folder()).unwrap();
        for _ in 0..10_000 {
            failed(&env, "sync", &Error::not_found("areas/salary.html"));
        }
        let kept = FILES.map(|file| fs::read_to_string(file.path(&env)).unwrap());
        assert!(kept.concat().len() < 2 * MAX_FILE_BYTES as usize + 400);
        assert!(!kept.concat().contains("salary"));
        let last = latest(&env, 1).concat();
        assert!(last.contains("sync failed: NotFound at") && last.contains("log.rs"));
    }
}
