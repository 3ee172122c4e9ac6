"""What one seat is shown of a game."""

import copy
from functools import partial
from typing import Any

from playrules.engine.knowledge.view import Viewer


class View:
    """All that one seat may know, and nothing else."""

    def __init__(self, source: Viewer | dict[str, Any]) -> None:
        self._build = source.view if isinstance(source, Viewer) else partial(copy.deepcopy, source)
        self._held: dict[str, Any] | None = self._build()

    @property
    def _data(self) -> dict[str, Any]:
        self._held = self._held or self._build()
        return self._held

    def to_dict(self) -> dict[str, Any]:
        # Most views are read once, and building another is quicker than a copy.
        data, self._held = self._data, None
        return data

    def __reduce__(self) -> tuple[Any, ...]:
        return View, (self._data,)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and self._data == other._data
