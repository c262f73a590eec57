//! Chats in a tool's SQLite database, which the tool may have open.

use std::path::Path;

use memhtml_install::hosts::{Host, Layout, Message};
use rusqlite::types::ValueRef;
use rusqlite::{Connection, Result};

use super::{Bookmarks, Line, Part, Take};
use crate::dates;
use crate::formats::database::open;

struct Chat {
    id: String,
    folder: Option<String>,
    title: Option<String>,
    is_aside: bool,
    version: Option<String>,
}

fn chats(database: &Connection, layout: &Layout) -> Result<Vec<Chat>> {
    let mut query = database.prepare(layout.chats)?;
    let rows = query.query_map([], |row| {
        Ok(Chat {
            id: row.get(0)?,
            folder: row.get(1)?,
            title: row.get(2)?,
            is_aside: row.get(3)?,
            version: row.get(4)?,
        })
    })?;
    rows.collect()
}

/// One that cannot be read counts as none here, and is named when it is read.
pub(super) fn count(file: &Path, layouts: &[Layout]) -> usize {
    let Ok(database) = open(file) else {
        return 0;
    };
    let all = layouts
        .iter()
        .flat_map(|layout| chats(&database, layout))
        .flatten();
    all.filter(|chat| !chat.is_aside).count()
}

pub(super) fn read(
    host: &'static Host,
    file: &Path,
    layouts: &[Layout],
    known: &Bookmarks,
    take: Take,
) -> Result<()> {
    let name = file.to_string_lossy();
    let log = super::version_of(Path::new(&format!("{name}-wal")));
    let whole = format!("{} {log}", super::version_of(file));
    if super::is_unchanged(known, &name, &whole) {
        return Ok(());
    }
    let database = open(file)?;
    let mut found: Vec<_> = layouts
        .iter()
        .map(|layout| Ok((layout, chats(&database, layout)?)))
        .collect();
    // A database need have only one of the layouts.
    if found.iter().any(Result::is_ok) {
        found.retain(Result::is_ok);
    }
    // An upgraded database may have a chat in both.
    let mut seen = std::collections::HashSet::new();
    for (layout, chats) in found.into_iter().collect::<Result<Vec<_>>>()? {
        for chat in chats
            .into_iter()
            .filter(|chat| seen.insert(chat.id.clone()))
        {
            let (key, version) = (
                format!("{name}#{}", chat.id),
                chat.version.clone().unwrap_or_default(),
            );
            if super::is_unchanged(known, &key, &version) {
                continue;
            }
            let lines = lines(host, &database, layout, &chat)?;
            let part = Part {
                key,
                tool: host.id,
                session: chat.id,
                lines,
                ..Part::default()
            };
            if !take(part.without_known(version, known)) {
                return Ok(());
            }
        }
    }
    take(Part {
        key: name.into(),
        bookmark: (0, whole),
        tool: host.id,
        ..Part::default()
    });
    Ok(())
}

fn lines(host: &Host, database: &Connection, layout: &Layout, chat: &Chat) -> Result<Vec<Line>> {
    let line = |message, id, at| Line {
        message,
        id,
        at,
        folder: chat.folder.clone(),
        is_aside: chat.is_aside,
    };
    let mut query = database.prepare_cached(layout.messages)?;
    let (mut rows, mut lines) = (query.query([&chat.id])?, Vec::new());
    while let Some(row) = rows.next()? {
        let at = match row.get_ref(1)? {
            ValueRef::Integer(number) => dates::exact(&number.into()),
            ValueRef::Text(text) => dates::exact(&String::from_utf8_lossy(text).into()),
            _ => None,
        };
        let text = row
            .get::<_, Option<String>>(3)?
            .filter(|text| !text.trim().is_empty());
        let message = match row.get::<_, Option<String>>(2)?.as_deref() {
            Some("user") => text.and_then(|text| super::typed(host, Message::Prompt(text))),
            Some("assistant") => text.map(Message::Answer),
            Some("error") => Some(Message::Failure),
            _ => None,
        };
        let id = row.get(0)?;
        lines.extend(message.map(|message| line(message, id, at)));
    }
    lines.extend(
        chat.title
            .clone()
            .map(|title| line(Message::Title(title), String::new(), None)),
    );
    Ok(lines)
}
