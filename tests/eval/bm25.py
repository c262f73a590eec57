"""The evaluation's baseline: reads memories and prompts as JSON, prints each prompt's five best paths."""

import json
import re
import sqlite3
import sys


def best(db: sqlite3.Connection, prompt: str) -> list[str]:
    any_word = " OR ".join(f'"{word}"' for word in re.findall(r"\w+", prompt))
    rows = db.execute("SELECT path FROM memories WHERE memories MATCH ? ORDER BY rank LIMIT 5", [any_word])
    return [path for (path,) in rows]


def main() -> None:
    given = json.load(sys.stdin.buffer)
    db = sqlite3.connect(":memory:")
    db.execute("CREATE VIRTUAL TABLE memories USING fts5(path UNINDEXED, title, body, tokenize='porter unicode61')")
    db.executemany("INSERT INTO memories VALUES (:path, :title, :body)", given["memories"])
    json.dump([best(db, prompt) for prompt in given["prompts"]], sys.stdout)


main()
