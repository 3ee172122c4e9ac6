"""The boundary between the public classes and the internal ones that do their work."""

from typing import Protocol, TypeVar

Inner = TypeVar("Inner", covariant=True)


class Facade(Protocol[Inner]):
    @property
    def _inner(self) -> Inner: ...


def inner(facade: Facade[Inner]) -> Inner:
    """What a `Game`, `State`, `Move` or `Bot` wraps. The library's one way behind a public class."""
    return facade._inner  # noqa: SLF001
