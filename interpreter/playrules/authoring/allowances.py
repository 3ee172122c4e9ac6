"""Comments that allow one warning at one place: `# playrules: allow CODE because REASON`."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from playrules._errors import Diagnostic
from playrules._spans import Source, Span

_COMMENT = re.compile(r"(?<!\S)#[ ]*playrules[ ]*:?[ ]*allow\b(.*)", re.IGNORECASE)
_ALLOWANCE = re.compile(r":?\s*([a-z-]+)\W+because\s+\w", re.IGNORECASE)
_FORM = "`# playrules: allow CODE because REASON`"


class _Allowance(NamedTuple):
    at: Span
    code: str  # empty if the comment is not in the right form
    line: int  # the one that it speaks of


def _read(source: Source) -> Iterator[_Allowance]:
    """A comment speaks of its own line, or if it stands alone, of the next that is no comment."""
    lines, line = source.lines, 0
    for match in _COMMENT.finditer(source.text):
        at = Span(source, *match.span())
        line = max(line, at.line)
        while line < len(lines) and lines[line - 1].strip()[:1] in ("", "#"):
            line += 1
        written = _ALLOWANCE.match(match.group(1))
        yield _Allowance(at, written.group(1).lower() if written else "", line)


class Allowances:
    def __init__(self, sources: Iterable[Source]) -> None:
        by_name = {source.name: source for source in sources}
        self._all = [each for source in by_name.values() for each in _read(source)]
        self._places = {(each.at.source.name, each.line, each.code) for each in self._all}
        self._used: set[tuple[str, int, str]] = set()

    def allows(self, found: Diagnostic) -> bool:
        place = (found.file, found.line, found.code)
        if found.severity == "warning" and place in self._places:
            self._used.add(place)
        return place in self._used

    def complaints(
        self, found: list[Diagnostic], files: frozenset[str], is_settled: Callable[[str, int, str], bool]
    ) -> Iterator[Diagnostic]:
        """`is_settled` says whether this check would have given that warning there, had there been cause."""
        others = {(each.file, each.line): each for each in found}
        for at, code, line in self._all:
            place, other = (at.source.name, line, code), others.get((at.source.name, line))
            if at.source.name not in files or place in self._used:
                continue
            if not code:
                yield at.diagnostic(
                    "bad-allowance", f"Name one warning, and give a reason: {_FORM}.", "warning"
                )
            elif other and other.code == code:
                yield at.diagnostic(
                    "bad-allowance", f"`{code}` is an error, and cannot be allowed.", "warning"
                )
            elif is_settled(*place):
                advice = f"The warning there is `{other.code}`." if other else "Remove this comment."
                message = f"Line {line} has no `{code}` warning to allow. {advice}"
                yield at.diagnostic("unused-allowance", message, "warning")
