//! Why the model cannot be installed or run.

use std::io;
use std::path::{Path, PathBuf};

use memhtml_base::ErrorKind;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("Could not use {}: {cause}.", path.display())]
    Disk { path: PathBuf, cause: io::Error },
    #[error("There is no {name} in {}.", folder.display())]
    NotInFolder { name: &'static str, folder: PathBuf },
    #[error("{0} is not the file that memhtml expects: its checksum differs.")]
    WrongFile(String),
    #[error("The model in {} was installed by a newer memhtml.", .0.display())]
    NewerFormat(PathBuf),
    #[error("The model could not be run: {0}.")]
    Runtime(String),
}

impl Error {
    pub(crate) fn at(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Disk {
            path: path.into(),
            cause,
        }
    }

    pub(crate) fn runtime(cause: impl ToString) -> Self {
        Self::Runtime(cause.to_string())
    }
}

impl From<Error> for memhtml_base::Error {
    #[track_caller]
    fn from(cause: Error) -> Self {
        let unavailable = Self::new(ErrorKind::ModelUnavailable, cause.to_string());
        match cause {
            Error::Disk { path, cause } => Self::io("use", &path, &cause),
            _ => unavailable,
        }
    }
}
