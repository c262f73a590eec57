//! The `observations` table of claude-mem or engram. The program may have it open.

use std::path::Path;
use std::time::Duration;

use rusqlite::types::ValueRef;
use rusqlite::{Connection, OpenFlags};
use serde_json::{Map, Value};
use url::Url;

use super::observations;
use crate::reader::Reader;

pub(crate) fn read(reader: &mut Reader, file: &Path) {
    if !file.is_file() {
        return;
    }
    if let Err(error) = read_rows(reader, file) {
        let why = format!("it is no database of claude-mem or engram that can be read ({error})");
        reader.refuse_file(file, &why);
    }
}

/// Every column is asked for, because each version has other ones.
fn read_rows(reader: &mut Reader, file: &Path) -> rusqlite::Result<()> {
    let common = reader.fact_in(file);
    let database = open(file)?;
    let mut query = database.prepare("SELECT * FROM observations")?;
    let names: Vec<String> = query.column_names().map(String::from).collect();
    let mut rows = query.query([])?;
    while !reader.is_stopped()
        && let Some(row) = rows.next()?
    {
        let mut record = Map::new();
        for (at, name) in names.iter().enumerate() {
            let value = match row.get_ref(at)? {
                ValueRef::Text(text) => String::from_utf8_lossy(text).into(),
                ValueRef::Integer(number) => number.into(),
                ValueRef::Real(number) => number.into(),
                ValueRef::Null | ValueRef::Blob(_) => Value::Null,
            };
            record.insert(name.clone(), value);
        }
        let no_text = || rusqlite::Error::InvalidColumnName("content".into());
        reader.add(observations::facts(&record.into(), &common).ok_or_else(no_text)?);
    }
    Ok(())
}

/// Even read-only, SQLite would make a log and its index beside the file, and write to that index.
/// With no log there, all the rows are in the file itself.
pub(crate) fn open(file: &Path) -> rusqlite::Result<Connection> {
    let file = memhtml_base::paths::real(file);
    let has = |suffix: &str| {
        let mut name = file.as_os_str().to_owned();
        name.push(suffix);
        Path::new(&name).exists()
    };
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
    let mut uri =
        Url::from_file_path(&file).map_err(|()| rusqlite::Error::InvalidPath(file.clone()))?;
    uri.set_query(match (has("-wal") || has("-journal"), has("-shm")) {
        (false, _) => Some("immutable=1"),
        (true, true) => Some("readonly_shm=1"),
        (true, false) => None,
    });
    let database = Connection::open_with_flags(uri.as_str(), flags)?;
    database.busy_timeout(Duration::from_secs(2))?;
    Ok(database)
}
