"""What was released keeps working: names, signatures, commands, routes, and each game's keys and moves.

The files in data/ were recorded from release 0.1.0, and are never regenerated. When a test here fails, mend
the code. A later release may only add entries, which surface.py records in a folder of their own.

Where a game's rules have been corrected, its file in corrected/ says why, and may have:
- `options`: those that bring back the released rules. Their defaults may differ from the release's.
- `parts_at`: for each recorded game, the first line that a correction with no such option changes, or null.
"""

import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from release import surface

DATA = Path(__file__).with_name("data")
GAMES = sorted(path.stem for path in (DATA / "games").glob("*.yaml"))
_QUICK = ("blackjack", "dou_dizhu", "go_fish", "goofspiel", "liars_dice", "sanguosha_basic", "yahtzee")


def pinned(name):
    return yaml.safe_load((DATA / f"{name}.yaml").read_text(encoding="utf-8"))


def corrected(name):
    path = DATA.with_name("corrected") / f"{name}.yaml"
    return yaml.safe_load(path.read_text(encoding="utf-8")) if path.exists() else {}


def _changes(name, old, new):
    """A parameter may be added if it is optional, and if positional then only at the end."""
    for kind in {*old, *new}:
        was, now = old.get(kind, []), new.get(kind, [])
        kept = now[: len(was)] == was if kind.startswith("positional") else set(was) <= set(now)
        required = [each for each in now if each not in was and "=" not in each and each != "..."]
        if not kept or (required and kind != "bases"):
            yield f"{name}: {kind} was {was}, and is {now}"


def test_public_names_keep_their_signatures_and_bases():
    old, new = pinned("api"), surface.api()
    assert [name for name in old if name not in new] == []
    assert [change for name in old for change in _changes(name, old[name], new[name])] == []


def test_commands_keep_their_arguments_and_flags():
    now = surface.commands()
    for name, old in pinned("commands").items():
        arguments, flags, count = now[name]["arguments"], now[name]["flags"], len(old["arguments"])
        assert (name, arguments[:count]) == (name, old["arguments"])
        assert (name, {flag: flags.get(flag) for flag in old["flags"]}) == (name, old["flags"])
        added = arguments[count:] + [flags[flag] for flag in flags if flag not in old["flags"]]
        assert all(each.startswith("optional") for each in added), name


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("arguments", "start"),
    [
        ("", "baccarat"),
        ("--version", "playrules "),
        ("-h", "Usage: playrules [OPTIONS]"),
        ("help check", "Usage: playrules check"),
        ("pig --help", "Usage: playrules play"),
    ],
)
def test_the_forms_outside_the_table_of_commands_are_kept(arguments, start):
    command = [sys.executable, "-m", "playrules_runner", *arguments.split()]
    assert subprocess.check_output(command, text=True).startswith(start)


def test_routes_keep_their_methods():
    assert set(pinned("routes")) - set(surface.routes()) == set()


@pytest.mark.sweep
@pytest.mark.parametrize("name", GAMES)
def test_a_game_keeps_its_keys_and_defaults(name):
    old, now = pinned(f"games/{name}"), surface.settings(name)
    assert now["players"] == old["players"]
    now["options"] |= corrected(name).get("options", {})
    for part in ("options", "packs"):
        assert {key: now[part].get(key) for key in old[part]} == old[part]
    usual = [pack for pack, on in old["packs"].items() if on]
    for pack in (None, *(pack for pack in old["packs"] if pack not in usual)):
        keys = old[f"keys with {pack}" if pack else "keys"]
        paths = {f"{parent}/{key}".lstrip("/") for parent in keys for key in keys[parent]}
        assert paths - set(surface.key_paths(name, [*usual, pack] if pack else usual)) == set()


@pytest.mark.parametrize(
    ("name", "table"),
    [
        pytest.param(name, table, marks=() if table == 0 and name in _QUICK else pytest.mark.sweep)
        for name in GAMES
        for table in range(len(pinned(f"games/{name}")["games"]))
    ],
)
def test_a_seeded_game_offers_the_same_moves_and_ends_the_same(name, table):
    old = pinned(f"games/{name}")["games"][table]
    change = corrected(name)
    told = surface.play(name, old["players"], old["seed"], change.get("options"))
    parts_at = change.get("parts_at", [None, None])[table]
    for line, (was, now) in enumerate(zip(old["told"], told, strict=True), 1):
        assert (now == was) == (line != parts_at), (line, was, now)
        if line == parts_at:
            break
