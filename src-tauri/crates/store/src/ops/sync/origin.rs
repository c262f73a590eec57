//! Which computer wrote a memory's words, and when.

use jiff::Timestamp;
use memhtml_base::durable;
use memhtml_base::paths::GitFolders;

use crate::error::Result;
use crate::git::{self, COMPUTER_FILE, COMPUTER_TRAILER};
use crate::identity::Past;
use crate::store::Store;
use crate::text::{cut, one_line};

/// Commits that change a memory's file and leave its words.
const KEEPING_WORDS: [&str; 6] = ["link", "move", "archive", "restore", "purge", "mend"];

pub struct Origin {
    /// `None` if it was written before that store synced.
    pub computer: Option<String>,
    pub at: Timestamp,
}

impl Store {
    /// Has every later commit here name this computer. `name` is asked once.
    pub fn name_computer(&self, name: &dyn Fn() -> String) -> Result<()> {
        let file = GitFolders::of(self.root()).own.join(COMPUTER_FILE);
        if file.exists() {
            return Ok(());
        }
        let scratch = self.folder.private_folder("")?;
        let staged = durable::staged(&scratch, cut(&one_line(&name()), 60))?;
        durable::place_new(staged, &file).map(drop)
    }

    /// `None` if no commit has it.
    pub fn origin(&self, path: &str) -> Result<Option<Origin>> {
        let (file, repository) = (self.folder.load(path)?, git::open(self.root())?);
        let mut past = Past::of(&repository, &file.path, &file.memory)?;
        while let Some((commit, _)) = past.step()? {
            let message = String::from_utf8_lossy(commit.message_bytes());
            let is_op = |op: &&str| message.starts_with(&format!("memhtml({op})"));
            if commit.parent_count() > 1 || KEEPING_WORDS.iter().any(is_op) {
                continue;
            }
            let mut trailers = message.lines().skip(1);
            let name = trailers.find_map(|line| line.strip_prefix(COMPUTER_TRAILER));
            let at = Timestamp::from_second(commit.time().seconds());
            return Ok(at.ok().map(|at| Origin {
                computer: name.map(|name| cut(name.trim(), 60)),
                at,
            }));
        }
        Ok(None)
    }
}
