"""What a check played."""

from dataclasses import asdict, dataclass
from typing import Any

from playrules.authoring.coverage import Coverable


@dataclass(frozen=True)
class Played:
    """For one rule file. `unreached` has its own rules that neither play nor its tests came to.

    That is left empty after a fault, which keeps play from much of a game.
    """

    file: str
    games: int
    finished: int
    decisions: int
    setups: int
    untried_setups: int
    bots: tuple[str, ...]
    native: bool
    unreached: tuple[Coverable, ...]

    def to_dict(self) -> dict[str, Any]:
        keys = ("kind", "name", "file", "line")
        unreached = [{key: getattr(each, key) for key in keys} for each in self.unreached]
        return asdict(self) | {"bots": list(self.bots), "unreached": unreached}
