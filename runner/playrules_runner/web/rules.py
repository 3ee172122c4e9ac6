"""A table's own copy of its rules, which no later edit to the file can reach."""

import hashlib
import json
import tempfile
import threading
from functools import lru_cache
from pathlib import Path

import playrules


def written(game: playrules.Game) -> str:
    """JSON that `game_from` turns into the same game."""
    options = {name: option.value for name, option in game.options.items()}
    return json.dumps({"players": len(game.seats), "options": options, "text": game.resolved_text()})


def digest(rules: str) -> str:
    return hashlib.sha256(rules.encode()).hexdigest()


def game_from(rules: str) -> playrules.Game:
    # After a restart, many tables ask for the same rules at once.
    with _lock_for(rules):
        return _load(rules)


@lru_cache(maxsize=64)
def _lock_for(_: str) -> threading.Lock:
    return threading.Lock()


@lru_cache(maxsize=32)
def _load(rules: str) -> playrules.Game:
    data = json.loads(rules)
    with tempfile.TemporaryDirectory(prefix="playrules-") as folder:
        path = Path(folder, "stored_rules.yaml")
        path.write_text(data["text"], encoding="utf-8")
        return playrules.load(path, players=data["players"], options=data["options"])
