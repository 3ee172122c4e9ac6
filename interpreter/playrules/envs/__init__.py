"""Any game as an environment for PettingZoo or OpenSpiel. docs/environments.md fixes the encoding."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from playrules._errors import SetupError
from playrules._facade import public
from playrules._game import Game
from playrules._install_hint import install_command

__all__ = ["openspiel_game", "pettingzoo_env"]


@public
def pettingzoo_env(game: Game, *, render_mode: str | None = None) -> Any:
    """A `pettingzoo.AECEnv`. `render_mode` is `ansi` for text, or `human` to print it."""
    with _needing("pettingzoo", game):
        from playrules.envs._aec import Environment

    return Environment(game, render_mode)


@public
def openspiel_game(game: Game, *, zero_sum: bool = False) -> Any:
    """A `pyspiel.Game`. `zero_sum` promises that the payoffs always add up to 0."""
    with _needing("openspiel", game):
        from playrules.envs._spiel import registered

    return registered(game, zero_sum)


@contextmanager
def _needing(extra: str, game: object) -> Iterator[None]:
    if not isinstance(game, Game):
        raise SetupError(f"An environment takes a Game from `playrules.load`, not {type(game).__name__}.")
    try:
        yield
    except ModuleNotFoundError as error:
        advice = f"Install it with: {install_command(extra)}"
        raise SetupError(f"This environment needs `{error.name}`. {advice}") from None
