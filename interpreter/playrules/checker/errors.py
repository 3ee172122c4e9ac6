"""Gathers errors, so that one run of the checker reports all that it can."""

from collections.abc import Iterator
from contextlib import contextmanager

from playrules._errors import Diagnostic, RuleError, SetupError
from playrules._spans import Span

_MOST_ERRORS = 100


def already_reported() -> RuleError:
    """Abandons an expression with no diagnostic, because its cause has one of its own."""
    return RuleError()


class ErrorLog:
    def __init__(self) -> None:
        self.found: dict[Diagnostic, None] = {}  # in order, and each only once
        self._depth = 0

    def error(self, at: Span, code: str, message: str) -> None:
        self.found.setdefault(at.diagnostic(code, message))

    @contextmanager
    def carrying_on(self) -> Iterator[None]:
        """Note a RuleError and go on after the block. With too many, leave all but the outermost block."""
        self._depth += 1
        try:
            yield
        except SetupError:
            raise
        except RuleError as error:
            self.found |= dict.fromkeys(error.diagnostics)
            if len(self.found) >= _MOST_ERRORS and self._depth > 1:
                raise already_reported() from None
        finally:
            self._depth -= 1

    def stop_if_faulty(self) -> None:
        if found := sorted(self.found, key=lambda d: (d.file, d.line, d.column)):
            if len(found) >= _MOST_ERRORS:
                found[-1] = found[-1].noting(f"There may be more: checking stops at {_MOST_ERRORS} errors.")
            raise RuleError(*found)
