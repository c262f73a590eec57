//! On Windows a scanner, an editor or a sync client keeps others from a file that it has open.
//! Most let go within a moment.

use std::io;
use std::path::Path;
use std::time::{Duration, Instant};

use crate::{Error, ErrorKind, Result};

pub const PATIENCE: Duration = Duration::from_secs(3);
const PAUSE: Duration = Duration::from_millis(20);
/// Windows gives this for replacing or deleting an open file, as well as for a protected one.
const ACCESS_DENIED: i32 = 5;

/// Repeats `attempt` while `file` is held open, then names it as busy. Any other outcome is passed on.
pub fn unless_held<T>(
    file: &Path,
    patience: Duration,
    mut attempt: impl FnMut() -> io::Result<T>,
) -> Result<io::Result<T>> {
    retry(file, patience, is_held, || Ok(attempt()))
}

/// Opens or reads `file`. A refusal of access is final here, so a protected file costs no wait.
pub(crate) fn open<T>(
    verb: &str,
    file: &Path,
    mut attempt: impl FnMut() -> io::Result<T>,
) -> Result<T> {
    let waits = |error: &io::Error| is_held(error) && error.raw_os_error() != Some(ACCESS_DENIED);
    retry(file, PATIENCE, waits, || Ok::<_, Error>(attempt()))?
        .map_err(|error| Error::io(verb, file, &error))
}

/// Replaces or removes `file`. `check` runs before every attempt, because the holder may write the
/// file before it lets go.
pub(crate) fn change<E: From<Error>>(
    verb: &str,
    file: &Path,
    check: impl Fn() -> Result<(), E>,
    attempt: impl Fn() -> io::Result<()>,
) -> Result<(), E> {
    retry(file, PATIENCE, is_held, || check().map(|()| attempt()))?
        .map_err(|error| Error::io(verb, file, &error).into())
}

fn retry<T, E: From<Error>>(
    file: &Path,
    patience: Duration,
    waits: impl Fn(&io::Error) -> bool,
    mut attempt: impl FnMut() -> Result<io::Result<T>, E>,
) -> Result<io::Result<T>, E> {
    let started = Instant::now();
    loop {
        match attempt()? {
            Err(error) if waits(&error) && started.elapsed() >= patience => {
                return Err(busy(file, &error).into());
            }
            Err(error) if waits(&error) => std::thread::sleep(PAUSE),
            outcome => return Ok(outcome),
        }
    }
}

fn is_held(error: &io::Error) -> bool {
    // After access denied: a sharing violation, a lock violation and a mapped file.
    error.kind() == io::ErrorKind::ResourceBusy
        || (cfg!(windows) && matches!(error.raw_os_error(), Some(ACCESS_DENIED | 32 | 33 | 1224)))
}

fn busy(file: &Path, cause: &io::Error) -> Error {
    let what = "is busy: another program has it open.";
    let error = Error::in_file(ErrorKind::Busy, file, what).hint(
        "Close the program that is using it, or wait for a scan or a sync to end, then try again.",
    );
    match cause.raw_os_error() {
        Some(ACCESS_DENIED) => error.hint("If none is, check that the file is not read-only."),
        _ => error,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_held_file_is_retried_and_then_named() {
        let held = || io::Error::from(io::ErrorKind::ResourceBusy);
        let mut outcomes = vec![Ok(7), Err(held()), Err(held())];
        let outcome = unless_held(Path::new("a.html"), Duration::MAX, || {
            outcomes.pop().unwrap()
        });
        assert_eq!(outcome.unwrap().unwrap(), 7);
        let error =
            unless_held::<()>(Path::new("a.html"), Duration::ZERO, || Err(held())).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Busy);
        assert!(error.to_string().starts_with("a.html is busy"));
    }
}
