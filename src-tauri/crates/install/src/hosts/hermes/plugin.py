"""Gives Hermes Agent its long-term memory. memhtml wrote this file, and updates it."""

from __future__ import annotations

import json
import os
import subprocess
from typing import Any

COMMANDS: dict[str, list[str]] = {}

# Not the conversation's history, which grows without bound.
FIELDS = ("user_message", "assistant_response", "is_first_turn", "platform", "sender_id", "turn_id")


def _ask(event: str, given: dict[str, Any]) -> dict[str, str] | None:
    """A failure of any kind counts as nothing to say."""
    try:
        payload = {
            "session_id": given.get("session_id"),
            "cwd": os.environ.get("TERMINAL_CWD") or os.getcwd(),
            "extra": {name: given.get(name) for name in FIELDS},
        }
        done = subprocess.run(
            [*COMMANDS[event], "--guidance"],
            input=json.dumps(payload, default=str).encode(),
            capture_output=True,
            timeout=5,
            check=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        return {"context": json.loads(done.stdout)["context"]}
    except (OSError, ValueError, KeyError, TypeError, subprocess.SubprocessError):
        return None


def _before_turn(**given: Any) -> dict[str, str] | None:
    if "user-prompt-submit" in COMMANDS:
        return _ask("user-prompt-submit", given)
    return _ask("session-start", given) if given.get("is_first_turn") else None


def _after_turn(**given: Any) -> None:
    _ask("stop", given)


def register(ctx: Any) -> None:
    if "session-start" in COMMANDS:
        ctx.register_hook("pre_llm_call", _before_turn)
    if "stop" in COMMANDS:
        ctx.register_hook("post_llm_call", _after_turn)
