//! OpenCode's chats, which are all in one database.

use crate::host::chats::{Chats, Form, Layout, Transcript};

pub(super) const CHATS: Chats = Chats {
    find: |env, _| {
        let data = env
            .var("XDG_DATA_HOME")
            .map_or(env.home.join(".local/share"), |typed| env.absolute(typed));
        let file = Some(data.join("opencode/opencode.db")).filter(|file| file.is_file());
        Vec::from_iter(file.map(|file| Transcript::new(file, Form::Database(LAYOUTS))))
    },
    ..Chats::USUAL
};

/// Version 2's, then version 1's.
const LAYOUTS: &[Layout] = &[Layout {
    chats: "SELECT id, directory, title, parent_id IS NOT NULL,
          (SELECT count(*) || ' ' || max(time_updated) FROM session_message WHERE session_id = session_v2.id)
        FROM session_v2",
    messages: "SELECT id, time_created, iif(data ->> 'error' IS NULL, type, 'error'),
          ifnull(data ->> 'text', (SELECT group_concat(part.value ->> 'text', char(10))
            FROM json_each(data, '$.content') AS part WHERE part.value ->> 'type' = 'text'))
        FROM session_message WHERE session_id = ?1 AND type IN ('user', 'assistant') ORDER BY seq",
}, Layout {
    chats: "SELECT id, directory, title, parent_id IS NOT NULL,
          (SELECT count(*) || ' ' || max(time_updated) FROM message WHERE session_id = session.id)
        FROM session",
    messages: "SELECT id, time_created,
          iif(data ->> 'error' IS NULL, data ->> 'role', 'error'),
          (SELECT group_concat(part.data ->> 'text', char(10) ORDER BY part.id) FROM part
           WHERE message_id = message.id AND part.data ->> 'type' = 'text'
             AND part.data ->> 'synthetic' IS NOT 1 AND part.data ->> 'ignored' IS NOT 1)
        FROM message WHERE session_id = ?1 AND data ->> 'summary' IS NOT 1 ORDER BY time_created, id",
}];
