"""Describes what users rely on, through the public API, the `playrules` command and the server's routes.

`python tests/release/surface.py FOLDER` records it all in a folder that does not exist yet.
"""

import dataclasses
import hashlib
import inspect
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import yaml

import playrules

_MADE_BY_THE_LIBRARY = ("Game", "Move", "State", "View")
_PROSE = ("about", "source")
# The first decisions of a game have a line each. The rest share lines, to keep the files short.
_TOLD_SINGLY, _TO_A_LINE = 30, 50

# Runs the command as far as the moment it hands its table of commands or routes to a library.
_SPY = """
import json, sys
from importlib.metadata import entry_points

def commands(app, *_, **__):
    found = {}
    for name, command in typer.main.get_command(app).commands.items():
        found[name] = entry = {"arguments": [], "flags": {}}
        for each in command.params:
            need = "required" if each.required else "optional"
            if each.param_type_name == "argument":
                entry["arguments"].append(f"{need}, {'many' if each.nargs < 0 else 'one'}")
                continue
            takes = "no value" if each.is_flag else "many values" if each.multiple else "one value"
            entry["flags"] |= dict.fromkeys([*each.opts, *each.secondary_opts], f"{need}, {takes}")
    finish(found)

def under(routes, prefix=""):
    for route in routes:
        path = prefix + route.path
        if isinstance(route, routing.Mount):
            yield from under(route.routes, path) if route.routes else [f"FILES {path}"]
        else:
            yield from (f"{method} {path}" for method in getattr(route, "methods", ["WEBSOCKET"]))

def finish(found):
    print(json.dumps(found))
    sys.exit()

if sys.argv[1] == "serve":
    import uvicorn
    from starlette import routing
    uvicorn.Config = lambda app, **_: finish(sorted(under(app.routes)))
else:
    import typer
    typer.Typer.__call__ = commands
entry_points(group="console_scripts")["playrules"].load()()
"""


def _spy(*arguments):
    with tempfile.TemporaryDirectory() as home:
        command = [sys.executable, "-P", "-c", _SPY, *arguments]
        return json.loads(subprocess.check_output(command, env=os.environ | {"XDG_DATA_HOME": home}))


def commands():
    return _spy("list")


def routes():
    return _spy("serve", "--port", "0")


def _call(function):
    """The parameters by kind, each with its default."""
    kinds = {}
    for each in inspect.signature(function).parameters.values():
        kind = each.kind.name.lower()
        default = "" if each.default is each.empty else f"={each.default!r}"
        if each.name != "self":
            kinds.setdefault(kind, []).append("..." if kind.startswith("var") else each.name + default)
    return kinds


def _instances():
    """Of the classes whose attributes may be set on the instance, where the class does not show them."""
    game = playrules.load("pig")
    state = game.start(1)
    found = [game, state, state.legal_moves()[0], state.view(None), playrules.Bot(game)]
    errors = (playrules.IllegalMove, playrules.UnknownMove, playrules.AmbiguousMove, playrules.SetupError)
    return [*found, playrules.Workspace({}), playrules.RuleError(), *(error("text") for error in errors)]


def _class(name, cls, instances):
    instance = next((each for each in instances if type(each) is cls), cls)
    fields = [f.name for f in dataclasses.fields(cls)] if dataclasses.is_dataclass(cls) else []
    bases = [base for base in cls.__mro__[1:] if base.__module__ == "builtins" and base is not object]
    inherited = {member for base in bases for member in dir(base)} - set(getattr(cls, "_fields", ()))
    bases += [base for base in cls.__mro__[1:] if base.__name__ in playrules.__all__]
    found = {name: {"bases": sorted(base.__name__ for base in bases)}}
    constructed = inspect.isfunction(cls.__init__) or hasattr(cls, "_fields")
    if constructed and name not in _MADE_BY_THE_LIBRARY:
        found[f"{name}()"] = _call(cls)
    for member in sorted({*dir(instance), *fields} - inherited):
        if not member.startswith("_"):
            value = getattr(cls, member, None)
            found |= {f"{name}.{member}()": _call(value)} if callable(value) else {f"{name}.{member}": {}}
    return found


def api():
    """Each name, with `()` if it is called. A record's fields are its constructor's parameters."""
    found, instances = {}, _instances()
    for prefix, module in (("", playrules), ("envs.", playrules.envs)):
        for name in module.__all__:
            value = getattr(module, name)
            if inspect.isclass(value):
                found |= _class(prefix + name, value, instances)
            else:
                found |= {f"{prefix}{name}()": _call(value)} if callable(value) else {prefix + name: {}}
    return found


def _paths(node, prefix=""):
    """A variant replaces a list whole, so it can name no key inside one."""
    for key, value in node.items():
        if key not in _PROSE and prefix + key != "tests":
            below = list(_paths(value, f"{prefix}{key}/")) if isinstance(value, dict) else []
            yield from [prefix + key, *below]


def key_paths(name, packs):
    """With exactly these packs on."""
    others = [pack for pack, on in playrules.load(name).packs.items() if on and pack not in packs]
    text = playrules.load(name, packs=packs, without_packs=others).resolved_text()
    return list(_paths(yaml.load(text, yaml.BaseLoader)))


def _leaves(paths):
    """Each parent with its keys. A key that has keys of its own is shown as their parent only."""
    parents, found = {path.rpartition("/")[0] for path in paths}, {}
    for parent, _, key in (path.rpartition("/") for path in paths if path not in parents):
        found.setdefault(parent or "/", []).append(key)
    return found


def settings(name):
    game = playrules.load(name)
    options = {option.name: option.default for option in game.options.values()}
    return {"players": len(game.seats), "options": options, "packs": game.packs}


def _keys(name):
    """For each pack, the keys that it adds to the usual ones."""
    packs = playrules.load(name).packs
    usual = [pack for pack, on in packs.items() if on]
    paths = key_paths(name, usual)
    found = {"keys": _leaves(paths)}
    for pack in (pack for pack in packs if pack not in usual):
        found[f"keys with {pack}"] = _leaves([p for p in key_paths(name, [*usual, pack]) if p not in paths])
    return found


def _digest(value):
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:8]


def _decision(state, number):
    """Plays a move. Returns a digest of all that was offered, and the move."""
    offered = {
        seat: [
            [offer.action, [str(m) for m in offer.moves], [[r.start, r.low, r.high] for r in offer.ranges]]
            for offer in state.offers(seat)
        ]
        for seat in state.waiting
    }
    seat, luck = state.to_move, int(_digest([state.seed, number]), 16)
    texts = [text for _, moves, _ in offered[seat] for text in moves]
    runs = [run for _, _, ranges in offered[seat] for run in ranges]
    texts += [f"{start} {low + luck % (high - low + 1)}" for start, low, high in runs]
    text = texts[luck % len(texts)]
    state.apply(text, seat)
    return f"{_digest(offered)} {seat} {text}"


def play(name, players, seed, options=None):
    """Yields the lines that tell one game, whose moves depend only on the seed and on what is offered."""
    state, told = playrules.load(name, players=players, options=options).start(seed), 0
    while not state.over:
        lines = []
        while not state.over and len(lines) < (1 if told < _TOLD_SINGLY else _TO_A_LINE):
            lines.append(_decision(state, told + len(lines)))
        yield lines[0] if told < _TOLD_SINGLY else f"{_digest(lines)} moves {told + 1}-{told + len(lines)}"
        told += len(lines)
    yield f"{state.ending}: winners {state.winners}, scores {state.scores}, payoffs {state.payoffs}"


def _games(name):
    game = playrules.load(name)
    usual = len(game.seats)
    counts = [usual, *[count for count in (usual + 1, usual - 1) if count in game.player_counts][:1]]
    return [{"players": n, "seed": 100 + n, "told": list(play(name, n, 100 + n))} for n in counts]


class _Dumper(yaml.SafeDumper):
    """Writes words side by side, and phrases one to a line."""

    def represent_data(self, data):
        node = super().represent_data(data)
        if isinstance(data, list | dict):
            items = data.values() if isinstance(data, dict) else data
            node.flow_style = node.flow_style and not any(" " in str(item) for item in items)
        return node


def _record(folder):
    (folder / "games").mkdir(parents=True)
    files = {"api": api(), "commands": commands(), "routes": routes()}
    for name in playrules.bundled_games():
        files[f"games/{name}"] = settings(name) | _keys(name) | {"games": _games(name)}
    for name, data in files.items():
        text = yaml.dump(data, Dumper=_Dumper, sort_keys=False, default_flow_style=None, width=110)
        with (folder / f"{name}.yaml").open("x", encoding="utf-8") as file:
            file.write(text)


if __name__ == "__main__":
    _record(Path(sys.argv[1]))
