//! On Windows, version 0.1.0 kept its state under `%LOCALAPPDATA%`. This brings it along.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use memhtml_base::Environment;

/// Moves the journals, backups, activity, chat records and HTTP key to today's state folder.
/// What cannot be moved now stays whole where it is, and the next run tries again.
pub fn adopt_earlier_state(env: &Environment) {
    let Some(earlier) = env.earlier_folder("state").filter(|folder| folder.is_dir()) else {
        return;
    };
    // Whoever holds this is in the middle of a change there, or is moving the files already.
    let lock = File::options()
        .read(true)
        .append(true)
        .create(true)
        .open(earlier.join("lock"));
    if lock.as_ref().is_ok_and(|lock| lock.try_lock().is_ok()) {
        _ = move_contents(&earlier, &env.state_folder());
        drop(lock);
        _ = fs::remove_file(earlier.join("lock"));
        _ = fs::remove_dir(&earlier);
    }
}

fn move_contents(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let name = entry?.file_name();
        if name != "lock" {
            _ = move_entry(&from.join(&name), &to.join(&name));
        }
    }
    Ok(())
}

/// Never replaces anything: a later version has written what is there.
fn move_entry(from: &Path, to: &Path) -> io::Result<()> {
    let is_free = !to.try_exists()?;
    if is_free && fs::rename(from, to).is_ok() {
        return Ok(());
    }
    if from.is_dir() {
        // The steps of two runs must not be mixed into one Undo.
        if !is_free && from.ends_with("last-run") {
            return Ok(());
        }
        move_contents(from, to)?;
        return fs::remove_dir(from);
    }
    let has_ending = |ending| from.extension().is_some_and(|found| found == ending);
    if is_free {
        // The two folders are on different drives.
        let staged = memhtml_base::durable::sibling(to);
        fs::copy(from, &staged)?;
        fs::rename(staged, to)?;
    } else if has_ending("jsonl") {
        let mut log = File::options().append(true).open(to)?;
        io::copy(&mut File::open(from)?, &mut log)?;
    } else if !has_ending("lock") {
        return Ok(());
    }
    fs::remove_file(from)
}

#[cfg(test)]
mod tests {
    use memhtml_base::Os;

    use super::*;

    fn put(folder: &Path, files: &[(&str, &str)]) {
        for (name, text) in files {
            let path = folder.join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
    }

    fn computer() -> (tempfile::TempDir, Environment, std::path::PathBuf) {
        let home = tempfile::tempdir().unwrap();
        let env = Environment::new(Os::Windows, home.path());
        let earlier = home.path().join("AppData/Local/memhtml/state");
        (home, env, earlier)
    }

    #[test]
    fn everything_moves_out_of_local_app_data() {
        let (_home, env, earlier) = computer();
        let files = [
            ("journal", "open"),
            ("last-run/0000", "step"),
            ("backups/1-settings.json", "{}"),
            ("activity.jsonl", "{}\n"),
            ("chats/a.json", "chat"),
            ("http-key.json", r#"{"format":1,"key":"earlier"}"#),
        ];
        put(&earlier, &files);
        adopt_earlier_state(&env);

        assert!(!env.state_folder().starts_with(env.local_app_data()));
        for (name, text) in files {
            assert_eq!(
                fs::read_to_string(env.state_folder().join(name)).unwrap(),
                text
            );
        }
        assert_eq!(crate::http_key::ensure(&env).unwrap(), "earlier");
        assert!(!earlier.exists());
    }

    #[test]
    fn with_state_in_both_places_nothing_is_lost_or_mixed() {
        let (_home, env, earlier) = computer();
        let state = env.state_folder();
        let old = ["activity.jsonl", "backups/a", "backups/b", "last-run/0001"];
        put(&earlier, &old.map(|name| (name, "old\n")));
        let new = ["activity.jsonl", "backups/a", "last-run/0000"];
        put(&state, &new.map(|name| (name, "new\n")));
        adopt_earlier_state(&env);
        adopt_earlier_state(&env);

        let read = |folder: &Path, name| fs::read_to_string(folder.join(name)).unwrap();
        assert_eq!(read(&state, "activity.jsonl"), "new\nold\n");
        assert_eq!(read(&state, "backups/a"), "new\n");
        assert_eq!(read(&earlier, "backups/a"), "old\n");
        assert_eq!(read(&state, "backups/b"), "old\n");
        assert!(!state.join("last-run/0001").exists());
    }

    #[test]
    fn a_copy_of_the_program_in_the_old_place_stays_there_and_is_kept_current() {
        let (home, mut env, _) = computer();
        assert!(!env.program_copy().starts_with(env.local_app_data()));
        let (earlier, download) = (
            "AppData/Local/memhtml/data/bin/memhtml.exe",
            "Downloads/m.exe",
        );
        put(home.path(), &[(earlier, "old"), (download, "new")]);
        env.executable = home.path().join(download);

        crate::refresh_program_copy(&env).unwrap();
        assert_eq!(env.program_copy(), home.path().join(earlier));
        assert_eq!(fs::read_to_string(env.program_copy()).unwrap(), "new");
    }
}
