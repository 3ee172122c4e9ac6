"""The bundled games, described without the cost of loading them."""

import re
from typing import NamedTuple

from playrules.source.finding import bundled_folder, bundled_games
from playrules.source.merge import Merger
from playrules.source.reader import read_text
from playrules.source.tree import Mapping

_HEADINGS = re.compile(r"^(?:name|about|players|extends|kit):.*\n(?:\n* .*\n)*", re.MULTILINE)


class Summary(NamedTuple):
    name: str
    about: str
    player_counts: range


def catalogue() -> dict[str, Summary]:
    """Each bundled game, by the name that `load` takes."""
    return {game: _summary(_headings(game)) for game in bundled_games()}


def _headings(game: str) -> Mapping:
    text = (bundled_folder() / f"{game}.yaml").read_text(encoding="utf-8")
    tree = read_text("".join(_HEADINGS.findall(text)), game)
    assert isinstance(tree, Mapping)
    for parent in reversed(tree.scalars("extends")):
        tree = Merger().merge(_headings(parent.text.removesuffix(".yaml")), tree, adding=False)
    return tree


def _summary(tree: Mapping) -> Summary:
    low, high = (int(tree.mapping("players").text(end) or tree.text("players")) for end in ("min", "max"))
    return Summary(tree.text("name"), tree.text("about"), range(low, high + 1))
