"""The `new` command."""

import json
import os
import re
import shlex
from importlib.resources import files
from pathlib import Path
from typing import Annotated

import typer

import playrules
from playrules_runner.cli.options import flag
from playrules_runner.common.words import setting_words

_OPTIONS = "\n# To change a house rule, take the `#` off its line and give it another default.\noptions:\n"


def new(
    name: Annotated[
        str, typer.Argument(metavar="NAME", help="The file to write. `.yaml` is added if it is missing.")
    ],
    parent: Annotated[str | None, flag("--from", "GAME", "Make it a variant of this game.")] = None,
) -> None:
    """Write a small game to start from, or a variant."""
    path = Path(name if name.lower().endswith((".yaml", ".yml")) else f"{name}.yaml")
    title = re.sub(r"[\W_]+", " ", path.stem).strip()
    if not title:
        raise playrules.SetupError("Give the game a name with a letter in it.")
    starter = files("playrules_runner.cli") / "starter.yaml"
    body = _variant(path, parent) if parent else starter.read_text("utf-8")
    values = {"FILE": shlex.quote(str(path)), "TITLE": _quoted(title[0].upper() + title[1:])}
    schema = Path(str(files("playrules.schemas"))) / "rules.schema.json"
    text = f"# yaml-language-server: $schema={schema.resolve().as_uri()}\n"
    text += re.sub("(?:FILE|TITLE)$", lambda word: values[word.group()], body, flags=re.MULTILINE)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except OSError as error:
        problem = "it is already there, and is left as it is" if path.exists() else error.strerror
        raise playrules.SetupError(f"Cannot write {path}: {problem}.") from None
    print(f"Wrote {path}. Play it with: playrules {values['FILE']}")


def _quoted(text: str) -> str:
    is_plain = re.fullmatch(r"[\w.][\w ./-]*", text) and text not in ("null", "remove")
    return text if is_plain else json.dumps(text, ensure_ascii=False)


def _variant(path: Path, parent: str) -> str:
    game = playrules.load(parent)
    if os.path.isfile(parent):
        reference = Path(os.path.relpath(parent, path.parent)).as_posix()
    else:
        reference = re.sub("[- ]", "_", parent.lower())
    state, rules = game.start(seed=1), game.options.values()
    opening = None if state.over else str(playrules.Bot(game, seed=1).choose(state))
    defaults = [f"  # {o.name}: {{default: {setting_words(o.default)}}}  # {o.allowed}\n" for o in rules]
    return f"""\
# A variant holds only what differs: mappings merge by key, and the word `remove` deletes.
# See all that you can change:  playrules show --resolved {shlex.quote(parent)}
# Play it:  playrules FILE
extends: {_quoted(reference)}
name: TITLE
{"".join([_OPTIONS, *defaults]) if defaults else ""}
# A variant inherits no tests.
tests:
  the game opens:
    {f"legal: [{_quoted(opening)}]" if opening else "expect: over"}
"""
