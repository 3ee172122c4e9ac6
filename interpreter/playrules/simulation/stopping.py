"""How many decisions a simulated game may take.

No one default serves: a long game needs a high limit, and a thousand endless ones need a low one. So it
starts high, and the run begins again with a lower one if a game reaches that. The game's number tells how
common such games are, and does not depend on the engine or on how the games are shared out.
"""

from typing import NamedTuple

from playrules import _limits as limits
from playrules._errors import SetupError

# What the endless games may add to a run, in decisions for each game of it.
_ALLOWANCE = 1_000
_SEARCHED_DECISIONS = 25_000


class Limit(NamedTuple):
    decisions: int = limits.DECISIONS
    watched: int = 0  # A game with an index below this that reaches the limit ends its batch, as an overrun.

    def lowered(self, overrun: int) -> "Limit":
        return Limit(min(self.decisions, _ALLOWANCE * (overrun + 1)))


def first_limit(asked: int | None, *, searching: bool) -> Limit:
    if asked is None:
        decisions = _SEARCHED_DECISIONS if searching else limits.DECISIONS
        return Limit(decisions, decisions // _ALLOWANCE - 1)
    if not hasattr(asked, "__index__") or asked < 1:
        raise SetupError(f"The most decisions in a game is a whole number from 1 up, not {asked!r}.")
    return Limit(min(int(asked), limits.DECISIONS))
