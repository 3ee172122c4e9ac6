"""Saved games: the resolved rules, the luck and the moves, as versioned JSON."""

import hashlib
import json
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from jsonschema import Draft202012Validator

from playrules._atomic_write import replace_file
from playrules._errors import IllegalMove, RuleError, SaveError
from playrules._facade import inner, public
from playrules._game import Game, State
from playrules.source.loader import rules_from_text
from playrules.source.validation import schema

FORMAT = "playrules saved game"
VERSION = 2
_LARGEST_FILE = 200_000_000


class SavedGame(NamedTuple):
    """The game as it stood, and who sat where if that was saved too."""

    state: State
    seats: list[str]


@public
def save(state: State, path: str | os.PathLike[str], *, seats: Sequence[str] = ()) -> None:
    """An earlier save at that path is replaced whole or not at all, and any other file is kept."""
    if (luck := inner(state).written_luck) is None:
        raise SaveError("Only a game begun with `Game.start` can be saved. A sample cannot.")
    game, names = state.game, list(seats)
    are_names = all(isinstance(name, str) for name in names) and not isinstance(seats, str)
    if names and not (are_names and len(names) == len(game.seats)):
        raise SaveError(f"`seats` must be a list of {len(game.seats)} names, one for each seat, or be empty.")
    data = {
        "format": FORMAT,
        **settings_of(game),
        "seats": names,
        "seed": str(state.seed),
        **luck,
        "moves": [f"{seat} {text}" for seat, text in state.played],
        "rules": inner(game).playing_text,
    }
    text = json.dumps(data | {"checksum": _checksum(data)}, indent=1, ensure_ascii=False) + "\n"
    try:
        if not _is_replaceable(real := _real(path)):
            raise OSError(0, "something that is not a saved game is already there")
        replace_file(real, text.encode(errors="backslashreplace"))
    except OSError as error:
        raise SaveError(f"Cannot save to {path}: {error.strerror}.") from None


def settings_of(game: Game) -> dict[str, Any]:
    """With the text of its rules, what `stored_game` needs to make the same game."""
    options = {name: option.value for name, option in game.options.items()}
    return {"version": inner(game).stored_version, "players": len(game.seats), "options": options}


def stored_game(text: str, name: str, settings: dict[str, Any]) -> Game:
    rules = rules_from_text(text, name, standalone=True)
    return Game(rules, int(settings["players"]), settings["options"], int(settings.get("version", 1)))


def _real(path: str | os.PathLike[str]) -> Path:
    if "\0" in str(path):
        raise OSError(0, "a path cannot hold a null character")
    return Path(os.path.realpath(path))


def _checksum(data: dict[str, Any]) -> str:
    content = {key: value for key, value in data.items() if key != "checksum"}
    return hashlib.sha256(json.dumps(content, sort_keys=True, separators=(",", ":")).encode()).hexdigest()


def _is_replaceable(path: Path) -> bool:
    if not path.is_file():
        return not path.exists()
    with path.open("rb") as file:
        content = file.read(_LARGEST_FILE)
    return not content or f'"{FORMAT}"'.encode() in content.replace(b"\0", b"")


@public
def restore(path: str | os.PathLike[str]) -> SavedGame:
    """Open a saved game. It needs no rule file. Raises SaveError."""
    data = _read(path)
    try:
        game = stored_game(data["rules"], f"{path} (rules)", data)
        state = game.start(int(data["seed"]), given=data["given"], stack=data["stack"], rolls=data["rolls"])
        for number, move in enumerate(data["moves"], 1):
            seat, _, text = move.partition(" ")
            try:
                state.apply(text, seat)
            except IllegalMove as error:
                raise _damaged(path, f"move {number}, `{move[:60]}`, is refused. {error}") from None
    except RuleError as error:
        raise SaveError(f"{path} cannot be played again: {str(error).splitlines()[0]}") from None
    if len(data["seats"]) not in (0, len(game.seats)):
        raise _damaged(path, f"it names {len(data['seats'])} seats for {len(game.seats)} players.")
    return SavedGame(state, data["seats"])


def _damaged(path: str | os.PathLike[str], how: str) -> SaveError:
    return SaveError(f"{path} is damaged: {how}")


def _read(path: str | os.PathLike[str]) -> dict[str, Any]:
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            raise OSError(0, "it is not a file")
        with _real(path).open("rb") as file:
            content = file.read(_LARGEST_FILE)
    except OSError as error:
        raise SaveError(f"Cannot read {path}: {error.strerror}.") from None
    try:
        data = json.loads(content)
    except (ValueError, RecursionError) as error:
        if FORMAT.encode() not in content[:200]:
            raise SaveError(f"{path} is not a saved game.") from None
        where = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        raise _damaged(path, f"its JSON is cut short or garbled{where}.") from None
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise SaveError(f"{path} is not a saved game.")
    if type(version := data.get("version")) is int and version > VERSION:
        raise SaveError(
            f"{path} is a version {version} saved game, and this playrules reads up to {VERSION}. Upgrade it."
        )
    for fault in Draft202012Validator(schema("saved_game")).iter_errors(data):
        if fault.path:
            raise _damaged(path, f"`{fault.path[0]}` has the wrong form.")
        odd = min(set(data) ^ set(schema("saved_game")["properties"]))
        raise _damaged(path, f"`{odd[:40]}` {'does not belong in it' if odd in data else 'is missing'}.")
    if data["checksum"] != _checksum(data):
        raise _damaged(path, "it has been changed since it was saved, so its checksum is wrong.")
    return data
