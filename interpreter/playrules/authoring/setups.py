"""The ways of setting up a game that `check` tries."""

import shlex
from collections.abc import Iterator
from typing import NamedTuple

from playrules._game import Game
from playrules._limits import LARGEST_INT
from playrules.authoring.dump import written


class Setup(NamedTuple):
    players: int | None = None
    options: tuple[tuple[str, int | bool | str], ...] = ()
    packs: tuple[str, ...] = ()
    extreme: bool = False  # the end of an option's range, where a game may rightly be very long

    @property
    def flags(self) -> str:
        words = ["--players", str(self.players)] if self.players else []
        for name, value in self.options:
            words += ["--set", f"{name}={written(value)}"]
        return shlex.join(words + [word for pack in self.packs for word in ("--pack", pack)])


def other_setups(game: Game) -> Iterator[Setup]:
    """Each differs from the default in one way, with those likeliest to go wrong first."""
    counts = game.player_counts
    ends, between = dict.fromkeys((counts[-1], counts[0])), counts[1:-1]
    yield from (Setup(players=count) for count in ends if count != len(game.seats))
    yield from (Setup(packs=(pack,)) for pack, is_on in game.packs.items() if not is_on)
    for name, option in game.options.items():
        values = option.values or (() if option.range else (not option.value,))
        yield from (Setup(options=((name, value),)) for value in values if value != option.value)
    yield from (Setup(players=count) for count in between if count != len(game.seats))
    for name, option in game.options.items():
        for end in dict.fromkeys(option.range or ()):
            if end != option.value and abs(end) != LARGEST_INT:
                yield Setup(options=((name, end),), extreme=True)
