//! Whether a tool has run since it was connected, going by the records that it keeps of its chats.

use std::path::Path;
use std::time::{Duration, SystemTime};

use jiff::Timestamp;
use memhtml_base::Environment;

use super::resolved::Connection;
use crate::computer::disk::Disk;
use crate::host::presence;
use crate::request::Target;

/// What tools call the folders that change only while they run.
const RECORDS: [&str; 7] = [
    "projects",
    "sessions",
    "session-state",
    "conversations",
    "chats",
    "logs",
    "Local Storage",
];
/// Time to finish a chat that was open, and to restart the tool.
const GRACE: Duration = Duration::from_secs(15 * 60);
/// Codex keeps a chat under its year, month and day.
const DEPTH: usize = 4;

/// False in any doubt. A tool's records do not say whether it was used in one project.
pub fn was_used_since_connecting(env: &Environment, target: &Target) -> bool {
    let disk = Disk::default();
    let used = || {
        let connection = Connection::open(env, &disk, target).ok()?;
        let receipt = connection
            .receipt
            .as_ref()
            .filter(|it| !it.is_node_tools())?;
        let connected = SystemTime::from(receipt.installed_at.parse::<Timestamp>().ok()?);
        let folder = connection.at_recorded_site(|site| site.folder());
        let has_changed = |name: &&str| changed_after(&folder.join(name), connected + GRACE, DEPTH);
        Some(RECORDS.iter().any(has_changed))
    };
    target.project.is_none() && used() == Some(true)
}

fn changed_after(path: &Path, time: SystemTime, depth: usize) -> bool {
    let Ok(metadata) = path.symlink_metadata() else {
        return false;
    };
    match metadata.is_dir() {
        true => depth > 0 && presence::entries(path).any(|it| changed_after(&it, time, depth - 1)),
        false => metadata.modified().is_ok_and(|modified| modified > time),
    }
}
