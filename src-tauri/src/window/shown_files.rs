//! "Show the file". The page can open only what the core has told it about.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use memhtml_base::paths;
use memhtml_install::{Problem, ProblemKind};
use tauri::Wry;
use tauri_plugin_shell::Shell;

use super::lock::lock;

/// Opening any other kind of file, such as a plugin's script, might run it.
const PLAIN_TEXT: &[&str] = &["json", "jsonc", "json5", "toml", "yaml", "yml", "md", "mdc"];

#[derive(Default)]
pub struct ShownFiles(Mutex<HashSet<PathBuf>>);

impl ShownFiles {
    pub fn allow<'a>(&self, paths: impl IntoIterator<Item = &'a PathBuf>) {
        lock(&self.0).extend(paths.into_iter().cloned());
    }

    pub fn allow_those_of<'a>(&self, problems: impl IntoIterator<Item = &'a Problem>) {
        self.allow(problems.into_iter().flat_map(|problem| &problem.path));
    }

    pub fn show(&self, shell: &Shell<Wry>, path: &Path) -> Result<(), Problem> {
        let places = self.places_to_open(path)?;
        // Its successor is one more plugin, which does the same.
        #[allow(deprecated)]
        let opens = |place: &PathBuf| shell.open(place.to_string_lossy(), None).is_ok();
        if places.iter().any(opens) {
            return Ok(());
        }
        Err(Problem::new(
            ProblemKind::Io,
            format!("No app on this computer would open {}.", path.display()),
            "Open it from your file manager or a text editor.",
        ))
    }

    /// The file itself where that is safe, then the nearest folder that exists.
    fn places_to_open(&self, path: &Path) -> Result<Vec<PathBuf>, Problem> {
        if !lock(&self.0).contains(path) {
            return Err(Problem::new(
                ProblemKind::Unsupported,
                format!("{} is not a file that memhtml uses.", path.display()),
                "Open it from your file manager.",
            ));
        }
        let real = paths::real(path);
        let is_text = real
            .extension()
            .is_some_and(|found| PLAIN_TEXT.iter().any(|known| found == *known));
        let file = (is_text && real.is_file()).then_some(real.as_path());
        // macOS would start a folder whose name ends in .app.
        let folder = real
            .ancestors()
            .find(|folder| folder.is_dir() && folder.extension().is_none_or(|end| end != "app"));
        Ok(file.into_iter().chain(folder).map(Into::into).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reported(name: &str) -> (tempfile::TempDir, PathBuf, ShownFiles) {
        let folder = tempfile::tempdir().unwrap();
        let path = paths::real(folder.path()).join(name);
        std::fs::write(&path, "").unwrap();
        let files = ShownFiles::default();
        files.allow([&path]);
        (folder, path, files)
    }

    #[test]
    fn a_config_opens_itself_and_then_its_folder() {
        let (_folder, path, files) = reported("settings.json");
        let expected = [path.as_path(), path.parent().unwrap()];
        assert_eq!(files.places_to_open(&path).unwrap(), expected);
    }

    #[test]
    fn a_script_opens_only_its_folder() {
        let (_folder, path, files) = reported("plugin.js");
        let expected = [path.parent().unwrap()];
        assert_eq!(files.places_to_open(&path).unwrap(), expected);
    }

    #[test]
    fn a_path_that_was_never_reported_is_refused() {
        let (_folder, path, files) = reported("settings.json");
        let refused = files.places_to_open(&path.with_file_name("other.json"));
        assert_eq!(refused.unwrap_err().kind, ProblemKind::Unsupported);
    }
}
