"""A table's own copy of its rules, which no later edit to the file can reach."""

import hashlib
import json
import threading
from functools import lru_cache

import playrules
from playrules._saving import settings_of, stored_game


def written(game: playrules.Game) -> str:
    """JSON that `game_from` turns into the same game."""
    return json.dumps({**settings_of(game), "text": game.resolved_text()})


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
    return stored_game(data["text"], "stored_rules.yaml", data)
