-- Version 1 read only Claude Code's transcripts.
ALTER TABLE sessions ADD tool TEXT NOT NULL DEFAULT 'claude';
UPDATE sessions SET tool = coalesce((SELECT max(host) FROM turns WHERE session = sessions.id), tool);

-- It ended in an error, such as a usage limit. Version 1 took the error's text for the answer.
ALTER TABLE turns ADD failed INTEGER NOT NULL DEFAULT 0;
UPDATE turns SET failed = 1, answer = '' WHERE answer LIKE 'API Error:%';

-- As `cleared`, for one chat.
CREATE TABLE deleted (session_id TEXT PRIMARY KEY, at INTEGER NOT NULL);

-- Reading a transcript looks among the turns that hooks have reported, and must not pass all others.
CREATE INDEX turns_reported ON turns (at) WHERE host IS NOT NULL;
DROP INDEX turns_by_line;
CREATE INDEX turns_by_line ON turns (line, session);
