//! The files as a plan sees them: each read once, with the earlier steps' changes laid over it.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use memhtml_base::paths;
use memhtml_edit::MAX_BYTES;

use crate::computer::problem::Problem;

/// A file's bytes; `None` when there is no file.
pub type Content = Option<Arc<Vec<u8>>>;

#[derive(Default)]
pub struct Disk {
    files: RefCell<BTreeMap<PathBuf, Content>>,
}

impl Disk {
    pub fn read(&self, path: &Path) -> Result<Content, Problem> {
        let real = paths::real(path);
        if let Some(known) = self.files.borrow().get(&real) {
            return Ok(known.clone());
        }
        let content = read(path)?.map(Arc::new);
        self.files.borrow_mut().insert(real, content.clone());
        Ok(content)
    }

    pub fn text(&self, path: &Path) -> Result<Option<String>, Problem> {
        let Some(bytes) = self.read(path)? else {
            return Ok(None);
        };
        let text = memhtml_edit::decode(&bytes).map_err(|error| Problem::broken(path, error))?;
        Ok(Some(text.into()))
    }

    pub fn has_file(&self, path: &Path) -> bool {
        let real = paths::real(path);
        self.files
            .borrow()
            .get(&real)
            .map_or_else(|| real.is_file(), Option::is_some)
    }

    /// The files in `folder`, planned ones included.
    pub(crate) fn files_in(&self, folder: &Path) -> Vec<PathBuf> {
        let real = paths::real(folder);
        let mut names: Vec<_> = fs::read_dir(folder)
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.file_name())
            .collect();
        let planned = self.files.borrow();
        names.extend(
            planned
                .keys()
                .filter(|path| path.parent() == Some(&real))
                .filter_map(|path| path.file_name().map(Into::into)),
        );
        names.sort();
        names.dedup();
        names
            .into_iter()
            .map(|name| folder.join(name))
            .filter(|path| self.has_file(path))
            .collect()
    }

    pub(crate) fn assume(&self, real_path: &Path, content: Content) {
        self.files.borrow_mut().insert(real_path.into(), content);
    }
}

pub(crate) fn read(path: &Path) -> Result<Option<Vec<u8>>, Problem> {
    Ok(memhtml_base::disk::read_within(path, MAX_BYTES)?)
}
